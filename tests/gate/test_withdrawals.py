"""A withdrawal follows the text."""

import random
import re
import shutil
import tempfile
from hashlib import sha256

import pytest
from conftest import PUBLIC, Journal
from hypothesis import given, settings
from hypothesis import strategies as st

_WORDS = """the a we she it was had went saw left kept harbour clinic letter sister train rain
    quiet before after under late green money doctor promise garden window forgot asked twice"""
ENGLISH = _WORDS.split()
JAPANESE = [
    a + b + c for a in "山川海港雨雪花森" for b in "道水音色上中下前" for c in "はをにでとの"
]


def paragraphs(seed, words=ENGLISH):
    pick, gap = random.Random(seed).choice, " " * (words is ENGLISH)
    return [gap.join(pick(words) for _ in range(45)) + "." for _ in range(3)]


def public(journal):
    return set(journal.listed("--public"))


def edited(text):
    """One word in fifteen, or as much of Japanese."""
    return re.sub(r"(.{70}).{4}" if text.isascii() else r"(.{36}).{2}", r"\1 new ", text)


SHAPES = {
    "note": lambda j, n, text: j.note(f"moved/{n}", text),
    "section": lambda j, n, text: j.write(f"content/{n}.md", f"## Day 7 [public]\n{text}"),
    "record": lambda j, n, text: j.write(
        f"content/{n}.log", f"[2026-04-01 10:00:0{n}][public] {text}"
    ),
}


@settings(max_examples=40)
@given(
    st.sampled_from([ENGLISH, JAPANESE]),
    st.lists(st.sampled_from(list(SHAPES)), min_size=2, max_size=2),
    st.sets(st.sampled_from(["edit", "split", "merge", "reorder"])),
)
def test_withdrawn_text_stays_down_through_any_mix_of_changes(words, shapes, changes):
    with tempfile.TemporaryDirectory() as folder:
        journal, parts = Journal(folder), paragraphs(1, words)
        SHAPES[shapes[0]](journal, 9, "\n\n".join(parts))
        journal.run("withdraw", "content")
        shutil.rmtree(journal.root / "content")
        parts = parts[::-1] if "reorder" in changes else parts
        parts = list(map(edited, parts)) if "edit" in changes else parts
        for n, text in enumerate(parts if "split" in changes else ["\n\n".join(parts)]):
            around = "\n\n".join(paragraphs(10 + n, words)) * ("merge" in changes)
            SHAPES[shapes[1]](journal, n, f"{around}\n\n{text}\n\n{around}".strip())
        journal.note("unrelated", "\n\n".join(paragraphs(2, words)))
        assert public(journal) == {"unrelated"}


def test_the_file_holds_none_of_the_text_and_the_owner_hears_of_a_near_copy(journal):
    text = " ".join(paragraphs(1))
    journal.note("a", text)
    journal.note("copy", edited(text))
    journal.note("quote", " ".join([*text.split()[:12], *paragraphs(2)]))
    journal.run("approve", "content")
    assert "Held copy" in journal.run("withdraw", "a").output
    assert public(journal) == {"quote"}
    assert "`a`, which you withdrew" in journal.problems("doubt")[0].message
    decision = (journal.root / "site/approvals.yaml").read_text().split('"copy"')[0]
    assert not re.search(r"\b(?:harbour|clinic|sister)\b", decision) and "sketch" in decision
    journal.run("approve", "copy")
    assert public(journal) == {"quote", "copy"}


def test_a_bulk_approval_skips_unmarked_text_that_was_withdrawn(journal):
    path = journal.note("a", text := " ".join(paragraphs(1)))
    journal.run("withdraw", "a")
    path.unlink()
    journal.note("notes/b", edited(text), visibility=None)
    assert "Skipped notes/b" in journal.run("approve", "notes").output


@pytest.mark.parametrize("command", ["approve", "withdraw"])
def test_moved_and_edited_text_stays_down_when_its_old_key_is_reused(journal, command):
    journal.note("a", text := " ".join(paragraphs(1)))
    journal.run("withdraw", "a")
    journal.note("b", edited(text))
    journal.note("a", "Something else entirely.")
    journal.run(command, "a")
    assert "b" not in public(journal)


def test_text_that_was_approved_and_then_moved_is_followed_from_its_old_key(journal):
    path = journal.note("a", text := " ".join(paragraphs(1)))
    journal.run("approve", "a")
    path.unlink()
    journal.note("b", edited(text))
    journal.run("withdraw", "a")
    assert not public(journal)


def test_entries_that_share_only_a_pattern_stay_public(journal):
    opening = "Checked the mail, the calendar and the backups, and all were in order. Then:"
    for n in range(5):
        journal.note(f"n{n}", f"{opening} {' '.join(paragraphs(n)[0].split()[:10])}")
    for word in ("first", "second"):
        journal.note(word, f"This is the text of the {word} note.")
    journal.run("withdraw", "n0", "first")
    journal.note("later", f"{opening} nothing.")
    assert public(journal) == {"n1", "n2", "n3", "n4", "second", "later"}


def version_1(journal, key, text, section=True):
    likeness = "section " * section + sha256(text.encode()).hexdigest()[:32]
    entry = f'  "{key}":\n    withdrawn: "{likeness}"\n'
    journal.write("site/approvals.yaml", f"version: 1\nentries:\n{entry}")


@pytest.mark.parametrize(
    ("name", "heading"),
    [("j", "2026-03-01 21:00"), ("2026-03-01-j", "2026-03-01"), ("other", "2026-03-01")],
)
def test_a_withdrawal_of_version_1_survives_a_change_of_heading_or_of_name(journal, name, heading):
    version_1(journal, "j/2026-03-01", "## 2026-03-01\nQuokka.")
    journal.note(name, f"## {heading}\nQuokka.\n\n## 2026-03-02\nCalm.")
    journal.note("fine")
    journal.publish()
    assert "Quokka" not in journal.everything() and "fine" in public(journal)


def test_or_a_rename_that_splits_its_file(journal):
    text = "## 2026-03-01\nQuokka.\n\n## 2026-03-02\nCalm."
    version_1(journal, "2026-03-01-j", text, section=False)
    journal.write("content/j.md", PUBLIC + text)
    assert not public(journal)


def test_it_leaves_another_section_of_that_day_alone(journal):
    version_1(journal, "j/2026-03-01", "## 2026-03-01\nQuokka.")
    journal.note("j", "## 2026-03-01\nQuokka.\n\n## 2026-03-01 21:00\nCalm.")
    assert public(journal) == {"j/2026-03-01-2100"}


def test_the_next_decision_gives_it_a_sketch(journal):
    version_1(journal, "a", text := " ".join(paragraphs(1)), section=False)
    path = journal.note("a", text)
    journal.note("fine")
    journal.run("approve", "fine")
    path.unlink()
    journal.note("b", edited(text))
    assert public(journal) == {"fine"}


def test_a_damaged_sketch_stops_the_build(journal):
    entry = '  "a":\n    withdrawn: "0f"\n    sketch: "AAA"\n'
    journal.write("site/approvals.yaml", f"version: 2\nentries:\n{entry}")
    [problem] = journal.build().problems
    assert (problem.severity, problem.line) == ("error", 5)


@pytest.mark.parametrize("field", ["title", "summary"])
def test_withdrawn_text_does_not_come_back_as_a_field(journal, field):
    journal.note("a", text := "The owner shouted at Ken in front of the whole team on Monday.")
    journal.run("withdraw", "a")
    journal.note("b", paragraphs(1)[0], **{field: text})
    assert not public(journal)


def test_the_text_that_was_approved_is_withdrawn_along_with_the_text_that_replaced_it(journal):
    journal.note("a", text := " ".join(paragraphs(1)), visibility=None)
    journal.run("approve", "a")
    journal.note("a", "Something else entirely.", visibility=None)
    journal.run("withdraw", "a")
    journal.note("b", text)
    assert not public(journal)


def test_a_paragraph_of_a_long_text_is_followed_and_a_refrain_from_it_is_not(journal):
    parts = [part for seed in range(9) for part in paragraphs(seed)]
    journal.note("a", "\n\n".join(parts))
    journal.run("withdraw", "a")
    refrain = " ".join(parts[3].split()[:12])
    journal.note("refrain", f" {refrain} ".join(paragraphs(20) + paragraphs(21)))
    journal.note("paragraph", "\n\n".join([*paragraphs(22), parts[3]]))
    assert public(journal) == {"refrain"}
