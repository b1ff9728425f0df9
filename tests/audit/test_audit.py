import gzip

import pytest

from forklore.prepare import parsing, tokens

RULES = "terms: [Hanako Yamada, 山田花子]\n"


@pytest.mark.parametrize("body", ["Met **Hanako** Yamada.", "[x](https://a.example/山田花子)"])
def test_the_audit_catches_what_a_broken_redactor_lets_through(journal, monkeypatch, body):
    journal.write("redaction/rules.yaml", RULES)
    journal.note("n", title="T")
    journal.publish()
    before = journal.files()
    monkeypatch.setattr(parsing, "match", lambda found, _: tokens.Matches(found, [], []))
    journal.note("n", body, title="T")
    result = journal.build(keep_going=True, jobs=1)
    assert not result.ok and journal.files() == before
    assert [(p.code, p.file) for p in result.problems] == [("audit", "out/public/n/index.html")]
    assert "redaction/rules.yaml:1" in result.problems[0].message
    assert "Yamada" not in str(result.problems) and "花子" not in str(result.problems)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("site/static/a.txt", "ghp_" + "a1B2" * 9),
        ("site/static/a.txt", "山田花子さん".encode("cp932")),
        ("site/static/a.txt", "山田花子さん".encode("iso2022_jp")),
        ("site/static/a.txt", "Hanako Yamada".encode("utf-16")),
        ("site/static/a.json", '{"a": "\\u5c71\\u7530\\u82b1\\u5b50"}'),
        ("site/static/a.html", "<p>Hana<b>ko</b>&nbsp;Yamada</p>"),
        ("site/static/a.html", "<!-- Hanako Yamada -->"),
        ("site/static/a.html", '<p data-by="hanako_yamada"></p>'),
        (
            "site/static/a.svg",
            '<svg xmlns="http://www.w3.org/2000/svg"><text>山田花子</text></svg>',
        ),
        ("site/static/a.txt.gz", gzip.compress(b"Hanako Yamada")),
        ("site/static/hanako-yamada/a.txt", "Nothing."),
        ("themes/mine/static/custom.css", "/* by Hanako Yamada */"),
        ("themes/mine/templates/home.html", "<p>{{ 'Hanako' }} {{ 'Yamada' }}</p>"),
    ],
    ids=lambda value: value if isinstance(value, str) and "/" in value[:7] else "",
)
def test_a_term_or_secret_in_static_files_or_a_theme_stops_the_build(journal, name, data):
    journal.write("redaction/rules.yaml", RULES)
    journal.write("site/site.yaml", "theme: mine")
    journal.write("themes/mine/README.md", "")
    journal.write(name, data)
    result = journal.build(keep_going=True)
    assert not result.ok and not journal.files()
    assert [problem.code for problem in result.problems] == ["audit"]
    assert "yamada" not in str(result.problems).lower()
    assert journal.problems("audit")


@pytest.mark.parametrize(
    "name",
    [
        "Mark",
        "Ken",
        "Ann",
        "May",
        "Grace",
        "Lane",
        "Dot",
        "Max",
        "森",
        "ノア",
        "リン",
        "Ai",
        "Page",
        "月",
    ],
)
def test_a_common_name_does_not_clash_with_the_built_in_theme(journal, name):
    journal.write("redaction/rules.yaml", f"terms: [{name}]")
    journal.write("site/site.yaml", f"language: {'en' if name.isascii() else 'ja'}")
    for n in range(21):
        journal.note(f"home/notes/{n}")
    journal.note("n", f"{name} has a token.", date="2026-05-01", tags="a", author="b")
    record = "[2026-05-01 10:00:00][s:s][c:{}][p:{}][public] x\n".format
    journal.write("content/a.log", record("a", "null") + record("b", "a") + record("c", "a"))
    assert journal.publish(search=True).redactions == 1


def test_a_broken_internal_link_is_a_warning(journal):
    journal.write("site/static/a.html", '<a href="gone.html">x</a><a href="tags/">y</a>')
    [problem] = journal.publish().problems
    assert (problem.code, problem.file) == ("broken-link", "site/static/a.html")
    assert "gone.html" in problem.message
