"""Entries to pages. It is given only what its site may show, and opens no files."""
