"""People in Japanese text, by Sudachi's parts of speech."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from forklore.redact.names.cues import acts_as_person, cue_between
from forklore.redact.names.mention import FAINT, JAPANESE, LIKELY, POSSIBLE, SURE, Mention
from forklore.redact.names.morphemes import PERSONAL, Morpheme, morphemes, roles_of
from forklore.redact.names.words import listed

# A sentence, cut short if need be: Sudachi refuses more than 49,149 bytes.
_SENTENCE = re.compile(r"[^\n。]{1,1000}")
_KANA = "[ァ-ヺｦ-ﾝ][ァ-ヺーｦ-ﾟ]*+"
_FOREIGN = re.compile(rf"{_KANA}(?:[・･=＝](?:[A-ZＡ-Ｚ][.・]){{0,3}}{_KANA}){{0,5}}")
_KANJI = re.compile(r"[㐀-鿿\uf900-\ufaff\U00020000-\U0003134f々ヶノ之]+")
_SEPARATOR = re.compile(r"[・･=＝\s]+")
_HONORIFICS = frozenset({"さん", "様", "さま", "氏", "くん", "君", "ちゃん", "先生", "殿", "先輩"})
_SUBJECT = re.compile(r"[はがとらも、]|\Z")
_LOANWORD = re.compile(r"(?:ション|リング|ピング|メント|リティ|イズム|ロジー)\Z")
_PET_NAME = re.compile(
    r"(?<![^\s、「はがとにもをの])(?![はがとにもをの])[ぁ-ゖー]{2,4}?(?=ちゃん(?!と))"
)
_LONGEST = 60
_LONGEST_PART = 3  # kanji in a surname, or in a given name


class _Span(NamedTuple):
    start: int
    end: int
    strength: int
    parts: tuple[str, ...] = ()


def people(text: str) -> Iterator[Mention]:
    """The surest kinds first. They may overlap."""
    for sentence in _SENTENCE.finditer(text):
        if not JAPANESE.search(sentence[0]):
            continue
        words = morphemes(sentence[0])
        found = (
            *_foreign(sentence[0], words),
            *_native(words),
            *_addressed(words),
            *_pet_names(sentence[0]),
            *_called(sentence[0], words),
            *_odd(words),
        )
        for start, end, strength, parts in found:
            start, end = sentence.start() + start, sentence.start() + end
            name, reason = text[start:end], cue_between(text, start, end)
            if strength == SURE and not reason:
                reason = "honorific"
            if strength < LIKELY and acts_as_person(text, start, end):
                strength = LIKELY
            if name in _HONORIFICS or len(name) > _LONGEST:
                continue
            if reason == "honorific" or name not in listed("things"):
                yield Mention(name, "person", start, SURE if reason else strength, reason, parts)


def parts_of(name: str) -> tuple[str, ...]:
    parts = _SEPARATOR.split(name := name.strip())
    if len(parts) == 1 and len(name) < 12:
        whole = (each for each in _native(morphemes(name)) if each.end - each.start == len(name))
        parts = [part for each in whole for part in each.parts]
    elif not any(w.role in (*PERSONAL, "unknown") for part in parts for w in morphemes(part[:30])):
        return ()
    japanese = (part for part in parts if JAPANESE.search(part) and part != name)
    return tuple(part for part in japanese if roles_of(part) != {"noun"})


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether this is a word of its own, as 森 is in 森と話した and is not in 森林."""
    first = max(0, start - 20)
    words = morphemes(text[first : end + 20])
    return {start - first, end - first} <= {0, *(word.end for word in words)}


def _foreign(sentence: str, words: list[Morpheme]) -> Iterator[_Span]:
    """Katakana, with dots between the parts of a full name."""
    for found in _FOREIGN.finditer(sentence):
        start, end = found.span()
        inside = [w for w in words if w.start < end and w.end > start and w.text not in "・･=＝"]
        roles = {word.role for word in inside}
        parts = tuple(part for part in _SEPARATOR.split(found[0]) if JAPANESE.search(part))
        personal = bool(roles.intersection(PERSONAL))
        if len(found[0]) < 2 or any(w.end == start and w.role == "surname" for w in words):
            continue
        # A long common noun in it makes it a term or a title, whatever the rest is.
        term = any(map(_is_term, parts))
        after = next((word.text for word in words if word.start == end), "")
        subject = bool(_SUBJECT.match(after) or after in listed("roles"))
        if len(parts) > 1 and personal:
            yield _Span(start, end, POSSIBLE if term else LIKELY, parts)
        elif len(parts) > 1:
            odd = roles & {"unknown", "proper"} and not term
            if max(map(len, parts)) <= 12 and (subject or not term):
                yield _Span(start, end, POSSIBLE if odd else FAINT, parts)
        elif personal and [word.text for word in inside] == [found[0]]:
            yield _Span(start, end, LIKELY)
        elif roles_of(found[0]).intersection(PERSONAL) and (subject or "noun" not in roles):
            yield _Span(start, end, FAINT)
        elif len(found[0]) <= 10 and not _LOANWORD.search(found[0]):
            odd = roles & {*PERSONAL, "unknown", "proper"} and (subject or not term)
            pieces = inside[1:] and min(len(word.text) for word in inside) < 3 + subject
            if odd or (pieces and not term) or (subject and "place" in roles):
                yield _Span(start, end, FAINT)


def _is_term(katakana: str) -> bool:
    ends = (each for n in range(5, 13) for each in (katakana[:n], katakana[-n:]) if each[4:])
    return bool(_LOANWORD.search(katakana)) or any(roles_of(end) == {"noun"} for end in ends)


def _native(words: list[Morpheme]) -> Iterator[_Span]:
    """The dictionary often knows only half of a name, and takes the rest for short words."""
    done = 0
    for at, word in enumerate(words):
        if at < done or word.role not in PERSONAL or not JAPANESE.search(word.text):
            continue
        if _FOREIGN.fullmatch(word.text) and word.role == "person":
            continue
        first = at if word.role == "surname" else _surname_before(words, at, done)
        joint = at if first < at else at + 1
        spaced = joint + 1 < len(words) and words[joint].text in (" ", "　")
        given = joint + (spaced and words[joint + 1].role == "given")
        done = max(at + 1, _end_of_given(words, given))
        halves = (_joined(words[first:joint]), _joined(words[given:done]))
        if halves[1]:
            first, done = _widened(words, first, done)
            halves = (_joined(words[first:joint]), _joined(words[given:done]))
        if done < len(words) and words[done].text in listed("bodies"):
            strength = FAINT
        elif halves[1]:
            strength = LIKELY
        elif _is_compound(words, first, done):
            strength = FAINT
        else:  # one character, or a few in hiragana, is as often a word
            short = len(word.text) == 1 or (len(word.text) == 2 and word.text < "ァ")
            subject = _SUBJECT.match(_joined(words[done : done + 1]))
            strength = LIKELY if not short else POSSIBLE if subject else FAINT
        yield _Span(words[first].start, words[done - 1].end, strength, halves if halves[1] else ())


def _widened(words: list[Morpheme], first: int, end: int) -> tuple[int, int]:
    """A stray kanji that touches a full name is most likely a piece of it."""
    start, stop = first, end
    while start and _may_be_in_name(words[start - 1]):
        start -= 1
    while stop < len(words) and _may_be_in_name(words[stop]):
        stop += 1
    before, after = words[start:first], words[end:stop]
    if len(_joined(before)) == 1 and before[0].role != "affix":
        first = start
    if len(_joined(after)) <= 2 and all(len(w.text) == 1 or w.role != "noun" for w in after):
        end = stop
    return first, end


def _surname_before(words: list[Morpheme], at: int, limit: int) -> int:
    first = at
    while first > limit and _may_be_in_name(words[first - 1]):
        word = words[first - 1]
        if len(_joined(words[first - 1 : at])) > _LONGEST_PART:
            break
        if len(word.text) > 1 and first < at:
            break
        first -= 1
        if len(word.text) > 1:
            break
    return first


def _end_of_given(words: list[Morpheme], start: int) -> int:
    end = start
    while end < len(words):
        word, size = words[end], len(_joined(words[start : end + 1]))
        if word.role in PERSONAL and JAPANESE.search(word.text):
            fits = end == start or size <= _LONGEST_PART + 1
        else:
            last = end + 1 == len(words) or not _may_be_in_name(words[end + 1])
            odd = len(word.text) == 1 or word.role != "noun" or (end == start and last)
            fits = _may_be_in_name(word) and odd and size <= _LONGEST_PART
        if not fits:
            break
        end += 1
    return end


def _may_be_in_name(word: Morpheme) -> bool:
    other = (
        word.text in _HONORIFICS or word.text in listed("roles") or word.text in listed("bodies")
    )
    return (
        bool(_KANJI.fullmatch(word.text)) and not other and bool(word.role or len(word.text) == 1)
    )


def _is_compound(words: list[Morpheme], first: int, end: int) -> bool:
    """Whether a lone name runs on into other nouns, as in a firm's name."""
    after = words[end : end + 1]
    return any(w.role == "noun" and w.text not in listed("roles") | _HONORIFICS for w in after)


def _addressed(words: list[Morpheme]) -> Iterator[_Span]:
    """Whatever has an honorific, such as a nickname that no dictionary knows."""
    for at, word in enumerate(words):
        if not at or word.text not in _HONORIFICS:
            continue
        first, script = at - 1, _script(words[at - 1].text)
        while first and script != "hiragana" and _script(words[first - 1].text) == script:
            if words[first - 1].text in listed("roles") or len(_joined(words[first:at])) > 3:
                break
            first -= 1
        name = _joined(words[first:at])
        ordinary = all(w.role in ("noun", "affix") for w in words[first:at])
        if not script or not words[at - 1].role or words[at - 1].text in listed("roles"):
            continue
        if not ordinary or word.text in ("さん", "くん", "ちゃん", "氏"):
            polite = first and words[first - 1].text in ("お", "ご", "御")
            if not polite and name not in listed("roles") and not name.endswith(("屋", "者")):
                yield _Span(words[first].start, word.start, SURE)


def _pet_names(sentence: str) -> Iterator[_Span]:
    for found in _PET_NAME.finditer(sentence):
        if found[0].removeprefix("お") not in listed("roles"):
            yield _Span(*found.span(), SURE)


def _called(sentence: str, words: list[Morpheme]) -> Iterator[_Span]:
    """A word or a place that can also be read as a name, where only a person would stand."""
    for before, word in zip((None, *words), words, strict=False):
        if (before and before.role) or not word.role or word.text in listed("roles"):
            continue
        acts = JAPANESE.search(word.text) and acts_as_person(sentence, word.start, word.end)
        if acts and roles_of(word.text).intersection(PERSONAL):
            yield _Span(word.start, word.end, LIKELY)


def _odd(words: list[Morpheme]) -> Iterator[_Span]:
    """A few kanji that make no known word: a rare name, or a Chinese or Korean one."""
    for fits, group in groupby(words, _may_be_in_name):
        run = list(group)
        if fits and len(name := _joined(run)) <= 6 and not _is_count(run, name):
            after = next((word.text for word in words if word.start == run[-1].end), "")
            # The dictionary picks one reading, and many a surname is also a place or a noun.
            surname = "surname" in roles_of(run[0].text)
            if strength := _oddness(run, surname, after):
                parts = (run[0].text, _joined(run[1:])) if surname and run[1:] else ()
                yield _Span(run[0].start, run[-1].end, strength, parts)


def _is_count(run: list[Morpheme], name: str) -> bool:
    numeral = run[0].role == "affix" and name[0] in "一二三四五六七八九十百千万"
    return name[0] in "数第各全同約何" or (numeral and len(name) < 3) or name in ("一人", "二人")


def _oddness(run: list[Morpheme], surname: bool, after: str) -> int:
    titled = after in listed("roles") and len(after) > 1
    subject = titled or after in ("は", "が", "と", "ら")
    roles = [word.role for word in run]
    singles = sum(len(word.text) == 1 for word in run)
    if len(run) == 1:
        if singles:
            return FAINT if surname and subject and after != "は" else 0
        given = after in ("と", "が") and "given" in roles_of(run[0].text)
        known = surname or given or roles[0] == "proper"
        if surname and titled:
            return POSSIBLE
        return FAINT if roles[0] == "unknown" or (known and (subject or roles[0] != "noun")) else 0
    if surname and len(run[0].text) > 1 and (singles or subject):
        return POSSIBLE if subject and singles and roles[-1] != "affix" else FAINT
    pieces = singles > 1 and (subject or roles.count("affix") < singles - 1)
    proper = singles and (surname or "place" in roles or "proper" in roles)
    given = subject and "given" in roles_of(run[-1].text) and len(run[-1].text) > 1
    odd = pieces or "unknown" in roles or (proper and (subject or roles[-1] != "affix")) or given
    return FAINT if odd else 0


def _script(text: str) -> str:
    if _KANJI.fullmatch(text):
        return "kanji"
    if _FOREIGN.fullmatch(text):
        return "katakana"
    return "hiragana" if re.fullmatch("[ぁ-ゖー]+", text) else ""


def _joined(words: list[Morpheme]) -> str:
    return "".join(word.text for word in words)
