"""Text that a tool wrote into a message, parted from what was spoken."""

import re

from forklore.markup.code import closed_fences
from forklore.model import Fold
from forklore.read.conversations.messages import fold, utf8
from forklore.support.textfile import unix_lines

REST = "(?s:.*)"
# A slash command. A prompt can begin with a folder's name too.
COMMAND = (
    r"/(?!(?:bin|boot|dev|etc|home|lib|mnt|opt|proc|root|srv|sys|tmp|usr|var|Users)(?:\s|\Z))"
    r"(?a:[\w:-]+)(?:\s|\Z)"
)
_TAG = re.compile(r"<(/?)([a-z][\w-]*)")


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.MULTILINE)


def tagged(*names: str) -> str:
    """Elements that start a line: elsewhere a tag is only being mentioned.

    A quoted file can hold the closing tag, so an element ends only at the last one.
    """
    return "|".join(rf"^[ \t]*<{name}(?:\s[^<>]*)?>(?:{REST}</{name}>|{REST})" for name in names)


def without_quoted_tags(text: str) -> str:
    """As long as the text, with the tags in its code fences made unrecognisable.

    A fence that an element runs into or out of may be half the user's and half a tool's, and
    hides none.
    """
    pieces: list[str] = []
    at = 0
    fences = list(closed_fences(text, 0, len(text)))
    closed_at = {tag[2]: tag.start() for tag in _TAG.finditer(text) if tag[1]} if fences else {}
    for opener, closer in fences:
        start, end = opener.end(), closer.start()
        tags = _TAG.findall(text, start, end)
        first = {name: slash for slash, name in reversed(tags)}
        last = {name: slash for slash, name in tags}
        if not any(
            first[name] or (not last[name] and closed_at.get(name, 0) > end) for name in last
        ):
            pieces += text[at:start], _TAG.sub("\0\\1\\2", text[start:end])
            at = end
    return "".join(pieces) + text[at:]


def parted(text: str, *injections: re.Pattern[str]) -> tuple[bytes, list[Fold]]:
    """The speech and the folds. Each pattern sees what those before it have left."""
    folds: list[Fold] = []
    text = unix_lines(text)
    for pattern in injections:
        kept, at = [], 0
        for found in pattern.finditer(without_quoted_tags(text)):
            kept.append(text[at : found.start()])
            folds.append(fold("Injected text", text[found.start() : found.end()]))
            at = found.end()
        text = "".join([*kept, text[at:]]).lstrip() if kept else text
    return utf8(text), folds
