"""Cleans the bytes of attachments, and reads out their text for scanning."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from forklore.media.unsafe import Unsafe, within

__all__ = ["TYPES", "Unsafe", "clean", "readable_text"]

# Modules are named, not imported, so that a journal without attachments never loads Pillow.
_MODULES = dict.fromkeys([".png", ".jpg", ".jpeg", ".gif", ".webp"], "image")
_MODULES |= {".svg": "svg", ".pdf": "pdf"}
TYPES = frozenset(_MODULES)


def clean(data: bytes, suffix: str) -> bytes:
    """The file without metadata or active content. The same input gives the same bytes."""
    with _module(data, suffix) as module:
        return bytes(module.clean(data))


def readable_text(data: bytes, suffix: str) -> str:
    """Every piece of text that can be recovered from the file, joined with NUL."""
    with _module(data, suffix) as module:
        text = "\0".join(dict.fromkeys(piece for piece in module.texts(data) if piece.strip()))
        # A font's mapping can yield half a surrogate pair, which no scanner can encode.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@contextmanager
def _module(data: bytes, suffix: str) -> Iterator[ModuleType]:
    within("ATTACHMENT_BYTES", len(data))
    module = import_module(f"{__name__}.{_MODULES[suffix]}")
    try:
        with warnings.catch_warnings(action="ignore"):
            yield module
    except Unsafe:
        raise
    except Exception:
        # Decoders raise every kind of error on bad bytes, and their messages quote the file.
        raise Unsafe(
            f"The file is damaged or is not really a {suffix} file. Export it again."
        ) from None
