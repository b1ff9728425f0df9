import json
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest
from conftest import PUBLIC
from talks import talk

ATOM = {"": "http://www.w3.org/2005/Atom"}
FORKED = [("r", "null"), ("a1", "r"), ("b1", "r"), ("a2", "a1"), ("b2", "b1")]


def log(journal, chain):
    start = datetime.fromisoformat("2026-03-09 09:00")
    lines = (
        f"[{start + timedelta(minutes=n)}][s:s1][c:{id_}][p:{parent}] Record {id_}.\n"
        for n, (id_, parent) in enumerate(chain)
    )
    journal.write("content/logs/one.log", PUBLIC + "".join(lines))


def line(length):
    return [(f"r{n}", f"r{n - 1}" if n else "null") for n in range(length)]


def comb(forks):
    return line(forks + 1) + [(f"x{n}", f"r{n}") for n in range(forks)]


def ids(page):
    return [record["id"] for record in page.select("article[id]")]


def targets(page, selector):
    links = page.select(selector)
    return [link["href"].replace("../", "").replace("index.html", "") for link in links]


def test_a_session_shows_every_record_in_order_with_a_permalink(journal):
    log(journal, FORKED)
    journal.publish()
    page = journal.page("sessions/s1")
    assert ids(page) == ["r", "a1", "b1", "a2", "b2"]
    assert targets(page, "#b1 a[title]") == ["sessions/s1/#b1"]
    lanes = [dot["cx"] for dot in page.select(".rail circle")]
    assert lanes[0] == lanes[1] == lanes[3] != lanes[2] == lanes[4]
    assert len(journal.page("sessions").select(".shape circle")) == 2


def test_a_branch_shows_its_past_and_links_to_its_sibling(journal):
    log(journal, FORKED)
    journal.publish()
    assert ids(journal.page("sessions/s1/r")) == ["r", "a1", "a2"]
    assert ids(journal.page("sessions/s1/b1")) == ["r", "b1", "b2"]
    for address in ("sessions/s1", "sessions/s1/r", "sessions/s1/b1"):
        found = targets(journal.page(address), ".fork a")
        assert found == ["sessions/s1/r/", "sessions/s1/b1/", "sessions/s1/forks/r/"]


def test_a_fork_folds_the_past_and_sets_the_arms_side_by_side(journal):
    log(journal, FORKED)
    journal.publish()
    page = journal.page("sessions/s1/forks/r")
    assert ids(page.select_one("details.past:not([open])")) == ["r"]
    assert sorted(ids(page.select_one(".arms"))) == ["a1", "a2", "b1", "b2"]
    assert {id_ for cell in page.select(".cell.t2") for id_ in ids(cell)} == {"b1", "b2"}


def test_no_arm_of_a_wide_fork_is_left_alone_on_a_page(journal):
    log(journal, [("r", "null"), *((f"x{n}", "r") for n in range(5))])
    journal.publish()
    first, last = (journal.page(f"sessions/s1/forks/r/{rest}") for rest in ("", "page/2"))
    assert "5 branches" in first.text
    assert ids(first.select_one(".arms")) == ["x0", "x1", "x2", "x3"]
    assert ids(last.select_one(".arms")) == ["x3", "x4"]


def test_a_conversation_can_fork_at_its_very_start(journal):
    root = "00000000-0000-4000-8000-000000000000"
    messages = [
        {"uuid": id_, "parent_message_uuid": root, "sender": "human", "text": f"Ask {id_}."}
        for id_ in ("one", "two")
    ]
    chat = {"uuid": "s1", "name": "Twice", "chat_messages": messages}
    journal.write("content/chats/conversations.json", json.dumps([chat]))
    assert journal.build().ok
    assert ids(journal.page("sessions/s1/forks/start", "review")) == ["one", "two"]
    for address in ("sessions/s1", "sessions/s1/one", "sessions/s1/two"):
        assert targets(journal.page(address, "review"), ".onward") == ["sessions/s1/forks/start/"]


def test_appending_moves_no_record_and_no_page(journal):
    chain = [*line(205), ("x", "r3")]
    log(journal, chain)
    journal.publish()
    before, files = journal.listed("--public"), set(journal.files())
    assert before["s1/r204"]["url"] == "sessions/s1/page/2/#r204"
    log(journal, [*chain, ("y", "r1"), ("z", "r3"), ("w", "x")])
    journal.publish()
    after = journal.listed("--public")
    assert all(after[key]["url"] == row["url"] for key, row in before.items())
    assert files <= set(journal.files())
    assert "r204" in ids(journal.page("sessions/s1/page/2"))
    assert targets(journal.page("sessions/s1"), "[rel=next]") == ["sessions/s1/page/2/"]


def test_a_session_of_many_forks_grows_in_step_with_its_records(journal):
    def records_shown(forks):
        log(journal, comb(forks))
        journal.publish()
        return sum(data.count(b'<article class="record') for data in journal.files().values())

    assert records_shown(120) < 2.8 * records_shown(60)
    assert len(ids(journal.page("sessions/s1"))) == 121


@pytest.mark.parametrize(
    ("then", "said"),
    [
        ("2026-03-09 23:59:00", []),
        ("2026-03-10 00:10:00", ["2026-03-10"]),
        ("2026-03-10 04:00:00", ["2026-03-10", "5 hours later"]),
        ("2026-03-10 23:30:00", ["2026-03-10", "The next day"]),
        ("2026-04-01 09:00:00", ["2026-04-01", "23 days later"]),
        ("2026-09-20 09:00:00", ["2026-09-20", "6 months later"]),
    ],
)
def test_a_new_day_and_a_long_pause_are_put_in_words(journal, then, said):
    records = f"[2026-03-09 23:00:00][s:s1] One.\n[{then}][s:s1] Two.\n"
    journal.write("content/logs/one.log", PUBLIC + records)
    journal.publish()
    gaps = journal.page("sessions/s1").select(".gap li")
    assert [gap.text for gap in gaps] == ["2026-03-09", *said]


def test_an_entry_after_a_record_sits_on_its_branch_and_makes_no_fork(journal):
    log(journal, FORKED)
    journal.note("diary/aside", title="Aside", session="s1", after="b1")
    journal.publish()
    page = journal.page("sessions/s1")
    assert "Aside" in page.select_one("#b1").find_next("article").text
    assert len(page.select(".fork")) == 1
    assert "Aside" in journal.page("sessions/s1/b1").text
    assert "Aside" not in journal.page("sessions/s1/r").text


def test_an_entry_of_a_session_sits_where_its_time_puts_it(journal):
    log(journal, line(3))
    journal.note("diary/aside", title="Aside", session="s1", date="2026-03-09 09:01:30")
    journal.publish()
    assert "Aside" in journal.page("sessions/s1").select_one("#r1").find_next("article").text


def test_the_calendar_counts_public_entries_and_leads_to_their_day(journal):
    journal.note("diary/2026-03-09", title="Monday")
    journal.note("notes/also", date="2026-03-09")
    journal.note("diary/2026-03-11", visibility="private")
    journal.publish()
    page = journal.page("archive")
    assert targets(page, ".calendar a") == ["archive/2026/03/#2026-03-09"]
    assert page.select_one(".calendar a")["title"] == "Entries: 2"
    assert [cell.text for cell in page.select(".calendar li")].index("9") % 7 == 0
    assert "Monday" in journal.page("archive/2026/03").find(id="2026-03-09").find_next("ul").text


def test_the_site_and_each_author_have_a_feed_newest_first(journal):
    journal.note("diary/2026-03-09", "See [[diary/2026-03-10]].", title="One", author="rin")
    journal.note("diary/2026-03-10", title="Two", author="aoi")
    journal.note("diary/2026-03-11", title="Three", author="rin", visibility="private")
    journal.publish()

    def feed(name, path, names=ATOM):
        return [e.text for e in ElementTree.fromstring(journal.files()[name]).findall(path, names)]

    assert feed("feed.xml", "entry/title") == ["Two", "One"]
    assert feed("rss.xml", "channel/item/title", None) == ["Two", "One"]
    assert feed("authors/rin/feed.xml", "entry/title") == ["One"]
    assert "https://example.org/journal/diary/2026-03-10/" in feed("feed.xml", "entry/content")[1]
    assert "authors/rin/feed.xml" in targets(journal.page("authors/rin"), "link[rel=alternate]")


def test_an_entry_has_its_own_language_and_open_graph_tags(journal):
    journal.note("潮", "今朝の潮位を読んだ。", title="潮位")
    journal.publish()
    page = journal.page("潮")
    assert page.html["lang"] == "en"
    assert page.h1["lang"] == page.select_one(".prose")["lang"] == "ja"
    tags = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert tags["og:title"] == "潮位"
    assert tags["og:description"] == "今朝の潮位を読んだ。"
    assert tags["og:url"] == "https://example.org/journal/%E6%BD%AE/"


def test_an_entry_has_contents_and_links_to_its_public_neighbours(journal):
    journal.note("diary/2026-03-09")
    journal.note("diary/2026-03-10", visibility="private")
    journal.note("diary/2026-03-11", "## One\n\n## Two\n\n## Three", title="Long")
    journal.publish()
    page = journal.page("diary/2026-03-11")
    assert targets(page, ".contents a") == [f"#{h['id']}" for h in page.select(".prose h2")]
    assert targets(page, ".neighbours a") == ["diary/2026-03-09/"]


def test_two_fields_side_by_side_do_not_spell_a_hidden_term(journal):
    journal.write("redaction/rules.yaml", "terms: [Agent 21, Agent Smith, 09 Low]\n")
    for n in range(21):
        journal.note(f"n{n}", title="Low", date="2026-03-09", tags="[Agent, Smith]", author="rin")
    journal.note("both", compare="[rin, n1]")
    journal.publish()


def test_an_outline_leads_to_each_prompt_and_fork(journal):
    said = [("q1", "", "Tide?"), ("a1", "q1", "Six."), ("q2", "a1", "Why?"), ("q3", "a1", "Where?")]
    talk(journal, *said)
    journal.run("approve", "content")
    journal.publish()
    for address, expected in {
        "sessions/talk": ["Tide?", "Forks into A B", "A Why?", "B Where?"],
        "sessions/talk/q3": ["Tide?", "Forks into A B", "Where?"],
    }.items():
        page = journal.page(address)
        links = page.select(".outline a")
        assert [link.text for link in links] == expected
        assert all(page.find(id=link["href"][1:]) for link in links)


def test_a_speaker_and_a_model_are_named_only_where_they_change(journal):
    said = [("q1", "", "1"), ("a1", "q1", "2"), ("q2", "a1", "3"), ("q3", "q2", "4")]
    talk(journal, *said, ("a2", "q3", "5"), ("q4", "a2", "6"), ("a3", "q4", "7", "heron-9"))
    journal.run("approve", "content")
    journal.publish()
    records = journal.page("sessions/talk").select("article")
    assert [" ".join(li.text for li in each.select(".who, .model")) for each in records] == [
        *("User", "Claude plover-3", "User", "", "Claude", "User", "Claude heron-9")
    ]
