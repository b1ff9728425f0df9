"""PDF: a new file is written from what the pages draw, and nothing else is carried over.

pypdf reads and writes it, because it bounds every decompressor. pikepdf has no bound for LZW, and
unpacked a file of 25 KB into 590 MB. What to copy is chosen here: pypdf's own page copy keeps
comments, unused resources and the metadata of images.
"""

import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.errors import DependencyError, LimitReachedError
from pypdf.filters import decode_stream_data
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    ContentStream,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NullObject,
    StreamObject,
    TextStringObject,
)

import forklore.media.image as image
from forklore.media.pdffont import dictionary, entry
from forklore.media.pdftext import Content, page_texts
from forklore.media.unsafe import Unsafe, within

# pypdf's warnings quote the file.
logging.getLogger("pypdf").addHandler(logging.NullHandler())
logging.getLogger("pypdf").propagate = False

_PAGE_KEYS = re.compile(r"/((Media|Crop|Bleed|Trim|Art)Box|Rotate|UserUnit|Group)")
_STREAM_KEYS = re.compile(
    """/(Type|Subtype|Filter|DecodeParms|Width|Height|ColorSpace|BitsPer[A-Za-z]+|Intent|ImageMask
    |S?Mask|SMaskInData|Matte|Decode|Interpolate|FormType|BBox|Matrix|Group|Length[123]|N|Alternate
    |Range|Domain|Size|Order|Encode|Function(Type)?|(Pattern|Paint|Tiling|Shading)Type|[XY]Step
    |Background|AntiAlias|VerticesPerRow|CMapName|CIDSystemInfo|WMode|UseCMap)""",
    re.VERBOSE,
)
_METADATA_KEYS = re.compile(r"/(Metadata|PieceInfo|LastModified|AF|PTEX\..*)")
_RESOURCES = ("/Font", "/XObject", "/ExtGState", "/Pattern", "/Shading", "/ColorSpace")
_PACKING = re.compile(r"/(Flate|LZW|ASCII85|ASCIIHex|RunLength|Brotli)Decode")
_SHORT_FILTERS = {
    "/Fl": "/FlateDecode",
    "/LZW": "/LZWDecode",
    "/A85": "/ASCII85Decode",
    "/AHx": "/ASCIIHexDecode",
    "/RL": "/RunLengthDecode",
    "/DCT": "/DCTDecode",
}
_INLINE_FILTER_KEYS = ("/F", "/Filter", "/DP", "/DecodeParms")
# Strings that belong to the format, such as "Adobe", and would match terms in every file.
_NOT_TEXT = {"/ID", "/Registry", "/Ordering", "/CharSet", "/Panose"}
_ENCRYPTED = "The PDF is encrypted. Export it without a password or restrictions."


def clean(data: bytes) -> bytes:
    with _open(data) as reader:
        layers = entry(entry(reader.root_object, "/OCProperties"), "/D")
        if entry(layers, "/OFF") or entry(layers, "/BaseState") == "/OFF":
            raise Unsafe("The PDF has hidden layers. Flatten it, or print it to a new PDF.")
        content = Content(reader)
        copy = _Copy(content)
        for page in reader.pages:
            page_texts(page, content)  # refuses text that could not be scanned
            copy.add_page(page)
            content.forget()
        out = BytesIO()
        copy.writer.write(out)
        return out.getvalue()


def read(data: bytes) -> tuple[list[str], list[str]]:
    """What each page draws, and every piece of text in the file."""
    with _open(data) as reader:
        content = Content(reader)
        pages: list[str] = []
        pieces: list[str] = []
        for page in reader.pages:
            drawn, *others = page_texts(page, content)
            pages.append(drawn)
            pieces += (other for other in others if other != drawn)
            content.forget()
        whole = "\n".join(pages)  # a sentence runs on over a page break
        pieces += (whole, whole.replace("-\n", ""))
        # Every object, so that orphans are read too.
        numbers = {(n, generation) for generation, table in reader.xref.items() for n in table}
        for number, generation in sorted(numbers | {(n, 0) for n in reader.xref_objStm}):
            pieces += _strings(
                reader.get_object(IndirectObject(number, generation, reader)), content
            )
        return pages, [*pieces, *_strings(reader.trailer, content)]


@contextmanager
def _open(data: bytes) -> Iterator[PdfReader]:
    try:
        if b"%PDF-" not in data[:1024]:
            raise ValueError("not a PDF")
        reader = PdfReader(BytesIO(data))
        if reader.is_encrypted:
            raise Unsafe(_ENCRYPTED)
        if not reader.pages:
            raise ValueError("no pages")
        within("PDF_PAGES", len(reader.pages))
        yield reader
    except DependencyError:
        raise Unsafe("The PDF is encrypted or unusually compressed. Export it again.") from None
    except LimitReachedError:
        raise Unsafe(
            "The PDF is over a limit of pypdf, such as 75 MB for one unpacked stream. "
            "Attach a smaller one."
        ) from None


def _strings(value: Any, content: Content) -> Iterator[str]:
    if isinstance(value, TextStringObject):
        yield str(value)
    elif isinstance(value, ByteStringObject):
        yield from image.binary_texts(value)
    elif isinstance(value, list) and value[:1] != ["/Indexed"]:
        for item in value:
            yield from _strings(item, content)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in _NOT_TEXT:
                yield from _strings(item, content)
        for key in ("/Metadata", "/JS"):
            if isinstance(stream := entry(value, key), StreamObject):
                yield from image.decodings(_unpack(stream, content)[0])
        if entry(value, "/Type") == "/EmbeddedFile":
            yield from image.binary_texts(_unpack(value, content)[0])
        elif entry(value, "/Subtype") == "/Image":
            data, codec = _unpack(value, content)
            if codec == "/DCTDecode":
                yield from image.texts(data)


def _unpack(stream: Any, content: Content) -> tuple[bytes, str | None]:
    """The data without general-purpose compression, and the image codec that remains."""
    filters = entry(stream, "/Filter") or []
    filters = [name.get_object() for name in filters] if isinstance(filters, list) else [filters]
    filters = [NameObject(_SHORT_FILTERS.get(name, name)) for name in filters]
    codec = filters.pop() if filters and not _PACKING.fullmatch(filters[-1]) else None
    if not all(_PACKING.fullmatch(name) for name in filters):
        raise ValueError("unknown filter")
    # A copy, because pypdf keeps what it has unpacked, and is slow to undo an image's predictor.
    packed = StreamObject()
    packed.set_data(StreamObject.get_data(stream))
    packed[NameObject("/Filter")] = ArrayObject(filters)
    data = decode_stream_data(packed)
    content.spend("PDF_UNPACKED_BYTES", len(data))
    return data, codec


def _fill(stream: StreamObject, data: bytes, codec: str) -> None:
    stream.set_data(data)
    stream[NameObject("/Filter")] = NameObject(codec)
    stream.pop("/DecodeParms", None)


class _Copy:
    """The new file. It has no date, id or producer."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.copied: dict[tuple[int, int], IndirectObject] = {}
        self.writer = PdfWriter()
        self.writer.pdf_header = "%PDF-1.7"
        self.writer.metadata = None

    def add(self, value: Any) -> Any:
        """The writer's own numbered copy of an object."""
        value.indirect_reference = None
        return value.clone(self.writer)

    def add_page(self, page: Any) -> None:
        new = self.writer.add_blank_page(612, 792)  # what viewers assume if no size is given
        new.update({k: self.copy(v, None) for k, v in page.items() if _PAGE_KEYS.fullmatch(k)})
        commands = self.add(StreamObject())
        used = self.draw(entry(page, "/Contents"), entry(page, "/Resources"), commands)
        new.update(dictionary(Contents=commands.indirect_reference, Resources=used))

    def copy(self, value: Any, resources: Any) -> Any:
        source = value.get_object()
        if source is None or entry(source, "/Type") in ("/Page", "/Pages", "/Catalog", "/Filespec"):
            return NullObject()
        if isinstance(source, IndirectObject):
            return self.copy(source, resources)
        number = (value.idnum, value.generation) if isinstance(value, IndirectObject) else None
        if number in self.copied:
            return self.copied[number]
        kinds = (StreamObject, DictionaryObject, ArrayObject)
        new: Any = next((kind() for kind in kinds if isinstance(source, kind)), source)
        if number:
            # Numbered while still empty, because what it holds may refer back to it.
            new = self.add(new)
            self.copied[number] = new.indirect_reference
        if isinstance(source, StreamObject):
            self.stream(source, entry(source, "/Resources") or resources, new)
        elif isinstance(source, list):
            new.extend(self.copy(item, resources) for item in source)
        elif isinstance(source, dict):
            keys = (key for key in source if not _METADATA_KEYS.fullmatch(key))
            new.update({key: self.copy(source.get(key), resources) for key in keys})
        return self.copied[number] if number else new

    def stream(self, source: Any, resources: Any, new: StreamObject) -> None:
        new.update(
            {k: self.copy(v, resources) for k, v in source.items() if _STREAM_KEYS.fullmatch(k)}
        )
        if entry(source, "/Subtype") == "/Form" or entry(source, "/PatternType") == 1:
            new[NameObject("/Resources")] = self.draw(source, resources, new)
            return
        within("IMAGE_PIXELS", (entry(source, "/Width") or 0) * (entry(source, "/Height") or 0))
        data, codec = _unpack(source, self.content)
        if codec == "/DCTDecode":
            _fill(new, image.strip(data), codec)
        elif codec == "/JPXDecode" and re.search(rb"JpgTiffExif|Exif\0\0|<x:xmpmeta", data):
            raise Unsafe("The PDF has a JPEG 2000 image with metadata. Print it to a new PDF.")
        elif "/N" in source and data[36:40] == b"acsp":
            _fill(new, zlib.compress(image.bare_profile(data)), "/FlateDecode")
        else:
            new.set_data(StreamObject.get_data(source))

    def inline_image(self, settings: Any, data: bytes) -> dict[str, Any]:
        source = StreamObject()
        source.set_data(data)
        source[NameObject("/Filter")] = settings.get("/F", settings.get("/Filter", ArrayObject()))
        unpacked, codec = _unpack(source, self.content)
        if codec == "/DCTDecode":
            kept = {k: v for k, v in settings.items() if k not in _INLINE_FILTER_KEYS}
            settings = DictionaryObject({**kept, NameObject("/F"): NameObject("/DCT")})
            data = image.strip(unpacked) + b"\n"
        return {"settings": settings, "data": data}

    def draw(self, source: Any, resources: Any, new: StreamObject) -> DictionaryObject:
        """Fill `new` with the commands, less comments and tags. Gives the resources they name."""
        operations: list[tuple[Any, bytes]] = []
        names = {"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"}
        for operands, operator in self.content.operations(source):
            if operator in (b"BMC", b"BDC"):
                text = self.content.marked(operands, resources, "/ActualText")
                operands, operator = [NameObject("/Span")], b"BMC"
                if text is not None:
                    actual = ByteStringObject(b"\xfe\xff" + text.encode("utf-16-be"))
                    operands, operator = [*operands, dictionary(ActualText=actual)], b"BDC"
            elif operator == b"INLINE IMAGE":
                operands = self.inline_image(operands["settings"], operands["data"])
            if operator not in (b"MP", b"DP"):
                operations.append((operands, operator))
                values = operands["settings"].values() if isinstance(operands, dict) else operands
                names.update(value for value in values if isinstance(value, NameObject))
        used = DictionaryObject()
        for kind in _RESOURCES:
            if table := entry(resources, kind):
                used[NameObject(kind)] = DictionaryObject(
                    {k: self.copy(v, resources) for k, v in table.items() if k in names}
                )
        commands = ContentStream(None, None)
        commands.operations = operations
        _fill(new, zlib.compress(commands.get_data()), "/FlateDecode")
        return used
