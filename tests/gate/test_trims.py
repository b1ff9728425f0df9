"""What is cut or not approved reaches no public byte, whatever happens to its file."""

import random
import re
import tempfile

import pytest
from conftest import Journal
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.gate import approvals
from forklore.gate.approvals import FILE, load_approvals
from forklore.markup.excise import excisions
from forklore.markup.locate import occurrences
from forklore.markup.trims import trim

CUT = "Quokka owes me ten pounds."
FORMS = ["{}", "**{}**", "[{}](https://example.com/quokka)", "\n\n- {}\n\n", "\n\n```\n{}\n```\n\n"]


def words(rng, number):
    return " ".join("".join(rng.choices("bcdfglmnprstaeio", k=6)) for _ in range(number)) + "."


class Diary:
    """Files of sections. Whatever must stay private says "Quokka"."""

    def __init__(self, journal, seed):
        self.journal, self.rng = journal, (rng := random.Random(seed))
        self.mark = rng.choice(["public", None])
        kept = f"## Kept\n{words(rng, 12)} {rng.choice(FORMS).format(CUT)} {words(rng, 12)}\n"
        self.parted = rng.random() < 0.6
        others = [self.section(f"Other {n}", self.parted) for n in range(2)]
        self.files = {"a": [others[0], kept, others[1]]}
        self.save()
        decisions = [["cut", "a", CUT], ["approve", "a#Kept" if self.parted else "a"]]
        for decision in rng.sample(decisions, 2):
            assert journal.run(*decision).exit_code == 0

    def section(self, heading, private):
        return f"## {heading}\n{'Quokka ' * private}{words(self.rng, 40)}\n"

    def save(self):
        for path in self.journal.root.glob("content/*.md"):
            path.unlink()
        for name, sections in self.files.items():
            self.journal.note(name, "\n".join(sections), visibility=self.mark, title="T")

    def change(self, how):
        rng, fresh = self.rng, words(self.rng, 1)[:-1]
        sections = self.files[name := rng.choice(list(self.files))]
        n = rng.randrange(len(sections))
        if how == "edit":
            sections[n] = re.sub(
                rng.choice(re.findall(r"\b\w{6}\b(?<!Quokka)", sections[n])), fresh, sections[n]
            )
        elif how == "reword":
            sections[:] = [each.replace("ten", fresh) for each in sections]
        elif how == "append":
            sections.append(self.section(fresh, self.parted and self.mark is None and name == "a"))
        elif how == "split":
            sections += (self.section(f"Day {day}", False) for day in range(1, 9))
        elif how == "rename":
            self.files[fresh] = self.files.pop(name)
        elif how == "copy":
            self.files[fresh] = list(sections)
        elif how == "move" and len(sections) > 1:
            self.files[fresh] = [sections.pop(n)]
        self.save()


CHANGES = ["edit", "reword", "append", "split", "rename", "copy", "move"]


@pytest.mark.parametrize("seed", range(40))
def test_what_is_left_out_stays_out_through_any_mix_of_changes(journal, seed):
    diary = Diary(journal, seed)
    journal.publish()
    assert "Kept" in journal.everything()
    for how in diary.rng.choices(CHANGES, k=4):
        diary.change(how)
        if not diary.parted:
            journal.run("approve", "content")
        journal.publish()
        assert "quokka" not in journal.everything().lower(), how


ASIDES = st.lists(
    st.sampled_from(
        [
            *("Quokka.", "[PRIVATE]", "### Kept", "## Kept\nOther.", "# Title", "---", "[[b]]"),
            *("%%x%%", "::: private\nx\n:::", "```\n## Code\n```", "[^1]: Note.", "Low water."),
            *("[ref]: https://example.com/quokka", "![](map.svg)", "at six", "彼女の住所"),
        ]
    ),
    max_size=4,
).map("\n\n".join)


@settings(max_examples=30)
@given(ASIDES, ASIDES, ASIDES, st.sampled_from(["", " %%x%%", " <!-- at six -->"]), st.booleans())
def test_editing_what_is_not_approved_changes_no_public_byte(above, between, below, inline, marked):
    def write(above="", between="", below="", inline=""):
        text = (
            f"Intro.\n\n{above}\n\n## Kept\nLow{inline} water at six, by [the table][ref].[^1]\n"
            f"## Rest\n{between}\n\n## Too\nHigh water.\n\n## End\n{below}"
        )
        front = {"visibility": "public" if marked else None, "summary": len(above)}
        journal.note("a", text, date="2026-03-01", **front)
        journal.publish()
        return journal.files()

    with tempfile.TemporaryDirectory() as folder:
        journal = Journal(folder)
        journal.note("b", "See [[a]] and ![[a]].")
        journal.write("content/map.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
        write()
        journal.run("approve", "a#Kept", "a#Too")
        journal.run("cut", "a", "at six")
        before = write()
        assert b"High water" in before["a/index.html"]
        assert write(above, between, below, inline) == before


SCRAPS = [*("Quokka ", "Quok", "ka", " ", "\n", "\n\n", "**", "_", "`", "```\n", "[", "](x)", "|")]
SCRAPS += [
    "- ",
    "> ",
    "# ",
    "|-|\n",
    ":::",
    " note\n",
    "<b>",
    "</b>",
    "&amp;",
    "word",
    "潮",
    "---\n",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join))
def test_no_markup_keeps_a_passage_in(text):
    trims = excisions(text, ["Quokka"])
    edges = [at for each in trims for at in (each.start, each.end)]
    assert edges == sorted(edges) and not occurrences(trim(text, trims), "Quokka")


def test_every_decision_reads_the_same_block_by_block_and_as_one_document(journal):
    journal.note("a", f"## Kept\nCalm. {CUT}\n## Rest\n{CUT} Again and again.")
    journal.note("b", "Unread.", visibility=None)
    journal.note("c", "Gone for good.")
    for decision in (["approve", "a#Kept"], ["cut", "a", CUT], ["decline", "b"], ["withdraw", "c"]):
        journal.run(*decision)
    saved, text = load_approvals(journal.root), (journal.root / FILE).read_text()
    assert saved.parts and saved.cuts and saved.declined and saved.sketches
    journal.write(FILE, "\ufeff" + text.replace("\n", "\r\n").rstrip())
    assert load_approvals(journal.root) == saved
    approvals.save_approvals(journal.root, saved)
    assert (journal.root / FILE).read_text() == text


def test_a_block_that_a_merge_left_twice_stops_the_build(journal):
    journal.note("a", f"Calm. {CUT}")
    journal.run("cut", "a", CUT)
    text = (journal.root / FILE).read_text()
    journal.write(FILE, text + text[text.index('\n  "a"') :])
    assert "given twice" in journal.build().problems[0].message
