"""Approving some sections of an entry, declining one, and withdrawing an introduction alone."""

import json

import pytest

from forklore import pipeline
from forklore.desk import cut, decide
from forklore.gate.approvals import FILE
from forklore.gate.decisions import verdict_of
from forklore.gate.focus import refocus
from forklore.gate.parts import pieces
from forklore.gate.policy import load_policy
from forklore.gate.trims import cuts_of
from forklore.gate.verdicts import Status
from forklore.problems import Refusal
from forklore.support.cache import open_cache

DAY = """\
# Quokka's day

Quokka intro.

## Tides

High water at noon, and low water some six hours after that.

### Result

Calm.

## Money

Quokka owes me ten pounds, and says that he will pay it back on Friday.

### Result

Quokka paid.
"""
DIARY = (
    "Welcome to my diary.\n\n## Day 1 — Fog\nOne.\n### Aside\nQuokka.\n\n## Day 12 — Sun\nTwelve.\n"
)


def day(journal, text=DAY, key="n", **front):
    return journal.note(key, text, **({"visibility": None, "date": "2026-03-01"} | front))


def shown(journal):
    journal.publish()
    return journal.everything()


def public(journal):
    return {key for key, row in journal.listed().items() if row["public"]}


def status(journal, group):
    return {each["key"]: each for each in json.loads(journal.run("status", "--json").stdout)[group]}


@pytest.mark.parametrize("visibility", [None, "public"])
def test_a_section_is_published_with_its_subsections_and_nothing_else(journal, visibility):
    day(journal, visibility=visibility, summary="On Quokka", tags="quokka")
    assert "in part: #tides, #result" in journal.run("approve", "n#Tides").output
    assert "Calm." in shown(journal) and "quokka" not in shown(journal).lower()
    assert "Quokka" not in (journal.root / FILE).read_text()
    journal.build()
    left_out = journal.page("n", "review").select(".withheld[data-label='not approved']")
    assert ["Quokka" in box.text and "Calm" not in box.text for box in left_out] == [True, True]


@pytest.mark.parametrize(
    "more",
    [
        "## Later\nQuokka",
        "\n\n---\n\n## Later\nQuokka",
        "### Deeper\nQuokka",
        "## Tides\n[PRIVATE] <!--",
    ],
)
def test_what_is_appended_stays_private_and_changes_no_public_byte(journal, more):
    text = DAY.partition("## Money")[0].rstrip() + "\n"
    day(journal, text)
    journal.run("approve", "n#Tides")
    before = shown(journal)
    day(journal, text + more)
    assert shown(journal) == before and "Calm." in before


@pytest.mark.parametrize("visibility", [None, "public"])
def test_an_edit_to_an_approved_section_withholds_the_entry(journal, visibility):
    day(journal, visibility=visibility)
    journal.run("approve", "n#Tides")
    day(journal, DAY.replace("Calm.", "Rough."), visibility=visibility)
    assert not public(journal) and "+Rough." in status(journal, "edited")["n"]["diff"]
    journal.run("approve", "n#Tides")
    assert "Rough." in shown(journal) and "Quokka" not in shown(journal)


def test_a_second_heading_adds_to_the_first_but_approves_no_edit_of_it(journal):
    day(journal)
    journal.run("approve", "n#Tides")
    day(journal, DAY.replace("Calm.", "Rough."))
    assert "Left out n#result:" in journal.run("approve", "n#result--2").output
    site = shown(journal)
    assert "High water" in site and "Quokka paid." in site and "Rough" not in site


def test_only_its_own_key_widens_a_part(journal):
    day(journal)
    journal.run("approve", "n#Tides")
    for target in ("content", "content/n.md"):
        assert "Skipped n" in journal.run("approve", target, "--despite-doubts").output
    journal.run("withdraw", "n")
    assert "Skipped n" in journal.run("approve", "content").output
    assert "all of it" in journal.run("approve", "n").output
    assert "Quokka paid." in shown(journal)


def test_widening_names_the_doubts_that_it_settles_and_a_part_does_not(journal):
    day(journal, DAY.replace("Quokka paid.", "[PRIVATE] Quokka paid."))
    assert "Settled" not in journal.run("approve", "n#Tides").output
    assert "Settled n, line 22" in journal.run("approve", "n").output


def test_a_cut_inside_a_part_keeps_it_and_one_outside_cannot_hold_it(journal):
    day(journal)
    journal.run("approve", "n#Tides")
    journal.run("cut", "n", "at noon")
    journal.run("cut", "n", "ten pounds")
    before = shown(journal)
    day(journal, DAY.replace("ten pounds", "a fortune"))
    assert shown(journal) == before and "High water, and low" in before


@pytest.mark.parametrize("edit", [str, lambda text: text.replace("Calm", "Rough")])
@pytest.mark.parametrize("marked_at_first", ["public", None])
def test_a_renamed_marked_entry_is_held(journal, edit, marked_at_first):
    path = day(journal, visibility=marked_at_first)
    journal.run("approve", "n#Tides")
    path.unlink()
    day(journal, edit(DAY), "m", visibility="public")
    assert "only a part" in status(journal, "held")["m"]["doubts"][0]["cause"]


def test_a_marked_file_that_is_split_later_publishes_none_of_its_sections(journal):
    journal.note("n", DAY)
    journal.run("approve", "n#Tides")
    journal.note("n", DAY + "".join(f"\n## Day {n}\nQuokka {n}.\n" for n in range(1, 4)))
    assert "n/day-3" in status(journal, "held") and "Quokka" not in shown(journal)


def test_a_part_stays_with_its_section_when_a_namesake_takes_the_key(journal):
    own = "## 2026-03-01 [public]\nQuokka.\n### Tides\nCalm.\n"
    journal.write("content/d.md", own)
    journal.run("approve", "d/2026-03-01#Tides")
    journal.write("content/d.md", "## 2026-03-01\nRain.\n" + own)
    assert "Calm." in shown(journal) and "Quokka" not in shown(journal)
    journal.run("approve", "d/2026-03-01")
    site = shown(journal)
    assert "Rain." in site and "Calm." in site and "Quokka" not in site


@pytest.mark.parametrize(
    ("target", "key", "whole"),
    [
        ("d#Day 1", "d/day-1", True),
        ("content/d.md#Day 1 — Fog", "d/day-1", True),
        ("d#day-12-sun", "d/day-12", True),
        ("d#Aside", "d/day-1", False),
        ("d/day-1#Aside", "d/day-1", False),
    ],
)
def test_a_heading_names_a_section_of_a_split_diary(journal, target, key, whole):
    journal.write("content/d.md", DIARY)
    outcome = decide.approve(journal.root, [target])
    assert public(journal) == {key} and bool(outcome.sections) != whole


@pytest.mark.parametrize(
    ("action", "target", "code", "hint"),
    [
        (decide.approve, "n#Result", "section-ambiguous", "`n#result--1`, `n#result--2`"),
        (decide.approve, "n#Tydes", "no-section", "`n#tides`"),
        (decide.approve, "n#", "no-section", "Did you mean"),
        (decide.approve, "n#Secret", "no-section", "Did you mean"),
        (decide.withdraw, "n#Tides", "section-only", "whole entry"),
        (decide.decline, "marked", "not-unmarked", "Withdraw it"),
        (decide.decline, "private", "never-public", "Leave it out"),
        (decide.approve, "private#Tides", "private", "mark"),
    ],
)
def test_a_refusal_has_its_own_code_and_changes_nothing(journal, action, target, code, hint):
    day(journal, DAY + "\n## Secret [private]\nx")
    journal.note("marked")
    day(journal, key="private", visibility="private")
    with pytest.raises(Refusal) as refusal:
        action(journal.root, [target])
    [problem] = refusal.value.problems
    assert problem.code == code and hint in problem.message
    assert not (journal.root / FILE).exists()


def test_a_declined_entry_is_skipped_in_bulk_and_held_once_it_is_marked(journal):
    day(journal)
    journal.note("m", visibility=None)
    assert "1 entry declined" in journal.run("decline", "n").output
    assert journal.listed()["n"]["why"] == "declined by the owner"
    assert "Skipped n" in journal.run("approve", "content", "--despite-doubts").output
    day(journal, DAY + "More.", visibility="public")
    assert "declined" in status(journal, "held")["n"]["doubts"][0]["cause"]
    assert public(journal) == {"m"}
    journal.run("approve", "n")
    assert public(journal) == {"m", "n"} and "declined" not in (journal.root / FILE).read_text()


def test_a_decline_follows_a_rename_and_spares_an_introductions_sections(journal):
    journal.write("content/d.md", DIARY)
    path = day(journal)
    journal.run("decline", "n", "d")
    path.rename(path.with_stem("m"))
    journal.run("approve", "content")
    assert public(journal) == {"d/day-1", "d/day-12"}


def test_declining_a_copy_leaves_the_approved_entry_public(journal):
    day(journal)
    day(journal, key="copy")
    journal.run("approve", "n")
    journal.run("decline", "copy")
    assert public(journal) == {"n"}


def test_a_renamed_part_is_not_widened_by_approving_its_folder(journal):
    path = day(journal)
    journal.run("approve", "n#Tides")
    path.rename(path.with_stem("m"))
    assert "only a part" in journal.run("approve", "content").output and not public(journal)
    journal.run("approve", "m#Tides")
    assert public(journal) == {"m"}


def test_approving_one_section_of_a_declined_file_leaves_the_others_declined(journal):
    journal.write("content/d.md", "Welcome.")
    journal.run("decline", "d")
    journal.write("content/d.md", DIARY)
    journal.run("approve", "d/day-1")
    journal.run("approve", "content")
    assert public(journal) == {"d/day-1"}


def test_withdrawing_an_introduction_names_the_sections_that_go_with_it(journal):
    journal.note("d", DIARY)
    output = journal.run("withdraw", "d").output
    assert "Withdrawn d/day-12 (with its introduction)" in output and "--alone" in output
    assert not public(journal)


def test_an_introduction_can_be_withdrawn_alone_and_stays_down_when_edited(journal):
    journal.note("d", DIARY)
    assert "1 entry withdrawn" in journal.run("withdraw", "d", "--alone").output
    assert "1 already" in journal.run("withdraw", "d", "--alone").output
    journal.note("d", DIARY.replace("Welcome to my diary", "All new"))
    assert public(journal) == {"d/day-1", "d/day-12"}
    journal.run("approve", "d")
    assert public(journal) == {"d", "d/day-1", "d/day-12"}


def test_the_cores_decide_on_a_journal_in_memory_and_agree_with_a_build(journal):
    day(journal)
    journal.note("other")
    root = journal.root
    with pipeline.opened(root, pipeline.Options()) as cache:
        evidence = pipeline.gather(root, cache)
    read, seen = evidence.journal, {"n": evidence.digest(evidence.journal.entries["n"])}
    with open_cache(None) as cache:
        cut.cut_in(root, read, cache, "n", "at noon")
        decide.approve_in(root, read, cache, ["n"], seen=seen, sections=["tides", "result--2"])
        evidence = refocus(evidence, load_policy(root, cache), ["n"], cache)
        entry = evidence.journal.entries["n"]
        assert verdict_of(evidence, entry).status is Status.APPROVED
        assert [piece.anchor for piece in pieces(entry) if piece.kept] == ["tides", "result--2"]
        assert cuts_of(entry, evidence.policy.approvals) == [("at noon", True)]
        assert evidence.digest(entry) == seen["n"]
        assert evidence.renditions == pipeline.gather(root, cache).renditions
        outcome = decide.approve_in(root, read, cache, ["n", "other"], seen=seen, bulk=True)
        assert outcome.codes == {"n": "partial", "other": "stale"}


def test_a_new_name_holds_an_entry_only_where_it_would_be_published(journal):
    journal.write("site/site.yaml", "hold_new_names: true")
    journal.note("n", "I had lunch with Mr. Harold Finch today. It rained.")
    assert "Harold Finch" in status(journal, "held")["n"]["doubts"][0]["cause"]
    journal.run("cut", "n", "with Mr. Harold Finch")
    assert public(journal) == {"n"}


def test_declining_a_withdrawn_entry_keeps_it_out_of_a_folders_approval(journal):
    journal.note("a", "Quokka sang.", visibility=None)
    journal.note("b", "Quokka swam.")
    journal.run("withdraw", "a", "b")
    assert "2 entries declined" in journal.run("decline", "a", "b").output
    assert "2 skipped" in journal.run("approve", "content").output
    journal.run("approve", "a")
    assert public(journal) == {"a"}


def test_alone_never_withdraws_the_sections_of_a_file(journal):
    journal.note("d", DIARY)
    journal.note("e", "## Day 3\nThree.\n\n## Day 4\nFour.")
    journal.run("withdraw", "content/d.md", "--alone")
    assert "has no introduction" in journal.run("withdraw", "e", "--alone").output
    assert public(journal) == {"d/day-1", "d/day-12", "e/day-3", "e/day-4"}
