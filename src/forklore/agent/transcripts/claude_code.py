"""A Claude Code record, with nothing but its speech, its thinking and its place in the tree."""

from collections.abc import Iterator

from forklore.agent.transcripts.records import LEFT_OUT, Json, LeanRecord, picked, unheard
from forklore.read.conversations import blocks, claude_speech
from forklore.read.conversations.claude_lines import (
    _TITLES,
    SUBAGENT,
    TranscriptLine,
    transcript_line,
)
from forklore.read.conversations.claude_queue import _NOT_SAID
from forklore.read.conversations.formats import Value
from forklore.read.conversations.messages import Message, Role
from forklore.read.conversations.values import mapping, string

_STRUCTURE = (
    *("uuid", "parentUuid", "logicalParentUuid", "leafUuid", "sessionId", "timestamp"),
    *("isSidechain", "agentId", "isCompactSummary"),
)
_TYPES = ("user", "assistant", "system", "attachment", "queue-operation", *_TITLES)
_CALLS_REMEMBERED = 1000


def lean(record: Json, calls: dict[str, str]) -> LeanRecord:
    """A call's name tells whether the user can speak in its result."""
    line = transcript_line(Value(record, 1, {}), calls, unheard())
    while len(calls) > _CALLS_REMEMBERED:
        del calls[next(iter(calls))]
    message, kind = line.message, string(record.get("type"))
    if not (message.id or kind in _TITLES or line.operation or line.branch):
        return LeanRecord(None, None)
    data = {"type": kind if kind in _TYPES else "progress", **picked(record, *_STRUCTURE)}
    if message.id and not (data.get("uuid") or line.operation):
        data["uuid"] = message.id  # the reader made it of what is left out
    if "forkedFrom" in record:
        data["forkedFrom"] = picked(record["forkedFrom"], "sessionId")
    if line.title:
        data[_TITLES[kind]] = line.title[1]
    if message.launches:
        data["data"] = {"agentId": message.launches.removeprefix(SUBAGENT)}
    boundary = record.get("subtype") == "compact_boundary"
    if boundary:
        data["subtype"] = "compact_boundary"
    identity = [message.id, line.session, line.operation, line.leaf, kind in _TITLES and kind]
    sign = ("boundary" if boundary else "summary") if message.compacts else ""
    return LeanRecord(data | _body(record, line), identity, sign * (not line.sidechain), message.id)


def _body(record: Json, line: TranscriptLine) -> Json:
    message, kind = line.message, record.get("type")
    if line.operation:
        return {"operation": line.operation, "content": _queued(message)}
    if line.attached and kind == "attachment":
        return {"attachment": {"type": "queued_command", "prompt": _prompt(message)}}
    if kind not in ("user", "assistant") or not mapping(record.get("message")):
        return {"content": note} if (note := _left_out(message)) else {}
    body = {"role": kind, **picked(record["message"], "id", "model")}
    if message.role is Role.ASIDE:
        # One shape for a rejection, an answer and a remark: it needs none of the tool's words.
        return {
            "message": body | {"content": [{"type": "tool_result"}]},
            "toolUseResult": {"questions": [], "response": message.speech.decode()},
        }
    content = list(_blocks(record, message))
    if message.role is Role.TOOL:
        content = [{"type": "tool_result", "content": _left_out(message)}]
    elif content and content[-1]["type"] == "tool_use":
        content[-1]["input"] = _left_out(message)
    elif not message.compacts:
        content += _commands(message) + _note(message)
    meta = {"isMeta": True} if message.role is Role.OTHER else {}
    return meta | {"message": body | {"content": content}}


def _blocks(record: Json, message: Message) -> Iterator[Json]:
    read = claude_speech.typed if record["type"] == "user" else blocks.content
    for block in map(mapping, claude_speech._blocks(record["message"].get("content"))):
        kind = string(block.get("type"))
        if kind == "thinking":
            yield picked(block, "type", "thinking")
        elif kind.endswith("tool_use"):
            yield {"type": "tool_use", **picked(block, "id", "name")}
        elif (message.speech or message.compacts) and (said := read([block], 1, unheard())[0]):
            yield {"type": "text", "text": said.decode()}


def _queued(message: Message) -> list[Json]:
    said = message.speech.decode()
    if _NOT_SAID.match(said):  # the stand-in is an envelope too, and keeps its place in the queue
        return [{"type": "text", "text": f"<left-out>{len(said)} characters</left-out>"}]
    return _prompt(message)


def _prompt(message: Message) -> list[Json]:
    said = [{"type": "text", "text": message.speech.decode()}] if message.speech else []
    return said + _note(message)


def _commands(message: Message) -> list[Json]:
    """The user typed these, although the reader folds them."""
    typed = (each for each in message.folds if each.label in ("command-name", "command-args"))
    return [{"type": "text", "text": each.body.utf8.decode()} for each in typed]


def _note(message: Message) -> list[Json]:
    return [{"type": "document", "title": note}] if (note := _left_out(message)) else []


def _left_out(message: Message) -> str:
    """The reader tells a replay from a sibling by what is folded, and here the size stands in
    for that. A digest would confirm a guess at a password."""
    sizes = [len(each.body.utf8) for each in message.folds if each.label != "Thinking"]
    return f"{LEFT_OUT}: {sum(sizes)} bytes" if sizes else ""
