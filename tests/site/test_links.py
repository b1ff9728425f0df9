import pytest

from forklore.support import limits


@pytest.mark.parametrize(
    ("written", "text", "href"),
    [
        ("[go](notes/other.md)", "go", "../notes/other/index.html"),
        ("[go](/notes/other/)", "go", "../notes/other/index.html"),
        ("[go](notes/other.md#a-part)", "go", "../notes/other/index.html#a-part"),
        ("[[notes/other]]", "Other", "../notes/other/index.html"),
        ("[[other|go]]", "go", "../notes/other/index.html"),
        ("[[s1/r1]]", "A record.", "../sessions/s1/index.html#r1"),
        ("[[session:s1]]", "Session s1", "../sessions/s1/index.html"),
        ("[go](%E6%97%A5%20%E8%A8%98.md)", "go", "../%E6%97%A5%20%E8%A8%98/index.html"),
    ],
)
def test_a_link_reaches_its_target_relatively(journal, written, text, href):
    journal.note("notes/other", "x\n\n## A part", title="Other")
    journal.note("日 記")
    journal.write("content/a.log", "[2026-03-01 10:00:00][s:s1][c:r1][public] A record.\n")
    link = journal.body(written).a
    assert (link.text, link["href"]) == (text, href)
    assert not journal.problems()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[my words](plans.md#x)", "my words"),
        ("[[plans|my words]]", "my words"),
        ("| [[plans|my words]] |\n|---|", "my words"),
        ("[[plans|my [own] words]]", "my [own] words"),
        ("[my words](old plans.md)", "my words"),
        ("[[plans]](see)", "[…](see)"),
        ("[[plans]]", "[…]"),
        ("![[plans]]", "[…]"),
        ("![my words](plans.md)", "my words"),
        ('<a href="plans.md" title="plans">my words</a>', "my words"),
        ("[my words][r]\n\n[r]: plans.md", "my words"),
    ],
)
def test_a_private_target_renders_exactly_like_a_missing_one(journal, written, shown):
    assert journal.body(written).text.strip() == shown
    missing = journal.files()
    journal.note("plans", "SECRET", visibility="private")
    assert [problem.code for problem in journal.publish().problems] == ["link"]
    assert journal.files() == missing and "plans" not in journal.everything()


def test_a_bare_private_key_in_a_heading_reaches_no_title_or_anchor(journal):
    journal.note("n", "# On [[plans]]\n\n## And ![[plans]]\n\n![see [[plans]]](x.png)")
    journal.publish()
    assert journal.page("n").h1.text == "On […]" and "plans" not in journal.everything()


def test_embeds_stop_at_a_cycle_and_at_the_depth_limit(journal):
    journal.note("loop", "![[loop]]")
    for n in range(limits.EMBED_DEPTH + 2):
        journal.note(f"e{n}", f"Level {n}. ![[e{n + 1}]]")
    messages = " ".join(p.message for p in journal.publish().problems if p.code == "limit")
    assert "quote itself" in messages and f"limit of {limits.EMBED_DEPTH}" in messages
    assert len(journal.page("e0").select("figure")) == limits.EMBED_DEPTH


def test_two_public_claims_on_one_address_are_an_error_naming_both(journal):
    journal.note("a", "ONE", slug="b")
    journal.note("b", "TWO")
    result = journal.build(keep_going=True)
    assert {problem.file for problem in result.problems} == {"content/a.md", "content/b.md"}
    assert all("a.md" in p.message and "b.md" in p.message for p in result.problems)
    assert result.published == 0
    assert "ONE" in journal.everything("review") and "TWO" in journal.everything("review")


def test_a_private_claim_does_not_take_a_public_address(journal):
    journal.note("b", "Shown.")
    journal.publish()
    before = journal.files()
    journal.note("a", "SECRET", slug="b", visibility="private")
    assert {p.code for p in journal.build(keep_going=True).problems} == {"address"}
    assert journal.files() == before
    assert "Shown." in journal.page("b", "review").select_one(".prose").text


@pytest.mark.parametrize("key", ["tags", "Archive", "feed.xml", "index.html", "search/index/0"])
def test_an_entry_cannot_take_a_generated_address(journal, key):
    journal.note(key, "MINE")
    result = journal.build(keep_going=True)
    assert result.ok and {problem.code for problem in result.problems} == {"address"}
    assert "MINE" not in journal.everything()


def test_a_slug_cannot_leave_its_folder(journal):
    journal.note("notes/a", slug="../../../x")
    journal.note("notes/b", slug="..")
    journal.publish()
    assert all(row["url"].count("/") == 2 for row in journal.listed("--public").values())
    assert not [row for row in journal.listed("--public").values() if "/.." in row["url"]]
