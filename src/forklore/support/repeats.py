"""Problems of one cause as one message, with a count and the first few places."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from forklore.problems import IGNORABLE, Problem, counted

# What differs between two messages of one cause: quoted words, paths and numbers.
_SPECIFIC = re.compile(
    r"`[^`]*`|“[^”]*”|(?<=\()[^()]*/[^()]*(?=\))|(?<![^\s(])[^\s(`]*/[^\s`]*[^\s`.,;:)]"
    r"|\d+(?:(?:[-:., ]|, )\d+)*"
)
_PLACES_NAMED = 3  # after the first
_LONGEST_SPECIFIC = 80


@dataclass(frozen=True)
class ProblemGroup:
    problems: tuple[Problem, ...]

    @property
    def first(self) -> Problem:
        return self.problems[0]

    @property
    def is_abridged(self) -> bool:
        """Whether `others` leaves a place out."""
        return len(self.problems) > 1 + _PLACES_NAMED

    def specifics(self, problem: Problem) -> str:
        """What its message says where those of the group differ."""
        return " ".join(dict.fromkeys(compress(_SPECIFIC.findall(problem.message), self._varying)))

    @cached_property
    def _varying(self) -> list[bool]:
        said = map(_SPECIFIC.findall, {problem.message for problem in self.problems})
        return [len(set(column)) > 1 for column in zip(*said, strict=True)]

    def others(self, *, complete: bool = False) -> str:
        """The line that follows the first problem; nothing if that is alone."""
        rest = self.problems[1:] if complete else self.problems[1 : 1 + _PLACES_NAMED]
        if not rest:
            return ""
        places = [self._place(*pair) for pair in zip(self.problems, rest, strict=False)]
        places += ["…"] * (self.is_abridged and not complete)
        files = len({problem.file for problem in self.problems})
        spread = f" in {counted(files, 'file')}" * (files < len(self.problems))
        return f"  {counted(len(self.problems), 'time')}{spread}, also at {', '.join(places)}"

    def _place(self, before: Problem, problem: Problem) -> str:
        place = f"{'line ' if problem.file == before.file else problem.file + ':'}{problem.line}"
        said = self.specifics(problem)
        said = said if len(said) <= _LONGEST_SPECIFIC else said[:_LONGEST_SPECIFIC] + "…"
        return f"{place} ({said})" if said else place


def is_serious(problem: Problem) -> bool:
    """An error, or a warning about privacy."""
    return problem.severity == "error" or problem.code not in IGNORABLE


def ranked(problems: Iterable[Problem]) -> list[Problem]:
    """Errors, held entries, other warnings about privacy, then the rest, each in its order."""
    return sorted(problems, key=lambda p: (p.severity, not is_serious(p), p.code != "doubt"))


def by_cause(problems: Iterable[Problem]) -> list[ProblemGroup]:
    """Most serious first."""
    groups: dict[tuple[str, ...], list[Problem]] = {}
    for problem in ranked(problems):
        cause = (problem.severity, problem.code, *_SPECIFIC.split(problem.message))
        groups.setdefault(cause, []).append(problem)
    return [ProblemGroup(tuple(each)) for each in groups.values()]
