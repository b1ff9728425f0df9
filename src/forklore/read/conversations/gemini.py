"""Gemini CLI's chats: one object with all the messages, or a line for each change to them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from forklore.model import Fold
from forklore.read.conversations.formats import TranscriptFormat, Value, Warnings
from forklore.read.conversations.injected import COMMAND, REST, any_of, parted, tagged
from forklore.read.conversations.messages import Conversation, Message, Role, fold
from forklore.read.conversations.thread import Thread
from forklore.read.conversations.values import identifier, label, mapping, moment, sequence, string

_SIGNATURE = r"""
    sessionId["'][^{}]{0,200}["']projectHash["']
    (?:[^{}]{0,200}["'](?:startTime|messages)["']\s*:|[^{}]{0,200}\}\s*\{)
  | projectHash["'][^{}]{0,200}["']sessionId["'][^{}]{0,200}["'](?:startTime|messages)["']\s*:
  | startTime["'][^{}]{0,200}["']projectHash["'][^{}]{0,200}["']sessionId["']\s*:
  | timestamp["'][^{}]{0,60}["']type["']\s*:\s*["']gemini["']\s*,\s*["']content["']\s*:
  | \$rewindTo["']\s*:
"""
_CONTEXT = any_of(
    tagged("session_context"),
    rf"(?<!`)<hook_context>(?:{REST}</hook_context>|{REST})",
    rf"--- Content from referenced (?:files|resources) ---{REST}",
)
# Prompts that the program sends by itself, and commands to it.
_UNTYPED = any_of(
    r"\A(?:System: (?:Please continue\.\s*\Z|Potential loop detected)|Please continue\.\Z"
    r"|This is the Gemini CLI\. We are setting up|I ran the following shell command:"
    r"|Here is (?:a summary of changes in )?the user's editor context|\[Function Response: "
    rf"|{COMMAND}){REST}"
)
_CANNED = any_of(
    r"\AGot it\. Thanks for the (?:additional )?context!\s*\Z",
    r"\A\[The previous response was interrupted before it completed\.\]\Z",
)
_SNAPSHOT = re.compile(r"^\s?<state_snapshot>", re.MULTILINE)
_NOTICES = ("info", "error", "warning")
_PARTS = {"functionCall": "Tool call", "functionResponse": "Tool result"}
_ATTACHED = ("inlineData", "fileData")

Words = tuple[Role, bytes]


class GeminiHistory:
    """The program keeps one list, and edits it. What an edit drops stays here, as a branch."""

    def __init__(self, warnings: Warnings) -> None:
        self.thread = Thread("")
        self.facts: dict[str, Any] = {}
        self.launches: dict[str, str] = {}  # a subagent's session to the message that called it
        self._warnings = warnings
        self._keys: dict[str, str] = {}  # of the messages on the path, by their ids in the file
        self._sent: dict[str, bytes] = {}  # a prompt as the model got it, if it was expanded
        self._written: list[Message] = []  # the last run of new messages, not yet added

    def read(self, value: Value) -> None:
        data = mapping(value.data)
        if "id" in data and "sessionId" not in data:
            self._write(self._message(data, value))
            return
        if removed := set(map(identifier, sequence(mapping(data.get("$patch")).get("removeIds")))):
            # The messages just above were written for this edit, and may only repeat older ones.
            gone = {self._keys.get(each) for each in removed}
            kept = [self.thread.messages[key] for key in self.thread.path if key not in gone]
            self._restate(kept + self._written)
            self._written = []
        self.flush()
        if "$rewindTo" in data:
            key = self._keys.get(identifier(data["$rewindTo"]))
            self._cut(self.thread.path.index(key) if key else 0)
        elif "$set" in data or "sessionId" in data:
            facts = mapping(data.get("$set", data))
            self.facts = facts | self.facts | {k: facts[k] for k in ["summary"] if k in facts}
            if "messages" in facts:
                items = map(mapping, sequence(facts["messages"]))
                self._restate([self._message(item, value) for item in items])
        elif "$patch" not in data:  # whose other edits change only what the model is sent
            self._warnings.count_unknown(data.get("type") or next(iter(data), ""), value.line)

    def flush(self) -> None:
        for message in self._written:
            self._add(message)
        self._written = []

    def _write(self, message: Message) -> None:
        if message.id in self._keys:
            self._add(message)
        else:
            self._written.append(message)

    def _add(self, message: Message) -> None:
        """A message is written again when its tool calls end."""
        if key := self._keys.get(message.id):
            old = self.thread.messages[key]
            self.thread.messages[key] = replace(message, id=key, parent=old.parent)
        else:
            key = self.thread.add(message)
            self._keys[message.id or key] = self._keys[key] = key

    def _cut(self, length: int) -> None:
        dropped = set(self.thread.path[length:])
        del self.thread.path[length:]
        self._keys = {id_: key for id_, key in self._keys.items() if key not in dropped}

    def _restate(self, history: list[Message]) -> None:
        """The whole list anew, after a compaction or an undo. A known message stays as it was."""
        path, messages = self.thread.path, self.thread.messages
        self._recognise(history)
        new = [each for each in history if each.id not in self._keys]
        spoken = [key for key in path if messages[key].speech]
        kept = [n for n, each in enumerate(history) if each.speech and each.id in self._keys]
        if not any(each.compacts for each in new):
            if kept and (last := self._keys[history[kept[-1]].id]) in spoken[:-1]:
                self._cut(path.index(spoken[spoken.index(last) + 1]))
            elif spoken and not kept:
                self.thread.add(Message("", "", Role.CUE, messages[path[-1]].line, compacts=True))
        # Nobody can speak into the past, so what is new there is the program's.
        earlier = {each.id for each in history[: kept[-1]]} if kept else set()
        for each in new:
            if each.id in earlier and each.speech:
                folds = (*each.folds, fold("Injected text", each.speech.decode()))
                each = replace(each, role=Role.OTHER, speech=b"", folds=folds)
            self._add(each)

    def _recognise(self, history: list[Message]) -> None:
        """What a compaction keeps comes back under new ids."""
        listed = {self._keys.get(each.id) for each in history}
        unlisted: dict[Words, list[str]] = defaultdict(list)
        for old in (self.thread.messages[key] for key in self.thread.path if key not in listed):
            for speech in filter(None, {old.speech, self._sent.get(old.id)}):
                unlisted[old.role, speech].append(old.id)
        for each in reversed(history):
            if each.id not in self._keys and (same := unlisted[each.role, each.speech]):
                self._keys[each.id] = same.pop()

    def _message(self, item: dict[str, Any], value: Value) -> Message:
        key, kind, warnings = identifier(item.get("id")), string(item.get("type")), self._warnings
        line = value.lines.get(key, value.line)
        text, folds = _parts(item.get("content"), line, warnings)
        role, speech = Role.OTHER, b""
        compacts = kind == "user" and bool(_SNAPSHOT.search(text))
        if compacts:
            role, folds = Role.CUE, [fold("Compaction summary", text)]
        elif kind == "user" and any(each.label == "Tool result" for each in folds):
            role, folds = Role.TOOL, folds + [fold("Tool result", text)] * bool(text)
        elif kind == "user":
            speech, injected = parted(text, _CONTEXT, _UNTYPED)
            if item.get("displayContent"):
                self._sent[key] = speech
                typed, _ = _parts(item["displayContent"], line, warnings)
                speech, injected = parted(typed, _CONTEXT, _UNTYPED)
                injected += [fold("Expanded prompt", text)] * (typed != text)
            role, folds = Role.USER if speech else Role.CUE, folds + injected
        elif kind == "gemini":
            speech, injected = parted(text, _CANNED)
            role = Role.OTHER if injected else Role.ASSISTANT
            folds = [*_thoughts(item), *folds, *injected, *_calls(item)]
        else:
            if kind not in _NOTICES:
                warnings.count_unknown(kind, line)
            folds.append(fold("Notice", text))
        for call in map(mapping, sequence(item.get("toolCalls"))):
            if agent := identifier(call.get("agentId")):
                self.launches.setdefault(agent, key)
        return Message(
            id=key,
            parent="",
            role=role,
            line=line,
            speech=speech,
            folds=tuple(folds),
            when=moment(item.get("timestamp"), warnings.source.zone),
            model=label(item.get("model")),
            compacts=compacts,
        )


def _parts(content: object, line: int, warnings: Warnings) -> tuple[str, list[Fold]]:
    texts: list[str] = []
    folds: list[Fold] = []
    for item in sequence(content):
        part = {"text": item} if isinstance(item, str) else mapping(item)
        kind = next((key for key in (*_PARTS, *_ATTACHED) if key in part), "")
        if kind in _PARTS:
            folds.append(fold(_PARTS[kind], part[kind]))
        elif kind:
            folds.append(fold("Attachment", mapping(part[kind]).get("mimeType", kind)))
        elif part.get("thought"):
            folds.append(fold("Thinking", part.get("text")))
        elif isinstance(part.get("text"), str):
            texts.append(part["text"])
        else:
            warnings.count_unknown(next(iter(part), ""), line)
            folds.append(fold("Unknown", item))
    return "".join(texts), folds


def _thoughts(item: dict[str, Any]) -> Iterator[Fold]:
    for idea in map(mapping, sequence(item.get("thoughts"))):
        yield fold("Thinking", f"{string(idea.get('subject'))}\n{string(idea.get('description'))}")


def _calls(item: dict[str, Any]) -> Iterator[Fold]:
    for call in map(mapping, sequence(item.get("toolCalls"))):
        yield fold(f"Tool call {string(call.get('name'))}", call.get("args"))
        if call.get("result"):
            yield fold("Tool result", call["result"])


def _conversations(values: Iterable[Value], warnings: Warnings) -> Iterator[Conversation]:
    history = GeminiHistory(warnings)
    for value in values:
        session = mapping(value.data).get("sessionId")
        if session and history.facts.get("sessionId", session) != session:
            yield _conversation(history, warnings)
            history = GeminiHistory(warnings)
        history.read(value)
    yield _conversation(history, warnings)


def _conversation(history: GeminiHistory, warnings: Warnings) -> Conversation:
    history.flush()
    facts, source = history.facts, warnings.source
    stem = PurePosixPath(source.name).stem
    session = identifier(facts.get("sessionId") or stem)
    # Subagents once wrote beside their caller, under its id.
    if facts.get("kind") == "subagent" and stem.startswith("session-"):
        session = f"{session}-{next(iter(history.thread.messages), '')[:8]}"
    calls = (
        Message(f"{key}.{agent}", key, Role.OTHER, 1, launches=agent)
        for agent, key in history.launches.items()
    )
    return Conversation(
        session=session,
        title=label(facts.get("summary")),
        assistant="Gemini",
        when=moment(facts.get("startTime"), source.zone),
        messages=[*history.thread.messages.values(), *calls],
    )


FORMAT = TranscriptFormat(_SIGNATURE, _conversations, holders={"messages": "["})
