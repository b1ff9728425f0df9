import pytest
from states import commit, state

from forklore.agent import succession
from forklore.agent.create import NewEntry, save
from forklore.agent.workplace import open_workplace
from forklore.agent.writer import Writer
from forklore.problems import Refusal


def replace(journal, body="New text.", author="rin", **given):
    fields = {"kind": "state", "title": "Now", "layer": "memory", "replace": True} | given
    return save(open_workplace(journal.root), Writer(author), NewEntry(body=body, **fields))


def texts(journal):
    return {path.stem: path.read_text() for path in (journal.root / "content").rglob("*.md")}


def test_the_newest_file_is_rewritten_and_the_authors_others_of_that_layer_go(journal):
    state(journal, "a", "Newer.", date="2026-02-02")
    state(journal, "b", "Older.", date="2026-02-01", author="RIN")
    state(journal, "theirs", "Theirs.", author="shiori")
    state(journal, "shared", "Ours.", author="[rin, shiori]")
    state(journal, "unsigned", "Nobody's.", author="")
    state(journal, "bridge", "Next.", layer="bridge")
    before = texts(journal)
    commit(journal.root)
    saved = replace(journal, layer="Memory")
    assert (saved.file, saved.removed) == ("content/state/a.md", ("content/state/b.md",))
    assert not saved.kept
    after = texts(journal)
    assert after.pop("a").endswith("---\nNew text.\n")
    assert after == {name: text for name, text in before.items() if name not in ("a", "b")}


def test_a_file_is_made_once_and_then_rewritten(journal):
    assert {replace(journal, f"Text {n}.").file for n in range(3)} == {"content/state/now.md"}


def test_an_author_is_known_by_name_and_a_lone_author_owns_what_is_unsigned(journal):
    journal.write("site/site.yaml", "authors:\n  rin: {name: 燐}\n")
    state(journal, "a", "A.", author="燐")
    state(journal, "b", "B.", author="")
    replace(journal)
    assert len(texts(journal)) == 1


@pytest.mark.parametrize(
    "given", [{"kind": "note"}, {"layer": ""}, {"layer": "memroy"}, {"body": " \n"}]
)
def test_a_refused_replacement_changes_nothing(journal, given):
    state(journal, "a", "Old.")
    before = texts(journal)
    with pytest.raises(Refusal):
        replace(journal, **given)
    assert texts(journal) == before


def test_a_source_outside_content_and_a_file_of_several_entries_stay_and_are_named(journal):
    journal.write("site/site.yaml", "sources:\n  far: {path: ../far, author: rin}\n")
    days = "## 2026-02-01\nOne.\n\n## 2026-02-02\nTwo."
    paths = [
        state(journal, "a", "Far.", folder="../far", author=""),
        state(journal, "days", days, split="true"),
    ]
    before = [path.read_bytes() for path in paths]
    saved = replace(journal)
    assert saved.file == "content/state/now.md"
    assert [path.read_bytes() for path in paths] == before
    assert "../far/a.md is in a source outside" in " ".join(saved.remarks)
    assert "days.md holds other entries" in " ".join(saved.remarks)


@pytest.mark.parametrize("approved", [False, True])
def test_new_text_is_not_public_because_the_old_was(journal, approved):
    state(journal, "a", "Old.", visibility="" if approved else "public")
    if approved:
        journal.run("approve", "state/a")
    assert journal.publish().published == 1
    replace(journal, "## Secret [public]\n\nSecret.")
    assert journal.publish().published == 0


@pytest.mark.parametrize("mark", [{"draft": "true"}, {"visibility": "perhaps"}])
def test_a_private_mark_on_any_replaced_file_is_carried_over(journal, mark):
    state(journal, "a", "Newer.", date="2026-02-02")
    state(journal, "b", "Older.", date="2026-02-01", **mark)
    replace(journal)
    assert "visibility: private\n" in texts(journal)["a"]


def test_the_budget_and_a_lifetime_are_carried_over_unless_given(journal):
    state(journal, "a", "Old.", date="2026-02-01", budget="3,000", expires="3d")
    replace(journal)
    assert "expires: 3d\nbudget: 3000\n" in texts(journal)["a"]
    replace(journal, budget=0, expires="2026-03-01")
    assert "expires: 2026-03-01\nbudget: 0\n" in texts(journal)["a"]
    replace(journal)
    assert "expires" not in texts(journal)["a"]


@pytest.mark.parametrize("repository", [False, True])
def test_text_that_git_does_not_hold_is_kept_and_named(journal, repository):
    state(journal, "a", "Committed.")
    if repository:
        commit(journal.root)
    olds = {state(journal, name, f"Only here: {name}.").read_bytes() for name in "ab"}
    saved = replace(journal)
    assert {(journal.root / copy).read_bytes() for copy in saved.kept} == olds
    assert all(copy in " ".join(saved.remarks) for copy in saved.kept)


def test_nothing_is_replaced_if_the_old_text_cannot_be_kept(journal):
    path = state(journal, "a", "Old.")
    journal.write(".forklore/replaced", "in the way")
    with pytest.raises(Refusal):
        replace(journal)
    assert "Old." in path.read_text()


def test_a_failed_write_removes_nothing(journal, monkeypatch):
    for name in "ab":
        state(journal, name, "Old.")
    commit(journal.root)
    before = texts(journal)

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(succession, "write_atomically", full)
    with pytest.raises(Refusal):
        replace(journal)
    assert texts(journal) == before


def test_it_works_with_broken_settings(journal):
    journal.write("site/site.yaml", "authors: [\n")
    state(journal, "a", "Old.")
    assert replace(journal).file == "content/state/a.md"
