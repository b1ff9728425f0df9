"""Redacting a prompt. It is shown as typed, but its reader can still read Markdown.

So the rules see both readings, and what they find in the Markdown is traced back to the letters
that were typed: Al<b>ic</b>e, or a password under the heading of its column.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from markdown_it.token import Token

from forklore.markup.locate import ENTITY, Spelling, letters, signs_around, spellings
from forklore.markup.parser import parse
from forklore.markup.typed import AT, typed_tokens
from forklore.prepare.drawings import draw
from forklore.prepare.tokens import Matches, match
from forklore.redact.finder import Hit, longest
from forklore.redact.redactor import Redactor
from forklore.redact.rules import MASK

_ENTITY = re.compile(ENTITY)


def match_typed(text: str, redactor: Redactor) -> Matches:
    typed = match(typed_tokens(text), redactor)
    traced = list(_in_markdown(text, redactor))
    if not traced:
        return typed
    placed = [
        (piece.token.meta[AT], start, len(piece.text))
        for piece, start in zip(typed.pieces, _starts(typed), strict=False)
        if piece.token and piece.field == "content"
    ]

    def moved(at: int) -> int:
        own, start, length = placed[max(0, bisect_right(placed, at, key=lambda p: p[0]) - 1)]
        return int(start + min(length, max(0, at - own)))

    hits = (replace(h, start=moved(h.start), end=moved(h.end), named=None) for h in traced)
    return replace(typed, hits=longest([*typed.hits, *(h for h in hits if h.start < h.end)]))


def _starts(matches: Matches) -> list[int]:
    return [0, *accumulate(len(piece.text) for piece in matches.pieces)]


def _in_markdown(text: str, redactor: Redactor) -> Iterator[Hit]:
    """With the offsets of `text`."""
    matches = match(parse(text, record=True)[0], redactor)
    hits = longest([*matches.hits, *_given_away(matches, redactor)])
    if not hits:
        return
    seen, starts = "".join(piece.text for piece in matches.pieces), _starts(matches)
    edges = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    lines = {id(each): block.map for block in matches.tokens for each in _within(block)}
    whole = [0, len(edges) - 1]
    placed = (
        (n, lines[id(piece.token)] or whole)
        for n, piece in enumerate(matches.pieces)
        if piece.token
    )
    for (top, bottom), group in groupby(placed, key=lambda each: each[1]):
        numbers = [n for n, _ in group]
        first, last = starts[numbers[0]], starts[numbers[-1] + 1]
        low = bisect_right(hits, first, key=lambda hit: hit.end)
        own = [
            replace(hit, start=max(0, hit.start - first), end=hit.end - first)
            for hit in hits[low : bisect_left(hits, last, key=lambda hit: hit.start)]
        ]
        at = edges[top]
        for hit in _traced(own, seen[first:last], text[at : edges[bottom]]) if own else ():
            yield replace(hit, start=at + hit.start, end=at + hit.end)


def _within(token: Token) -> Iterator[Token]:
    yield token
    for child in token.children or ():
        yield from _within(child)


def _given_away(matches: Matches, redactor: Redactor) -> Iterator[Hit]:
    """The other half of a hidden name's <ruby>, and a formula that would spell a term."""
    pieces, starts = matches.pieces, _starts(matches)
    rules = {
        n: hit.rule
        for hit in matches.hits
        for n in range(bisect_right(starts, hit.start) - 1, bisect_left(starts, hit.end))
    }
    rubies = {pieces[n].ruby: rule for n, rule in rules.items() if pieces[n].ruby}
    for n, piece in enumerate(pieces):
        if n in rules or not (piece.token and piece.text):
            continue
        if piece.ruby in rubies:
            yield Hit(starts[n], starts[n + 1], rubies[piece.ruby])
        elif piece.token.type.startswith("maths"):
            formula = piece.token.copy(type="maths_block")
            draw([formula], redactor.find)
            if formula.content == MASK:
                yield Hit(starts[n], starts[n + 1], "a rule, in the formula as drawn")


def _traced(hits: Sequence[Hit], seen: str, source: str) -> Iterator[Hit]:
    """From a block as it is `seen` to its `source`. Where a place is in doubt, more is hidden."""
    shown, written = Spelling(seen), spellings(source)
    twin = next((each for each in written if each.letters == shown.letters), None)
    alike: dict[str, list[Hit]] = defaultdict(list)
    for hit in hits:
        words = seen[hit.start : hit.end]
        first, stop = (bisect_left(shown.offsets, at) for at in (hit.start, hit.end))
        if twin and first < stop:
            found = twin.occurrence(first, stop)
            yield _widened(hit, words, source, found.start, found.end)
        else:
            alike[words].append(hit)
    for words, same in alike.items():
        wanted = letters(words)
        spans = sorted({(o.start, o.end) for each in written for o in each.occurrences(wanted)})
        places = [each.start for each in shown.occurrences(wanted)]
        if spans and len(spans) == len(places):
            spans = [spans[min(bisect_left(places, h.start), len(spans) - 1)] for h in same]
        if len(spans) >= len(same):
            yield from (_widened(same[0], words, source, *span) for span in spans)
        else:
            yield Hit(0, len(source.rstrip()), same[0].rule)


def _widened(hit: Hit, words: str, source: str, start: int, end: int) -> Hit:
    """From its first and last letters to the signs that belong to it, escaped or not."""
    before, after = (signs.strip() for signs in signs_around(words))
    if entity := _ENTITY.match(source, end - 1):
        end = entity.end()
    while before and start and source[start - 1] in f"{before}\\":
        start -= 1
    while after and end < len(source) and source[end] in f"{after}\\":
        end += 1
    return replace(hit, start=start, end=end)
