"""A line of a Codex rollout, with nothing but its speech, its thinking and its place."""

from collections.abc import Iterable

from forklore.agent.transcripts.records import LEFT_OUT, Json, LeanRecord, picked, unheard
from forklore.read.conversations.codex import _SPEAKERS, _STARTS, RolloutLine, _line
from forklore.read.conversations.messages import Role
from forklore.read.conversations.values import mapping

_HEADER = ("id", "timestamp", "forked_from_id", "parent_thread_id")
_EVENTS = "events"


def look_ahead(records: Iterable[Json], notes: dict[str, str]) -> None:
    """In a file with events, what the model was sent is either a repeat or injected. Codex itself
    writes events, so its own file is taken to lack them only once there is an answer."""
    if _EVENTS in notes:
        return
    expected = answered = False
    for record in records:
        line = _line(record, 1, unheard())
        if line.kind in _SPEAKERS or line.kind in _STARTS:
            notes[_EVENTS] = "seen"
            return
        expected = expected or "cli_version" in mapping(record.get("payload"))
        answered = answered or line.message.role is Role.ASSISTANT
    if expected and not answered:
        notes[_EVENTS] = "expected"


def lean(record: Json, notes: dict[str, str]) -> LeanRecord:
    """Every line gives a line, since a fork names the place that it follows by counting them."""
    line = _line(record, 1, unheard())
    kind, payload = _payload(record, line, _EVENTS in notes)
    if line.message.launches:
        payload["new_thread_id"] = line.message.launches
    place = picked(record, "timestamp", "ordinal")
    sign = line.kind.removesuffix(" record") if line.message.compacts else ""
    return LeanRecord(place | {"type": kind, "payload": payload}, place, sign)


def _payload(record: Json, line: RolloutLine, has_events: bool) -> tuple[str, Json]:
    kind, message = line.kind, line.message
    if record.get("type") == "session_meta":
        return "session_meta", _header(mapping(record.get("payload")))
    if kind == "turn_context":
        return kind, {"model": message.model}
    if kind in _SPEAKERS:
        return "event_msg", _event(line)
    if kind == "message" and message.speech and not has_events:
        role = "user" if message.role is Role.USER else "assistant"
        return "response_item", {"type": kind, "role": role, "content": message.speech.decode()}
    if kind in _STARTS:
        return "event_msg", {"type": kind, "turn_id": line.turn}
    if line.undone:
        return "event_msg", {"type": kind, "num_turns": line.undone}
    if line.title:
        return "event_msg", {"type": kind, "thread_name": line.title}
    if message.compacts:
        summary = {"message": "".join(each.body.utf8.decode() for each in message.folds)}
        if kind == "compacted":
            return kind, summary
        return "event_msg", {"type": kind.removesuffix(" record"), **summary}
    if message.folds and not message.speech:
        return "response_item", _folded(line)
    return "event_msg", {"type": "item_started"}  # the reader passes over it without a warning


def _header(payload: Json) -> Json:
    header = picked(payload, *_HEADER, "subagent_history_start_ordinal")
    if base := picked(payload.get("history_base"), "thread_id", "end_ordinal_exclusive"):
        header["history_base"] = base
    if "subagent" in mapping(payload.get("source")):
        header["source"] = {"subagent": {}}
    return header


def _event(line: RolloutLine) -> Json:
    """Of the same kind, by which the reader knows words that were written in both."""
    said = line.message.speech.decode()
    if line.message.folds and not said:
        return {"type": line.kind, "content": [{"type": "mention", "name": LEFT_OUT}]}
    if line.kind.islower():
        return {"type": line.kind, "message": said}
    item = {"type": line.kind, "content": [{"type": "text", "text": said}]}
    return {"type": "item_completed", "item": item}


def _folded(line: RolloutLine) -> Json:
    """Something stays folded here, as that can part two replies."""
    folds, launched = line.message.folds, line.message.launches
    if line.kind == "reasoning":
        thoughts = [{"type": "summary_text", "text": each.body.utf8.decode()} for each in folds]
        return {"type": "reasoning", "summary": thoughts}
    if line.kind.endswith("_call"):
        name = folds[0].label.removeprefix("Tool call ")
        return {"type": "function_call", "name": name, "arguments": LEFT_OUT}
    if line.kind.endswith("_output"):
        output = f'{{"agent_id":"{launched}"}}' if launched else LEFT_OUT
        return {"type": "function_call_output", "output": output}
    return {"type": "injected_message", "text": LEFT_OUT}
