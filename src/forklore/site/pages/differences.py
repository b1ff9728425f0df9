"""Marking the words in which texts differ."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from forklore.markup.plain import WORD_EDGES

_EMOJI = r"(?=\p{Extended_Pictographic}|\p{Regional_Indicator})\X"
_PIECE = rf"(?s)<math\b.*?</math>|<[^>]*>|&#?\w+;|{_EMOJI}|{WORD_EDGES}"
_OPEN = '<mark class="differs">'
_MOST_WORDS = 2000  # comparing takes quadratic time, so a longer rewrite is marked whole


def marked(texts: Sequence[str]) -> list[str]:
    """Each piece of HTML, with the words marked that one of the others lacks at that place."""
    import regex  # late: it is slow to load, and few builds have prompts to mark

    pieces = [regex.findall(_PIECE, html) for html in texts]
    words = [
        {n: piece for n, piece in enumerate(own) if piece[0] != "<" and not piece.isspace()}
        for own in pieces
    ]
    found = []
    for own, places in zip(pieces, words, strict=True):
        common = (_shared([*places.values()], [*other.values()]) for other in words)
        same = set.intersection(*common)
        for n, place in enumerate(places):
            own[place] = own[place] if n in same else f"{_OPEN}{own[place]}\0"
        found.append(re.sub(f"\0( *){_OPEN}", r"\1", "".join(own)).replace("\0", "</mark>"))
    return found


def _shared(own: list[str], other: list[str]) -> set[int]:
    """The places in `own` of the words that both have."""
    start, end, most = 0, 0, min(len(own), len(other))
    while start < most and own[start] == other[start]:
        start += 1
    while end < most - start and own[~end] == other[~end]:
        end += 1
    same = {*range(start), *range(len(own) - end, len(own))}
    middles = own[start : len(own) - end], other[start : len(other) - end]
    if max(map(len, middles)) <= _MOST_WORDS:
        for at, _, size in SequenceMatcher(None, *middles, autojunk=False).get_matching_blocks():
            # One stray particle or comma between two different sentences is chance.
            if size > 1 or (size and len(middles[0][at]) > 1):
                same.update(range(start + at, start + at + size))
    return same
