"""One record of a Claude Code transcript, as a message."""

from typing import Any

from forklore.model import Fold
from forklore.read.conversations import blocks, claude_speech
from forklore.read.conversations.formats import Value, Warnings
from forklore.read.conversations.messages import Message, Role, fold
from forklore.read.conversations.values import identifier, label, mapping, moment, sequence, string
from forklore.support.packing import Compact

SUBAGENT = "agent-"
# A record's type and the key of its title, from the least wanted to the most.
_TITLES = {"summary": "summary", "ai-title": "aiTitle", "custom-title": "customTitle"}
_BOOKKEEPING = {
    *_TITLES,
    *("agent-color", "agent-name", "agent-setting", "attribution-snapshot", "content-replacement"),
    *("file-history-snapshot", "last-prompt", "mode", "permission-mode", "pr-link", "progress"),
    *("queue-operation", "tag", "worktree-state"),
    *("atis-latch", "bridge-session", "frame-link", "relocated", "api-request-blob"),
}
_META = ("isMeta", "isVisibleInTranscriptOnly", "isApiErrorMessage", "sourceToolUseID")
_SUMMARY = b"This session is being continued from a previous conversation"
_NOTICES = (b"[Request interrupted by user", b"Caveat: The messages below were generated")


class TranscriptLine(Compact, frozen=True):
    message: Message
    session: str
    sidechain: bool
    agent: str
    response: str  # shared by the records that one API response was split into
    follows: bool  # it names no parent at all, so it follows the record above
    title: tuple[int, str] | None  # how much it is wanted, and its text
    leaf: str  # the record that a summary is about
    branch: str = ""  # the session that `/branch` made, if this is a copy of its past
    operation: str = ""  # on the queue; the message's id is then the time as it was written
    attached: bool = False  # it hands the agent something from the queue


def transcript_line(value: Value, calls: dict[str, str], warnings: Warnings) -> TranscriptLine:
    """`calls` gathers the name of each call's tool."""
    data = mapping(value.data)
    kind, body = string(data.get("type")), mapping(data.get("message"))
    for block in map(mapping, sequence(body.get("content"))):
        if block.get("type") == "tool_use":
            calls[string(block.get("id"))] = string(block.get("name"))
    role, speech, folds = _content(data, value.line, warnings)
    if role is Role.TOOL and not any(map(data.get, _META)):
        said = claude_speech.beside_results(data, calls)
        speech, _ = blocks.content(said, value.line, warnings)
        role = Role.ASIDE if speech else role
    summary = bool(data.get("isCompactSummary")) or (kind == "user" and speech.startswith(_SUMMARY))
    compacts = summary or data.get("subtype") == "compact_boundary"
    if compacts:
        folds += [fold("Compaction summary", speech.decode())] if speech else []
        role, speech = Role.CUE, b""
    sidechain, agent = bool(data.get("isSidechain")), identifier(data.get("agentId"))
    launched = mapping(data.get("toolUseResult") or data.get("data")).get("agentId")
    launched = identifier(launched) or ("" if sidechain else agent)
    operation = _operation(data) if kind == "queue-operation" else ""
    uuid = identifier(data.get("timestamp" if operation else "uuid"))
    if not uuid and role is not Role.OTHER:
        folded = [(each.label, each.body.utf8) for each in folds]
        uuid = identifier(f"{kind}: {data.get('timestamp')} {speech!r} {folded!r}")[-10:]
    title = label(data.get(_TITLES[kind])) if kind in _TITLES else ""
    message = Message(
        id=uuid,
        parent=identifier(data.get("parentUuid") or data.get("logicalParentUuid")),
        role=role,
        line=value.line,
        speech=speech,
        folds=tuple(folds),
        when=moment(data.get("timestamp"), warnings.source.zone),
        model=label(body.get("model")),
        compacts=compacts,
        launches=launched and SUBAGENT + launched,
    )
    origin = mapping(data.get("forkedFrom")).get("sessionId")
    return TranscriptLine(
        message=message,
        session=identifier(origin or data.get("sessionId")),
        sidechain=sidechain,
        agent=agent,
        response=string(body.get("id")),
        follows="parentUuid" not in data,
        title=(list(_TITLES).index(kind), title) if title else None,
        leaf=identifier(data.get("leafUuid")),
        branch=identifier(data.get("sessionId")) if origin else "",
        operation=operation,
        attached=bool(_queued_command(data)),
    )


def _operation(data: dict[str, Any]) -> str:
    """`remove` hands a message to the agent at work, unless it gives another reason."""
    operation = string(data.get("operation")) or "unknown"
    read = data.get("reason") in (None, "absorbed_mid_turn")
    return "withdraw" if operation == "remove" and not read else operation


def _queued_command(data: dict[str, Any]) -> dict[str, Any]:
    attachment = mapping(data.get("attachment"))
    return attachment if attachment.get("type") == "queued_command" else {}


def _content(data: dict[str, Any], line: int, warnings: Warnings) -> tuple[Role, bytes, list[Fold]]:
    kind, body = string(data.get("type")), mapping(data.get("message"))
    if kind == "queue-operation":
        return Role.ASIDE, *claude_speech.typed(data.get("content"), line, warnings)
    if kind == "attachment" and (queued := _queued_command(data)):
        speech, folds = claude_speech.typed(queued.get("prompt"), line, warnings)
        human = all(claude_speech.is_human(e) and not e.get("isMeta") for e in (data, queued))
        if speech and human and queued.get("commandMode") in (None, "prompt"):
            return Role.ASIDE, speech, folds
        return Role.OTHER, b"", [*folds, fold("Notice", speech.decode())] if speech else folds
    if kind in ("system", "attachment"):
        detail = data.get("content") or data.get("attachment")
        return Role.OTHER, b"", [fold(kind.capitalize(), detail)] if detail else []
    if kind not in ("user", "assistant") or not body:
        if kind not in _BOOKKEEPING:
            warnings.count_unknown(kind, line)
        return Role.OTHER, b"", []
    content = body.get("content")
    read = claude_speech.typed if kind == "user" else blocks.content
    speech, folds = read(content, line, warnings)
    types = [mapping(block).get("type") for block in content] if isinstance(content, list) else []
    if kind == "user" and ("tool_result" in types or "toolUseResult" in data):
        role = Role.TOOL
    elif any(map(data.get, _META)) or body.get("model") == "<synthetic>":
        role = Role.OTHER
    elif kind == "assistant":
        return Role.ASSISTANT, speech, folds
    elif speech.startswith(_NOTICES) or not claude_speech.is_human(data):
        role = Role.CUE
    else:
        return Role.USER if speech else Role.CUE, speech, folds
    return role, b"", [*folds, fold("Notice", speech.decode())] if speech else folds
