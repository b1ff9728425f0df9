"""hold_new_names."""

import pytest


@pytest.fixture
def holding(journal):
    journal.write("site/site.yaml", "url: https://example.org/\nhold_new_names: true\n")
    return journal


def held(journal):
    return [key for key, row in journal.listed().items() if not row["public"]]


def test_a_new_name_holds_nothing_by_default(journal):
    journal.note("a", "Ingrid came.")
    assert held(journal) == []


def test_an_entry_that_names_an_undecided_person_is_held_at_that_line(holding):
    holding.note("a", "Calm.\n\n<!--\nA note.\n-->\n\nThen Ingrid came.")
    holding.note("b", "See tidewatch.net, and the Scheduler. <!-- Tomasz came. -->")
    holding.note("c", "戸田さんと話した。")
    holding.note("d", "Calm.", title="Tea with Priya")
    doubts = [problem for problem in holding.publish().problems if problem.code == "doubt"]
    assert ("content/a.md", 10) in [(problem.file, problem.line) for problem in doubts]
    assert held(holding) == ["a", "c", "d"]
    assert not any(name in holding.everything() for name in ("Ingrid", "戸田", "Priya"))


def test_a_name_in_many_files_is_one_warning(holding):
    for n in range(5):
        holding.note(f"n{n}", "Calm.\n\n" * n + "Ingrid came.")
    [problem] = holding.problems("doubt")
    assert "5 entries are held" in problem.message and "Ingrid" in problem.message


@pytest.mark.parametrize("decision", [("keep", "Ingrid"), ("hide", "Ingrid"), ("approve", "a")])
def test_a_decision_releases_the_entry(holding, decision):
    holding.note("a", "Ingrid came.")
    assert held(holding) == ["a"]
    assert holding.run(*decision).exit_code == 0
    assert held(holding) == []


def test_half_a_hidden_name_still_holds(holding):
    holding.note("a", "Nora Kowalski came.")
    holding.run("hide", "Nora")
    assert held(holding) == ["a"]


def test_an_author_from_the_settings_is_no_new_name(holding):
    holding.write("site/site.yaml", "hold_new_names: true\nauthors:\n  ingrid: {name: Ingrid}\n")
    holding.note("a", "Ingrid wrote this.", author="ingrid")
    assert held(holding) == []


def test_a_name_in_another_entry_holds_no_plain_word_in_this_one(holding):
    holding.note("a", "Stone is heavy.")
    holding.note("b", "Nora Stone came. Mr Stone too.", visibility=None)
    assert held(holding) == ["b"]


def test_a_name_that_is_cut_is_neither_listed_nor_a_doubt(holding):
    holding.note("a", "The tide came in.\n\nThen Ingrid came to see it.")
    assert held(holding) == ["a"]
    assert holding.run("cut", "a", "Then Ingrid came to see it.").exit_code == 0
    assert held(holding) == []
    assert "Ingrid" not in holding.run("names").output
