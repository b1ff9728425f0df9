"""Approving a digest may publish what its records said, even those that are not public."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

from forklore.gate.decisions import decide_on
from forklore.gate.digests import sign_of_retelling
from forklore.gate.focus import focus
from forklore.gate.policy import Policy
from forklore.model import Doubt, Entry, Journal
from forklore.problems import counted, first_few
from forklore.read.coverage import Coverage, hash_of_words
from forklore.support.cache import Cache


@dataclass(frozen=True)
class Retelling:
    """A digest and its records. `joining` are the keys that are approved together with it."""

    digest: Entry
    records: list[Entry]
    public: Set[str]

    def doubts(self, joining: Set[str]) -> Iterator[Doubt]:
        """Only at the desk: in the gate, private records would decide on a public digest."""
        if kept := sorted({record.key for record in self.records} - self.public - joining):
            count, names = counted(len(kept), "record"), first_few(kept)
            cause = f"It sums up {count} that the public site does not hold: {names}."
            yield Doubt(self.digest.line, cause)
        elif self.digest.made_from != hash_of_words(self.records):
            cause = "Its records have changed since it was made, or its model saw them unredacted."
            yield Doubt(self.digest.line, cause)

    def signs(self, joining: Set[str]) -> set[str]:
        public = (each for each in self.records if each.key in self.public or each.key in joining)
        return set(map(sign_of_retelling, public))


def retellings(
    journal: Journal, policy: Policy, entries: Iterable[Entry], cache: Cache
) -> dict[str, Retelling]:
    """By the key of each digest among `entries`."""
    coverage, every = Coverage(journal), journal.entries
    covered = {e.key: coverage.between(e.first, e.last) for e in entries if e.last}
    keys = {key for own in covered.values() for key in own if every[key].kind != "ping"}
    public = decide_on(focus(journal, policy, keys, cache), keys).public_keys if keys else set()
    return {
        key: Retelling(every[key], [every[each] for each in own if each in keys], public)
        for key, own in covered.items()
    }
