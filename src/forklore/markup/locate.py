"""Finding a passage by its letters alone, whether it was copied from the source or from a page."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from html import unescape
from itertools import chain, takewhile
from operator import eq

CONTEXT = 24  # letters
_SHORT = 6  # letters. Fewer are found inside too many other words
_ENDS = 10  # letters
_NO_LETTERS = re.compile(r"[^\w\u3099\u309a]+")
# Scripts that are written without spaces have no words to keep whole.
_SPACED = r"[^\W_\u0e00-\u0eff\u2e80-\ud7ff\uf900-\ufaff\uff66-\uffdc\U00020000-\U0003ffff]"
_IN_A_WORD = re.compile(rf"(?<={_SPACED}|[\u0300-\u036f])(?={_SPACED}|[\u0300-\u036f])")
TARGET = r"\((?:[^()\n]|\([^()\n]{0,500}\)){0,2000}\)"
TAG = r"</?[A-Za-z]+(?:\s[^<>]{0,2000}|/)?>"
ENTITY = r"&#?\w{2,31};"
_UNSEEN = re.compile(
    rf"!\[[^\[\]]{{0,1000}}\]{TARGET}|(?<=\]){TARGET}|(?<=\])\[[^\[\]\n]{{1,100}}\]|\[[\^!]\S{{1,50}}?\]"
    rf"|\[\[[^\[\]|\n]{{1,500}}\||{TAG}|(?P<entity>{ENTITY})"
    r"|^[ \t>]*(?:(?:\d+[.)]|[-*+])[ \t]+(?:\[[xX]\])?|(?:```|~~~|:::)[^`\n]*$)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Locus:
    start: int
    end: int
    before: str  # letters
    after: str


def letters(text: str) -> str:
    """Without case, width, accents, spaces and signs."""
    return _NO_LETTERS.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("_", "")


_letters_of = cache(letters)


@dataclass(frozen=True)
class Spelling:
    """The letters of `text`, which has each character where the source has it."""

    text: str

    @cached_property
    def letters(self) -> str:
        return letters(self.text)

    @cached_property
    def offsets(self) -> list[int]:
        return [n for n, char in enumerate(self.text) for _ in _letters_of(char)]

    def occurrence(self, first: int, stop: int) -> Locus:
        before, after = self.letters[:first][-CONTEXT:], self.letters[stop : stop + CONTEXT]
        return Locus(self.offsets[first], self.offsets[stop - 1] + 1, before, after)

    def occurrences(self, wanted: str) -> Iterator[Locus]:
        at = self.letters.find(wanted) if wanted else -1
        while at >= 0:
            yield self.occurrence(at, at + len(wanted))
            at = self.letters.find(wanted, at + 1)


def spellings(text: str) -> list[Spelling]:
    """As it is written, and as a page shows it."""
    return [Spelling(each) for each in dict.fromkeys((text, _UNSEEN.sub(_as_seen, text)))]


def _as_seen(found: re.Match[str]) -> str:
    return (unescape(found[0]) if found["entity"] else "").ljust(len(found[0]))


def occurrences(text: str, passage: str) -> list[Locus]:
    """In order. They may overlap."""
    wanted = letters(passage)
    found = {
        (each.start, each.end): each
        for spelling in reversed(spellings(text))
        for each in spelling.occurrences(wanted)
        if len(wanted) >= _SHORT
        or whole_words(text, each.start, each.end) == (each.start, each.end)
    }
    return [found[span] for span in sorted(found)]


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    while _IN_A_WORD.match(text, start):
        start -= 1
    while _IN_A_WORD.match(text, end):
        end += 1
    return start, end


def as_written(text: str, selection: str) -> str | None:
    """`selection`, or else the stretch of `text` that it must have been made from."""
    plain = re.sub(r"\[\d+\]", "", selection)  # a page numbers its footnotes
    for each in (selection, plain):
        if occurrences(text, each):
            return each
    wanted, both = letters(plain), spellings(text)
    in_a_word = (each for spelling in both for each in spelling.occurrences(wanted))
    for found in chain(in_a_word, *(_by_its_ends(spelling, wanted) for spelling in both)):
        before, after = signs_around(plain)
        return before + text[slice(*whole_words(text, found.start, found.end))] + after
    return None


def signs_around(passage: str) -> tuple[str, str]:
    """What stands before its first letter, and after its last."""
    offsets = Spelling(passage).offsets
    return passage[: offsets[0]], passage[offsets[-1] + 1 :]


def _by_its_ends(spelling: Spelling, wanted: str) -> Iterator[Locus]:
    """A page has other words in the middle: a link's title, a mask, or a private passage."""
    own = spelling.letters
    first = _only_start(own, wanted)
    last = _only_start(own[::-1], wanted[::-1])
    if first >= 0 and last >= 0 and 2 * _ENDS <= len(own) - last - first <= 2 * len(wanted):
        yield spelling.occurrence(first, len(own) - last)


def _only_start(own: str, wanted: str) -> int:
    """Where the longest beginning of `wanted` is, if that is one place."""
    starts = (found.start() for found in re.finditer(f"(?={re.escape(wanted[:_ENDS])})", own))
    lengths = {at: len(list(takewhile(bool, map(eq, own[at:], wanted)))) for at in starts}
    longest = max(lengths.values(), default=0)
    best = [at for at, length in lengths.items() if length == longest]
    return best[0] if len(best) == 1 and longest >= _ENDS else -1
