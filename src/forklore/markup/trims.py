"""What the owner leaves out of a text: cut passages, and sections that are not approved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from forklore.markup.passages import Passage, cut

_NEXT_ITEM = re.compile(r"\n+([ \t>]*)(\d+)[.)][ \t]")


@dataclass(frozen=True, slots=True)
class Trim:
    """A cut of `words` or of whole `lines`, or the `gap` before, between or after the approved
    sections. A cut can lie inside a gap, but never across its edge."""

    start: int
    end: int
    kind: Literal["words", "lines", "gap"]


def trim(text: str, trims: Sequence[Trim]) -> str:
    """Every gap becomes one empty line, so that nothing tells what it held."""
    if not trims:
        return text
    parts, at = [], 0
    cuts: list[Passage] = []
    for each in outermost(trims):
        if each.kind == "gap":
            parts.append(cut(text[at : each.start], cuts))
            at, cuts = each.end, []
        else:
            text = _renumbered(text, each) if each.kind == "lines" else text
            cuts.append(Passage(each.start - at, each.start - at, each.end - at, each.end - at))
    return "\n\n".join(filter(None, [*parts, cut(text[at:], cuts)]))


def _renumbered(text: str, lines: Trim) -> str:
    """A list that loses its first item still starts at 1, or it would join the line above it."""
    item = _NEXT_ITEM.match(text, lines.end)
    if not item or not re.search(rf"(?m)^{item[1]}0*1[.)]", text[lines.start : lines.end]):
        return text
    return text[: item.start(2)] + "1".zfill(len(item[2])) + text[item.end(2) :]


def outermost(trims: Sequence[Trim]) -> list[Trim]:
    found: list[Trim] = []
    for each in trims:
        if not found or each.start >= found[-1].end:
            found.append(each)
    return found
