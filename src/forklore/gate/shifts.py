"""Which public branches change their address when records are published or taken down.

A branch's address is its first public record's, and the oldest public arm continues the branch
above it. So one more public record can hand an address to another branch.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from forklore.gate.members import public_descents
from forklore.lineage import Descent, Lineage, trace
from forklore.model import Entry, Journal, instant
from forklore.read.joining import placed_among


@dataclass(frozen=True)
class Shift:
    old: str  # an address
    new: str
    reused: bool  # the old address shows another branch now
    replaces: bool  # the new address showed another branch

    def __str__(self) -> str:
        said = f"The branch at /{self.old} moves to /{self.new}"
        said += ", where another branch was" * self.replaces
        return (
            f"{said}. Links to the old address {'show another branch' if self.reused else 'break'}."
        )


def shifts_in(
    before: Mapping[str, Sequence[str]], after: Lineage, addresses: Mapping[str, str]
) -> Iterator[Shift]:
    """`before` has the records at each old address. `addresses` has those of the new branches."""
    for old, keys in before.items() if len(before) > 1 or len(addresses) > 1 else ():
        last = next((key for key in reversed(keys) if key in after.branch_of), "")
        if last and (new := addresses[after.branch_of[last]]) != old:
            yield Shift(old, new, old in addresses.values(), new in before)


def shifts(journal: Journal, before: Set[str], after: Set[str]) -> list[Shift]:
    """Between two sets of public keys."""
    changed = [journal.entries[key] for key in before ^ after if key in journal.entries]
    sessions = {entry.session for entry in changed if entry.is_record and entry.session}
    if not sessions:
        return []
    old, new = (_lineages(journal, keys, sessions) for keys in (before, after))
    found: list[Shift] = []
    for session in sorted(old.keys() & new.keys()):
        addresses = {
            key: f"sessions/{session}/{journal.entries[key].id}/"
            for key in (*old[session].branches, *new[session].branches)
        }
        was = {addresses[name]: keys for name, keys in old[session].branches.items()}
        found += shifts_in(was, new[session], {k: addresses[k] for k in new[session].branches})
    return found


def _lineages(journal: Journal, keys: Set[str], sessions: Set[str]) -> dict[str, Lineage]:
    journal = placed_among(journal, keys)
    own = [e for key, e in journal.entries.items() if e.session in sessions and key in keys]
    own.sort(key=lambda entry: instant(entry.when, float("-inf")))
    descents = public_descents(journal, {entry.key for entry in own})
    records: dict[str, list[Entry]] = defaultdict(list)
    for entry in (entry for entry in own if entry.is_record):
        records[entry.session].append(entry)
    return {
        session: trace([Descent(e.key, descents.get(e.key, [None])[0], e.chained) for e in each])
        for session, each in records.items()
    }
