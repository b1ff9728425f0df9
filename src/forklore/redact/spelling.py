"""Seeing through the ways one word can be spelt, while keeping track of where it stood."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from itertools import accumulate
from urllib.parse import unquote

# Put between words, or around them as Markdown that is shown as written.
_JOINERS = "-‐‑‒–−_.・･·'’‘ʼ`´*~/\\"
_INVISIBLE = (
    "\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufe00-\ufe0f\ufeff"
)
_INVISIBLE += "\U000e0100-\U000e01ef"
_SINGLES = f"０-９Ａ-Ｚａ-ｚ＠．－＿{_INVISIBLE}"
# It starts with a set and then looks back, because `re` finds a leading set far more quickly.
_ESCAPE = re.compile(
    rf"[%&\\<+{_SINGLES}](?:(?<=[{_SINGLES}])"
    r"|(?<=%)(?:[0-7][0-9A-Fa-f]|[C-Fc-f][0-9A-Fa-f](?:%[89ABab][0-9A-Fa-f]){1,3})"
    r"|(?<=&)(?:#\d{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z]{2,30});"
    r"|(?<=\\)(?:u[dD][89abAB][0-9A-Fa-f]{2}\\u[0-9A-Fa-f]{4}|u[0-9A-Fa-f]{4}|[nrt/\"])"
    r"|(?<=<)/?[A-Za-z][^<>\0]{0,100}>|(?<=\w\+)(?=\w)(?!\d\d:\d\d))"
)
# Kanji, Japanese punctuation and hiragana with no voicing mark fold to themselves.
_STABLE = "\0-\x7f一-鿿、。「」ー" + "".join(
    char for char in map(chr, range(0x3041, 0x3097)) if not unicodedata.decomposition(char)
)
_CHANGING = re.compile(f"[^{_STABLE}][^{_STABLE}]*")
_LOWER = bytes(range(256)).lower()
_DROPPED = bytes(code for code in range(128) if chr(code).isspace() or chr(code) in _JOINERS)
_DEEPEST = 3  # an address inside an address is encoded twice


class _Folding(dict[int, str]):
    """A table for str.translate that fills itself."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char in "゛゜":  # spacing forms of the voicing marks
            char = chr(code - 2)
        parts = "" if char in _JOINERS else unicodedata.normalize("NFKD", char).casefold()
        self[code] = folded = "".join(map(_fold_part, unicodedata.normalize("NFKD", parts)))
        return folded


def _fold_part(char: str) -> str:
    if char.isspace() or char in _JOINERS or re.match(f"[\u0300-\u036f{_INVISIBLE}]", char):
        return ""
    return chr(ord(char) - 0x60) if "ァ" <= char <= "ヶ" else char


_FOLDING = _Folding()


def fold(text: str) -> str:
    """`text` without case, width, accents, katakana, spaces, joiners or invisible characters."""
    # The same as translating it all with the table, and many times faster on ASCII.
    text = text.encode(errors="replace").translate(_LOWER, _DROPPED).decode()
    return text if text.isascii() else _CHANGING.sub(_fold_run, text)


def _fold_run(run: re.Match[str]) -> str:
    return run[0].translate(_FOLDING)


def fold_ends(text: str) -> list[int]:
    """For each character, the length of the folded text up to and including it."""
    return list(accumulate(map(len, map(_FOLDING.__getitem__, map(ord, text)))))


def spliced(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """`text` with each (start, end, replacement) made. They are in order and do not overlap."""
    parts: list[str] = []
    at = 0
    for start, end, replacement in edits:
        parts += (text[at:start], replacement)
        at = end
    return "".join(parts) + text[at:]


@dataclass(frozen=True)
class Layer:
    """A text with one round of escapes undone, and the way back to the text it came from."""

    text: str
    below: "Layer | None" = None
    # For each escape: where its meaning starts and ends here, and where it stood below.
    edits: tuple[tuple[int, int, int, int], ...] = ()

    def original(self, start: int, end: int) -> tuple[int, int]:
        if self.below is None:
            return start, end
        return self.below.original(self._span(start)[0], self._span(end - 1)[1])

    def _span(self, at: int) -> tuple[int, int]:
        index = bisect_right(self.edits, at, key=lambda edit: edit[0]) - 1
        _, here_end, start, end = self.edits[index]
        return (start, end) if at < here_end else (end + at - here_end, end + at - here_end + 1)


def layers(text: str) -> Iterator[Layer]:
    """`text`, and what it reads as with percent-encoding, entities, escapes and tags undone."""
    layer = Layer(text)
    yield layer
    for _ in range(_DEEPEST):
        text = layer.text
        escapes = [(e, meant) for e in _ESCAPE.finditer(text) if (meant := _meaning(e[0])) != e[0]]
        if not escapes:
            return
        # The blocks before the first escape and after the last read the same, so they are left out.
        at = text.rfind("\0", 0, escapes[0][0].start()) + 1
        parts: list[str] = []
        edits, length = [(0, 0, 0, at)], 0
        for found, meaning in escapes:
            length += found.start() - at
            parts += (text[at : found.start()], meaning)
            edits.append((length, length + len(meaning), *found.span()))
            at, length = found.end(), length + len(meaning)
        layer = Layer("".join(parts) + text[at:].partition("\0")[0], layer, tuple(edits))
        yield layer


def _meaning(escape: str) -> str:
    match escape[0]:
        case "%":
            return unquote(escape)
        case "&":
            return unescape(escape)
        case "\\" if escape[1] == "u":
            return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "replace")
        case "\\":
            return escape[1] if escape[1] in '/"' else " "
        case "+":
            return " "
        case wide if "！" <= wide <= "～":
            return chr(ord(wide) - 0xFEE0)
        case _:
            return ""
