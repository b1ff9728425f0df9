import pytest

from forklore.model import Mark
from forklore.read.claims import read_text
from forklore.read.source import Source


def read(text):
    return read_text(Source("content/n.md", "", "UTC", text.encode()))


def outcome(front, body="Text.\n"):
    reading = read(f"---\n{front}\n---\n{body}")
    return reading.entries[0].mark, [(p.severity, p.line) for p in reading.problems]


@pytest.mark.parametrize(
    "front",
    [
        "visibility: public",
        "visibility: 公開",
        "Visibility: 'PUBLIC'",
        'public: "True"',
        "public: yes",
        "publish: YES",
        "visibility: public\ndraft: false\nprivate: no",
        "visibility: public\nstatus: finished\npublished: 2026-01-01\nstats: true\ntoc: true",
        "visibility: public # at last",
        '{"visibility": "public"}',
    ],
)
def test_public_marks(front):
    assert outcome(front) == (Mark.PUBLIC, [])


@pytest.mark.parametrize(
    "front",
    [
        "visibility: private",
        "visibility: 非公開",
        "public: false",
        'public: "false"',
        "publish: No",
        "published: false",
        "private: true",
        "DRAFT: yes",
        "status: Draft",
    ],
)
def test_a_private_mark_wins_in_either_order(front):
    other = "publish: true" if front.startswith("visibility") else "visibility: public"
    assert outcome(f"{front}\n{other}") == outcome(f"{other}\n{front}") == (Mark.PRIVATE, [])


@pytest.mark.parametrize("front", ["title: T", "draft: false", "published: true", "status: public"])
def test_nothing_else_is_a_mark(front):
    assert outcome(front) == (Mark.NONE, [])


@pytest.mark.parametrize(
    ("front", "line"),
    [
        ("visibility: pubic", 2),
        ("visibility: true", 2),
        ("visibility:", 2),
        ("visibility: [public]", 2),
        ("public: 1", 2),
        ("publish: later", 2),
        ("public: true\nprivate: maybe", 3),
        ("public: true\ndraft: ture", 3),
        ("visibility: public\nVisibility: public", 3),
        ("public: true\ntitle: A\ntitle: B", 4),
        ("public: true\ntitle: A walk draft: true", 3),
        ('public: true\nmodel: "one\ndraft: true\nauthor: two"', 4),
        ("public: true\n<<: {draft: true}", 3),
        ("visibility:public", 2),
        ("visibility：public", 2),
    ],
)
def test_a_doubtful_mark_withholds_with_an_error(front, line):
    mark, problems = outcome(front)
    assert mark is Mark.BROKEN
    assert ("error", line) in problems


@pytest.mark.parametrize(
    "front",
    ["visiblity: public", "drat: true", "is_private: yes", "stauts: draft", "meta: {draft: true}"],
)
def test_a_near_miss_stays_private_with_a_warning(front):
    assert outcome(f"publish: true\n{front}") == (Mark.PRIVATE, [("warning", 3)])


@pytest.mark.parametrize(
    "body",
    [
        "**Visibility:** private\n\n---\n",
        "visibility: private\n\nThat line is all it takes.\n\n---\n",
        "```\n---\ndraft: true\n---\n```\n",
        "I wrote this:\n\ndraft: true\n---\n",
    ],
)
def test_words_in_the_body_are_no_mark(body):
    assert outcome("visibility: public", body) == (Mark.PUBLIC, [])
    assert read(body.replace("private", "public")).entries[0].mark is not Mark.PUBLIC


@pytest.mark.parametrize(
    "top",
    [
        "--\nvisibility: private\n---\n",
        "visibility: private\n---\n",
        "# Title\n---\ndraft: true\n---\n",
        "# Title\n+++\ndraft = true\n+++\n",
        "---\nvisibility: public\n---\n---\ndraft: true\n---\n",
    ],
)
def test_private_in_displaced_front_matter_still_holds(top):
    reading = read(top + "[2026-03-09 10:00:00][s:a][public] Text.\n")
    assert {entry.mark for entry in reading.entries} == {Mark.PRIVATE}
    assert "near-mark" in {problem.code for problem in reading.problems}


def test_public_in_displaced_front_matter_is_explained():
    reading = read("# Title\n\n---\nvisibility: public\n---\nText.\n")
    assert reading.entries[0].mark is Mark.NONE
    assert [(p.code, p.line) for p in reading.problems] == [("near-mark", 4)]


def test_with_approval_required_a_mark_is_only_a_request(journal):
    journal.write("site/site.yaml", "approval: required\n")
    journal.note("n")
    assert journal.listed("--public") == {}


def test_faults_in_text_that_stays_private_are_only_warnings(journal):
    body = "::: private\nopen\n\n<<<<<<< HEAD\n"
    journal.note("kept", body, visibility=None)
    journal.note("shown", body)
    found = {(p.file, p.severity) for p in journal.problems()}
    assert found == {("content/kept.md", "warning"), ("content/shown.md", "error")}
