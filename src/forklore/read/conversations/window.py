"""A position in a stream of JSON, and as much text after it as the next value needs.

The standard decoder does the parsing, because ijson 3.6 cannot keep what the docs promise. It
gives no line for a value and cannot go on after damage. Its C backend turns one half of a
surrogate pair into "?" and fails on the other, and real exports hold both. Its Python backend
takes them, but needs 21 s and 109 MB for a 200 MB export that this parses in 3 s and 30 MB.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import TextIO

CHUNK = 256 * 1024
OVERLAP = 1000
_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"\s*")
_BETWEEN = re.compile(
    r"""(?:
        \{\s*"conversations"\s*:\s*\[ | \]\s*\}  # a list in a wrapper
      | [\s,\[\]\ufeff\0\x1a]
      | ```\w* | (?://|\#).*  # left by whoever pasted or annotated the file
    )*+""",
    re.VERBOSE,
)
Bookmark = tuple[int, int, int]  # offset, line and column


class Damage(Exception):
    """The value at the window's position breaks off after `text`."""

    def __init__(self, text: str = "") -> None:
        self.text = text


class TooLarge(Exception):
    """The value at the window's position was left unread."""


class Window:
    def __init__(self, stream: TextIO, line: int = 1) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._dropped = 0  # characters before `_text`
        self.line = line
        self.column = 0

    def _grow(self) -> bool:
        more = self._stream.read(max(CHUNK, len(self._text) - self._at))
        if more:
            self._dropped += self._at
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _move(self, to: int) -> None:
        newline = self._text.rfind("\n", self._at, to)
        self.column = self.column + to - self._at if newline < 0 else to - newline - 1
        self.line += self._text.count("\n", self._at, to)
        self._at = to

    def bookmark(self) -> Bookmark:
        return self._dropped + self._at, self.line, self.column

    def back_to(self, bookmark: Bookmark) -> None:
        offset, self.line, self.column = bookmark
        if offset < self._dropped:
            self._stream.seek(0)
            for done in range(0, offset, CHUNK):
                self._stream.read(min(CHUNK, offset - done))
            self._dropped, self._text = offset, self._stream.read(CHUNK)
        self._at = offset - self._dropped

    def starts_with(self, text: str) -> bool:
        return self._text.startswith(text, self._at)

    def peek(self, skipping: re.Pattern[str] = _SPACE) -> str:
        """Move to the next character that matters and give it, or nothing at the end."""
        while True:
            if len(self._text) - self._at < OVERLAP:
                self._grow()
            skipped = skipping.match(self._text, self._at)
            if not skipped or skipped.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._move(skipped.end())

    def find_value(self) -> bool:
        return bool(self.peek(_BETWEEN))

    def find_sibling(self) -> bool:
        """Move to the next object that starts a line and is no deeper than the value here."""
        opening = re.compile(rf"\n[ \t]{{0,{min(self.column, 8)}}}\{{")
        while not (found := opening.search(self._text, self._at)):
            self._move(max(self._at, len(self._text) - OVERLAP))
            if not self._grow():
                return False
        self._move(found.end() - 1)
        return True

    def take(self, too_large: Callable[[str], bool] = lambda _: False) -> tuple[object, str]:
        """The value here, and its text. `too_large` is asked about its start before each read."""
        while True:
            try:
                data, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as failure:
                near_end = len(self._text) - failure.pos < OVERLAP
                if near_end or failure.msg.startswith("Unterminated"):
                    if too_large(self._text[self._at :]):
                        raise TooLarge from None
                    if self._grow():
                        continue
                raise Damage(self._text[self._at : failure.pos]) from None
            except (ValueError, RecursionError):  # an endless number, or endless nesting
                raise Damage from None
            text = self._text[self._at : end]
            self._move(end)
            return data, text

    def members(self) -> Iterator[str]:
        """Stop at each value of the object or list here, giving its key. The caller takes it."""
        closer = "}" if self._pass("{[") == "{" else "]"
        if self.peek() == closer:
            self._pass(closer)
            return
        while True:
            key = ""
            if closer == "}":
                if self.peek() != '"':
                    raise Damage
                key = str(self.take()[0])
                self._pass(":")
            self.peek()
            yield key
            if self._pass("," + closer) == closer:
                return

    def _pass(self, expected: str) -> str:
        found = self.peek()
        if not found or found not in expected:
            raise Damage
        self._move(self._at + 1)
        return found
