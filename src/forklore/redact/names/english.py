"""People in text of Latin letters: runs of capitalised words, weighed by what they are and where."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forklore.redact.names.cues import acts_as_person, cue_between
from forklore.redact.names.lexicon import Sense, bare, may_be_surname, sense_of
from forklore.redact.names.mention import FAINT, LIKELY, POSSIBLE, SURE, Mention
from forklore.redact.names.words import listed

LETTER = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f"
# A hyphen or an apostrophe joins capitals only: Jean-Luc and O'Hara, not Ann-style or Ann's.
_WORD = re.compile(rf"[{LETTER}]+(?:[-'’](?=[A-ZÀ-Þ])(?!S\b)[{LETTER}]+){{0,3}}")
_PARTICLE = "(?:van|von|der|den|de|del|della|di|da|dos|du|la|le|bin|ibn|al|el|ter)"
_GAP = re.compile(rf"[ \xa0](?:{_PARTICLE}(?: ?- ?| )){{0,2}}")
_WRAP = re.compile(r" ?\n[ >]{0,4}")
_INNER_CAPITAL = re.compile(r"(?:Ma?c|De|Di|Du|La|Le|Van|Fitz)[A-Z][^A-Z]+")
_IN_CODE = re.compile(r"[0-9]|_[A-Za-z0-9]|\(\)|::|['’](?:t|m|re|ve)\b")
_OPENING = re.compile(r"(?:\A|[.!?:|\n—–(]|\n[ >]*(?:[-*+]|#+))[\s\"“'‘*_\[]*\Z")
_DETERMINED = re.compile(r"\b(?:[Tt]he|[Aa]n?|in|[Tt]his|[Oo]ur|[Mm]y|its|using|via) [*_]{0,2}\Z")
_VERSION = re.compile(r"[ -]v?\d")
_NAMES = (Sense.GIVEN, Sense.EITHER, Sense.PROPER, Sense.RARE)
_LONGEST = 40


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    sense: Sense


def people(text: str) -> Iterator[Mention]:
    """The surest kinds first. They may overlap."""
    words = [found for found in _WORD.finditer(text) if len(found[0]) <= _LONGEST]
    small = {found[0] for found in words if found[0].islower()}
    for run in _runs(text, words):
        at = 0
        while at < len(run):
            end = _end_of_name(text, run, at)
            if end > at and (mention := _weighed(text, run, at, end, small)):
                yield mention
                at = end
            else:
                at += 1
    for found in words:
        if found[0].islower() and (mention := _in_small_letters(text, found)):
            yield mention


def parts_of(name: str) -> tuple[str, ...]:
    """Nothing for a name of one word, or for that of a firm or a project."""
    words = [word.strip(".,") for word in name.split()]
    if not 1 < len(words) < 7 or words[-1].lower() in listed("bodies"):
        return ()
    if not all(_WORD.fullmatch(word.title()) for word in words):
        return ()
    words = [word for word in words if len(word) > 1 and not re.fullmatch(_PARTICLE, word)]
    senses = [sense_of(word) for word in words]
    if not any(sense in _NAMES for sense in senses):
        return ()
    others = (Sense.TITLE, Sense.GRAMMAR)
    return tuple(word for word, sense in zip(words, senses, strict=True) if sense not in others)


def is_word(word: str) -> bool:
    return sense_of(word) in (Sense.EITHER, Sense.WORD, Sense.THING)


def opens_sentence(text: str, at: int) -> bool:
    """Whether any word here would have a capital."""
    return bool(_OPENING.search(text[max(0, at - 12) : at]))


def _runs(text: str, words: Sequence[re.Match[str]]) -> Iterator[list[_Word]]:
    run: list[_Word] = []
    for found in words:
        if not found[0][0].isupper() or _is_code(text, found):
            continue
        word = _Word(found[0], *found.span(), _sense(text, found))
        if run and not _follows(text, run[-1], word):
            yield run
            run = []
        run.append(word)
    yield run


def _is_code(text: str, found: re.Match[str]) -> bool:
    before = text[max(0, found.start() - 2) : found.start()]
    return bool(_IN_CODE.match(text, found.end()) or re.search(r"[0-9\\]\Z|[A-Za-z]_", before))


def _sense(text: str, found: re.Match[str]) -> Sense:
    word = found[0]
    if len(word) == 1:
        is_initial = word not in "AI" or text.startswith(".", found.end())
        return Sense.INITIAL if is_initial else Sense.GRAMMAR
    sense = sense_of(word)
    if word.isupper():  # mostly an abbreviation
        known = sense in (Sense.GRAMMAR, Sense.WORD) or (sense is Sense.GIVEN and len(word) > 3)
        return sense if known else Sense.PROPER if _shouts(word, sense) else Sense.THING
    camel = any(
        part[1:] != part[1:].lower() and not _INNER_CAPITAL.fullmatch(part)
        for part in re.split("[-'’]", word)
    )
    return Sense.THING if camel else sense


def _shouts(word: str, sense: Sense) -> bool:
    return sense is Sense.PROPER and len(word) > 4


def _follows(text: str, last: _Word, word: _Word) -> bool:
    short = last.sense is Sense.INITIAL or (last.sense is Sense.TITLE and len(last.text) < 5)
    start = last.end + (short and text.startswith(".", last.end))
    if start == word.start or _GAP.fullmatch(text, start, word.start):
        return True
    wrapped = last.sense is Sense.GIVEN and word.sense in (Sense.PROPER, Sense.RARE)
    in_sentence = wrapped and not opens_sentence(text, last.start)
    return in_sentence and bool(_WRAP.fullmatch(text, start, word.start))


def _end_of_name(text: str, run: Sequence[_Word], at: int) -> int:
    """Where a name that starts at this word would end."""
    first, end = run[at], at + 1
    if first.sense in (Sense.GRAMMAR, Sense.TITLE):
        return at
    if first.sense in (Sense.WORD, Sense.THING):
        pair = len(run) == at + 2 and run[end].sense is Sense.WORD
        return end + (pair and bool(cue_between(text, first.start, run[end].end)))
    while end < min(len(run), at + 5) and run[end].sense in (*_NAMES, Sense.INITIAL):
        end += 1
    last = run[end - 1]
    if end < len(run) and last.sense in (Sense.GIVEN, Sense.EITHER, Sense.INITIAL):
        word = run[end]
        plain = word.sense in (Sense.WORD, Sense.TITLE) and not word.text.isupper()
        # In a longer run, such as a heading, every word has a capital.
        alone = len(run) == end + 1 and at < 2 and last.sense is Sense.GIVEN
        if plain and word.text.lower() not in listed("bodies"):
            end += may_be_surname(word.text) or (alone and not _in_heading(text, word.start))
    if run[end - 1].sense is Sense.INITIAL and end > at + 2:
        end -= 1
    return end


def _in_heading(text: str, at: int) -> bool:
    line = text[max(0, at - 200) : at].rpartition("\n")[2]
    return line.startswith("#") or line.count("**") % 2 == 1


def _weighed(text: str, run: Sequence[_Word], at: int, end: int, small: set[str]) -> Mention | None:
    words = [word for word in run[at:end] if word.sense is not Sense.INITIAL]
    if not words:
        return None
    start, stop = run[at].start, run[end - 1].end
    senses = [word.sense for word in words]
    reason = cue_between(text, start, stop)
    if reason and not any(sense in _NAMES for sense in senses):
        # "From: Monday" and "Email: a@b.example" name nobody, but "Mr Long" does.
        reason = reason if reason == "honorific" or len(words) > 1 else ""
    if reason:
        strength = SURE
    elif senses[0] not in _NAMES and end == at + 1:
        return None
    else:
        strength = _strength(text, run, at, end, small)
    parts = tuple(word.text for word in words) if end > at + 1 else ()
    return Mention(text[start:stop], "person", start, strength, reason, parts) if strength else None


def _strength(text: str, run: Sequence[_Word], at: int, end: int, small: set[str]) -> int:
    """0 if it is no name."""
    start, stop = run[at].start, run[end - 1].end
    senses = [word.sense for word in run[at:end]]
    acts = acts_as_person(text, start, stop)
    following = run[end] if end < len(run) else None
    if following and following.text.lower() in listed("bodies"):
        return POSSIBLE if Sense.GIVEN in senses else FAINT
    if Sense.GIVEN in senses:
        return LIKELY
    thing = bool(
        _DETERMINED.search(text, max(0, start - 10), start)
        or _VERSION.match(text, stop)
        or (at and run[at - 1].sense is Sense.THING and not acts)
    )
    # Capitals on both sides, or a word that the text also has in small letters, say little.
    beside = run[max(0, at - 1) : at] if not opens_sentence(text, run[0].start) or at > 1 else []
    titled = any(word.sense is Sense.WORD for word in (*beside, *run[end : end + 1]))
    common = all(word.text.lower() in small for word in run[at:end])
    if len(senses) > 1:
        if senses[-1] is Sense.WORD or set(senses) == {Sense.EITHER}:
            sure = senses[0] is Sense.EITHER and not titled and not _in_heading(text, start)
            return LIKELY if acts or (sure and not thing) else FAINT
        if senses[-1] is Sense.INITIAL and not acts:
            return 0 if senses[0] is Sense.EITHER else FAINT
        return LIKELY if acts or not (thing or titled or common) else POSSIBLE
    if senses[0] is Sense.EITHER:
        if acts and not thing:
            return LIKELY
        if titled or opens_sentence(text, start):
            return 0 if common or titled or text[stop : stop + 1] == " " else FAINT
        dated = run[at].text.lower() in ("april", "may", "june", "august", "jan", "jun")
        return 0 if dated else FAINT if thing else LIKELY
    if acts and not (thing or common):
        return LIKELY
    if senses[0] is Sense.PROPER:
        return FAINT if thing or titled or common else POSSIBLE
    return 0 if common or (titled and _in_heading(text, start)) else FAINT


def _in_small_letters(text: str, found: re.Match[str]) -> Mention | None:
    """As people type in a chat, and as an address is written."""
    start, end = found.span()
    if len(found[0]) < 3 or bare(found[0]) not in listed("given"):
        if text.startswith(("-san", "-kun", "-chan", "さん", "くん", "ちゃん"), end):
            reason = cue_between(text, start, end)
            return Mention(found[0], "person", start, SURE, reason) if reason else None
        return None
    if reason := cue_between(text, start, end):
        return Mention(found[0], "person", start, SURE, reason)
    return Mention(
        found[0], "person", start, LIKELY if acts_as_person(text, start, end) else POSSIBLE
    )
