"""Where a text holds a listed term, a pattern or a secret. Pure: it remembers no text."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from ahocorasick_rs import AhoCorasick, Implementation

from forklore.problems import Refusal, error
from forklore.redact.detectors import detect
from forklore.redact.rules import MASK, Rule, Rules, compiled
from forklore.redact.spelling import fold, fold_ends, layers
from forklore.support import limits

if TYPE_CHECKING:
    import regex

BARRIER = "\0"  # between blocks or fields; nothing matches across it
_UNMISTAKABLE = 9  # a term of several words and this many letters is found even inside a word


@dataclass(frozen=True, slots=True)
class Hit:
    start: int
    end: int
    rule: str
    replace: str = MASK
    folded: str = ""  # the term, if it is one


class Finder:
    def __init__(self, rules: Rules) -> None:
        self._words: list[Rule | str] = [*rules.terms, *filter(fold, rules.allow)]
        self._folded = [fold(w.text if isinstance(w, Rule) else w) for w in self._words]
        fast = Implementation.DFA if len(self._words) < 2000 else None
        self._automaton = AhoCorasick(self._folded, implementation=fast) if self._words else None
        self._off = frozenset(rules.detectors_off)
        self._patterns = [(rule, compiled(rule)) for rule in rules.patterns]

    def find(self, text: str) -> list[Hit]:
        """Hits in order, none overlapping: the longest wins, and partial overlaps are joined."""
        hits: list[Hit] = []
        allowed: list[tuple[int, int, str | None]] = []
        for layer in layers(text):
            for start, end, index in self._occurrences(layer.text):
                word, span = self._words[index], layer.original(start, end)
                if isinstance(word, Rule):
                    hits.append(Hit(*span, word.name, word.replace, self._folded[index]))
                else:
                    exact = _lightly(layer.text[start:end]).startswith(_lightly(word).rstrip("."))
                    allowed.append((*span, None if exact else self._folded[index]))
            for start, end, name in detect(layer.text, self._off):
                hits.append(Hit(*layer.original(start, end), f"the {name} detector"))
            for rule, pattern in self._patterns:
                spans = _matches(rule, pattern, layer.text)
                hits += (Hit(*layer.original(*span), rule.name, rule.replace) for span in spans)
        if allowed:
            allowed.sort(key=lambda span: span[0])
            hits = [hit for hit in hits if not _is_allowed(hit, allowed)]
        return _longest(hits) if hits else hits

    def _occurrences(self, text: str) -> Iterator[tuple[int, int, int]]:
        if self._automaton is None:
            return
        # Mapping back is slow, so it is done only for the blocks that hold a match.
        folded = fold(text)
        found = self._automaton.find_matches_as_indexes(folded, overlapping=True)
        if not found:
            return
        blocks, folded_blocks = text.split(BARRIER), folded.split(BARRIER)
        starts, folded_starts = _starts(blocks), _starts(folded_blocks)
        for n, matches in groupby(found, lambda match: bisect_right(folded_starts, match[1]) - 1):
            base = folded_starts[n]
            within = [(index, first - base, last - base) for index, first, last in matches]
            for start, end, index in self._whole_words(blocks[n], folded_blocks[n], within):
                yield starts[n] + start, starts[n] + end, index

    def _whole_words(
        self, text: str, folded: str, found: list[tuple[int, int, int]]
    ) -> Iterator[tuple[int, int, int]]:
        ends = fold_ends(text)
        for index, first, last in found:
            if folded[last : last + 1] in ("\u3099", "\u309a"):
                continue  # かき is not the start of かぎ
            start, end = bisect_right(ends, first), bisect_left(ends, last) + 1
            while end < len(text) and unicodedata.category(text[end]) == "Mn":
                end += 1
            word = self._words[index]
            sure = isinstance(word, Rule) and last - first >= _UNMISTAKABLE and " " in word.text
            if sure or (_breaks(text, start) and _breaks(text, end)):
                yield start, end, index


def _starts(blocks: list[str]) -> list[int]:
    return [0, *accumulate(len(block) + 1 for block in blocks)]


def _spaced(char: str) -> bool:
    """Whether this is a letter of a script that puts spaces between words."""
    return char.isupper() or char.islower()


def _breaks(text: str, at: int) -> bool:
    """Whether a word can end before `text[at]`, as in "Ken's", "ken2", "KenSato" and "APIKen"."""
    behind = at - 1
    while behind > 0 and unicodedata.category(text[behind]) == "Mn":
        behind -= 1
    if at == 0 or at == len(text):
        return True
    before, after = text[behind], text[at]
    if before.isdigit() and after.isdigit():
        return False
    if not (_spaced(before) and _spaced(after)):
        return True
    return after.isupper() and (before.islower() or text[at + 1 : at + 2].islower())


def _lightly(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _is_allowed(hit: Hit, allowed: list[tuple[int, int, str | None]]) -> bool:
    """Another spelling of an allowed text protects a shorter term in it, and nothing else."""
    stop = bisect_right(allowed, hit.start, key=lambda span: span[0])
    return any(
        hit.end <= end and (loose is None or hit.folded not in ("", loose))
        for _, end, loose in allowed[max(0, stop - 16) : stop]
    )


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


def _longest(hits: list[Hit]) -> list[Hit]:
    kept: list[Hit] = []
    for hit in sorted(hits, key=lambda h: (h.start, -h.end, h.replace == MASK)):
        if not kept or hit.start >= kept[-1].end:
            kept.append(hit)
        elif hit.end > kept[-1].end:
            kept[-1] = Hit(kept[-1].start, hit.end, kept[-1].rule)
    return kept
