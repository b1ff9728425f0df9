import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from serving import eventually

from forklore.serve import watcher
from forklore.serve.watcher import changes

SETTINGS = "sources:\n  work: {path: .., exclude: [archive/], include: ['*.md']}\n"


@pytest.fixture(params=["linux", "darwin"])
def bursts(journal, request, monkeypatch):
    """The source holds the journal. Each system has its own way to watch."""
    monkeypatch.setattr(watcher, "sys", type("System", (), {"platform": request.param}))
    journal.write("site/site.yaml", SETTINGS)
    for folder in ("memory", "archive", ".git", "node_modules", "journal/out", "journal/.forklore"):
        journal.write(f"../{folder}/a.md", "Text.")
    with closing(changes(journal.root)) as bursts:
        next(bursts)
        yield bursts


def noticed(bursts):
    eventually(lambda: next(bursts))
    eventually(lambda: not next(bursts))


def test_changes_to_what_a_source_reads_are_noticed(journal, bursts, tmp_path):
    for name in ("a.md", "memory/a.md", "new/deep/a.md", "new/deep/b.md", "journal/content/a/b.md"):
        for text in ("One.", "Two."):
            journal.write(f"../{name}", text)
            noticed(bursts)
    (tmp_path / "new").rename(tmp_path / "archive/new")
    noticed(bursts)
    shutil.rmtree(tmp_path / "memory")
    noticed(bursts)


def test_changes_to_what_it_does_not_read_are_not(journal, bursts):
    for folder in ("archive", ".git", ".new", "node_modules", "journal/out", "journal/.forklore"):
        journal.write(f"../{folder}/a.md", "More.")
    journal.write("../memory/state.json", "{}")
    assert [next(bursts), next(bursts)] == [False, False]


def test_a_source_is_watched_once_it_is_set_and_there(journal):
    with closing(changes(journal.root)) as bursts:
        next(bursts)
        journal.write("site/site.yaml", "sources: {blog: ../posts}")
        noticed(bursts)
        for text in ("One.", "Two."):
            journal.write("../posts/a.md", text)
            noticed(bursts)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux spends a watch on each folder")
def test_no_watch_is_spent_on_what_is_not_read(journal, tmp_path):
    journal.write("site/site.yaml", SETTINGS)
    for folder in ("memory", "archive", ".git/objects", "node_modules/a", "journal/out/public"):
        journal.write(f"../{folder}/a.md", "Text.")
    watched = {
        Path(p).relative_to(tmp_path).as_posix() for p in watcher._Scope(journal.root).watched
    }
    assert watched == {".", "memory", "journal/site", "journal/redaction"}


def test_the_queue_has_a_folder_for_each_source_and_follows_it(journal, serve):
    journal.write("site/site.yaml", "sources: {blog: ../posts}")
    journal.write("../posts/2026/a.md", "# Terns.")
    journal.write("content/notes/b.md", "Gulls.")
    server = serve()
    options = server.select("/", "[name=folder]").select("option")[1:]
    assert [option.text for option in options] == ["blog", "blog/2026", "notes"]

    def titles():
        page = BeautifulSoup(server.get(f"/?folder={options[0]['value']}").text, "lxml")
        return sorted(title.text for title in page.select("#rows b"))

    assert titles() == ["Terns."]
    journal.write("../posts/c.md", "# Rooks.")
    eventually(lambda: titles() == ["Rooks.", "Terns."])
