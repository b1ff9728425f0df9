"""What a detector is: words that trigger it, and a pattern that is tried only there."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

# \b does not fire between kana and ASCII, nor after the \n of a JSON string.
ESCAPE = r"(?<=\\[nrt])"
START = rf"(?:(?<![A-Za-z0-9])|{ESCAPE})"


@dataclass(frozen=True)
class Detector:
    name: str
    # Every match holds one of these. In ASCII, letter case is ignored, 0 stands for any digit
    # and ? for any character outside ASCII. Any other trigger is compared as it is.
    triggers: Iterable[str]
    # The last group to match is masked. A match with no group is passed over whole.
    pattern: str
    # How many characters before its trigger a match may start.
    reach: int = 0
    # Whether to mask the group, or else what to mask. The search goes on after the last span, which
    # may be empty.
    confirm: Callable[[re.Match[str]], bool | tuple[int, int] | list[tuple[int, int]]] = bool

    @cached_property
    def regex(self) -> re.Pattern[str]:
        # Not search() with an end position, which would cut matches and look-aheads short.
        return re.compile(f"(?s:.{{0,{self.reach}}}?)(?:{self.pattern})", re.ASCII)


def found(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def before(match: re.Match[str], length: int) -> str:
    start = match.start(match.lastindex or 0)
    return match.string[max(0, start - length) : start]
