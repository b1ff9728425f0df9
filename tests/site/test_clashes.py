import pytest

from forklore import pipeline
from forklore.gate import decisions
from forklore.site.layout import RESERVED

RECORD = "[2026-03-01 10:00:00][s:s][c:{}][p:{}][public] x\n".format
TAKEN = [
    *("index.html", "404.html", "search", "search/index/a", "Kinds/note", "tags/t", "authors/rin"),
    *("archive/2026/03", "sessions/s", "sessions/s/c", "sessions/s/forks/a", "days/2026-03-02"),
    *("chats/b/fork", "feed.xml", "rss.xml", "sitemap.xml", "files/a.svg", "assets/style.css"),
    *("kept/page", "robots.txt/a"),
]


@pytest.fixture
def busy(journal):
    """A journal with every kind of page and file."""
    journal.note("n", "![](a.svg)", tags="t", author="rin", date="2026-03-01")
    journal.write("content/a.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    journal.write("content/a.log", RECORD("a", "null") + RECORD("b", "a") + RECORD("c", "a"))
    journal.write("content/b.log", "[2026-03-02 10:00:00][public] x\n")
    journal.note("chats/a", "User: One.\nClaude: Two.")
    journal.note("chats/b", "User: One.\nClaude: Three.", forked_from="chats/a#1")
    journal.write("site/static/kept/page/index.html", "")
    journal.write("site/static/robots.txt", "")
    return journal


def dry_run(journal):
    options = pipeline.Options(review=False, keep_going=True, dry_run=True)
    with pipeline.opened(journal.root, options) as cache:
        return pipeline.run(journal.root, cache, options)


@pytest.mark.parametrize("key", TAKEN)
def test_an_entry_at_a_taken_address_is_withheld_by_its_verdict(busy, key):
    busy.note(key)
    run = dry_run(busy)
    assert run.result.ok and run.decisions.verdicts[key].why == "withheld because of an error"
    assert (f"content/{key}.md", "address") in {(p.file, p.code) for p in run.result.problems}
    assert run.decisions.verdicts["n"].public


@pytest.mark.parametrize("key", ["tags/free", "sessions/notes", "archive/old", "kept/other"])
def test_a_free_address_in_a_shared_folder_is_published(busy, key):
    busy.note(key)
    assert busy.publish().problems == () and busy.page(key)


def test_each_kind_of_page_declares_the_addresses_that_it_makes_up(busy):
    busy.publish(search=True)
    entries = {f"{key}/index.html" for key in ("n", "chats/a", "chats/b")}
    pages = {name for name in busy.files() if name.endswith((".html", ".xml"))} - entries
    unreserved = {"kept/page/index.html", "chats/index.html"}  # a folder's list gives way
    assert {name for name in pages if not RESERVED.match(name)} == unreserved


def test_a_clash_that_the_verdicts_missed_stops_the_build(busy, monkeypatch):
    monkeypatch.setattr(decisions, "may_clash", lambda *_: False)
    busy.note("tags/t")
    result = busy.build(review=False, keep_going=True)
    assert not result.ok and [p.code for p in result.problems] == ["address"] and not busy.files()


@pytest.mark.parametrize("command", [["list", "--public"], ["build", "--public"], ["check"]])
def test_a_static_file_at_a_page_s_address_is_reported_beside_other_errors(journal, command):
    journal.note("n", visibility="pubic")
    journal.write("site/static/index.html", "")
    done = journal.run(*command)
    assert done.exit_code == 1 and "site/static/index.html:1: error" in done.output
