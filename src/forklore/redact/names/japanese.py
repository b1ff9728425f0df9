"""People in Japanese text, by Sudachi's parts of speech."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from forklore.redact.names.mention import JAPANESE, LIKELY, Mention

# A sentence, cut short if need be: Sudachi refuses more than 49,149 bytes.
_SENTENCE = re.compile(r"[^\n。]{1,2000}")
_KATAKANA = re.compile(r"[ァ-ヺーｦ-ﾟ]+")
_KANJI = re.compile(r"[㐀-鿿豈-﫿々ヶノ]+")
_FOREIGN = re.compile(
    r"(?<![ァ-ヺー])[ァ-ヺ][ァ-ヺー]{0,20}(?:[・=＝](?:[A-Z][.・]){0,3}[ァ-ヺ][ァ-ヺー]{0,20}){0,5}"
)
_SEPARATOR = re.compile(r"[・=＝\s]+")
_HONORIFICS = frozenset({"さん", "様", "さま", "氏", "くん", "君", "ちゃん", "先生", "殿", "先輩"})


class _Morpheme(NamedTuple):
    text: str
    start: int
    end: int
    role: str  # surname, given, person, place, proper, unknown, noun, affix, or empty


@cache
def _tokenizer() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small").create()


def _morphemes(sentence: str) -> list[_Morpheme]:
    found = []
    for each in _tokenizer().tokenize(sentence):
        kind, sort, proper, part = each.part_of_speech()[:4]
        if proper == "人名":
            role = {"姓": "surname", "名": "given"}.get(part, "person")
        elif sort == "固有名詞":
            role = "place" if proper == "地名" else "proper"
        elif kind == "名詞" and sort != "数詞":
            role = "unknown" if each.is_oov() else "noun"
        else:
            role = "affix" if kind in ("接尾辞", "接頭辞") or sort == "数詞" else ""
        found.append(_Morpheme(each.surface(), each.begin(), each.end(), role))
    return found


_PERSONAL = ("surname", "given", "person")


def people(text: str) -> Iterator[Mention]:
    for sentence in _SENTENCE.finditer(text):
        if JAPANESE.search(sentence[0]):
            words, n = _morphemes(sentence[0]), 0
            while n < len(words):
                first = n
                while (
                    n < len(words) and words[n].role in _PERSONAL and JAPANESE.match(words[n].text)
                ):
                    n += 1
                if n > first:
                    name = sentence[0][words[first].start : words[n - 1].end]
                    parts = tuple(w.text for w in words[first:n]) if n > first + 1 else ()
                    yield Mention(
                        name, "person", sentence.start() + words[first].start, LIKELY, "", parts
                    )
                else:
                    n += 1


def parts_of(name: str) -> tuple[str, ...]:
    parts = _SEPARATOR.split(name.strip())
    if len(parts) == 1 and len(name) < 12:
        parts = [word.text for word in _morphemes(name) if word.role in _PERSONAL]
    return tuple(part for part in parts if part and part != name)
