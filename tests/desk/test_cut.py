"""Cutting a passage out of an entry's public text."""

import json

import pytest
from conftest import Journal

from forklore.desk import cut
from forklore.gate.approvals import FILE
from forklore.problems import Refusal

TEXT = "The tide came in at noon. Quokka owes me money. We walked home along the sea wall."
PASSAGE = "Quokka owes me money."
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text>x</text></svg>'


def held(journal):
    found = json.loads(journal.run("status", "--json").stdout)["held"]
    return {item["key"]: item["doubts"][0]["cause"] for item in found}


def shown(journal):
    journal.publish()
    return journal.everything()


@pytest.mark.parametrize(
    ("written", "selected", "left"),
    [
        ("A. Quokka called. B.", "Quokka called.", "A. B."),
        ("A. Quokka\ncalled. B.", "quokka  called.", "A. B."),
        ("A Quokka, and a **QUOKKA** too.", "Quokka", "A, and a too."),
        ("A. **Quokka** _called_ `us`. B.", "Quokka called us.", "A. B."),
        ("A. **Quokka** called. B.", "**Quokka** called.", "A. B."),
        ("A **bold Quokka** called B.", "Quokka called", "A B."),
        ("A **bold Quokka here** B.", "Quokka", "A **bold here** B."),
        ("A **Quokka here** B.", "Quokka", "A B."),
        ("See [the Quokka page](https://example.com/q) now.", "Quokka", "See now."),
        ("See [it](https://example.com/quokka) now.", "quokka", "See now."),
        ("A met [Quokka](https://example.com/q) today, B.", "met Quokka today,", "A B."),
        ("At https://example.com/quokka/1 now.", "quokka", "At now."),
        ("A [[other|Quokka]] B.", "Quokka", "A B."),
        ("A <b>Quokka</b> B.", "Quokka", "A B."),
        ("A Quokka &amp; son B.", "Quokka & son", "A B."),
        ("A Quokkas B.", "uokk", "A B."),
        ("Al also called.", "Al", "also called."),
        ("A\n\nQuokka called.\n\nB", "Quokka called", "A\n\nB"),
        ("- A\n- Quokka\n- B", "Quokka", "- A\n- B"),
        ("1. A\n2. Quokka one\n3. Quokka two\n4. B", "Quokka one\nQuokka two", "1. A\n2. B"),
        ("A:\n1. Quokka\n2. B\n3. C", "Quokka", "A:\n1. B\n2. C"),
        ("A:\n1. Quokka x\n\n2. Quokka x\n\n3. C", "Quokka x", "A:\n1. C"),
        ("- A\n- Quokka\n  B\n- C", "Quokka", "- A\n- B\n- C"),
        ("- A\n- Quokka\n  Quokka B\n- C", "Quokka", "- A\n- B\n- C"),
        ("- A\n- Quokka\n  Quokka\n- C", "Quokka", "- A\n- C"),
        ("A x\n\n1. Quokka\n   called B\n2. C", "x Quokka called", "A\n\n1. B\n2. C"),
        ("## Quokka, B\n\n- Quokka. C", "Quokka", "## B\n\n- C"),
        ("- A x Quokka\n- called y B", "Quokka called", "- A x\n- y B"),
        ("## A Quokka\n\ncalled B", "Quokka called", "## A\n\nB"),
        ("A\n\n## Quokka\n\ncalled B", "Quokka called", "A\n\nB"),
        ("A\n\nQuokka\n---\n\nB", "Quokka", "A\n\nB"),
        ("```sh\na\nssh quokka\nb\n```", "ssh quokka", "```sh\na\nb\n```"),
        ("A\n\n```sh\nssh quokka\n```\n\nB", "ssh quokka", "A\n\nB"),
        ("A run\n\n```sh\nquokka\nb\n```\n\nB", "run quokka", "A\n\nB"),
        ("| a | b |\n|-|-|\n| Quokka | 1 |\n| c | 2 |", "Quokka\t1", "| a | b |\n|-|-|\n| c | 2 |"),
        ("| a | b |\n|-|-|\n| x Quokka | 1 y |", "Quokka 1", "| a | b |\n|-|-|\n| x | y |"),
        ("A\n\n::: note\nQuokka\n:::\n\nB", "Quokka", "A\n\nB"),
        ("A Quokka[^q] called B.\n\n[^q]: A note.", "Quokka[1] called", "A B."),
        ("A red red fox fox B.", "red fox", "A B."),
        ("今日は田中さんと会った。雨だった。", "田中さんと会った。", "今日は雨だった。"),
        ("晴れ。「ＱＵＯＫＫＡが来た」雨。", "「Quokkaが来た」", "晴れ。雨。"),
        (
            "A. Quokka called us %%at 3%% about the rent. B.",
            "Quokka called us at 3 about the rent.",
            "A. B.",
        ),
        (
            "A. Quokka wrote in [[other]] about the rent. B.",
            "Quokka wrote in A Title about the rent.",
            "A. B.",
        ),
    ],
)
def test_the_site_is_as_if_the_passage_had_never_been_written(tmp_path, written, selected, left):
    one, other = Journal(tmp_path / "cut"), Journal(tmp_path / "never")
    for journal, body in ((one, written), (other, left)):
        journal.note("n", f"Start.\n\n{body}", date="2026-03-01", title="T")
    assert one.run("cut", "n", "--", selected).exit_code == 0
    assert shown(one) == shown(other)
    assert one.build().ok and one.page("n", "review").select(".withheld[data-label=cut]")


def test_a_cut_reaches_the_title_summary_tags_feeds_and_search(journal):
    front = {"title": "Lunch with Quokka", "summary": "Quokka paid", "tags": "[quokka, food]"}
    path = journal.note("n", "I met Quokka at noon.", date="2026-03-01", **front)
    before = path.read_bytes()
    assert "Cut 4 places from n" in journal.run("cut", "n", "Quokka").output
    assert journal.build(search=True).ok
    assert "quokka" not in journal.everything().lower() and "food" in journal.everything()
    assert journal.page("n", "review").h1.text == "Lunch with Quokka"
    assert path.read_bytes() == before


def test_a_cut_says_what_it_cannot_reach(journal):
    journal.note("lunch-with-quokka", TEXT)
    assert (
        "still in the entry's address" in journal.run("cut", "lunch-with-quokka", "Quokka").output
    )


def test_a_cut_and_its_restoring_keep_an_approval(journal):
    journal.note("n", TEXT, visibility=None)
    journal.run("approve", "n")
    approved = (journal.root / FILE).read_bytes()
    journal.run("cut", "n", PASSAGE)
    assert "noon. We walked" in shown(journal) and "Quokka" not in shown(journal)
    assert "cut already" in journal.run("cut", "n", PASSAGE.upper()).output
    assert "Restored" in journal.run("cut", "--restore", "n", "owes me").output
    assert PASSAGE in shown(journal) and (journal.root / FILE).read_bytes() == approved


def test_cutting_an_edited_entry_does_not_approve_the_edit(journal):
    journal.note("n", TEXT, visibility=None)
    journal.run("approve", "n")
    journal.note("n", f"{TEXT} More.", visibility=None)
    journal.run("cut", "n", PASSAGE)
    assert journal.listed()["n"]["why"] == "edited since approval"


def test_a_cut_picture_leaves_the_site_and_needs_approval_to_return(journal):
    journal.write("content/map.svg", SVG)
    journal.note("n", "Here.\n\n![Her house](map.svg)", visibility=None)
    journal.run("approve", "n")
    journal.run("cut", "n", "Her house")
    assert "Here." in shown(journal) and "files/map.svg" not in journal.files()
    assert "approve it again" in journal.run("cut", "--restore", "n", "Her house").output
    assert not journal.listed()["n"]["public"]


@pytest.mark.parametrize("visibility", ["public", None])
def test_a_cut_that_no_longer_fits_holds_the_entry_until_it_is_approved(journal, visibility):
    journal.note("n", TEXT, visibility=visibility)
    journal.run("approve", "n") if visibility is None else None
    journal.run("cut", "n", PASSAGE)
    journal.note("n", TEXT.replace("money", "ten pounds"), visibility=visibility)
    assert "no longer fits" in held(journal)["n"] and "Quokka" not in shown(journal)
    assert "Quokka" not in str(journal.problems("doubt")[0])
    assert "Skipped" in journal.run("approve", "content").output
    journal.run("cut", "n", "Quokka owes me ten pounds.")
    assert "Settled" in journal.run("approve", "n").output
    assert "noon. We walked" in shown(journal)
    journal.note("n", "Rain. Quokka owes me ten pounds.", visibility=visibility)
    assert not held(journal)


def test_an_edit_to_one_of_several_places_holds_the_entry(journal):
    journal.note("n", "I met Quokka Smith. Later Quokka Smith left.")
    journal.run("cut", "n", "Quokka Smith")
    journal.note("n", "I met Quokka Smith. Later Quokka Smyth left.")
    assert list(held(journal)) == ["n"]


def test_a_cut_outlasts_edits_around_it(journal):
    journal.note("n", TEXT)
    journal.run("cut", "n", PASSAGE)
    journal.note("n", f"New start. {PASSAGE} New end. *Quokka* owes me money!")
    assert "New start. New end." in shown(journal) and "Quokka" not in shown(journal)


@pytest.mark.parametrize(
    "copy",
    [
        TEXT,
        TEXT.replace("money", "ten pounds"),
        f"All else is new. {PASSAGE}",
        "The tide came in at noon. Quokka is in debt.",
    ],
)
def test_a_renamed_entry_is_held_until_it_is_cut_too(journal, copy):
    path = journal.note("n", TEXT)
    journal.run("cut", "n", PASSAGE)
    path.unlink()
    journal.note("m", copy)
    assert "you cut from `n`" in held(journal)["m"] and "Quokka" not in shown(journal)
    assert "Restored" in journal.run("cut", "--restore", "n", PASSAGE).output
    assert not held(journal)


def test_a_copy_is_held_and_named_but_a_shared_word_holds_nothing(journal):
    journal.note("n", TEXT, visibility=None)
    journal.note("copy", TEXT)
    journal.note("other", "A quokka is a small wallaby.")
    assert "Held copy" in journal.run("cut", "n", "Quokka").output
    assert list(held(journal)) == ["copy"]
    journal.run("cut", "copy", "Quokka")
    assert not held(journal)


def test_a_cut_stays_with_its_section_when_a_namesake_takes_the_key(journal):
    day, other = f"## 2026-03-01 [public]\n{TEXT}\n", "## 2026-03-01 [public]\nRain.\n"
    journal.write("content/d.md", day)
    assert journal.run("cut", "d", PASSAGE).exit_code == 0
    journal.write("content/d.md", other + day)
    assert "Rain." in shown(journal) and "sea wall" in shown(journal)
    assert "Quokka" not in shown(journal)
    journal.write("content/d.md", other + day.replace("money", "a pound"))
    assert "Quokka" not in shown(journal)


def test_a_cut_in_an_unmarked_section_does_not_hold_its_namesake(journal):
    journal.write("content/d.md", f"## 2026-03-01 [public]\nRain.\n## 2026-03-01\n{TEXT}\n")
    journal.run("cut", "d/2026-03-01-2", PASSAGE)
    assert "Rain." in shown(journal)


def test_a_record_is_cut_even_while_the_rules_are_broken(journal):
    journal.write("content/a.log", f"[2026-03-01 10:00:00][s:s][c:a][p:null][public] {TEXT}\n")
    journal.write("redaction/rules.yaml", "terms: [")
    assert journal.run("cut", "s/a", PASSAGE).exit_code == 0
    journal.write("redaction/rules.yaml", "")
    assert "sea wall" in shown(journal) and "Quokka" not in shown(journal)


def test_messages_keep_their_lines_below_a_cut(journal):
    journal.note("n", "%%\nx\n%%\nA\n\nQuokka one\nQuokka two\n\nB [[missing]]")
    [before] = journal.problems()
    journal.run("cut", "n", "Quokka one Quokka two")
    assert journal.problems() == [before]


@pytest.mark.parametrize(
    ("action", "target", "text", "code"),
    [
        (cut.cut, "n", "Wombat", "cut-missing"),
        (cut.cut, "n", " … ", "cut-empty"),
        (cut.cut, "n", "an aside", "cut-private"),
        (cut.cut, "n", TEXT, "cut-everything"),
        (cut.cut, "content", "Quokka", "cut-ambiguous"),
        (cut.cut, "nothing", "Quokka", "target"),
        (cut.restore, "n", "Quokka", "no-cut"),
    ],
)
def test_a_refusal_has_its_own_code_and_changes_nothing(journal, action, target, text, code):
    journal.note("n", f"{TEXT} %%an aside%%")
    journal.note("m", "Quokka again.")
    with pytest.raises(Refusal) as refusal:
        action(journal.root, target, text)
    assert [problem.code for problem in refusal.value.problems] == [code]
    assert not (journal.root / FILE).exists()


@pytest.mark.parametrize(
    "damage", [("text:", "txet:"), ("    before", "    places: x\n        before")]
)
def test_a_damaged_cut_stops_the_build(journal, damage):
    journal.note("n", TEXT)
    journal.run("cut", "n", PASSAGE)
    journal.write(FILE, (journal.root / FILE).read_text().replace(*damage))
    result = journal.build()
    assert not result.ok and result.problems[0].file == FILE and not journal.files()
