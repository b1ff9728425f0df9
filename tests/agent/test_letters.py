import pytest
from hooking import log
from talks import log as shaped


@pytest.fixture
def arms(journal):
    """r forks into a, b and c."""
    shaped(journal, "r a<r b<r c<r a2<a")
    return journal


def texts(answer):
    return [letter["text"] for letter in answer["letters"]]


@pytest.mark.parametrize("to", ["s/a2", "s/a", "s/r", "a", "branch:s/a"])
def test_a_letter_arrives_once_with_the_next_record_of_that_records_branch(arms, to):
    sent = log(arms, "--parent", "s/b", "--to", to, "こんにちは\n[2026-01-01 10:00:00] two")
    assert texts(log(arms, "--parent", sent["key"], "The sender goes on.")) == []
    assert texts(log(arms, "--parent", "s/c", "A third.")) == []
    assert texts(log(arms, "--parent", "s/a", "A new arm.")) == []
    got = log(arms, "--parent", "s/a2", "--ping")
    assert got["letters"] == [{"key": sent["key"], "text": "こんにちは\n[2026-01-01 10:00:00] two"}]
    assert texts(log(arms, "--parent", got["key"], "Later.")) == []
    assert texts(log(arms, "--parent", "s/a2", "--ping")) == []
    assert [p for p in arms.problems() if p.code != "no-model"] == []


def test_letters_come_oldest_first_from_any_session_and_can_be_answered(arms):
    far = log(arms, "--to", "s/b", "From afar.")
    log(arms, "--parent", "s/c", "--to", "s/b", "From next door.")
    printed = arms.run("log", "--parent", "s/b", "--to", far["key"], "Thanks.").stdout
    assert printed.index("From afar.") < printed.index("From next door.")
    assert texts(log(arms, "--parent", far["key"], "--ping")) == ["Thanks."]


def test_a_letter_reaches_a_branch_whose_writer_lost_the_session(arms):
    lost = log(arms, "--session", "BERSERK", "--parent", "b", "Adrift.")
    log(arms, "--parent", "s/c", "--to", "s/b", "Found you.")
    assert texts(log(arms, "--parent", lost["key"], "--ping")) == ["Found you."]


def test_a_branch_that_learns_of_a_fork_is_told_a_command_that_reaches_its_sibling(journal):
    shaped(journal, "r a<r")
    advice = journal.run("log", "--parent", "s/r", "Second.").stderr
    assert journal.run(*advice.partition("forklore ")[2].split()).exit_code == 0
    assert texts(log(journal, "--parent", "s/a", "--ping")) == ["TEXT"]


@pytest.mark.parametrize("to", ["s/nobody", "t/a", "s/a][public"])
def test_a_letter_to_nobody_is_kept_private_and_takes_no_post_away(arms, to):
    log(arms, "--to", "s/b", "Waiting.")
    kept = log(arms, "--parent", "s/b", "--to", to, "--public", "My words.")
    assert "no letter was sent" in kept["error"]
    assert not arms.listed()[kept["key"]]["public"]
    assert texts(log(arms, "--parent", kept["key"], "--ping")) == ["Waiting."]


def drawn(journal, site="public"):
    chips = journal.page("sessions/s", site).select(".letter .meta li:-soup-contains(Letter) .chip")
    assert len(chips) == len(journal.page("sessions/s", site).select(".rail .post"))
    return [chip.text for chip in chips]


@pytest.mark.parametrize(
    "shape, to, expected",
    [
        ("r a<r b<r", "a", ["Branch A"]),
        ("r a<r! a2<a b<r", "a", ["Branch A"]),
        ("r a<r p<a. b<r", "p", ["Branch A"]),
        ("r a<r! b<r", "a", []),
        ("r a<r! c<r b<r", "a", []),
        ("r a<r a2<a x<a! b<r", "x", []),
    ],
)
def test_in_public_a_letter_is_drawn_only_to_a_branch_with_a_public_record(
    journal, shape, to, expected
):
    shaped(journal, shape)
    log(journal, "--parent", "s/b", "--to", f"s/{to}", "--public", "Dear sibling.")
    journal.build()
    assert drawn(journal) == expected
    assert "Dear sibling." in journal.page("sessions/s").text
    assert len(drawn(journal, "review")) == 1


def test_a_letter_to_a_private_branch_leaves_the_site_that_a_plain_record_does(journal):
    def site(tags):
        journal.write("content/l.log", f"[2026-03-10 10:00:00][s:s][c:l][p:b]{tags}[public] Hi.\n")
        journal.publish()
        return journal.files()

    shaped(journal, "r a<r! b<r c<r")
    shaped(journal, "x!", session="hidden", name="two")
    assert site("") == site("[to:s/a]") == site("[to:hidden/x]") == site("[got:hidden/x]")


def test_a_private_letter_and_its_arrival_change_no_public_byte(arms):
    arms.publish()
    before = arms.files()
    log(arms, "--parent", "s/b", "--to", "s/a", "SECRET")
    assert texts(log(arms, "--parent", "s/a2", "--ping")) == ["SECRET"]
    arms.publish()
    assert arms.files() == before


def test_a_letter_crosses_the_side_by_side_page_and_shows_on_its_readers_branch(arms):
    log(arms, "--parent", "s/c", "--to", "s/a", "--public", "Across.")
    arms.publish()
    line = arms.page("sessions/s/forks/r").select_one(".passing line")
    assert (line["x1"], line["x2"]) == ("83.3%", "16.7%")
    assert "Across." in arms.page("sessions/s/r").select_one(".letter").text
    assert "Across." not in arms.page("sessions/s/b").text


def test_a_letter_on_its_readers_page_is_not_taken_for_a_moved_branch(arms):
    log(arms, "--parent", "s/c", "--to", "s/b", "--public", "Across.")
    arms.build()
    assert arms.problems("branch-address") == []


@pytest.mark.parametrize("to, said", [("s/b", "comes back"), ("s/r", "shared past"), ("s/c", "")])
def test_a_letter_addressed_by_its_writers_own_past_gets_a_remark(arms, to, said):
    remark = arms.run("log", "--parent", "s/b", "--to", to, "Hi.").stderr
    assert (said in remark, bool(remark)) == (True, bool(said))


def test_an_approval_holds_the_addressee(arms):
    path = arms.write("content/l.log", "[2026-03-10 10:00:00][s:s][c:l][p:b][to:s/a] Hi.\n")
    arms.run("approve", "s/l")
    path.write_text(path.read_text().replace("to:s/a", "to:s/c"))
    assert arms.listed()["s/l"]["why"] == "edited since approval"
