import os
import sys
from datetime import timedelta

import pytest

from forklore.problems import Refusal
from forklore.redact.rules import load_rules
from forklore.settings import Author, Settings, load_settings
from forklore.sources import SourceFolder, Sources


def settings(journal, text):
    journal.write("site/site.yaml", text)
    return load_settings(journal.root)


def rules(journal, name, text):
    journal.write(f"redaction/{name}", text)
    problems = []
    found = load_rules(journal.root, problems)
    return [rule.text for rule in found.terms + found.patterns], [p.line for p in problems]


def test_every_setting_is_optional(journal):
    assert settings(journal, "# nothing yet\n") == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_read_as_text(journal, encoding):
    text = (
        "title: no\r\nurl: https://example.org/j\r\nauthors:\r\n  rin: {name: 燐, expect_every: 2d}"
    )
    assert settings(journal, text.encode(encoding)) == Settings(
        title="no",
        url="https://example.org/j/",
        authors={"rin": Author("燐", "", timedelta(2))},
        sources=Sources(base="/j/"),
    )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("aproval: required", "`approval`"),
        ("approval: yes", "optional or required"),
        ("approval:", "optional or required"),
        ("title: Again", "twice"),
        ("language: jp", "en or ja"),
        ("timezone: Asia", "Asia/Tokyo"),
        ("url: example.org", "https://"),
        ("theme: absent", "themes/"),
        ("authors: {rin: {expect_every: often}}", "2d"),
        ("authors: {rin: {nam: R}}", "`name`"),
        ("attachments: [md]", "refused"),
        ("authors: {rin: {model: [a, b]}}", "`model` is not text"),
        ('authors: {rin: "model:\u00a0m"}', "plain space"),
        ("ignore: [no_model]", "Did you mean `no-model`?"),
        ("ignore: [doubt]", "about privacy, or no code. Remove it."),
        ("ignore: [source-missing]", "cannot be ignored"),
        ("dialect: zola", "jekyll"),
        ("sources: [../a]", "Give each a name"),
        ("sources: {a: }", "no `path`"),
        ("sources: {a/b: ../a}", "cannot be a source's name"),
        ("sources: {a: ../a, b: ../a/}", "same path"),
        ("sources: {a: content}", "always read"),
        ("sources: {a: out/review}", "own folders"),
        ("```", "code fence"),
        ("language:\u00a0ja\nurl: x", "no-break"),
    ],
)
def test_a_bad_setting_names_its_line_and_remedy(journal, line, said):
    with pytest.raises(Refusal) as refusal:
        settings(journal, f"title: T\n{line}\n")
    (problem,) = refusal.value.problems
    assert (problem.line, said in problem.message) == (2, True)


def test_sources_ignore_and_an_authors_model_are_read(journal):
    found = settings(
        journal,
        """
        dialect: Obsidian
        image: og/{slug}.png
        sources:
          memory:
            path: ..\\work\\memory\\
            include: "2*.md"
            exclude: [./archive/, 'old\\drafts', Daily Notes, "Tides, 2026.md"]
            kind: Diary
            author: rin
            lang: ja
          blog: {path: ../posts, dialect: jekyll, permalink: "b/{year}/{slug}/", image: , model: m}
          日誌: notes
        authors: {rin: {model: example-1}}
        ignore: No-Model, link
        """,
    )
    image = "og/{slug}.png"
    assert found.sources.folders == (
        SourceFolder(dialect="obsidian", image=image),
        SourceFolder(
            "memory",
            "../work/memory",
            ("2*.md",),
            ("/archive/", "old/drafts", "Daily Notes", "Tides, 2026.md"),
            kind="diary",
            author="rin",
            lang="ja",
            dialect="plain",
            image=image,
        ),
        SourceFolder("blog", "../posts", model="m", dialect="jekyll", permalink="b/{year}/{slug}/"),
        SourceFolder("日誌", "notes", dialect="plain", image=image),
    )
    assert found.authors == {"rin": Author("rin", model="example-1")}
    assert found.ignore == ("no-model", "link")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("exlude: [a]", "`exclude`"),
        ("include:", "`include` is empty"),
        ("include: []", "`include` is empty"),
        ("include: *.md", "starts with * in quotes"),
        ("exclude: a/, b/", "several patterns"),
        ('exclude: "*.tmp, *.bak"', "several patterns"),
        ("exclude: a\n      b", "several patterns"),
        ("exclude: |\n      a\n      b", "several patterns"),
        ("exclude: “drafts/**”", "plain quotes"),
        ("exclude: drafts／**", "plain quotes"),
        ("exclude: -drafts", "a space after"),
        ('exclude: "*.{md,txt}"', "a list for"),
        ("exclude: ../a/drafts", "inside the source"),
        ("kind: notes", "diary or note"),
        ("lang: Japanese", "language tag"),
        ("permalink: /:year/:title/", "between braces"),
        ("permalink: blog/{slg}/", "`{slug}`"),
        ("permalink: blog/", "one address"),
        ("image: https://example.org/{slug}.png", "out of the site"),
    ],
)
def test_a_bad_setting_of_a_source_names_its_line_and_remedy(journal, line, said):
    with pytest.raises(Refusal) as refusal:
        settings(journal, f"sources:\n  a:\n    path: ../a\n    {line}\n")
    (problem,) = refusal.value.problems
    assert (problem.line, said in problem.message) == (4, True)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_path_that_the_locale_cannot_spell_is_reported(journal):
    journal.write("site/site.yaml", "sources: {a: ../作業}")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        "PYTHONUTF8=1. [settings]" in journal.process("check", env=os.environ | ascii_only).stdout
    )


def test_a_second_settings_file_is_not_passed_over(journal):
    journal.write("site/site.yml", "approval: required\n")
    with pytest.raises(Refusal, match=r"site\.yml"):
        load_settings(journal.root)


@pytest.mark.parametrize(
    ("line", "term"),
    [
        ("  Orchid Works  ", "Orchid Works"),
        ("- Orchid Works", "Orchid Works"),
        ("1. Orchid Works", "Orchid Works"),
        ("・蘭工房", "蘭工房"),
        ("「蘭工房」", "蘭工房"),
        ("“Orchid Works”", "Orchid Works"),
        ('"Works, Orchid",,', "Works, Orchid"),
        ("Orchid Works  # the client", "Orchid Works"),
        ("Orchid, Inc.", "Orchid, Inc."),
        ("#orchid", "#orchid"),
    ],
)
def test_a_word_list_gives_the_term_that_was_meant(journal, line, term):
    assert rules(journal, "names.txt", f"# Names\n\n{line}\r\n") == ([term], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\nOrchid, Tulip"),
        ("a.yaml", "terms:\n- match: 蘭、菊"),
        ("a.yaml", "patterns:\n- regex: Orchid #\\d+"),
    ],
)
def test_a_rule_that_may_hide_less_than_meant_is_reported(journal, name, text):
    assert rules(journal, name, text)[1] == [2]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Orchid\tTulip"),
        ("a.txt", "Orchid => a client"),
        ("a.txt", "- {match: Orchid, replace: O.}"),
        ("a.yaml", "terms:\n  - Tulip\n    - Orchid"),
        ("a.yaml", "terms:\n  - Tulip\n    Orchid"),
        ("a.yaml", "terms:\n  - |\n    Tulip\n    Orchid"),
        ("a.yaml", "terms:\n  - !Orchid Works"),
        ("a.yaml", "terms:\n  - #Orchid"),
        ("a.yaml", "terms:\n  - Orchid: O."),
        ("a.yaml", "terms: Orchid"),
        ("a.yaml", "term: [Orchid]"),
        ("a.yaml", "terms: [Orchid]\nterms: [Tulip]"),
        ("a.yaml", "terms: [Tulip]\n---\nterms: [Orchid]"),
        ("a.yaml", 'patterns:\n  - regex: "\\bOrchid\\b"'),
        ("a.yaml", "patterns:\n  - regex: /Orchid/i"),
        ("a.yaml", "patterns:\n  - regex: ‘Orchid’"),
        ("a.yaml", "patterns:\n  - regex: 'Orchid('"),
        ("a.csv", "Orchid"),
    ],
)
def test_a_rule_that_would_be_misread_is_refused_without_quoting_it(journal, name, text):
    with pytest.raises(Refusal) as refusal:
        rules(journal, name, text)
    assert "Orchid" not in str(refusal.value)
