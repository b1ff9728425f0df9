"""Telling the user's words from the harness's, in the records of Claude Code that hold both."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from forklore.model import Fold
from forklore.read.conversations import blocks
from forklore.read.conversations.formats import Warnings
from forklore.read.conversations.injected import without_quoted_tags
from forklore.read.conversations.messages import fold
from forklore.read.conversations.values import mapping, sequence, string

_NOTIFICATION = "(?:(?:background-)?task|bash|agent)-notification"
_READ, _FULL = "Read the output file to retrieve the", "Full transcript available at:"
_TAIL = f"(?:{_READ}|{_FULL})"
# With no notice above it, a person may have typed words like these.
_OPENS_A_NOTICE = re.compile(rf"\s*(?:\[SYSTEM NOTIFICATION|{_READ} (?:result|output)[:.]|{_FULL})")
_NOTICE = re.compile(rf"<{_NOTIFICATION}[\s>]")
_INTERRUPTED = re.compile(r"\[Request interrupted by user[\w ]*\]\s*")
_ITS_TAIL = re.compile(rf"(</{_NOTIFICATION}>)((?:\s*\n{_TAIL}.*)+)")
_REJECTED = re.compile(
    r"(?:The user doesn't want to (?:proceed with this tool use|take this action right now)"
    r"|Permission for this tool use was denied)\.[^\n]{0,200}?[Tt]he user said:[ \n]*"
    # Claude Code speaks for a user who pressed "Chat about this", or ended an interview.
    r"(?!\s|The user (?:wants to clarify these questions|has indicated they have provided))"
)
_ADVICE = "\n\nNote: The user's next message may contain a correction"
_ANSWERED = re.compile(
    r"(?:User has answered your questions|Your questions have been answered|The user answered):"
)
_ANSWER = re.compile(
    r'"="(.{0,10000}?)"(?=, "(?:(?!", ").)*"="|\. (?:You can now|Read the)|\.?\s*$)', re.DOTALL
)
_NO_CHOICE = "(notes only)"


def typed(content: object, line: int, warnings: Warnings) -> tuple[bytes, list[Fold]]:
    """A prompt. A block that begins with a background task's notice is all of it the notice."""
    kept: list[object] = []
    notices = []
    for item in _blocks(content):
        text = string(mapping(item).get("text"))
        tag = _NOTICE.search(without_quoted_tags(text))
        opens = tag and not blocks.content(text[: tag.start()], line, warnings)[0]
        if opens or _OPENS_A_NOTICE.match(text):
            notices.append(fold("task-notification", text))
        elif _INTERRUPTED.fullmatch(text):
            notices.append(fold("Notice", text))
        else:
            kept.append({**mapping(item), "text": _ITS_TAIL.sub(r"\2\1", text)} if tag else item)
    speech, folds = blocks.content(kept, line, warnings)
    return speech, [*folds, *notices]


def is_human(record: dict[str, Any]) -> bool:
    return bool(mapping(record.get("origin")).get("kind", "human") == "human")


def beside_results(data: dict[str, Any], calls: Mapping[str, str]) -> list[object]:
    """As text blocks, what the user said in a record of tool results. `calls` names each call's
    tool. A tool can print any phrase, so the record's shape must show that no tool did."""
    content = [mapping(each) for each in sequence(mapping(data.get("message")).get("content"))]
    outcome = data.get("toolUseResult")
    said: list[str] = []
    for block in content:
        if block.get("type") != "tool_result":
            continue
        tool = calls.get(string(block.get("tool_use_id")))
        text = "\n".join(string(mapping(p).get("text")) for p in _blocks(block.get("content")))
        if block.get("is_error") is True:
            if (opening := _REJECTED.match(text)) and not isinstance(outcome, dict | list):
                said.append(text[opening.end() :].partition(_ADVICE)[0])
        elif tool == "AskUserQuestion" or (not tool and "questions" in mapping(outcome)):
            said += _answers(mapping(outcome), text)
        elif tool == "ExitPlanMode":  # a plan can be approved with a remark
            remarks = (string(each.get("text")) for each in content if each.get("type") == "text")
            said += (remark for remark in remarks if not remark.startswith("[Request interrupted"))
    return [{"type": "text", "text": each} for each in said]


def _answers(outcome: dict[str, Any], text: str) -> Iterator[str]:
    """Without the questions, which are the agent's words."""
    if outcome.get("afkTimeoutMs"):
        return
    if "answers" not in outcome and _ANSWERED.match(text):
        yield from _ANSWER.findall(text)
    for question, answer in mapping(outcome.get("answers")).items():
        if answer != _NO_CHOICE:
            yield ", ".join(map(string, sequence(answer)))
        yield string(mapping(mapping(outcome.get("annotations")).get(question)).get("notes"))
    yield string(outcome.get("response"))


def _blocks(content: object) -> list[Any]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else sequence(content)
