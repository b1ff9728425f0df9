"""Approving a digest may publish what its records said, even those that are not public."""

from collections.abc import Iterable

from forklore.gate.decisions import decide_on
from forklore.gate.focus import focus
from forklore.gate.policy import Policy
from forklore.model import Doubt, Entry, Journal
from forklore.problems import counted, first_few
from forklore.read.coverage import Coverage
from forklore.support.cache import Cache


def unpublished_records(
    journal: Journal, policy: Policy, entries: Iterable[Entry], cache: Cache
) -> dict[str, set[str]]:
    """By the key of each digest among `entries`."""
    coverage = Coverage(journal)
    covered = {e.key: coverage.between(e.first, e.last) for e in entries if e.last}
    keys = {key for own in covered.values() for key in own if journal.entries[key].kind != "ping"}
    public = decide_on(focus(journal, policy, keys, cache), keys).public_keys if keys else set()
    return {digest: (keys - public).intersection(own) for digest, own in covered.items()}


def doubt_of(digest: Entry, unpublished: set[str]) -> tuple[Doubt, ...]:
    """Only at the desk: in the gate, private records would decide on a public digest."""
    count, names = counted(len(unpublished), "record"), first_few(sorted(unpublished))
    cause = f"It sums up {count} that the public site does not hold: {names}."
    return (Doubt(digest.line, cause),) if unpublished else ()
