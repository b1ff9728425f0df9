"""The forms in which one term is looked for: as listed, written out, and with its words turned."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from forklore.redact.letters import written_out
from forklore.redact.readings import KANA, KANJI
from forklore.redact.spelling import COMMAS, fold

# These end the name of a firm or a person, often after a comma, and stay last in any order.
SUFFIX = (
    r"(?:inc|incorporated|ltd|limited|llc|llp|l\.l\.c|l\.?p|plc|co|corp|gmbh|ag|s\.?a|n\.?v|b\.?v"
    r"|k\.?k|pty|pte|p\.?c|jr|sr|ii|iii|iv|ph\.?d|m\.?d|esq)\b\.?"
)
_SUFFIX = re.compile(SUFFIX, re.IGNORECASE)
_WORDS = re.compile(rf"[^\s{COMMAS}・･·]+")
_RUNS = re.compile(r"[^\W_]+")
_THOUSANDS = re.compile(r"(?<=\d)(?=(?:\d{3}){1,6}(?!\d))")
_JAPANESE = f"[{KANJI}{KANA}]+"
_KANJI = f"[{KANJI}]"
_LETTER = re.compile(".[\u3099\u309a]?")
_MOST_WORDS = 5
_LONGEST_UNSPACED = 8
_UNMISTAKABLE = 9  # a term of several words and this many letters is found even inside a word


@dataclass(frozen=True, slots=True)
class TermForm:
    """Positions count the characters of `folded`."""

    folded: str
    gaps: tuple[int, ...]  # where a comma may stand: 田中 is not in 秋田、中国
    unmistakable: bool = False
    turned: bool = False
    joint: int = 0  # where the text must show a gap, if it must: Ed Mark is not in "marked"


def forms_of(term: str) -> list[TermForm]:
    """The first is the term as listed."""
    forms: dict[str, TermForm] = {}
    for text in (term, written_out(term)):
        if fold(text) not in forms:
            for form in _orders(text):
                forms.setdefault(form.folded, form)
    return [form for form in forms.values() if form.folded]


def _orders(text: str) -> Iterator[TermForm]:
    folded = fold(text)
    long = len(folded) >= _UNMISTAKABLE and " " in text
    yield TermForm(folded, _gaps(text), long)
    words = [word for word in _WORDS.findall(text) if fold(word)]
    suffixes: list[str] = []
    while words[1:] and _SUFFIX.fullmatch(words[-1]):
        suffixes.insert(0, words.pop())
    japanese = _is_japanese(folded)
    if japanese and len(words) == 1:
        yield from _turned_anywhere(folded)
    elif len(words) <= _MOST_WORDS and not any(map(str.isdigit, folded)):
        for n in range(1, len(words)):
            turned = " ".join([*words[n:], *words[:n], *suffixes])
            first, second = (len(fold("".join(part))) for part in (words[n:], words[:n]))
            distinct = (first + second if japanese else min(first, second)) >= 3
            yield TermForm(fold(turned), _gaps(turned), long, True, 0 if distinct else first)


def _turned_anywhere(folded: str) -> Iterator[TermForm]:
    """Nothing says where the family name in 戸田千鶴 ends, so the text has to: 千鶴 戸田."""
    letters = _LETTER.findall(folded)
    if 3 <= len(letters) <= _LONGEST_UNSPACED:
        for n in range(1, len(letters)):
            if all(part[1:] or re.match(_KANJI, part[0]) for part in (letters[n:], letters[:n])):
                first, second = "".join(letters[n:]), "".join(letters[:n])
                yield TermForm(first + second, (len(first),), turned=True, joint=len(first))


def _is_japanese(folded: str) -> bool:
    return not folded.isascii() and bool(re.fullmatch(_JAPANESE, folded))


def _gaps(text: str) -> tuple[int, ...]:
    folded = fold(text)
    gaps = [len(fold(text[: run.end()])) for run in _RUNS.finditer(text)]
    gaps += accumulate(len(fold(word)) for word in _WORDS.findall(text))
    gaps += (found.start() for found in _THOUSANDS.finditer(folded))
    if _is_japanese(folded):
        gaps += range(2, len(folded) - 1)
    return tuple(sorted(set(gaps)))
