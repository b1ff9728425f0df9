"""The owner's cuts and choices of sections, applied before any other step sees the entries."""

import dataclasses
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from forklore.gate.approvals import LOST_CUT, Approvals, likeness, text_likeness
from forklore.gate.blocks import Cut, Part
from forklore.gate.parts import chosen_sections, owners
from forklore.gate.verdicts import is_candidate
from forklore.markup.excise import excisions
from forklore.markup.locate import CONTEXT, Locus, occurrences, spellings
from forklore.markup.trims import Trim, trim
from forklore.model import Doubt, Entry, Journal


def trimmed(journal: Journal, approvals: Approvals, names: Container[str] | None = None) -> Journal:
    """With `names`, only the entries of those names are trimmed anew."""
    parts = parts_by_name(approvals)
    namesakes: dict[str, list[Entry]] = defaultdict(list)
    for entry in journal.entries.values():
        decided = entry.untrimmed or entry.name in approvals.cuts or entry.name in parts
        if decided and (names is None or entry.name in names):
            namesakes[entry.name].append(entry.whole)
    changed = {}
    for name, entries in namesakes.items():
        cuts, stored = approvals.cuts.get(name, ()), owners(parts.get(name, {}), entries)
        for entry in entries:
            part = approvals.parts[stored[entry.key]] if entry.key in stored else None
            lost = (_lost(cut, entry, entries, approvals) for cut in cuts)
            changed[entry.key] = _trimmed(entry, cuts, part, tuple(filter(None, lost)))
    return dataclasses.replace(journal, entries=journal.entries | changed) if changed else journal


def parts_by_name(approvals: Approvals) -> Mapping[str, Mapping[str, Part]]:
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
    fields = (entry.open_text, entry.title, entry.summary, *entry.tags)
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


def _lost(cut: Cut, entry: Entry, namesakes: Sequence[Entry], approvals: Approvals) -> Doubt | None:
    if fits(cut, entry) or likeness(entry) in cut.others:
        return None
    sides = [side for side in (cut.before, cut.after) if len(side) == CONTEXT]
    was_here = any(side in each.letters for each in spellings(entry.open_text) for side in sides)
    if not was_here and any(fits(cut, e) and is_candidate(e, approvals) for e in namesakes):
        return None
    # The passage is not quoted: messages reach the logs of CI.
    cause = "A passage that you cut was edited or removed, so the cut no longer fits."
    sign = f"{LOST_CUT}{text_likeness(cut.text)[:12]} {len(places_of(cut.text, entry))}"
    return Doubt(entry.line, cause, sign)


@lru_cache(maxsize=1024)
def _trimmed(
    entry: Entry, cuts: tuple[Cut, ...], part: Part | None, doubts: tuple[Doubt, ...]
) -> Entry:
    passages = [cut.text for cut in cuts if places_of(cut.text, entry)]
    if not (passages or part or doubts):
        return entry
    text = entry.open_text
    trims = excisions(text, passages)
    title, summary = (trim(f, excisions(f, passages)).strip() for f in (entry.title, entry.summary))
    tags = tuple(tag for tag in entry.tags if not excisions(tag, passages))
    if part:  # the summary and the tags speak of the whole
        kept = chosen_sections(entry, part)
        edges = [0, *(at for each in kept for at in (each.start, each.end)), len(text)]
        trims, summary, tags = list(_with_gaps(trims, edges)), "", ()
    return replace(
        entry,
        title=title,
        summary=summary,
        tags=tags,
        doubts=(*doubts, *entry.doubts),
        trims=tuple(trims),
        partial=bool(part),
        untrimmed=entry,
    )


def _with_gaps(cuts: Sequence[Trim], edges: Sequence[int]) -> Iterator[Trim]:
    """`edges` part the text into a gap, a section, a gap, and so on."""
    for n, (start, end) in enumerate(pairwise(edges)):
        if n % 2 == 0 and start < end:
            yield Trim(start, end, "gap")
        for cut in cuts:
            if (first := max(start, cut.start)) < (last := min(end, cut.end)):
                yield Trim(first, last, cut.kind)
