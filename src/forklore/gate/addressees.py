"""Whom a letter is for, as far as the public records tell."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property

from forklore.model import Entry, Journal


@dataclass(frozen=True)
class Addressees:
    journal: Journal
    public: Set[str]

    def of(self, letter: Entry) -> str:
        """The public record that stands for the letter's branch, if just one can."""
        named = self._by_name.get(letter.to, letter.to)
        if named not in self.journal.entries:
            return ""
        if below := self._nearest([named]):
            return "" if below[1:] else below[0]
        while named and named not in self.public:
            named = self.journal.parents.get(named, "")
        # A record from which public ones go on is the past of other branches.
        return "" if not named or self._nearest(self._children[named]) else named

    def _nearest(self, keys: Iterable[str]) -> list[str]:
        """The first public record on each way down from these."""
        found, pending = [], list(keys)
        while pending:
            if (key := pending.pop()) in self.public:
                found.append(key)
            else:
                pending += self._children[key]
        return found

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """A private namesake must not take a public record's letters."""
        entries = self.journal.entries
        return {entries[key].name: key for key in sorted(self.public, reverse=True)}

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for key, parent in self.journal.parents.items():
            if self.journal.entries[key].is_record:
                children[parent].append(key)
        return children
