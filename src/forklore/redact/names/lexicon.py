"""What a word in Latin letters is, by itself."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache

from forklore.redact.names.cues import TITLES
from forklore.redact.names.morphemes import PERSONAL, roles_of
from forklore.redact.names.words import listed


class Sense(Enum):
    GIVEN = auto()  # a known given name
    EITHER = auto()  # a given name and a word: Mark
    PROPER = auto()  # it is used as names are
    RARE = auto()  # too rare to tell
    PLACE = auto()  # as many a surname also is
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
_DOER = re.compile(r"(?:[eo]r|ist|[ae]nt|ian|ee)\Z")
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
        if _bare(word) in listed(name):
            return sense
    if "-" in word:
        senses = {sense_of(part) for part in word.split("-")}
        if senses & {Sense.GRAMMAR, Sense.THING} or not senses & {Sense.GIVEN, Sense.PROPER}:
            return Sense.RARE if senses == {Sense.RARE} else Sense.WORD
        return Sense.GIVEN if senses == {Sense.GIVEN} else Sense.PROPER
    return _by_use(word)


def is_word(word: str) -> bool:
    return sense_of(word) in (Sense.EITHER, Sense.WORD, Sense.THING, Sense.GRAMMAR)


def _bare(word: str) -> str:
    """Without accents."""
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def may_be_surname(word: str) -> bool:
    """For a plain word: Stone and Young are often owners, and Said and Review are not."""
    word = word.lower()
    return _frequency(word + "'s") > 0.003 * _frequency(word) and not _DERIVED.search(word)


def is_unusual(word: str) -> bool:
    """For a plain word: whether the frequencies are too thin to rule out a name."""
    word = word.lower()
    return _frequency(word) < 4 * _COMMON and not (_DERIVED.search(word) or _is_built(word))


def is_seldom_plural(word: str) -> bool:
    """Of the words that are often owners, this tells Cook from User."""
    word = word.lower()
    return _frequency(word + "s") + _frequency(word[:-1] + "ies") < 0.2 * _frequency(word)


def _by_use(word: str) -> Sense:
    """The frequencies fold case, but a name often takes 's, and seldom a plural, -ed or -ing."""
    own, roles = _frequency(word), roles_of(word)
    owning = _frequency(word + "'s") / own if own else 0
    plural = sum(map(_frequency, (word + "s", word + "es", word[:-1] + "ies")))
    stem = word.removesuffix("e")
    # Two or three letters are the start of too many other words.
    verbal = sum(map(_frequency, (stem + "ed", stem + "ing", word + "ly"))) if word[3:] else 0
    if roles.intersection(PERSONAL) and "noun" not in roles and owning > 0.003:
        return Sense.PROPER
    if "place" in roles and "noun" not in roles:
        return Sense.PLACE
    if _DERIVED.search(word) or own > 25 * _COMMON:
        return Sense.WORD
    if owning > 0.012 and plural + verbal < 0.08 * own:
        return Sense.PROPER
    if owning > 0.012 and own < 5 * _COMMON and not _DOER.search(word):
        return Sense.RARE  # Edward has a plural of a kind, in Edwards
    if own > (4 * _COMMON if owning > 0.004 else 0.7 * _COMMON):
        return Sense.WORD
    inflected = own and word[3:] and plural + verbal > 0.25 * own
    return Sense.WORD if inflected or _is_built(word) else Sense.RARE


def _is_built(word: str) -> bool:
    """From common words, as Retries, Preflight and Worktree are."""
    stems = [word[len(prefix[0]) :]] if (prefix := _PREFIX.match(word)) else []
    if (ending := _ENDING.search(word)) and ending.start() > 3:
        stem = word[: ending.start()]
        stems += (stem, stem + "e", stem.removesuffix("i") + "y", word[:-1])
        stems += [stem[:-1]] if stem[-1] == stem[-2] else []
    if any(_frequency(stem) > _COMMON / 8 and sense_of(stem) is Sense.WORD for stem in stems):
        return True
    halves = ((word[:at], word[at:]) for at in range(4, len(word) - 3))
    return not _frequency(word) and any(
        all(_frequency(half) > 5 * _COMMON and sense_of(half) is Sense.WORD for half in pair)
        for pair in halves
    )
