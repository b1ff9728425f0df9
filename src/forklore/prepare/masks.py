"""Where the rules find something in one entry, exactly as a build does."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate

from forklore.model import Entry
from forklore.prepare.parsing import matched, shown_fields
from forklore.redact.allowing import wider
from forklore.redact.finder import BARRIER, Hit
from forklore.redact.redactor import Redactor

_PARTS = {"href": "link", "src": "link", "title": "link title", "alt": "image text"}
_NEAR = 40  # room for a neighbouring word


@dataclass(frozen=True)
class Searched:
    text: str  # the blocks as a reader sees them, link targets and fields, with barriers between
    hits: list[Hit]  # in order
    _ends: list[int]
    _parts: list[str]

    def part(self, hit: Hit) -> str:
        """`text`, `link`, `link title`, `image text`, `key`, `tag`, or another field's name."""
        return self._parts[bisect_right(self._ends, hit.start)]

    def around(self, span: Hit) -> Hit | None:
        """The hit that holds all of `span`."""
        n = bisect_right(self.hits, span.start, key=lambda each: each.start)
        return self.hits[n - 1] if n and self.hits[n - 1].end >= span.end else None

    def allowable(self, hit: Hit) -> tuple[str, ...]:
        """The text to allow to lift this mask, and then that text with each neighbouring word."""
        cause, hits = hit.named or hit, self.hits
        # A phrase stops short of the next mask, or it would publish two names for one.
        n = bisect_left(hits, cause.start, key=lambda each: each.start)
        left = max(cause.start - _NEAR, hits[n - 1].end if n else 0)
        right = min([cause.end + _NEAR, *(each.start for each in hits[n + 1 : n + 2])])
        own = self.text[cause.start : cause.end]
        phrases = wider(self.text[left : cause.start], own, self.text[cause.end : right])
        return (" ".join(own.split()), *phrases)


def search(entry: Entry, redactor: Redactor) -> Searched:
    names, fields = zip(*shown_fields(entry), strict=True)
    redactor = redactor.for_author(entry.author)
    matches = matched(entry, redactor)[0]
    body = "".join(piece.text for piece in matches.pieces) + BARRIER
    hits = [_moved(hit, len(body)) for hit in redactor.find(BARRIER.join(fields))]
    lengths = [*(len(piece.text) for piece in matches.pieces), 1, *(len(f) + 1 for f in fields)]
    parts = [_PARTS.get(piece.field, "text") for piece in matches.pieces]
    parts += ("text", *names)
    ends = list(accumulate(lengths))
    return Searched(body + BARRIER.join(fields), [*matches.hits, *hits], ends, parts)


def _moved(hit: Hit, by: int) -> Hit:
    named = hit.named and _moved(hit.named, by)
    return replace(hit, start=hit.start + by, end=hit.end + by, named=named)
