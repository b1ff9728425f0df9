import errno
import subprocess
import sys

import pytest
from conftest import Journal

from forklore.output import pages, stage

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
