"""People in Japanese text, by Sudachi's parts of speech."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from forklore.redact.names.cues import cue_between
from forklore.redact.names.mention import FAINT, JAPANESE, LIKELY, POSSIBLE, SURE, Mention
from forklore.redact.names.words import listed

# A sentence, cut short if need be: Sudachi refuses more than 49,149 bytes.
_SENTENCE = re.compile(r"[^\n。]{1,1000}")
_KANA = "[ァ-ヺｦ-ﾝ][ァ-ヺーｦ-ﾟ]{0,20}"
_FOREIGN = re.compile(rf"{_KANA}(?:[・･=＝](?:[A-ZＡ-Ｚ][.・]){{0,3}}{_KANA}){{0,5}}")
_KANJI = re.compile(r"[㐀-鿿\uf900-\ufaff\U00020000-\U0003134f々ヶノ之]+")
_SEPARATOR = re.compile(r"[・･=＝\s]+")
_HONORIFICS = frozenset({"さん", "様", "さま", "氏", "くん", "君", "ちゃん", "先生", "殿", "先輩"})
_PERSONAL = ("surname", "given", "person")
_LONGEST_PART = 3  # kanji in a surname, or in a given name


class _Morpheme(NamedTuple):
    text: str
    start: int
    end: int
    role: str  # surname, given, person, place, proper, unknown, noun, affix, or empty


class _Span(NamedTuple):
    start: int
    end: int
    strength: int
    parts: tuple[str, ...] = ()


@cache
def _tokenizer() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small").tokenizer()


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


def people(text: str) -> Iterator[Mention]:
    """The surest kinds first. They may overlap."""
    for sentence in _SENTENCE.finditer(text):
        if not JAPANESE.search(sentence[0]):
            continue
        words = _morphemes(sentence[0])
        found = (*_foreign(sentence[0], words), *_native(words), *_addressed(words), *_odd(words))
        for start, end, strength, parts in found:
            start, end = sentence.start() + start, sentence.start() + end
            name, reason = text[start:end], cue_between(text, start, end)
            if strength == SURE and not reason:
                reason = "honorific"
            if reason == "honorific" or name not in listed("things"):
                yield Mention(name, "person", start, SURE if reason else strength, reason, parts)


def parts_of(name: str) -> tuple[str, ...]:
    parts = _SEPARATOR.split(name := name.strip())
    if len(parts) == 1 and len(name) < 12:
        whole = (each for each in _native(_morphemes(name)) if each.end - each.start == len(name))
        parts = [part for each in whole for part in each.parts]
    elif not any(w.role in (*_PERSONAL, "unknown") for part in parts for w in _morphemes(part[:30])):
        return ()
    return tuple(part for part in parts if JAPANESE.search(part) and part != name)


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether this is a word of its own, as 森 is in 森と話した and is not in 森林."""
    first = max(0, start - 20)
    words = _morphemes(text[first : end + 20])
    return {start - first, end - first} <= {0, *(word.end for word in words)}


def _foreign(sentence: str, words: list[_Morpheme]) -> Iterator[_Span]:
    """Katakana, with dots between the parts of a full name."""
    for found in _FOREIGN.finditer(sentence):
        start, end = found.span()
        inside = [w for w in words if w.start < end and w.end > start and w.text not in "・･=＝"]
        roles = {word.role for word in inside}
        parts = tuple(part for part in _SEPARATOR.split(found[0]) if JAPANESE.search(part))
        personal = bool(roles.intersection(_PERSONAL))
        if len(found[0]) < 2 or any(w.end == start and w.role == "surname" for w in words):
            continue
        if len(parts) > 1:
            if personal or roles - {"noun", "affix"}:
                yield _Span(start, end, LIKELY if personal else POSSIBLE, parts)
        elif len(inside) == 1 and personal:
            if inside[0].end - inside[0].start == end - start:
                yield _Span(start, end, LIKELY)
        elif personal or roles & {"unknown", "proper"}:
            yield _Span(start, end, FAINT)


def _native(words: list[_Morpheme]) -> Iterator[_Span]:
    """The dictionary often knows only half of a name, and takes the rest for short words."""
    done = 0
    for at, word in enumerate(words):
        if at < done or word.role not in _PERSONAL or not JAPANESE.search(word.text):
            continue
        first = at if word.role == "surname" else _surname_before(words, at, done)
        joint = at if first < at else at + 1
        spaced = joint + 1 < len(words) and words[joint].text in (" ", "　")
        given = joint + (spaced and words[joint + 1].role == "given")
        done = max(at + 1, _end_of_given(words, given))
        halves = (_joined(words[first:joint]), _joined(words[given:done]))
        if done < len(words) and words[done].text in listed("bodies"):
            strength = FAINT
        elif halves[1]:
            strength = LIKELY
        elif _is_compound(words, first, done):
            strength = FAINT
        else:  # one character, or a few in hiragana, is as often a word
            short = len(word.text) == 1 or (len(word.text) == 2 and word.text < "ァ")
            strength = POSSIBLE if short else LIKELY
        yield _Span(words[first].start, words[done - 1].end, strength, halves if halves[1] else ())


def _surname_before(words: list[_Morpheme], at: int, limit: int) -> int:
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


def _end_of_given(words: list[_Morpheme], start: int) -> int:
    end = start
    while end < len(words):
        word, size = words[end], len(_joined(words[start : end + 1]))
        if word.role in _PERSONAL and JAPANESE.search(word.text):
            fits = end == start or size <= _LONGEST_PART + 1
        else:
            last = end + 1 == len(words) or not _may_be_in_name(words[end + 1])
            odd = len(word.text) == 1 or word.role != "noun" or (end == start and last)
            fits = _may_be_in_name(word) and odd and size <= _LONGEST_PART
        if not fits:
            break
        end += 1
    return end


def _may_be_in_name(word: _Morpheme) -> bool:
    other = word.text in _HONORIFICS or word.text in listed("roles") or word.text in listed("bodies")
    return bool(_KANJI.fullmatch(word.text)) and not other and bool(word.role or len(word.text) == 1)


def _is_compound(words: list[_Morpheme], first: int, end: int) -> bool:
    """Whether a lone name runs on into other nouns, as in a firm's name."""
    after = words[end : end + 1]
    return any(w.role == "noun" and w.text not in listed("roles") | _HONORIFICS for w in after)


def _addressed(words: list[_Morpheme]) -> Iterator[_Span]:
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


def _odd(words: list[_Morpheme]) -> Iterator[_Span]:
    """A few kanji that make no known word: a rare name, or a Chinese or Korean one."""
    for fits, group in groupby(words, _may_be_in_name):
        run = list(group)
        name, singles = _joined(run), sum(len(word.text) == 1 for word in run)
        if not fits or not 2 <= len(name) <= 5 or name[0] in "一二三四五六七八九十数第各全同約":
            continue
        if run[0].role == "place" and len(run) > 1 and run[-1].role != "affix":
            if singles or run[-1].role != "noun":
                yield _Span(run[0].start, run[-1].end, POSSIBLE)
        elif any(word.role == "unknown" for word in run) or (
            singles > 1 and sum(word.role == "affix" for word in run) < singles - 1
        ):
            yield _Span(run[0].start, run[-1].end, FAINT)
        elif len(run) == 1 and run[0].role in ("place", "proper") and _has_role(words, run[0]):
            yield _Span(run[0].start, run[0].end, POSSIBLE)


def _has_role(words: list[_Morpheme], name: _Morpheme) -> bool:
    """Many surnames are also places. A place is seldom the subject, or a section chief."""
    after = next((word.text for word in words if word.start == name.end), "")
    return after in ("は", "が", "と") or after in listed("roles")


def _script(text: str) -> str:
    if _KANJI.fullmatch(text):
        return "kanji"
    if _FOREIGN.fullmatch(text):
        return "katakana"
    return "hiragana" if re.fullmatch("[ぁ-ゖー]+", text) else ""


def _joined(words: list[_Morpheme]) -> str:
    return "".join(word.text for word in words)
