import json
import subprocess

import pytest
from click.testing import CliRunner

from forklore.cli import forklore as cli

BLOG = ["blog/2026/b", "blog/2026/c", "blog/a"]


@pytest.fixture
def posts(journal, tmp_path):
    journal.write(
        "site/site.yaml",
        "url: https://example.org/\nsources: {blog: ../old/_posts, memory: ../memory}",
    )
    journal.write("content/own.md", "Gulls.")
    journal.write("../memory/m.md", "Herons.")
    journal.write("../old/_posts/a.md", "Low tide at six. Ask Mr. Okonkwo about it.")
    journal.write("../old/_posts/2026/b.md", "Terns.")
    journal.write("../old/_posts/2026/c.md", "Plovers.")
    return tmp_path / "old/_posts"


def public(journal):
    return sorted(key for key, row in journal.listed().items() if row["public"])


@pytest.mark.parametrize(
    ("target", "keys"),
    [
        ("blog", BLOG),
        ("blog/", BLOG),
        ("content/blog", BLOG),
        ("../old", BLOG),
        ("{posts}", BLOG),
        ("blog/2026", BLOG[:2]),
        ("../old/_posts/2026/", BLOG[:2]),
        ("blog/a.md", ["blog/a"]),
        ("content/blog/a.md", ["blog/a"]),
        ("../old/_posts/a.md", ["blog/a"]),
        ("{posts}/a.md", ["blog/a"]),
        ("content", ["own"]),
        ("content/", ["own"]),
        ("blog/..", ["own"]),
        ("blog/20", []),
        ("..", []),
        (".", []),
        ("/", []),
    ],
)
def test_a_target_names_exactly_these(journal, posts, target, keys):
    assert journal.run("approve", target.format(posts=posts)).exit_code == (0 if keys else 1)
    assert public(journal) == keys


def test_a_real_folder_does_not_reach_a_source_of_its_name(journal, posts):
    journal.write("content/blog/own.md", "Rooks.")
    journal.run("approve", "content/blog")
    assert public(journal) == ["blog/own"]
    journal.run("approve", "blog")
    assert public(journal) == [*BLOG, "blog/own"]


def test_a_path_is_taken_from_the_working_folder(journal, posts, monkeypatch):
    monkeypatch.chdir(journal.root / "content")
    CliRunner().invoke(cli, ["approve", "../../memory/m.md"])
    monkeypatch.chdir(posts / "2026")
    assert journal.run("approve", ".").exit_code == 1
    journal.run("approve", "b.md", "../a.md")
    assert public(journal) == ["blog/2026/b", "blog/a", "memory/m"]


def test_a_source_behind_a_symbolic_link_is_found_by_its_real_path(journal, posts):
    (journal.root / "posts").symlink_to(posts)
    journal.write("site/site.yaml", "sources: {blog: posts}")
    journal.run("approve", posts / "2026")
    assert public(journal) == BLOG[:2]


def test_a_source_that_holds_the_journal_reaches_nothing_above_it(journal, tmp_path):
    inner = type(journal)(tmp_path / "work/journal")
    inner.write("site/site.yaml", "sources: {work: .., far: ../../far}")
    for name in ("../a.md", "../../far/b.md", "content/c.md"):
        inner.write(name, name)
    inner.run("approve", "..")
    assert public(inner) == ["work/a"]


@pytest.mark.parametrize("target", ["blog/a", "blog", "../old/_posts/a.md", "content/blog/a.md"])
@pytest.mark.parametrize("fate", ["unreadable", "deleted"])
def test_an_entry_that_cannot_be_read_can_be_withdrawn(journal, posts, target, fate):
    if fate == "deleted":
        journal.run("approve", "blog/a")
        (posts / "a.md").unlink()
    else:
        (posts / "a.md").write_bytes(b"\xff\0\0\xfe\0")
    assert "blog/a" not in journal.run("withdraw", "content").stdout
    assert "Withdrawn blog/a\n" in journal.run("withdraw", target).stdout
    journal.write("../old/_posts/a.md", "---\nvisibility: public\n---\nMended.")
    assert public(journal) == []


def test_names_points_to_the_sources_that_it_did_not_search(journal, posts):
    assert "Try `forklore names blog/ content memory/`." in journal.run("names").stdout
    [name, *_] = json.loads(journal.run("names", "--json", "blog/", "content", "memory/").stdout)
    assert (name["text"], name["entries"]) == ("Okonkwo", ["blog/a"])


def test_every_command_works_in_a_source_and_none_writes_there(journal, posts, tmp_path):
    def state():
        paths = (*posts.parent.rglob("*"), *(tmp_path / "memory").rglob("*"))
        return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in paths}

    before = state()
    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "live.git"], check=True)
    for command in (
        ["decline", "blog/2026/c.md"],
        ["approve", "blog", "memory"],
        ["cut", "blog", "Low tide at six."],
        ["withdraw", "../memory"],
        ["hide", "Okonkwo"],
        ["keep", "Terns"],
        ["undo"],
        ["new", "note", "Waders"],
        ["log", "Curlews."],
        ["heartbeat"],
        ["recall"],
        ["status"],
        ["check"],
        ["build", "--no-search"],
        ["deploy", "--remote", tmp_path / "live.git"],
    ):
        assert journal.run(*command, input="Text.").exit_code == 0, command
    assert state() == before
    assert public(journal) == ["blog/2026/b", "blog/a"]
    assert "Low tide" not in journal.everything()
    written = {row["source"].rpartition("/")[0] for row in journal.listed().values()}
    assert {"content/notes", "content/logs"} <= written
