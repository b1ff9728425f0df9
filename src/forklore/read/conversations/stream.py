"""The values of a JSON list or of JSON Lines, one at a time, however large or damaged the file."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TextIO

from forklore.problems import Problem, Refusal
from forklore.read.conversations.messages import Findings, mapping, shelved
from forklore.read.conversations.window import CHUNK, OVERLAP, Damage, TooLarge, Window
from forklore.read.source import Source
from forklore.support import textfile

_BAD_BYTES_TOLERATED = 10
_MESSAGES = ("mapping", "chat_messages")
_LARGE = 2_000_000  # characters. Parsed whole, a conversation takes over ten times its size
# Searched for in the raw text, so that a damaged conversation never passes for an attachment.
_SIGNATURE = re.compile(
    r"""["'](?:
        (?:chat_messages|parentUuid|leafUuid|isSidechain|parent_message_uuid)["']\s*:
      | type["']\s*:\s*["'](?:file-history-snapshot|queue-operation|custom-title|ai-title)["']
      | type["']\s*:\s*["'](?:user|assistant)["'].{0,300}?["'](?:message|sessionId|uuid)["']\s*:
      | mapping["']\s*:\s*\{.{0,300}?["'](?:message|parent)["']\s*:
      | (?:create_time|current_node|conversation_id)["'].{0,300}?["']mapping["']\s*:
      | author["']\s*:\s*\{\s*["']role["'].{0,300}?["']content_type["']\s*:
    )""",
    re.VERBOSE | re.DOTALL,
)
_ID = re.compile(r'"(?:uuid|id)"\s*:\s*"([^"\n]*)"')


@dataclass(frozen=True)
class Value:
    data: object
    line: int
    lines: dict[str, int]  # of each id in it, if it has more lines than one


def is_conversation(source: Source) -> bool:
    if source.name.rpartition("/")[2].lower() == "conversations.json":
        return True
    blank, tail = True, ""
    with _open(source, _unicode_encoding(source)) as stream:
        while chunk := stream.read(CHUNK):
            if _SIGNATURE.search(tail + chunk):
                return True
            blank, tail = blank and chunk.isspace(), chunk[-OVERLAP:]
    return blank and source.suffix == ".jsonl"


def values(source: Source, findings: Findings) -> Iterator[Value]:
    if encoding := _encoding(source, findings):
        with _open(source, encoding) as stream:
            yield from _scan(Window(stream), findings)


def _open(source: Source, encoding: str) -> TextIO:
    return io.TextIOWrapper(source.open(), encoding, errors="replace")


def _unicode_encoding(source: Source) -> str:
    with source.open() as stream:
        return textfile.encoding_of(stream.read(OVERLAP))


def _encoding(source: Source, findings: Findings) -> str | None:
    """The file's encoding, or None if reading it would garble it."""
    encoding = _unicode_encoding(source)
    if encoding != "utf-8":
        return encoding
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    with source.open() as stream:
        try:
            while chunk := stream.read(CHUNK):
                decoder.decode(chunk)
                line += chunk.count(b"\n")
        except UnicodeDecodeError as failure:
            data, start = failure.object + stream.read(CHUNK), failure.start
        else:
            return encoding
    line += data.count(b"\n", 0, start)
    # A quote is never half of a character in Shift_JIS, so it is a safe place to cut.
    sample = data[data.find(b'"', 0, start) + 1 : data.rfind(b'"', start)]
    shift_jis: list[Problem] = []
    with suppress(Refusal):
        textfile.decode(sample, source.name, shift_jis)
    chosen: str | None
    if shift_jis:
        chosen, outcome = "cp932", "was read as Shift_JIS"
    elif sample.decode(errors="replace").count("\ufffd") <= _BAD_BYTES_TOLERATED:
        chosen, outcome = encoding, "its damaged or Windows-1252 bytes were read as \ufffd"
    else:
        chosen, outcome = None, "was not read: it may be in Shift_JIS, EUC-JP or Windows-1252"
    findings.warn(line, "encoding", f"The file is not UTF-8 and {outcome}.", "Save it as UTF-8.")
    return chosen


def _scan(window: Window, findings: Findings) -> Iterator[Value]:
    while window.find_value():
        line, start = window.line, window.place()
        large = Value({}, line, {})
        try:
            try:
                data, text = window.take(_is_large_conversation)
            except TooLarge:
                _by_message(window, large)
                yield large
            else:
                yield Value(data, line, _lines(text, line) if "\n" in text else {})
            continue
        except Damage as damage:
            text = damage.text
        salvaged = mapping(large.data or _salvage(text))
        if salvaged.keys() & _MESSAGES:
            yield Value(salvaged, line, large.lines or _lines(text, line))
        last = window.line + text.rstrip().count("\n")
        window.back_to(start)  # a value that lacks its end has run on into the next ones
        if window.column or window.starts_with("{\n"):  # else one value a line, and it is this one
            line = last
        resumed = window.find_sibling()
        lost = f"Reading went on at line {window.line}" if resumed else "Nothing after it was read"
        findings.warn(
            line,
            "conversation-damaged",
            f"The JSON is cut off or damaged here. {lost}.",
            "Copy or export the file again once it is complete, or mend the line.",
        )
        if not resumed:
            return


def _lines(text: str, line: int) -> dict[str, int]:
    found: dict[str, int] = {}
    position = 0
    for match in _ID.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        found.setdefault(match[1], line)
    return found


def _has_messages(text: str) -> bool:
    return any(f'"{key}"' in text for key in _MESSAGES)


def _is_large_conversation(start: str) -> bool:
    return len(start) > _LARGE and start.startswith("{") and _has_messages(start)


def _by_message(window: Window, into: Value) -> None:
    """Read a conversation a message at a time. What comes before any damage stays in `into`."""

    def take() -> object:
        line = window.line
        data, text = window.take()
        for id_, at in _lines(text, line).items() if window.line > into.line else ():
            into.lines.setdefault(id_, at)
        return data

    chat = mapping(into.data)
    for key in window.members():
        if key == "mapping" and window.peek() == "{":
            chat[key] = {}
            chat[key].update((name, shelved(take())) for name in window.members())
        elif key == "chat_messages" and window.peek() == "[":
            chat[key] = []
            chat[key].extend(shelved(take()) for _ in window.members())
        else:
            chat[key] = take()


def _salvage(text: str) -> object:
    """The whole messages at the start of a conversation that breaks off."""
    if not _has_messages(text):
        return None
    import ijson

    builder = ijson.ObjectBuilder()
    depth = 0
    with suppress(ijson.JSONError, ValueError, ArithmeticError):
        data = io.BytesIO(text.encode())
        for event, value in ijson.get_backend("python").basic_parse(data, use_float=True):
            builder.event(event, value)
            depth += event.startswith("start_") - event.startswith("end_")
    conversation = mapping(getattr(builder, "value", None))
    last = next(reversed(conversation.values()), None)
    # Half a message could lack the very field that says it is hidden.
    if depth > 2 and isinstance(last, list):
        last.pop()
    elif depth > 2 and isinstance(last, dict):
        last.popitem()
    return conversation
