"""Claude Code transcripts and the exports of claude.ai and ChatGPT, as one entry a spoken turn.

`stream` yields a file's JSON values, a format's module makes messages of them, `turns` groups
those into entries, and `merge` joins what several files hold of one conversation.
"""

from collections.abc import Iterator

from forklore.model import Entry
from forklore.read.conversations import chatgpt, claude_ai, claude_code, stream
from forklore.read.conversations.copies import merge
from forklore.read.conversations.formats import ExportFormat, TranscriptFormat, Value, Warnings
from forklore.read.conversations.turns import turns_of
from forklore.read.conversations.values import mapping
from forklore.read.source import Reading, Source
from forklore.support.textfile import unreadable

__all__ = ["merge", "read"]

# A new format is a module with a FORMAT, and a line here. Of two that fit, the earlier wins.
FORMATS: list[ExportFormat | TranscriptFormat] = [
    claude_ai.FORMAT,
    chatgpt.FORMAT,
    claude_code.FORMAT,
]


def read(source: Source) -> Reading | None:
    """The turns of a file, or None if it is no conversation. They are complete after `merge`."""
    if source.suffix not in (".json", ".jsonl"):
        return None
    warnings = Warnings(source)
    try:
        if (opening := stream.signed_part(source, [each.signature for each in FORMATS])) is None:
            return None
        turns = _turns(source, opening, warnings)
    except OSError as failure:
        return Reading(problems=(unreadable(source.name, failure),))
    if not turns and not warnings.all():
        cause = "The conversation file is empty or holds no spoken turn."
        remedy = "Copy it again once something has been said, or remove it."
        warnings.warn(1, "conversation-empty", cause, remedy)
    return Reading(tuple(turns), tuple(warnings.all()))


def _turns(source: Source, opening: str, warnings: Warnings) -> list[Entry]:
    exports = [each for each in FORMATS if isinstance(each, ExportFormat)]
    transcripts = [each for each in FORMATS if isinstance(each, TranscriptFormat)]
    fitting = (each for each in transcripts if stream.signed(opening, [each.signature]))
    turns: list[Entry] = []

    def lines() -> Iterator[Value]:
        """Exports are read on the way, so that one parsed value is held at a time."""
        for value in stream.values(source, {e.messages: e.bracket for e in exports}, warnings):
            if export := next((e for e in exports if e.messages in mapping(value.data)), None):
                turns.extend(turns_of(export.read(value, warnings), warnings))
            else:
                yield value

    # Values that no format claims still need a reader, to be reported as unknown.
    for conversation in next(fitting, claude_code.FORMAT).read(lines(), warnings):
        turns.extend(turns_of(conversation, warnings))
    return turns
