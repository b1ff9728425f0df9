"""PNG, JPEG, GIF and WebP.

A file is split into parts and only those that draw the picture are kept. Nothing is encoded
again unless it must be rotated, so quality, transparency and animation stay exactly as they were.

Pillow decodes, turns and reads EXIF, but cannot drop metadata without encoding again. That changed
the pixels or timing of 9 of 10 real JPEGs, even with quality="keep", and 3 of 52 GIFs. It also
loses a PNG's gamma, and reports only the last of the text chunks that share a keyword. The audit
must read every part of a static file, trailing bytes too, so the split is needed in any case.
"""

import html
import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import Any, Literal

from PIL import Image, ImageOps, ImageSequence

from forklore.media.unsafe import Unsafe, within
from forklore.support import limits

# Only "picture" parts are published. The other kinds say how to find the text in the rest.
Kind = Literal["picture", "text", "png text", "exif", "profile", "binary"]
Parts = Iterator[tuple[Kind, bytes]]

_PNG_CHUNKS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB cICP sBIT pHYs acTL fcTL fdAT"
_JPEG_MARKER = re.compile(rb"\xff([^\x00\xff\xd0-\xd7])")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_TABLES = {0xC4, 0xCC, 0xDB, 0xDC, 0xDD}
_COLOUR_TAG = re.compile(rb"[rgb]XYZ|[rgbk]TRC|wtpt|bkpt|chad|chrm|cicp|(A2B|B2A)[012]")
_ORIENTATION = 0x0112


def clean(data: bytes) -> bytes:
    bare = strip(data)
    exif = next((body for kind, body in _parts(data) if kind == "exif"), b"")
    orientation = _exif(exif).get(_ORIENTATION)
    try:
        with Image.open(BytesIO(bare), formats=["PNG", "JPEG", "GIF", "WEBP"]) as picture:
            within("IMAGE_PIXELS", picture.width * picture.height)
            frames = getattr(picture, "n_frames", 1)
            within("ANIMATION_FRAMES", frames)
            # Decoding shows that what was kept is a picture. A GIF can grow with any frame.
            for frame in ImageSequence.Iterator(picture):
                within("IMAGE_PIXELS", frame.width * frame.height)
                within("ANIMATION_PIXELS", frame.width * frame.height * frames)
                frame.load()
            if orientation not in range(2, 9):
                return bare
            if frames > 1:
                raise Unsafe("The animation is rotated by its metadata. Save it upright.")
            turned = BytesIO()
            picture.getexif()[_ORIENTATION] = orientation
            ImageOps.exif_transpose(picture).save(
                turned,
                picture.format,
                quality=92,
                lossless=b"VP8L" in bare,
                icc_profile=picture.info.get("icc_profile"),
            )
            return strip(turned.getvalue())
    except Image.DecompressionBombError:
        # Pillow's own, higher bound was hit before the size could be read.
        within("IMAGE_PIXELS", limits.IMAGE_PIXELS + 1)
        raise


def strip(data: bytes) -> bytes:
    """Only the parts that draw the picture, without decoding it."""
    bare = b"".join(body for kind, body in _parts(data) if kind == "picture")
    if bare.startswith(b"WEBP"):
        return b"RIFF" + struct.pack("<I", len(bare)) + bare
    return bare


def texts(data: bytes) -> Iterator[str]:
    unpacked = 0
    for kind, body in _parts(data):
        if kind == "png text":
            body = _png_text(body)
            unpacked += len(body)
            within("IMAGE_METADATA_BYTES", unpacked)
            # ImageMagick keeps EXIF and IPTC in text chunks, as hexadecimal.
            if raw := re.match(rb"Raw profile type \w+\0\s+\S+\s+\d+\s([0-9a-f\s]+)", body):
                yield from binary_texts(bytes.fromhex(raw[1].decode()))
        if kind in ("text", "png text"):
            yield from decodings(body)
        elif kind == "profile":
            for tag in _profile_tags(body).values():
                if tag.startswith(b"mluc"):
                    yield tag[16 + 12 * int.from_bytes(tag[8:12]) :].decode("utf-16-be", "replace")
                elif tag.startswith((b"desc", b"text")):
                    yield from binary_texts(tag[8:])
        elif kind != "picture":
            yield from binary_texts(body)
            if kind == "exif":
                yield from _exif_texts(body)


def decodings(body: bytes) -> Iterator[str]:
    """Metadata seldom says what its encoding is, so give each likely reading."""
    try:
        yield html.unescape(body.decode())
    except UnicodeDecodeError:
        yield from (body.decode(codec, "replace") for codec in ("utf-8", "cp932", "latin-1"))


def bare_profile(profile: bytes) -> bytes:
    """A colour profile without its names, dates and device details."""
    tags = {name: tag for name, tag in _profile_tags(profile).items() if _COLOUR_TAG.match(name)}
    # The format requires a description, but it may be empty.
    tags[b"desc"] = b"desc" + struct.pack(">II", 0, 1) + bytes(79)
    start = 132 + 12 * len(tags)
    table = body = b""
    for name, tag in tags.items():
        table += struct.pack(">4sII", name, start + len(body), len(tag))
        body += tag + bytes(-len(tag) % 4)
    header = struct.pack(
        ">I4x16s12x4s24x16s48xI",
        start + len(body),
        profile[8:24],  # version, class and colour spaces
        b"acsp",
        profile[64:80],  # rendering intent and illuminant
        len(tags),
    )
    return header + table + body


def _profile_tags(profile: bytes) -> dict[bytes, bytes]:
    count = int.from_bytes(profile[128:132])
    table = list(struct.iter_unpack(">4sII", profile[132 : 132 + 12 * count]))
    within("IMAGE_METADATA_BYTES", sum(size for _, _, size in table))
    return {name: profile[at : at + size] for name, at, size in table}


def _parts(data: bytes) -> Parts:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        parts = _png(data)
    elif data.startswith(b"\xff\xd8"):
        parts = _jpeg(data)
    elif data.startswith((b"GIF87a", b"GIF89a")):
        parts = _gif(data)
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        parts = _webp(data)
    else:
        raise ValueError("not an image")
    for count, part in enumerate(parts):
        within("IMAGE_PARTS", count)
        yield part


def _png(data: bytes) -> Parts:
    yield "picture", data[:8]
    at, name, has_profile = 8, b"", False
    while name != b"IEND":
        size, name = struct.unpack_from(">I4s", data, at)
        body = data[at + 8 : at + 8 + size]
        if name in _PNG_CHUNKS.split():
            yield "picture", data[at : at + 12 + size]
        elif name == b"iCCP" and not has_profile:
            has_profile = True
            title, _, packed = body.partition(b"\0")
            profile = _inflate(packed[1:])
            yield "text", title.removeprefix(b"icc")
            yield "profile", profile
            # Stored, because what compression gives differs between builds of zlib.
            chunk = b"iCCPicc\0\0" + zlib.compress(bare_profile(profile), 0)
            yield "picture", (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        elif name in (b"tEXt", b"zTXt", b"iTXt"):
            yield "png text", name + body
        else:
            yield "exif" if name == b"eXIf" else "binary", body
        at += 12 + size
    yield "binary", data[at:]


def _jpeg(data: bytes) -> Parts:
    yield "picture", data[:2]
    at, profile, scanning = 2, bytearray(), False
    while found := _JPEG_MARKER.search(data, at):
        yield "picture" if scanning else "binary", data[at : found.start()]
        marker, at = found[1][0], found.end()
        if marker == 0xD9:
            yield "picture", found[0]
            yield "binary", data[at:]
            return
        end = at + max(2, int.from_bytes(data[at : at + 2]))
        body, at, scanning = data[at + 2 : end], end, marker == 0xDA
        if marker in _JPEG_FRAMES and profile:
            yield "profile", bytes(profile)
            bare = bare_profile(bytes(profile))
            pieces = [bare[start : start + 65_000] for start in range(0, len(bare), 65_000)]
            for number, piece in enumerate(pieces, 1):
                yield _segment(0xE2, b"ICC_PROFILE\0" + bytes([number, len(pieces)]) + piece)
            profile.clear()
        if scanning or marker in _JPEG_FRAMES or marker in _JPEG_TABLES:
            yield _segment(marker, body)
        elif marker == 0xE0 and body.startswith(b"JFIF\0"):
            yield _segment(marker, body[:12] + bytes(2))  # without its thumbnail
        elif marker == 0xEE and body.startswith(b"Adobe"):
            yield _segment(marker, body[:12])  # says which colour space the samples are in
        elif marker == 0xE2 and body.startswith(b"ICC_PROFILE\0"):
            profile += body[14:]
        elif body.startswith(b"Exif\0"):
            yield "exif", body
        else:
            yield "text" if marker in (0xE1, 0xFE) else "binary", body
    raise ValueError("no end marker")


def _segment(marker: int, body: bytes) -> tuple[Kind, bytes]:
    return "picture", struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def _gif(data: bytes) -> Parts:
    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at = 13 + palette(data[10])
    yield "picture", data[:at]
    while data[at] != ord(";"):
        start, is_frame = at, data[at] == ord(",")
        if not is_frame and data[at] != ord("!"):
            raise ValueError("unknown block")
        at += 11 + palette(data[at + 9]) if is_frame else 2
        body = bytearray()
        while size := data[at]:
            body += data[at + 1 : at + 1 + size]
            at += 1 + size
        at += 1
        block = data[start:at]
        is_timing = block.startswith(b"!\xf9") and len(body) == 4
        is_loop = body.startswith((b"NETSCAPE2.0", b"ANIMEXTS1.0")) and len(body) == 14
        if is_frame or is_timing or is_loop:
            yield "picture", block
        elif block.startswith(b"!\xff"):
            yield "binary", block  # XMP is written straight across the length bytes
        else:
            yield "text", bytes(body)
    yield "picture", b";"
    yield "binary", data[at + 1 :]


def _webp(data: bytes) -> Parts:
    end = 8 + int.from_bytes(data[4:8], "little")
    yield "picture", b"WEBP"
    yield from _webp_chunks(data[12:end])
    yield "binary", data[end:]


def _webp_chunks(data: bytes) -> Parts:
    at = 0
    while at < len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        body = data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
        if name == b"VP8X":
            body = bytes([body[0] & ~0x0C]) + body[1:10]  # the flags for EXIF and XMP
        elif name == b"ICCP":
            yield "profile", body
            body = bare_profile(body)
        elif name == b"ANMF":
            frame = bytearray(body[:16])
            for kind, part in _webp_chunks(body[16:]):
                if kind == "picture":
                    frame += part
                else:
                    yield kind, part
            body = bytes(frame)
        elif name not in (b"VP8 ", b"VP8L", b"ALPH", b"ANIM"):
            yield "exif" if name == b"EXIF" else "text" if name == b"XMP " else "binary", body
            continue
        yield "picture", struct.pack("<4sI", name, len(body)) + body + bytes(len(body) % 2)


def _inflate(packed: bytes) -> bytes:
    data = zlib.decompressobj().decompress(packed, limits.IMAGE_METADATA_BYTES + 1)
    within("IMAGE_METADATA_BYTES", len(data))
    return data


def _png_text(chunk: bytes) -> bytes:
    keyword, _, text = chunk[4:].partition(b"\0")
    if chunk.startswith(b"zTXt"):
        text = _inflate(text[1:])
    elif chunk.startswith(b"iTXt") and text.startswith(b"\1"):
        *labels, packed = text[2:].split(b"\0", 2)
        text = b"\0".join([*labels, _inflate(packed)])
    return keyword + b"\0" + text


def _exif(body: bytes) -> dict[int, Any]:
    """Tags of the main, camera and GPS directories. Damage here is no reason to refuse."""
    exif = Image.Exif()
    try:
        exif.load(body)
        return {**exif.get_ifd(0x8825), **exif.get_ifd(0x8769), **exif}
    except Exception:
        return {}


def _exif_texts(body: bytes) -> Iterator[str]:
    for tag, value in _exif(body).items():
        if isinstance(value, str):
            yield from decodings(value.encode("latin-1", "replace"))
        elif isinstance(value, bytes) and 0x9C9B <= tag <= 0x9C9F:  # Windows' title, author, ...
            yield value.decode("utf-16-le", "replace")
        elif isinstance(value, bytes) and value.startswith(b"UNICODE\0"):
            yield from (value[8:].decode(codec, "replace") for codec in ("utf-16-le", "utf-16-be"))
        elif isinstance(value, bytes) and tag == 0x9286:  # the user's comment
            yield from decodings(value[8:])


def binary_texts(body: bytes) -> Iterator[str]:
    # Shorter runs turn up by chance in thumbnails, and would match short terms.
    runs = r"[^\x00-\x08\x0e-\x1f\ufffd]{6,}|[\u3040-\u9fff]{2,}"
    yield from map(html.unescape, re.findall(runs, body.decode(errors="replace")))
    if b"8BIM" in body:
        for field in re.finditer(rb"\x1c\x02[^\x00]([\x00-\x07].)", body, re.DOTALL):  # IPTC
            yield from decodings(body[field.end() : field.end() + int.from_bytes(field[1])])
