import pytest

from forklore.lineage import Descent, cycles, nearest_kept, trace


def nodes(written):
    """`b<a` is b with the parent a; `u!` has no chain."""
    parts = (word.partition("<") for word in written.split())
    return [Descent(id_.rstrip("!"), parent or None, "!" not in id_) for id_, _, parent in parts]


def write(journal, *records, name="a"):
    lines = (f"[2026-04-01 09:{minute:02}:00]{tags} Text.\n" for minute, tags in records)
    journal.write(f"content/{name}.log", "".join(lines))


def parents(journal):
    return {key: row["parent"] for key, row in journal.listed().items()}


@pytest.mark.parametrize(
    ("written", "branches", "forks"),
    [
        ("a b<a c<b", {"a": "abc"}, {}),
        ("a b<a c<a d<c", {"a": "ab", "c": "cd"}, {"a": "bc"}),
        ("a b<a c<a d<c e<c", {"a": "ab", "c": "cd", "e": "e"}, {"a": "bc", "c": "de"}),
        ("a b", {"a": "a", "b": "b"}, {}),
        ("a<x b<x", {"a": "a", "b": "b"}, {}),
        ("u! v! a b<a", {"u": "uvab"}, {}),
        ("a b<a u!", {"a": "uab"}, {}),
        ("b<a a", {"a": "ab"}, {}),
    ],
)
def test_branches_and_forks(written, branches, forks):
    lineage = trace(nodes(written))
    assert {name: "".join(ids) for name, ids in lineage.branches.items()} == branches
    assert {point: "".join(arms) for point, arms in lineage.forks.items()} == forks


def test_appending_moves_no_record_to_another_branch():
    growing = nodes("a b<a c<a d<b e<c f<c g<a h u! i<h")
    final = trace(growing).branch_of
    for count in range(len(growing)):
        assert trace(growing[:count]).branch_of.items() <= final.items()


def test_a_very_long_chain_needs_no_recursion():
    chain = {str(n): str(n - 1) for n in range(1, 20_000)}
    assert len(trace([Descent("0"), *map(Descent, chain, chain.values())]).branches) == 1
    assert nearest_kept(chain, ["19999"], {"0", "19999"}) == {
        "19999": [str(n) for n in range(19998, -1, -1)]
    }
    assert cycles(chain) == []


def test_a_session_spans_files_and_colliding_ids_take_the_latest_earlier(journal):
    write(journal, (1, "[s:s][c:x][p:null]"), (2, "[s:s][c:y][p:x]"), name="z")
    write(journal, (3, "[s:s][c:x][p:y]"), (4, "[s:s][c:z][p:x]"), (5, "[s:t][c:w][p:x]"))
    assert parents(journal) == {
        "s/x": None,
        "s/y": "s/x",
        "s/x-2": "s/y",
        "s/z": "s/x-2",
        "t/w": None,
    }
    assert [(p.code, p.line) for p in journal.problems()] == [("missing-parent", 3)]


def test_lost_session_ids_are_not_one_session(journal):
    write(journal, *((n, f"[s:BERSERK][c:c{n}][p:c0]") for n in range(3)))
    assert {(r["session"], r["parent"]) for r in journal.listed().values()} == {(None, None)}


def test_a_cycle_is_an_error(journal):
    write(journal, (1, "[s:s][c:x][p:y][public]"), (2, "[s:s][c:y][p:x][public]"))
    assert [(p.severity, p.line) for p in journal.problems("cycle")] == [("error", 1), ("error", 2)]


def test_a_log_saved_twice_makes_no_fork(journal):
    for name in "ab":
        write(journal, (1, "[s:s][c:x][p:null]"), (2, "[s:s][c:y][p:x]"), name=name)
    assert parents(journal) == {"s/x": None, "s/y": "s/x"}
    assert [p.code for p in journal.problems()] == ["copy"]


def test_an_edited_copy_of_a_record_is_reported(journal):
    write(journal, (1, "[s:s][c:x][p:null]"))
    write(journal, (1, "[s:s][c:x][p:null] Edited."), name="b")
    assert [(p.code, p.file) for p in journal.problems()] == [("copy", "content/b.log")]


def test_an_entry_after_a_record_makes_no_fork(journal):
    write(journal, (1, "[s:s][c:x][p:null][public]"), (2, "[s:s][c:y][p:x][public]"))
    journal.note("n", session="s", after="x")
    journal.publish()
    assert not [name for name in journal.files() if "forks/" in name]
