from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from talks import log, said, talk

from forklore.support import limits

FORKED = "r p<r a1<p b1<p a2<a1 b2<b1"
CHAT = "\n".join(f"{'User' if n % 2 else 'Claude'}: Turn {n}." for n in range(1, 7))


def turns(element):
    return [turn.select("p")[-1].text for turn in element.select(".turn")]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("session:s", "r p a1 b1 a2 b2"),
        ("s/p...a2", "p a1 a2"),
        ("s/p…a2", "p a1 a2"),
        ("branch:s/b1", "r p b1 b2"),
        ("branch:s/b2", "r p b1 b2"),
        ("branch:s/a1", "r p a1 a2"),
        ("s/p..b2", "p b1 b2"),
        ("s/p..s/a1", "p a1"),
        ("s/a1 .. a2", "a1 a2"),
        ("s/b1..b1", "b1"),
    ],
)
def test_a_timeline_or_a_run_is_quoted_in_order(journal, target, expected):
    log(journal, FORKED)
    assert said(journal.body(f"![[{target}]]")) == expected.split()


@pytest.mark.parametrize("target", ["fork:s/p", "fork:s/b2", "fork:s", "Fork: s/p"])
def test_a_fork_is_quoted_side_by_side(journal, target):
    log(journal, FORKED)
    body = journal.body(f"![[{target}]]")
    for tone, records in (("t1", ["a1", "a2"]), ("t2", ["b1", "b2"])):
        assert [id_ for cell in body.select(f".cell.{tone}") for id_ in said(cell)] == records


@pytest.mark.parametrize(
    ("target", "words", "address"),
    [
        ("session:s", "Session s", "sessions/s/index.html"),
        ("branch:s/b2", "Branch B", "sessions/s/b1/index.html"),
        ("fork:s/p", "Branch A / Branch B", "sessions/s/forks/p/index.html"),
        ("s/a1..a2", "Session s", "sessions/s/index.html#a1"),
    ],
)
def test_each_is_a_link_too_and_its_page_links_back(journal, target, words, address):
    log(journal, FORKED)
    links = journal.body(f"[[{target}]], [[{target}|this]], [that]({target})").select("a")
    assert [(a.text, a["href"]) for a in links] == [
        (text, f"../{address}") for text in (words, "this", "that")
    ]
    page = journal.page(address.partition("/index")[0])
    assert [a.text for a in page.select(".related a, .mentions a")] == ["T"]


@pytest.mark.parametrize(
    ("target", "remedy"),
    [
        ("session:t", "Name a session"),
        ("branch:s/zz", "branch:SESSION/ID"),
        ("fork:s/r", "fork:SESSION/ID"),
        ("s/a1..b2", "FIRST..LAST"),
        ("s/a2..r", "FIRST..LAST"),
        ("s/a1..", "FIRST..LAST"),
    ],
)
def test_what_names_nothing_quotes_nothing_and_says_how_to_write_it(journal, target, remedy):
    log(journal, FORKED)
    assert journal.body(f"![[{target}]]").text.strip() == "[…]"
    assert [remedy in problem.message for problem in journal.problems("link")] == [True]


@pytest.mark.parametrize("target", ["session:s", "branch:s/b2", "fork:s/p", "s/r..b2"])
def test_a_quote_holds_only_what_its_site_holds(journal, target):
    journal.note("n", f"![[{target}]]", date="2026-03-10")
    log(journal, "r p<r x<p! a1<p b1<x y<b1! b2<y z<b2!")
    assert journal.build().ok
    assert "SECRET" not in journal.everything()
    assert "y" in said(journal.page("n", "review"))
    assert "Quoted records that the public site leaves out" in journal.page("n", "review").text
    assert "b2" in said(journal.page("n"))


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("branch:s/pb", "r b1 b2"),
        ("s/pb..b2", "b1 b2"),
        ("s/p..b1", "b1"),
        ("s/r..x", "r b1"),
        ("fork:s/p", "a1 b1 b2 r"),
    ],
)
def test_a_ping_or_a_private_record_still_names_its_place(journal, target, expected):
    log(journal, "r p<r! pa<p. a1<pa pb<p. b1<pb x<b1! b2<x")
    assert sorted(said(journal.body(f"![[{target}]]"))) == sorted(expected.split())


def test_a_private_record_that_leads_to_nothing_public_looks_like_a_missing_one(journal):
    journal.note("n", "![[branch:s/x]] ![[s/r..x]] ![[fork:s/r]] ![[session:t]]")
    log(journal, "r a<r")
    journal.publish()
    before = journal.files()
    log(journal, "r a<r x<r!")
    log(journal, "r!", session="t", name="two")
    journal.publish()
    assert journal.files() == before


def test_the_start_of_a_long_id_is_enough(journal):
    turns = [("q1111-aaaa", "", "Tide?"), ("a2222-bbbb", "q1111-aaaa", "At six.")]
    talk(journal, *turns, session="0f3c9a71-long-id")
    journal.run("approve", "content")
    run, one = journal.body("![[0f3c/q111..a222]]\n\n![[0f3c9a71/a2222]]").select(".quote")
    assert [each.text.strip() for each in run.select("blockquote")] == ["Tide?", "At six."]
    assert one.blockquote.text.strip() == "At six."


@pytest.mark.parametrize("run", ["turn-2..turn-4", "2..4", "turn-2..4"])
def test_a_run_of_a_chats_turns_is_quoted_and_linked(journal, run):
    journal.note("chats/a", CHAT)
    body = journal.body(f"![[chats/a#{run}]]\n\n[[chats/a#{run}]]")
    assert turns(body) == ["Turn 2.", "Turn 3.", "Turn 4."]
    assert {a["href"] for a in body.select("a")} == {"../chats/a/index.html#turn-2"}


@pytest.mark.parametrize("run", ["turn-5..turn-9", "turn-4..turn-2", "turn-0..turn-2"])
def test_a_run_that_a_chat_does_not_have_quotes_nothing(journal, run):
    journal.note("chats/a", CHAT)
    assert not journal.body(f"![[chats/a#{run}]]").select(".turn")
    assert len(journal.problems("fragment")) == 1


def test_the_fork_of_two_chats_is_quoted(journal):
    journal.note("chats/a", CHAT)
    journal.note("chats/b", "User: Turn three.\nClaude: Other.", forked_from="chats/a#2")
    body = journal.body("![[fork:chats/b]]")
    assert turns(body.select_one(".matched")) == ["Turn 3.", "Turn three."]
    assert [mark.text for mark in body.select("mark")] == ["3", "three"]
    assert sorted(turns(body))[:2] == ["Other.", "Turn 3."]


def test_quotes_read_in_a_feed_without_the_style_sheet(journal):
    log(journal, FORKED)
    journal.body("![[session:s]]\n\n![[fork:s/p]]", date="2026-03-10")
    content = ElementTree.fromstring(journal.files()["feed.xml"]).find("{*}entry/{*}content")
    feed = BeautifulSoup(content.text, "lxml")
    assert not feed.select("svg")
    assert all(a["href"].startswith("https://example.org/journal/") for a in feed.select("a"))
    cells = [cell.get_text(" ").split() for cell in feed.select(".cell")]
    assert {(cell[1], cell[-1][0]) for cell in cells} == {("A", "a"), ("B", "b")}


def test_quoting_twice_repeats_no_id_and_titles_stay_text(journal):
    journal.write("content/a.log", "[2026-03-09 09:00:00][s:s][c:r][public] A[^1]\n\n[^1]: B\n")
    journal.write("site/titles.yaml", "s: <img src=x>\ns/r: <img src=y>")
    body = journal.body("![[session:s]] ![[branch:s/r]] ![[s/r..r]]")
    ids = [each["id"] for each in body.select("[id]")]
    assert len(ids) == len(set(ids)) == 6
    assert not body.select("img") and "<img src=y>" in body.text


def test_a_record_that_quotes_its_own_session_ends_in_a_link(journal):
    journal.write("content/a.log", "[2026-03-09 09:00:00][s:s][c:r][public] ![[session:s]]")
    assert [problem.code for problem in journal.publish().problems] == ["limit"]
    assert len(journal.page("sessions/s").select(".quote")) == 1


def test_a_long_timeline_is_cut_with_a_way_on_and_a_page_has_a_limit(journal, monkeypatch):
    monkeypatch.setattr(limits, "QUOTED_RECORDS", 400)
    log(journal, "r0 " + " ".join(f"r{n}<r{n - 1}" for n in range(1, 205)))
    body = journal.body("![[session:s]] ![[s/r1..r204]] ![[branch:s/r0]]")
    assert [len(said(quote)) for quote in body.select(".quote")] == [200, 200]
    assert [a["href"][-5:] for a in body.select(".onward")] == ["#r200", "#r201"]
    assert "400 quoted records" in journal.problems("limit")[0].message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann: Hi\nBo: Yes\nCy: No", ["Ann Hi", "Bo Yes", "Cy No"]),
        (
            "ユーザー：やあ\n\nクロード：どうも\n理由：\nなし",
            ["ユーザー やあ", "クロード どうも 理由： なし"],
        ),
        ("User: Hi\nAI: So\nthere\n**Cy:** No", ["User Hi", "AI So there", "Cy No"]),
        ("User: Hi\n- one\nAI: So\n```\nUser: no\n```", ["User Hi one", "AI So User: no"]),
        ("  User: Hi\n  AI: So %%hush%%", ["User Hi", "AI So"]),
    ],
)
def test_a_chat_block_holds_turns(journal, text, expected):
    body = journal.body(f"User: before\n\n::: chat At noon\n{text}\n:::\n\nUser: after")
    assert [" ".join(t.get_text(" ").split()) for t in body.select(".chat > .part > .turn")] == (
        expected
    )
    assert [p.text for p in body.find_all("p", recursive=False)] == ["User: before", "User: after"]
    assert body.select_one(".caption").text == "At noon"


def test_a_chat_block_inside_a_chat_takes_no_turn_number(journal):
    journal.note("chats/a", "User: One.\n::: chat\nA: x\nB: y\n:::\nClaude: Two.\nUser: Three.")
    assert turns(journal.body("![[chats/a#2..3]]")) == ["Two.", "Three."]


def test_a_chat_block_without_speakers_says_so(journal):
    assert "Just words." in journal.body("::: chat\nJust words.\n:::").text
    assert [problem.line for problem in journal.problems("chat")] == [5]


def test_a_line_that_may_be_another_speakers_is_named(journal):
    lines = (
        "Ann: Go?\nToday.\nBo: Yes.\nNote: so.\n```\nkey: 1\n```\n- Eve: x\n\nDi\\: no\nCy: Never."
    )
    journal.body(f"::: chat\n{lines}\n:::")
    assert [problem.line for problem in journal.problems("chat")] == [16]


def test_a_quoted_fork_of_many_arms_shows_the_one_that_names_it(journal):
    log(journal, "r a<r b<r c<r d<r e<r e2<e")
    assert said(journal.body("![[fork:s/e2]]")) == ["r", "a", "b", "c", "e", "e2"]
