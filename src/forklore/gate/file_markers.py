"""Private markers in a file's text. A file is never cut, so any of them withholds it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from forklore.doubts.text import markers
from forklore.markup.passages import Passage, scan

_REACH = (
    2000  # characters; two signs further apart than this may have nothing to do with each other
)
_GLIMPSE = 120
_SIGNS = ("%%", "％％", "<!--", "-->")  # markers that are not words, and have other uses
_PERCENTS = re.compile(r"%%+")
# What stands before and after a `%%` that belongs to a program.
_PERCENT_IN_CODE = re.compile(
    r"""
    [`'"‘“(]\0[`'"’”)]                                          # named, in quotes
    | (?:\d|%[-+.\d]{0,8}[a-z]|[%\\])\0 | \0[-+.\d]{0,8}%[a-z]  # a format: 50%%, %d%%
    | \$\{\w{1,40}\0 | \0\{                                     # a shell's ${name%%.*}
    | (?:\b[A-Za-z]|[\d)\]])[ ]?\0[ ]?(?:\d|[b-z]\b|\()         # a remainder: n %% 2
    | (?:<-|==?|\w\()[^\n\0]{0,60}\w[ ]\0[ ]\w                  # one in an expression
    | \0(?:time|timeit|bash|sh|sql|html|capture|writefile|EOF|BoundingBox)\b
    """,
    re.VERBOSE,
)
_COMMENT = re.compile(r"<!--(?:(?:(?!<!--|-->).){0,2000}+-->)?", re.DOTALL)
_TAG = re.compile(r"</[A-Za-z][\w:-]*+>|<[A-Za-z?][\w:-]*+ [\w:-]++=|<!DOCTYPE|/>")
_QUOTED = re.compile(r"""(?<=[`'"‘“])(?:<!--|-->|</?\w{1,20}>)(?=[`'"’”])""")
_SYNTAX = re.compile(r"(?<![\d%])(?<!\d )%(?!%|[\dA-F]{2})")  # neither a percentage nor in a URL
_CODE = re.compile(r"[{}]|;$|<-|==|" + _SYNTAX.pattern, re.MULTILINE)
_MARKUP = re.compile(r"\b(?:X?HTML|XML|SGML)\b")
_WORD_BREAK = re.compile(r"[a-z][-_]\n[a-z]")  # "appro-" and "priate" are no misspelt marker
_FENCING = str.maketrans("`~\t", "'- ")


class Genre(Enum):
    DRAWN = auto()  # a PDF or SVG: nothing says what is code, and a line can break anywhere
    PROSE = auto()  # a plain-text document
    DATA = auto()  # a table, a program, or the contents of an archive


@dataclass(frozen=True)
class Marking:
    at: int
    sure: bool  # a whole private passage; anything less is a doubt, which the owner can settle


def marking(text: str, genre: Genre) -> Marking | None:
    """The first passage in `text`, or failing that the first doubt."""
    return min(_markings(text, genre), key=lambda found: (not found.sure, found.at), default=None)


def _markings(text: str, genre: Genre) -> Iterator[Marking]:
    plain = _without_code(text, genre)
    passages, doubts = scan(plain)
    for passage in passages:
        sure = _is_sure(plain, passage)
        is_empty = not plain[passage.first : passage.last].strip()
        if sure or not (is_empty or _amid_syntax(plain, passage.start, passage.end)):
            yield Marking(passage.start, sure)
    for doubt in doubts:
        named = not plain.startswith(_SIGNS, doubt.at)
        meant = genre is not Genre.DATA or (named and doubt.grave)
        if meant and not _amid_syntax(plain, doubt.at, doubt.at + 3):
            yield Marking(doubt.at, False)
    if genre is not Genre.DATA:
        for marker in markers(plain):
            if not _WORD_BREAK.fullmatch(plain, max(0, marker.at - 3), marker.at + 1):
                yield Marking(marker.at, False)
    if genre is Genre.DRAWN:
        yield from _across_lines(plain)
    else:  # in text that is read as typed, any pair may be meant
        yield from (Marking(passage.start, False) for passage in scan(text)[0])


def _across_lines(text: str) -> Iterator[Marking]:
    """Markers that are whole only once the lines are joined. Their place is not kept."""
    joined = text.replace("\n", "")
    passages, doubts = scan(joined)
    yield from (Marking(len(text), True) for passage in passages if _is_sure(joined, passage))
    yield from (Marking(len(text), False) for d in doubts if joined.startswith(("<", "＜"), d.at))


def _is_sure(text: str, passage: Passage) -> bool:
    if not text.startswith(_SIGNS, passage.start):
        return True
    inside = text[passage.first : passage.last]
    if text.startswith("<!--", passage.start):
        return len(inside) <= _REACH and not _MARKUP.search(
            _around(text, passage.start, passage.end)
        )
    balanced = inside[:1].isspace() == inside[-1:].isspace()
    return balanced and bool(inside.strip()) and len(inside) <= _REACH and not _CODE.search(inside)


def _without_code(text: str, genre: Genre) -> str:
    """`text` with the markers that belong to a program struck out, and every offset kept."""

    def percents(found: re.Match[str]) -> str:
        is_code = len(found[0]) > 2 or _PERCENT_IN_CODE.search(_around(text, *found.span()))
        return _struck(found) if is_code and not _closes(text, found) else found[0]

    def comment(found: re.Match[str]) -> str:
        listed = _TAG.search(_around(text, *found.span()))
        return found[0].replace("<!--", "____").replace("-->", "___") if listed else found[0]

    text = _PERCENTS.sub(percents, text)
    if genre is not Genre.DATA:  # there a comment is the file's own, and not one that it shows
        text = _COMMENT.sub(comment, _QUOTED.sub(_struck, text))
    if genre is Genre.DRAWN:  # a backtick or an indent must not pass for Markdown's code
        text = text.translate(_FENCING).replace("    ", "\xa0" * 4)
    return text


def _amid_syntax(text: str, start: int, end: int) -> bool:
    """Whether a `%%` stands among other uses of `%`, as in a table of formats or operators."""
    return "%%" in text[start : start + 3] and bool(
        _SYNTAX.search(_around(text, start, end).replace("%%", ""))
    )


def _around(text: str, start: int, end: int) -> str:
    """What is near a span, with NUL in its place."""
    before, after = text[max(0, start - _GLIMPSE) : start], text[end : end + _GLIMPSE]
    return before.replace("\0", "\n") + "\0" + after.replace("\0", "\n")


def _closes(text: str, found: re.Match[str]) -> bool:
    """As the second does in `%%the PIN is 1234%%`, though it looks like a percentage."""
    before = text[max(0, found.start() - _GLIMPSE) : found.start()]
    return len(found[0]) == 2 and bool(re.search(r"(?<![!-~])%%\w[^%{};]*(?<=\w)\Z", before))


def _struck(found: re.Match[str]) -> str:
    return "_" * len(found[0])
