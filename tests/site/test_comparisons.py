import pytest
from conftest import PUBLIC

from forklore.site.pages.alignment import align

STORM = "A storm took the harbour lamp last night"
LETTER = "The librarian's letter came back unopened"
LOG = f"""\
[2026-03-09 09:00:00][s:s1][c:r][p:null][public] Before.
[2026-03-09 09:01:00][s:s1][c:a1][p:r][public] Counting.
[2026-03-09 09:02:00][s:s1][c:b1][p:r][public] {STORM}. Pity.
[2026-03-09 09:03:00][s:s1][c:a2][p:a1][public] {STORM}. I slept.
[2026-03-20 09:04:00][s:s1][c:b2][p:b1] Unsaid.
"""


@pytest.fixture
def forked(journal):
    journal.write("content/logs/one.log", "---\nauthor: rin\nmodel: plover-3\n---\n" + LOG)
    return journal


def pairs(*arms):
    return [row for row in align(arms) if len(row) > 1]


def facts(page):
    rows = page.select(".facts tbody tr")
    return {row.th.text: [cell.text.strip() for cell in row.select("td")] for row in rows}


def test_records_that_answer_the_same_event_share_a_row(forked):
    forked.publish()
    rows = forked.page("sessions/s1/forks/r").select(".matched")
    assert [[record["id"] for record in row.select("article")] for row in rows] == [["a2", "b1"]]


@pytest.mark.parametrize("shared", ["![[q]]", "[[q]]", "```posterior\nreopen_condition: A\n```"])
def test_only_a_records_own_words_are_matched(journal, shared):
    journal.note("q", LETTER * 9, title=LETTER)
    said = [
        ("r", "null", "Before."),
        ("a", "r", f"\n{shared}\n\nTea."),
        ("b", "r", f"\n{shared}\n\nFog."),
    ]
    said += [("c", "a", f"\n{shared}\n\n{STORM}"), ("d", "b", STORM)]
    lines = (f"[2026-03-09 09:00:00][s:s][c:{c}][p:{p}][public] {text}\n" for c, p, text in said)
    journal.write("content/a.log", "".join(lines))
    journal.publish()
    rows = journal.page("sessions/s/forks/r").select(".matched")
    assert [[record["id"] for record in row.select("article")] for row in rows] == [["c", "d"]]


def test_japanese_records_are_aligned_too():
    one = ["朝から台帳を読んだ。", "司書さんが夏みかんを六個持ってきた。うれしい。"]
    other = ["司書さんが夏みかんを六個持ってきたので数えた。", "風の補正を書いた。"]
    assert pairs(one, other) == [{0: 1, 1: 0}]


def test_unrelated_english_and_empty_texts_are_not_aligned():
    one = ["It was the first time that we had been to the market, and it was closed.", ""]
    other = ["It was not the answer that they had been waiting for, and it was late.", ""]
    assert pairs(one, other) == []


def test_alignment_keeps_every_record_once_and_in_order():
    arms = [[STORM, "Tea.", LETTER], [LETTER, STORM], ["Rain.", STORM, LETTER]]
    rows = align(arms)
    for number, arm in enumerate(arms):
        assert [row[number] for row in rows if number in row] == list(range(len(arm)))
    assert len(pairs(*arms[:2])) == 1


def test_facts_on_the_public_site_are_of_public_entries_only(journal):
    journal.note("diary/2026-03-09", "Five.", author="rin", model="plover-3", tags="[sea]")
    hidden = {"visibility": "private", "model": "heron-9", "tags": "[unsaid]"}
    journal.note("diary/2026-03-20", "Much longer.", author="rin", **hidden)
    journal.note("diary/2026-03-10", "Ab.", author="aoi")
    journal.note("articles/both", compare="[rin, aoi]", author="rin")
    assert journal.build().ok
    assert facts(journal.page("articles/both")) == {
        "Entries": ["1", "1"],
        "Span": ["2026-03-09", "2026-03-10"],
        "Characters": ["5", "3"],
        "Models": ["plover-3", "—"],
        "Tags": ["sea", "—"],
    }
    assert facts(journal.page("articles/both", "review"))["Entries"] == ["2", "1"]


def test_branches_are_measured_from_where_they_part(forked):
    forked.note("both", compare="[branch:s1/a1, branch:s1/b1]")
    forked.publish()
    assert facts(forked.page("both"))["Entries"] == ["2", "1"]
    assert "where they part" in forked.page("both").caption.text


def test_every_kind_of_subject_has_a_card_and_links_back(forked):
    forked.note("plain")
    forked.note("all", title="All four", compare="[rin, s1, branch:s1/b1, plain]")
    forked.publish()
    cards = forked.page("all").select(".subjects .rubric")
    assert [card.text for card in cards] == ["Author", "Session", "Branch", "Entry"]
    for address in ("authors/rin", "sessions/s1", "sessions/s1/b1", "plain"):
        assert forked.page(address).select_one(".related a").text == "All four"


def test_a_private_subject_looks_like_a_missing_one(forked):
    forked.note("both", "::: compare\nOne.\n\n---\n\nTwo.\n:::", compare="[rin, secret]")
    assert "compare" in [problem.code for problem in forked.publish().problems]
    without = forked.files()
    forked.note("secret", visibility="private")
    forked.publish()
    assert forked.files() == without


def test_a_compare_block_has_a_labelled_column_for_each_subject(forked):
    forked.note("plain", title="Plain")
    body = forked.body("::: compare\nOne.\n\n---\n\nTwo.\n:::", compare="[rin, plain]")
    columns = [list(part.stripped_strings) for part in body.select(".compare > .part")]
    assert columns == [["rin", "One."], ["Plain", "Two."]]


def test_a_feeling_has_two_steps(journal):
    body = journal.body("::: feeling\nGlad.\n---\nRelieved.\n:::")
    steps = [list(part.stripped_strings) for part in body.select(".feeling > .part")]
    assert steps == [["What was felt", "Glad."], ["Read again later", "Relieved."]]


def test_a_quoted_record_has_its_byline_and_links_both_ways(forked):
    quote = forked.body("![[s1/a1]]", title="Quoting").select_one(".quote")
    assert quote.blockquote.text.strip() == "Counting."
    byline = list(quote.figcaption.stripped_strings)
    assert byline == ["Session s1", "rin", "plover-3", "2026-03-09 09:01"]
    assert quote.a["href"] == "../sessions/s1/index.html#a1"
    assert forked.page("sessions/s1").select_one("#a1 .mentions a").text == "Quoting"


def test_backlinks_come_from_public_entries_only(journal):
    journal.note("target")
    journal.note("open", "[[target]] and [[target]]", title="Open")
    journal.note("shut", "[[target]]", visibility="private")
    journal.note("aside", "Text. %%[[target]]%%")
    journal.publish()
    assert [link.text for link in journal.page("target").select(".related a")] == ["Open"]


@pytest.mark.parametrize("repeats_the_past", [False, True])
def test_a_chat_is_set_beside_the_chat_it_forked_from(journal, repeats_the_past):
    past = "User: Tea?\n\nClaude: Green.\n\nUser: Why?\n\n"
    journal.write("content/chats/one.md", f"{PUBLIC}{past}Claude: Quiet.\n")
    journal.note("chats/two", past * repeats_the_past + "Claude: Cheap.", forked_from="chats/one#3")
    journal.publish()
    page = journal.page("chats/two/fork")
    assert len(page.select(".past .turn")) == 3
    assert page.select_one(".parting").text == "Why?"
    assert [turn.text.split()[-1] for turn in page.select(".cell .turn")] == ["Quiet.", "Cheap."]
    for chat in ("chats/one", "chats/two"):
        assert journal.page(chat).select('a[href$="chats/two/fork/index.html"]')
