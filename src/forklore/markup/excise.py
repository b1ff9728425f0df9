"""The trims that take passages out of Markdown, and leave no half of a word, a link or a fence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from forklore.markup.locate import (
    ENTITY,
    TAG,
    TARGET,
    letters,
    occurrences,
    signs_around,
    whole_words,
)
from forklore.markup.outline import Extent, blocks
from forklore.markup.passages import LEADER
from forklore.markup.trims import Trim

_Span = tuple[int, int]
_CODE = ("fence", "code_block")
_LABEL = r"\[(?:[^\[\]]|\[[^\[\]]{0,1000}\]){0,1000}\]"
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`).+?(?<!`)\1(?!`)", re.DOTALL)
_UNDIVIDED = re.compile(
    rf"!?\[\[[^\[\]]{{1,1500}}\]\]|!?{_LABEL}(?:{TARGET}|\[[^\[\]\n]{{0,100}}\])|\[\^\S{{1,50}}?\]"
    r"|<(a|ruby)[\s>].{0,2000}?</\1>|<\w+[:@][^\s<>]+>|https?://[!#-;=?-~]*[\w/]"
    rf"|{TAG}|{ENTITY}|\\[!-/:-@\[-`{{-~]",
    re.DOTALL | re.ASCII,
)
_DEFINITION = re.compile(r"^ {0,3}\[[^\]^\n][^\]\n]*\]:[ \t]*\S*[/.]\S.*", re.MULTILINE)
_FOOTNOTE = re.compile(r"^ {0,3}\[\^\S+\]:[ \t]*(.*)", re.MULTILINE)
_EMPHASES = [
    re.compile(rf"(?<![{sign}\\]){mark}(?![{sign}\s])(.{{1,2000}}?)(?<!\s){mark}(?!{sign})", re.S)
    for sign, counts in ((r"\*", (1, 2, 3)), ("_", (1, 2, 3)), ("~", (2,)))
    for mark in (sign * count for count in counts)
]
_ELEMENT = re.compile(r"(?=(<([A-Za-z]+)(?:\s[^<>]{0,2000})?>)(.{0,20000}?)(</\2>))", re.DOTALL)
_CELL = re.compile(r"(?:\[\[[^\[\]\n]*\]\]|\\.|[^|\n])+")
_MARKUP = "*_~`"
_INDENT = re.compile(r"\n[ \t>]+")
_STOPS = ".,;?、。"


@dataclass(frozen=True)
class _Frame:
    """Markup that goes whole, unless a cut stays within `first:last` and leaves something there."""

    start: int
    end: int
    first: int = 0
    last: int = 0


def excisions(text: str, passages: Sequence[str]) -> list[Trim]:
    """Every occurrence of each, and any that closing the holes would spell anew."""
    spans: list[_Span] = []
    left = text
    while found := [
        _with_signs(text, each.start, each.end, passage)
        for passage in passages
        for each in occurrences(left, passage)
    ]:
        spans = _joined(text, [_widened(text, *span) for span in _joined(text, spans + found)])
        left = _blanked(text, spans)
    return [each for span in spans for each in _by_lines(text, *span)]


def _blanked(text: str, spans: Iterable[_Span]) -> str:
    parts: list[str] = []
    at = 0
    for start, end in spans:
        parts += (text[at:start], " " * (end - start))
        at = end
    return "".join(parts) + text[at:]


def _joined(text: str, spans: list[_Span]) -> list[_Span]:
    found: list[_Span] = []
    for start, end in sorted(spans):
        if found and not text[found[-1][1] : start].strip(" "):
            start, end = found[-1][0], max(end, found.pop()[1])
        found.append((start, end))
    return found


def _with_signs(text: str, start: int, end: int, passage: str) -> _Span:
    """With the punctuation that the passage has before its first letter and after its last."""
    before, after = signs_around(passage)
    start, end = whole_words(text, start, end)
    start -= _shared(text[max(0, start - 100) : start][::-1], before[::-1])
    return start, end + _shared(text[end : end + 100], after)


def _shared(text: str, signs: str) -> int:
    wanted = [char for char in signs if not char.isspace() and char not in _MARKUP][::-1]
    length = 0
    for n, char in enumerate(text.partition("\n")[0], 1):
        if wanted and char == wanted[-1]:
            wanted.pop()
            length = n
        elif not char.isspace() and char not in _MARKUP:
            break
    return length


def _widened(text: str, start: int, end: int) -> _Span:
    before = None
    while before != (start, end):
        before = start, end
        for frame in _frames(text, start, end):
            inside = frame.first <= start and end <= frame.last
            inside = inside and bool(letters(text[frame.first : start] + text[end : frame.last]))
            if start < frame.end and frame.start < end and not inside:
                start, end = min(start, frame.start), max(end, frame.end)
        # A line with no words left would show as an empty bullet, or a lone full stop.
        first, last = _line(text, start), _line(text, end - 1)
        head = letters(text[_after_leader(text, first[0], start) : start])
        tail = letters(text[end : last[1]])
        if first != last or not (head or tail):
            start, end = start if head else first[0], end if tail else last[1]
        if tail and (first != last or not head):  # nor is what is left to start with a comma
            end += len(text[end : last[1]]) - len(text[end : last[1]].lstrip(_STOPS))
    if (indent := _INDENT.match(text, end)) and _beheaded_item(text, start, end):
        end = indent.end()
    return start, end


def _beheaded_item(text: str, start: int, end: int) -> Extent | None:
    """The first paragraph of a list item, if the span takes its bullet and not its end."""
    for block in _touched(text, start, end):
        if block.kind == "paragraph_open" and start <= block.start and end < block.end:
            bullet = text[block.start : _after_leader(text, block.start, end)].strip(" \t>")
            return block if bullet else None
    return None


def _after_leader(text: str, start: int, end: int) -> int:
    leader = LEADER.match(text, start, end)
    assert leader
    return leader.end()


def _line(text: str, at: int) -> _Span:
    end = text.find("\n", at)
    return text.rfind("\n", 0, at) + 1, len(text) if end < 0 else end


def _touched(text: str, start: int, end: int) -> list[Extent]:
    return [block for block in blocks(text) if block.start < end and start < block.end]


def _frames(text: str, start: int, end: int) -> Iterator[_Frame]:
    touched = _touched(text, start, end)
    for block in touched:
        second, last = _line(text, block.start)[1], _line(text, block.end - 1)[0]
        if block.kind in ("fence", "box_open"):
            closed = text[last : block.end].lstrip("> \t")[:3] in ("```", "~~~", ":::")
            yield _Frame(block.start, block.end, second, last if closed else block.end)
        elif block.kind == "table_open" and start < second:
            yield _Frame(block.start, block.end, block.start, second)
        elif block.heading and last > block.start:  # underlined
            yield _Frame(block.start, block.end, block.start, last)
        elif block.kind == "inline":
            yield from _inline_frames(text[block.start : block.end], block.start)
    if not any(
        block.kind in _CODE and block.start <= start < end <= block.end for block in touched
    ):
        lines = _line(text, start)[0], _line(text, end - 1)[1]
        yield from (_Frame(*found.span()) for found in _DEFINITION.finditer(text, *lines))
        yield from (
            _Frame(*each.span(), *each.span(1)) for each in _FOOTNOTE.finditer(text, *lines)
        )
        yield from _elements(text)


@lru_cache(maxsize=1)
def _elements(text: str) -> list[_Frame]:
    found = _ELEMENT.finditer(text) if "</" in text else ()
    return [_Frame(each.start(), each.end(4), *each.span(3)) for each in found]


@lru_cache(maxsize=16)
def _inline_frames(block: str, at: int) -> list[_Frame]:
    frames: list[_Frame] = []
    for pattern in (_CODE_SPAN, _UNDIVIDED):
        frames += (_Frame(at + each.start(), at + each.end()) for each in pattern.finditer(block))
        block = pattern.sub(lambda found: "x" * len(found[0]), block)
    for pattern in _EMPHASES:
        for found in pattern.finditer(block):
            if found[0][0] != "_" or not block[found.start() - 1 : found.start()].isalnum():
                # Emphasis cannot begin or end with a space, so a cut at its edge takes all of it.
                first, last = found.span(1)
                edges = (found.start(), found.end(), first + 1, last - 1)
                frames.append(_Frame(*(at + edge for edge in edges)))
    return frames


def _by_lines(text: str, start: int, end: int) -> Iterator[Trim]:
    """A line that is cut in part keeps its end, and a table its bars, so that no blocks merge."""
    touched = _touched(text, start, end)
    first, last = _line(text, start), _line(text, end - 1)
    top = min(end, first[1]) if start > first[0] else start
    bottom = max(top, last[0]) if end < last[1] else end
    in_one = any(b.kind == "paragraph_open" and b.start <= start and end <= b.end for b in touched)
    if in_one and start < top and bottom < end:
        top = bottom = end
    elif item := _beheaded_item(text, start, end):  # what is left of it keeps the bullet
        bottom = item.start
    for a, b in ((start, top), (top, bottom), (_after_leader(text, bottom, end), end)):
        stretch = text[a:b]
        a, b = a + len(stretch) - len(stretch.lstrip("\n")), a + len(stretch.rstrip("\n"))
        within = {
            block.kind
            for block in touched
            if block.start <= a < block.end and not (start <= block.start and block.end <= end)
        }
        if not text[a:b].strip():
            continue
        if (a, b) == (_line(text, a)[0], _line(text, b - 1)[1]):
            yield Trim(a, b, "words" if within & {*_CODE, "table_open"} else "lines")
        elif "table_open" in within:
            cells = (cell for cell in _CELL.finditer(text, a, b) if cell[0].strip())
            yield from (Trim(*cell.span(), "words") for cell in cells)
        else:
            yield Trim(a, b, "words")
