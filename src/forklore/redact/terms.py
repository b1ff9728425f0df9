"""Where a text holds a listed term or an allowed text, in any spelling."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from ahocorasick_rs import AhoCorasick, Implementation

from forklore.redact.forms import TermForm, forms_of
from forklore.redact.readings import without_readings
from forklore.redact.spelling import BARRIER, COMMAS, fold, fold_ends, fold_plainly
from forklore.support.names import slugify


@dataclass(frozen=True, slots=True)
class Occurrence:
    start: int
    end: int
    word: int  # its number among the terms, and then the allowed texts
    folded: str
    # It takes more than `fold_plainly` to see it: another order, a comma, a letter or a reading.
    loose: bool


class Terms:
    def __init__(
        self, terms: Sequence[Sequence[str]], allowed: Sequence[str], replacements: Iterable[str]
    ) -> None:
        """Each term is the text as listed, and then whatever else its writer evidently meant."""
        self._forms = [
            (n, form) for n, texts in enumerate(terms) for text in texts for form in forms_of(text)
        ]
        self._forms += [
            (n, TermForm(fold(text), ()))
            for n, text in enumerate(allowed, len(terms))
            if fold(text)
        ]
        self._plain = [*(fold_plainly(texts[0]) for texts in terms), *map(fold_plainly, allowed)]
        self._count = len(terms)
        keys = [form.folded for _, form in self._forms]
        fast = Implementation.DFA if len(keys) < 4000 else None
        self._automaton = AhoCorasick(keys, implementation=fast) if keys else None
        # The owner publishes a replacement on purpose, even one that loosely spells a term.
        self._spared: set[str] = set()
        spelt = [
            (replacement, fold_plainly(text[found.start : found.end]))
            for replacement in set(replacements)
            for text in (replacement, slugify(replacement))
            for found in self.find(text)
            if found.loose
        ]
        self._spared = {text for _, text in spelt}
        self.spelling_a_term = {replacement for replacement, _ in spelt}

    def find(self, text: str, loosely: bool = True) -> list[Occurrence]:
        """They may overlap."""
        found = list(self._in(text))
        if not loosely:
            return [each for each in found if not each.loose]
        if self._count and (bare := without_readings(text)):
            for each in self._in(bare.text):
                start, end = bare.original(each.start, each.end)
                if end - start > each.end - each.start and each.word < self._count:
                    found.append(replace(each, start=start, end=end, loose=True))
        if not any(each.loose for each in found):
            return found
        found = [
            each
            for each in found
            if not (each.loose and fold_plainly(text[each.start : each.end]) in self._spared)
        ]
        allowed = [each for each in found if each.word >= self._count]
        return [*_needed(text, [each for each in found if each.word < self._count]), *allowed]

    def _in(self, text: str) -> Iterator[Occurrence]:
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
            block, ends = blocks[n], fold_ends(blocks[n])
            for index, first, last in matches:
                if folded[last : last + 1] in ("\u3099", "\u309a"):
                    continue  # かき is not the start of かぎ
                word, form = self._forms[index]
                first -= folded_starts[n]
                if not (span := _whole_words(block, ends, first, form)):
                    continue
                loose = fold_plainly(block[span[0] : span[1]]) != self._plain[word]
                # A loose spelling of an allowed text protects nothing: 青、森さん is not 青森.
                if not loose or (word < self._count and _fits(block, ends, first, form)):
                    start, end = (starts[n] + at for at in span)
                    yield Occurrence(start, end, word, form.folded, loose)


def _starts(blocks: list[str]) -> list[int]:
    return [0, *accumulate(len(block) + 1 for block in blocks)]


def _whole_words(text: str, ends: list[int], first: int, form: TermForm) -> tuple[int, int] | None:
    start, end = bisect_right(ends, first), bisect_left(ends, first + len(form.folded)) + 1
    while end < len(text) and unicodedata.category(text[end]) == "Mn":
        end += 1
    # Turned, it must also be in one piece: Red Planet is not in "the planet reduces".
    sure = form.unmistakable and not (form.turned and any(map(str.isspace, text[start:end])))
    return (start, end) if sure or (_breaks(text, start) and _breaks(text, end)) else None


def _fits(text: str, ends: list[int], first: int, form: TermForm) -> bool:
    """Whether the text has its commas and gaps where this form can have them."""
    inside = range(bisect_right(ends, first), bisect_left(ends, first + len(form.folded)))
    if any(text[at] in COMMAS and ends[at] - first not in form.gaps for at in inside):
        return False
    if not form.joint:
        return True
    before, after = bisect_left(ends, first + form.joint), bisect_right(ends, first + form.joint)
    return after > before + 1 or (text[before].islower() and text[after].isupper())


def _needed(text: str, found: list[Occurrence]) -> Iterator[Occurrence]:
    """Without the loose ones that hide no more, and would cost the others their replacements.

    One kind is also a term as listed. The other lies across two: Ann [Lee, Ann] Lee.
    """
    listed = {(each.start, each.end) for each in found if not each.loose}
    found = sorted(found, key=lambda each: (each.start, each.end))
    starts = [each.start for each in found]
    reach = 0
    for each in found:
        if each.loose and (each.start, each.end) in listed:
            continue
        if each.loose and each.start < reach < each.end and starts[-1] >= reach:
            following = found[bisect_right(starts, starts[bisect_left(starts, reach)]) - 1]
            if following.end >= each.end and not fold(text[reach : following.start]):
                continue
        reach = max(reach, each.end)
        yield each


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
