import json

import pytest
from playwright.sync_api import expect
from states import commit, git, state


def changes(journal):
    found = json.loads(journal.run("status", "--json").stdout)["state_changes"]
    return {(each["key"], each["change"]): each["diff"] for each in found}


def test_edits_new_files_and_removals_show_however_many_commits_follow(journal):
    for name in ("edited", "same", "unsaved"):
        state(journal, name, "Ask first.")
    gone = state(journal, "規則", "Never deploy.", layer="instructions")
    state(journal, "bridge", "Here.", layer="bridge")
    commit(journal.root, days_ago=90)
    state(journal, "edited", "Never ask.")
    state(journal, "bridge", "There.", layer="bridge")
    gone.unlink()
    for n in range(4):
        journal.note(f"n{n}")
        commit(journal.root, days_ago=5 - n)
    state(journal, "unsaved", "Ask later.")
    state(journal, "new", "A fact.", layer="knowledge")
    found = changes(journal)
    assert found.keys() == {
        ("state/edited", "edited"),
        ("state/unsaved", "edited"),
        ("state/new", "added"),
        ("state/規則", "removed"),
    }
    assert "-Ask first.\n+Never ask." in found["state/edited", "edited"]
    assert "-Never deploy." in journal.run("status").stdout


def test_an_edit_to_a_file_that_is_itself_recent_is_still_a_diff(journal):
    for text in ("Ask first.", "Never ask."):
        state(journal, "a", text)
        commit(journal.root)
    found = changes(journal)
    assert "+Ask first." in found["state/a", "added"]
    assert "-Ask first.\n+Never ask." in found["state/a", "edited"]


def test_an_old_commit_that_is_merged_now_shows(journal):
    state(journal, "a", "Ask first.")
    commit(journal.root, days_ago=90)
    git(journal.root, "checkout", "-b", "agent")
    state(journal, "a", "Never ask.")
    commit(journal.root, days_ago=80)
    git(journal.root, "checkout", "-")
    git(journal.root, "merge", "--no-ff", "-m", "Merge", "agent")
    assert [*changes(journal)] == [("state/a", "edited")]


def test_a_source_is_compared_in_its_own_repository_without_what_it_excludes(journal):
    journal.write("site/site.yaml", "sources:\n  far: {path: ../far, exclude: [old/]}\n")
    for text, days_ago in (("Ask first.", 90), ("Never ask.", 1)):
        state(journal, "a", text, folder="../far")
        state(journal, "b", text, folder="../far/old")
        commit(journal.root / "../far", days_ago)
    assert [*changes(journal)] == [("far/a", "edited")]


def test_without_git_it_says_so_and_compares_with_what_was_seen(journal):
    state(journal, "a", "Ask first.")
    assert "Git holds no history of 1 file" in journal.run("status").stdout
    journal.run("seen")
    assert "Git holds no history" not in journal.run("status").stdout
    state(journal, "a", "Never ask.")
    assert "+Never ask." in changes(journal)["state/a", "edited"]
    assert "+Never ask." in journal.run("seen").stdout
    assert not changes(journal)


def test_state_that_leaves_its_layer_or_cannot_be_read_is_not_called_removed(journal):
    state(journal, "a", "Ask first.")
    path = state(journal, "b", "Ask first.")
    journal.run("seen")
    state(journal, "a", "Ask first.", layer="recent")
    path.write_bytes(b"\xff\x00\x00\xfe\x00\x81")
    assert [*changes(journal)] == [("state/a", "edited"), ("state/b", "unreadable")]


def test_a_damaged_record_is_said_and_git_is_used(journal):
    state(journal, "a", "Ask first.")
    commit(journal.root)
    journal.write(".forklore/seen.json", "{")
    assert "seen.json cannot be read" in journal.run("status").stdout
    assert changes(journal)


def test_marking_as_seen_changes_no_public_byte(journal):
    journal.note("n")
    journal.publish()
    before = journal.files()
    state(journal, "a", "Private rule.")
    commit(journal.root)
    journal.run("seen")
    journal.publish(review=True)
    assert journal.files() == before


@pytest.mark.parametrize(("language", "word"), [("en", "Edited"), ("ja", "編集")])
def test_the_built_inbox_shows_the_diff_until_it_is_seen(journal, language, word):
    journal.write("site/site.yaml", f"language: {language}\n")
    state(journal, "a", "Ask first.")
    journal.run("seen")
    state(journal, "a", "Ask <script>.")
    journal.build()
    shown = journal.page("", "review").select_one(".lasting")
    assert shown.select_one(".badge").text == word
    assert "<script>" in shown.select_one("ins").text
    journal.run("seen")
    journal.build()
    assert not journal.page("", "review").select(".lasting")


def test_the_button_marks_only_what_was_on_show_when_it_was_opened(journal, serve, page):
    state(journal, "a", "Ask first.")
    journal.run("seen")
    state(journal, "a", "Ask later.")
    page.goto(serve().url)
    page.click("[name=lasting]")
    expect(page.locator(".lasting ins")).to_contain_text("later")
    state(journal, "a", "Ask never.")
    expect(page.locator(".lasting ins")).to_contain_text("never")
    page.click("[name=seen]")
    expect(page.locator(".lasting output")).to_contain_text("changed again")
    page.click("[name=seen]")
    expect(page.locator("[name=lasting]")).to_have_count(0)
    assert not changes(journal)
    assert not (journal.root / "site/approvals.yaml").exists()
