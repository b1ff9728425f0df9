import pytest
from conftest import PUBLIC
from talks import log, talk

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


def test_records_that_are_worded_alike_share_a_row(forked):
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


@pytest.mark.parametrize(
    ("one", "other", "claim"),
    [
        (STORM, STORM, "The same words"),
        ("Write to a@harbour.jp now.", "Write to b@harbour.jp now.", "Similar wording"),
        (f"{STORM}. Pity.", f"They say: {STORM}.", "Similar wording"),
        ("Heartbeat check done. Rain.", "Heartbeat check done. Cats.", "The same opening"),
        ("tell me a story", "tell me a joke", "The same opening"),
    ],
)
def test_a_row_claims_only_what_was_measured(journal, one, other, claim):
    talk(journal, ("q", "", "Go."), ("a", "q", one), ("b", "q", other))
    journal.run("approve", "content")
    journal.publish()
    page = journal.page("sessions/talk/forks/q")
    assert [rubric.text for rubric in page.select(".matched > .rubric")] == [claim]


@pytest.mark.parametrize(
    ("prompts", "marks"),
    [
        (["tell me a story", "tell me a joke"], [["story"], ["joke"]]),
        (["Tea & cake for two?", "Tea & cake, but not for two?"], [[], [", but not"]]),
        (["明日の満潮を教えて", "明日の干潮を教えて"], [["満潮"], ["干潮"]]),
        (["red fish", "red bird", "blue bird"], [["red fish"], ["red bird"], ["blue bird"]]),
        (["Go 👍🏻 🇯🇵", "Go 👍🏿 🇯🇲"], [["👍🏻 🇯🇵"], ["👍🏿 🇯🇲"]]),
        (["Why?", "全く別の話"], [["Why?"], ["全く別の話"]]),
    ],
)
def test_rewritten_prompts_share_a_row_with_their_differences_marked(journal, prompts, marks):
    talk(journal, *((f"q{n}", "", prompt) for n, prompt in enumerate(prompts)))
    journal.run("approve", "content")
    journal.publish()
    row = journal.page("sessions/talk/forks/start").select_one(".matched")
    assert row.select_one(".rubric").text == "The prompts differ"
    assert [text.text.strip() for text in row.select(".prose")] == prompts
    assert [[mark.text for mark in cell.select("mark")] for cell in row.select(".cell")] == marks


def test_a_note_follows_its_record_side_by_side(forked):
    forked.note("aside", title="Aside", session="s1", after="b1")
    forked.publish()
    cell = forked.page("sessions/s1/forks/r").select_one("#b1").parent
    assert [a.text for a in cell.select(".inset a")] == ["Aside"]


def test_a_note_after_the_fork_point_is_not_where_the_arms_part(journal):
    log(journal, "r a<r b<r")
    journal.note("aside", title="Aside", session="s", after="r")
    assert journal.body("![[fork:s/r]]").select_one(".parting").text == "Record r."
    page = journal.page("sessions/s/forks/r")
    assert page.select_one(".parting").text == "Record r."
    assert [a.text for a in page.select(".past .inset a")] == ["Aside"]


def test_chats_part_where_they_differ_though_a_private_turn_was_counted(journal):
    past = "User: Tea?\n\nAI: Green.\n\n::: private\nUser: Hush.\n\nAI: Yes.\n:::\n\n"
    journal.note("chats/one", f"{past}User: Cats?\n\nAI: Purr.\n\nUser: Oh.")
    journal.note("chats/two", f"{past}User: Dogs?\n\nAI: Bark.", forked_from="chats/one#4")
    journal.publish()
    page = journal.page("chats/two/fork")
    assert page.select_one(".parting").text == "Green."
    assert [mark.text for mark in page.select("mark")] == ["Cats", "Dogs"]


def test_a_branch_keeps_its_colour_in_an_article(forked):
    columns = "::: compare\nOne.\n---\nTwo.\n---\nThree.\n:::\n\n[[branch:s1/b1]]"
    body = forked.body(columns, compare="[branch:s1/b1, rin, branch:s1/a1]")
    for row in (forked.page("n").select(".subjects > li"), body.select(".part")):
        assert [each["class"][-1] for each in row] == ["t2", "t3", "t1"]
    assert "t2" in body.select("a")[-1]["class"]


def test_a_table_has_no_empty_row_and_nothing_to_measure_makes_no_table(journal):
    journal.note("a")
    journal.note("b")
    journal.note("plain", compare="[a, b]")
    journal.note("alone", compare="[rin, nobody]", author="rin")
    journal.publish()
    assert list(facts(journal.page("plain"))) == ["Entries", "Characters"]
    assert journal.page("alone").select(".subjects") and not journal.page("alone").select("table")


@pytest.mark.parametrize("site", ["public", "review"])
def test_counts_agree_with_the_lists_that_they_open(journal, site):
    log(journal, "r p<r. a<p b<a", front="author: rin\ntags: [sea]")
    journal.note("one", author="rin", tags="[sea]", date="2026-03-09", session="s")
    journal.note("both", compare="[rin, one]")
    assert journal.build().ok
    for terms, address in (("tags", "tags/sea"), ("authors", "authors/rin")):
        assert journal.page(terms, site).select_one(".terms .count").text == "2"
        assert len(journal.page(address, site).select(".cards > li")) == 2
    assert journal.page("archive", site).select_one(".calendar a")["title"] == "Entries: 2"
    assert len(journal.page("archive/2026/03", site).select(".titles li")) == 2
    measured = facts(journal.page("both", site))
    assert (measured["Entries"][0], measured["Records"][0]) == ("2", "3")
    counts = [li.text for li in journal.page("sessions/s", site).select_one("h1 + .meta")][1:]
    assert counts == ["3 records", *["1 ping"] * (site == "review"), "1 entry"]
