"""Claude Code transcripts: one record a line, with sessions and subagents mixed in one file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from forklore.model import Fold
from forklore.read.conversations import blocks
from forklore.read.conversations.formats import TranscriptFormat, Value, Warnings
from forklore.read.conversations.messages import Conversation, Message, Role, fold
from forklore.read.conversations.trees import follow, parents_first
from forklore.read.conversations.values import identifier, label, mapping, moment, string
from forklore.support.packing import Compact

_SIGNATURE = r"""
    (?:parentUuid|leafUuid|isSidechain)["']\s*:
  | type["']\s*:\s*["'](?:file-history-snapshot|queue-operation|custom-title|ai-title)["']
  | type["']\s*:\s*["'](?:user|assistant)["'].{0,300}?["'](?:message|sessionId|uuid)["']\s*:
"""
SUBAGENT = "agent-"
_AGENT = re.compile("agent-[0-9a-f]+")  # an owner may call any transcript agent-notes.jsonl

# A record's type and the key of its title, from the least wanted to the most.
_TITLES = {"summary": "summary", "ai-title": "aiTitle", "custom-title": "customTitle"}
_BOOKKEEPING = {
    *_TITLES,
    *("agent-color", "agent-name", "agent-setting", "attribution-snapshot", "content-replacement"),
    *("file-history-snapshot", "last-prompt", "mode", "permission-mode", "pr-link", "progress"),
    *("queue-operation", "tag", "worktree-state"),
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


def _line(value: Value, warnings: Warnings) -> TranscriptLine:
    data = mapping(value.data)
    kind, body = string(data.get("type")), mapping(data.get("message"))
    role, speech, folds = _content(data, value.line, warnings)
    summary = bool(data.get("isCompactSummary")) or (kind == "user" and speech.startswith(_SUMMARY))
    compacts = summary or data.get("subtype") == "compact_boundary"
    if compacts:
        folds += [fold("Compaction summary", speech.decode())] if speech else []
        role, speech = Role.CUE, b""
    sidechain, agent = bool(data.get("isSidechain")), identifier(data.get("agentId"))
    launched = mapping(data.get("toolUseResult") or data.get("data")).get("agentId")
    launched = identifier(launched) or ("" if sidechain else agent)
    uuid = identifier(data.get("uuid"))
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
    )


def _content(data: dict[str, Any], line: int, warnings: Warnings) -> tuple[Role, bytes, list[Fold]]:
    kind, body = string(data.get("type")), mapping(data.get("message"))
    if kind in ("system", "attachment"):
        detail = data.get("content") or data.get("attachment")
        return Role.OTHER, b"", [fold(kind.capitalize(), detail)] if detail else []
    if kind not in ("user", "assistant") or not body:
        if kind not in _BOOKKEEPING:
            warnings.count_unknown(kind, line)
        return Role.OTHER, b"", []
    content = body.get("content")
    speech, folds = blocks.content(content, line, warnings)
    types = [mapping(block).get("type") for block in content] if isinstance(content, list) else []
    if kind == "user" and ("tool_result" in types or "toolUseResult" in data):
        role = Role.TOOL
    elif any(map(data.get, _META)) or body.get("model") == "<synthetic>":
        role = Role.OTHER
    elif kind == "assistant":
        return Role.ASSISTANT, speech, folds
    elif speech.startswith(_NOTICES) or mapping(data.get("origin")).get("kind", "human") != "human":
        role = Role.CUE
    else:
        return Role.USER if speech else Role.CUE, speech, folds
    return role, b"", [*folds, fold("Notice", speech.decode())] if speech else folds


def _conversations(values: Iterable[Value], warnings: Warnings) -> Iterator[Conversation]:
    records = [_line(value, warnings) for value in values]
    stem = identifier(PurePosixPath(warnings.source.name).stem)
    for agent, thread in _threads(records, stem).items():
        sessions: dict[str, list[TranscriptLine]] = defaultdict(list)
        session_of: dict[str, str] = {}
        order, _ = parents_first({uuid: each.message.parent for uuid, each in thread.items()})
        for uuid in order:
            each = thread[uuid]
            # A resumed session changes its id in mid-chain, and is still the same conversation.
            session_of[uuid] = agent or session_of.get(each.message.parent) or each.session or stem
            sessions[session_of[uuid]].append(each)
        titles = {} if agent else _titles(records, session_of)
        for session, members in sessions.items():
            when = next((each.message.when for each in members if each.message.when), "")
            title = titles.get(session, "")
            yield Conversation(session, title, "Claude", when, _straighten(members), resumable=True)


def _threads(records: list[TranscriptLine], stem: str) -> dict[str, dict[str, TranscriptLine]]:
    """Each record once, by subagent and uuid. The main thread's subagent is the empty one."""
    threads: dict[str, dict[str, TranscriptLine]] = defaultdict(dict)
    agent_of: dict[str, str] = {}
    for each in records:
        message, agent = each.message, ""
        if not message.id:
            continue
        if each.sidechain and each.agent:
            agent = SUBAGENT + each.agent
        elif stem.startswith(SUBAGENT) and (each.sidechain or each.agent or _AGENT.fullmatch(stem)):
            agent = stem
        elif each.sidechain:
            agent = agent_of.get(message.parent) or SUBAGENT + message.id
        thread = threads[agent]
        if message.id in thread:
            continue
        above, parent = next(reversed(thread), ""), message.parent
        if parent not in thread:
            crosses = agent_of.get(parent, agent) != agent
            # A compaction may name a record that is only written again after it.
            if crosses or each.follows or (message.compacts and above):
                each = replace(each, message=replace(message, parent=above))
        thread[message.id] = each
        agent_of[message.id] = agent
    return threads


def _titles(records: list[TranscriptLine], session_of: dict[str, str]) -> dict[str, str]:
    """A summary names its last record, which is often in another session's file."""
    resumed = {each.session: session_of.get(each.message.id) for each in records if each.message.id}
    first = next(iter(session_of.values()), "")
    titles = {}
    for each in sorted(records, key=lambda each: each.title[0] if each.title else 0):
        if each.title:
            session = session_of.get(each.leaf) if each.leaf else resumed.get(each.session)
            titles[session or each.leaf or first] = each.title[1]
    return titles


def _straighten(records: list[TranscriptLine]) -> list[Message]:
    """Messages in which only a rewind or a second answer branches.

    The parts of a reply hang from whichever record caused them, so each is moved to the end of
    the reply so far. Hooks and replayed records become leaves, and their children move up.
    """
    messages: dict[str, Message] = {}
    stand_in: dict[str, str] = {}
    latest: dict[str, str] = {}  # a message's newest child
    prompt_of: dict[str, str] = {}
    originals: dict[object, str] = {}
    responses: dict[tuple[str, str], str] = {}
    answered: set[str] = set()
    for each in records:
        message = each.message
        uuid, role = message.id, message.role
        parent = stand_in.get(message.parent, message.parent)
        # A compaction writes earlier records again, with new uuids and their old times.
        likeness = (parent, message.when, role, each.response, message.speech, message.folds)
        if message.when and (original := originals.setdefault(likeness, uuid)) != uuid:
            stand_in[uuid] = stand_in.get(original, original)
            messages[uuid] = Message(uuid, stand_in[uuid], Role.OTHER, message.line)
            continue
        if role is Role.OTHER and parent in messages:
            stand_in[uuid] = parent
        elif role in (Role.ASSISTANT, Role.TOOL):
            prompt = prompt_of[uuid] = prompt_of.get(parent, parent)
            first = responses.setdefault((prompt, each.response or uuid), uuid)
            again = role is Role.ASSISTANT and parent in answered
            if role is Role.ASSISTANT and first == uuid:
                answered.add(parent)
            if first != uuid:
                parent = follow(latest, first)
            elif parent in prompt_of and not again:
                parent = follow(latest, parent)
        command = role is Role.CUE and not message.compacts
        if uuid not in stand_in and parent in messages and not command:
            latest[parent] = uuid
        messages[uuid] = replace(message, parent=parent)
    return list(messages.values())


FORMAT = TranscriptFormat(_SIGNATURE, _conversations)
