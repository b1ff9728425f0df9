"""ICO and JPEG XL. Each is a list of parts, which is written anew without the metadata."""

import struct
from collections.abc import Iterator

import forklore.media.image as image
from forklore.media.unsafe import within

_JXL_PICTURE = (b"JXL ", b"ftyp", b"jxll", b"jxlc", b"jxlp")


def clean(data: bytes) -> bytes:
    if data.startswith(b"\xff\x0a"):  # a bare JPEG XL has no place for metadata
        return data
    return _jxl(data) if data[4:8] == b"JXL " else _icon(data)


def boxes(data: bytes) -> Iterator[tuple[bytes, bytes, int]]:
    """The name, contents and end of each ISO box, of which JPEG XL and HEIF are made."""
    at = count = 0
    while at < len(data):
        within("IMAGE_PARTS", count := count + 1)
        size, name = struct.unpack_from(">I4s", data, at)
        start = at + (16 if size == 1 else 8)
        at += int.from_bytes(data[at + 8 : start]) if size == 1 else size or len(data) - at
        if not start <= at <= len(data):
            raise ValueError("a box overruns")
        yield name, data[start:at], at


def _jxl(data: bytes) -> bytes:
    kept = [(name, body) for name, body, _ in boxes(data) if name in _JXL_PICTURE]
    if not any(name in (b"jxlc", b"jxlp") for name, _ in kept):
        raise ValueError("no picture")
    return b"".join((len(body) + 8).to_bytes(4) + name + body for name, body in kept)


def _icon(data: bytes) -> bytes:
    start = 6 + 16 * int.from_bytes(data[4:6], "little")
    table, pictures, taken = bytearray(), bytearray(), 0
    for shape, size, at in struct.iter_unpack("<8sII", data[6:start]):
        within("ATTACHMENT_BYTES", taken := taken + size)  # entries can share their bytes
        picture = data[at : at + size]
        if not picture.startswith(b"\x28\0\0\0"):  # a bitmap's header, with only pixels after it
            picture = image.strip(picture)
        table += struct.pack("<8sII", shape, len(picture), start + len(pictures))
        pictures += picture
    if not pictures:
        raise ValueError("no picture")
    return data[:6] + table + pictures
