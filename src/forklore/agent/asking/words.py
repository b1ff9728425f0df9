"""Text as SQLite's full-text index takes it, and a question as the terms to look up.

Japanese has no spaces, so each character is a token and a word is a phrase of them. That finds a
word of any length, and needs no dictionary to index. Only the question is parsed for its words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from forklore.support.names import folded

TOKENIZER = "porter unicode61 remove_diacritics 2"
_WIDE = "々〆ぁ-ゖァ-ヺー㐀-鿿豈-﫿가-힣"
# Not compiled here: each takes a fiftieth of the time that a question has.
_WIDE_RUN, _KANJI = f"[{_WIDE}]+", "[々㐀-鿿]"
_DAY = re.compile(r"(\d{4})[-/年](\d\d?)[-/月](\d\d?)日?")
_OF_A_DATE = re.compile(r"\d+[年月日]")
_NUMBERED = re.compile(r"\b[a-z]+ #?\d+\b")  # "day 15" is more than a day and a 15
_MOST_TERMS = 24
_MONTHS = "january february march april may june july august september october november december"
_SAY_NOTHING = """
    a about after again all also am an and any are as at be because been before being both but
    by can could d did didn do does doesn doing don during each for from had has have having he
    her hers him his how i if in into is it its just kind likely ll m many me mention mentioned
    might more most much my no not of on one or other our out re s said say she should so some
    such t than that the their them then there these they thing things this those to too type up
    us ve very was we were what when where which while who whom whose why will with would you
    your
    ある いい いう いく いくつ いくら いつ いる おく くらい くる くれる くん ぐらい
    こと ころ さん しまう する ため ちゃん つく できる とき ところ どれ ない なに なる
    なん ほう みる もの もらう やる よい よう 何 方 時 言う 頃
"""
_EMPTY = frozenset(_SAY_NOTHING.split())
# The stemmer does not know these, and a question has the first form where the record has another.
_FORMS = """
    begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught
    child/children choose/chose/chosen come/came draw/drew/drawn drive/drove/driven
    eat/ate/eaten fall/fell/fallen feel/felt find/found fly/flew/flown forget/forgot/forgotten
    get/got give/gave/given go/went/gone/going grow/grew/grown hear/heard hold/held keep/kept
    know/knew/known lead/led leave/left lose/lost make/made meet/met pay/paid ride/rode run/ran
    see/saw/seen sell/sold send/sent sing/sang sleep/slept speak/spoke/spoken spend/spent
    take/took/taken teach/taught tell/told think/thought throw/threw/thrown wear/wore/worn
    win/won write/wrote/written
"""
_IRREGULAR = {form: forms.split("/") for forms in _FORMS.split() for form in forms.split("/")}


@dataclass(frozen=True)
class Sought:
    word: str  # as the question has it
    query: str  # in FTS5's syntax; every string in it is quoted
    weight: float = 1  # below 1 for a part of a word, or a pair


def tokens(text: str) -> str:
    text = folded(text)
    return text if text.isascii() else re.sub(_WIDE_RUN, lambda run: f" {' '.join(run[0])} ", text)


def of_time(time: datetime) -> str:
    """A question may name a month or a day."""
    month = _MONTHS.split()[time.month - 1]
    return f"{time.year} {month} {time.day} {time.year}年{time.month}月{time.day}日"


def sought(question: str) -> list[Sought]:
    text = folded(question)
    days = [_day(*found) for found in _DAY.findall(text)]
    text = _DAY.sub(",", text)
    days += (_term(part, [part]) for part in _OF_A_DATE.findall(text))
    text = _OF_A_DATE.sub(",", text)
    wide = [] if text.isascii() else re.findall(_WIDE_RUN, text)
    words = re.findall(r"[^\W_]+", re.sub(_WIDE_RUN, " ", text) if wide else text)
    found = [*days, *(_term(word, _forms(word)) for word in words if word not in _EMPTY)]
    found += _japanese(text) if wide else ()
    found = found or [_term(word, [word]) for word in (*words, *wide)]
    found += (_term(pair, [pair], 0.9) for pair in _NUMBERED.findall(text))
    return list({term.query: term for term in reversed(found)}.values())[::-1][:_MOST_TERMS]


def _forms(word: str) -> list[str]:
    """The stemmer takes the s of "bus" for a plural, and so parts it from "buses"."""
    if found := re.fullmatch(r"(bus|.{3,}us)(?:es|ed|ing)?", word):
        return [word, found[1], f"{found[1]}es"]
    return _IRREGULAR.get(word, [word])


def _day(year: str, month: str, day: str) -> Sought:
    iso = f"{year}-{int(month):02}-{int(day):02}"
    return _term(iso, [iso, f"{year}年{int(month)}月{int(day)}日"])


def _term(word: str, forms: list[str], weight: float = 1) -> Sought:
    phrases = (tokens(form).replace('"', " ").strip() for form in dict.fromkeys(forms))
    return Sought(word, " OR ".join(f'"{phrase}"' for phrase in phrases), weight)


def _japanese(text: str) -> Iterator[Sought]:
    from forklore.redact.names.morphemes import dictionary

    parts = []
    for each in dictionary().tokenizer().tokenize(text):
        word, plain, kind = each.surface(), each.dictionary_form(), each.part_of_speech()[0]
        if not re.fullmatch(_WIDE_RUN, word) or plain in _EMPTY:
            continue
        forms = [word, each.normalized_form()]
        if kind in ("動詞", "形容詞"):  # without the ending, which changes
            stems = (form[:-1] for form in (plain, each.normalized_form()))
            yield _term(
                plain, [stem for stem in stems if stem[1:] or re.match(_KANJI, stem)] or [word]
            )
        elif kind in ("名詞", "形状詞", "副詞", "接尾辞", "接頭辞") and (
            word[1:] or re.match(_KANJI, word)
        ):
            yield _term(word, forms, 0.5 if kind.endswith("辞") else 1)
            parts += re.findall(_KANJI, word) if word[1:] else []
    yield from (_term(kanji, [kanji], 0.25) for kanji in parts)
