"""Letters and digests name records. On a site they point at its own members alone."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from forklore.model import Entry, Journal
from forklore.read.coverage import Coverage
from forklore.read.joining import parents_among
from forklore.site.member import Member


def pointing(journal: Journal, members: list[Member]) -> list[Member]:
    entries = [journal.entries[member.written.key] for member in members]
    if not any(entry.to or entry.last for entry in entries):
        return members
    kept = {entry.key for entry in entries}
    found = _Pointers(dataclasses.replace(journal, parents=parents_among(journal, kept)), kept)
    return [
        replace(member, to=found.addressee(entry), starts_at=found.start(entry))
        for member, entry in zip(members, entries, strict=True)
    ]


@dataclass(frozen=True)
class _Pointers:
    journal: Journal
    kept: Set[str]

    def start(self, digest: Entry) -> str:
        ends = (self._by_name.get(end, end) for end in (digest.first, digest.last))
        keys = self._coverage.between(*ends) if digest.last else ()
        return next((key for key in keys if key in self.kept), "")

    def addressee(self, letter: Entry) -> str:
        """The kept record that stands for the letter's branch, if just one can."""
        named = self._by_name.get(letter.to, letter.to)
        if named not in self.journal.entries:
            return ""
        if below := self._nearest([named]):
            return "" if below[1:] else below[0]
        while named and named not in self.kept:
            named = self.journal.parents.get(named, "")
        # A record from which kept ones go on is the past of other branches.
        return "" if not named or self._nearest(self._children[named]) else named

    def _nearest(self, keys: Iterable[str]) -> list[str]:
        """The first kept record on each way down from these."""
        found, pending = [], list(keys)
        while pending:
            if (key := pending.pop()) in self.kept:
                found.append(key)
            else:
                pending += self._children[key]
        return found

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """A private namesake must not take the place of a public record."""
        entries = self.journal.entries
        return {entries[key].name: key for key in sorted(self.kept, reverse=True)}

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for key, parent in self.journal.parents.items():
            if self.journal.entries[key].is_record:
                children[parent].append(key)
        return children

    @cached_property
    def _coverage(self) -> Coverage:
        return Coverage(self.journal)
