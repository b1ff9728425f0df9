"""The text that a PDF page draws.

pypdf's own extraction is not enough to scan. It guesses when a font has no mapping, and ignores
ActualText, without which Chromium's 山田 reads as the radicals ⼭⽥.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from pypdf import PdfReader
from pypdf._cmap import get_encoding
from pypdf.generic import ContentStream, NameObject, StreamObject, create_string_object

from forklore.media.unsafe import Unsafe, within

Matrix = tuple[float, ...]

_IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
_WORD_GAP = 0.15  # of the font size: more than kerning, less than a space
_SYMBOL = "\ue000"
_UNREADABLE = (
    "The PDF draws text that cannot be read back, so it cannot be checked. "
    "Export it with Unicode fonts, for example by printing it from a browser."
)


def entry(dictionary: Any, key: str) -> Any:
    """A value with its reference followed, or None."""
    value = dictionary.get(key) if isinstance(dictionary, dict) else None
    return None if value is None else value.get_object()


class Font:
    def __init__(self, font: Any, content: "Content") -> None:
        self.encoding, self.unicode = get_encoding(font)
        self.subtype = entry(font, "/Subtype")
        self.named = entry(font, "/Encoding")
        # Bitmap fonts only number their glyphs, /a1, /a2, ..., and pypdf takes that for Latin-1.
        names = entry(self.named, "/Differences") or []
        self.has_names = self.subtype in ("/Type1", "/MMType1") or (
            self.subtype != "/Type0"
            and self.named is not None
            and not any(re.fullmatch(r"/a\d+", str(name)) for name in names)
        )
        self.widths: dict[int, float] = {}
        self.default_width = 500
        self.scale = float((entry(font, "/FontMatrix") or [0.001])[0])
        if self.subtype == "/Type0":
            descendant = entry(font, "/DescendantFonts")[0].get_object()
            self.default_width = entry(descendant, "/DW") or 1000
            items = (item.get_object() for item in entry(descendant, "/W") or [])
            for first in items:
                if isinstance(second := next(items), list):
                    self.widths.update(enumerate((w.get_object() for w in second), first))
                else:
                    width = next(items)
                    content.spend("PDF_CONTENT_BYTES", 16 * max(0, second - first))
                    self.widths.update(dict.fromkeys(range(first, second + 1), width))
        else:
            widths = (width.get_object() for width in entry(font, "/Widths") or [])
            self.widths.update(enumerate(widths, entry(font, "/FirstChar") or 0))

    def read(self, data: bytes) -> list[tuple[str | None, float]]:
        """Each glyph's text, or None if unknown, and its width as a share of the font size."""
        codes: Any = data
        if self.subtype == "/Type0":
            if isinstance(self.named, str) and not self.named.startswith("/Identity"):
                if not re.search("UCS2|UTF16", self.named) and self.encoding == "utf-16-be":
                    return [(None, 1)]
                return [(c, 0.5 if c.isascii() else 1) for c in data.decode(str(self.encoding))]
            codes = [int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2)]
        return [(self.text(c), self.widths.get(c, self.default_width) * self.scale) for c in codes]

    def text(self, code: int) -> str | None:
        text = self.unicode.get(chr(code))
        if self.subtype == "/Type0" and code == 0 and text in (None, "\0"):
            return " "  # the box drawn for a character that the font lacks
        if text is None and self.has_names and isinstance(self.encoding, dict):
            text = self.encoding[code]
            if re.fullmatch(r"/[A-Za-z]{5,}", text):  # such as TeX's /summationdisplay
                return _SYMBOL
            if re.match("/.", text):
                return None
        return None if not text or re.search("[\0-\x08\x0e-\x1f\ufffd]", text) else str(text)


class Content:
    """Parses one file's drawing commands and fonts, within limits on the whole file."""

    def __init__(self, reader: PdfReader) -> None:
        self.reader = reader
        self.spent: Counter[str] = Counter()
        self.parsed: dict[int, list[tuple[Any, bytes]]] = {}
        self.fonts: dict[int, Font] = {}

    def spend(self, limit: str, amount: int) -> None:
        self.spent[limit] += amount
        within(limit, self.spent[limit])

    def forget(self) -> None:
        """Call between pages: parsed commands take many times the room of their bytes."""
        self.parsed.clear()
        self.spent["PDF_PAGE_BYTES"] = 0

    def operations(self, source: Any) -> list[tuple[Any, bytes]]:
        if not isinstance(source, (list, StreamObject)):
            return []
        if id(source) not in self.parsed:
            stream = ContentStream(source, self.reader, "bytes")
            self.spend("PDF_PAGE_BYTES", len(stream.get_data()))
            self.spend("PDF_CONTENT_BYTES", len(stream.get_data()))
            self.parsed[id(source)] = stream.operations
        return self.parsed[id(source)]

    def font(self, font: Any) -> Font | None:
        if not isinstance(font, dict):
            return None
        if id(font) not in self.fonts:
            self.fonts[id(font)] = Font(font, self)
        return self.fonts[id(font)]

    def marked(self, operands: Any, resources: Any, key: str) -> str | None:
        """A text property of marked content, given in place or by name."""
        properties = operands[-1]
        if isinstance(properties, NameObject):
            properties = entry(entry(resources, "/Properties"), properties)
        value = entry(properties, key)
        if isinstance(value, bytes):
            value = create_string_object(bytes(value))
        return str(value) if isinstance(value, str) else None


def page_texts(page: Any, content: Content) -> list[str]:
    """The page as its ActualText tells it, as its glyphs do, and its other readings."""
    reading = _Reading(content)
    reading.run(entry(page, "/Contents"), entry(page, "/Resources"), _State())
    for annotation in entry(page, "/Annots") or []:
        reading.form(entry(entry(annotation.get_object(), "/AP"), "/N"), None, _State())
    text = "".join(reading.actual)
    # A private-use character is a bullet or an icon, but a run of them is a word.
    if re.search("[\ue000-\uf8ff]{4}", text):
        raise Unsafe(_UNREADABLE)
    # Hebrew and Arabic are drawn from the left, last letter first.
    backwards = text[::-1] if re.search("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]", text) else ""
    unhyphenated = text.replace("-\n", "")
    return [text, "".join(reading.glyphs), backwards, unhyphenated, *reading.notes]


def _multiply(m: Matrix, n: Matrix) -> Matrix:
    a, b, c, d, e, f = m
    g, h, i, j, x, y = n
    return (
        a * g + b * i,
        a * h + b * j,
        c * g + d * i,
        c * h + d * j,
        e * g + f * i + x,
        e * h + f * j + y,
    )


def _move(matrix: Matrix, x: float, y: float = 0) -> Matrix:
    return _multiply((1, 0, 0, 1, x, y), matrix)


@dataclass
class _State:
    matrix: Matrix = _IDENTITY
    font: Font | None = None
    size: float = 1
    spacing: float = 0
    covered: bool = False  # by ActualText


@dataclass
class _Reading:
    content: Content
    actual: list[str] = field(default_factory=list)
    glyphs: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    waiting: str = ""  # ActualText, until its first glyph shows whether a space comes before it
    end: Matrix = _IDENTITY  # where the last glyph ended
    visits: Counter[int] = field(default_factory=Counter)
    textless: set[int] = field(default_factory=set)

    def run(self, source: Any, resources: Any, state: _State) -> None:
        def resource(kind: str, name: Any) -> Any:
            return entry(entry(resources, kind), name)

        saved: list[_State] = []
        marks = [state.covered]
        line = pen = _IDENTITY
        for operands, operator in self.content.operations(source):
            match operator:
                case b"q":
                    saved.append(replace(state))
                case b"Q" if saved:
                    state = replace(saved.pop(), covered=state.covered)
                case b"cm":
                    state.matrix = _multiply(tuple(operands), state.matrix)
                case b"BT" | b"Tm":
                    line = pen = tuple(operands) or _IDENTITY
                case b"Td" | b"TD":
                    line = pen = _move(line, *operands)
                case b"Tc":
                    state.spacing = operands[0]
                case b"Tf":
                    state.font = self.content.font(resource("/Font", operands[0]))
                    state.size = operands[1]
                case b"T*" | b"'" | b'"' | b"Tj" | b"TJ":
                    if operator not in (b"Tj", b"TJ"):
                        line = pen = _move(line, 0, -state.size)  # how far down does not matter
                    for item in operands[0] if operator == b"TJ" else operands[-1:]:
                        if isinstance(item, bytes):
                            pen = self.show(item, pen, state)
                        else:
                            pen = _move(pen, -item * state.size / 1000)
                case b"BMC" | b"BDC":
                    text = self.content.marked(operands, resources, "/ActualText")
                    self.notes.append(self.content.marked(operands, resources, "/Alt") or "")
                    self.waiting += text or ""
                    state.covered = state.covered or bool(text)
                    marks.append(state.covered)
                case b"EMC" if len(marks) > 1:
                    self.actual.append(self.waiting)
                    marks.pop()
                    self.waiting, state.covered = "", marks[-1]
                case b"Do":
                    self.form(resource("/XObject", operands[0]), resources, state)
                case b"scn" | b"SCN":
                    self.form(resource("/Pattern", operands[-1]), resources, state)
                case b"gs":
                    settings = resource("/ExtGState", operands[0])
                    self.form(entry(entry(settings, "/SMask"), "/G"), resources, state)
                    if font := entry(settings, "/Font"):
                        state.font, state.size = self.content.font(font[0].get_object()), font[1]
        self.actual.append(self.waiting)
        self.waiting = ""

    def form(self, form: Any, resources: Any, state: _State) -> None:
        if not isinstance(form, StreamObject) or entry(form, "/Subtype") == "/Image":
            return
        if id(form) in self.textless:  # a plot draws one marker thousands of times
            return
        if self.visits[id(form)]:  # forms that call forms multiply
            self.content.spend("PDF_PAGE_BYTES", len(form.get_data()))
        self.visits[id(form)] += 1
        before = len(self.glyphs)
        matrix = _multiply(tuple(entry(form, "/Matrix") or _IDENTITY), state.matrix)
        self.run(form, entry(form, "/Resources") or resources, replace(state, matrix=matrix))
        if len(self.glyphs) == before:
            self.textless.add(id(form))

    def show(self, data: bytes, pen: Matrix, state: _State) -> Matrix:
        if not data:
            return pen
        glyphs = state.font.read(data) if state.font else [(None, 1.0)]
        if not state.covered and any(text is None for text, _ in glyphs):
            raise Unsafe(_UNREADABLE)
        start = _multiply(pen, state.matrix)
        em = abs(state.size) * math.hypot(*start[:2])
        gap = math.dist(start[4:], self.end[4:])
        space = "" if gap <= _WORD_GAP * em or not self.glyphs else " " if gap < em else "\n"
        drawn = "".join(text or "" for text, _ in glyphs)
        self.content.spend("PDF_CONTENT_BYTES", len(drawn))
        self.glyphs.append(space + drawn)
        if self.waiting or not state.covered:
            self.actual.append(space + (self.waiting or drawn))
        self.waiting = ""
        pen = _move(pen, sum(width * state.size + state.spacing for _, width in glyphs))
        self.end = _multiply(pen, state.matrix)
        return pen
