"""Records from all files, brought together: copies merged, keys made unique, parents found."""

import dataclasses
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Set

from msgspec.structs import replace

from forklore.lineage import START, cycles
from forklore.model import Entry, Journal, Mark, instant
from forklore.problems import Problem, error, warning
from forklore.read.lost import is_lost, lost_parents, placed
from forklore.support.names import suffixes
from forklore.support.packing import pack

_Rank = tuple[float, int]


def without_copies(entries: list[Entry], problems: list[Problem]) -> list[Entry]:
    """A log that is there twice would otherwise fork at every record."""
    kept: list[Entry] = []
    seen: dict[object, int] = {}
    headers: dict[object, Entry] = {}
    copies: dict[tuple[str, str], list[int]] = defaultdict(list)
    for entry in entries:
        index = len(kept)
        if entry.kind in ("log", "ping"):
            text = pack(entry.open_text) if entry.passages else entry.body
            index = seen.setdefault((entry.name, entry.when, entry.parent_id, text), index)
        if index == len(kept) or (kept[index].source == entry.source and not entry.chained):
            kept.append(entry)
            if entry.chained:
                first = headers.setdefault((entry.name, entry.when, entry.parent_id), entry)
                if first is not entry:
                    cause = f"{first.source}:{first.line} has this header too, with other text."
                    remedy = "Remove one, or they show as two records."
                    problems.append(warning(entry.source, entry.line, "copy", cause, remedy))
            continue
        copies[entry.source, kept[index].source].append(entry.line)
        if kept[index].mark | entry.mark is not kept[index].mark:
            kept[index] = entry
    for (source, original), lines in copies.items():
        cause = f"{len(lines)} record(s) here repeat those in {original}, and are shown once."
        problems.append(warning(source, lines[0], "copy", cause, "Remove one copy."))
    return kept


def keyed(entries: list[Entry]) -> dict[str, Entry]:
    """The oldest of several namesakes keeps the plain key, so that appending moves nothing."""
    by_age = sorted(range(len(entries)), key=lambda n: instant(entries[n].when))
    entries = entries.copy()
    for n, suffix in zip(by_age, suffixes(entries[n].name for n in by_age), strict=True):
        if suffix:
            entries[n] = replace(entries[n], suffix=suffix)
    return {entry.key: entry for entry in entries}


def parents_among(journal: Journal, kept: Set[str]) -> dict[str, str]:
    """The written parents, but an id that a kept record bears means that record, whatever other
    one has taken the id since."""
    entries = journal.entries
    if not any(entry.suffix for entry in entries.values()):
        return journal.parents
    rank = {key: (instant(entry.when), n) for n, (key, entry) in enumerate(entries.items())}
    namesakes: dict[str, list[tuple[_Rank, str]]] = defaultdict(list)
    for key in sorted(kept, key=rank.__getitem__):
        namesakes[entries[key].name].append((rank[key], key))
    parents = dict(journal.parents)
    for key, parent in journal.parents.items():
        if parent in entries and parent not in kept:
            found = [each for each in namesakes.get(entries[parent].name, ()) if each[1] != key]
            parents[key] = _meant(found, rank[key]) if found else parent
    for cycle in cycles(parents):
        del parents[min(cycle, key=rank.__getitem__)]
    return parents


def link(entries: dict[str, Entry], problems: list[Problem]) -> dict[str, str]:
    """Each entry's written parent, by key. In place, entries in a cycle are marked broken, and
    lost records join the sessions of their parents."""
    in_session = [(key, e) for key, e in entries.items() if e.session or e.after or is_lost(e)]
    rank = {key: (instant(entry.when), n) for n, (key, entry) in enumerate(entries.items())}
    namesakes: dict[tuple[str, str], list[tuple[_Rank, str]]] = defaultdict(list)
    for key, entry in sorted(in_session, key=lambda pair: rank[pair[0]]):
        if entry.is_record and not is_lost(entry):
            namesakes[entry.session, entry.id].append((rank[key], key))

    parents = lost_parents(entries, problems)
    across = list(parents)
    for key, entry in (pair for pair in in_session if pair[0] not in parents):
        wanted = entry.parent_id if entry.is_record else entry.after
        found = namesakes.get((entry.session, wanted))
        if wanted == START and entry.is_record:
            parents[key] = START
        elif found:
            parents[key] = _meant(found, rank[key])
        elif wanted and entry.is_record:
            where = "in no log" if is_lost(entry) else "not in this session"
            cause = f"The parent {wanted} is {where}, so a new strand starts here."
            remedy = "Restore that record, or mend the id."
            problems.append(warning(entry.source, entry.line, "missing-parent", cause, remedy))
        elif wanted:
            cause = f"`after: {wanted}` names no record of this entry's session."
            remedy = "Give `session:` and the whole id of one of its records."
            problems.append(warning(entry.source, entry.line, "missing-parent", cause, remedy))
    for cycle in cycles(parents):
        for key in cycle:
            entry = entries[key]
            cause = f"The record {key} is its own ancestor, in a cycle of {len(cycle)}."
            problems.append(error(entry.source, entry.line, "cycle", cause, "Mend its [p:] tag."))
            entries[key] = replace(entry, mark=Mark.BROKEN)
        del parents[min(cycle, key=rank.__getitem__)]
    entries |= placed(entries, parents, across, entries)
    for key in across:
        entry, parent = entries[key], entries[parents.get(key, key)]
        if entry.session != parent.session:
            cause = f"The parent {parent.key} is in another session, so a new strand starts here."
            remedy = "If it is the same conversation, give this record that session's [s:] tag."
            problems.append(warning(entry.source, entry.line, "missing-parent", cause, remedy))
    return parents


def placed_among(journal: Journal, kept: Set[str]) -> Journal:
    """With each lost record where the kept ones put it, so that it names no other's session."""
    entries = journal.entries
    if not any(map(is_lost, entries.values())):
        return journal
    across = lost_parents(entries, [], kept)
    parents = journal.parents | across
    for cycle in cycles(parents):
        del parents[min(cycle, key=lambda key: instant(entries[key].when))]
    parents = parents_among(dataclasses.replace(journal, parents=parents), kept)
    moved = placed(entries, parents, across, kept)
    return dataclasses.replace(journal, entries=entries | moved, parents=parents)


def _meant(namesakes: list[tuple[_Rank, str]], child: _Rank) -> str:
    """The latest earlier one. Clocks disagree, so failing that, the first later one."""
    return namesakes[max(0, bisect_left(namesakes, (child, "")) - 1)][1]
