"""Claude's content blocks, parted into what was spoken and what is folded."""

import re

from forklore.model import Fold
from forklore.read.conversations.formats import Warnings
from forklore.read.conversations.injected import without_quoted_tags
from forklore.read.conversations.messages import fold, utf8
from forklore.read.conversations.values import mapping, sequence, string

# What a harness writes into the text of a message. After a backtick it is only being mentioned.
_INJECTED = re.compile(
    r"<(?:(/)|(?<!`<))(system[-_]reminder|ide_\w+|(?:local-)?command-[\w-]+|bash-[\w-]+"
    r"|[\w-]{1,40}-hook|(?:task|background-task)-notification|(?:teammate|agent)-message"
    r"|user-memory-input|pasted[-_]\w+|persisted-output|antThinking|antArtifact)(?:\s[^<>]*)?>"
)
_SILENT = ("redacted_thinking", "token_budget", "flag")
_ATTACHED = ("image", "document")


def content(value: object, line: int, warnings: Warnings) -> tuple[bytes, list[Fold]]:
    """Only `text` blocks are speech, so a type that is new or damaged is never published."""
    spoken: list[bytes] = []
    folds: list[Fold] = []
    for item in [{"type": "text", "text": value}] if isinstance(value, str) else sequence(value):
        block = mapping(item)
        kind = string(block.get("type"))
        if kind in ("text", "voice_note") and isinstance(block.get("text", ""), str):
            spoken.append(utf8(_without_injections(block.get("text", ""), folds)))
        elif kind == "thinking":
            folds += [fold("Thinking", block["thinking"])] if block.get("thinking") else []
        elif kind.endswith("tool_use"):
            folds.append(fold(f"Tool call {string(block.get('name'))}", block.get("input")))
        elif kind.endswith("tool_result"):
            folds += [fold("Tool result", _result(part)) for part in sequence(block.get("content"))]
        elif kind in _ATTACHED:
            folds.append(fold("Attachment", _name(block)))
        elif kind not in _SILENT:
            warnings.count_unknown(kind, line)
            folds.append(fold(kind or "Unknown", item))
    return b"\n\n".join(filter(None, spoken)), folds


def _name(block: dict[str, object]) -> str:
    media_type = mapping(block.get("source")).get("media_type")
    return string(block.get("title") or media_type or block.get("type"))


def _result(part: object) -> object:
    block = mapping(part)
    return _name(block) if block.get("type") in _ATTACHED else block.get("text", part)


def _without_injections(text: str, folds: list[Fold]) -> str:
    tags = list(_INJECTED.finditer(without_quoted_tags(text)))
    last_close = {tag[2]: tag.start() for tag in tags if tag[1]}
    spans: list[tuple[str, int, int]] = []
    depth = 0
    for tag in tags:
        closes, name = tag.groups()
        if depth:
            if name == spans[-1][0]:
                depth += -1 if closes else 1
                if not depth:
                    spans[-1] = (name, spans[-1][1], tag.end())
        elif closes:
            # A quoted file can hold the closing tag, so the block ends only at the last one.
            if spans and spans[-1][0] == name:
                spans[-1] = (name, spans[-1][1], tag.end())
        elif last_close.get(name, 0) > tag.start() or text[tag.start() - 1 : tag.start()] in "\n>":
            spans.append((name, tag.start(), len(text)))
            depth = 1
    kept, position = [], 0
    for name, start, end in spans:
        kept.append(text[position:start])
        folds.append(fold(name, text[start:end]))
        position = end
    return "".join(kept) + text[position:]
