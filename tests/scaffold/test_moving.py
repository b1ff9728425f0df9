import json
import subprocess
import zipfile
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from conftest import PUBLIC, Journal
from PIL import Image

from forklore.cli import forklore as cli
from forklore.read.listing import list_files
from forklore.scaffold.journal import WORKFLOW
from forklore.settings import load_settings

TEXT = PUBLIC + "Text.\n"
POST = "_posts/2026-02-03-tide.md"
TURN = {"type": "user", "uuid": "a1", "parentUuid": None, "sessionId": "s1"}
TURN |= {"timestamp": "2026-02-03T09:00:00Z", "message": {"role": "user", "content": "Low tide?"}}
TRANSCRIPT = json.dumps(TURN) + "\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def old(*names):
    """Each of `names` is a public entry, or a pair of a name and its text."""
    for name, text in (each if isinstance(each, tuple) else (each, TEXT) for each in names):
        path = Path("old", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def run(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def move(root="j", path="old"):
    result = run("init", root, "--from", path)
    assert result.exit_code == 0, result.output
    return result.output


def settings(root="j"):
    return load_settings(Path(root).resolve())


def taken(root="j"):
    """The places of the files that a build reads, which it finds with no message."""
    problems = []
    found = list_files(Path(root).resolve(), settings(root).sources, problems)
    assert problems == []
    return {each.place.removeprefix("content/") for each in found}


def patterns(root="j"):
    return {each.name: each.permalink for each in settings(root).sources.folders if each.permalink}


def published(root="j"):
    journal = Journal.__new__(Journal)
    journal.root = Path(root).resolve()
    journal.publish()
    return journal


def test_a_workspace_gives_its_dated_memory_and_nothing_that_runs_the_agent():
    dated = ["2026-02-16.md", "2026-02-16-1025.md", "old/2026-01-02-tide.md", "2026/02/07.md"]
    old(*(f"memory/{name}" for name in dated), "memory/people.md", "memory/.dreams/2026-02-16.md")
    old("AGENTS.md", "SOUL.md", "USER.md", "MEMORY.md", "skills/a/SKILL.md", "credentials/a.md")
    old(("memory/heartbeat-state.json", "{}"))
    before = sorted(Path("old").rglob("*"))
    output = move()
    assert sorted(Path("old").rglob("*")) == before
    assert "took  memory: 4 entries in ../old/memory\n" in output
    assert "left  AGENTS.md, MEMORY.md, SOUL.md and 1 more (an agent's instructions)\n" in output
    assert "4 entries have a public mark already" in output
    old("memory/2026-02-17.md", "memory/keys.md")
    assert taken() == {f"memory/{name}" for name in (*dated, "2026-02-17.md")}
    assert settings().sources.folders[1].kind == "diary"


@pytest.mark.parametrize("path", ["old", "old/workspace", "old/workspace/memory"])
def test_a_workspace_is_found_from_above_and_from_its_memory(path):
    old("workspace/SOUL.md", "workspace/memory/2026-02-16.md", "workspace/memory/people.md")
    move(path=path)
    assert taken() == {"memory/2026-02-16.md"}


def test_a_vault_loses_its_trash_and_its_templates():
    old("Tide.md", "memory/2026-02-16.md", "img/a.png", ".trash/b.md", "My [forms]/day.md")
    old("Day.md", "a.excalidraw.md", ("b.canvas", "{}"))
    old((".obsidian/templates.json", '{"folder": "My [forms]/"}'))
    old((".obsidian/daily-notes.json", '{"template": "Day"}'))
    move()
    assert taken() == {"old/Tide.md", "old/memory/2026-02-16.md", "old/img/a.png"}
    assert settings().sources.folders[1].dialect == "obsidian"


JEKYLL = """\
title: 'Tides: "a log" #1'
description: >-
  Two lines
  as one.
url: https://example.org
baseurl: /sea
lang: ja-JP
timezone: Asia/Tokyo
author: {name: "no", email: a@example.org}
permalink: pretty
exclude: [internal, "*.tmp.md"]
include: [_pages]
collections:
  posts: {permalink: /blog/:title/}
  notes: {output: true}
  people: {output: false}
  later: {output: true}
defaults:
  - scope: {path: _posts/news}
    values: {permalink: "/news/:year/:slug.html"}
  - scope: {path: _notes/wip}
    values: {published: false}
"""


def test_a_jekyll_site_gives_what_jekyll_published():
    old(("_config.yml", JEKYLL), POST, "_posts/news/2026-02-04-a.md", "_notes/a.md", "about.md")
    old("_pages/cv.md", "assets/a.png", "assets/a.css", "docs/a.md")
    old("_drafts/a.md", "_people/a.md", "_notes/wip/a.md", "_posts/idea.md", "_notes/_a.md")
    old("internal/a.md", "internal-2.md", "docs/a.tmp.md", "_site/a.md", "node_modules/a/a.md")
    old("index.md", "404.md", "README.md", "AGENTS.md", "_pages/tag-archive.md", "tags/a.md")
    output = move()
    assert len(output.splitlines()) <= 19
    old("_drafts/b.md", "internal/b.md", "_notes/b.tmp.md", "_notes/wip/b.md", "_notes/new.md")
    assert {place.removesuffix(".md") for place in taken()} == {
        *("posts/2026-02-03-tide", "news/2026-02-04-a", "notes/a", "notes/new", "docs/a"),
        *("pages/cv", "pages-2/about", "assets/a.png"),
    }
    assert patterns() == {
        "posts": "blog/{slug}/",
        "news": "news/{year}/{lower_slug}.html",
        "notes": "notes/{folder}/{name}/",
        "docs": "docs/{folder}/{name}/",
        "pages": "_pages/{folder}/{name}/",
        "pages-2": "{folder}/{name}/",
    }
    found = settings()
    assert (found.title, found.description) == ('Tides: "a log" #1', "Two lines as one.")
    assert (found.url, found.language) == ("https://example.org/sea/", "ja")
    assert (found.timezone, list(found.authors)) == ("Asia/Tokyo", ["no"])


def test_posts_need_no_configuration_and_their_folders_are_categories():
    old(POST, f"Sea/{POST}", f"_drafts/{POST}")
    move()
    dated = "{categories}/{year}/{month}/{day}/{slug}.html"
    assert patterns() == {"posts": dated, "Sea-posts": f"sea/{dated}"}


def test_jekylls_source_and_collections_dir():
    config = "source: src\ncollections_dir: all\ncollections: {notes: {output: true}}\n"
    old(("_config.yml", config), f"src/all/{POST}", "src/all/_notes/a.md", "src/about.md", "b.md")
    old("src/all/_drafts/a.md", "src/all/_other/a.md")
    move()
    assert taken() == {"posts/2026-02-03-tide.md", "notes/a.md", "pages/about.md"}
    assert patterns()["notes"] == "notes/{folder}/{name}.html"


def test_a_decomposed_name_in_the_configuration_still_excludes():
    old(("_config.yml", "exclude: [cafe\u0301]"), POST, "caf\xe9/a.md")
    move()
    assert taken() == {"posts/2026-02-03-tide.md"}


def test_naming_the_posts_takes_them_alone_at_the_sites_addresses():
    old(("_config.yml", "permalink: /:title/\n"), POST, "about.md")
    move(path="old/_posts")
    assert patterns() == {"posts": "{slug}/"}


HUGO = {
    "hugo.toml": 'baseURL = "https://example.org"\n[permalinks]\nposts = "/:year/:slug/"\n',
    "config.yaml": "baseurl: https://example.org\npermalinks: {page: {posts: /:year/:slug/}}\n",
    "hugo.json": '{"baseURL": "https://example.org", "permalinks": {"posts": "/:year/:slug/"}}',
}


@pytest.mark.parametrize("config", HUGO.items())
def test_a_hugo_site_gives_what_hugo_published(config):
    kept = {"posts/a.md", "posts/b/index.md", "posts/b/a.png", "docs/_index.md"}
    old(config, *(f"content/{name}" for name in kept), "content/about.md", "static/img/a.png")
    old("content/_index.md", "content/posts/b/part.md", "content/tags/a/_index.md")
    old(("content/wip/_index.md", "+++\n[cascade]\ndraft = true\n+++\n"), "content/wip/a.md")
    old("archetypes/default.md", "public/a.md")
    move()
    assert taken() == {*kept, "pages/about.md", "static/img/a.png"}
    assert patterns() == {
        "posts": "{year}/{slug_or_title}/",
        "docs": "docs/{folder}/{slug}/",
        "pages": "{folder}/{slug}/",
    }
    assert settings().url == "https://example.org/"


def test_hugos_configuration_folder():
    top = 'contentDir = "text"\nuglyURLs = true\nignoreFiles = ["skip"]\n'
    old(("config/_default/hugo.toml", top), ("config/_default/params.yaml", "author: {name: Rin}"))
    old(("config/_default/permalinks.toml", 'posts = "/b/:filename"'))
    old("text/posts/a.md", "text/posts/skip.md")
    move()
    assert (taken(), patterns()) == ({"posts/a.md"}, {"posts": "b/{name}.html"})
    assert list(settings().authors) == ["Rin"]


def test_a_hugo_site_that_becomes_the_journal_keeps_its_content():
    old(("hugo.toml", HUGO["hugo.toml"]), "content/posts/a.md", "content/docs/a.md")
    old(("content/wip/_index.md", "---\ncascade: {draft: true}\n---\n"))
    output = move("old")
    assert patterns("old") == {"": "{folder}/{slug}/", "posts": "{year}/{slug_or_title}/"}
    assert settings("old").sources.folders[0].dialect == "hugo"
    assert "content/ is read whole, even content/wip/" in output
    assert "stop publishing it with Hugo" in output


@pytest.mark.parametrize(
    ("config", "post", "about", "picture"),
    [
        (("_config.yml", "permalink: /:year/:title/"), POST, "about.md", "img/a.png"),
        (next(iter(HUGO.items())), "content/posts/a.md", "content/about.md", "static/img/a.png"),
    ],
)
def test_a_moved_site_keeps_its_addresses_links_and_pictures(config, post, about, picture):
    front = "---\ntitle: Tide\ndate: 2026-02-03\npublic: true\n---\n"
    old(config, (post, front + "![A mark](/img/a.png) [Me](/about/)\n"), about, picture)
    Image.new("RGB", (1, 1)).save(Path("old", picture))
    move()
    journal = published()
    assert journal.problems() == []
    body = journal.page("2026/tide").select_one(".prose")
    assert body.select_one("a[href*=about]")["href"] == "../../about/index.html"
    assert body.img["src"].removeprefix("../../") in journal.files()
    assert "Text." in journal.page("about").text


def test_transcripts_lose_what_lies_beside_them():
    old(("p/s1.jsonl", TRANSCRIPT), "p/memory/plan.md", ("p/s1/a.meta.json", "{}"), "README.md")
    assert "took  chats: 1 conversation file in ../old\n" in move()
    old(("q/s2.jsonl", TRANSCRIPT))
    assert taken() == {"chats/p/s1.jsonl", "chats/q/s2.jsonl"}


CODEX = '{"type": "event_msg", "payload": {"type": "user_message", "message": "Low tide?"}}'
PI = '{"type": "message", "parentId": null, "message": {"role": "user", "content": "Low tide?"}}'
GEMINI = '{"sessionId": "s", "projectHash": "h", "messages": [{"type": "user", "content": "Hi"}]}'
PROMPT_LOG = '[{"sessionId": "s", "type": "user", "message": "Low tide?"}]'


@pytest.mark.parametrize(
    ("home", "name", "text"),
    [
        (".codex", "sessions/2026/02/03/rollout-a.jsonl", CODEX),
        (".codex", "archived_sessions/rollout-a.jsonl", CODEX),
        (".pi", "agent/sessions/--w--/a.jsonl", PI),
        (".openclaw", "agents/main/sessions/a.jsonl.reset.2026-02-03T09-00-00Z", PI),
        (".gemini", "tmp/p/chats/session-a.json", GEMINI),
        ("copy", "a.jsonl", CODEX),
        ("copy", "a.jsonl.reset.2026-02-03T09-00-00Z", PI),
        ("copy", "a.json", GEMINI),
    ],
)
def test_a_tools_transcripts_are_taken_and_never_its_settings(home, name, text):
    old((f"{home}/{name}", text), (f"{home}/auth.json", "{}"), (f"{home}/logs.json", PROMPT_LOG))
    old(*[f"{home}/prompts/review.md"] * (home != "copy"))
    assert "took  chats: 1 conversation file" in move(path=f"old/{home}")
    beside = Path(home, name).parent
    old((f"{beside}/oauth_creds.json", "{}"), (f"{beside}/sessions.json", "{}"))
    assert [Path(place).name for place in taken()] == [Path(name).name]


@pytest.mark.parametrize("path", ["old", "old/export.zip"])
def test_an_exports_zip_is_taken_and_no_other(path):
    old(("user.json", "{}"), ("sub/export.zip", ""))
    for name, member, text in (("export", "a.jsonl", TRANSCRIPT), ("photos", "a.json", "{}")):
        with zipfile.ZipFile(f"old/{name}.zip", "w") as archive:
            archive.writestr(member, text)
    assert "took  chats: 1 conversation file" in move(path=path)
    assert taken() == {"chats/export.zip"}


def test_a_code_repository_gives_only_its_writing():
    old("README.md", "docs/build/a.md", "docs/tools.md", "docs/a.png", ("talk.jsonl", TRANSCRIPT))
    old("package.json", "node_modules/a/a.md", "dist/a.md", ".github/a.md", "CLAUDE.md", "a.py")
    old("env/pyvenv.cfg", "env/a.md", "docs/_drafts/a.md", ("data.jsonl", "{}\n"), ("a.txt", "a"))
    move()
    assert {place.removeprefix("old/") for place in taken()} == {
        *("README.md", "docs/build/a.md", "docs/tools.md", "docs/a.png", "talk.jsonl")
    }


@pytest.mark.parametrize("root", ["old", "old/journal"])
def test_a_journal_in_the_folder_does_not_read_itself(root):
    old("a.md")
    move(root)
    published(root)
    assert "has these sources already" in move(root)
    assert taken(root) == {"old/a.md"}


def test_from_here_when_all_is_in_content(monkeypatch):
    old("content/a.md")
    monkeypatch.chdir("old")
    move(".", ".")
    assert taken(".") == {"a.md"}


@pytest.mark.parametrize("folder", ["_drafts", "_drafts/sea", ".trash", "[private] sea"])
def test_a_folder_of_drafts_is_held_even_when_it_is_named(folder):
    old(f"{folder}/a.md", "other/_drafts/a.md")
    move(path="old/other/_drafts")
    Path("j/site/site.yaml").write_text(
        Path("j/site/site.yaml").read_text()
        + move(path=f"old/{folder}").partition("sources:\n")[2].partition("\n\n")[0]
    )
    assert len(taken()) == 2
    assert "Text." not in published().everything()


def test_settings_that_exist_are_kept_and_the_additions_are_printed():
    old(("_config.yml", "title: Old\nurl: https://example.org\n"), POST)
    Path("j/site").mkdir(parents=True)
    Path("j/site/site.yaml").write_text("title: Mine\nsources: {posts: ../elsewhere}\n")
    printed = yaml.safe_load(move().split("\n\n")[1])
    assert Path("j/site/site.yaml").read_text() == "title: Mine\nsources: {posts: ../elsewhere}\n"
    assert list(printed) == ["url", "sources"]
    assert printed["sources"]["posts-2"]["path"] == "../old/_posts"


@pytest.mark.parametrize(
    "title",
    ["null", "~", "1.0", "a: b", "*a", "- a", "{a}", "a #b", "'", "\\n", "潮 の 記録", "---"],
)
def test_a_value_stays_the_text_that_it_was(title):
    old(("_config.yml", json.dumps({"title": title, "author": title}, ensure_ascii=False)), POST)
    move()
    assert (settings().title, settings().authors[title].name) == (title, title)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("_config.yml", "a: b\ntitle: a: b\n", "old/_config.yml:2: error: This is not valid YAML"),
        ("_config.yml", "a: b\nexclude:\xa0c: d", "old/_config.yml:2: error: A no-break"),
        ("_config.yml", "- a\n", "old/_config.yml:1: error: This configuration is not a set"),
        ("hugo.toml", "a = 1\ntitle = b\n", "old/hugo.toml:2: error: This is not valid TOML"),
        ("hugo.json", '{\n\n"a" 1}', "old/hugo.json:3: error: This is not valid JSON"),
        ("a.py", "", "old:1: error: This folder has no Markdown"),
    ],
)
def test_what_cannot_be_read_is_named_and_nothing_is_made(name, text, message):
    old((name, text))
    result = run("init", "j", "--from", "old")
    assert (result.exit_code, Path("j").exists()) == (1, False)
    assert result.output.startswith(message)


def test_a_missing_folder():
    result = run("init", "j", "--from", "gone")
    assert (result.exit_code, Path("j").exists()) == (1, False)
    assert result.output.startswith("gone:1: error: There is no such folder.")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("_config.yml", "a: b\npermalink: /:long_day/:title/", ":2: warning: `:long_day` has no"),
        ("hugo.toml", '\n[permalinks]\nposts = "/:weekday/:slug"', ":3: warning: `:weekday` has"),
        ("_config.yml", "permalink: /one/", "`posts` loses its old addresses"),
        ("_config.yml", "timezone: Mars\nurl: nowhere", "`Mars` is not a time zone"),
        ("hugo.toml", "\ndisablePathToLower = true", ":2: warning: `disablePathToLower` is not"),
    ],
)
def test_what_cannot_be_followed_is_a_warning_and_the_settings_are_sound(name, text, message):
    old((name, text), POST if name == "_config.yml" else "content/posts/a.md")
    assert message in move()
    assert len(taken()) == 1


def test_ci_is_told_of_sources_that_its_checkout_lacks():
    old("a.md", "inner/notes/a.md")
    assert "CI cannot build until it checks out old, outside" in move()
    assert "submodules" not in Path("j", WORKFLOW).read_text()
    for folder in ("old", "old/inner"):
        subprocess.run(["git", "init", "-q", folder], check=True)
    assert "CI must check out notes as a submodule" in move("old", "old/inner/notes")
    jobs = yaml.safe_load(Path("old", WORKFLOW).read_text())["jobs"]
    assert all(jobs[job]["steps"][0]["with"]["submodules"] for job in ("check", "build"))


def test_the_guide_goes_beside_an_agents_file_of_the_owners():
    old(("AGENTS.md", "Mine.\n"))
    output = run("init", "old").output
    assert "so the agents' guide is FORKLORE.md" in output
    assert "as FORKLORE.md says" in output
    assert Path("old/AGENTS.md").read_text() == "Mine.\n"
    assert Path("old/FORKLORE.md").read_text("utf-8").startswith("# Writing in this journal")


def test_forklores_own_guide_is_known_after_an_edit():
    run("init", "j")
    Path("j/AGENTS.md").write_bytes(b"Hello.\r\n\r\n# Writing in this journal\r\n")
    assert "FORKLORE.md" not in run("init", "j").output
    assert not Path("j/FORKLORE.md").exists()


def test_recordings_are_taken_and_the_other_types_are_named():
    old(".obsidian/app.json", "a.md", "files/clip.MP4", "map.canvas", "b.org", "c.org")
    assert "left  3 files that Forklore does not read: *.org, *.canvas\n" in move()
    assert taken() == {"old/a.md", "old/files/clip.MP4"}


def test_a_logseq_graphs_marks_are_counted_and_its_old_versions_left():
    page = "public:: true\n\n- Text."
    old(("pages/a.md", page), ("logseq/bak/pages/a/1.md", page), "logseq/config.edn")
    assert "1 entry has a public mark" in move()
    old("logseq/version-files/b.md", "CLAUDE.md")
    assert taken() == {"old/pages/a.md"}


def test_posts_keep_their_name_beside_a_folder_of_pictures():
    old(("_config.yml", "title: T"), POST, "posts/a.png", "_posts/2099-01-01-later.md")
    assert "does not delay 1 of them" in move()
    assert "posts/2026-02-03-tide.md" in taken()
    old((POST, PUBLIC + "![](/posts/a.png)"))
    Image.new("RGB", (1, 1)).save("old/posts/a.png")
    assert run("-C", "j", "build", "--public").exit_code == 0
    assert Path("j/out/public/files/posts-2/a.png").exists()
