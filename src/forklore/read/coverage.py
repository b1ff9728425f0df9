"""The lines that records stand in, and which of them each digest covers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cached_property
from hashlib import sha256

from forklore.lineage import Descent, Lineage, trace
from forklore.model import Entry, Journal, instant
from forklore.problems import Problem, warning


def lineage_of(journal: Journal, members: Iterable[Entry]) -> Lineage:
    """Of one session."""
    records = sorted((e for e in members if e.is_record), key=lambda entry: instant(entry.when))
    return trace([Descent(e.key, journal.parent_of(e.key), e.chained) for e in records])


def hash_of_words(records: Iterable[Entry]) -> str:
    """Of their open text, and of the doubts around it. Digests and approvals store it."""
    read = (record.as_read for record in records)
    said = (
        "".join(each.open_text.split()) + "".join(sorted(doubt.sign for doubt in each.doubts))
        for each in read
    )
    return sha256("\n".join(said).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Coverage:
    journal: Journal
    zone: tzinfo = UTC  # of its days, on which no digest depends

    @cached_property
    def lineages(self) -> dict[str, Lineage]:
        """By the key of a session or a day. A day's records without a session are one branch."""
        groups: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.journal.entries.values():
            if entry.is_record:
                groups[self.home(entry)].append(entry)
        return {
            home: lineage_of(self.journal, own) if own[0].session else _in_time(own)
            for home, own in groups.items()
        }

    def home(self, record: Entry) -> str:
        if record.session or not record.time:
            return f"sessions/{record.session}"
        return f"days/{record.time.astimezone(self.zone):%F}"

    @cached_property
    def digests(self) -> dict[str, list[str]]:
        """Each digest's records, oldest first. It has none unless its first leads to its last."""
        entries = self.journal.entries.values()
        return {entry.key: self.between(entry.first, entry.last) for entry in entries if entry.last}

    def problems(self) -> Iterator[Problem]:
        for key in (key for key, records in self.digests.items() if not records):
            entry = self.journal.entries[key]
            cause = f"No branch leads from {entry.first} to {entry.last}, so this covers nothing."
            remedy = "Mend `first` and `last`, or remove it and the next patrol writes another."
            yield warning(entry.source, entry.line, "digest", cause, remedy)

    @cached_property
    def _by_any_key(self) -> dict[str, Entry]:
        """A turn's key changes when the chat that it was forked from joins the journal."""
        entries = self.journal.entries
        former = {old: e for e in entries.values() for old in e.former_keys}
        return former | {echo.key: e for e in entries.values() for echo in e.echoes} | entries

    @cached_property
    def _sessionless(self) -> Lineage:
        entries = self.journal.entries.values()
        return _in_time([entry for entry in entries if entry.is_record and not entry.session])

    def between(self, first: str, last: str) -> list[str]:
        start, end = self._by_any_key.get(first), self._by_any_key.get(last)
        if not (start and end and end.is_record):
            return []
        way = []
        lineage = self.lineages[self.home(end)] if end.session else self._sessionless
        for key in lineage.ancestry(end.key):
            way.append(key)
            if key == start.key:
                return way[::-1]
        return []


def _in_time(records: list[Entry]) -> Lineage:
    records = sorted(records, key=lambda entry: instant(entry.when))
    return trace([Descent(entry.key, chained=False) for entry in records])
