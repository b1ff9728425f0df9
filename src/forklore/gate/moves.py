"""The owner's decisions on turns that are read under other keys than when they were made.

They are moved in memory each time they are loaded, and in the file by the next decision.
"""

import dataclasses
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from forklore.gate.approvals import Approvals, likeness, name_in
from forklore.gate.blocks import Cut
from forklore.model import Journal

_Value = TypeVar("_Value")


def followed(approvals: Approvals, journal: Journal) -> Approvals:
    """Where two copies of a turn became one, what was kept back of either is kept back."""
    entries = journal.entries
    moves = {old: key for key, e in entries.items() for old in e.former_keys if old not in entries}
    approvals = _renamed(approvals, moves) if moves else approvals
    approvals = _redated(approvals, journal)
    withdrawn, declined = (_shared(d, journal) for d in (approvals.withdrawn, approvals.declined))
    if withdrawn is approvals.withdrawn and declined is approvals.declined:
        return approvals
    return dataclasses.replace(approvals, withdrawn=withdrawn, declined=declined)


def with_former_places(journal: Journal, approvals: Approvals) -> Journal:
    """Only an approval says that a turn was public elsewhere. To go by the chats that hold a copy
    would let a private one leave its id on the public site."""
    moved = {
        key: replace(journal.entries[key], shown_as=keys)
        for key, keys in approvals.formerly.items()
        if key in journal.entries
    }
    return dataclasses.replace(journal, entries=journal.entries | moved) if moved else journal


def _renamed(before: Approvals, moves: Mapping[str, str]) -> Approvals:
    def rekeyed(decided: Mapping[str, _Value]) -> dict[str, _Value]:
        """Of two for one turn, that of a trimmed copy holds, or else that under its own key."""
        ranked = sorted(
            decided, key=lambda k: (k in before.cuts or k in before.parts, k not in moves)
        )
        return {moves.get(key, key): decided[key] for key in ranked}

    def restated(statement: str) -> str:
        old = name_in(statement)
        if old not in moves:
            return statement
        head, gap, text = statement.partition("\n\n")
        head = head.replace(old, moves[old], 1)
        was, now = (f"\nsession: {_session(key)}" for key in (old, moves[old]))
        return head.replace(was, now, 1) + gap + text

    def resigned(sign: str) -> str:
        words, gap, key = sign.rpartition(" ")
        return words + gap + moves.get(key, key)

    cuts: dict[str, tuple[Cut, ...]] = {}
    for name, own in before.cuts.items():
        name = moves.get(name, name)
        cuts[name] = tuple(dict.fromkeys((*cuts.get(name, ()), *own)))
    formerly = rekeyed(before.formerly)
    for old in filter(moves.__contains__, before.approved):
        key = moves[old]
        known = formerly.get(key) or (key,) * (key in before.approved)
        formerly[key] = tuple(dict.fromkeys((*known, old)))
    withdrawn = rekeyed(before.withdrawn)
    parts = rekeyed(before.parts).items()
    return dataclasses.replace(
        before,
        approved={
            k: restated(s) for k, s in rekeyed(before.approved).items() if k not in withdrawn
        },
        withdrawn=withdrawn,
        despite={restated(s): frozenset(map(resigned, each)) for s, each in before.despite.items()},
        declined=rekeyed(before.declined),
        parts={key: replace(part, name=moves.get(part.name, part.name)) for key, part in parts},
        cuts=cuts,
        formerly=formerly,
    )


def _redated(before: Approvals, journal: Journal) -> Approvals:
    """A fork can stamp its copy of the past anew. The approval of that is of the original too."""
    anew = {}
    for key, statement in before.approved.items():
        if not ((entry := journal.entries.get(key)) and entry.echoes):
            continue
        head, gap, text = statement.partition("\n\n")
        for stamp in {echo.stamp for echo in entry.echoes} - {entry.stamp}:
            if (was := f"\ndate: {stamp}\n") in head:
                anew[statement] = head.replace(was, f"\ndate: {entry.stamp}\n") + gap + text
    if not anew:
        return before
    approved = {key: anew.get(each, each) for key, each in before.approved.items()}
    despite = {anew.get(each, each): signs for each, signs in before.despite.items()}
    return dataclasses.replace(before, approved=approved, despite=despite)


def _shared(kept_back: Mapping[str, str], journal: Journal) -> Mapping[str, str]:
    """A reply that was kept back whole, and is now read in parts, is kept back in each part."""
    parts: dict[str, str] = {}
    for entry in journal.entries.values() if kept_back else ():
        first = (
            journal.entries.get(f"{entry.session}/{entry.split_from}") if entry.split_from else None
        )
        if first and kept_back.get(first.key) not in (None, "", likeness(first)):
            parts |= {first.key: likeness(first), entry.key: likeness(entry)}
    return {**kept_back, **parts} if parts else kept_back


def _session(key: str) -> str:
    return key.partition("/")[0]
