"""A View in, pages out. One module a kind of page; none of them opens a file."""
