import json

import pytest


def write(journal, *records):
    """`s a<b +` is a public record a of session s, with the parent b; session ? is lost."""
    lines = []
    for record in records:
        minute, session, ids, *public = record.split()
        id_, _, parent = ids.partition("<")
        tags = f"[s:{session.replace('?', 'BERSERK')}][c:{id_}][p:{parent or 'null'}]"
        lines.append(f"[2026-04-01 09:{minute}:00]{tags}{'[public]' * bool(public)} Of {id_}.\n")
    journal.write("content/a.log", "".join(lines))


def places(journal, *flags):
    return {key: (row["session"], row["parent"]) for key, row in journal.listed(*flags).items()}


def site(journal):
    journal.publish()
    return journal.files()


def test_lost_records_follow_their_parents_and_can_fork(journal):
    write(journal, "01 s a +", "02 s b<a +", "03 ? c<a +", "04 ? d<c +", "05 s e<d +")
    assert places(journal) == {
        "s/a": ("s", None),
        "s/b": ("s", "s/a"),
        "BERSERK/c": ("s", "s/a"),
        "BERSERK/d": ("s", "BERSERK/c"),
        "s/e": ("s", "BERSERK/d"),
    }
    assert "sessions/s/forks/a/index.html" in site(journal)
    assert not journal.problems()


def test_a_session_that_goes_on_from_a_lost_record_takes_it_in(journal):
    write(journal, "01 ? a", "02 s b<a")
    assert places(journal) == {"BERSERK/a": ("s", None), "s/b": ("s", "BERSERK/a")}


def test_a_record_keeps_a_session_of_its_own_and_is_told_of_its_parents(journal):
    write(journal, "01 s a", "02 ? b<a", "03 t c<b")
    assert places(journal)["t/c"][0] == "t"
    assert [p.line for p in journal.problems("missing-parent")] == [3]


def test_of_several_bearers_of_an_id_the_latest_earlier_one_is_meant(journal):
    write(journal, "01 s a", "02 t a", "03 ? b<a", "04 u a", "05 ? a", "06 s c<a")
    assert places(journal)["BERSERK/b"] == ("t", "t/a")
    assert places(journal)["s/c"] == ("s", "s/a")
    assert [(p.code, p.line) for p in journal.problems()] == [("ambiguous-parent", 3)]


def test_an_approval_outlasts_the_arrival_of_the_parent(journal):
    write(journal, "02 ? b<a")
    journal.run("approve", "BERSERK/b")
    write(journal, "01 s a +", "02 ? b<a")
    journal.publish()
    assert "Of b." in journal.page("sessions/s").text


@pytest.mark.parametrize(
    ("public", "private"),
    [
        (["02 ? b<a +", "03 ? c<b +"], ["01 hush a"]),
        (["02 ? b +"], ["03 hush c<b"]),
        (["02 ? b<a +", "03 s c +"], ["01 s a"]),
        (["01 s a +", "03 ? b<a +"], ["02 hush a"]),
        (["02 ? b<a +", "03 s c<b +"], ["01 hush a"]),
        (["02 ? b +", "04 s c<b +"], ["01 s b", "03 hush d<b"]),
    ],
)
def test_private_records_put_no_lost_one_in_a_session_in_public(journal, public, private):
    write(journal, *public)
    before = site(journal)
    write(journal, *sorted(public + private))
    assert site(journal) == before


def test_a_lost_record_hangs_from_its_nearest_public_ancestor(journal):
    write(journal, "01 s a +", "02 s b<a", "03 ? c<b +")
    journal.publish()
    assert "Of c." in journal.page("sessions/s").text


@pytest.mark.parametrize(
    ("session", "parent", "forks", "depth"),
    [
        ("BERSERK", "a", True, 2),
        ("BERSERK", "b", True, 3),
        ("BERSERK", "d", False, 5),
        ("s", "b", True, 3),
        ("s", "c", True, 4),
        ("s", "d", False, 5),
    ],
)
def test_log_sees_the_forks_that_the_site_does(journal, session, parent, forks, depth):
    write(journal, "01 s a", "02 s b<a", "03 ? c<b", "04 ? d<c")
    done = journal.run("log", "--json", "--session", session, "--parent", parent, "New.")
    answer = json.loads(done.stdout)
    assert (done.exit_code, answer["fork_detected"], answer["depth"]) == (0, forks, depth)
    assert places(journal)[f"{session}/{answer['call_id']}"][0] == "s"
    assert any("/forks/" in name for name in journal.build() and journal.files("review")) == forks


def test_log_continues_from_a_lost_record_that_is_the_sessions_latest(journal):
    write(journal, "01 s a", "02 ? b<a")
    answer = json.loads(journal.run("log", "--json", "--session", "s", "--continue", "x").stdout)
    assert places(journal)[f"s/{answer['call_id']}"] == ("s", "BERSERK/b")


def test_a_lost_record_keeps_the_address_and_feed_id_that_its_day_gave_it(journal):
    write(journal, "01 s a +", "02 ? b<a +")
    files = site(journal)
    assert b"sessions/s/" in files["days/2026-04-01/index.html"]
    assert b"days/2026-04-01/#b</id>" in files["feed.xml"]
