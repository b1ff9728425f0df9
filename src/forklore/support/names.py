"""Text made fit to name a file, a folder or an anchor."""

import re
import unicodedata
from collections.abc import Callable, Iterable

_UNSAFE = re.compile(r'[\0-\x1f#?%\\:*"<>|]|(?<![^/])[. ]|[. ](?![^/])')
_PLAIN = re.compile(r"[\w-]{1,60}(?:/[\w-]{1,60})*")  # most paths are, and need no work
_LONGEST_NAME = 240  # bytes; file systems stop at 255


def safe_path(path: str) -> str:
    """`path` with a hyphen for whatever a URL or a file system would read as something else."""
    if _PLAIN.fullmatch(path):
        return path
    parts = _UNSAFE.sub("-", path).split("/")
    return "/".join(_fitted(part) or "-" for part in parts)


def _fitted(name: str) -> str:
    if len(name) * 4 <= _LONGEST_NAME:
        return name
    return name.encode()[:_LONGEST_NAME].decode(errors="ignore")


def folded(text: str) -> str:
    """For comparing words in any case or width."""
    return unicodedata.normalize("NFKC", text).casefold()


def slugify(text: str) -> str:
    """Lower-case words joined by hyphens. Japanese is kept."""
    text = unicodedata.normalize("NFKC", text).lower().replace("'", "").replace("’", "")
    return _fitted(re.sub(r"\W+", "-", text).strip("-"))


def suffixes(names: Iterable[str], same: Callable[[str], str] = str) -> list[str]:
    """For each name, what to add to make it unique: nothing for the first, then -2, -3."""
    names = [same(name) for name in names]
    taken = set(names)
    if len(taken) == len(names):
        return [""] * len(names)
    counts: dict[str, int] = {}
    found = []
    for name in names:
        count = counts.get(name, 0) + 1
        while count > 1 and f"{name}-{count}" in taken:
            count += 1
        counts[name] = count
        found.append(f"-{count}" if count > 1 else "")
    return found
