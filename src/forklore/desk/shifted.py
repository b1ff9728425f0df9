"""What a decision does to the addresses of public branches."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from forklore.gate.approvals import Approvals
from forklore.gate.decisions import decide_on
from forklore.gate.focus import focus
from forklore.gate.moves import followed
from forklore.gate.policy import load_policy
from forklore.gate.shifts import Shift, shifts
from forklore.gate.verdicts import is_candidate
from forklore.model import Entry, Journal
from forklore.problems import Refusal
from forklore.read.coverage import lineage_of
from forklore.support.cache import Cache


def shifted(
    root: Path, journal: Journal, cache: Cache, before: Approvals, changed: Iterable[str]
) -> tuple[Shift, ...]:
    before = followed(before, journal)
    sessions = {journal.entries[key].session for key in changed if key in journal.entries}
    touched: dict[str, list[Entry]] = {session: [] for session in sessions - {""}}
    for entry in journal.entries.values():
        if entry.session in touched and entry.is_record:
            touched[entry.session].append(entry)
    forked = (own for own in touched.values() if len(lineage_of(journal, own).branches) > 1)
    records = [entry for own in forked for entry in own]
    if not any(is_candidate(entry, before) for entry in records):
        return ()
    with suppress(Refusal):  # a withdrawal does not wait for broken rules
        policy, public = load_policy(root, cache).following(journal), []
        for each in (replace(policy, approvals=before), policy):
            keys = [entry.key for entry in records if is_candidate(entry, each.approvals)]
            public.append(decide_on(focus(journal, each, keys, cache), keys).public_keys)
        return tuple(shifts(journal, *public))
    return ()
