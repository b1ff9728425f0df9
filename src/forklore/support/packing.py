"""Compact text and objects, so that a year of conversations fits in a small server's memory."""

import zlib

from msgspec import Struct

_COMPRESSED = b"\xff"  # no UTF-8 starts with it
_WORTH_IT = 300


class Compact(Struct, frozen=True, gc=False, array_like=True):
    """For what a build makes once an entry: smaller than a dataclass, and far quicker to make,
    hash and send. Copy one with `msgspec.structs.replace`. It must not be part of a cycle."""


class Packed(Compact, frozen=True):
    """Text, made by `pack`. A str would take four bytes a character once it holds one emoji."""

    _stored: bytes

    @property
    def utf8(self) -> bytes:
        stored = self._stored
        return zlib.decompress(stored[1:]) if stored.startswith(_COMPRESSED) else stored

    @property
    def text(self) -> str:
        return self.utf8.decode()

    @property
    def weight(self) -> int:
        """The memory that it takes."""
        return len(self._stored)


def pack(text: str | bytes, *, tight: bool = False) -> Packed:
    """Bytes must be UTF-8. `tight` spends time to save memory; readers cannot tell."""
    data = text.encode() if isinstance(text, str) else text
    return Packed(_COMPRESSED + zlib.compress(data, 1) if tight and len(data) > _WORTH_IT else data)
