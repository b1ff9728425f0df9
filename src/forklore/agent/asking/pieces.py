"""An entry cut into passages: runs of whole paragraphs under one heading, as they were written."""

import re
from collections.abc import Iterator

_BYTES = 700  # about 120 English words or 230 Japanese characters, which a small model reads whole
_HEADING = re.compile(r" {0,3}#{1,6}[ \t　]+(.*)")
_FENCE = re.compile(r" {0,3}(?:```|~~~)")
# From the best place to cut to the worst.
_CUTS = [
    re.compile(each) for each in (r"(?<=\n\n)", r"(?<=\n)", r"(?<=[。！？])|(?<=[.!?] )", "(?<= )")
]


def pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each with its heading, with which the first under a heading also starts."""
    for heading, section in _sections(text):
        piece = ""
        for part in _parts(section, 0):
            only_a_heading = len(piece) < 100 and _HEADING.fullmatch(piece.strip())
            if len((piece + part).encode()) > _BYTES and not only_a_heading:
                yield from [(heading, piece.strip())] * bool(piece.strip())
                piece = ""
            piece += part
        yield from [(heading, piece.strip())] * bool(piece.strip())


def _sections(text: str) -> Iterator[tuple[str, str]]:
    heading, fenced, worded = "", False, False
    lines: list[str] = []
    for line in text.splitlines(keepends=True):
        fenced ^= bool(_FENCE.match(line))
        found = None if fenced else _HEADING.match(line)
        if found and worded:
            yield heading, "".join(lines)
            lines, worded = [], False
        heading = found[1].strip()[:200] if found else heading
        worded = worded or not (found or line.isspace())
        lines.append(line)
    yield heading, "".join(lines)


def _parts(text: str, level: int) -> Iterator[str]:
    if len(text.encode()) <= _BYTES:
        yield text
    elif level == len(_CUTS):
        step = _BYTES if text.isascii() else _BYTES // 3
        yield from (text[start : start + step] for start in range(0, len(text), step))
    else:
        for part in _CUTS[level].split(text):
            yield from _parts(part, level + 1)
