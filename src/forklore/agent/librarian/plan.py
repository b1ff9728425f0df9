"""What a patrol hands over, and what it keeps back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from forklore.agent.librarian.request import Request, requests
from forklore.agent.memory import load_memory
from forklore.agent.stretches import Stretch, is_kept_back, stretches
from forklore.agent.workplace import Workplace
from forklore.gate.approvals import Approvals
from forklore.gate.copies import repeated
from forklore.gate.policy import load_policy
from forklore.gate.trims import trimmed
from forklore.model import Journal
from forklore.problems import counted
from forklore.settings.loop import Librarian
from forklore.support.cache import Cache, open_cache


def planned(
    place: Workplace, wishes: Librarian, notices: list[str], failed: Sequence[str] = ()
) -> Iterator[Request]:
    """Oldest first, but those that failed before go last. `notices` gains what is left out.

    Raises a Refusal while the settings, the rules or the owner's decisions are unreadable.
    """
    with open_cache(None, jobs=1) as cache:
        policy = load_policy(place.root, cache)
        memory = load_memory(place.root, jobs=1)
        approvals = policy.following(memory.journal).approvals
        if wishes.redact:
            memory = replace(memory, journal=trimmed(memory.journal, approvals, cache))
        found = stretches(memory, wishes)
        barred = _barred(found, memory.journal, approvals, cache) if wishes.redact else set()
    ended = [
        replace(stretch, records=free)
        for stretch in found
        if stretch.ended and (free := tuple(r for r in stretch.records if r.key not in barred))
    ]
    if going := sum(not stretch.ended for stretch in found):
        notices.append(f"Not ended yet, so left: {counted(going, 'stretch', 'stretches')}.")
    records = (e for e in memory.journal.entries.values() if e.is_record and e.kind != "ping")
    if wishes.redact and (kept := sum(is_kept_back(r) or r.key in barred for r in records)):
        why = "Private, doubted, withdrawn, declined or broken"
        notices.append(f"{why}, so not handed over: {counted(kept, 'record')}.")
    if unread := len(memory.unread()):
        notices.append(f"Unreadable: {counted(unread, 'file')}. `forklore check` says why.")
    if not ended:
        notices.append(f"No stretch{wishes.since and f' since {wishes.since}'} waits for a digest.")
    turns = {key: number for number, key in enumerate(failed, 1)}
    ended.sort(key=lambda stretch: max(turns.get(record.key, 0) for record in stretch.records))
    redactor = policy.redactor if wishes.redact else None
    return (request for stretch in ended for request in requests(memory, stretch, redactor))


def _barred(found: list[Stretch], journal: Journal, approvals: Approvals, cache: Cache) -> set[str]:
    """The records that the owner turned down, or that repeat what the owner kept back."""
    records = [record for stretch in found for record in stretch.records]
    refused = (r.key for r in records if approvals.withdraws(r) or approvals.declines(r))
    repeats = repeated(records, journal, approvals, cache)
    return {*refused, *(key for key, doubts in repeats.items() if doubts)}
