"""What the formats have in common, and safe access to JSON of any shape."""

import hashlib
import json
import marshal
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any
from zoneinfo import ZoneInfo

from forklore.model import Fold
from forklore.problems import Problem, warning
from forklore.read.source import Source
from forklore.support.packing import Compact, pack
from forklore.support.textfile import printable, unix_lines

_ID = re.compile(r"[A-Za-z0-9_-]{1,80}")
_NOT_ID = re.compile(r"[^A-Za-z0-9_-]+")
_EPOCH = re.compile(r"\d{9,}(\.\d*)?")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_MILLISECONDS_FROM = 1e11
_PROBLEMS_SHOWN = 20


class Role(Enum):
    USER = auto()
    ASSISTANT = auto()
    CUE = auto()  # says nothing, but what follows is a new reply: a command or a compaction
    TOOL = auto()
    OTHER = auto()


class Message(Compact, frozen=True):
    """A node of a conversation's tree. Only the user's and the assistant's have `speech`."""

    id: str
    parent: str  # an id, START, or empty for a root
    role: Role
    line: int
    speech: bytes = b""
    folds: tuple[Fold, ...] = ()
    when: str = ""
    model: str = ""
    compacts: bool = False
    launches: str = ""  # the session of a subagent


@dataclass(frozen=True)
class Conversation:
    session: str
    title: str
    assistant: str
    when: str
    messages: list[Message]
    resumable: bool = False  # other files can replay its messages, or name them as parents


@dataclass(frozen=True)
class Findings:
    """Collects the warnings about one file."""

    source: Source
    problems: list[Problem] = field(default_factory=list)
    unknown: dict[str, list[int]] = field(default_factory=dict)  # a type's name to its lines

    def warn(self, line: int, code: str, cause: str, remedy: str) -> None:
        if len(self.problems) < _PROBLEMS_SHOWN:
            self.problems.append(warning(self.source.name, line, code, cause, remedy))

    def count_unknown(self, kind: object, line: int) -> None:
        self.unknown.setdefault(label(kind)[:40] or "no type", []).append(line)

    def all(self) -> list[Problem]:
        if not self.unknown:
            return self.problems
        counts = [f"{kind} ({len(lines)})" for kind, lines in sorted(self.unknown.items())]
        if len(counts) > _PROBLEMS_SHOWN:
            counts[_PROBLEMS_SHOWN:] = [f"{len(counts) - _PROBLEMS_SHOWN} more types"]
        cause = f"Records or blocks of unknown type were not read as speech: {', '.join(counts)}."
        remedy = "If a turn is missing, export the conversation again or update Forklore."
        line = min(min(lines) for lines in self.unknown.values())
        return [*self.problems, warning(self.source.name, line, "unknown-record", cause, remedy)]


def shelved(value: object) -> object:
    """A message in little memory, until `mapping` is asked for it."""
    with suppress(ValueError):  # nested too deeply
        return zlib.compress(marshal.dumps(value), 1)  # type: ignore[arg-type]
    return value


def mapping(value: object) -> dict[str, Any]:
    if isinstance(value, bytes):  # JSON has none, so it was shelved
        value = marshal.loads(zlib.decompress(value))
    return value if isinstance(value, dict) else {}


def sequence(value: object) -> list[Any]:
    """A list as it is, nothing for null, and any other value as a list of one."""
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def label(value: object) -> str:
    return printable(" ".join(string(value).split()))


def utf8(text: str) -> bytes:
    """Clean text without blank lines around it. The first line keeps its indentation."""
    text = printable(_COLOUR.sub("", unix_lines(text))).rstrip()
    indent = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, indent) + 1 :].encode()


def fold(name: str, value: object) -> Fold:
    if not isinstance(value, str):
        try:
            value = "" if value is None else json.dumps(value, ensure_ascii=False)
        except RecursionError:
            value = "(nested too deeply to show)"
    return Fold(label(name), pack(utf8(value), tight=True))


def identifier(value: object) -> str:
    """An id that is safe in an address. A digest keeps apart those that had to be changed."""
    text = str(value) if type(value) is int else string(value).strip()
    if not text or _ID.fullmatch(text):
        return text
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    return f"{_NOT_ID.sub('-', text)[:40]}-{digest[:10]}".lstrip("-")


def moment(value: object, zone: ZoneInfo) -> str:
    """An ISO 8601 or Unix time as ISO 8601 in `zone`; empty if it is neither."""
    try:
        if isinstance(value, str) and not _EPOCH.fullmatch(value):
            time = datetime.fromisoformat(value.strip())
            time = time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
        elif isinstance(value, str | int | float):
            number = float(value)
            seconds = number / 1000 if number > _MILLISECONDS_FROM else number
            time = datetime.fromtimestamp(seconds, zone)
        else:
            return ""
    except (ValueError, OverflowError, OSError):
        return ""
    # Exporters write zero for "unknown", and the last year overflows in other zones.
    return time.isoformat() if 1970 < time.year < 9999 else ""


def instant(when: str) -> float:
    """A sort key that puts the undated last."""
    return datetime.fromisoformat(when).timestamp() if when else float("inf")
