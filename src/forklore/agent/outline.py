"""State taken apart: its sections with their ages, and the paragraphs that stand twice."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from forklore.agent.growth import line_times
from forklore.agent.memory import Memory
from forklore.agent.state import size
from forklore.markup.parser import parse
from forklore.model import Entry
from forklore.support.names import folded

_LEAST_WIDTH = 12  # "Done." and "なし" recur without being repeats
_NO_DIFFERENCE = re.compile(r"[\s*`]+|[.。!]+$")


@dataclass(frozen=True)
class AgedSection:
    heading: str  # empty for what stands before the first
    line: int
    size: int
    age_days: int | None  # since any line of it was changed; None if git does not know
    uncommitted: bool


@dataclass(frozen=True)
class Repetition:
    text: str
    times: int
    spare: int  # the characters that keeping only one would save
    places: list[str]  # as file:line


def sections(memory: Memory, entry: Entry) -> list[AgedSection]:
    """Largest first. Each runs to the next heading of any level, so no text counts twice."""
    lines, times = entry.text.split("\n"), line_times(memory.root / entry.source)
    headings = {0: ""} | dict(_blocks(entry, "heading_open"))
    found = []
    for start, end in pairwise([*sorted(headings), len(lines)]):
        written = [entry.text_line + n for n in range(start, end) if lines[n].strip()]
        if not written:
            continue
        known = [times[n] for n in written if n in times]
        last = max((time or memory.now for time in known), default=None)
        age = max(0, (memory.now - last).days) if last else None
        length = size("\n".join(lines[start:end]))
        found.append(AgedSection(headings[start], written[0], length, age, None in known))
    return sorted(found, key=lambda section: -section.size)


def repetitions(entries: Iterable[Entry]) -> list[Repetition]:
    """Paragraphs and list items, whatever their case, width, emphasis or wrapping."""
    alike: dict[str, list[tuple[str, str]]] = {}
    for entry in entries:
        for line, text in _blocks(entry, "paragraph_open"):
            plain = folded(text).rstrip("*` ")
            place = f"{entry.source}:{entry.text_line + line}"
            alike.setdefault(_NO_DIFFERENCE.sub("", plain), []).append((text, place))
    found = []
    for plain, copies in alike.items():
        if len(copies) > 1 and _width(plain) >= _LEAST_WIDTH:
            texts, places = zip(*copies, strict=True)
            found.append(Repetition(texts[0], len(texts), sum(map(len, texts[1:])), list(places)))
    return sorted(found, key=lambda repetition: -repetition.spare)


def _blocks(entry: Entry, opening: str) -> Iterator[tuple[int, str]]:
    for token, inline in pairwise(parse(entry.text)[0]):
        if token.type == opening and token.map and inline.type == "inline":
            yield token.map[0], inline.content


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in text)
