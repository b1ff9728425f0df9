"""Whether an image that cannot be cleaned holds anything but its picture.

HEIF, TIFF and BMP find their parts by offset, so taking one out means writing the file anew, and
Pillow cannot do that without encoding it again. They are checked instead: every part must be one
that draws, and every byte must belong to a part, as editors leave old metadata behind.
"""

import re
import struct
from collections.abc import Iterable, Iterator
from io import BytesIO

from PIL import Image

from forklore.media.unsafe import within
from forklore.media.wrappers import boxes

Span = tuple[int, int]  # a start and a length

# How EXIF, XMP and IPTC start, whatever they are wrapped in.
_SIGNS = re.compile(
    rb"Exif\0\0(?:II|MM)|II\*\0\x08\0\0\0|MM\0\*\0\0\0\x08|<x:xmpmeta|<rdf:RDF|8BIM\x04\x04"
)
_PADDING = 3  # writers align parts with whatever bytes were at hand

_HEIF_GROUPS = {b"meta": 4, b"iprp": 0, b"ipco": 0, b"moov": 0, b"trak": 0}  # to their header size
_HEIF_BOXES = re.compile(
    b"""ftyp|mdat|hdlr|pitm|iloc|iinf|iref|idat|dinf|grpl|ipma|mvhd|tkhd|tref|edts|mdia|...C|ispe
    |pixi|colr|pasp|clap|irot|imir|clli|mdcv|cclv|amve|a1op|a1lx|lsel|rloc|oinf|tols|cmpd""",
    re.VERBOSE,
)
_HEIF_PICTURES = (b"av01", b"hvc1", b"avc1", b"vvc1", b"unci", b"grid", b"iovl", b"iden", b"tmap")

# Size, layout, compression and colour. The rest name a person, place, time, device or program.
_TIFF_TAGS = {
    *(*range(254, 267), 273, 274, *range(277, 285), *range(286, 288), *range(290, 294), 296, 297),
    *(301, *range(317, 326), 332, 334, 336, *range(338, 343), 347, *range(529, 533)),
    *(32995, 32996, 32997, 32998, 34675),
}
_TIFF_SIZES = (0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8)  # of each type of value
_TIFF_PIXELS = ((273, 279), (324, 325))  # the tags for the offsets and lengths of strips and tiles

_NETPBM_COMMENT = re.compile(rb"P[1-6](?:\s++\d++){0,2}\s*+#")
_NOTES = ("comment", "exif", "xmp", "id_section")  # as Pillow calls them


def holds_metadata(data: bytes, kind: str) -> bool:
    check = {"HEIF": _heif, "TIFF": _tiff, "BMP": _bmp, "": _other}.get(kind)
    return check is None or check(data)


def _stray(data: bytes, spans: Iterable[Span]) -> bool:
    """Whether anything is written outside the spans."""
    at = 0
    for start, length in sorted([*spans, (len(data), 0)]):
        gap = data[at:start].strip(b"\0")
        # Pillow leaves a copy of a TIFF's header before each page.
        if len(gap) > (16 if gap.startswith(data[:3]) else _PADDING):
            return True
        at = max(at, start + length)
    return False


def _heif(data: bytes) -> bool:
    parts = list(_heif_parts(data))
    if any(not _HEIF_BOXES.fullmatch(name) and body.strip(b"\0") for name, body in parts):
        return True
    places = [place for name, body in parts if name == b"iloc" for place in _heif_places(body)]
    filled = {item for item, (_, length), _ in places if length}  # exiftool leaves empty items
    for table in (body for name, body in parts if name == b"iinf"):
        for _, item, _ in boxes(table[8 if table[0] else 6 :]):
            end = 8 if item[0] == 3 else 6
            draws = item[0] >= 2 and item[end + 2 : end + 6] in _HEIF_PICTURES
            if not draws and int.from_bytes(item[4:end]) in filled:
                return True
    if any(name == b"mdia" for name, _ in parts):  # an animation's frames are not items
        return bool(_SIGNS.search(data))
    if not filled:
        raise ValueError("no picture")
    spans, at = [span for _, span, in_file in places if in_file], 0
    for name, body, end in boxes(data):
        spans.append((at, end - at - (len(body) if name == b"mdat" else 0)))
        at = end
    return _stray(data, spans)


def _heif_parts(data: bytes, depth: int = 0) -> Iterator[tuple[bytes, bytes]]:
    for name, body, _ in boxes(data):
        if name in _HEIF_GROUPS and depth < 5:
            yield from _heif_parts(body[_HEIF_GROUPS[name] :], depth + 1)
        else:
            yield name, body


def _heif_places(table: bytes) -> Iterator[tuple[int, Span, bool]]:
    """Each piece of each item: the item's number, the span, and whether that is of the file."""
    stream = BytesIO(table[6:])

    def number(size: int) -> int:
        return int.from_bytes(stream.read(size))

    version, wide, pieces = table[0], 4 if table[0] == 2 else 2, 0
    offset, length, base, index = (*divmod(table[4], 16), *divmod(table[5], 16))
    for _ in range(number(wide)):
        item, method, _, start = number(wide), number(2 * bool(version)), number(2), number(base)
        count = number(2)
        within("IMAGE_PARTS", pieces := pieces + count + 1)
        for _ in range(count):
            number(index * bool(version))
            yield item, (start + number(offset), number(length)), method == 0


def _tiff(data: bytes) -> bool:
    order = "<" if data.startswith(b"II") else ">"
    word, counter = ("Q", "Q") if b"+" in data[2:4] else ("I", "H")  # BigTIFF, or not
    width = struct.calcsize(order + word)

    def numbers(form: str, at: int) -> tuple[int, ...]:
        return struct.unpack_from(order + form, data, at)

    spans = [(0, 2 * width)]
    [directory] = numbers(word, width)
    while directory:
        first, step = directory + struct.calcsize(order + counter), 4 + 2 * width
        end = first + step * numbers(counter, directory)[0]
        spans.append((directory, end + width - directory))
        values = {}
        for at in range(first, end, step):
            tag, kind, count, place = numbers(f"HH{word}{word}", at)
            if tag not in _TIFF_TAGS:
                return True
            size = _TIFF_SIZES[kind]
            spans.append((place if size * count > width else at + 4 + width, size * count))
            if any(tag in pair for pair in _TIFF_PIXELS):
                within("IMAGE_PARTS", len(spans) + count)
                values[tag] = numbers(f"{count}{ {2: 'H', 4: 'I', 8: 'Q'}[size] }", spans[-1][0])
        for offsets, lengths in _TIFF_PIXELS:
            spans += zip(values.get(offsets, ()), values.get(lengths, ()), strict=True)
        within("IMAGE_PARTS", len(spans))  # which also ends a loop of directories
        [directory] = numbers(word, end)
    return _stray(data, spans)


def _bmp(data: bytes) -> bool:
    start, header = struct.unpack_from("<II", data, 10)
    width, height, _, bits = struct.unpack_from("<HHHH" if header == 12 else "<iiHH", data, 18)
    packing, packed = struct.unpack_from("<II", data, 30) if header >= 40 else (0, 0)
    colours = data[70:74] if header == 124 else b""
    if packing in (4, 5) or colours == b"KNIL":  # a whole JPEG or PNG; the path of a profile
        return True
    size = packed if packing in (1, 2) else (width * bits + 31) // 32 * 4 * abs(height)
    spans = [(0, 14 + header + 16 + (4 << bits if bits <= 8 else 0)), (start, size)]
    if colours == b"DEBM":
        at, length = struct.unpack_from("<II", data, 126)
        spans.append((14 + at, length))
    return _stray(data, spans)


def _other(data: bytes) -> bool:
    """Of any other image that Pillow knows, only the usual places are looked at."""
    try:
        with Image.open(BytesIO(data)) as picture:
            notes = [picture.info.get(key) for key in _NOTES]
    except Exception:
        return False
    # This encoder signs every JPEG 2000, and cannot be told not to.
    written = any(note and note[:19] != b"Created by OpenJPEG" for note in notes)
    return written or bool(_SIGNS.search(data) or _NETPBM_COMMENT.match(data))
