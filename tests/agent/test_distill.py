import json

import pytest
from states import commit, state


def work(journal, *flags):
    return json.loads(journal.run("distill", "--json", *flags).stdout)


def test_state_over_its_budget_is_listed_by_section_with_each_age(journal):
    old = "## History\n\n" + "Long ago. " * 20 + "\n\n```\n# no heading\n```\n\n"
    state(journal, "a", old + "## 現在地\n\nHere.", budget=100)
    commit(journal.root, days_ago=40)
    state(journal, "a", old + "## 現在地\n\nFurther on.", budget=100)
    commit(journal.root, days_ago=3)
    state(journal, "a", old + "## 現在地\n\nFurther on.\n\n## New\n\nx", budget=100)
    state(journal, "slim", "Short.", layer="bridge", budget=100)
    [over] = work(journal)["over_budget"]
    assert over["over"] == over["size"] - 100 > 0
    ages = [(s["heading"], s["age_days"], s["uncommitted"]) for s in over["sections"]]
    assert ages == [("History", 40, False), ("現在地", 3, False), ("New", 0, True)]
    assert "40 days old | line 8 | History" in journal.run("distill").stdout


def test_without_git_an_age_is_said_to_be_unknown(journal):
    state(journal, "a", "Too long by far.", budget=5)
    assert "age unknown" in journal.run("distill").stdout


def test_expired_state_and_layers_that_pile_up_are_listed(journal):
    state(journal, "a", "A.", layer="bridge", date="2020-01-01", expires="3d")
    state(journal, "b", "B.", layer="bridge", date="2020-01-02")
    state(journal, "c", "C.", layer="bridge", author="shiori")
    found = work(journal)
    assert [each["key"] for each in found["expired"]] == ["state/a"]
    assert [pile["files"] for pile in found["piled"]] == [
        ["content/state/b.md", "content/state/a.md"]
    ]
    assert "a.md: since 2020-01-04" in journal.run("distill").stdout
    theirs = work(journal, "--author", "shiori")
    assert not theirs["expired"] + theirs["piled"]
    assert "Left out as not by shiori: 2 states." in theirs["notices"]


@pytest.mark.parametrize(
    ("one", "other", "repeated"),
    [
        ("Measure the time\nbefore writing.", "- measure the **time** before writing", True),
        ("時刻は機械に測らせる。", "1. 時刻は機械に\n   測らせる", True),
        ("ＡＰＩの鍵は書かない", "- APIの鍵は書かない。", True),
        ("- Done.", "- Done.", False),
        ("Retry while load > 10", "Retry while load < 10", False),
    ],
)
def test_text_that_stands_twice_is_found_within_and_across_state(journal, one, other, repeated):
    state(journal, "a", f"{one}\n\n## Later\n\n{other}")
    assert [each["times"] for each in work(journal)["repeated"]] == [2] * repeated
    state(journal, "a", one)
    state(journal, "b", other, layer="recent")
    assert [each["times"] for each in work(journal)["repeated"]] == [2] * repeated


def test_posteriors_come_from_fences_anywhere_and_from_fields_in_their_layer(journal):
    fence = "```posterior\nquestion: Why slow?\ncurrent_strongest: Disk: full\n```"
    journal.note("n", f"{fence}\n\nquestion: Not one")
    journal.run("log", "--", fence.replace("slow", "late"))
    plain = (
        "question: なぜ落ちる\ncurrent_strongest：メモリ\nreopen_condition: |\n  再発\n  したら\n\n"
    )
    listed = "Prose.\n\n- **question:** Who?\n- **reopen_condition**: A log\n\n"
    state(journal, "p", plain + listed + fence.replace("slow", "red"), layer="posterior")
    found = work(journal)["posteriors"]
    assert sorted(
        (p["question"], p["current_strongest"], p["reopen_condition"]) for p in found
    ) == [
        ("Who?", "", "A log"),
        ("Why late?", "Disk: full", ""),
        ("Why red?", "Disk: full", ""),
        ("Why slow?", "Disk: full", ""),
        ("なぜ落ちる", "メモリ", "再発 したら"),
    ]
    assert journal.run("distill").stdout.count("It has no `reopen_condition:` line.") == 3


def test_a_long_worklist_is_cut_short_and_says_so(journal):
    state(journal, "a", "".join(f"## S{n}\n\nText {n}.\n\n" for n in range(300)), budget=10)
    state(journal, "p", "".join(f"question: Q{n}\n\n" for n in range(50)), layer="posterior")
    text = journal.run("distill").stdout
    assert len(text) < 5000
    assert "Left out: 288 smaller sections." in text
    assert "Left out: 30 more." in text
    assert len(work(journal, "--all")["posteriors"]) == 50


def test_it_names_what_it_cannot_read_and_changes_nothing(journal):
    journal.write("site/site.yaml", "authors: [\n")
    journal.write("content/state/bad.md", b"\xff\x00\x00\xfe\x00\x81")
    path = state(journal, "a", "Too long.", budget=1)
    before = path.read_bytes()
    result = journal.run("distill")
    assert result.exit_code == 0
    assert "Unreadable, not erased: content/state/bad.md" in result.stdout
    assert path.read_bytes() == before
