"""Claude Code transcripts: one record a line, with sessions and subagents mixed in one file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from msgspec.structs import replace

from forklore.read.conversations.claude_lines import SUBAGENT, TranscriptLine, transcript_line
from forklore.read.conversations.claude_queue import with_queued
from forklore.read.conversations.formats import TranscriptFormat, Value, Warnings
from forklore.read.conversations.messages import MAYBE, Conversation, Message, Role
from forklore.read.conversations.trees import follow, parents_first
from forklore.read.conversations.values import identifier

_SIGNATURE = r"""
    (?:parentUuid|leafUuid|isSidechain)["']\s*:
  | type["']\s*:\s*["'](?:file-history-snapshot|queue-operation|custom-title|ai-title)["']
  | type["']\s*:\s*["'](?:user|assistant)["'].{0,300}?["'](?:message|sessionId|uuid)["']\s*:
"""
_AGENT = re.compile("agent-[0-9a-f]+")  # an owner may call any transcript agent-notes.jsonl


def _conversations(values: Iterable[Value], warnings: Warnings) -> Iterator[Conversation]:
    calls: dict[str, str] = {}
    records = list(with_queued([transcript_line(value, calls, warnings) for value in values]))
    stem = identifier(PurePosixPath(warnings.source.name).stem)
    for agent, thread in _threads(records, stem).items():
        sessions: dict[str, list[TranscriptLine]] = defaultdict(list)
        session_of: dict[str, str] = {}
        unmended: dict[str, str] = {}
        order, _ = parents_first({uuid: each.message.parent for uuid, each in thread.items()})
        for uuid in order:
            each = thread[uuid]
            # A resumed session changes its id in mid-chain, and is still the same conversation.
            session_of[uuid] = agent or session_of.get(each.message.parent) or each.session or stem
            former = each.session if each.message.mended else unmended.get(each.message.parent)
            if former and not agent and former != session_of[uuid]:
                unmended[uuid] = former
                each = replace(each, message=replace(each.message, former_session=former))
            sessions[session_of[uuid]].append(each)
        titles, branches = ({}, {}) if agent else _titles(records, session_of)
        for session, members in sessions.items():
            when = next((each.message.when for each in members if each.message.when), "")
            title = titles.get(session, "")
            messages = _straighten(list(_titled(members, branches)))
            yield Conversation(session, title, "Claude", when, messages, resumable=True)


def _threads(records: list[TranscriptLine], stem: str) -> dict[str, dict[str, TranscriptLine]]:
    """Each record once, by subagent and uuid. The main thread's subagent is the empty one."""
    threads: dict[str, dict[str, TranscriptLine]] = defaultdict(dict)
    agent_of: dict[str, str] = {}
    written = {each.message.id for each in records}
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
            elif parent and parent not in written and message.role is Role.OTHER:
                each = replace(each, message=_mended(each, thread.get(above)))
        thread[message.id] = each
        agent_of[message.id] = agent
    return threads


def _mended(each: TranscriptLine, above: TranscriptLine | None) -> Message:
    """Hooks and progress reports can name a parent that Claude Code never wrote."""
    if above and above.session == each.session:
        return replace(each.message, parent=above.message.id, mended=True)
    return replace(each.message, parent=MAYBE + each.message.parent)


def _titles(
    records: list[TranscriptLine], session_of: dict[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Of sessions, and of those that `/branch` made. A summary names its last record, which is
    often in another session's file."""
    resumed = {each.session: session_of.get(each.message.id) for each in records if each.message.id}
    branched = {each.branch for each in records} - {""}
    written_in = {each.message.id: each.session for each in records if branched}
    first = next(iter(session_of.values()), "")
    titles, branches = {}, {}
    for each in sorted(records, key=lambda each: each.title[0] if each.title else 0):
        if not each.title:
            continue
        about = (
            written_in.get(each.leaf) if each.leaf else each.session or min(branched, default="")
        )
        if about in branched:
            branches[about] = each.title[1]
        else:
            session = session_of.get(each.leaf) if each.leaf else resumed.get(each.session)
            titles[session or each.leaf or first] = each.title[1]
    return titles, branches


def _titled(records: list[TranscriptLine], branches: dict[str, str]) -> Iterator[TranscriptLine]:
    """A branch's title goes on the first words after the past that it copied."""
    for each in records:
        if each.message.speech and not each.branch and (title := branches.pop(each.session, "")):
            each = replace(each, message=replace(each.message, branch_title=title))
        yield each


def _straighten(records: list[TranscriptLine]) -> list[Message]:
    """Messages in which only a rewind or a second answer branches.

    The parts of a reply hang from whichever record caused them, so each is moved to the end of
    the reply so far. Hooks and replayed records become leaves, and their children move up. A
    queued message goes between the end of the reply so far and whatever comes next.
    """
    messages: dict[str, Message] = {}
    stand_in: dict[str, str] = {}
    latest: dict[str, str] = {}  # a message's newest child
    prompt_of: dict[str, str] = {}
    originals: dict[object, str] = {}
    responses: dict[tuple[str, str], str] = {}
    answered: set[str] = set()
    asides: dict[str, str] = {}  # a message, and the last queued one that waits below it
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
        queued = each.attached and role is Role.ASIDE and parent in messages
        end = (
            follow(latest, parent) if (queued or message.mended) and parent in prompt_of else parent
        )
        if queued:
            stand_in[uuid] = parent
            messages[uuid], asides[end] = replace(message, parent=asides.get(end, end)), uuid
            continue
        if message.mended:  # its children stay its own, and what they say stays a turn of its own
            message, parent = replace(message, role=Role.CUE), end
        elif role is Role.OTHER and parent in messages:
            stand_in[uuid] = parent
        elif role in (Role.ASSISTANT, Role.TOOL, Role.ASIDE):
            prompt = prompt_of[uuid] = prompt_of.get(parent, parent)
            first = responses.setdefault((prompt, each.response or uuid), uuid)
            again = role is Role.ASSISTANT and parent in answered
            if role is Role.ASSISTANT and first == uuid:
                answered.add(parent)
            if first != uuid:
                parent = follow(latest, first)
            elif parent in prompt_of and not again:
                parent = follow(latest, parent)
        command = message.role is Role.CUE and not message.compacts
        above = asides.get(parent, parent)
        if uuid not in stand_in and parent in messages and not command:
            latest[parent] = uuid
            asides.pop(parent, None)
        messages[uuid] = replace(message, parent=above)
    return list(messages.values())


FORMAT = TranscriptFormat(_SIGNATURE, _conversations)
