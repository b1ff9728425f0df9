import json
import shutil
import subprocess
import sys

import pytest
from conftest import REPOSITORY

import forklore
from forklore.support import limits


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
    assert len(list((tmp_path / "out/public/sessions").glob("*/forks/*"))) == 3
    assert {path: path.read_bytes() for path in (tmp_path / "content").rglob("*.*")} == sources


def test_check_reports_on_the_entries_even_when_the_theme_is_broken(journal):
    journal.write("site/site.yaml", "theme: mine")
    journal.write("themes/mine/text/en.yaml", "latest: [")
    journal.note("n", "%% never closed")
    assert {problem.code for problem in journal.problems()} == {"yaml", "passage"}


def test_the_journal_is_found_from_a_folder_below_it(journal, tmp_path):
    assert forklore.build(journal.note("notes/n").parent, search=False).published == 1
    assert [problem.code for problem in forklore.check(tmp_path)] == ["no-journal"]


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
