import json
import subprocess

import pytest

from forklore.agent.growth import growth
from forklore.settings import load_settings


@pytest.fixture
def memory(journal, tmp_path):
    journal.write("site/site.yaml", "sources: {memory: ../work/memory}\n")
    journal.write("../work/memory/a.md", "Low tide at six.")
    return tmp_path / "work/memory"


@pytest.mark.parametrize(
    "key", ["memory/a", "memory/a.md", "content/memory/a.md", "../work/memory/a.md", "{}/a.md"]
)
def test_an_entry_is_recalled_by_its_key_place_or_file(journal, memory, key):
    done = journal.run("recall", key.format(memory))
    assert done.exit_code == 0 and "=== memory/a" in done.stdout and "at six" in done.stdout


def test_recall_says_why_a_source_gives_nothing(journal, memory):
    (memory / "a.md").write_bytes(b"\xff\0\0\xfe\0")
    assert (
        "../work/memory/a.md exists but is unreadable" in journal.run("recall", "memory/a").stdout
    )
    memory.rename(memory.with_name("away"))
    assert "`memory` (../work/memory) is missing" in journal.run("recall", "memory/a").stdout


def test_a_fault_in_another_setting_takes_no_source_away(journal, memory):
    journal.write("site/site.yaml", "titel: T\nsources: {memory: ../work/memory}\n")
    assert "at six" in journal.run("recall", "memory/a").stdout


def test_new_gives_the_key_that_its_file_has(journal):
    journal.write("site/site.yaml", "sources: {blog: content/articles}\n")
    made = json.loads(journal.run("new", "article", "Tides", "--json", input="Text.").stdout)
    assert made["key"].startswith("blog/") and list(journal.listed()) == [made["key"]]


def test_the_history_of_state_comes_from_the_repository_of_its_source(journal, memory):
    git = ["git", "-C", memory.parent, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    for body in ("Four", "Seven.."):
        (memory / "a.md").write_text(f"---\nkind: state\n---\n{body}\n")
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", body], check=True)
    journal.note("b", kind="state")
    files = ["../work/memory/a.md", "content/b.md"]
    history = growth(journal.root, load_settings(journal.root).sources, files)
    assert [[size for _, size in history[file]] for file in files] == [[4, 7], []]
    journal.build()
    assert len(journal.page("_review/state", "review").select("polyline")) == 1
