"""The queue's lists and filters, and what stands beside an entry."""

from urllib.parse import urlencode

from bs4 import BeautifulSoup


def rows(server, state="", **query):
    address = f"/_review/queue/{state}/" if state else "/"
    found = server.select(f"{address}?{urlencode(query)}", ".rows")
    return [row["data-id"] for row in found.select("li")]


def test_the_filters_narrow_every_list(journal, serve):
    journal.note("notes/a", "Low water.", author="rin", date="2026-03-01")
    journal.note("notes/deep/b", "ＬＯＷ cloud. 潮が引いた。", author="ada", date="2026-03-02")
    journal.note("notes2/c", "High water.", author="rin", date="2026-03-03", visibility=None)
    journal.note("d", "Undated.", visibility="private")
    server = serve()
    assert rows(server) == ["notes/deep/b", "notes/a", "notes2/c"]
    assert rows(server, "public") == ["notes/deep/b", "notes/a"]
    assert rows(server, "all", folder="content/notes") == ["notes/deep/b", "notes/a"]
    assert rows(server, "all", author="rin") == ["notes2/c", "notes/a"]
    assert rows(server, "all", since="2026-03-02") == ["notes2/c", "notes/deep/b"]
    assert rows(server, "all", until="2026-03-01") == ["notes/a"]
    assert rows(server, words="low") == ["notes/deep/b", "notes/a"]
    assert rows(server, words="water low") == ["notes/a"]
    assert rows(server, words="引いた") == ["notes/deep/b"]
    assert rows(server, "unmarked", author="ada") == []
    assert rows(server, rows="1") == ["notes/deep/b"]


def test_a_decision_in_the_terminal_shows_in_the_next_answer(journal, serve):
    journal.note("a", visibility=None)
    server = serve()
    journal.run("decline", "a")
    assert (rows(server), rows(server, "declined")) == ([], ["a"])
    journal.run("approve", "a")
    assert server.select("/a/", ".verdict .badge").text == "Public"


def test_build_publishes_only_what_its_page_listed(journal, serve):
    journal.note("a")
    server = serve()
    listed = server.select("/_review/next/", "[name=listed]")["value"]
    assert server.press("publish", digest=listed).status == 200
    journal.note("b", "Quokka.")
    refused = server.press("publish", digest=listed)
    assert refused.status == 409 and "not up to date" in refused.text
    assert "a/index.html" in journal.files() and "Quokka" not in journal.everything()


def test_the_preview_has_the_address_that_the_public_would_see(journal, serve):
    journal.write("redaction/terms.txt", "Hanako\n")
    journal.note("tea-with-hanako", "Hanako came.", visibility=None)
    server = serve()
    answer = server.press("look", open="tea-with-hanako").json()["entries"]["tea-with-hanako"]
    address = BeautifulSoup(answer["item"], "lxml").select_one(".verdict .meta code").text
    journal.run("approve", "tea-with-hanako")
    journal.publish()
    assert address.startswith("https://example.org/journal/") and "hanako" not in address
    assert "came" in journal.page(address.removeprefix("https://example.org/journal/")).text


def test_a_journals_text_stays_text_in_rows_names_and_replies(journal, serve):
    markup = "<img src=x onerror=alert(1)>"
    journal.note("a", f"`{markup}` said Ingrid.", title=f"'{markup}'", author=f"'{markup}'")
    server = serve()
    server.press("cut", key="a", text="said")
    fragments = server.press("look", open="a").json()["entries"]["a"].values()
    pages = (server.get(path).text for path in ("/", "/a/", "/_review/names/", "/_review/next/"))
    for html in (*fragments, *pages):
        assert "onerror" in html and not BeautifulSoup(html, "lxml").select("[onerror]")
