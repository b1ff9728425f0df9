"""Damage that can fairly be caught is one slip that leaves a header or a mark recognisable."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.model import Mark
from forklore.problems import errors
from forklore.read.claims import read_text
from forklore.read.reach import examine_file
from forklore.read.source import Source

PUBLIC = "---\nvisibility: public\n---\n"
SHOWN = "[2026-04-01 09:00:00][s:aa][c:r1][p:null]"
HIDDEN = "\n[2026-04-01 09:05:00][s:aa][c:r2][p:r1]"
# The file's name, what stands above the damage, the part to damage, and what stands below.
FILES = [
    ("a.log", f"{SHOWN}[public] Open.", HIDDEN, " SECRET\nSECRET\n"),
    ("a.log", f"{PUBLIC}{SHOWN} Open.", f"{HIDDEN}[private]", " SECRET\nSECRET\n"),
    ("a.md", PUBLIC, f"{SHOWN}[private]", f" SECRET{HIDDEN} Open.\n"),
    ("a.md", f"- {SHOWN}[public]\nOpen.", f" - {HIDDEN[1:]}[private]", "\nSECRET\n"),
    ("a.log", "", "---\nvisibility: private\n---\n", f"{SHOWN}[public] SECRET\n"),
    ("a.md", "---\nvisibility: public\ntitle: T", "\ndraft: true\n---\n", "SECRET\n"),
    ("a.md", f"{PUBLIC}## Day 1\nOpen.\n", "\n## Day 2 [private]", "\nSECRET\n"),
    ("a.md", "## Day 1 [public]\nOpen.\n", "\n## Day 2 [private]", "\nSECRET\n"),
]
PIECES = [
    *"[]\n\r\t #-:*`\"'{}&!%<>0ı日\0\ufeff",
    "---\n",
    "```",
    ":::",
    "<!--",
    "[private]",
    "9999",
]


def publishable(name, data):
    reading = read_text(Source(f"content/{name}", "", "Asia/Tokyo", data))
    entries = examine_file(reading.entries) if reading else []
    assert all(problem.line > 0 for problem in (reading.problems if reading else ()))
    return [
        e.open_text for e in entries if e.mark is Mark.PUBLIC and not (errors(e.flaws) or e.doubts)
    ]


def slips(text):
    for at in range(len(text)):
        yield text[:at] + text[at + 1 :]
        yield text[:at] + text[at + 1 : at + 2] + text[at] + text[at + 2 :]
        for sign in "x]0 ":
            yield text[:at] + sign + text[at:]
            yield text[:at] + sign + text[at + 1 :]


@pytest.mark.parametrize(("name", "above", "part", "below"), FILES, ids=range(len(FILES)))
def test_no_single_slip_in_a_header_or_mark_publishes_private_text(name, above, part, below):
    leaks = {
        damaged
        for damaged in (part, *slips(part))
        if "SECRET" in "".join(publishable(name, (above + damaged + below).encode()))
    }
    assert not leaks


@st.composite
def mangled(draw, files):
    name, *parts = draw(st.sampled_from(files))
    data = "".join(parts).encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-8", "utf-16"])))
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(data)))
        piece = draw(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=2))
        data = data[:at] + piece + data[at + draw(st.integers(0, 8)) :]
    return name, data


FIELDS = (
    "---\ntitle: a: b\ndate: 2026-02-03 21:00 +09\ntags: [a, b]\nkind: state\nexpires: 2d\n---\n"
)
UNMARKED = [
    ("a.md", FIELDS, "SECRET"),
    ("a.md", "# T\n**Date:** 3 Feb 2026 4:45 PM\n**Model:** m\n", "SECRET"),
    ("a.md", "## Day 1 — 08:30\nSECRET\n## 2026-02-07 9:00\n", "SECRET"),
    ("a.txt", f"{SHOWN} [public] SECRET{HIDDEN}", " SECRET"),
]


@settings(max_examples=300)
@given(mangled(FILES + UNMARKED))
def test_no_reader_crashes(file):
    publishable(*file)


@settings(max_examples=200)
@given(mangled(UNMARKED[:3]))
def test_no_damage_makes_an_unmarked_file_public(file):
    assert not publishable(*file)


# Not SECRET, which alone on a line is a marker, and would hold the entry by itself.
CONFLICT = "<<<<<<< HEAD\nQuokka\n{}=======\nQuokka\n{}>>>>>>> other\n"
LATER = "[2026-04-01 09:0{0}:00][s:aa][c:x{0}][public] Quokka\n".format
BROKEN = {
    "mark": ("a.md", "---\npublish: true\nvisibility: pubic\n---\nQuokka"),
    "log-header": ("a.log", f"{PUBLIC}{SHOWN} Open.\n[2026-04-01 09:61:00][s:aa] Quokka"),
    "conflict": ("a.md", f"{PUBLIC}Quokka\n\n{CONFLICT.format('', '')}"),
    "conflict over records": (
        "a.log",
        LATER(1) + CONFLICT.format(LATER(2) + LATER(3), LATER(4)),
    ),
}


@pytest.mark.parametrize("damage", BROKEN)
def test_a_broken_entry_is_an_error_and_is_withheld_even_from_a_build_that_keeps_going(
    journal, damage
):
    name, text = BROKEN[damage]
    journal.write(f"content/{name}", text)
    journal.note("fine")
    result = journal.build(review=False)
    assert not result.ok and not journal.files()
    assert {problem.code for problem in errors(result.problems)} == {damage.split()[0]}
    journal.publish(keep_going=True)
    assert "fine/index.html" in journal.files() and "Quokka" not in journal.everything()
