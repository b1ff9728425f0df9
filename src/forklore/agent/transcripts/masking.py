"""Credentials masked in a record, whatever the journal's own rules say."""

import re
from functools import lru_cache
from typing import Any

from forklore.redact import personal
from forklore.redact.redactor import Redactor
from forklore.redact.rules import MASK, Rules
from forklore.redact.spelling import spliced

_REDACTOR = Redactor(Rules(detectors_off=tuple(each.name for each in personal.DETECTORS)))
# Ids are spared only in a record's own frame: in a tool's input, "id" can hold anything.
_FRAME = {
    *("message", "content", "payload", "item", "forkedFrom", "history_base"),
    *("$set", "$patch", "messages", "toolCalls"),
}
_IDS = {
    *("id", "uuid", "parentUuid", "logicalParentUuid", "leafUuid", "sessionId", "agentId"),
    *("tool_use_id", "call_id", "turn_id", "thread_id", "forked_from_id", "parent_thread_id"),
    *("new_thread_id", "$rewindTo", "removeIds", "timestamp"),
}
_SHORT = 500
_FENCED_WORD = re.compile(r"^( *(?:```|~~~).*\n *)(\S+)([ \r]*\n *(?:```|~~~))", re.MULTILINE)


def masked(value: Any, key: str = "", in_frame: bool = True) -> Any:
    if isinstance(value, dict):
        in_frame = in_frame and (not key or key in _FRAME)
        return {_field("", k): masked(each, k, in_frame) for k, each in value.items()}
    if isinstance(value, list | tuple):
        return [masked(each, key, in_frame) for each in value]
    if not isinstance(value, str) or (in_frame and key in _IDS):
        return value
    return _field(key, value) if len(value) <= _SHORT else _text(value)


def _text(text: str) -> str:
    """The detectors know a word in a block by the label above it, but not through a fence."""
    bare = _FENCED_WORD.sub(lambda f: " " * len(f[1]) + f[2] + "\n" * len(f[3]), text)
    hits = _REDACTOR.find(bare) if bare != text else ()
    return _REDACTOR.text(spliced(text, ((hit.start, hit.end, MASK) for hit in hits)))


@lru_cache(maxsize=4096)
def _field(key: str, text: str) -> str:
    """A password has no shape, and is known only by the key that it stands under."""
    text = _text(text)
    if not key:
        return text
    opening = f'"{key}": "'
    spans = (
        (hit.start - len(opening), hit.end - len(opening))
        for hit in _REDACTOR.find(f'{opening}{text}"')
    )
    return spliced(text, ((max(start, 0), end, MASK) for start, end in spans if end > 0))
