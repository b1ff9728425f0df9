"""The values of a JSON list or of JSON Lines, one at a time, however large or damaged the file."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress

from forklore.read.conversations.formats import Value, Warnings
from forklore.read.conversations.values import mapping, shelved
from forklore.read.conversations.window import CHUNK, OVERLAP, Damage, TooLarge, Window
from forklore.read.source import Source
from forklore.support.textfile import codec_for, first_line_not_utf8, unmarked_utf16

_BAD_BYTES_TOLERATED = 10
_MAY_BE_HALF = bytes(range(0x40, 0x100))  # of a character, in UTF-8 or Shift_JIS
_LARGE = 2_000_000  # characters. Parsed whole, a conversation takes over ten times its size
_ID = re.compile(r'"(?:uuid|id)"\s*:\s*"([^"\n]*)"')


def signed(text: str, signatures: list[str]) -> re.Match[str] | None:
    """Raw text is searched, so that a damaged conversation never passes for an attachment."""
    return re.search(f"""["'](?:{"|".join(signatures)})""", text, re.VERBOSE | re.DOTALL)


def signed_part(source: Source, signatures: list[str]) -> str | None:
    """The first part of a file that shows a format, or None if the file is no conversation."""
    blank, tail = True, ""
    with io.TextIOWrapper(source.open(), _unicode_encoding(source), "replace") as stream:
        while chunk := stream.read(CHUNK):
            if signed(tail + chunk, signatures):
                return tail + chunk
            blank, tail = blank and chunk.isspace(), chunk[-OVERLAP:]
    named = source.name.rpartition("/")[2].lower() == "conversations.json"
    return "" if named or (blank and source.suffix == ".jsonl") else None


def values(source: Source, holders: dict[str, str], warnings: Warnings) -> Iterator[Value]:
    """`holders` has each key that holds an export's messages, and the bracket that opens them."""
    if encoding := _encoding(source, warnings):
        with io.TextIOWrapper(source.open(), encoding, "replace") as stream:
            yield from _scan(Window(stream), holders, warnings)


def _unicode_encoding(source: Source) -> str:
    """Told without decoding the text, which may be damaged anywhere."""
    with source.open() as stream:
        head = stream.read(OVERLAP)
    by_bom = codec_for(head[:4])
    return by_bom if by_bom in ("utf_16", "utf_32") else unmarked_utf16(head) or "utf_8"


def _pieces(source: Source) -> Iterator[bytes]:
    """The file in parts that end between characters, with spaces for the NULs of a crash."""
    rest = b""
    with source.open() as stream:
        while chunk := stream.read(CHUNK):
            piece = (rest + chunk).rstrip(_MAY_BE_HALF)
            rest = (rest + chunk)[len(piece) :]
            yield piece.replace(b"\0", b" ")


def _encoding(source: Source, warnings: Warnings) -> str | None:
    """The file's encoding, or None if reading it would garble it."""
    if (stated := _unicode_encoding(source)) != "utf_8":
        return stated
    line, pieces = 0, _pieces(source)
    for piece in pieces:
        if codec_for(piece) != "utf_8":
            break
        line += piece.count(b"\n")
    else:
        return "utf_8"
    piece += next(pieces, b"")  # the first Japanese may be the piece's last word
    chosen, outcome = None, "was not read: it may be in Shift_JIS, EUC-JP or Windows-1252"
    if codec_for(piece) == "cp932":
        chosen, outcome = "cp932", "was read as Shift_JIS"
    elif piece.decode(errors="replace").count("\ufffd") <= _BAD_BYTES_TOLERATED:
        chosen, outcome = "utf_8", "its damaged or Windows-1252 bytes were read as \ufffd"
    line += first_line_not_utf8(piece)
    warnings.warn(line, "encoding", f"The file is not UTF-8 and {outcome}.", "Save it as UTF-8.")
    return chosen


def _scan(window: Window, holders: dict[str, str], warnings: Warnings) -> Iterator[Value]:
    def is_large_conversation(start: str) -> bool:
        return len(start) > _LARGE and start[0] == "{" and any(f'"{k}"' in start for k in holders)

    while window.find_value():
        line, start = window.line, window.bookmark()
        parts = Value({}, line, {})
        try:
            try:
                data, text = window.take(is_large_conversation)
                yield Value(data, line, _lines(text, line) if "\n" in text else {})
            except TooLarge:
                _by_message(window, holders, parts)
                yield parts
            continue
        except Damage as damage:
            text = damage.text
        if not parts.data:  # only whole messages: half of one could lack the field that hides it
            with suppress(Damage):
                _by_message(Window(io.StringIO(text), line), holders, parts)
        if mapping(parts.data).keys() & holders:
            yield parts
        last = window.line + text.rstrip().count("\n")
        window.back_to(start)  # a value that lacks its end has run on into the next ones
        if window.column or window.starts_with("{\n"):  # else one value a line, and it is this one
            line = last
        resumed = window.find_sibling()
        lost = f"Reading went on at line {window.line}" if resumed else "Nothing after it was read"
        cause = f"The JSON is cut off or damaged here. {lost}."
        remedy = "Copy or export the file again once it is complete, or mend the line."
        warnings.warn(line, "conversation-damaged", cause, remedy)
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


def _by_message(window: Window, holders: dict[str, str], into: Value) -> None:
    """Read a conversation a message at a time. What comes before any damage stays in `into`."""

    def take() -> object:
        line = window.line
        data, text = window.take()
        for id_, at in _lines(text, line).items() if window.line > into.line else ():
            into.lines.setdefault(id_, at)
        return data

    chat = mapping(into.data)
    for key in window.members():
        if window.peek() != holders.get(key):
            chat[key] = take()
        elif holders[key] == "{":
            chat[key] = {}
            chat[key].update((name, shelved(take())) for name in window.members())
        else:
            chat[key] = []
            chat[key].extend(shelved(take()) for _ in window.members())
