"""Compact text and objects, so that a year of conversations fits in a small server's memory.

A str takes four bytes a character once it holds one emoji. Plain UTF-8 is also valid packed text.
"""

import zlib

from msgspec import Struct

_COMPRESSED = b"\xff"  # no UTF-8 starts with it
_WORTH_IT = 300


class Compact(Struct, frozen=True, gc=False, array_like=True):
    """For what a build makes once an entry: smaller than a dataclass, and far quicker to make,
    hash and send. Copy one with `msgspec.structs.replace`. It must not be part of a cycle."""


def pack(data: bytes) -> bytes:
    return _COMPRESSED + zlib.compress(data, 1) if len(data) > _WORTH_IT else data


def unpack(data: bytes) -> bytes:
    return zlib.decompress(data[1:]) if data.startswith(_COMPRESSED) else data
