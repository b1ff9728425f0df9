"""A term that probably does not say what its writer meant."""

import json

import pytest

from forklore.desk.hide import hide
from forklore.redact.redactor import Redactor
from forklore.redact.rules import MASK, load_rules

TEXT = "Hanako Yamada, my sister; Boris; 山田花子と姉; a name and a role"
HANAKO, BORIS, HANAKO_JA = "Hanako Yamada", "Boris", "山田花子"
SLIPS = {
    "Hanako Yamada (sister)": [HANAKO],
    "Hanako Yamada(sister)": [HANAKO],
    "Hanako Yamada (sister, 41": [HANAKO],
    "(sister) Hanako Yamada": [HANAKO],
    "Hanako Yamada [sister]": [HANAKO],
    "Hanako (Hana) Yamada": [HANAKO],
    "Hanako Yamada <h@example.org>": [HANAKO],
    "山田花子（姉）": [HANAKO_JA],
    "山田(やまだ)花子(はなこ)": [HANAKO_JA],
    "Hanako Yamada - sister": [HANAKO],
    "Hanako Yamada -- Sister": [HANAKO],
    "Hanako Yamada ; sister": [HANAKO],
    "Hanako Yamada# sister": [HANAKO],
    "Hanako Yamada /* sister */": [HANAKO],
    "Hanako Yamada <!-- sister -->": [HANAKO],
    "Hanako Yamada #sister": [HANAKO],
    "Hanako Yamada (41)": [HANAKO],
    "山田花子※姉": [HANAKO_JA],
    "Hanako Yamada: sister": [HANAKO],
    "Sister: Hanako Yamada": [HANAKO],
    "Name: Boris": [BORIS],
    "姉：山田花子": [HANAKO_JA],
    "Hanako Yamada->Boris": [HANAKO],
    "山田花子→姉": [HANAKO_JA],
    "Hanako Yamada, Boris": [HANAKO, BORIS],
    "Hanako Yamada, sister": [HANAKO],
    "Hanako Yamada (sister), Boris (friend)": [HANAKO, BORIS],
    "boris,hanako yamada": [HANAKO, BORIS],
    '"Hanako Yamada","Boris"': [HANAKO, BORIS],
    '["Hanako Yamada", "Boris"]': [HANAKO, BORIS],
    "山田花子、Boris": [HANAKO_JA, BORIS],
    "Hanako Yamada / 山田花子": [HANAKO, HANAKO_JA],
    "Hanako Yamada|Boris": [HANAKO, BORIS],
    "Hanako Yamada     sister": [HANAKO],
    "Hanako Yamada aka Hana": [HANAKO],
    "Hanako Yamada and Ann Lee": [HANAKO],
    "Dr. Hanako Yamada": [HANAKO],
    "山田花子さん": [HANAKO_JA],
    "Mr Boris": [],
    "name,role": [],
    "| Hanako Yamada | Sister |": [HANAKO],
    "| Name | Role |": [],
    "## Sister": [],
    "## Hanako Yamada": [HANAKO],
    "Sister:": [],
    "[Sister]": [],
    "> Boris": [BORIS],
    "[x] Boris": [BORIS],
    "[[Boris]]": [BORIS],
    "[Boris](people/b.md)": [BORIS],
    "\\bBoris\\b": [BORIS],
    "^Hanako\\s+Yamada$": [HANAKO],
    "/boris/i": [BORIS],
    "(?i)(Boris|Hanako Yamada)": [HANAKO, BORIS],
    "[Bb]oris": [BORIS],
    "Boris.*": [BORIS],
    "Bor*": [],
    "*.corp.example": [],
    "CASE-\\d+": [],
}
ORDINARY = [
    *("Acme, Inc.", "Acme Co., Ltd.", "Acme, S.A.", "Ada King, Jr.", "Acme (UK) Ltd", "AT&T"),
    *(
        "(株)山田商事",
        "山田商事（株）",
        "ジョン・スミス",
        "ジャン＝ポール",
        "山田　花子",
        "O'Brien",
    ),
    *("C++", "C#", "A*STAR", "Yahoo!", "Who?", "401(k)", "$4,500,000", "#channel", "@handle"),
    *("Smith-Jones", "Johnson & Johnson", "db.corp.example:5432", "10.0.0.0/8", "fe80::1"),
    *("https://example.org/a?b=c,d", "C:\\Users\\dave", "CORP\\sam", "/srv/acme/", "owner/repo"),
    *("**Hanako Yamada**", "+81 (3) 1234-5678", "(555) 010-4477", "12:30"),
]


def read(journal, file, term):
    text = f"# people\n{term}\n" if file == "names.txt" else f"terms:\n  - {json.dumps(term)}\n"
    journal.write(f"redaction/{file}", text)
    problems = []
    return Redactor(load_rules(journal.root, problems)), problems


def without(names):
    text = TEXT
    for name in names:
        text = text.replace(name, MASK)
    return text


@pytest.mark.parametrize("line", SLIPS)
def test_a_slip_is_reported_without_its_text_and_the_evident_name_is_hidden(journal, line):
    redactor, [problem] = read(journal, "names.txt", line)
    assert (problem.severity, problem.file, problem.line) == ("warning", "redaction/names.txt", 2)
    assert not [word for word in ("Hanako", "oris", "山田", "ister") if word in problem.message]
    assert redactor.text(TEXT) == without(SLIPS[line])


@pytest.mark.parametrize(
    "term", ["Boris (friend)", "Boris: friend", "Boris -> B", "Boris # friend", "\\bBoris\\b"]
)
def test_the_same_slips_are_caught_in_yaml(journal, term):
    redactor, [problem] = read(journal, "rules.yaml", term)
    assert (problem.file, problem.line) == ("redaction/rules.yaml", 2)
    assert redactor.text(TEXT) == without([BORIS])


@pytest.mark.parametrize("file", ["names.txt", "rules.yaml"])
@pytest.mark.parametrize("term", ORDINARY)
def test_an_ordinary_term_is_quiet(journal, file, term):
    assert read(journal, file, term)[1] == []


@pytest.mark.parametrize("file", ["names.txt", "rules.yaml"])
@pytest.mark.parametrize("term", ["Boris (friend)", "Boris, Ann", "Boris -> B", "Boris #2"])
def test_quotes_make_a_term_literal(journal, file, term):
    redactor, problems = read(journal, file, f'"{term}"')
    assert not problems and redactor.text("Boris") == "Boris" and "Boris" not in redactor.text(term)


@pytest.mark.parametrize("line", ["Boris -> B", "Boris\tHanako", "terms:"])
def test_columns_in_a_word_list_stop_the_build(journal, line):
    journal.write("redaction/names.txt", line)
    assert [(p.severity, p.line) for p in journal.problems("rules")] == [("error", 1)]


def test_a_table_is_one_warning_and_its_names_stay_off_the_site(journal):
    rows = "".join(f"| Boris No{chr(97 + n)} | friend |\n" for n in range(12))
    journal.write("redaction/names.txt", f"{rows}|---|:-:|\n")
    assert journal.body("A friend, Boris Nod.").text.strip() == f"A friend, {MASK}."
    [problem] = journal.problems()
    assert problem.line == 1 and "lines 2, 3, 4, 5, 6, 7, 8, 9 and 3 more" in problem.message


@pytest.mark.parametrize("word", ["Lee, Ann", "a -> b", "Room #5", 'Ann "Al" (Lee) x', "1. Ann"])
def test_the_hide_button_writes_a_line_that_means_just_that_word(journal, word):
    assert [hide(journal.root, [word])[0].changed for _ in range(2)] == [True, False]
    problems = []
    [term] = load_rules(journal.root, problems).terms
    assert (term.text, term.meant, problems) == (word, (), [])


def test_the_hide_button_adds_a_word_only_if_no_term_spells_it(journal):
    journal.write("redaction/names.txt", "Hanako Yamada\n田中\n")
    assert not hide(journal.root, ["Yamada, Hanako"])[0].changed
    assert hide(journal.root, ["田、中"])[0].changed
