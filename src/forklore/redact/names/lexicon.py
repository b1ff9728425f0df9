"""What a word in Latin letters is, by itself."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache

from forklore.redact.names.cues import TITLES
from forklore.redact.names.words import listed


class Sense(Enum):
    GIVEN = auto()  # a known given name
    EITHER = auto()  # a given name and a word: Mark
    PROPER = auto()  # it is used as names are
    RARE = auto()  # too rare to tell
    WORD = auto()
    THING = auto()  # a known product, place or day
    GRAMMAR = auto()
    TITLE = auto()
    INITIAL = auto()


_LISTS = (
    ("grammar", Sense.GRAMMAR),
    ("given-or-word", Sense.EITHER),
    ("given", Sense.GIVEN),
    ("things", Sense.THING),
    ("bodies", Sense.WORD),
)
_DERIVED = re.compile(
    r".{3}(?:[ts]ions?|ments?|ness|ity|ities|[ai]ble|ful|less|ous|ive|i[sz](?:e[ds]?|ing)|isms?"
    r"|[ai]cal|ally|tic|ology|ated?|ating|ency)\Z"
)
_ENDING = re.compile(r"(?:s|es|ed|d|ing|ly)\Z")
_PREFIX = re.compile(r"(?:un|re|de|pre|non|sub|mis|auto|multi|over|under|meta|anti)(?=.{5})")
_COMMON = 2e-6  # twice in a million words


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "large")


def _frequency(word: str) -> float:
    return _frequencies().get(word, 0.0)


@lru_cache(maxsize=50_000)
def sense_of(written: str) -> Sense:
    word = written.lower().replace("’", "'")
    if word in TITLES:
        return Sense.TITLE
    for name, sense in _LISTS:
        if bare(word) in listed(name):
            return sense
    if "-" in word:
        senses = {sense_of(part) for part in word.split("-")}
        if senses & {Sense.GRAMMAR, Sense.THING} or not senses & {Sense.GIVEN, Sense.PROPER}:
            return Sense.RARE if senses == {Sense.RARE} else Sense.WORD
        return Sense.GIVEN if senses == {Sense.GIVEN} else Sense.PROPER
    return _by_use(word)


def bare(word: str) -> str:
    """Without accents."""
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def may_be_surname(word: str) -> bool:
    """For a plain word: Stone and Young are often owners, and Said and Review are not."""
    word = word.lower()
    return _frequency(word + "'s") > 0.003 * _frequency(word)


def _by_use(word: str) -> Sense:
    """The frequencies fold case, but a name often takes 's, and seldom a plural, -ed or -ing."""
    own, stem = _frequency(word), word.removesuffix("e")
    forms = (word + "s", word + "es", word[:-1] + "ies", stem + "ed", stem + "ing", word + "ly")
    inflected = sum(_frequency(form) for form in forms if form != word)
    if _DERIVED.search(word):
        return Sense.WORD
    if own and _frequency(word + "'s") > 0.012 * own and inflected < 0.08 * own:
        return Sense.PROPER
    if own > 4 * _COMMON or (own and inflected > 0.25 * own) or _is_built(word):
        return Sense.WORD
    return Sense.RARE


def _is_built(word: str) -> bool:
    """From common words, as Retries, Preflight and Worktree are."""
    stems = [word[len(prefix[0]) :]] if (prefix := _PREFIX.match(word)) else []
    if (ending := _ENDING.search(word)) and ending.start() > 3:
        stem = word[: ending.start()]
        stems += (stem, stem + "e", stem.removesuffix("i") + "y", word[:-1])
    if any(_frequency(stem) > _COMMON / 8 and sense_of(stem) is Sense.WORD for stem in stems):
        return True
    halves = ((word[:at], word[at:]) for at in range(4, len(word) - 3))
    return not _frequency(word) and any(
        all(_frequency(half) > 5 * _COMMON and sense_of(half) is Sense.WORD for half in pair)
        for pair in halves
    )
