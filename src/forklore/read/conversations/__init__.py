"""Claude Code transcripts and the exports of claude.ai and ChatGPT, as one entry a spoken turn.

`stream` yields a file's JSON values, a format's module makes messages of them, `turns` groups
those into entries, and `merge` joins what several files hold of one conversation.
"""

from forklore.model import Entry
from forklore.problems import warning
from forklore.read.conversations import chatgpt, claude_ai, claude_code, stream
from forklore.read.conversations.copies import merge
from forklore.read.conversations.messages import Findings, mapping
from forklore.read.conversations.turns import turns_of
from forklore.read.source import Reading, Source
from forklore.support.textfile import unreadable

__all__ = ["merge", "read"]

# The key that holds a conversation's messages, and its reader.
_EXPORTS = {"chat_messages": claude_ai.conversation, "mapping": chatgpt.conversation}


def read(source: Source) -> Reading | None:
    """The turns of a file, or None if it is no conversation. They are complete after `merge`."""
    if source.suffix not in (".json", ".jsonl"):
        return None
    findings = Findings(source)
    try:
        if not stream.is_conversation(source):
            return None
        turns = _turns(source, findings)
    except OSError as failure:
        return Reading(problems=(unreadable(source.name, failure),))
    problems = findings.all()
    if not turns and not problems:
        cause = "The conversation file is empty or holds no spoken turn."
        remedy = "Copy it again once something has been said, or remove it."
        problems.append(warning(source.name, 1, "conversation-empty", cause, remedy))
    return Reading(tuple(turns), tuple(problems))


def _turns(source: Source, findings: Findings) -> list[Entry]:
    turns: list[Entry] = []
    records = []
    for value in stream.values(source, findings):
        key = next((key for key in _EXPORTS if key in mapping(value.data)), None)
        if key:
            turns += turns_of(_EXPORTS[key](value, findings), findings)
        else:
            records.append(claude_code.record(value, findings))
    for conversation in claude_code.conversations(records, source):
        turns += turns_of(conversation, findings)
    return turns
