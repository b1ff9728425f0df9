import json
import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

RIN = "authors:\n  rin: {name: 燐, expect_every: 2d}\n  ada: {human: true}\n"
UNRECORDED = "unrecorded, not erased"


def ago(**length):
    return (datetime.now(UTC) - timedelta(**length)).isoformat(timespec="seconds")


def recall(journal, *arguments):
    result = journal.run("recall", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def keys(text):
    return re.findall(r"^(\S+) \| ", text, re.MULTILINE)


def test_the_index_has_a_line_for_each_entry_or_session_in_its_authors_words(journal):
    journal.note("notes/a", "Ignored.", date=ago(hours=3), summary="My own summary")
    journal.note("notes/b", "# 題\n\n最初の**文**。次の文。", date="2020-01-02")
    journal.write(
        "content/a.log",
        "[2020-03-09 10:00:00][s:s1][c:a][p:null][PING]\n"
        "[2020-03-09 10:01:00][s:s1][c:b][p:a] First one. Second one.\n"
        "[2020-03-09 10:02:00][s:s1][c:c][p:a] Other arm.\n",
    )
    now, since, first, *rest = recall(journal).splitlines()
    assert now.startswith("Now: ")
    assert since.startswith("Last entry: 3 hours")
    assert first.endswith("| My own summary")
    assert rest == [
        "sessions/s1 | 2020-03-09 10:02 | [3 records, 1 fork] First one.",
        "notes/b | 2020-01-02 | 題: 最初の文。",
    ]
    assert all(text in recall(journal, "sessions/s1") for text in ("Second one.", "Other arm."))


@pytest.mark.parametrize("budget", [100, 150, 201, 400, 501, 1000])
def test_the_index_keeps_its_budget_and_counts_what_it_left_out(journal, budget):
    journal.write("site/site.yaml", RIN + "timezone: America/Argentina/Buenos_Aires\n")
    for day in range(1, 29):
        journal.note(f"diary/2020-02-{day:02}", "長い一日だった" * 5)
    text = recall(journal, "--budget", budget)
    assert len(text) <= budget
    assert f"{28 - len(keys(text))} of 28 lines" in text
    assert keys(text) == [f"diary/2020-02-{28 - n:02}" for n in range(len(keys(text)))]


def test_filters_say_what_they_left_out(journal):
    journal.write("site/site.yaml", RIN)
    journal.note("new", author="rin", date=ago(hours=1))
    journal.note("old", author="燐", date=ago(days=9))
    journal.note("hers", author="ada", date=ago(hours=1))
    text = recall(journal, "--author", "燐", "--days", 3)
    assert keys(text) == ["new"]
    assert "not by 燐: 1 entry" in text
    assert "older than 3 days: 1 line" in text


def test_the_bridge_comes_first_and_whole_and_expired_state_is_named(journal):
    journal.note("fresh", date=ago(minutes=1))
    journal.note("hand", "One. Two.", kind="state", layer="bridge", date=ago(days=30))
    journal.note("stale", "Outdated.", kind="state", layer="bridge", expires="2020-01-01")
    text = recall(journal, "--days", 1)
    assert keys(text) == ["hand", "fresh"]
    assert "One. Two." in text
    assert "Outdated" not in text
    assert re.search(r"expired.*stale", text)
    assert "[expired" in recall(journal, "stale")


def test_a_key_gives_the_entry_whole_with_its_private_passages(journal):
    journal.note("long", "word " * 3000 + "%%aside%%")
    assert recall(journal, "long").count("word") == 3000
    assert "aside" in recall(journal, "long")
    assert "Left out for the budget: 1" in recall(journal, "long", "--budget", 500)


def test_search_finds_japanese_in_any_width_or_case(journal):
    journal.note("hit", "前置き。\n今日はﾌｫｰｸとＭＣＰの話をした。")
    journal.note("miss", "フォークだけ。")
    text = recall(journal, "--search", "フォーク　mcp")
    assert keys(text) == ["hit"]
    assert "ＭＣＰの話" in text
    assert "No match" in recall(journal, "--search", "ない言葉")


def test_a_missing_key_is_told_from_an_unreadable_file(journal):
    journal.note("notes/fine", "Still here.")
    journal.write("content/notes/bad.md", b"\xff\xfe\xfd")
    result = journal.run("recall", "notes/bad", "notes/fin", "notes/fine")
    assert result.exit_code == 1
    assert "content/notes/bad.md exists but is unreadable" in result.stdout
    assert re.search("notes/fin: no such key.*nearest is notes/fine", result.stdout)
    assert "Still here." in result.stdout
    assert "Unreadable, not erased: content/notes/bad.md" in recall(journal)


def test_recall_works_with_broken_settings_and_no_rules(journal):
    journal.note("kept")
    journal.write("site/site.yaml", "titel: x\n")
    shutil.rmtree(journal.root / "redaction")
    assert keys(recall(journal)) == ["kept"]
    assert "settings are broken" in recall(journal)


def test_a_silence_is_told_to_the_agent_and_the_owner_but_not_the_public(journal):
    journal.write("site/site.yaml", RIN)
    journal.note("old", author="rin", date=ago(days=5))
    journal.note("ahead", author="rin", date="2999-01-01")
    journal.build()
    assert "no entry for 5 days" in recall(journal)
    assert UNRECORDED in journal.run("status").stdout
    assert UNRECORDED in journal.page("", "review").text
    assert UNRECORDED in journal.page("_review/recall", "review").text
    assert UNRECORDED not in journal.everything()
    journal.run("log", "--author", "燐", "Back.")
    assert UNRECORDED not in recall(journal)


def test_a_failed_heartbeat_is_told_until_a_good_one_and_changes_no_public_byte(journal):
    journal.note("n")
    journal.publish()
    before, problems = journal.files(), journal.problems()
    for _ in range(2):
        journal.run("heartbeat", "--author", "librarian", "--error", "HTTP 400\nbad model")
    assert re.search(r'librarian: .*"HTTP 400 bad model" \(2 in a row', recall(journal))
    journal.publish()
    assert (journal.files(), journal.problems()) == (before, problems)
    journal.run("heartbeat", "--author", "librarian")
    assert UNRECORDED not in recall(journal)


def test_a_late_or_damaged_heartbeat_is_told(journal):
    file = journal.root / journal.run("heartbeat", "--every", "10m").stdout.strip()
    file.write_text(json.dumps(json.loads(file.read_text()) | {"time": ago(hours=1)}))
    assert "overdue" in recall(journal)
    file.write_text("<<<<<<<")
    assert "cannot be read" in recall(journal)


def test_check_warns_once_a_file_of_a_future_time_and_a_missing_model(journal):
    journal.write("site/site.yaml", RIN)
    journal.note("signed", author="rin", model="m")
    journal.note("human", author="ada")
    journal.note("unsigned")
    journal.note("pages/about", author="rin")
    records = "[2999-01-01 00:00:00] a\n[2999-01-01 00:00:01] b\n"
    journal.write("content/a.log", "---\ninstance: rin-9\n---\n" + records)
    for code in ("future", "no-model"):
        assert [(p.file, p.severity) for p in journal.problems(code)] == [
            ("content/a.log", "warning")
        ]


def test_check_warns_of_state_that_is_over_budget_or_expired(journal):
    journal.note("fits", "あ" * 10, kind="state", budget=10, expires="2999-01-01")
    journal.note("over", "あ" * 11, kind="state", budget=10, expires="2020-01-01")
    for code in ("over-budget", "expired"):
        assert [problem.file for problem in journal.problems(code)] == ["content/over.md"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_review_pages_show_the_index_and_sizes_without_git(journal, language):
    journal.write("site/site.yaml", f"language: {language}\n")
    journal.note("state/now", "x" * 30, kind="state", budget=20)
    journal.run("log", "A note.")
    assert journal.build().ok
    links = journal.page("_review/recall", "review").select("td a")
    assert [link.text for link in links] == keys(recall(journal))
    meter = journal.page("_review/state", "review").meter
    assert (meter["value"], meter["max"]) == ("30", "20")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_state_page_shows_growth_from_git_history(journal):
    git = ["git", "-C", journal.root.parent, "-c", "user.name=a", "-c", "user.email=a@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    for size in (10, 25):
        journal.note("state/引き継ぎ [1]", "あ" * size, kind="state")
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-q", "--no-gpg-sign", "-m", "Grow"], check=True)
    journal.note("state/引き継ぎ [1]", "あ" * 40, kind="state")
    assert journal.build().ok
    page = journal.page("_review/state", "review")
    assert [cell.text for cell in page.select("td + td")] == ["10 characters", "25 characters"]
    assert "+30 characters" in page.select_one("main summary").text
