"""The owner's cuts and choices of sections, applied before any other step sees the entries."""

import dataclasses
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import asdict, replace

from forklore.gate.approvals import LOST_CUT, Approvals, likeness, text_likeness
from forklore.gate.blocks import Cut, Part
from forklore.gate.parts import chosen_sections, owners
from forklore.gate.prompts import disclosed
from forklore.gate.verdicts import is_candidate
from forklore.markup.excise import excisions
from forklore.markup.locate import CONTEXT, Locus, occurrences, spellings
from forklore.markup.trims import Trim, trim
from forklore.model import Doubt, Entry, Journal, Placement
from forklore.support.cache import Cache
from forklore.support.packing import Compact


class _Trimming(Compact, frozen=True):
    """The fields of an entry that the owner's decisions change."""

    title: str
    summary: str
    tags: tuple[str, ...]
    categories: tuple[str, ...]
    series: tuple[str, ...]
    placement: Placement
    doubts: tuple[Doubt, ...]
    trims: tuple[Trim, ...]
    partial: bool


class _Namesakes(Compact, frozen=True):
    """The entries of one name, and the decisions on them."""

    entries: tuple[Entry, ...]
    candidates: tuple[Entry, ...]
    cuts: tuple[Cut, ...]
    parts: dict[str, Part]

    @property
    def weight(self) -> int:
        return sum(entry.weight for entry in self.entries)


def trimmed(
    journal: Journal, approvals: Approvals, cache: Cache, names: Container[str] | None = None
) -> Journal:
    """With `names`, only the entries of those names are trimmed anew."""
    journal, parts = disclosed(journal, approvals, names), parts_by_name(approvals)
    by_name: dict[str, list[Entry]] = defaultdict(list)
    for entry in journal.entries.values():
        if names is not None and entry.name not in names:
            continue
        if entry.untrimmed or entry.name in approvals.cuts or entry.name in parts:
            by_name[entry.name].append(entry.whole)
    if not by_name:
        return journal
    groups = [
        _Namesakes(
            tuple(entries),
            tuple(e for e in entries if entries[1:] and is_candidate(e, approvals)),
            approvals.cuts.get(name, ()),
            parts.get(name, {}),
        )
        for name, entries in by_name.items()
    ]
    shelf = cache.shelf("trimming", tuple[_Trimming | None, ...])
    changed = {
        entry.key: replace(entry, **asdict(found), untrimmed=entry) if found else entry
        for group, results in zip(groups, shelf.map(_trimmings, groups, len(groups)), strict=True)
        for entry, found in zip(group.entries, results, strict=True)
    }
    return dataclasses.replace(journal, entries=journal.entries | changed)


def parts_by_name(approvals: Approvals) -> dict[str, dict[str, Part]]:
    found: dict[str, dict[str, Part]] = {}
    for key, part in approvals.parts.items():
        found.setdefault(part.name, {})[key] = part
    return found


def cuts_of(entry: Entry, approvals: Approvals) -> list[tuple[str, bool]]:
    """The text of each cut, and whether it still fits."""
    cuts = approvals.cuts.get(entry.name, ())
    return [(c.text, fits(c, entry)) for c in cuts if likeness(entry) not in c.others]


def fits(cut: Cut, entry: Entry) -> bool:
    return len(places_of(cut.text, entry.whole)) >= cut.places


@lru_cache(maxsize=4096)
def places_of(passage: str, entry: Entry) -> tuple[Locus, ...]:
    """In all that a cut reaches, the text first."""
    fields = (entry.open_text, entry.title, entry.summary, *entry.labels)
    return tuple(each for field in fields if field for each in occurrences(field, passage))


def doubts_left_out(entry: Entry) -> tuple[Doubt, ...]:
    """Those that stand in sections that are not approved."""
    whole = entry.whole
    text = whole.open_text if entry.partial and whole.doubts else ""
    gaps = [each for each in entry.trims if each.kind == "gap"] if text else []
    lines = [[whole.line_of(text.count("\n", 0, at)) for at in (g.start, g.end)] for g in gaps]
    edges = [
        (first + bool(gap.start), last - (gap.end < len(text)))
        for gap, (first, last) in zip(gaps, lines, strict=True)
    ]
    unsigned = (doubt for doubt in whole.doubts if not doubt.sign)
    return tuple(d for d in unsigned if any(first <= d.line <= last for first, last in edges))


def _trimmings(group: _Namesakes) -> tuple[_Trimming | None, ...]:
    stored = owners(group.parts, group.entries)
    return tuple(
        _trimming(
            entry,
            group.cuts,
            group.parts[stored[entry.key]] if entry.key in stored else None,
            tuple(filter(None, (_lost(cut, entry, group.candidates) for cut in group.cuts))),
        )
        for entry in group.entries
    )


def _lost(cut: Cut, entry: Entry, candidates: Sequence[Entry]) -> Doubt | None:
    """Unless it seems to belong to a namesake."""
    if fits(cut, entry) or likeness(entry) in cut.others:
        return None
    sides = [side for side in (cut.before, cut.after) if len(side) == CONTEXT]
    was_here = any(side in each.letters for each in spellings(entry.open_text) for side in sides)
    if not was_here and any(fits(cut, other) for other in candidates):
        return None
    # The passage is not quoted: messages reach the logs of CI.
    cause = "A passage that you cut was edited or removed, so the cut no longer fits."
    sign = f"{LOST_CUT}{text_likeness(cut.text)[:12]} {len(places_of(cut.text, entry))}"
    return Doubt(entry.line, cause, sign)


@lru_cache(maxsize=1024)
def _trimming(
    entry: Entry, cuts: tuple[Cut, ...], part: Part | None, doubts: tuple[Doubt, ...]
) -> _Trimming | None:
    passages = [cut.text for cut in cuts if places_of(cut.text, entry)]
    if not (passages or part or doubts):
        return None
    text = entry.open_text
    trims = excisions(text, passages)
    title, summary = (trim(f, excisions(f, passages)).strip() for f in (entry.title, entry.summary))
    tags, categories, series = (
        tuple(label for label in labels if not (part or excisions(label, passages)))
        for labels in (entry.tags, entry.categories, entry.series)
    )
    placement = entry.placement
    if part:  # the summary, the labels and the image speak of the whole
        kept = chosen_sections(entry, part)
        edges = [0, *(at for each in kept for at in (each.start, each.end)), len(text)]
        trims, summary, placement = list(_with_gaps(trims, edges)), "", replace(placement, image="")
    fields = (title, summary, tags, categories, series, placement)
    return _Trimming(*fields, (*doubts, *entry.doubts), tuple(trims), bool(part))


def _with_gaps(cuts: Sequence[Trim], edges: Sequence[int]) -> Iterator[Trim]:
    """`edges` part the text into a gap, a section, a gap, and so on."""
    for n, (start, end) in enumerate(pairwise(edges)):
        if n % 2 == 0 and start < end:
            yield Trim(start, end, "gap")
        for cut in cuts:
            if (first := max(start, cut.start)) < (last := min(end, cut.end)):
                yield Trim(first, last, cut.kind)
