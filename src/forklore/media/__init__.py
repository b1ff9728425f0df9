"""Cleans the bytes of attachments, and reads out their text for scanning."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from forklore.media.kinds import NAMED, kind_of
from forklore.media.unsafe import Unsafe, within
from forklore.support.filetypes import IMAGES_AND_PDF

__all__ = [
    "TYPES",
    "Unsafe",
    "clean",
    "fault",
    "is_binary",
    "is_opaque",
    "is_readable",
    "kind_of",
    "read",
    "readable_text",
    "svg_wording",
]

TYPES = frozenset(IMAGES_AND_PDF)  # need no listing

# Modules are named, not imported, so that a journal without attachments never loads Pillow.
_READERS = dict.fromkeys(["PNG", "JPEG", "GIF", "WebP"], "image") | {"SVG": "svg", "PDF": "pdf"}
_CLEANERS = _READERS | dict.fromkeys(["ICO", "JPEG XL"], "wrappers")
_BINARY = re.compile(rb"\A%PDF|[\0-\x07\x0e-\x19\x1c-\x1f]")
_WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff")
_DOCUMENTS_IN_ASCII = (b"{\\rtf", b"%!PS")


def clean(data: bytes, suffix: str) -> bytes:
    """The file without metadata or active content, if it is of a kind that can lose them.

    The same input gives the same bytes.
    """
    cleaner = _CLEANERS.get(_kind(data, suffix))
    if cleaner is None:
        return data
    with _module(cleaner, data, suffix) as module:
        return bytes(module.clean(data))


def fault(data: bytes, suffix: str) -> str:
    """Why the file must not be public even after `clean`, with the remedy; or nothing."""
    kind = kind_of(data, suffix)
    is_favicon = (suffix, kind) == (".ico", "PNG")  # usual, and every browser takes it
    if NAMED.get(suffix, kind) != kind and not is_favicon:
        if not kind:
            return _damaged(suffix)
        return f"It is named {suffix}, but its type is {kind}. Rename it, or export it again."
    if kind in _CLEANERS or not (kind or is_binary(data)):
        return ""
    try:
        with _module("metadata", data, suffix) as module:
            found = module.holds_metadata(data, kind)
    except Unsafe as unsafe:
        return str(unsafe)
    cause = "It holds metadata, which can name a place or a person, and its type is not cleaned."
    return f"{cause} Strip it, or attach a PNG, JPEG or WebP instead." if found else ""


def is_binary(data: bytes) -> bool:
    return bool(_BINARY.search(data))


def is_opaque(data: bytes, suffix: str) -> bool:
    """Whether it can hold metadata that neither `clean` nor `fault` knows of."""
    packed = is_binary(data) and not data.startswith(_WIDE_TEXT)
    return not kind_of(data, suffix) and (packed or data.startswith(_DOCUMENTS_IN_ASCII))


def is_readable(data: bytes, suffix: str) -> bool:
    return _kind(data, suffix) in _READERS


def read(data: bytes, suffix: str) -> tuple[str, list[str]]:
    """Every piece of text that can be recovered, joined with NUL; and what a PDF's pages draw."""
    reader = _READERS[_kind(data, suffix)]
    with _module(reader, data, suffix) as module:
        pages, pieces = module.read(data) if reader == "pdf" else ([], module.texts(data))
        return _joined(pieces), [_joined([page]) for page in pages]


def readable_text(data: bytes, suffix: str) -> str:
    return read(data, suffix)[0]


def svg_wording(data: bytes) -> str:
    """What an SVG says, with whatever in its markup could mark a part of that as private."""
    with _module("svg", data, ".svg") as module:
        return "".join(module.wording(data))


def _kind(data: bytes, suffix: str) -> str:
    """A file that needs no listing is never passed on as it is, whatever its bytes are."""
    kind = kind_of(data, suffix)
    return NAMED[suffix] if suffix in TYPES and _READERS.get(kind) != "image" else kind


def _joined(pieces: Iterable[str]) -> str:
    text = "\0".join(dict.fromkeys(piece for piece in pieces if piece.strip()))
    # A font's mapping can yield half a surrogate pair, which no scanner can encode.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _damaged(suffix: str) -> str:
    return f"The file is damaged or is not really a {suffix} file. Export it again."


@contextmanager
def _module(name: str, data: bytes, suffix: str) -> Iterator[ModuleType]:
    within("ATTACHMENT_BYTES", len(data))
    module = import_module(f"{__name__}.{name}")
    try:
        with warnings.catch_warnings(action="ignore"):
            yield module
    except Unsafe:
        raise
    except Exception:
        # Decoders raise every kind of error on bad bytes, and their messages quote the file.
        raise Unsafe(_damaged(suffix)) from None
