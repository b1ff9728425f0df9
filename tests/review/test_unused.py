import pytest


@pytest.mark.parametrize(
    ("name", "data", "called"),
    [
        ("a.rst", "Tides\n=====", "reStructuredText"),
        ("a.ORG", "* Tides", "an Org file"),
        ("a.adoc", "= Tides", "AsciiDoc"),
        ("a.mdx", "# Tides", "MDX"),
        ("a.textile", "h1. Tides", "Textile"),
        ("a.html", "<p>Tides", "HTML"),
        ("a.docx", "PK", "a Word document"),
        ("a.odt", "PK", "an OpenDocument text"),
        ("a.xlsx", "PK", "a spreadsheet"),
        ("a.ipynb", "{}", "a Jupyter notebook"),
        ("a.canvas", "{}", "an Obsidian canvas"),
        ("a.base", "views: []", "an Obsidian base"),
        ("a.db", "SQLite format 3\0", "an SQLite database"),
        ("a.zip", "PK", "a ZIP archive"),
        ("rollout-a.jsonl.zst", "(", "a transcript packed with Zstandard"),
        ("a.jsonl.reset.2026-03-01T00-00-00Z.zst", "(", "a transcript packed with Zstandard"),
        ("a.jsonl.gz", "(", "a transcript packed with gzip"),
        ("openclaw-agent.sqlite", "SQLite format 3\0", "OpenClaw's store of sessions"),
    ],
)
def test_a_known_format_is_named_and_not_to_be_renamed(journal, name, data, called):
    journal.write(f"content/{name}", data)
    [problem] = journal.problems()
    assert problem.code == "unread-format"
    assert problem.message.startswith(f"This is {called},") and "rename" not in problem.message


@pytest.mark.parametrize(("name", "rename"), [("a.txt", True), ("a.png", False), ("a.json", False)])
def test_only_plain_text_is_to_be_renamed(journal, name, rename):
    journal.write(f"content/{name}", "{}")
    [problem] = journal.problems()
    assert (problem.code, "rename it to .md" in problem.message) == ("unused-file", rename)


def test_a_linked_file_is_an_attachment_whatever_its_format(journal):
    journal.write("content/a.rst", "Tides")
    journal.note("n", "[It](a.rst)")
    assert [problem.code for problem in journal.problems()] == ["attachment-type"]


def test_the_pictures_of_a_source_get_no_warning_and_its_other_assets_one(journal):
    journal.write("site/site.yaml", "url: https://example.org/\nsources: {blog: ../blog}")
    for number in range(40):
        journal.write(f"../blog/assets/{number:02}.png", "")
        journal.write(f"../blog/assets/{number:02}.css", "")
    [problem] = journal.problems()
    assert (problem.file, problem.code) == ("../blog/assets/00.css", "unused-file")
    assert "40 files of the source `blog`" in problem.message
    assert "assets/00.css, assets/01.css, assets/02.css, …" in problem.message
