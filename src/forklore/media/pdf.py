"""PDF: a new file is written from what the pages draw, and nothing else is carried over."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.errors import DependencyError, LimitReachedError
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    ContentStream,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)

import forklore.media.image as image
from forklore.media.pdftext import Content, entry, page_texts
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
        return copy.write()


def texts(data: bytes) -> Iterator[str]:
    with _open(data) as reader:
        content = Content(reader)
        for page in reader.pages:
            yield from page_texts(page, content)
            content.forget()
        # Every object, so that orphans are read too.
        numbers = {(n, generation) for generation, table in reader.xref.items() for n in table}
        for number, generation in sorted(numbers | {(n, 0) for n in reader.xref_objStm}):
            yield from _strings(
                reader.get_object(IndirectObject(number, generation, reader)), content
            )
        yield from _strings(reader.trailer, content)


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
    packed = StreamObject.initialize_from_dictionary(
        {
            "__streamdata__": StreamObject.get_data(stream),
            NameObject("/Filter"): ArrayObject(filters),
        }
    )
    data = packed.get_data()
    content.spend("PDF_UNPACKED_BYTES", len(data))
    return data, codec


def _dictionary(**values: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})


class _Copy:
    """The new file. Objects are numbered in the order of use, and it has no date or id."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.pages = ArrayObject()
        self.objects: list[Any] = []
        self.copied: dict[tuple[int, int], IndirectObject] = {}
        self.tree = self.add(None)

    def add(self, value: Any) -> IndirectObject:
        self.objects.append(value)
        return IndirectObject(len(self.objects), 0, self.content.reader)

    def add_page(self, page: Any) -> None:
        new = _dictionary(Type=NameObject("/Page"), Parent=self.tree)
        new.update({k: self.copy(v, None) for k, v in page.items() if _PAGE_KEYS.fullmatch(k)})
        drawing, used = self.drawing(entry(page, "/Contents"), entry(page, "/Resources"))
        new.update(_dictionary(Contents=self.add(drawing), Resources=used))
        self.pages.append(self.add(new))

    def write(self) -> bytes:
        count = NumberObject(len(self.pages))
        self.objects[0] = _dictionary(Type=NameObject("/Pages"), Kids=self.pages, Count=count)
        root = self.add(_dictionary(Type=NameObject("/Catalog"), Pages=self.tree))
        out = BytesIO()
        out.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        table = [b"0000000000 65535 f \n"]
        for number, value in enumerate(self.objects, 1):
            table.append(b"%010d 00000 n \n" % out.tell())
            out.write(b"%d 0 obj\n" % number)
            value.write_to_stream(out)
            out.write(b"\nendobj\n")
        start = out.tell()
        out.write(b"xref\n0 %d\n%b" % (len(table), b"".join(table)))
        out.write(b"trailer\n<< /Size %d /Root %d 0 R >>\n" % (len(table), root.idnum))
        out.write(b"startxref\n%d\n%%%%EOF\n" % start)
        return out.getvalue()

    def copy(self, value: Any, resources: Any) -> Any:
        if isinstance(value, IndirectObject):
            key = value.idnum, value.generation
            if key not in self.copied:
                new = self.copied[key] = self.add(None)
                self.objects[new.idnum - 1] = self.copy(value.get_object(), resources)
            return self.copied[key]
        if isinstance(value, StreamObject):
            return self.stream(value, entry(value, "/Resources") or resources)
        if isinstance(value, list):
            return ArrayObject(self.copy(item, resources) for item in value)
        if value is None or entry(value, "/Type") in ("/Page", "/Pages", "/Catalog", "/Filespec"):
            return NullObject()
        if isinstance(value, dict):
            return DictionaryObject(
                {
                    k: self.copy(v, resources)
                    for k, v in value.items()
                    if not _METADATA_KEYS.fullmatch(k)
                }
            )
        return value

    def stream(self, source: Any, resources: Any) -> StreamObject:
        kept = {k: self.copy(v, resources) for k, v in source.items() if _STREAM_KEYS.fullmatch(k)}
        new = StreamObject()
        if entry(source, "/Subtype") == "/Form" or entry(source, "/PatternType") == 1:
            new, kept[NameObject("/Resources")] = self.drawing(source, resources)
        else:
            within("IMAGE_PIXELS", (entry(source, "/Width") or 0) * (entry(source, "/Height") or 0))
            data, codec = _unpack(source, self.content)
            if codec == "/DCTDecode":
                new.set_data(image.strip(data))
                new[NameObject("/Filter")] = NameObject("/DCTDecode")
            elif codec == "/JPXDecode" and re.search(rb"JpgTiffExif|Exif\0\0|<x:xmpmeta", data):
                raise Unsafe("The PDF has a JPEG 2000 image with metadata. Print it to a new PDF.")
            elif "/N" in source and data[36:40] == b"acsp":
                new.set_data(image.bare_profile(data))
                new = new.flate_encode()
            else:
                new.set_data(StreamObject.get_data(source))
                new.update(kept)
                return new
        new.update({k: v for k, v in kept.items() if k not in ("/Filter", "/DecodeParms")})
        return new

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

    def drawing(self, source: Any, resources: Any) -> tuple[StreamObject, DictionaryObject]:
        """Drawing commands without comments or tags, and only the resources that they name."""
        operations: list[tuple[Any, bytes]] = []
        names = {"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"}
        for operands, operator in self.content.operations(source):
            if operator in (b"BMC", b"BDC"):
                text = self.content.marked(operands, resources, "/ActualText")
                operands, operator = [NameObject("/Span")], b"BMC"
                if text is not None:
                    actual = ByteStringObject(b"\xfe\xff" + text.encode("utf-16-be"))
                    operands, operator = [*operands, _dictionary(ActualText=actual)], b"BDC"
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
        new = StreamObject()
        new.set_data(commands.get_data())
        return new.flate_encode(), used
