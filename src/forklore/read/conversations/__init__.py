"""Agents' transcripts and chat services' exports, loose or zipped, as one entry a spoken turn.

`stream` yields a file's JSON values, a format's module makes messages of them, `turns` groups
those into entries, and `merge` joins what several files hold of one conversation.
"""

from collections.abc import Iterator
from contextlib import suppress

from forklore.model import Entry
from forklore.read.conversations import (
    chatgpt,
    claude_ai,
    claude_code,
    codex,
    gemini,
    pi,
    stream,
    zips,
)
from forklore.read.conversations.copies import merge
from forklore.read.conversations.formats import ExportFormat, TranscriptFormat, Value, Warnings
from forklore.read.conversations.turns import turns_of
from forklore.read.conversations.values import mapping
from forklore.read.source import Reading, Source
from forklore.support.textfile import unreadable

__all__ = ["SUFFIXES", "is_one", "merge", "read"]

SUFFIXES = (".jsonl", ".json", ".zip")
_SIGNATURE_LENGTH = 1000

# A new format is a module with a FORMAT, and a line here.
FORMATS: list[ExportFormat | TranscriptFormat] = [
    claude_ai.FORMAT,
    chatgpt.FORMAT,
    claude_code.FORMAT,
    codex.FORMAT,
    pi.FORMAT,
    gemini.FORMAT,
]


def read(source: Source) -> Reading | None:
    """The turns of a file, or None if it is no conversation. They are complete after `merge`."""
    if source.suffix not in SUFFIXES:
        return None
    try:
        return zips.read(source, _read_json) if source.suffix == ".zip" else _read_json(source)
    except OSError as failure:
        return Reading(problems=(unreadable(source.name, failure),))


def is_one(source: Source) -> bool:
    """Whether `read` would take the file, told without parsing it."""

    def glance(file: Source) -> Reading | None:
        return None if _opening(file) is None else Reading()

    with suppress(OSError):
        return bool(zips.read(source, glance) if source.suffix == ".zip" else glance(source))
    return False


def _opening(source: Source) -> str | None:
    return stream.signed_part(source, [each.signature for each in FORMATS])


def _read_json(source: Source) -> Reading | None:
    if (opening := _opening(source)) is None:
        return None
    warnings = Warnings(source)
    turns = _turns(source, opening, warnings)
    if not turns and not warnings.all():
        cause = "The conversation file is empty or holds no spoken turn."
        remedy = "Copy it again once something has been said, or remove it."
        warnings.warn(1, "conversation-empty", cause, remedy)
    return Reading(tuple(turns), tuple(warnings.all()))


def _turns(source: Source, opening: str, warnings: Warnings) -> list[Entry]:
    exports = [each for each in FORMATS if isinstance(each, ExportFormat)]
    transcript = _transcript_format(opening)
    holders = {each.messages: each.bracket for each in exports} | transcript.holders
    turns: list[Entry] = []

    def lines() -> Iterator[Value]:
        """Exports are read on the way, so that one parsed value is held at a time."""
        for value in stream.values(source, holders, warnings):
            if export := next((e for e in exports if e.messages in mapping(value.data)), None):
                turns.extend(turns_of(export.read(value, warnings), warnings))
            else:
                yield value

    for conversation in transcript.read(lines(), warnings):
        turns.extend(turns_of(conversation, warnings))
    return turns


def _transcript_format(opening: str) -> TranscriptFormat:
    """The one that shows first, as an agent may have read another's transcript with a tool."""
    # Values that no format claims still need a reader, to be reported as unknown.
    first = claude_code.FORMAT
    end = len(opening)
    for each in FORMATS:
        if isinstance(each, TranscriptFormat):
            found = stream.signed(opening[: end + _SIGNATURE_LENGTH], [each.signature])
            if found and found.start() < end:
                first, end = each, found.start()
    return first
