"""The addresses here are those that Jekyll 4.3 and Hugo 0.162 give."""

from datetime import UTC, datetime

import pytest

from forklore import permalinks

TIME = datetime(2026, 2, 3, 9, 5, tzinfo=UTC)


def filled(pattern, dialect, path, slug="", title="", categories=()):
    dated = permalinks.with_date(pattern, TIME)
    return permalinks.address(permalinks.with_names(dated, dialect, path, slug, title, categories))


@pytest.mark.parametrize(
    ("pattern", "address"),
    [
        ("date", "sea/big data/2026/02/03/Low-Tide.html"),
        ("pretty", "sea/big data/2026/02/03/Low-Tide/"),
        ("ordinal", "sea/big data/2026/034/Low-Tide.html"),
        ("weekdate", "sea/big data/2026/W06/Tue/Low-Tide.html"),
        ("none", "sea/big data/Low-Tide.html"),
        ("/:short_year/:i_month/:i_day/:slug.html", "26/2/3/low-tide.html"),
        ("/:short_month/:name/", "Feb/2026-02-03-low-tide/"),
    ],
)
def test_jekylls_styles_and_placeholders(pattern, address):
    own = permalinks.from_jekyll(pattern)
    assert filled(own, "jekyll", "2026-02-03-Low Tide", categories=["Sea", "Big Data"]) == address


@pytest.mark.parametrize(
    ("name", "title", "slug"),
    [
        ("日本語の 記事", "日本語の-記事", "日本語の-記事"),
        ("v1.2_notes", "v1.2_notes", "v1-2-notes"),
        ("C++ & you!", "C++-&-you!", "c-you"),
        ("a--b", "a-b", "a-b"),
        ("हिन्दी", "हिन्दी", "हिन्दी"),
        ("x²", "x", "x"),
        ("end.", "end", "end"),
    ],
)
def test_jekylls_spelling(name, title, slug):
    pattern = permalinks.from_jekyll("/:title/:slug/")
    assert filled(pattern, "jekyll", f"2026-2-3-{name}") == f"{title}/{slug}/"


@pytest.mark.parametrize(
    ("pattern", "path", "address"),
    [
        ("", "Sub Dir/2026-02-03-Low Tide", "posts/sub-dir/2026-02-03-low-tide/"),
        ("", "C++ & you!", "posts/c++--you/"),
        ("/:year/:month/:slug", "a", "2026/02/c-tips.-why/"),
        ("/Blog/:06/:1/:contentbasename/", "in/a - b", "blog/26/2/a-b/"),
        ("/:section/:slugorfilename.html", "in/Tide", "posts/tide.html"),
        ("/:sections/:title/", "in/a", "posts/in/c-tips.-why/"),
    ],
)
def test_hugos_placeholders(pattern, path, address):
    own = permalinks.from_hugo(pattern, "Posts", nested=True)
    assert filled(own, "hugo", path, title="C++ & Tips. Why?") == address


def test_a_placeholder_with_no_match_is_left_in_sight():
    assert permalinks.from_jekyll("/:long_day/:title/") == "/:long_day/{slug}/"
    assert permalinks.from_hugo("/:sections[1:]/:day/", "a", False) == ":sections[1:]/{day}/"


@pytest.mark.parametrize(
    ("dialect", "stem", "pattern", "path", "address"),
    [
        ("jekyll", "index", "docs/{folder}/{name}.html", "", "docs/"),
        ("jekyll", "index", "docs/{folder}/{name}.html", "deep", "docs/deep/"),
        ("hugo", "_index", "docs/{folder}/{slug}.html", "In", "docs/in/"),
        ("hugo", "index", "docs/{folder}/{slug}.html", "In", "docs/in.html"),
    ],
)
def test_an_index_stands_for_its_folder(dialect, stem, pattern, path, address):
    assert filled(permalinks.for_index(pattern, dialect, stem), dialect, path) == address
