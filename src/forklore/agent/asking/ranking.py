"""Passages in order. Those beside one count for it, as an answer seldom repeats its question."""

import json
import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from forklore.agent.asking.words import Sought
from forklore.support.names import folded

_CANDIDATES, _SCORED = 150, 4000
_ABOUT = 0.5  # what a word in the title, a heading or the date counts for
_BEFORE, _AFTER = (0.6, 0.3), (0.45, 0.2)  # and one in a passage one or two away
_ANSWERS = 1.5  # times that, if it ends in a question
_ELSEWHERE = 0.25  # and one anywhere else in its entry or session
_SPEAKER = 1.25  # for the words of someone whom the question names
_LENGTH = 0.15  # FTS5 favours short passages more than suits a conversation
_MEANING = 1.0  # against the words
_ENOUGH = 0.4  # of the question's words, by the square of their rarity
_NAMED = re.compile(r"\**([^\s:：*][^:：*\n]{0,23})\**[:：]")
_IN = "IN (SELECT value FROM json_each(?))"

_Weights = Mapping[
    Sought, Mapping[int, float]
]  # what each term is worth in each passage that has it


@dataclass(frozen=True)
class Candidate:
    id: int
    key: str
    name: str
    after: str
    authors: str
    time: str
    timed: bool
    record: bool
    expires: str
    text: str

    @property
    def whole(self) -> str:
        """Its session, or its entry."""
        return self.key.partition("/")[0] if self.record else self.key

    @property
    def asks(self) -> bool:
        return self.text.endswith(("?", "？"))


@dataclass(frozen=True)
class Among:
    author: str = ""  # an id, folded
    since: str = ""  # a time in ISO 8601

    def clause(self) -> tuple[str, tuple[str, ...]]:
        tests = ["instr(char(10) || authors || char(10), char(10) || ? || char(10))"] * bool(
            self.author
        )
        tests += ["julianday(time) + (NOT timed) > julianday(?)"] * bool(self.since)
        return " AND ".join(tests), tuple(filter(None, (self.author, self.since)))


@dataclass(frozen=True)
class Likeness:
    """What a model says of the passages, by id."""

    scores: Mapping[int, float] = field(default_factory=dict)  # 0 is average, and 1 the same text
    near: frozenset[int] = frozenset()  # those that are plainly about the question


def ranked(
    db: sqlite3.Connection, question: str, terms: Sequence[Sought], scope: Among, alike: Likeness
) -> tuple[list[tuple[Candidate, bool]], list[str]]:
    """Each with whether it matches poorly; and the question's words that no passage has."""
    [(total,)] = db.execute("SELECT count(*) FROM passages INDEXED BY by_key")
    counting = "SELECT count(*) FROM words WHERE words MATCH ?"
    counts = {term: db.execute(counting, (term.query,)).fetchone()[0] for term in terms}
    rarity = {t: math.log(1 + (total - n + 0.5) / (n + 0.5)) for t, n in counts.items()}
    test, values = scope.clause()
    within = set(_ids(db, f"SELECT id FROM passages WHERE {test}", *values)) if test else None
    liked = [id_ for id_ in alike.scores if within is None or id_ in within]
    liked = sorted(liked, key=alike.scores.__getitem__)[-_CANDIDATES // 3 :]
    around = _Surroundings(db, [*_candidates(db, counts, scope), *liked])
    weights = {t: _weights(db, t, around.passages, rarity[t]) for t in terms if counts[t]}
    by_words = _by_words(around, weights, folded(question))
    top = max(by_words.values(), default=0) or 1
    most = max(alike.scores.values(), default=0) or 1
    scored = []
    for id_, passage in around.passages.items():
        near = around.of(passage)
        by_meaning = max(alike.scores.get(other, 0) * share for other, share in near)
        score = round(by_words[id_] / top + _MEANING * by_meaning / most, 9)
        if score > 0 and (within is None or id_ in within):
            poor = id_ not in alike.near and _share_of_words(near, weights, rarity) < _ENOUGH
            scored.append(((score, passage.time, passage.name), passage, poor))
    scored.sort(key=lambda each: each[0], reverse=True)
    absent = [term.word for term in terms if term.weight == 1 and not counts[term]]
    return [(passage, poor) for _, passage, poor in scored], absent


def _by_words(around: "_Surroundings", weights: _Weights, question: str) -> dict[int, float]:
    """Each word counts once for a passage, from wherever it counts most."""
    elsewhere: dict[tuple[Sought, str], float] = defaultdict(float)
    for term, own in weights.items():
        for id_, weight in own.items():
            at = term, around.passages[id_].whole
            elsewhere[at] = max(elsewhere[at], weight * _ELSEWHERE)
    scores = {}
    for id_, passage in around.passages.items():
        near = around.of(passage)
        score = sum(
            max(elsewhere[term, passage.whole], *(own.get(i, 0) * share for i, share in near))
            for term, own in weights.items()
        )
        boost = _SPEAKER if _is_named(passage, question) else 1
        scores[id_] = score * boost * len(passage.text.encode()) ** _LENGTH
    return scores


def _share_of_words(
    near: list[tuple[int, float]], weights: _Weights, rarity: Mapping[Sought, float]
) -> float:
    """A passage with none of them borrows them only from a question that it answers."""
    has_some = any(near[0][0] in own for own in weights.values())
    close = [i for i, share in near if share >= (_AFTER[0] if has_some else _BEFORE[0] * _ANSWERS)]
    worth = {term: each**2 for term, each in rarity.items() if term.weight == 1}
    held = (term for term in worth if any(i in weights.get(term, ()) for i in close))
    return sum(worth[term] for term in held) / (sum(worth.values()) or 1)


def _ids(db: sqlite3.Connection, query: str, *values: object) -> list[int]:
    return [id_ for (id_,) in db.execute(query, values)]


def _candidates(db: sqlite3.Connection, counts: Mapping[Sought, int], scope: Among) -> list[int]:
    terms = [term for term, count in counts.items() if count]
    test, values = scope.clause()
    only = test and f"AND +rowid IN (SELECT id FROM passages WHERE {test})"
    order = f"ORDER BY bm25(words, 1, {_ABOUT}) LIMIT {_CANDIDATES}"
    query = " OR ".join(term.query for term in terms if term.weight > 0.3)
    query = query or " OR ".join(term.query for term in terms)
    # Scoring every passage that has a common word takes longer than all the rest.
    rarest = sorted(terms, key=lambda term: (term.weight < 1, counts[term]))
    reached = accumulate((counts[term] for term in rarest), initial=0)
    needed = [t for t, before in zip(rarest, reached, strict=False) if before < _SCORED or test]
    if len(needed) < len(terms):
        query = f"({' OR '.join(term.query for term in needed)}) AND ({query})"
    select = f"SELECT rowid FROM words WHERE words MATCH ? {only} {order}"
    return _ids(db, select, query, *values) if query else []


def _weights(
    db: sqlite3.Connection, term: Sought, ids: Iterable[int], rarity: float
) -> dict[int, float]:
    """BM25, but with a rarity that stays above nothing for a word in half of a small journal."""
    select = (
        f"SELECT rowid, bm25(words, 1, {_ABOUT}) FROM words WHERE words MATCH ? AND +rowid {_IN}"
    )
    rows = db.execute(select, (term.query, json.dumps(list(ids)))).fetchall()
    best = min((score for _, score in rows), default=-1)
    return {id_: term.weight * rarity * score / best for id_, score in rows}


def _is_named(passage: Candidate, question: str) -> bool:
    label = _NAMED.match(passage.text)
    names = [*passage.authors.split("\n"), folded(label[1]) if label else ""]
    pattern = "(?<![a-z]){}(?![a-z])"
    return any(
        n in question and re.search(pattern.format(re.escape(n)), question) for n in names if n
    )


class _Surroundings:
    """Some passages and those beside them, in an entry or along a branch."""

    def __init__(self, db: sqlite3.Connection, ids: Sequence[int]) -> None:
        select = (
            "SELECT id, key, name, after, authors, time, timed, record, expires, text FROM passages"
        )
        found = [
            Candidate(*row) for row in db.execute(f"{select} WHERE id {_IN}", (json.dumps(ids),))
        ]
        ends = (json.dumps([getattr(each, end) for each in found]) for end in ("after", "name"))
        rows = db.execute(f"{select} WHERE name {_IN} OR after {_IN}", tuple(ends))
        self.passages = {each.id: each for each in (*found, *(Candidate(*row) for row in rows))}
        self._named = {each.name: each for each in self.passages.values()}
        self._following: dict[str, list[Candidate]] = defaultdict(list)
        for each in self.passages.values():
            self._following[each.after].append(each)

    def of(self, passage: Candidate) -> list[tuple[int, float]]:
        """It and its neighbours, each with the share of its score that counts here."""
        near, above, below = [(passage.id, 1.0)], [passage], [passage]
        for back, forth in zip(_BEFORE, _AFTER, strict=True):
            above = [self._named[each.after] for each in above if each.after in self._named]
            below = [each for one in below for each in self._following.get(one.name, ())]
            near += [(each.id, back * (_ANSWERS if each.asks else 1)) for each in above]
            near += [(each.id, forth) for each in below]
        return near
