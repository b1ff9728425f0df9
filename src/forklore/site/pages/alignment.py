"""Which records of different arms are worded alike: by shared text, in order."""

import re
from collections.abc import Sequence
from html import unescape
from itertools import combinations, takewhile

from forklore.markup.prose import HOLE, WORD

_THRESHOLD = 0.27
_BAND = 15  # how far apart in their arms two records may be
# Any two English texts share these, which would lift unrelated ones over the threshold.
_COMMON = re.compile(
    r"\b(?:the|an?|and|or|but|of|to|in|on|at|for|with|as|by|from|is|are|was|were|be|been|it|its"
    r"|this|that|i|you|we|they|not|have|has|had|what|which|when|there|would|will|can)\b|\W"
)

_OPENING = 300  # characters
# Two answers that run the same command are not for that reason alike.
_NOT_PROSE = re.compile(r'<(pre|table|dl|h\d)\b.*?</\1>|<p class="speaker">.*?</p>', re.DOTALL)
_TAG = re.compile(rf"<[^>]*>|{HOLE}/?\d+{HOLE}|{WORD}\w+{WORD}")

Grams = frozenset[str]


def opening(html: str) -> str:
    """The words that a text is matched by. They are never shown."""
    text = _TAG.sub("", _NOT_PROSE.sub("", html)).strip() or _TAG.sub("", html)
    return unescape(text[:_OPENING])


def trigrams(text: str) -> Grams:
    text = _COMMON.sub("", text.casefold())
    return frozenset(text[n : n + 3] for n in range(len(text) - 2))


def similarity(one: Grams, other: Grams) -> float:
    """The cosine of two sets."""
    return float(len(one & other) / (len(one) * len(other)) ** 0.5) if one and other else 0.0


def only_begin_alike(texts: Sequence[str]) -> bool:
    """Whether, of texts that were matched, no two are alike past the opening that all share."""
    shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))))
    rests = [trigrams(text[shared:]) for text in texts]
    return all(similarity(*pair) < _THRESHOLD for pair in combinations(rests, 2))


def align(arms: Sequence[Sequence[str]]) -> list[dict[int, int]]:
    """Rows, each mapping an arm to the index of its text in that row. Every text is in one row."""
    grams = [[trigrams(text) for text in arm] for arm in arms]
    rows: list[dict[int, int]] = []
    for arm, texts in enumerate(grams):
        scores = {
            (r, t): max(similarity(grams[a][i], texts[t]) for a, i in row.items())
            for r, row in enumerate(rows)
            for near in [min(row.values())]
            for t in range(max(0, near - _BAND), min(len(texts), near + _BAND + 1))
        }
        merged: list[dict[int, int]] = []
        r0 = t0 = 0
        for r, t in [*_best_chain(scores), (len(rows), len(texts))]:
            merged += (*rows[r0:r], *({arm: i} for i in range(t0, t)))
            merged += [rows[r] | {arm: t}] if r < len(rows) else []
            r0, t0 = r + 1, t + 1
        rows = merged
    return rows


def _best_chain(scores: dict[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The pairs over the threshold that keep both orders and have the highest total."""
    # For each last column, the best chain so far, as (total, its last pair, the chain before it).
    best: dict[int, tuple[float, tuple[int, int], object]] = {}
    pairs = sorted(
        (p for p, score in scores.items() if score >= _THRESHOLD), key=lambda p: (p[0], -p[1])
    )
    for pair in pairs:
        before = max((chain for t, chain in best.items() if t < pair[1]), key=_total, default=None)
        total = scores[pair] + (before[0] if before else 0)
        if pair[1] not in best or total > best[pair[1]][0]:
            best[pair[1]] = (total, pair, before)
    found = []
    chain: object = max(best.values(), key=_total, default=None)
    while isinstance(chain, tuple):
        found.append(chain[1])
        chain = chain[2]
    return found[::-1]


def _total(chain: tuple[float, tuple[int, int], object]) -> float:
    return chain[0]
