import pytest
from talks import log, said, talk

FORKED = "r a1<r b1<r a2<a1 b2<b1"
ASKED = [("q1", "", "About Boris."), ("a1", "q1", "Yes."), ("q2", "a1", "When is low tide? Soon?")]


def titles(journal, session="s"):
    assert journal.build().ok
    return [journal.page(f"sessions/{session}", site).h1.text for site in ("review", "public")]


def chips(journal, site="public"):
    return [chip.text for chip in journal.page("sessions/s", site).select(".legend .chip")]


def test_a_conversations_title_is_private_until_the_owner_publishes_it(journal):
    talk(journal, *ASKED, title="SECRET plans")
    journal.run("approve", "talk/q2")
    assert titles(journal, "talk") == ["SECRET plans", "When is low tide?"]
    assert "SECRET" not in journal.everything() and "Boris" not in journal.everything()
    assert "forklore title talk" in journal.page("sessions/talk", "review").text
    assert "SECRET plans" in journal.run("title", "talk").stdout
    talk(journal, *ASKED, title="Renamed since")
    assert titles(journal, "talk") == ["SECRET plans"] * 2
    journal.run("undo")
    assert titles(journal, "talk") == ["Renamed since", "When is low tide?"]


def test_a_title_from_a_prompt_is_redacted(journal):
    journal.write("redaction/rules.yaml", "terms: [{match: Boris, replace: B}]")
    talk(journal, *ASKED)
    journal.run("approve", "content")
    assert titles(journal, "talk") == ["About Boris.", "About B."]


@pytest.mark.parametrize(
    ("front", "settings", "public"),
    [
        ("title: Rounds\npublic: true", "", "Rounds"),
        ("title: Rounds", "", "Session s"),
        ("title: Rounds\npublic: true", "approval: required", "Session s"),
    ],
)
def test_a_logs_title_is_public_only_with_the_whole_file(journal, front, settings, public):
    journal.write("site/site.yaml", settings)
    log(journal, FORKED, front=front)
    journal.run("approve", "content")
    assert titles(journal) == ["Rounds", public]


def test_a_logs_title_does_not_keep_what_was_cut_from_a_record(journal):
    lines = (f"[2026-03-09 09:0{n}:00][s:s][c:{n}][p:null] At Maple Street.\n" for n in (1, 2))
    front = "---\ntitle: To Maple Street\nvisibility: public\n---\n"
    journal.write("content/a.log", front + "".join(lines).replace("Maple Street", "home", 1))
    assert titles(journal) == ["To Maple Street"] * 2
    journal.run("cut", "s/2", "Maple Street")
    assert titles(journal)[1] == "Session s" and "Maple" not in journal.everything()


def test_a_private_marker_in_the_file_of_titles_stops_the_build(journal):
    log(journal, FORKED)
    journal.write("site/titles.yaml", "s/a1: One\ns: Sea <!-- SECRET -->\n")
    done = journal.run("build")
    assert done.exit_code == 1 and "site/titles.yaml:2" in done.output


def test_titles_under_a_near_key_count_and_unindented_ones_are_named(journal):
    log(journal, FORKED)
    journal.note("near", timeline_title="{s: Near}")
    journal.write("content/flat.md", "---\ntimeline_titles:\ns: Flat\n---\nText.")
    assert titles(journal) == ["Near"] * 2
    assert [(p.file, p.line) for p in journal.problems("field")] == [("content/flat.md", 2)]


def test_an_entry_names_a_session_and_its_branches_where_it_is_shown(journal):
    journal.write("redaction/rules.yaml", "terms: [{match: Boris, replace: B}]")
    log(journal, FORKED)
    names = "{s: Two walks, s/b2: With Boris %%SECRET%%}"
    journal.note("story", visibility=None, timeline_titles=names)
    assert titles(journal) == ["Two walks", "Session s"]
    assert "With Boris" in journal.page("story", "review").select_one(".verdict").text
    journal.run("approve", "story")
    assert titles(journal) == ["Two walks"] * 2
    assert chips(journal) == ["Branch A", "With B"]
    journal.note("story", visibility=None, timeline_titles="{s: SECRET}")
    assert titles(journal) == ["SECRET", "Session s"]


def test_a_mark_on_one_section_publishes_no_title_of_its_file(journal):
    log(journal, FORKED)
    journal.note("days", "## Day 1 [public]\nCalm.", visibility=None, timeline_titles="{s: SECRET}")
    assert titles(journal) == ["SECRET", "Session s"]


def test_the_owners_title_outranks_an_authors_and_can_be_changed_and_removed(journal):
    log(journal, FORKED)
    journal.note("story", timeline_titles="{s/b1: Theirs}")
    journal.write("site/titles.yaml", "# Mine\ns: 港の朝\n")
    journal.run("title", "branch:s/b1", "First")
    journal.run("title", "s/b2", "No:", "#2")
    assert titles(journal) == ["港の朝"] * 2 and chips(journal) == ["Branch A", "No: #2"]
    assert journal.page("sessions/s/b1").h1.text == "No: #2"
    journal.run("title", "s/b1", "--remove")
    assert journal.publish() and chips(journal) == ["Branch A", "Theirs"]
    assert (journal.root / "site/titles.yaml").read_text() == "# Mine\ns: 港の朝\n"


def test_a_private_branchs_title_does_not_pass_to_the_public_one(journal):
    log(journal, "r a1<r! b1<r c1<r")
    assert "only the review site" in journal.run("title", "s/r", "SECRET").stdout
    assert "only the review site" not in journal.run("title", "s/b1", "Open").stdout
    assert journal.build().ok
    assert chips(journal, "review")[0] == "SECRET" and "SECRET" not in journal.everything()


@pytest.mark.parametrize(
    "arguments", [["t", "Title"], ["s/zz", "Title"], ["s"], ["s", "A %%b%%"], ["s", "Zo\udcc3"]]
)
def test_a_title_for_nothing_or_of_nothing_is_refused(journal, arguments):
    log(journal, FORKED)
    assert journal.run("title", *arguments).exit_code == 1
    assert not (journal.root / "site/titles.yaml").exists()


def test_a_title_that_names_nothing_is_reported(journal):
    log(journal, FORKED + " x<r!")
    journal.write("site/titles.yaml", "s/zz: Lost\ns/x: Private\n")
    journal.note("story", timeline_titles="{t: Lost}")
    assert [p.file for p in journal.problems("title")] == ["content/story.md", "site/titles.yaml"]


def test_review_shows_each_branchs_public_label_and_address(journal):
    log(journal, "r a1<r! b1<r c1<r")
    assert journal.build().ok
    rows = journal.page("sessions/s", "review").select(".in-public ul")
    assert [row.get_text("|") for row in rows] == [
        "In public|Session s|https://example.org/journal/sessions/s/",
        "Branch A|→|not a branch of the public site",
        "Branch B|→|Branch A|https://example.org/journal/sessions/s/r/",
        "Branch C|→|Branch B|https://example.org/journal/sessions/s/c1/",
    ]
    assert "sessions/s/r/" in journal.page("sessions/s/b1", "review").select_one(".in-public").text


def test_the_owner_is_warned_before_an_address_shows_another_branch(journal):
    talk(journal, ("q", "", "Hi"), ("a1", "q", "One"), ("a2", "q", "Two"), ("a3", "q", "Three"))
    assert "Warning" not in journal.run("approve", "talk/q", "talk/a2").stdout
    assert "Warning" not in journal.run("approve", "talk/a3").stdout
    journal.publish()
    moved = "The branch at /sessions/talk/q/ moves to /sessions/talk/a2/."
    assert (
        f"{moved} Links to the old address show another" in journal.run("approve", "talk/a1").stdout
    )
    assert [moved in p.message for p in journal.problems("branch-address")] == [True]
    assert [p.code for p in journal.publish().problems] == ["branch-address"]
    assert not journal.publish().problems
    back = "/sessions/talk/a2/ moves to /sessions/talk/q/, where another branch was"
    assert back in journal.run("withdraw", "talk/a1").stdout


@pytest.mark.parametrize(
    ("then", "warned"), [("r a<r! b<r", True), ("r a<r! b<a", False), ("r a<r!", False)]
)
def test_there_is_a_warning_when_an_arm_is_published_in_place_of_another(journal, then, warned):
    log(journal, "r a<r")
    journal.publish()
    log(journal, then)
    assert bool(journal.problems("branch-address")) == warned


@pytest.mark.parametrize("past", ["p!", "o! p<o.", ""])
def test_arms_part_though_their_fork_point_is_private_or_missing(journal, past):
    log(journal, f"{past} a1<p b1<p a2<a1 x<p!")
    journal.publish()
    page = journal.page("sessions/s/forks/start")
    assert sorted(said(page)) == ["a1", "a2", "b1"] and not page.select(".past")
    for address in ("sessions/s", "sessions/s/a1", "sessions/s/b1"):
        assert journal.page(address).select_one(".onward")["href"].endswith("start/index.html")
    assert "SECRET" not in journal.everything()


def test_the_shape_of_a_private_past_changes_no_public_byte(journal):
    arms = (
        "[2026-03-10 09:00:00][s:s][c:a][p:x][public] A.\n"
        "[2026-03-10 09:01:00][s:s][c:b][p:y][public] B.\n"
        "[2026-03-10 09:02:00][s:s][c:c][p:z][public] C.\n"
    )
    journal.write("content/arms.log", arms)
    sites = []
    for past in ("x! y<x! z<x!", "p! q<p! x<p! y<q! z<q! w<p!"):
        log(journal, past)
        journal.publish()
        sites.append(journal.files())
    assert sites[0] == sites[1] and "sessions/s/forks/start/index.html" in sites[0]


def test_strands_with_no_common_past_do_not_fork_and_two_pasts_fork_apart(journal):
    log(journal, "p! a<p b<p q! c<q d<q e f! g<f")
    journal.publish()
    forks = [name for name in journal.files() if "/forks/" in name]
    arms = [sorted(said(journal.page(name.removesuffix("index.html")))) for name in forks]
    assert sorted(arms) == [["a", "b"], ["c", "d"]]


def test_arms_of_a_private_point_part_after_the_unchained_records(journal):
    log(journal, "p! a<p b<p")
    journal.write("content/early.log", "[2026-03-08 09:00:00][s:s][public] Record first.")
    journal.publish()
    assert said(journal.page("sessions/s/b")) == ["first", "b"]
