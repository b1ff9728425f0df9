"""Codex CLI's rollouts: one event a line, in which all speech is written twice."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from forklore.lineage import START
from forklore.read.conversations.formats import TranscriptFormat, Value, Warnings
from forklore.read.conversations.injected import REST, any_of, parted, tagged
from forklore.read.conversations.messages import Conversation, Message, Role, fold
from forklore.read.conversations.thread import Thread
from forklore.read.conversations.values import identifier, label, mapping, moment, sequence, string
from forklore.support.packing import Compact

_SIGNATURE = r"""
    type["']\s*:\s*["'](?:session_meta|response_item|event_msg)["']
    \s*,\s*["'](?:payload|timestamp|ordinal)["']\s*:
  | timestamp["'][^{}]{0,80}["']type["']\s*:\s*["'](?:session_meta|response_item|event_msg)["']
"""
_CONTEXT = any_of(
    rf"\A{REST}^## My request for Codex:",
    rf"\A\s*(?:# Context from my IDE|# Files mentioned by|<in-app-){REST}^## My request:",
    rf"\A\s*# (?:AGENTS\.md instructions|Context from my IDE setup:){REST}",
    tagged("environment_context", "user_instructions", "user_shell_command", "user_action"),
    tagged("skill", "turn_aborted", "subagent_notification", "hook_prompt", "heartbeat"),
    tagged("codex_internal_context", "goal_context", "recommended_plugins"),
    tagged("in-app-browser-context"),
)
# What is sent to the model as the user's, and never shown as an event.
_UNSHOWN = any_of(rf"\A\s*(?:</?[a-zA-Z][^<>\n]*>|Warning: |Another language model started){REST}")
_CITATIONS = any_of(r"<oai-mem-citation>(?s:.*?)(?:</oai-mem-citation>|\Z)")

_SPEAKERS = dict.fromkeys(["user", "user_message", "UserMessage"], Role.USER)
_SPEAKERS |= dict.fromkeys(["assistant", "agent_message", "AgentMessage"], Role.ASSISTANT)
_TEXT = ("text", "Text", "input_text", "output_text")
_ATTACHED = ("image", "local_image", "input_image", "audio", "local_audio", "skill", "mention")
_STARTS = ("task_started", "turn_started")
_COMPACTIONS = ("compacted", "context_compacted", "ContextCompaction", "compaction")
_NOTICES = ("error", "injected_message", "Plan", "HookPrompt", "inter_agent_communication")
# These repeat a response item, or hold no words.
_BOOKKEEPING = {
    *("session_meta", "turn_context", "token_count", "ghost_snapshot", "undo_completed"),
    *("thread_rolled_back", "thread_name_updated", "thread_goal_updated", "world_state"),
    *("thread_settings_applied", "agent_reasoning", "agent_reasoning_raw_content", "item_started"),
    *("entered_review_mode", "exited_review_mode", "guardian_assessment", "sub_agent_activity"),
    *("view_image_tool_call", "dynamic_tool_call_request", "dynamic_tool_call_response"),
    *("Reasoning", "CommandExecution", "FileChange", "McpToolCall", "DynamicToolCall"),
    *("WebSearch", "ImageView", "ImageGeneration", "CollabAgentToolCall", "SubAgentActivity"),
    *("EnteredReviewMode", "ExitedReviewMode", "task_complete", "turn_complete", "turn_aborted"),
    *("inter_agent_communication_metadata", "token_usage_record", *_STARTS),
}
_SPAWNED = re.compile(r'\{\s*"agent_id"\s*:\s*"([\w-]+)"')
_UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-(\d)[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}")


class RolloutLine(Compact, frozen=True):
    kind: str
    message: Message
    ordinal: int | None
    turn: str  # its id, if the line names one
    undone: int  # prompts that a rollback drops
    title: str


def _conversations(values: Iterable[Value], warnings: Warnings) -> Iterator[Conversation]:
    header: dict[str, Any] = {}
    origins = []  # a fork's copy of its past has the headers of the threads that it came through
    lines = []
    for value in values:
        data = mapping(value.data)
        if data.get("type") == "session_meta":
            header = header or mapping(data.get("payload"))
            origins.append(identifier(mapping(data.get("payload")).get("forked_from_id")))
        lines.append(_line(data, value.line, warnings))
    stem = PurePosixPath(warnings.source.name).stem
    in_name = [each[0] for each in _UUID.finditer(stem)]
    session = identifier(header.get("id")) or next(iter(in_name), identifier(stem))
    # A reverted thread keeps its id, and goes on in a file that is named <thread>_<rollout>.
    rollout = in_name[-1] if session in in_name else session
    base = mapping(header.get("history_base"))
    origins = [each for each in dict.fromkeys(origins) if each and each != session]
    end = _number(base.get("end_ordinal_exclusive")) or 0
    root = _place(identifier(base.get("thread_id")), end - 1) if end > 1 else START
    lines = [
        replace(each, ordinal=n) if each.ordinal is None else each
        for n, each in enumerate(lines, end)
    ]
    if header.get("parent_thread_id") or "subagent" in mapping(header.get("source")):
        root, origins, lines = START, [], list(_own(lines, header))
    thread = Thread(rollout, root)
    _follow(_spoken_once(lines), thread, rollout)
    yield Conversation(
        session=session,
        title=next((each.title for each in reversed(lines) if each.title), ""),
        assistant="Codex",
        when=moment(header.get("timestamp"), warnings.source.zone),
        messages=list(thread.messages.values()),
        origin=next(iter(origins), ""),
        earlier_origins=tuple(origins[1:]),
    )


def _number(value: object) -> int | None:
    return value if type(value) is int and value >= 0 else None


def _place(rollout: str, ordinal: int | None) -> str:
    """The id by which a fork that copies nothing finds the line that it follows."""
    return f"{rollout}.{ordinal}"


def _own(lines: list[RolloutLine], header: dict[str, Any]) -> Iterator[RolloutLine]:
    """A subagent's lines, without the past that it was handed."""
    start = _number(header.get("subagent_history_start_ordinal")) or 0
    session, inherited = string(header.get("id")), False
    for each in lines:
        if each.kind in _STARTS and not start:  # a UUID of version 7 begins with its time
            timed = all((m := _UUID.fullmatch(id_)) and m[1] == "7" for id_ in (each.turn, session))
            inherited = timed and each.turn[:13] < session[:13]
        if not inherited and (each.ordinal or 0) >= start:
            yield each


def _spoken_once(lines: list[RolloutLine]) -> Iterator[RolloutLine]:
    """The events say what was spoken. Only a file with none is read by what the model was sent."""
    events = [each for each in lines if each.kind in _SPEAKERS or each.kind in _STARTS]
    shown = {each.message.speech for each in events}
    last = None
    for each in lines:
        message = each.message
        silent = Message("", "", Role.OTHER, message.line)
        if each.kind == "message" and events:
            if message.speech not in shown:
                folds = (*message.folds, fold("Injected text", message.speech.decode()))
                silent = replace(silent, folds=folds)
            yield replace(each, message=silent if message.speech else _aside(message))
        elif each.kind in _SPEAKERS:
            # Old and new events may both be written.
            twice = last and last.kind != each.kind and _words(last.message) == _words(message)
            yield replace(each, message=silent) if twice else each
            last = None if twice else each
        else:
            yield each


def _words(message: Message) -> tuple[Role, bytes]:
    return message.role, message.speech


def _aside(message: Message) -> Message:
    return replace(message, role=Role.OTHER)


def _follow(lines: Iterable[RolloutLine], thread: Thread, rollout: str) -> None:
    prompts: list[int] = []  # the length of the path before each
    model = ""
    replying = False
    for each in lines:
        message = each.message
        model = message.model or model
        replying = replying and each.kind not in _STARTS
        if each.undone and prompts:
            del thread.path[prompts[-each.undone :][0] :], prompts[-each.undone :]
        if message.role is Role.USER:
            prompts.append(len(thread.path))
        if message.speech:
            thread.add(replace(message, model=model))
            replying = message.role is Role.ASSISTANT
            message = Message("", "", Role.OTHER, message.line)
        elif message.role is Role.USER or message.compacts:
            replying = False
        # Before a reply's first words, what is folded belongs to the turn that comes next.
        cue = not replying and (message.folds or message.compacts or each.kind in _STARTS)
        role = Role.CUE if cue else Role.OTHER
        place = _place(rollout, each.ordinal)
        thread.add(replace(message, id=place, alias=place, role=role))


def _line(data: dict[str, Any], line: int, warnings: Warnings) -> RolloutLine:
    kind, payload = string(data.get("type")), mapping(data.get("payload"))
    item, sent = payload, kind == "response_item"
    if sent or kind == "event_msg":
        item = mapping(payload.get("item")) if payload.get("type") == "item_completed" else payload
        kind = string(item.get("type"))
    else:
        kind = kind if kind in ("session_meta", "turn_context", "compacted") else f"{kind} record"
    if kind in _SPEAKERS and (sent or kind in ("user", "assistant")):
        kind = "inter_agent_communication"
    if kind in _SPEAKERS or (kind == "message" and sent):
        message = _said(item, kind, line, warnings)
    else:
        message = _unsaid(item, kind.removesuffix(" record"), line, warnings)
    when = moment(data.get("timestamp"), warnings.source.zone) if message.speech else ""
    model = label(payload.get("model")) if kind == "turn_context" else ""
    return RolloutLine(
        kind=kind,
        message=replace(message, when=when, model=model),
        ordinal=_number(data.get("ordinal")),
        turn=string(payload.get("turn_id")),
        undone=(kind == "thread_rolled_back" and _number(item.get("num_turns"))) or 0,
        title=label(item.get("thread_name")) if kind == "thread_name_updated" else "",
    )


def _said(item: dict[str, Any], kind: str, line: int, warnings: Warnings) -> Message:
    sent = kind == "message"
    role = _SPEAKERS.get(string(item.get("role")) if sent else kind, Role.OTHER)
    injections = [_CITATIONS] if role is Role.ASSISTANT else [_CONTEXT, *[_UNSHOWN] * sent]
    pictures = sequence(item.get("images")) + sequence(item.get("local_images"))
    spoken, folds = [], [fold("Attachment", "image") for _ in pictures]
    for part in sequence(item.get("content", item.get("message"))):
        block = {"type": "text", "text": part} if isinstance(part, str) else mapping(part)
        if block.get("type") in _ATTACHED:
            folds.append(fold("Attachment", block.get("name") or block["type"]))
        elif block.get("type") not in _TEXT or not isinstance(block.get("text"), str):
            warnings.count_unknown(block.get("type"), line)
            folds.append(fold("Unknown", part))
        elif role is Role.OTHER:
            folds.append(fold("Instructions", block["text"]))
        else:
            speech, injected = parted(block["text"], *injections)
            spoken.append(speech)
            folds += injected
    speech = b"\n\n".join(filter(None, spoken))
    return Message("", "", Role.OTHER if sent and not speech else role, line, speech, tuple(folds))


def _unsaid(item: dict[str, Any], kind: str, line: int, warnings: Warnings) -> Message:
    folds = []
    launched = item.get("new_thread_id") or item.get("agent_thread_id")
    if kind in _BOOKKEEPING or kind.endswith(("_begin", "_end")):
        launched = launched or next(iter(sequence(item.get("receiver_thread_ids"))), "")
    elif kind in _COMPACTIONS:
        folds += [fold("Compaction summary", item["message"])] if item.get("message") else []
    elif kind == "reasoning":
        parts = sequence(item.get("summary")) + sequence(item.get("content"))
        folds += (fold("Thinking", mapping(part).get("text")) for part in parts)
    elif kind.endswith("_call"):
        given = item.get("arguments") or item.get("input") or item.get("action")
        folds.append(fold(f"Tool call {string(item.get('name')) or kind}", given))
    elif kind.endswith("_output"):
        folds.append(fold("Tool result", item.get("output")))
        launched = (spawned := _SPAWNED.match(string(item.get("output")))) and spawned[1]
    elif kind in _NOTICES:
        folds.append(fold("Notice", item.get("text") or item.get("message") or item))
    else:
        warnings.count_unknown(kind, line)
    message = Message("", "", Role.OTHER, line, folds=tuple(folds))
    return replace(message, compacts=kind in _COMPACTIONS, launches=identifier(launched))


FORMAT = TranscriptFormat(_SIGNATURE, _conversations)
