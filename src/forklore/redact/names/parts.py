"""The places where a first name or a surname is written without the rest."""

from collections.abc import Iterator
from functools import lru_cache

from ahocorasick_rs import AhoCorasick, MatchKind

from forklore.redact.names import english, japanese
from forklore.redact.names.lexicon import is_word
from forklore.redact.names.mention import JAPANESE


def parts_of(name: str) -> tuple[str, ...]:
    """The first name, surname and so on, if `name` has the shape of a full name."""
    return japanese.parts_of(name) if JAPANESE.search(name) else english.parts_of(name)


def places_of(parts: frozenset[str], text: str) -> Iterator[tuple[int, int]]:
    """In order, and at the edges of words if they are in Latin letters."""
    for _, start, end in _finder(parts).find_matches_as_indexes(text) if parts else ():
        if _is_edge(text, start) and _is_edge(text, end):
            yield start, end


def is_apart(text: str, start: int, end: int) -> bool:
    """Whether such a place, where no name was seen, holds one all the same."""
    if JAPANESE.search(text, start, end):
        return japanese.stands_alone(text, start, end)
    # "Will we?" is no remnant of Will Smith.
    return not (is_word(text[start:end]) and english.opens_sentence(text, start))


def _is_edge(text: str, at: int) -> bool:
    """After Ann in "Ann's" and "AnnLee", and not in "Annual"."""
    before, after = text[max(0, at - 1) : at], text[at : at + 1]
    if before.isupper():
        return not (after.isupper() or after.islower())
    return not (before.islower() and after.islower())


@lru_cache(maxsize=1)
def _finder(parts: frozenset[str]) -> AhoCorasick:
    """A part that is also a word needs its capital."""
    spellings = set()
    for part in parts:
        spellings |= {part[0].upper() + part[1:], part.title()}
        if not JAPANESE.search(part) and not is_word(part):
            spellings |= {part.lower(), part.upper()}
    return AhoCorasick(sorted(spellings), matchkind=MatchKind.LeftmostLongest)
