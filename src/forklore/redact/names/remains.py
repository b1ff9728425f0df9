"""What the rules leave of a text's mentions, and of the names that they hide."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from forklore.redact.finder import Hit
from forklore.redact.names.mention import FAINT, JAPANESE, SURE, Mention
from forklore.redact.names.parts import is_apart, parts_of, places_of
from forklore.redact.rules import Rules
from forklore.redact.spelling import spliced
from forklore.support.textfile import printable

_BESIDE = 40  # characters of context on each side
_PIECE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def remaining(
    text: str, found: Sequence[Mention], parts: Sequence[Mention], hits: Sequence[Hit]
) -> list[Mention]:
    """In order. `parts` are the `leftovers` in `text`, and `hits` what the rules hide in it."""
    left = [piece for mention in found for piece in _unhidden(mention, hits)]
    starts = [mention.offset for mention in left]
    for part in parts:
        at = bisect_right(starts, part.offset) - 1
        around = left[at] if at >= 0 and left[at].end > part.offset else None
        if around and (around.offset, around.end) == (part.offset, part.end):
            left[at] = part
        # Within another full name it is another person, who is listed anyway.
        elif not around and not any(_over(hits, part.offset, part.end)):
            left += [part] if is_apart(text, part.offset, part.end) else []
    return sorted(left, key=lambda mention: mention.offset)


def context(text: str, mention: Mention, hits: Sequence[Hit]) -> str:
    """A short piece of the mention's line, with the rules applied."""
    first, last = max(0, mention.offset - _BESIDE), min(len(text), mention.end + _BESIDE)
    start = text.rfind("\n", first, mention.offset) + 1 or first
    end = last if (stop := text.find("\n", mention.end, last)) < 0 else stop
    edits = ((max(0, h.start - start), h.end - start, h.replace) for h in _over(hits, start, end))
    line = " ".join(spliced(text[start:end], edits).split())
    before = "…" if start and text[start - 1] != "\n" else ""
    return printable(before + line + ("…" if text[end : end + 1].strip("\n") else ""))


def _over(hits: Sequence[Hit], start: int, end: int) -> Iterator[Hit]:
    at = bisect_right(hits, start, key=lambda hit: hit.end)
    while at < len(hits) and hits[at].start < end:
        yield hits[at]
        at += 1


def _unhidden(mention: Mention, hits: Sequence[Hit]) -> Iterator[Mention]:
    over = list(_over(hits, mention.offset, mention.end))
    if not over:
        yield mention
        return
    starts = [0, *(hit.end - mention.offset for hit in over)]
    ends = [*(max(0, hit.start - mention.offset) for hit in over), len(mention.text)]
    for start, end in zip(starts, ends, strict=True):
        if not (piece := _PIECE.search(mention.text, start, end)):
            continue
        rest = replace(mention, text=piece[0], offset=mention.offset + piece.start(), parts=())
        if mention.kind in ("person", "handle"):
            # The rest of a guessed name is only a guess. A handle made of a hidden name is none.
            sure = mention.strength > FAINT or mention.kind == "handle"
            if sure and (len(piece[0]) > 1 or JAPANESE.match(piece[0])):
                yield replace(rest, strength=SURE, reason="leftover")
            elif len(piece[0]) > 1:
                yield rest
        # What makes a link private is at its end.
        elif mention.kind == "other" and end == len(mention.text) and len(piece[0]) > 8:
            yield rest


def leftovers(text: str, rules: Rules) -> list[Mention]:
    """Wherever a part of a hidden full name is written."""
    places = places_of(_hidden_parts(rules), text)
    return [Mention(text[start:end], "person", start, SURE, "leftover") for start, end in places]


@lru_cache(maxsize=1)
def _hidden_parts(rules: Rules) -> frozenset[str]:
    names = (name for term in rules.terms for name in term.meant or (term.text,))
    return frozenset(part for name in names for part in parts_of(name))
