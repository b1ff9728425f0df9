"""Taking decisions back."""

import pytest

from forklore.desk.undo import undo
from forklore.problems import Refusal

DECISIONS = [
    ["approve", "b"],
    ["approve", "a#Tides"],
    ["decline", "b"],
    ["withdraw", "a"],
    ["cut", "a", "at six"],
    ["hide", "Ingrid"],
    ["hide", "Ingrid", "--as", "a friend"],
    ["allow", "10.1.2.3"],
    ["keep", "Ingrid"],
]


@pytest.fixture(autouse=True)
def entries(journal):
    journal.note("a", "## Tides\nLow water at six.\n\n## Visits\nIngrid came, with 10.1.2.3.")
    journal.note("b", "Unread.", visibility=None)


def decided(journal):
    files = (*journal.root.glob("site/*.*"), *journal.root.glob("redaction/*.*"))
    return {path.name: path.read_bytes() for path in files if not path.name.startswith(".")}


def public(journal):
    return [key for key, row in journal.listed().items() if row["public"]]


def test_each_decision_is_taken_back_in_turn_to_the_same_bytes(journal):
    states = []
    for decision in [DECISIONS[2], *DECISIONS[:2], *DECISIONS[3:]]:
        states.append((decided(journal), decision))
        assert journal.run(*decision).exit_code == 0
        assert decided(journal) != states[-1][0]
    for before, decision in reversed(states):
        assert f"Took back: {decision[0]} " in journal.run("undo").stdout
        assert decided(journal) == before
    nothing = journal.run("undo")
    assert nothing.exit_code == 1 and "no decision to take back" in nothing.output


@pytest.mark.parametrize("text", ["Boris", "\ufeffBoris\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_comes_back_as_it_was_saved(journal, text, encoding):
    journal.write("redaction/hidden.txt", text.encode(encoding))
    before = decided(journal)
    assert journal.run("hide", "Ingrid").exit_code == journal.run("undo").exit_code == 0
    assert decided(journal) == before


def test_a_replacement_that_was_chosen_again_is_taken_back(journal):
    for replacement in ("a friend", "a guest", "a friend"):
        journal.run("hide", "Ingrid", "--as", replacement)
    journal.run("undo")
    journal.publish()
    assert "a guest came" in journal.everything()


def test_a_command_that_changed_nothing_is_no_decision(journal):
    for decision in (["approve", "b"], ["approve", "b"], ["approve", "missing"]):
        journal.run(*decision)
    journal.run("undo")
    assert public(journal) == ["a"]


def test_the_owners_own_edits_and_later_decisions_stay(journal):
    for decision in (["hide", "Ingrid"], ["approve", "b"], ["withdraw", "a"]):
        journal.run(*decision)
    terms = journal.root / "redaction/hidden.txt"
    terms.write_text(terms.read_text() + "Tomasz\n")
    undo(journal.root, 1)
    undo(journal.root, 2)
    assert terms.read_text().splitlines()[1:] == ["Tomasz"]
    assert public(journal) == []


def test_a_decision_under_a_later_one_on_the_same_entry_is_refused(journal):
    journal.run("cut", "a", "at six")
    journal.run("withdraw", "a")
    before = decided(journal)
    with pytest.raises(Refusal, match="has changed since"):
        undo(journal.root, 1)
    assert decided(journal) == before


def test_a_damaged_record_changes_nothing(journal):
    journal.run("withdraw", "a")
    [record] = journal.root.glob("*/undo/1")
    record.write_bytes(b"\xc1")
    assert "damaged" in journal.run("undo").output
    assert public(journal) == []


def test_no_decision_shows_on_the_public_site(journal):
    """The site is that of a journal in which only the published words were ever written."""
    for decision in (["approve", "a#Tides"], ["cut", "a", "at six"], ["decline", "b"]):
        journal.run(*decision)
    journal.run("keep", "Tomasz")
    journal.run("hide", "Priya")
    journal.publish(search=True)
    with_decisions = journal.files()
    for name in (
        "site/approvals.yaml",
        "site/kept-names.txt",
        "redaction/hidden.txt",
        "content/b.md",
    ):
        (journal.root / name).unlink()
    journal.note("a", "## Tides\nLow water.")
    journal.publish(search=True)
    assert journal.files() == with_decisions
