"""The sessions of pi, and of OpenClaw, which is built on it: a header, then a tree of records."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from forklore.lineage import START
from forklore.model import Fold
from forklore.read import openclaw
from forklore.read.conversations.formats import TranscriptFormat, Value, Warnings
from forklore.read.conversations.injected import REST, any_of, parted, tagged
from forklore.read.conversations.messages import Conversation, Message, Role, fold
from forklore.read.conversations.thread import Thread
from forklore.read.conversations.values import identifier, label, mapping, moment, sequence, string

_SIGNATURE = r"""
    type["']\s*:\s*["']session["'](?=[^{}]{0,200}["']timestamp["'])[^{}]{0,300}["']cwd["']\s*:
  | cwd["'](?=[^{}]{0,400}["']timestamp["'])[^{}]{0,400}["']type["']\s*:\s*["']session["']
  | type["']\s*:\s*["']message["'](?=[^{}]{0,200}["'](?:parentId|timestamp)["'])
    [^{}]{0,300}["']message["']\s*:\s*\{\s*["']role["']\s*:\s*["'](?:user|assistant|toolResult)["']
  | role["']\s*:\s*["'](?:user|assistant)["'][^{}]{0,200}\}[^{}]{0,80}["']parentId["']
    [^{}]{0,200}["']type["']\s*:\s*["']message["']
"""
_CONTEXT = any_of(
    tagged("skill", "file", "relevant-memories", "active_memory_plugin"),
    r"^Context:\n(?=<active_memory_plugin>)",
    openclaw.QUOTED,
    rf"^(?:Untrusted context \(metadata.*\):|Context: ⟦openclaw:ctx⟧)(?!\s*<active_memory){REST}",
    r"^.*(?:⟦openclaw:ctx⟧|\(untrusted[^()\n]*\):|\(metadata, do not[^()\n]*\):)[ \t]*$"
    r"(?:\n```(?s:.*?)(?:^```[ \t]*$|\Z)|(?:\n(?!<active_memory).+)*)",
    rf"<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>(?:{REST}<<<END_OPENCLAW_INTERNAL_CONTEXT>>>|{REST})",
    rf"^\[Chat messages since your last reply(?:{REST}^\[Current message.*|{REST})",
    r"^\[(?:Replying to|Quoting) (?s:.*?)(?:^\[/(?:Replying|Quoting)\]|\Z)",
    r"^\[(?:message_id|from|media attached[ \d/]*): .*\]$|^To send an image back, prefer .*",
    r"^System(?: \(untrusted\))?: \[(?:\w{3} )?\d{4}-\d\d-\d\d .*(?:\nSystem\b.*)*",
    r"^Note: The previous agent run was aborted by the user\..*",
    r"^\[Queued messages while agent was busy\]$|^---\nQueued #\d+.*|^requester_profile is the .*",
    rf"^\[(?:{openclaw.CHANNELS}|Teams|Matrix|Google Chat|WebChat) "
    r"(?=[^\]\n]*\d)[^\]\n]*\](?!\() ?",
)
_CLOCK = any_of(r"\A\[\w{3} \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]*\]")
# Prompts that the runtime sends by itself.
_UNTYPED = any_of(
    r"\A(?:Read HEARTBEAT\.md if it exists|\[OpenClaw |\[cron:|Pre-compaction memory flush"
    r"|\[System Message\]|\[Subagent Context\]|\[Inter-session message\]|GatewayRestart:"
    r"|\[Queued announce messages|A (?:background|subagent) task \"|OpenClaw runtime context"
    rf"|A scheduled reminder has been triggered|An async command you ran earlier){REST}"
)
_DIRECTIVES = any_of(
    tagged("think", "thinking"),
    rf"(?<!`)(?:{openclaw.TAGS}|\[\[ ?reply_to[^\]\n]{{0,100}}\]\])",
    r"^[ \t]*<final>|</final>[ \t]*$|^MEDIA: ?\S.*",
)
# OpenClaw sends nobody a short answer that has one of these words at either end.
_TOKEN = r"[*`]*(?:HEARTBEAT_OK|NO_REPLY|ANNOUNCE_SKIP|REPLY_SKIP)\b"
_UNSENT = any_of(rf"\A(?=(?s:.{{0,320}})\Z)(?:{_TOKEN}{REST}|{REST}(?<!`){_TOKEN}[\s*.!]*\Z)")
_INJECTIONS = {Role.USER: (_CONTEXT, _CLOCK, _UNTYPED), Role.ASSISTANT: (_DIRECTIVES, _UNSENT)}

_ROLES = {"user": Role.USER, "assistant": Role.ASSISTANT, "toolResult": Role.TOOL}
# Records and roles in which nobody speaks, and the label of each.
_CUES = {"bashExecution": "Shell command"}
_CUES |= dict.fromkeys(["compaction", "compactionSummary"], "Compaction summary")
_CUES |= dict.fromkeys(["branch_summary", "branchSummary"], "Branch summary")
_CUES |= dict.fromkeys(["custom_message", "custom", "hookMessage", "system"], "Notice")
_BOOKKEEPING = ("model_change", "thinking_level_change", "custom", "label", "session_info", "leaf")
_MIRRORS = ("delivery-mirror", "gateway-injected")  # the runtime's, under a model's name
_FILE_NAME = re.compile(r"(?:\d{4}-[\dTZ-]+_)?(.*?)(?:-topic-.*)?(?:\.jsonl.*)?", re.DOTALL)
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")


@dataclass
class PiSession:
    header: dict[str, Any]
    thread: Thread  # makes the ids that version 1 lacks
    title: str = ""
    messages: list[Message] = field(default_factory=list)


def _conversations(values: Iterable[Value], warnings: Warnings) -> Iterator[Conversation]:
    session = PiSession({}, Thread(""))
    for value in values:
        data = mapping(value.data)
        if data.get("type") == "session":
            if data.get("id") != session.header.get("id"):
                yield _conversation(session, warnings)
                session = PiSession(data, Thread(identifier(data.get("id"))))
            continue
        if data.get("type") == "session_info":
            session.title = label(data.get("name"))
        message = _message(data, value.line, warnings)
        key = message.id or session.thread.add(message)
        above = session.messages[-1].id if session.messages else START
        parent = (identifier(data["parentId"]) or START) if "parentId" in data else above
        session.messages.append(replace(message, id=key, parent=parent))
    yield _conversation(session, warnings)


def _conversation(session: PiSession, warnings: Warnings) -> Conversation:
    header = session.header
    return Conversation(
        session=identifier(header.get("id")) or _session_of(warnings.source.name),
        title=session.title,
        assistant="Assistant",  # nothing in a file says which of the two tools wrote it
        when=moment(header.get("timestamp"), warnings.source.zone),
        messages=session.messages,
        origin=_origin(header, warnings),
    )


def _origin(header: dict[str, Any], warnings: Warnings) -> str:
    """It becomes the session in public addresses, so a name that a person gave a file is none."""
    name = _session_of(string(header.get("parentSession") or header.get("branchedFrom")))
    if not name or _UUID.fullmatch(name):
        return name
    cause = "This is a fork of a file that is not named by its id, so it is a session of its own."
    warnings.warn(1, "missing-parent", cause, "To join them, put that id in `parentSession`.")
    return ""


def _session_of(path: str) -> str:
    name = _FILE_NAME.fullmatch(re.split(r"[/\\]", path)[-1])
    return identifier(name and name[1])


def _message(data: dict[str, Any], line: int, warnings: Warnings) -> Message:
    kind, body = string(data.get("type")), data
    role, speech, folds = Role.OTHER, b"", list[Fold]()
    if kind == "message":
        body = mapping(data.get("message"))
        kind = string(body.get("role"))
    if body is not data and kind in _ROLES:
        role, speech, folds = _content(body, _ROLES[kind], line, warnings)
    elif body is data and kind in _BOOKKEEPING:
        pass
    elif kind in _CUES:
        parts = (body.get(key) for key in ("summary", "content", "command", "output"))
        role, folds = Role.CUE, [fold(_CUES[kind], part) for part in parts if part]
    else:
        warnings.count_unknown(kind, line)
    return Message(
        id=identifier(data.get("id")),
        parent="",
        role=role,
        line=line,
        speech=speech,
        folds=tuple(folds),
        when=moment(body.get("timestamp") or data.get("timestamp"), warnings.source.zone),
        model=label(body.get("model")),
        compacts=kind in ("compaction", "compactionSummary"),
    )


def _content(
    body: dict[str, Any], role: Role, line: int, warnings: Warnings
) -> tuple[Role, bytes, list[Fold]]:
    texts: list[str] = []
    folds: list[Fold] = []
    for part in sequence(body.get("content")):
        block = {"type": "text", "text": part} if isinstance(part, str) else mapping(part)
        kind = string(block.get("type"))
        if kind == "text" and isinstance(block.get("text"), str):
            texts.append(block["text"])
        elif kind == "thinking":
            folds += [fold("Thinking", block["thinking"])] if block.get("thinking") else []
        elif kind == "toolCall":
            folds.append(fold(f"Tool call {string(block.get('name'))}", block.get("arguments")))
        elif kind == "image":
            folds.append(fold("Attachment", block.get("mimeType", kind)))
        else:
            warnings.count_unknown(kind, line)
            folds.append(fold(kind or "Unknown", part))
    text = "\n\n".join(filter(None, texts))
    if role is Role.TOOL:
        return role, b"", [*folds, fold("Tool result", text)]
    if body.get("model") in _MIRRORS:
        return Role.OTHER, b"", [*folds, fold("Notice", text)]
    if mapping(body.get("provenance")).get("kind", "external_user") != "external_user":
        return Role.CUE, b"", [*folds, fold("Notice", text)]
    speech, injected = parted(text, *_INJECTIONS[role])
    return Role.CUE if role is Role.USER and not speech else role, speech, folds + injected


FORMAT = TranscriptFormat(_SIGNATURE, _conversations)
