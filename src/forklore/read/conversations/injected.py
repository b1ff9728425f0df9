"""Text that a tool wrote into a message, parted from what was spoken."""

import re

from forklore.model import Fold
from forklore.read.conversations.messages import fold, utf8
from forklore.support.textfile import unix_lines

REST = "(?s:.*)"


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.MULTILINE)


def tagged(*names: str) -> str:
    """Elements that start a line: elsewhere a tag is only being mentioned.

    A quoted file can hold the closing tag, so an element ends only at the last one.
    """
    return "|".join(rf"^[ \t]*<{name}(?:\s[^<>]*)?>(?:{REST}</{name}>|{REST})" for name in names)


def parted(text: str, *injections: re.Pattern[str]) -> tuple[bytes, list[Fold]]:
    """The speech and the folds. Each pattern sees what those before it have left."""
    folds: list[Fold] = []

    def take(found: re.Match[str]) -> str:
        folds.append(fold("Injected text", found[0]))
        return ""

    text = unix_lines(text)
    for pattern in injections:
        before = len(folds)
        text = pattern.sub(take, text)
        text = text.lstrip() if len(folds) > before else text
    return utf8(text), folds
