"""What each tool's module gives for a record."""

from dataclasses import dataclass
from typing import Any

from forklore.read.conversations.formats import Warnings
from forklore.read.conversations.values import mapping
from forklore.read.source import Source

Json = dict[str, Any]
LEFT_OUT = "Left out of the copy"
_NOWHERE = Source("", "", "UTC", b"")


@dataclass(frozen=True)
class LeanRecord:
    data: Json | None  # None if no turn depends on the record
    # The same for the record and for any copy of it. It holds no words, as the owner may overwrite
    # those, so records that share one are told apart by their order.
    identity: object
    compaction: str = ""  # the kind of sign, if it is one
    id: str = ""  # if that sign can be written twice


def unheard() -> Warnings:
    return Warnings(_NOWHERE)


def picked(value: object, *keys: str) -> Json:
    """Plain values only, so that nothing unknown comes along inside a known field."""
    data = mapping(value)
    return {k: data[k] for k in keys if k in data and not isinstance(data[k], dict | list)}
