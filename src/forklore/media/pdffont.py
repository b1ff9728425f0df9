"""What the codes of a PDF font say, and how wide they are.

pypdf offers its font decoding only through `extract_text`, so it is given a page of specimens.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from pypdf import PageObject
from pypdf.generic import (
    ByteStringObject,
    ContentStream,
    DictionaryObject,
    NameObject,
    StreamObject,
)

_SYMBOL = "\ue000"
_UNMAPPED = "\0?"
_CODECS = {
    "UCS2|UTF16": "utf-16-be",
    "^/90ms-RKSJ-": "cp932",
    "^/GBpc-EUC-": "gb2312",
    "^/GBK?-EUC-": "gbk",
    "^/GBK2K-": "gb18030",
    "^/ETen(ms)?-B5-": "cp950",
}


def entry(dictionary: Any, key: str) -> Any:
    """A value with its reference followed, or None."""
    value = dictionary.get(key) if isinstance(dictionary, dict) else None
    return None if value is None else value.get_object()


def dictionary(**values: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})


class Font:
    def __init__(self, font: Any, spend: Callable[[str, int], None]) -> None:
        self.font, self.spend = font, spend
        self.subtype, self.encoding = entry(font, "/Subtype"), entry(font, "/Encoding")
        self.is_composite = self.subtype == "/Type0"
        self.table: dict[int, str] = {}
        self.decoded: set[int] = set()  # the high bytes of the codes looked up so far
        self.widths: dict[int, float] = {}
        self.default_width = 500
        self.scale = float((entry(font, "/FontMatrix") or [0.001])[0])
        if self.is_composite:
            descendant = entry(font, "/DescendantFonts")[0].get_object()
            self.default_width = entry(descendant, "/DW") or 1000
            items = (item.get_object() for item in entry(descendant, "/W") or [])
            for first in items:
                if isinstance(second := next(items), list):
                    self.widths.update(enumerate((w.get_object() for w in second), first))
                else:
                    width = next(items)
                    spend("PDF_CONTENT_BYTES", 16 * max(0, second - first))
                    self.widths.update(dict.fromkeys(range(first, second + 1), width))
        else:
            widths = (width.get_object() for width in entry(font, "/Widths") or [])
            self.widths.update(enumerate(widths, entry(font, "/FirstChar") or 0))

    def read(self, data: bytes) -> list[tuple[str | None, float]]:
        """Each glyph's text, or None if unknown, and its width as a share of the font size."""
        codes: Any = data
        if self.is_composite:
            if isinstance(self.encoding, str) and not self.encoding.startswith("/Identity"):
                for pattern, codec in _CODECS.items():
                    if re.search(pattern, self.encoding):
                        return [(c, 0.5 if c.isascii() else 1) for c in data.decode(codec)]
                return [(None, 1)]
            codes = [int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2)]
        return [(self.text(c), self.widths.get(c, self.default_width) * self.scale) for c in codes]

    def text(self, code: int) -> str | None:
        text = self.mapped(code)
        if self.is_composite and code == 0 and text in (None, "\0"):
            return " "  # the box drawn for a character that the font lacks
        if text is None and self.named:
            text = self.named[code]
            if re.fullmatch(r"/[A-Za-z]{5,}", text):  # such as TeX's /summationdisplay
                return _SYMBOL
            if re.match("/.", text):
                return None
        return None if not text or re.search("[\0-\x08\x0e-\x1f\ufffd]", text) else text

    def mapped(self, code: int) -> str | None:
        """What the font's ToUnicode table gives."""
        if code >> 8 not in self.decoded:
            # Each look-up parses the whole table, so a large one is read in few, large steps.
            size = 256 if len(self.table) < 2048 else 8192
            codes = range(code - code % size, code - code % size + size)
            self.decoded.update(each >> 8 for each in codes)
            if isinstance(source := entry(self.font, "/ToUnicode"), StreamObject):
                self.spend("PDF_CONTENT_BYTES", 4 * size)
                self.spend("PDF_UNPACKED_BYTES", len(source.get_data()))
                self.table.update(_mapping(source.get_data(), codes))
        return self.table.get(code)

    @cached_property
    def named(self) -> list[str]:
        """What the glyphs' names give. Empty where pypdf would only guess."""
        if self.is_composite or (isinstance(self.encoding, str) and "-" in self.encoding):
            return []  # such as /Identity-H, which numbers glyphs
        # Bitmap fonts only number their glyphs, /a1, /a2, ..., and pypdf takes that for Latin-1.
        names = entry(self.encoding, "/Differences") or []
        is_numbered = any(re.fullmatch(r"/a\d+", str(name)) for name in names)
        if self.subtype not in ("/Type1", "/MMType1") and (self.encoding is None or is_numbered):
            return []
        # Without the metrics: pypdf gives up on a font if they are damaged.
        bare = _only(self.font, "/Subtype", "/BaseFont", "/Encoding")
        program = _only(entry(self.font, "/FontDescriptor"), "/FontFile", "/FontFile3")
        bare.update(dictionary(FontDescriptor=program))
        return _specimens(bare, [bytes([code]) for code in range(256)])


def _only(source: Any, *keys: str) -> DictionaryObject:
    return dictionary(**{key[1:]: entry(source, key) for key in keys if entry(source, key)})


def _mapping(table: bytes, codes: range) -> dict[int, str]:
    # pypdf passes off an unmapped code as the character of that number. So map every code to a
    # marker first, for the font's own entries to override.
    markers = "".join(f"<{code:04x}> <{_UNMAPPED.encode('utf-16-be').hex()}>\n" for code in codes)
    marked = StreamObject()
    marked.set_data(f"beginbfchar\n{markers}endbfchar\n".encode() + table)
    font = dictionary(
        Subtype=NameObject("/Type0"), Encoding=NameObject("/Identity-H"), ToUnicode=marked
    )
    texts = _specimens(font, [code.to_bytes(2) for code in codes])
    return {code: text for code, text in zip(codes, texts, strict=True) if text != _UNMAPPED}


def _specimens(font: DictionaryObject, codes: list[bytes]) -> list[str]:
    """What pypdf reads for each code, drawn alone."""
    commands = ContentStream(None, None)
    commands.operations = [([NameObject("/F"), 1], b"Tf")]
    for code in codes:
        commands.operations += [([], b"BT"), ([ByteStringObject(code)], b"Tj"), ([], b"ET")]
    page = PageObject()
    page.update(dictionary(Contents=commands, Resources=dictionary(Font=dictionary(F=font))))
    found: list[list[str]] = []
    page.extract_text(
        visitor_operand_before=lambda name, *_: found.append([]) if name == b"BT" else None,
        visitor_text=lambda text, *_: found[-1].append(text),
    )
    return ["".join(pieces) for pieces in found]
