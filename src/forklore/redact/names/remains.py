"""What the rules leave of a text's mentions, and of the names that they hide."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from forklore.redact.finder import Hit
from forklore.redact.names.lexicon import is_word
from forklore.redact.names.mention import JAPANESE, SURE, Mention
from forklore.redact.names.scan import parts_of
from forklore.redact.rules import Rules
from forklore.redact.spelling import spliced
from forklore.support.textfile import printable

_BESIDE = 40  # characters of context on each side
_PIECE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def remaining(
    text: str, found: Sequence[Mention], hits: Sequence[Hit], rules: Rules
) -> list[Mention]:
    """In order. `hits` are what the rules hide in `text`."""
    left = [piece for mention in found for piece in _unhidden(mention, hits)]
    starts = [mention.offset for mention in left]
    for part in _leftovers(text, rules):
        at = bisect_right(starts, part.offset) - 1
        around = left[at] if at >= 0 and left[at].end > part.offset else None
        if around and (around.offset, around.end) == (part.offset, part.end):
            left[at] = part
        # Within another full name it is another person, who is listed anyway.
        elif not around and not any(_over(hits, part.offset, part.end)):
            left.append(part)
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
        if mention.kind == "person":
            if len(piece[0]) > 1 or JAPANESE.match(piece[0]):
                yield replace(rest, strength=SURE, reason="leftover")
        # What makes a link private is at its end.
        elif mention.kind == "other" and end == len(mention.text) and len(piece[0]) > 8:
            yield rest


def _leftovers(text: str, rules: Rules) -> Iterator[Mention]:
    pattern = _parts_pattern(rules)
    for found in pattern.finditer(text) if pattern else ():
        yield Mention(found[0], "person", found.start(), SURE, "leftover")


@lru_cache(maxsize=1)
def _parts_pattern(rules: Rules) -> re.Pattern[str] | None:
    """Finds each part of a hidden full name. One that is also a word needs its capital."""
    names = (name for term in rules.terms for name in term.meant or (term.text,))
    latin, others = set(), set()
    for part in {part for name in names for part in parts_of(name)}:
        if JAPANESE.search(part):
            edge = "[ァ-ヺー]" if "ァ" <= part[0] <= "ヺ" else "[一-鿿々]" if len(part) == 1 else ""
            escaped = re.escape(part)
            others.add(f"(?<!{edge}){escaped}(?!{edge})" if edge else escaped)
        else:
            latin |= {part[0].upper() + part[1:], part.title()}
            if not is_word(part):
                latin |= {part.lower(), part.upper()}
    if latin:
        words = "|".join(map(re.escape, sorted(latin, key=lambda word: (-len(word), word))))
        others.add(f"(?<![A-Za-zÀ-ɏ])(?:{words})(?![A-Za-zÀ-ɏ])")
    return re.compile("|".join(sorted(others, key=lambda p: (-len(p), p)))) if others else None
