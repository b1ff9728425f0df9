"""What a format declares, and what its reader is handed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from forklore.problems import Problem, warning
from forklore.read.conversations.messages import Conversation
from forklore.read.conversations.values import label
from forklore.read.source import Source

_PROBLEMS_SHOWN = 20


@dataclass(frozen=True)
class Warnings:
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


@dataclass(frozen=True)
class Value:
    data: object
    line: int
    lines: dict[str, int]  # of each id in it, if it has more lines than one


@dataclass(frozen=True)
class ExportFormat:
    """One JSON object a conversation, known by the key that holds its messages."""

    signature: str  # a verbose pattern for the raw text that follows a key's opening quote
    read: Callable[[Value, Warnings], Conversation]
    messages: str
    bracket: str  # that opens the messages: [ or {


@dataclass(frozen=True)
class TranscriptFormat:
    """One JSON object a line. It is given all the values of a file that belong to no export."""

    signature: str
    read: Callable[[Iterable[Value], Warnings], Iterable[Conversation]]
    # Keys that hold many messages in one value, and the bracket that opens each.
    holders: dict[str, str] = field(default_factory=dict)
