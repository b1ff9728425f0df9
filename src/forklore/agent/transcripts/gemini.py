"""A line of a Gemini chat, with nothing but its speech, its thinking and its edits to the list."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import takewhile

from forklore.agent.transcripts.records import LEFT_OUT, Json, LeanRecord, picked, unheard
from forklore.read.conversations.formats import Value
from forklore.read.conversations.gemini import GeminiHistory
from forklore.read.conversations.messages import Role
from forklore.read.conversations.values import identifier, mapping, sequence, string

RECOUNT = "edit"  # only the whole history shows whether this one is a compaction
# A message's type can follow from its words.
_WORDS = ("content", "displayContent", "thoughts", "summary", "type")


def lean(record: Json, expansions: dict[str, str]) -> LeanRecord:
    data: Json
    if _is_message(record):
        data = _message(record, expansions)
        edits = "<state_snapshot>" in str(data["content"])
        return LeanRecord(data, _wordless(data), RECOUNT * edits)
    if "$rewindTo" in record:
        data = {"$rewindTo": identifier(record["$rewindTo"])}
    elif "$set" in record:
        data = {"$set": _facts(mapping(record["$set"]), expansions)}
    elif "sessionId" in record:
        # The reader knows the format by these keys. The hash is of the working folder.
        data = {"sessionId": "", "projectHash": "", "startTime": ""} | _facts(record, expansions)
    else:
        data = {"$set": {}}  # any line ends a run of messages
    if removed := sequence(mapping(record.get("$patch")).get("removeIds")):
        data["$patch"] = {"removeIds": list(map(identifier, removed))}
    edits = bool(removed or "messages" in data.get("$set", data))
    return LeanRecord(data, _wordless(data), RECOUNT * edits)


def _wordless(value: object) -> object:
    if isinstance(value, dict):
        return {key: _wordless(each) for key, each in value.items() if key not in _WORDS}
    return list(map(_wordless, value)) if isinstance(value, list) else value


def compactions(records: Iterable[Json]) -> list[str]:
    history = GeminiHistory(unheard())
    for record in records:
        history.read(Value(record, 1, {}))
    history.flush()
    return [key for key, message in history.thread.messages.items() if message.compacts]


def as_lines(document: Json, copy: Iterable[Json]) -> Iterator[Json]:
    """The older form as the newer one, in which what a rewind dropped can stay as a branch."""
    path: dict[str, None] = {}
    for record in copy:
        if _is_message(record) and (key := identifier(record["id"])):
            path[key] = None
        while identifier(record.get("$rewindTo")) in path:
            path.popitem()
    messages = sequence(document["messages"])
    ids = [identifier(mapping(each).get("id")) for each in messages]
    first_new = max((n + 1 for n, key in enumerate(ids) if key in path), default=0)
    listed = set(ids)
    dropped = list(takewhile(lambda key: key not in listed, reversed(path)))
    yield {key: value for key, value in document.items() if key not in ("messages", "summary")}
    for n, message in enumerate(messages):
        if n == first_new and dropped:
            yield {"$rewindTo": dropped[-1]}
        yield {"id": ""} | mapping(message)
    if "summary" in document:
        yield {"$set": {"summary": document["summary"]}}


def _is_message(record: Json) -> bool:
    return "id" in record and "sessionId" not in record


def _facts(facts: Json, expansions: dict[str, str]) -> Json:
    kept = picked(facts, "sessionId", "startTime", "kind", "summary")
    if "messages" in facts:
        items = map(mapping, sequence(facts["messages"]))
        kept["messages"] = [_message(item, expansions) for item in items]
    return kept


def _message(item: Json, expansions: dict[str, str]) -> Json:
    history = GeminiHistory(unheard())
    message = history._message(item, Value(item, 1, {}))
    said = message.speech.decode()
    data = {"id": message.id, **picked(item, "timestamp"), "type": "user", "content": said}
    if message.compacts:
        data["content"] = message.folds[0].body.utf8.decode()
    elif message.role is Role.TOOL:
        data["content"] = [{"functionResponse": LEFT_OUT}]
    elif message.role is Role.OTHER:
        data |= {"type": "info", "content": LEFT_OUT}
    elif message.role is Role.ASSISTANT:
        thoughts = (each.body.utf8.decode() for each in message.folds if each.label == "Thinking")
        parts = (each.partition("\n") for each in thoughts)
        data["type"] = "gemini"
        data["thoughts"] = [{"subject": first, "description": rest} for first, _, rest in parts]
        called = [mapping(part).get("functionCall") for part in sequence(item.get("content"))]
        calls = filter(None, called + sequence(item.get("toolCalls")))
        data["toolCalls"] = [picked(call, "id", "name", "status", "agentId") for call in calls]
    elif (sent := history._sent.get(message.id)) and sent != message.speech:
        # An expanded prompt can hold files and command output. A compaction repeats it under a
        # new id, and is known by its words, so both get the same stand-in.
        stand_in = expansions.setdefault(_digest(sent), f"{LEFT_OUT}: {message.id}, expanded")
        data |= {"content": stand_in, "displayContent": [{"text": said}]}
    elif not item.get("displayContent"):
        data["content"] = expansions.get(_digest(message.speech), said)
    return data | ({"model": message.model} if string(item.get("model")) else {})


def _digest(speech: bytes) -> str:
    return sha256(speech).hexdigest()[:16]
