"""A program written against the first release. Add to it, and never change what it expects.

It uses nothing but what the docs promise. The template variables are in the stored journal's theme.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from mcp import Client, StdioServerParameters
from stored import forklore as run

import forklore

PROBLEM = {"severity", "file", "line", "code", "message"}


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(Path(__file__).parent / "v1/journal", tmp_path / "journal")


def status(root, *arguments):
    command = [sys.executable, "-m", "forklore", *arguments]
    return subprocess.run(command, cwd=root, capture_output=True).returncode


def test_the_python_api(root):
    options = {"keep_going": False, "search": False, "cache": False, "jobs": 1}
    result = forklore.build(journal=str(root), public=True, review=False, **options)
    assert isinstance(result, forklore.BuildResult) and result.ok
    assert (result.public, result.review) == (root / "out/public", None)
    assert (result.published, result.withheld, result.redactions) == (29, 17, 8)
    problems = forklore.check(journal=root)
    assert set(result.problems) <= set(problems)
    [link] = [problem for problem in problems if problem.code == "link"]
    assert link == forklore.Problem(
        severity="warning",
        file="content/diary/2026-03-01.md",
        line=18,
        code="link",
        message=link.message,
    )


def test_building_and_checking(root):
    run(root, "build", "--review", "--no-search", "--no-cache", "--jobs", "1")
    assert [path.name for path in (root / "out").iterdir()] == ["review"]
    assert all(each.keys() >= PROBLEM for each in json.loads(run(root, "check", "--json")))
    assert status(root, "check", "--strict") == 1
    assert status(root, "build", "--public", "--review") == 2
    (root / "content/bad.md").write_text("---\nvisibility: pubic\n---\n")
    assert status(root, "build", "--public", "--no-search") == 1
    assert status(root, "build", "--public", "--no-search", "--keep-going") == 0


def test_a_site_that_the_release_left_is_replaced(root):
    for name in ("public", "review"):
        (root / "out" / name).mkdir(parents=True)
        (root / "out" / name / ".forklore-site").write_text(f"{name}\n")
        (root / "out" / name / "old.html").write_text("")
    run(root, "build", "--no-search")
    assert not list(root.glob("out/*/old.html"))


def test_deciding(root):
    run(root, "withdraw", "diary/", "branch:rounds/b1", "session:code")
    run(root, "approve", "content/notes/unread.md", "code/u1")
    inbox = json.loads(run(root, "status", "--json"))
    assert inbox.keys() >= {"waiting", "newly_public", "unmarked", "notices", "problems"}
    [edited] = [item for item in inbox["edited"] if item["key"] == "notes/edited"]
    assert edited.keys() >= {"title", "source", "url", "public", "why"}
    assert "+Changed afterwards." in edited["diff"]
    withdrawn = {item["key"] for item in inbox["withdrawn"]}
    assert {"diary/2026-03-04", "rounds/b3", "code/c1"} <= withdrawn and "code/u1" not in withdrawn
    assert status(root, "approve", "notes/accounts") == 1


def test_writing_and_recalling(root):
    writer = ("--author", "wren", "--instance", "two", "--model", "plover-3")
    receipt = json.loads(run(root, "log", "--json", "--parent", "rounds/r2", *writer, "A wasp."))
    assert (receipt["session_id"], receipt["fork_detected"], receipt["depth"]) == (
        "rounds",
        True,
        3,
    )
    run(root, "log", "--session", "rounds", "--continue", "--ping", "--public")
    fields = ("--summary", "S", "--tag", "t", "--session", "rounds", "--after", receipt["call_id"])
    state = ("--layer", "memory", "--budget", "9", "--expires", "3d")
    made = json.loads(run(root, "new", "state", "Wasps", "--json", *writer, *fields, *state))
    assert (made["key"], made["file"]) == ("state/wasps-wren", "content/state/wasps-wren.md")
    assert "A wasp." in run(root, "recall", f"rounds/{receipt['call_id']}")
    assert "A wasp." in run(root, "recall", "--search", "wasp", "--author", "wren", "--days", "1")
    assert len(run(root, "recall", "--budget", "200")) <= 200
    run(root, "heartbeat", "--author", "kaki", "--error", "HTTP 500", "--every", "1h")
    assert '"HTTP 500" (2 in a row' in run(root, "recall")


def test_the_mcp_tools_and_their_arguments(root):
    async def tools():
        arguments = ["-m", "forklore", "-C", str(root), "mcp", "--author", "wren"]
        server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with Client(server) as client:
            return (await client.list_tools()).tools

    offered = {tool.name: tool.input_schema["properties"].keys() for tool in asyncio.run(tools())}
    for name, arguments in {
        "start_session": "",
        "log_note": "content session_id parent_call_id public model",
        "ping": "session_id parent_call_id model",
        "read_recent_notes": "days budget",
        "write_entry": "kind body title summary tags session_id layer budget expires model",
        "recall": "keys search author days budget",
        "check": "",
    }.items():
        assert offered[name] >= set(arguments.split())


def test_serving(root):
    command = [sys.executable, "-m", "forklore", "serve", "--public", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            words = (word for line in server.stdout for word in line.split())
            url = next(word for word in words if word.startswith("http://127.0.0.1:"))
            with build_opener(ProxyHandler({})).open(url + "diary/thaw/") as page:
                assert b"Mud to the knees." in page.read()
        finally:
            server.terminate()


def test_deploying_over_a_branch_that_the_release_pushed(root, tmp_path):
    def git(*arguments, given=None):
        done = subprocess.run(["git", *arguments], cwd=remote, input=given, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    remote = tmp_path / "site.git"
    remote.mkdir()
    git("init", "--bare")
    commit = b"commit refs/heads/site\ncommitter Forklore <forklore@forklore.invalid> 1 +0000\n"
    git("fast-import", given=commit + b"data 0\nM 100644 inline .forklore-site\ndata 7\npublic\n")
    flags = ("--remote", remote, "--branch", "site", "--keep-going")
    run(root, "deploy", *flags, "--dry-run")
    assert git("ls-tree", "--name-only", "site") == b".forklore-site\n"
    run(root, "deploy", *flags)
    assert b"Mud to the knees." in git("show", "site:diary/thaw/index.html")


def test_making_a_journal(tmp_path):
    run(tmp_path, "init", "new", "--install-from", "git+https://example.org/f@1", "--hook")
    assert forklore.check(tmp_path / "new") == []
