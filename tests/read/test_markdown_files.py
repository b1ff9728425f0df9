import json
import os
import unicodedata

import pytest

from forklore.model import Mark
from forklore.read.claims import read_text
from forklore.read.source import Source


def read(text, name="n.md"):
    data = text if isinstance(text, bytes) else text.encode()
    return read_text(Source(f"content/{name}", "", "Asia/Tokyo", data))


def only(text, name="n.md", codes=()):
    reading = read(text, name)
    assert [problem.code for problem in reading.problems] == list(codes)
    (entry,) = reading.entries
    return entry


@pytest.mark.parametrize(
    ("name", "when"),
    [
        ("2026-02-07.md", "2026-02-07T00:00:00"),
        ("2026-02-07-a-walk.md", "2026-02-07T00:00:00"),
        ("2026/02/07.md", "2026-02-07T00:00:00"),
        ("2026/02-07-a-walk.md", "2026-02-07T00:00:00"),
        ("2026/02/07/2026-02-07.md", "2026-02-07T00:00:00"),
        ("2026-01-01/2026-02-07.md", "2026-02-07T00:00:00"),
        ("2026-02-07/16-45-00-123456.md", "2026-02-07T16:45:00"),
        ("20260207_164500.md", "2026-02-07T16:45:00"),
        ("2026年2月7日.md", "2026-02-07T00:00:00"),
        ("plans-for-2026.md", ""),
    ],
)
def test_the_date_falls_back_to_the_path(name, when):
    assert only("Text.", name).when[:19] == when


@pytest.mark.parametrize(
    ("written", "when"),
    [
        ("2026-02-03", "2026-02-03T00:00:00+09:00"),
        ('"2026-02-03"', "2026-02-03T00:00:00+09:00"),
        ("2026/2/3", "2026-02-03T00:00:00+09:00"),
        ("2026年2月3日(火) 午後9時", "2026-02-03T21:00:00+09:00"),
        ("Feb 3, 2026", "2026-02-03T00:00:00+09:00"),
        ("Tuesday, 3rd February 2026", "2026-02-03T00:00:00+09:00"),
        ("23/02/2026", "2026-02-23T00:00:00+09:00"),
        ("2026-02-03 21:00:00 +0530", "2026-02-03T21:00:00+05:30"),
        ("2026-02-03T21:00:00.5Z", "2026-02-03T21:00:00+00:00"),
        ("2026-02-03 12:15 AM EST", "2026-02-03T00:15:00-05:00"),
    ],
)
def test_dates_in_front_matter(written, when):
    assert only(f"---\ndate: {written}\n---\n").when == when


@pytest.mark.parametrize(
    "written", ["03/02/2026", "2026-02-30", "soon", "Marathon 3, 2026", "2026-02-03 9:00 CST"]
)
def test_a_doubtful_date_is_reported_and_not_used(written):
    assert only(f"---\ndate: {written}\n---\n", codes=["date"]).when == ""


@pytest.mark.parametrize(
    ("front", "field", "value"),
    [
        ("Title: no", "title", "no"),
        ("タイトル: 散歩", "title", "散歩"),
        ("session: 0123", "session", "0123"),
        ("description: Short.", "summary", "Short."),
        ("excerpt: B\nsummary: A", "summary", "A"),
        ("tags: [a, b c]", "tags", ("a", "b c")),
        ("tags: a, b、c", "tags", ("a", "b", "c")),
        ("tags: #a #b", "tags", ("a", "b")),
        ("tags:\n- a\n- a", "tags", ("a",)),
        ("instance: 燐-9（2周目）", "instance", "燐-9（2周目）"),
        ("after: 54d1/dbe8", "session", "54d1"),
        ("title: A %%hidden%% walk", "title", "A walk"),
    ],
)
def test_fields_are_read_as_text(front, field, value):
    assert getattr(only(f"---\n{front}\n---\nText."), field) == value


@pytest.mark.parametrize(
    "title", ["Mended: a lesson", "[WIP] notes", "[WIP]", "*Bold* move", "{x}"]
)
def test_an_unquoted_title_is_read_as_meant_with_a_warning(title):
    entry = only(f"---\ntitle: {title}\npublic: true\n---\n", codes=["unquoted"])
    assert (entry.title, entry.mark) == (title, Mark.PUBLIC)


def test_quotes_inside_quotes_are_read_as_meant():
    entry = only('---\nsummary: "She said "no" once"\n---\n', codes=["unquoted"])
    assert entry.summary == 'She said "no" once'


def test_a_session_in_prose_is_no_timeline():
    assert only("---\nsession: the late one\n---\n", codes=["session"]).session == ""


@pytest.mark.parametrize(
    ("name", "kind"),
    [("diary/a.md", "diary"), ("articles/x/a.md", "article"), ("misc/a.md", "note")],
)
def test_the_kind_comes_from_the_top_folder(name, kind):
    assert only("Text.", name).kind == kind


def test_bold_labels_under_the_title_are_metadata():
    entry = only("# T\n\n**Date:** Feb 3, 2026\n**Model**: m1\n**Visibility:** fog\n\nText.")
    assert (entry.when[:10], entry.model, entry.mark) == ("2026-02-03", "m1", Mark.NONE)
    assert entry.text.split() == ["#", "T", "**Visibility:**", "fog", "Text."]


@pytest.mark.parametrize(
    "passage", ["%%a%%", "％％a％％", "<think>a</think>", "＜think＞a＜/think＞"]
)
def test_a_private_passage_above_the_labels_does_not_hide_them(passage):
    assert only(f"# T\n{passage}\n**Model:** m1\n\nText.").model == "m1"


@pytest.mark.parametrize(
    "text", ["---\nA line.\n\n---\nMore.", "---\n\n# T\n\nNote: this\n", "---\nNote: a\n---\nb"]
)
def test_a_leading_rule_is_not_front_matter(text):
    assert only(text).text == text


TEXT = "---\ntitle: 雨の日\npublic: true\n---\nきょうは雨でした。\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_encodings_and_line_ends_give_the_same_entry(encoding, ending):
    data = TEXT.replace("\n", ending).encode(encoding)
    assert only(data, codes=["encoding"] * (encoding == "cp932")) == only(TEXT)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("euc_jp"),
        TEXT.encode("iso2022_jp"),
        TEXT.encode()[:-3],
        "José Núñez".encode("cp1252"),
    ],
)
def test_other_bytes_are_refused_not_garbled(data):
    reading = read(data)
    assert (reading.entries, [p.code for p in reading.problems]) == ((), ["encoding"])


def test_names_with_spaces_or_in_nfd_work(journal):
    journal.note(unicodedata.normalize("NFD", "日記/がっこう の話"))
    assert list(journal.listed("--public")) == ["日記/がっこう の話"]


@pytest.mark.parametrize(
    ("text", "title"),
    [("# Head\n\nText.", "Head"), ("Some first words.", "Some first words")],
)
def test_the_title_falls_back(journal, text, title):
    journal.write("content/n.md", text)
    assert journal.listed()["n"]["title"].rstrip(".") == title


def test_names_are_read_the_same_in_an_ascii_locale(journal):
    journal.note("日記")
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    listed = json.loads(journal.process("list", "--json", env=env).stdout)
    assert [row["key"] for row in listed] == ["日記"]


def test_a_conflict_is_an_error_unless_quoted_in_code(journal):
    conflict = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> other"
    journal.note("merged", conflict)
    journal.note("quoted", f"```\n{conflict}\n```")
    found = {(p.severity, p.file, p.line) for p in journal.problems("conflict")}
    assert found == {("error", "content/merged.md", 4), ("error", "content/merged.md", 8)}


def test_many_mild_doubts_do_not_hide_a_grave_one(journal):
    journal.note("n", "a <think> b\n\n" * 25 + "%% never closed")
    assert "error" in {problem.severity for problem in journal.problems()}


@pytest.mark.parametrize("name", ["plan.docx", "plain.txt", "server.log", ".hidden.md", "x.json"])
def test_a_file_that_nothing_reads_is_reported(journal, name):
    journal.write(f"content/{name}", "{}")
    assert [(p.severity, p.file) for p in journal.problems()] == [("warning", f"content/{name}")]
