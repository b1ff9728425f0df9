"""Where a text holds a listed term, a pattern or a secret. Pure: it remembers no text."""

import unicodedata
from bisect import bisect_right
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from forklore.problems import Refusal, error
from forklore.redact.detectors import NAMES, detect
from forklore.redact.readings import reading_of
from forklore.redact.rules import MASK, Rule, Rules, compiled
from forklore.redact.spelling import BARRIER as BARRIER
from forklore.redact.spelling import Layer, core, layers
from forklore.redact.terms import Occurrence
from forklore.support import limits

if TYPE_CHECKING:
    import regex


@dataclass(frozen=True, slots=True)
class Hit:
    start: int
    end: int
    rule: str
    replace: str = MASK
    folded: str = ""  # the term, if it is one
    named: "Hit | None" = None  # for a reading, the name: both are allowed, or neither


# Where an allowed text stands, and its folded form if it is spelt otherwise there.
Protection = tuple[int, int, str | None]


class Finder:
    def __init__(self, rules: Rules) -> None:
        self._words: list[Rule | str] = [*rules.terms, *rules.allow]
        self._terms = rules.matcher()
        self._off = frozenset(rules.detectors_off)
        self._patterns = [(rule, compiled(rule)) for rule in rules.patterns]
        self._authors = frozenset(map(str.casefold, rules.authors))
        self._examples = rules.masks_examples
        self._literal = frozenset(rules.literal)

    def sparing(self, *, author: str = "", detectors: frozenset[str] = frozenset()) -> "Finder":
        """The same, with one more author or some detectors off."""
        other = copy(self)
        other._authors, other._off = self._authors | {author.casefold()}, self._off | detectors
        return other

    def find(self, text: str, loosely: bool = True) -> list[Hit]:
        """Hits in order, none overlapping: the longest wins, and partial overlaps are joined.

        Unless `loosely`, the spellings that innocent text can make by being joined are left out.
        """
        hits: list[Hit] = []
        allowed: list[Protection] = []
        readings: list[tuple[Hit, Hit]] = []
        for layer in layers(text):
            for found in self._terms.find(layer.text, loosely):
                start, end = found.start, found.end
                word, span = self._words[found.word], layer.original(start, end)
                if isinstance(word, Rule):
                    hits.append(Hit(*span, word.name, word.replace, found.folded))
                    if more := reading_of(layer.text, start, end):
                        shown = word.replace if more[0] == start else MASK
                        reading = Hit(*layer.original(*more), word.name, shown, named=hits[-1])
                        readings.append((hits[-1], reading))
                else:
                    allowed.append(protection(layer, found, word, word in self._literal))
            for start, end, name in detect(layer.text, self._off, self._examples):
                if name == "home" and layer.text[start:end].casefold() in self._authors:
                    continue
                hits.append(Hit(*layer.original(start, end), f"the {name} detector"))
            for rule, pattern in self._patterns:
                spans = _matches(rule, pattern, layer.text)
                hits += (Hit(*layer.original(*span), rule.name, rule.replace) for span in spans)
        if allowed:
            allowed.sort(key=lambda span: span[0])
            hits = [hit for hit in hits if not _is_allowed(hit, allowed)]
        hits += (reading for name, reading in readings if not _is_allowed(name, allowed))
        return longest(hits) if hits else hits

    def would_hide(self, replacement: str) -> bool:
        """As `find`, but with the loose spellings that a replacement is spared."""
        return replacement in self._terms.spelling_a_term or bool(self.find(replacement))


def finder_of(term: str, allow: tuple[str, ...] = ()) -> Finder:
    """For one term and nothing else."""
    return Finder(Rules((Rule(term, "", 0),), allow=allow, detectors_off=tuple(NAMES)))


def protection(layer: Layer, found: Occurrence, allowed: str, literal: bool) -> Protection:
    text, start, end = layer.text, found.start, found.end
    if literal:
        head, _, tail = allowed.partition(core(allowed))
        if text.endswith(head, 0, start) and text.startswith(tail, end):
            start, end = start - len(head), end + len(tail)
    exact = _lightly(text[start:end]).startswith(_lightly(allowed).rstrip("."))
    return (*layer.original(start, end), None if exact else found.folded)


def protects(allowed: Protection, hit: Hit) -> bool:
    """Another spelling of an allowed text protects a shorter term in it, and nothing else."""
    start, end, loose = allowed
    inside = start <= hit.start and hit.end <= end
    return inside and (loose is None or hit.folded not in ("", loose))


def _lightly(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _is_allowed(hit: Hit, allowed: list[Protection]) -> bool:
    stop = bisect_right(allowed, hit.start, key=lambda span: span[0])
    return any(protects(each, hit) for each in allowed[max(0, stop - 16) : stop])


def _matches(rule: Rule, pattern: "regex.Pattern[str]", text: str) -> list[tuple[int, int]]:
    seconds = limits.PATTERN_SECONDS
    spans: list[tuple[int, int]] = []
    at = 0
    try:
        # One quick look at the whole, then block by block only if there is something to find.
        if pattern.search(text.replace(BARRIER, "\n"), timeout=seconds):
            for block in text.split(BARRIER):
                found = pattern.finditer(block, timeout=seconds)
                spans += ((at + each.start(), at + each.end()) for each in found if each[0])
                at += len(block) + 1
    except TimeoutError:
        cause = f"The pattern ran past the limit of {seconds} seconds on one text."
        remedy = "Simplify it: nested repeats such as (a+)+ are the usual cause."
        raise Refusal(error(rule.file, rule.line, "limit", cause, remedy)) from None
    return spans


def longest(hits: list[Hit]) -> list[Hit]:
    kept: list[Hit] = []
    for hit in sorted(hits, key=lambda h: (h.start, -h.end, h.replace == MASK)):
        if not kept or hit.start >= kept[-1].end:
            kept.append(hit)
        elif hit.end > kept[-1].end:
            kept[-1] = Hit(kept[-1].start, hit.end, kept[-1].rule)
    return kept
