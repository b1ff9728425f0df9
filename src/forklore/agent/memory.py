"""What an agent can recall: the journal's entries at one moment, and what could not be read."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from forklore.agent.workplace import open_workplace
from forklore.model import Entry, Journal, instant
from forklore.problems import Problem
from forklore.read.journal import read_journal
from forklore.settings import Settings
from forklore.support.cache import open_cache
from forklore.support.local import locked

# Clocks differ by this much without either being wrong.
CLOCK_SLACK = timedelta(minutes=5)
_PASSED_OVER = ("skipped", "symlink")


@dataclass(frozen=True)
class Memory:
    root: Path
    settings: Settings
    journal: Journal
    now: datetime
    faults: tuple[Problem, ...] = ()  # of the settings

    def authors(self, entry: Entry) -> list[str]:
        """Ids. Where the settings know one author only, unsigned entries are that author's."""
        if not entry.author:
            return list(self.settings.authors) if len(self.settings.authors) == 1 else []
        names = {entry.author, *entry.author.split(", ")}
        return [self.settings.author_id(name) for name in names]

    def written_by(self, author: str) -> list[Entry]:
        """All entries, if `author` is empty."""
        entries = self.journal.entries.values()
        if not author:
            return list(entries)
        wanted = self.settings.author_id(author).casefold()
        one_each = {entry.author: entry for entry in entries}
        theirs = {n for n, e in one_each.items() if wanted in map(str.casefold, self.authors(e))}
        return [entry for entry in entries if entry.author in theirs]

    def last(self, entries: Iterable[Entry]) -> Entry | None:
        """An entry dated in the future would hide every silence until then, so it is skipped."""
        limit = (self.now + CLOCK_SLACK).timestamp()
        past = [entry for entry in entries if entry.when and moment(entry) <= limit]
        return max(reversed(past), key=moment, default=None)

    def age(self, entry: Entry) -> timedelta:
        """The least that it can be: an entry with only a date may be from the end of that day."""
        seconds = self.now.timestamp() - moment(entry) - (0 if entry.timed else 86400)
        return timedelta(seconds=max(0, seconds))

    def within(self, entry: Entry, days: int | None) -> bool:
        return days is None or (bool(entry.when) and self.age(entry).days < days)

    def stamp(self, time: datetime | None, timed: bool = True) -> str:
        if time is None:
            return "undated"
        return f"{time.astimezone(self.settings.zone):%F %R}" if timed else f"{time:%F}"

    def unread(self) -> list[Problem]:
        """For each file that gave no entry although it may hold some, the reason."""
        lost = [p for p in self.journal.problems if p.severity == "error" or p.code in _PASSED_OVER]
        read = {entry.source for entry in self.journal.entries.values()} if lost else set()
        return list({p.file: p for p in lost if p.file not in read}.values())


def moment(entry: Entry) -> float:
    """A sort key that puts undated entries first."""
    return instant(entry.when, float("-inf"))


def load_memory(start: Path, jobs: int | None = None) -> Memory:
    """Needs neither rules nor approvals, so broken ones cannot take an agent's memory away."""
    place = open_workplace(start)
    # If a build holds the cache, do without it and do not wait.
    with locked(place.root, wait=False) as local, open_cache(local, jobs) as cache:
        journal = read_journal(place.root, place.settings, cache)
    return Memory(place.root, place.settings, journal, place.now(), place.faults)
