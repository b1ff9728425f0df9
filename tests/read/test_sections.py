import pytest

from forklore.model import Mark
from forklore.read.claims import read_text
from forklore.read.source import Source

PUBLIC = "---\nvisibility: public\n---\n"


def read(text, name="j.md"):
    return read_text(Source(f"content/{name}", "", "UTC", text.encode()))


def keys(text, name="j.md"):
    return [entry.key for entry in read(text, name).entries]


@pytest.mark.parametrize(
    ("heading", "key", "when"),
    [
        ("Day 12 — 08:30 — Rain", "day-12-0830", ""),
        ("Day 12: 08:30", "day-12-0830", ""),
        ("12日目", "day-12", ""),
        ("2026-02-07", "2026-02-07", "2026-02-07T00:00"),
        ("Feb 7, 2026 — 4:45 PM — Rain", "2026-02-07-1645", "2026-02-07T16:45"),
        ("2026年2月7日（土） [公開]", "2026-02-07", "2026-02-07T00:00"),
    ],
)
def test_a_section_is_keyed_by_its_heading(heading, key, when):
    (entry,) = read(f"# Journal\n\n## {heading}\nText.\n\n---\n").entries
    assert (entry.key, entry.when[:16], entry.line) == (f"j/{key}", when, 3)
    assert entry.text.endswith("Text.")


@pytest.mark.parametrize("order", [1, -1])
def test_keys_hold_when_sections_are_added(journal, order):
    sections = [f"## Day {day} — T{n}\nText.\n" for n, day in enumerate([1, 2, 2, 2, 3])]
    before = {}
    for count in range(2, 6):
        journal.write("content/j.md", "".join(sections[:count][::order]))
        now = {key: row["title"] for key, row in journal.listed().items()}
        assert len(now) == count
        assert before.items() <= now.items()
        before = now


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("## 4:45 PM EST — a\nx\n## Heartbeat ~04:20 UTC\ny", "2026-02-07.md", ["2026-02-07"]),
        ("## Day 1\nx\n## Day 2\ny", "2026-02-07.md", ["2026-02-07"]),
        ("---\nsplit: false\n---\n## Day 1\nx\n## Day 2\ny", "j.md", ["j"]),
        ("---\nsplit: true\n---\n## 09:00 a\nx", "2026-02-07.md", ["2026-02-07/0900"]),
        ("---\nsplit: true\n---\n## Tea\nx\n## Rain\ny", "j.md", ["j/Tea", "j/Rain"]),
        ("## Why\nx\n## How\ny\n## Day 1\nz", "j.md", ["j"]),
        ("# Title\nIntro.\n## Day 1\nx", "j.md", ["j", "j/day-1"]),
        ("Intro.\n## Day 1\n### Morning\nx", "j.md", ["j", "j/day-1"]),
        ("## Day 1\n```\n## Day 2\n```\n<!--\n## Day 3\n-->", "j.md", ["j/day-1", "j/day-3"]),
        ("Text.\n::: private\n## Day 1\nx\n:::", "j.md", ["j"]),
    ],
)
def test_what_is_split(text, name, expected):
    assert keys(text, name) == expected


@pytest.mark.parametrize(
    ("top", "end", "mark"),
    [
        ("", "", Mark.NONE),
        ("", " [Public]", Mark.PUBLIC),
        ("", " [public] notes", Mark.NONE),
        ("# All [public]\n", "", Mark.NONE),
        ("# All [private]\n", " [public]", Mark.PRIVATE),
        (PUBLIC, "", Mark.PUBLIC),
        (PUBLIC, " [private]", Mark.PRIVATE),
        ("", " [private] [public]", Mark.PRIVATE),
        (PUBLIC, " [private] — Rain", Mark.PRIVATE),
        (PUBLIC, " on `[private]`", Mark.PUBLIC),
        (PUBLIC, " [privat]", Mark.PRIVATE),
        (PUBLIC, " (private)", Mark.PRIVATE),
        (PUBLIC, " 【非公開】", Mark.PRIVATE),
        ("---\ndraft: true\n---\n", " [public]", Mark.PRIVATE),
    ],
)
def test_marks_on_headings(top, end, mark):
    assert read(f"{top}## Day 1{end}\nText.\n## Day 2\nMore.").entries[0].mark is mark


@pytest.mark.parametrize("tag", ["[public]", "[PuBlic]", "［公開］"])
def test_public_on_a_heading_of_an_unsplit_file_is_explained(tag):
    reading = read(f"## Noon {tag}\nText.", "2026-02-07.md")
    assert (reading.entries[0].mark, reading.problems[0].code) == (Mark.NONE, "section-mark")


@pytest.mark.parametrize(
    "text",
    [
        "## Day 1 [public]\nx\n##Day 2\nSecret.",
        "## Day 1 [public]\nx\n＃＃ Day 2\nSecret.",
        "## Day 1 [public]\nx\n\nDay 2\n-----\nSecret.",
        "## Day 1 [public]\n```\nx\n## Day 2\nSecret.",
        "## Day 1 [public]\n```\nx\n## Day 2\nSecret.\n```sh\ny\n```",
        f"{PUBLIC}## Day 1\nx\nDay 2 [private]\nSecret.",
    ],
)
def test_a_damaged_boundary_withholds_with_an_error(journal, text):
    journal.write("content/j.md", text)
    assert "error" in {problem.severity for problem in journal.problems()}
    assert not [row for row in journal.listed().values() if row["public"]]


def test_a_heading_that_mentions_the_tag_is_cut_with_a_warning_unless_it_quotes_it(journal):
    journal.note("n", "## How the [private] tag works\nOne.\n## The `[private]` tag\nTwo.")
    assert [(p.severity, p.line) for p in journal.publish().problems] == [("warning", 4)]
    assert "One." not in journal.everything() and "Two." in journal.everything()


@pytest.mark.parametrize(
    ("shown", "hidden"),
    [
        ("## Day 1 [public]\nx\n", "## Plans\ny\n## Lists\nz\n"),
        (PUBLIC + "@## Tea\nx\n", "## 2026-02-07 [private]\ny\n"),
        (PUBLIC + "## Tea\nx\n@", "## Day 1 [private]\ny\n## Day 2 [private]\nz\n"),
        ("@# Day 2 [public]\nx\n# Day 3\ny\n", "# Day 1\n**Model:** hidden\n"),
    ],
)
def test_private_sections_do_not_shape_public_ones(journal, shown, hidden):
    shown = shown if "@" in shown else shown + "@"
    journal.write("content/j.md", shown.replace("@", ""))
    before = journal.listed("--public")
    journal.write("content/j.md", shown.replace("@", hidden))
    assert journal.listed("--public") == before != {}
