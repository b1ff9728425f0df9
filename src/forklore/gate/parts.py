"""Entries of which only some sections are approved: which entries, and which sections."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from forklore.gate.approvals import text_likeness
from forklore.gate.blocks import Part
from forklore.gate.sketches import packed, sketch
from forklore.markup.outline import Section, sections
from forklore.markup.trims import Trim
from forklore.model import Entry, Mark


@dataclass(frozen=True)
class Choosable:
    """A section without its subsections, for the owner to choose."""

    anchor: str
    title: str
    level: int
    likeness: str
    kept: bool  # it is among the chosen ones; in an entry that is not partial, none is


def pieces(entry: Entry) -> list[Choosable]:
    gaps = [each for each in entry.trims if each.kind == "gap"]
    return [
        Choosable(s.anchor, s.title, s.level, like, entry.partial and not _in_a_gap(s.start, gaps))
        for s, like in outline(entry.whole)
    ]


def _in_a_gap(at: int, gaps: Sequence[Trim]) -> bool:
    return any(gap.start <= at < gap.end for gap in gaps)


@lru_cache(maxsize=1024)
def outline(entry: Entry) -> tuple[tuple[Section, str], ...]:
    """Each section, with its likeness."""
    text = entry.open_text
    found = (
        (each, re.sub(r"\n{3,}", "\n\n", text[each.start : each.end])) for each in sections(text)
    )
    return tuple((each, text_likeness(own)[:16]) for each, own in found)


def part_from(entry: Entry, anchors: Collection[str]) -> Part:
    listed, text = outline(entry.whole), entry.whole.open_text
    chosen = tuple((each.anchor, like) for each, like in listed if each.anchor in anchors)
    others = (text[each.start : each.end] for each, _ in listed if each.anchor not in anchors)
    rest = packed(sketch("\n".join(others))) if entry.mark is Mark.PUBLIC else b""
    return Part(entry.name, chosen, rest, entry.part_of == entry.name, len(text.rstrip()))


def chosen_sections(entry: Entry, part: Part) -> list[Section]:
    """Known by their text. One that was edited is known by its heading, so that the edit shows:
    the entry then differs from its approval, and is not public."""
    listed = outline(entry)
    found: dict[int, Section] = {}
    edited = set()
    for anchor, like in part.sections:
        same = [n for n, (_, other) in enumerate(listed) if other == like and n not in found]
        if same:
            n = next((n for n in same if n > max(found, default=-1)), same[0])
            found[n] = listed[n][0]
        else:
            edited.add(anchor)
    return [each for n, (each, _) in enumerate(listed) if n in found or each.anchor in edited]


def owners(parts: Mapping[str, Part], namesakes: Sequence[Entry]) -> dict[str, str]:
    """For an entry's key, the key that its part is stored under: a namesake can take a key over."""

    def fit(key: str, entry: Entry) -> tuple[int, bool, bool]:
        wanted = {like for _, like in parts[key].sections}
        shared = wanted.intersection(like for _, like in outline(entry))
        return len(shared), entry.mark is not Mark.PRIVATE, entry.key == key

    found: dict[str, str] = {}
    fits = [(fit(key, entry), entry.key, key) for key in parts for entry in namesakes]
    for (shared, _, at_its_key), own, key in sorted(fits, reverse=True):
        if (shared or at_its_key or len(namesakes) == 1) and own not in found:
            found |= {} if key in found.values() else {own: key}
    return found
