"""The text that a PDF page draws. pypdf parses the commands and decodes the fonts.

The commands are followed here because ready-made extractors lose text without a word. PDFium
and pdfminer miss text in a pattern and guess where a font has no mapping, as pypdf does. PDFium
also drops tiny text and the glyphs under ActualText; the others ignore ActualText, without which
Chromium's 山田 reads as the radicals ⼭⽥. Closing PDFium's gaps takes more code than this.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from pypdf import PdfReader, mult
from pypdf.generic import ContentStream, NameObject, StreamObject, create_string_object

from forklore.media.pdffont import Font, entry
from forklore.media.unsafe import Unsafe, within

Matrix = list[float]

_IDENTITY: Matrix = [1, 0, 0, 1, 0, 0]
_WORD_GAP = 0.15  # of the font size: more than kerning, less than a space
_UNREADABLE = (
    "The PDF draws text that cannot be read back, so it cannot be checked. "
    "Export it with Unicode fonts, for example by printing it from a browser."
)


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
            self.fonts[id(font)] = Font(font, self.spend)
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
    reading = _PageText(content)
    reading.run(entry(page, "/Contents"), entry(page, "/Resources"), _Graphics())
    for annotation in entry(page, "/Annots") or []:
        reading.form(entry(entry(annotation.get_object(), "/AP"), "/N"), None, _Graphics())
    text = "".join(reading.actual)
    # A private-use character is a bullet or an icon, but a run of them is a word.
    if re.search("[\ue000-\uf8ff]{4}", text):
        raise Unsafe(_UNREADABLE)
    # Hebrew and Arabic are drawn from the left, last letter first.
    backwards = text[::-1] if re.search("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]", text) else ""
    return [text, "".join(reading.glyphs), backwards, *reading.notes]


def _move(matrix: Matrix, x: float, y: float = 0) -> Matrix:
    return mult([1, 0, 0, 1, x, y], matrix)


@dataclass
class _Graphics:
    matrix: Matrix = field(default_factory=_IDENTITY.copy)
    font: Font | None = None
    size: float = 1
    spacing: float = 0
    covered: bool = False  # by ActualText


@dataclass
class _PageText:
    content: Content
    actual: list[str] = field(default_factory=list)
    glyphs: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    waiting: str = ""  # ActualText, until its first glyph shows whether a space comes before it
    end: Matrix = field(default_factory=_IDENTITY.copy)  # where the last glyph ended
    visits: Counter[int] = field(default_factory=Counter)
    textless: set[int] = field(default_factory=set)

    def run(self, source: Any, resources: Any, state: _Graphics) -> None:
        def resource(kind: str, name: Any) -> Any:
            return entry(entry(resources, kind), name)

        saved: list[_Graphics] = []
        marks = [state.covered]
        line = pen = _IDENTITY
        for operands, operator in self.content.operations(source):
            match operator:
                case b"q":
                    saved.append(replace(state))
                case b"Q" if saved:
                    state = replace(saved.pop(), covered=state.covered)
                case b"cm":
                    state.matrix = mult(operands, state.matrix)
                case b"BT" | b"Tm":
                    line = pen = operands or _IDENTITY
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

    def form(self, form: Any, resources: Any, state: _Graphics) -> None:
        if not isinstance(form, StreamObject) or entry(form, "/Subtype") == "/Image":
            return
        if id(form) in self.textless:  # a plot draws one marker thousands of times
            return
        if self.visits[id(form)]:  # forms that call forms multiply
            self.content.spend("PDF_PAGE_BYTES", len(form.get_data()))
        self.visits[id(form)] += 1
        before = len(self.glyphs)
        matrix = mult(entry(form, "/Matrix") or _IDENTITY, state.matrix)
        self.run(form, entry(form, "/Resources") or resources, replace(state, matrix=matrix))
        if len(self.glyphs) == before:
            self.textless.add(id(form))

    def show(self, data: bytes, pen: Matrix, state: _Graphics) -> Matrix:
        if not data:
            return pen
        glyphs = state.font.read(data) if state.font else [(None, 1.0)]
        if not state.covered and any(text is None for text, _ in glyphs):
            raise Unsafe(_UNREADABLE)
        start = mult(pen, state.matrix)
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
        self.end = mult(pen, state.matrix)
        return pen
