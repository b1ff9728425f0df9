"""Showing the owner, in place, what the public will not see.

The notes travel through the parser as noncharacters, which journal text never holds.
"""

import re
from collections.abc import Iterator, Sequence
from operator import itemgetter

from forklore.markup.passages import Passage, cut
from forklore.markup.prose import PRIVATE_BOX, WORD
from forklore.markup.trims import Trim

_HIDDEN = re.compile("\ufdd2([^\ufdd3]*)\ufdd3([^\ufdd4]*)\ufdd4")
ANY = re.compile("\ufdd2[^\ufdd3]*\ufdd3|[\ufdd4-\ufdd6\ufde0]")
_FENCE = ":" * 12
BOX_EDGE = re.compile(f"^{_FENCE}(?: (?P<name>{PRIVATE_BOX}\\w*))?$", re.MULTILINE)
_AROUND = {
    "words": ("\ufdd5\ufde0", "\ufdd6"),
    "lines": (f"{_FENCE} {PRIVATE_BOX}cut_passage\n", f"\n{_FENCE}"),
    "gap": (f"\n\n{_FENCE} {PRIVATE_BOX}not_approved\n", f"\n{_FENCE}\n\n"),
}
_STRETCH = re.compile(r"[^\s>|](?:[^\n|]*[^\s|])?")
_BY_PLACE = itemgetter(0, 1)


def hidden(text: str, rule: str) -> str:
    return f"\ufdd2{rule}\ufdd3{text}\ufdd4"


def with_passages(text: str, passages: Sequence[Passage], trims: Sequence[Trim] = ()) -> str:
    edits = [(p.start, 1, p.end, _shown(text, p)) for p in passages]
    parts: list[str] = []
    at = 0
    for start, _, end, new in sorted([*_around(text, passages, trims), *edits], key=_BY_PLACE):
        parts += (text[at:start], new)
        at = end
    return "".join(parts) + text[at:]


def _shown(text: str, passage: Passage) -> str:
    inner = text[passage.first : passage.last]
    edges = text[passage.start - 1 : passage.start] + text[passage.end : passage.end + 1]
    if edges.strip("\n"):
        return f"\ufdd5{' '.join(inner.split())}\ufdd6"
    inner = inner.strip("\n")  # it has its lines to itself
    return f"{_FENCE} {PRIVATE_BOX}\n{inner}\n{_FENCE}"


def _around(
    text: str, passages: Sequence[Passage], trims: Sequence[Trim]
) -> Iterator[tuple[int, int, int, str]]:
    """What to put before and after each trim. At one place, the inner ends first and opens last."""
    kept = cut(text, passages) if trims else ""
    origins = list(_origins(kept, text, passages)) if passages else range(len(kept))
    for each in trims:
        opening, closing = _AROUND[each.kind]
        for first, last in _stretches(kept, each):
            start, end = origins[first], origins[last - 1] + 1
            yield start, 0, start, opening
            yield end, -1 if each.kind == "gap" else -2, end, closing


def _stretches(kept: str, trim: Trim) -> list[tuple[int, int]]:
    """Whole lines of code or of a table are marked one by one, inside their indents and bars."""
    edges = kept[trim.start - 1 : trim.start] + kept[trim.end : trim.end + 1]
    if trim.kind == "words" and not edges.strip("\n"):
        return [found.span() for found in _STRETCH.finditer(kept, trim.start, trim.end)]
    return [(trim.start, trim.end)] if kept[trim.start : trim.end].strip("-*_ \t\n") else []


def _origins(kept: str, text: str, passages: Sequence[Passage]) -> Iterator[int]:
    """Where `text` has each character of `kept`."""
    for passage in passages:
        text = text[: passage.start].ljust(passage.end, "\0") + text[passage.end :]
    at = -1
    for char in kept:
        yield (at := text.index(char, at + 1))


def to_html(escaped: str) -> str:
    marked = _HIDDEN.sub(r'<mark class="redacted" data-rule="\1">\2</mark>', escaped)
    for sign, word in (("\ufdd5\ufde0", "cut_passage"), ("\ufdd5", "private_passage")):
        marked = marked.replace(sign, f'<span class="withheld" data-label="{WORD}{word}{WORD}">')
    return marked.replace("\ufdd6", "</span>")
