"""Following what was cut or left unapproved, when its entry is renamed, moved, split or merged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from forklore.gate.approvals import Approvals
from forklore.gate.blocks import Cut
from forklore.gate.digests import retold
from forklore.gate.parts import owners
from forklore.gate.sketches import Sketches, packed, sketch
from forklore.gate.trims import fits, parts_by_name
from forklore.gate.verdicts import is_candidate
from forklore.gate.withdrawals import resemblances, words_of
from forklore.markup.locate import Spelling, letters, occurrences, spellings
from forklore.model import Doubt, Entry, Journal, Mark
from forklore.support.cache import Cache
from forklore.support.packing import Compact

_TELLING = 20  # letters. A shorter passage can be in another entry by chance
_SIDES = 12  # letters, on both sides together
_END = 6  # letters
_GROWTH = 400  # letters that an edit may add to a passage


class _Traces(Compact, frozen=True):
    in_context: tuple[int, ...]  # cuts, by their place in the list
    bare: tuple[int, ...]
    reworded: tuple[int, ...]


def repeated(
    entries: Sequence[Entry], journal: Journal, approvals: Approvals, cache: Cache
) -> dict[str, list[Doubt]]:
    """By key, a doubt for each text that the owner kept back and an entry seems to repeat."""
    found = defaultdict(list, resemblances(entries, journal, approvals, cache))
    if approvals.cuts or approvals.parts:
        homes: dict[str, list[Entry]] = {name: [] for name in approvals.cuts}
        homes |= {part.name: [] for part in approvals.parts.values()}
        for entry in journal.entries.values():
            if entry.name in homes:
                homes[entry.name].append(entry.whole)
        for follow in (_of_cuts, _of_parts):
            for entry, doubt in follow(entries, homes, approvals, cache):
                found[entry.key] += [doubt] * (doubt not in found[entry.key])
    for entry, doubt in retold(entries, journal, approvals):
        found[entry.key].append(doubt)
    return dict(found)


def _of_cuts(
    entries: Sequence[Entry], homes: dict[str, list[Entry]], approvals: Approvals, cache: Cache
) -> Iterator[tuple[Entry, Doubt]]:
    names = [name for name, cuts in approvals.cuts.items() for _ in cuts]
    cuts = tuple(cut for each in approvals.cuts.values() for cut in each)
    if not cuts:
        return

    @lru_cache(maxsize=len(cuts))
    def fitting(n: int) -> list[Entry]:
        return [entry for entry in homes[names[n]] if fits(cuts[n], entry)]

    def is_adrift(n: int) -> bool:
        telling = len(_spelt(cuts)[n]) >= _TELLING
        return not any(is_candidate(entry, approvals) or not telling for entry in fitting(n))

    shelf = cache.shelf("comparing with cuts", _Traces, shared=cuts)
    results = shelf.map(partial(_traces, cuts), entries, len(entries))
    for entry, traces in zip(entries, results, strict=True):
        lost = (n for n in traces.reworded if not fitting(n))
        for n in sorted((*traces.in_context, *filter(is_adrift, traces.bare), *lost)):
            if names[n] != entry.name:
                cause = f"This seems to hold a passage that you cut from `{names[n]}`."
                yield entry, Doubt(entry.line, cause, f"cut from {names[n]}")


@lru_cache(maxsize=1)
def _spelt(cuts: tuple[Cut, ...]) -> list[str]:
    return [letters(cut.text) for cut in cuts]


def _traces(cuts: tuple[Cut, ...], entry: Entry) -> _Traces:
    words = "\n".join((words_of(entry), *entry.labels))
    both = spellings(words)
    in_context, bare, reworded = [], [], []
    for n, (cut, own) in enumerate(zip(cuts, _spelt(cuts), strict=True)):
        found = occurrences(words, cut.text) if any(own in s.letters for s in both) else []
        beside = (
            (cut.before and each.before.endswith(cut.before))
            or (cut.after and each.after.startswith(cut.after))
            for each in found
        )
        if any(beside) or any(_is_between(cut, len(own), spelling) for spelling in both):
            in_context.append(n)
        elif found:
            bare.append(n)
        elif any(_is_like(cut, own, spelling.letters) for spelling in both):
            reworded.append(n)
    return _Traces(tuple(in_context), tuple(bare), tuple(reworded))


def _is_like(cut: Cut, own: str, text: str) -> bool:
    """Whether one end of the passage still has its neighbours, or both are near each other."""
    head, tail = own[:_END], own[-_END:]
    start = text.find(head)
    if start >= 0 and len(own) >= _TELLING and tail in text[start : start + 2 * len(own)]:
        return True
    sides = ((cut.before, cut.before + head), (cut.after, tail + cut.after))
    return any(len(side) >= _SIDES and joined in text for side, joined in sides)


def _is_between(cut: Cut, length: int, spelling: Spelling) -> bool:
    """Whether other words stand where the passage did. A missing side is the edge of the text."""
    own = spelling.letters
    if len(cut.before + cut.after) < _SIDES or (start := own.find(cut.before)) < 0:
        return False
    start += len(cut.before)
    end = own.find(cut.after, start) if cut.after else len(own)
    return 0 < end - start <= 2 * length + _GROWTH


def _of_parts(
    entries: Sequence[Entry], homes: dict[str, list[Entry]], approvals: Approvals, cache: Cache
) -> Iterator[tuple[Entry, Doubt]]:
    """An unmarked entry with an approval is passed over: it shows only what the owner has read."""
    unread = [e for e in entries if e.mark is Mark.PUBLIC or not approvals.may_cover(e)]
    if not (approvals.parts and unread):
        return
    known = [(key, part.rest) for key, part in approvals.parts.items() if part.rest]
    owner_of: dict[str, str] = {}
    gone: dict[str, str] = {}
    for name, parts in parts_by_name(approvals).items():
        only = len(parts) == len(homes[name]) == 1  # which spares parsing it
        found = {homes[name][0].key: next(iter(parts))} if only else owners(parts, homes[name])
        owner_of |= {key: own for own, key in found.items()}
        for key in parts.keys() - found.values():
            body = approvals.approved.get(key, "").partition("\n\n")[2]
            known.append((f"{key}\n", packed(sketch(body))))
        # A file that has been split since has new entries, and at most an introduction of its name.
        if all(each.part_of == name for each in homes[name]):
            gone.update((name, key) for key, part in parts.items() if not part.divided)
    shared = tuple(sorted(known))
    shelf = cache.shelf("comparing with parts", tuple[str, ...], shared=shared)
    results = shelf.map(partial(_repeated_in, shared), unread, len(unread)) if known else None
    for entry, keys in zip(unread, results or [()] * len(unread), strict=True):
        split = [gone[entry.part_of]] if entry.part_of in gone else []
        for key in sorted({*(key.removesuffix("\n") for key in keys), *split}):
            if owner_of.get(key) != entry.key:
                cause = f"This seems to come from `{key}`, of which you approved only a part."
                yield entry, Doubt(entry.line, cause, f"part of {key}")


@lru_cache(maxsize=1)
def _indexed(known: tuple[tuple[str, bytes], ...]) -> Sketches:
    return Sketches(dict(known))


def _repeated_in(known: tuple[tuple[str, bytes], ...], entry: Entry) -> tuple[str, ...]:
    return tuple(_indexed(known).repeated_in(words_of(entry)))
