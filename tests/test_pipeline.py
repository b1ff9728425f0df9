import errno
import json
import shutil
import subprocess
import sys

import pytest
from conftest import REPOSITORY, Journal

import forklore
from forklore.output import pages, stage
from forklore.prepare import entry
from forklore.support import limits

# Dies at the Nth change to the file system, with no chance to tidy up.
KILLED = """
import os, sys, forklore
left = int(sys.argv[2])
def hook(event, arguments):
    global left
    if event in ("os.mkdir", "os.rename", "os.link", "os.remove", "os.rmdir", "ctypes.dlsym"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(hook)
forklore.build(sys.argv[1], review=False, search=False, jobs=1)
"""


def test_the_example_builds_cleanly_with_build_py(tmp_path):
    for name in ("content", "site", "redaction", "themes"):
        if (REPOSITORY / name).exists():
            shutil.copytree(REPOSITORY / name, tmp_path / name)
    shutil.copy(REPOSITORY / "build.py", tmp_path)
    sources = {path: path.read_bytes() for path in (tmp_path / "content").rglob("*.*")}
    done = subprocess.run(
        [sys.executable, "build.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0 and "0 errors, 0 warnings" in done.stdout
    assert len(list((tmp_path / "out/public/sessions").glob("*/forks/*"))) == 2
    assert {path: path.read_bytes() for path in (tmp_path / "content").rglob("*.*")} == sources


def test_the_review_site_has_everything_and_says_why(journal):
    journal.note("n", "SECRET", visibility=None, draft="true")
    journal.build()
    page = journal.page("n", "review")
    assert "noindex" in page.find("meta", {"name": "robots"})["content"]
    assert "SECRET" in page.text and "draft: true" in page.select_one(".verdict").text
    assert not journal.page("").find("meta", {"name": "robots"})


def test_exit_statuses_and_json(journal):
    journal.note("notes/n", "[[gone]]", date="2026-03-01 09:00 +0900")
    assert [journal.run(*each).exit_code for each in (["check"], ["check", "--strict"])] == [0, 1]
    assert journal.run("build", "--public", "--review").exit_code == 2
    [problem] = json.loads(journal.run("check", "--json").stdout)
    assert list(problem) == ["severity", "file", "line", "code", "message"]
    assert not (journal.root / "out").exists()
    row = journal.listed()["notes/n"]
    assert (row["time"], row["url"]) == ("2026-03-01T09:00:00+09:00", "notes/n/")
    assert row.pop("source") == "content/notes/n.md"
    assert journal.listed("--public")["notes/n"] == row
    journal.note("bad", visibility="pubic")
    assert journal.run("build", "--no-search").exit_code == 1
    assert journal.run("build", "--no-search", "--keep-going").exit_code == 0


@pytest.mark.parametrize("command", ["list", "status", "check"])
def test_json_is_printed_even_when_the_settings_are_broken(journal, command):
    journal.write("site/site.yaml", "titel: x")
    done = journal.run(command, "--json")
    assert done.exit_code == 1 and "`title`" in done.output
    assert json.loads(done.stdout) is not None


def test_check_reports_on_the_entries_even_when_the_theme_is_broken(journal):
    journal.write("site/site.yaml", "theme: mine")
    journal.write("themes/mine/text/en.yaml", "latest: [")
    journal.note("n", "%% never closed")
    assert {problem.code for problem in journal.problems()} == {"yaml", "passage"}


def test_the_journal_is_found_from_a_folder_below_it(journal, tmp_path):
    assert forklore.build(journal.note("notes/n").parent, search=False).published == 1
    assert [problem.code for problem in forklore.check(tmp_path)] == ["no-journal"]


def test_a_build_refuses_a_folder_that_it_did_not_make(journal):
    mine = journal.write("out/public/thesis.txt", "Mine.")
    result = journal.build(keep_going=True)
    assert not result.ok and [problem.code for problem in result.problems] == ["foreign-output"]
    assert mine.read_text() == "Mine."


def test_the_review_site_is_never_written_over_the_public_one(journal):
    journal.note("n", "SECRET", visibility="private")
    journal.publish()
    (journal.root / "out/review").symlink_to("public")
    assert [problem.code for problem in journal.build().problems] == ["foreign-output"]
    assert "SECRET" not in journal.everything()


def test_a_new_time_zone_reaches_pages_whose_times_have_their_own_offset(journal):
    journal.note("n", date="2026-03-01T01:00:00Z")
    for zone, shown in [("UTC", "01:00"), ("Asia/Tokyo", "10:00")]:
        journal.write("site/site.yaml", f"timezone: {zone}")
        journal.publish()
        assert journal.page("n").time.text == f"2026-03-01 {shown}"


@pytest.mark.parametrize("exchange", [True, False])
def test_what_is_not_planned_is_removed(journal, monkeypatch, exchange):
    if not exchange:
        monkeypatch.setattr(stage, "_exchange", lambda *_: False)
    journal.publish()
    before = journal.files()
    for _ in range(3):
        journal.write("out/public/old/stray.html", "x")
        journal.publish()
        assert journal.files() == before and not (journal.root / "out/public/old").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Folders swap in one step only on Linux.")
def test_a_kill_at_any_moment_leaves_a_complete_site_and_the_next_build_recovers(journal):
    sites = {}
    for word in ("new", "old"):
        journal.note("n", word)
        journal.publish()
        sites[word] = journal.files()
    seen = []
    for step in range(0, 200, 4):
        journal.note("n", "new")
        status = subprocess.run([sys.executable, "-c", KILLED, journal.root, str(step)]).returncode
        seen += [word for word, site in sites.items() if site == journal.files()] or ["torn"]
        journal.note("n", "old")
        journal.publish()
        assert journal.files() == sites["old"]
        if status == 0:
            break
    assert set(seen) == {"old", "new"} and status == 0


def test_a_full_disk_leaves_the_last_site(journal, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    journal.publish()
    before = journal.files()
    journal.note("n")
    with monkeypatch.context() as patch:
        patch.setattr(pages, "put", full)
        result = journal.build(jobs=1)
    assert not result.ok and "No space left" in result.problems[0].message
    assert journal.files() == before
    assert journal.publish().published == 1


def test_builds_at_once_take_turns(journal, tmp_path):
    alone = Journal(tmp_path / "alone")
    for n in range(30):
        journal.note(f"n{n}"), alone.note(f"n{n}")
    command = [sys.executable, "-m", "forklore", "-C", journal.root, "build", "--no-search"]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    alone.publish()
    assert journal.files() == alone.files()


def test_each_entry_is_parsed_once_for_both_sites_and_not_again(journal, monkeypatch):
    parsed, parse = [], entry.parse
    monkeypatch.setattr(entry, "parse", lambda text, **k: parsed.append(text) or parse(text, **k))
    journal.note("a", "One at a@example.org")
    journal.note("b", "Two")
    journal.build(jobs=1)
    journal.note("b", "Three")
    journal.build(jobs=1)
    assert parsed == ["One at a@example.org\n", "Two\n", "Three\n"]


@pytest.mark.parametrize("damage", [lambda d: b"junk" * 999, lambda d: d[: len(d) // 2]])
def test_a_damaged_cache_is_rebuilt(journal, damage):
    journal.note("n")
    journal.publish()
    before = journal.files()
    cache = journal.root / ".forklore/cache.db"
    cache.write_bytes(damage(cache.read_bytes()))
    for _ in range(2):
        journal.publish()
        assert journal.files() == before
    assert cache.read_bytes().startswith(b"SQLite")


BOMB = "a: &a [x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join(['*' + old] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    "text",
    [
        f"---\nvisibility: public\n{BOMB}---\nSECRET",
        f"---\nvisibility: public\nx: {'[' * 5000}{']' * 5000}\n---\nSECRET",
        "---\nvisibility: public\n---\nSECRET" + " word" * (limits.ENTRY_BYTES // 4),
        "---\nvisibility: public\n---\nSECRET\n\n" + "- " * 5000 + "x",
    ],
    ids=["aliases", "yaml-depth", "size", "markdown-depth"],
)
@pytest.mark.skipif(sys.platform != "linux", reason="It caps memory with setrlimit.")
def test_past_a_limit_the_refusal_names_it_under_a_cap_on_memory_and_time(journal, text):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (600 * limits.MB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    journal.write("content/n.md", text)
    done = journal.process("build", "--no-search", "--keep-going", preexec_fn=cap)
    assert done.returncode == 0 and "limit of" in done.stderr and "content/n.md" in done.stderr
    assert "SECRET" not in journal.everything()


def test_an_approved_turn_is_published_without_its_thinking(journal):
    def message(uuid, parent, sender, *content):
        return {
            "uuid": uuid,
            "parent_message_uuid": parent,
            "sender": sender,
            "created_at": "2026-03-01T10:00:00Z",
            "content": list(content),
        }

    long = "A long answer with [a link](gone.md). " * 30
    thought = {"type": "thinking", "thinking": "SECRET thought " * 40}
    messages = [
        message(
            "q", "00000000-0000-4000-8000-000000000000", "human", {"type": "text", "text": "Why?"}
        ),
        message("a", "q", "assistant", thought, {"type": "text", "text": long}),
        message("b", "q", "assistant", {"type": "text", "text": "Because."}),
    ]
    chat = {"uuid": "talk", "name": "SECRET title", "chat_messages": messages}
    journal.write("content/export.json", json.dumps([chat]))
    assert journal.build().published == 0
    assert journal.run("approve", "session:talk").exit_code == 0
    journal.build()
    assert "SECRET thought" in journal.page("sessions/talk", "review").select_one(".folds").text
    assert len(journal.page("sessions/talk/forks/q").select(".heads h2")) == 2
    assert journal.page("sessions/talk").select_one("#a .prose").text.count("a link") == 30
    assert "SECRET" not in journal.everything()
