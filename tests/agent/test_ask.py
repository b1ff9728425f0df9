import json
import sys
import time
from contextlib import suppress

import pytest
from conftest import Journal
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.agent.asking import answers, catalogue, meaning
from forklore.agent.asking.pieces import pieces
from forklore.agent.workplace import open_workplace
from forklore.support.local import locked

SMALL_MODEL = "Xenova/all-MiniLM-L6-v2"
NOTES = {
    "tides": "The gauge was calibrated against the harbour wall.",
    "shopping": "We bought two oranges and a bicycle.",
    "cat": "隣の猫が台帳の上で寝ていた。",
    "apple": "りんごを食べながら、サーバーの設定を書き直した。",
    "kyoto": "京都で古い地図を探す。",
    "tokyo": "東京の都合で会議が延びた。",
}


@pytest.fixture
def notes(journal):
    for key, text in NOTES.items():
        journal.note(key, text, date="2026-03-09")
    return journal


def ask(journal, question, *flags):
    done = journal.run("recall", "--ask", question, "--json", *flags)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def keys(journal, question, *flags):
    return [each["key"] for each in ask(journal, question, *flags)]


@pytest.mark.parametrize(
    "question, key",
    [
        ("How do we calibrate gauges?", "tides"),
        ("What did we buy?", "shopping"),
        ("ＨＡＲＢＯＵＲ", "tides"),
        ("猫はどこで寝る？", "cat"),
        ("台帳", "cat"),
        ("りんごを食べたのはいつ？", "apple"),
        ("ｻｰﾊﾞｰ", "apple"),
        ("京都では何を探した？", "kyoto"),
    ],
)
def test_a_question_finds_its_words_in_other_forms(notes, question, key):
    best = ask(notes, question)[0]
    assert (best["key"], best["time"], best["text"], best["poor"]) == (
        key,
        "2026-03-09",
        NOTES[key],
        False,
    )


@pytest.mark.parametrize(
    "question", ["What happened on 2026-02-14?", "2026年2月14日は？", "Day 15"]
)
def test_a_question_can_name_a_day(journal, question):
    journal.note("right", "Rain, and much else besides.", date="2026-02-14", title="Day 15")
    journal.note("wrong", "15 of 14 on day 2, 02 in 2026.", date="2026-06-14", title="Day 35")
    journal.note("other", "Sun.", date="2026-02-01")
    assert keys(journal, question)[0] == "right"


def test_a_passage_is_a_part_of_its_file(journal):
    sections = [f"## Part {n}\n\n" + "Nothing much happened here. " * 20 for n in range(9)]
    sections[4] += "\n\n## The lamp\n\nIt needs paraffin."
    journal.note("long", "\n\n".join(sections))
    assert (
        ask(journal, "paraffin", "--limit", "1")[0]["text"] == "## The lamp\n\nIt needs paraffin."
    )


@given(
    st.lists(st.sampled_from(["# h", "\n", "\n\n", "```", "word ", "文。", "x" * 800, "あ" * 300]))
)
def test_passages_hold_all_of_a_text_in_order_and_are_short(parts):
    text = "".join(parts)
    found = [piece for _, piece in pieces(text)]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(0 < len(each.encode()) <= 1000 for each in found)


def test_an_answer_is_found_by_its_question_across_a_ping(notes):
    notes.write(
        "content/a.log",
        "[2026-03-09 09:00:00][s:s][c:a][p:null] Where is the spare lantern?\n"
        "[2026-03-09 09:01:00][s:s][c:p][p:a][PING]\n"
        "[2026-03-09 09:02:00][s:s][c:b][p:p] Under the stairs.\n",
    )
    found = {each["key"]: each["time"] for each in ask(notes, "spare lantern")}
    assert found == {"s/a": "2026-03-09T09:00:00+00:00", "s/b": "2026-03-09T09:02:00+00:00"}


def test_a_poor_match_and_no_match_are_said_to_be_so(notes):
    printed = notes.run("recall", "--ask", "Which zebra escaped from the harbour circus?").stdout
    assert "Only poor matches" in printed
    assert "In no passage: zebra, escaped, circus." in printed
    assert "tides | 2026-03-09 | poor match\n" in printed
    assert "No match" in notes.run("recall", "--ask", "zebra").stdout
    assert keys(notes, "zebra") == []


@pytest.mark.parametrize(
    "question",
    ['"', "a OR", "NEAR(x y)", "text: *", "'; DROP TABLE words;--", "ー", "🙂", "\udcff", "_"],
)
def test_a_question_is_only_text(notes, question):
    assert "tides" not in keys(notes, question)
    assert keys(notes, "harbour") == ["tides"]


def test_a_question_past_the_limit_is_refused(notes):
    assert "over the limit" in notes.run("recall", "--ask", "word " * 500).stderr


def test_author_days_budget_and_expiry_hold(journal):
    journal.note("old", "Oranges.", author="rin", date="2020-01-01", kind="state", expires="1d")
    journal.run("log", "--author", "ash", "Oranges again. " * 20)
    assert [(e["key"], e["expired"]) for e in ask(journal, "oranges", "--author", "RIN")] == [
        ("old", True)
    ]
    assert [key != "old" for key in keys(journal, "oranges", "--days", "2")] == [True]
    printed = journal.run("recall", "--ask", "oranges", "--budget", "150").stdout
    assert (len(printed) <= 150, "Left out for the budget" in printed) == (True, True)


EDITS = st.tuples(
    st.sampled_from(["a.md", "a.markdown", "b.md", "d/c.md", "e.log"]),
    st.sampled_from([None, "gulls", "gulls and terns", "terns\n\n## Later\n\n鴎"]),
    st.sampled_from(["2026-03-01", "2026-03-02"]),
)


@settings(max_examples=15)
@given(st.lists(EDITS, min_size=2, max_size=5))
def test_after_any_edits_the_index_answers_as_a_new_one_does(tmp_path_factory, edits):
    journal = Journal(tmp_path_factory.mktemp("edits"))
    for name, text, day in edits:
        head = f"[{day} 09:00:00][s:s] " if name.endswith("log") else f"---\ndate: {day}\n---\n"
        path = journal.write(f"content/{name}", f"{head}{text}")
        if text is None:
            path.unlink()
        time.sleep(0.06)  # so that its times are trusted
        followed = ask(journal, "gulls terns 鴎")
    catalogue.discard(journal.root / ".forklore/recall.db")
    assert ask(journal, "gulls terns 鴎") == followed


def test_an_index_that_is_behind_or_a_file_that_is_unreadable_is_said(notes):
    notes.write("content/lost.md", b"\0\1\2")
    time.sleep(0.1)
    for _ in range(2):
        assert "Unreadable, not erased: content/lost.md" in notes.run("recall", "--ask", "x").stdout
    notes.note("new", "A new harbour.")
    with locked(notes.root, name="recall.lock"):
        done = notes.process("recall", "--ask", "harbour", "--json")
    assert ("index is behind" in done.stderr, len(json.loads(done.stdout))) == (True, 1)
    assert sorted(keys(notes, "harbour")) == ["new", "tides"]


def test_a_damaged_index_or_none_at_all_changes_no_answer(notes):
    before = ask(notes, "harbour")
    notes.write(".forklore/recall.db", b"rubbish" * 1000)
    assert ask(notes, "harbour") == before
    (notes.root / ".forklore").rename(notes.root / "away")
    notes.write(".forklore", "not a folder")
    assert ask(notes, "harbour") == before


def test_without_the_extra_or_the_model_the_words_answer_and_it_is_said(notes, monkeypatch):
    notes.write("site/site.yaml", "meaning: ./no-such/folder\n")
    assert "By words alone: `./no-such/folder`" in notes.run("recall", "--ask", "harbour").stdout
    monkeypatch.setitem(sys.modules, "forklore.agent.asking.encoder", None)
    printed = notes.run("recall", "--ask", "harbour").stdout
    assert ("pip install '.[meaning]'" in printed, "\ntides | " in printed) == (True, True)


@pytest.fixture
def by_meaning(notes):
    """Downloads 23 MB from Hugging Face, once."""
    notes.write("site/site.yaml", f"meaning: {SMALL_MODEL}\n")
    done = notes.run("recall", "--index")
    if "gave no onnx" in done.stderr:
        pytest.skip(f"{SMALL_MODEL} cannot be downloaded here.")
    assert done.exit_code == 0, done.output
    return notes


def test_meaning_finds_what_shares_no_word_and_follows_edits(by_meaning):
    assert keys(by_meaning, "purchasing citrus fruit")[0] == "shopping"
    by_meaning.note("pet", "The puppy barked all night.")
    assert keys(by_meaning, "noisy dog")[0] == "pet"
    (by_meaning.root / "content/pet.md").unlink()
    assert "pet" not in keys(by_meaning, "noisy dog")


def test_a_model_can_be_a_folder(by_meaning):
    from huggingface_hub import hf_hub_download

    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        with open(hf_hub_download(SMALL_MODEL, name, local_files_only=True), "rb") as stream:
            by_meaning.write(f"model/{name}", stream.read())
    by_meaning.write("site/site.yaml", "meaning: model\n")
    assert keys(by_meaning, "purchasing citrus fruit")[0] == "shopping"
    by_meaning.write("model/onnx/model_quantized.onnx", "rubbish")
    assert "cannot be loaded" in by_meaning.run("recall", "--index").stderr


def test_indexing_goes_on_where_it_was_stopped_and_is_said_to_be_behind(by_meaning, monkeypatch):
    for n in range(40):
        by_meaning.note(f"n{n}", f"Note number {n}.")
    steps = []

    def progress(step, done, total):
        steps.extend([(done, total)] * (step == "indexing meaning"))
        if len(steps) == 2:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        answers.index_all(open_workplace(by_meaning.root), progress)
    monkeypatch.setattr(meaning, "_SECONDS_A_QUESTION", 0)
    assert "behind: 24 passages" in by_meaning.run("recall", "--ask", "note").stdout
    answers.index_all(open_workplace(by_meaning.root), progress)
    assert steps == [(6, 46), (22, 46), (22, 46), (38, 46)]
