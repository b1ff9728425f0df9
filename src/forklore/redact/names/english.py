"""People in text of Latin letters: capitalised words, weighed by what they are and where."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forklore.redact.names.cues import acts_as_person, cue_between, may_act
from forklore.redact.names.lexicon import (
    Sense,
    is_seldom_plural,
    is_unusual,
    may_be_surname,
    sense_of,
)
from forklore.redact.names.mention import FAINT, LIKELY, POSSIBLE, SURE, Mention
from forklore.redact.names.words import listed

LETTER = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f"
# A hyphen or an apostrophe joins capitals only: Jean-Luc and O'Hara, not Ann-style or Ann's.
_WORD = re.compile(rf"[{LETTER}]+(?:[-'’](?=[A-ZÀ-Þ])(?!S\b)[{LETTER}]+){{0,3}}")
_PARTICLE = "(?:van|von|der|den|de|del|della|di|da|dos|du|la|le|bin|ibn|al|el|ter)"
_GAP = re.compile(rf"[ \xa0](?:{_PARTICLE}(?: ?- ?| )){{0,2}}")
_LEADING = re.compile(r"\b(?:(?:van|von)(?: de[rn])? |(?:bin|ibn|de) |[ae]l ?- ?)\Z")
_WRAP = re.compile(r" ?\n[ >]{0,4}")
_INNER_CAPITAL = re.compile(r"(?:Ma?c|De|Di|Du|La|Le|Van|Fitz)[A-Z][^A-Z]+")
_IN_CODE = re.compile(r"[0-9]|_[A-Za-z0-9]|\(\)|::|['’](?:t|m|re|ve)\b")
_OPENING = re.compile(r"(?:\A|[.!?:|\n—–(]|\n[ >]*(?:[-*+]|#+))[\s\"“'‘*_\[]*\Z")
_DETERMINED = re.compile(r"\b(?:[Tt]he|[Aa]n?|in|[Tt]his|[Oo]ur|[Mm]y|its|using|via) [*_]{0,2}\Z")
_VERSION = re.compile(r"[ -]v?\d")
_NAMES = (Sense.GIVEN, Sense.EITHER, Sense.PROPER, Sense.RARE, Sense.PLACE)
_ALONE = re.compile(r"(?s:.*\n)?[-–— ]{0,3}_[,.!]?(?:\n.?)?")
_MONTHS = ("Jan", "April", "May", "Jun", "June", "August")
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
    following = run[end].sense if end < len(run) else None
    if first.sense in (Sense.GRAMMAR, Sense.TITLE):
        return at
    if first.sense in (Sense.WORD, Sense.THING) and not _is_first_name(text, run, at):
        pair = len(run) == at + 2 and following is Sense.WORD
        return end + (pair and bool(cue_between(text, first.start, run[end].end)))
    if first.sense is Sense.INITIAL and text.startswith(("P.S.", "U.S."), run[0].start) and at < 2:
        return at
    while end < min(len(run), at + 5) and run[end].sense in (*_NAMES, Sense.INITIAL):
        end += 1
    if end < len(run) and _is_surname(text, run, end):
        end += 1
        end += end < len(run) and run[end].sense in (Sense.PROPER, Sense.RARE)
    if run[end - 1].sense is Sense.INITIAL and end > at + 2:
        end -= 1
    return end


def _is_first_name(text: str, run: Sequence[_Word], at: int) -> bool:
    """For a plain word before a name: Hunt in "Hunt R. Okoye"."""
    word, rest = run[at], [each.sense for each in run[at + 1 : at + 3]]
    if word.sense is not Sense.WORD or word.text.isupper() or opens_sentence(text, word.start):
        return False
    if rest[:1] == [Sense.INITIAL]:
        return bool(rest[1:]) and rest[1] in _NAMES
    return rest in ([Sense.PROPER], [Sense.RARE]) and is_unusual(word.text)


def _is_surname(text: str, run: Sequence[_Word], at: int) -> bool:
    """For a plain word after a name: Ann Stone, but not "What Ann Learned"."""
    word, before = run[at], run[at - 1].sense
    if word.sense not in (Sense.WORD, Sense.TITLE) or word.text.lower() in listed("bodies"):
        return False
    if word.text.isupper() != run[at - 1].text.isupper() and before is not Sense.INITIAL:
        return False
    if at + 1 < len(run) and run[at + 1].sense is Sense.WORD:
        return before is Sense.GIVEN and may_be_surname(word.text) and is_seldom_plural(word.text)
    if before is Sense.GIVEN and at < 3 and not _in_heading(text, word.start):
        return True
    return before is not Sense.PLACE and may_be_surname(word.text)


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
        strength = 0 if words[0].text.lower() in small else _of_plain_word(text, run, at)
    else:
        strength = _strength(text, run, at, end, small)
    parts = tuple(word.text for word in words) if end > at + 1 else ()
    if particle := _LEADING.search(text, max(0, start - 10), start):
        start, parts = particle.start(), parts or (words[0].text,)
    return Mention(text[start:stop], "person", start, strength, reason, parts) if strength else None


def _of_plain_word(text: str, run: Sequence[_Word], at: int) -> int:
    """Many surnames and nicknames are words, and only a needless capital shows them."""
    word = run[at]
    others = (each for each in run if each is not word and each.sense is not Sense.GRAMMAR)
    signed = _ALONE.fullmatch(text[max(0, word.start - 4) : word.end + 2].replace(word.text, "_"))
    if signed and len(word.text) == 2 and word.text.isupper():  # initials
        return FAINT
    if word.sense is not Sense.WORD or word.text.isupper() or _is_thing(text, word.start, word.end):
        return 0
    if any(each.start > word.start or not opens_sentence(text, each.start) for each in others):
        return 0
    acts, owner = acts_as_person(text, word.start, word.end), may_be_surname(word.text)
    could, unusual = may_act(text, word.start, word.end), is_unusual(word.text)
    if not opens_sentence(text, word.start) and not _in_heading(text, word.start):
        return POSSIBLE if acts and (owner or unusual) else FAINT if acts or owner or unusual else 0
    namelike = unusual or (owner and is_seldom_plural(word.text))
    if namelike and acts:
        return POSSIBLE
    return FAINT if (namelike and could) or (signed and (unusual or owner)) else 0


def _is_thing(text: str, start: int, end: int) -> bool:
    return bool(_DETERMINED.search(text, max(0, start - 10), start) or _VERSION.match(text, end))


def _strength(text: str, run: Sequence[_Word], at: int, end: int, small: set[str]) -> int:
    """0 if it is no name."""
    start, stop = run[at].start, run[end - 1].end
    senses = [word.sense for word in run[at:end]]
    if end < len(run) and run[end].text.lower() in listed("bodies"):
        return FAINT
    if Sense.GIVEN in senses:
        return POSSIBLE if text[start:stop].isupper() and not senses[1:] else LIKELY
    thing = _is_thing(text, start, stop)
    # Capitals on either side, or a word that the text also has in small letters, say little.
    before = run[max(0, at - 1) : at] if at > 1 or not opens_sentence(text, run[0].start) else []
    titled = any(word.sense in (Sense.WORD, Sense.THING) for word in (*before, *run[end : end + 1]))
    common = all(word.text.lower() in small for word in run[at:end])
    if acts_as_person(text, start, stop) and not thing and (not common or Sense.EITHER in senses):
        return LIKELY
    if senses == [Sense.EITHER]:
        return 0 if titled else _of_word_name(text, run[at], thing or common)
    if senses == [Sense.EITHER, Sense.INITIAL] or (common and Sense.PROPER not in senses):
        return 0
    if thing or titled or common or senses[0] is Sense.PLACE:
        return 0 if senses == [Sense.RARE] and _in_heading(text, start) else FAINT
    if senses[1:]:
        if Sense.WORD in senses and _in_heading(text, start):
            return FAINT
        return LIKELY if Sense.PROPER in senses and Sense.WORD not in senses else POSSIBLE
    return POSSIBLE if senses == [Sense.PROPER] or may_act(text, start, stop) else FAINT


def _of_word_name(text: str, word: _Word, doubtful: bool) -> int:
    """Mark, Will, June: at the start of a sentence the capital says nothing."""
    after = text[word.end : word.end + 12]
    if word.text in _MONTHS:
        return POSSIBLE if after.startswith(("'s", "’s")) else 0
    if not opens_sentence(text, word.start) and not _in_heading(text, word.start):
        return FAINT if _is_thing(text, word.start, word.end) else POSSIBLE
    if may_act(text, word.start + 1, word.end):
        return FAINT if doubtful else POSSIBLE
    return 0 if doubtful or after.startswith(" ") else FAINT


def _in_small_letters(text: str, found: re.Match[str]) -> Mention | None:
    """As people type in a chat, and as an address is written."""
    name, (start, end) = found[0], found.span()
    sense = sense_of(name) if name[2:] else Sense.GRAMMAR
    addressed = text.startswith(("-san", "-kun", "-chan", "さん", "くん", "ちゃん"), end)
    if sense not in (Sense.GIVEN, Sense.PROPER, Sense.RARE) and not addressed:
        return None
    if (addressed or sense is Sense.GIVEN) and (reason := cue_between(text, start, end)):
        return Mention(name, "person", start, SURE, reason)
    acts = acts_as_person(text, start, end)
    if sense is Sense.GIVEN:
        return Mention(name, "person", start, LIKELY if acts else POSSIBLE)
    if acts or (sense is Sense.PROPER and name[3:] and may_act(text, start, end)):
        return Mention(name, "person", start, FAINT)
    return None
