"""What the finder takes for a name, in one text."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forklore.redact.names.grouping import grouped
from forklore.redact.names.mention import POSSIBLE
from forklore.redact.names.parts import parts_of
from forklore.redact.names.scan import mentions


def people(text):
    """Those that would hold an entry."""
    return [m.text for m in mentions(text) if m.kind == "person" and m.strength >= POSSIBLE]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Had lunch with Priya Raman today.", ["Priya Raman"]),
        ("Tomasz called about the invoice.", ["Tomasz"]),
        ("I met Okafor at the station.", ["Okafor"]),
        ("Oyelaran fixed the flaky test.", ["Oyelaran"]),
        ("Henrietta is coming tomorrow.", ["Henrietta"]),
        ("Will Turner fixed the bug.", ["Will Turner"]),
        ("Mark is away this week.", ["Mark"]),
        ("Sent the draft to Bill.", ["Bill"]),
        ("It was Nora Stone's idea.", ["Nora Stone"]),
        ("It went to Nora\nKowalski in the end.", ["Nora\nKowalski"]),
        ("Ask Anne-Marie O'Hara or Pieter van Dijk.", ["Anne-Marie O'Hara", "Pieter van Dijk"]),
        ("A letter from Ingrid K. Lindqvist.", ["Ingrid K. Lindqvist"]),
        ("José García wrote back.", ["José García"]),
        ("talked to ingrid about it", ["ingrid"]),
        ("## What Ingrid Learned Today", ["Ingrid"]),
        ("```\nReviewed by Ingrid Lindqvist\n```", ["Ingrid Lindqvist"]),
        ("戸田千鶴から連絡があった。", ["戸田千鶴"]),
        ("戸田 千鶴の資料を読んだ。", ["戸田 千鶴"]),
        ("西川部長に報告した。", ["西川"]),
        ("森と話した。", ["森"]),
        ("美咲と買い物に行った。", ["美咲"]),
        ("マイケル・オコナーがレビューした。", ["マイケル・オコナー"]),
        ("今日はIngridと話した。", ["Ingrid"]),
    ],
)
def test_an_ordinary_name_in_an_ordinary_sentence_is_a_person(text, names):
    assert people(text) == names


@pytest.mark.parametrize(
    "text",
    [
        "Will we need a backup? Mark the task as done. May is near.",
        "The tide came in. Nothing happened. Fixed a bug in the Scheduler.",
        "Deployed to Kubernetes on Monday. Claude and GitHub were slow in London.",
        "# Lessons Learned From Debugging Retries",
        "From: Monday\nEmail: desk@mail.example\nUser: Please go on.",
        "Call `HttpClient.Retry()` and read the README.",
        "たくさんの仕様を皆さんとお客様に説明した。お母さんも来た。お疲れ様。",
        "東京で会議。森林を歩いた。サーバーを再起動した。それもちゃんと確認した。",
    ],
)
def test_ordinary_words_are_nobody(text):
    assert people(text) == []


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("We saw Dr. Long.", "Long", "honorific"),
        ("Asked tanuki-san.", "tanuki", "honorific"),
        ("小鳥遊さんに聞いた。", "小鳥遊", "honorific"),
        ("昨日はみーちゃんが来た。", "みー", "honorific"),
        ("Sunny Day <sd@mail.example> wrote.", "Sunny Day", "address"),
        ("**Owner:** Quillon", "Quillon", "label"),
        ("担当：五十嵐", "五十嵐", "label"),
    ],
)
def test_what_stands_beside_a_word_makes_it_a_name(text, name, reason):
    assert [(m.text, m.reason) for m in mentions(text)] == [(name, reason)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Thanks, @tide_watch9.", [("handle", "@tide_watch9")]),
        ("連絡は@tidewatch9まで", [("handle", "@tidewatch9")]),
        ("See https://github.com/tidewatch9", [("handle", "tidewatch9")]),
        ("username: kz_tanuki", [("handle", "kz_tanuki")]),
        ("It runs on nas.attic.lan now.", [("host", "nas.attic.lan")]),
        ("See https://www.tidewatch.net/a.", [("host", "tidewatch.net")]),
        ("The chat id is 5839201.", [("id", "5839201")]),
        ("Sent to -1005839201746.", [("id", "1005839201746")]),
        ("Join https://discord.gg/aB3dE9.", [("other", "discord.gg/aB3dE9")]),
        ("https://a.example/reset/Xk29fLq0", [("other", "a.example/reset/Xk29fLq0")]),
        ("@property\ndef size(self): return self.app", []),
        ("Read build.py, @notes.md and https://docs.python.org/3/.", []),
        ("At 20260309134200, 1773063720: 583920174 bytes, or 1000000000.", []),
    ],
)
def test_handles_hosts_ids_and_links_are_told_from_code_dates_and_amounts(text, found):
    assert [(m.kind, m.text) for m in mentions(text)] == found


def forms(text):
    return [group.spellings for group in grouped(mentions(text))]


def test_the_forms_of_a_name_are_one_group_even_if_one_is_a_plain_word():
    text = "Nora Stone came. I gave Stone's map to Nora, and NORA STONE signed."
    assert [set(each) for each in forms(text)] == [{"Nora Stone", "Nora", "Stone"}]
    assert forms("戸田千鶴が来た。戸田さんは帰った。") == [("戸田千鶴", "戸田")]


def test_a_first_name_that_two_people_share_joins_neither():
    found = forms("Nora Stone met Nora Kowalski. Then Nora left.")
    assert sorted(found) == [("Nora",), ("Nora Kowalski",), ("Nora Stone",)]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Dr Pieter van Dijk", ("Pieter", "Dijk")),
        ("戸田千鶴", ("戸田", "千鶴")),
        ("Ingrid", ()),
        ("Blue Heron Ltd", ()),
        ("Project Green Window", ()),
        ("Issue #250", ()),
    ],
)
def test_only_a_persons_full_name_has_parts(name, parts):
    assert parts_of(name) == parts


PIECES = "戸田|千鶴|さん|ちゃん|・|マイケル|ｱ|"
PIECES += "Nora|Stone|Dr.|J.|van|@|a.lan|5839201746|`|\n| |-|'s|\0|ﷺ|İ"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=20).map("".join))
def test_mentions_are_pieces_of_the_text_in_order(text):
    end = 0
    for mention in mentions(text):
        assert mention.offset >= end and mention.text
        assert text[mention.offset : (end := mention.end)] == mention.text


def test_a_line_longer_than_the_dictionary_takes_is_searched_to_its_end():
    assert people("海を見て、" * 6000 + "戸田さんと話した") == ["戸田"]


def test_threads_may_look_for_japanese_names_at_once():
    """The server's requests do, beside a build."""
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(people, ["戸田さんと話した。今日は晴れていた。" * 50] * 20))
    assert found == [["戸田"] * 50] * 20
