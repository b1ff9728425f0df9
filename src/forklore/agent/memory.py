"""What an agent can recall: the journal's entries at one moment, and what could not be read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial
from pathlib import Path

from forklore.agent.visits import Visit, visits
from forklore.agent.workplace import Workplace, open_workplace
from forklore.model import Entry, Journal, instant
from forklore.problems import Problem
from forklore.read.coverage import Coverage
from forklore.read.glances import Glance, Sparing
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

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(self.journal, self.settings.zone)

    @cached_property
    def visits(self) -> list[Visit]:
        return visits(self.root)

    @cached_property
    def _hosts(self) -> dict[str, str]:
        return {visit.copy: visit.author for visit in self.visits}

    def host_of(self, entry: Entry) -> str:
        """For a turn that a hook has kept, the author whose conversation it was."""
        return self._hosts.get(entry.source, "") if entry.kind == "turn" else ""

    def authors(self, entry: Entry) -> list[str]:
        """Ids. Where the settings know one author only, unsigned entries are that author's."""
        if host := self.host_of(entry):
            return [self.settings.author_id(entry.author), host]
        if not entry.author:
            return list(self.settings.authors) if len(self.settings.authors) == 1 else []
        names = {entry.author, *entry.author.split(", ")}
        return [self.settings.author_id(name) for name in names]

    def written_by(self, author: str) -> list[Entry]:
        """With the digests of their records. All entries, if `author` is empty."""
        entries = self.journal.entries.values()
        if not author:
            return list(entries)
        wanted = self.settings.author_id(author).casefold()
        one_each = {_byline(entry): entry for entry in entries}
        theirs = {n for n, e in one_each.items() if wanted in map(str.casefold, self.authors(e))}
        own = {entry.key for entry in entries if _byline(entry) in theirs}
        return [entry for entry in entries if entry.key in own or entry.last in own]

    def last(self, entries: Iterable[Entry]) -> Entry | None:
        """An entry dated in the future would hide every silence until then, so it is skipped."""
        limit = (self.now + CLOCK_SLACK).timestamp()
        past = [
            entry for entry in entries if entry.when and not entry.last and moment(entry) <= limit
        ]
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


def _byline(entry: Entry) -> tuple[str, str]:
    return entry.author, entry.source if entry.kind == "turn" else ""


def moment(entry: Entry) -> float:
    """A sort key that puts undated entries first."""
    return instant(entry.when, float("-inf"))


def load_memory(start: Path, jobs: int | None = None, newest: int | None = None) -> Memory:
    """Needs neither rules nor approvals, so broken ones cannot take an agent's memory away.

    With `newest`, prose may be left out but for that many files, and each author's last.
    """
    place = open_workplace(start)
    return memory_of(place, jobs, partial(_old, place, newest) if newest else lambda _: ())


def memory_of(place: Workplace, jobs: int | None, sparing: Sparing) -> Memory:
    # Another agent is soon done with the cache. If a build holds it, do without.
    with locked(place.root, wait=False, patience=1) as local, open_cache(local, jobs) as cache:
        journal = read_journal(place.root, place.settings, cache, sparing)
    return Memory(place.root, place.settings, journal, place.now(), place.faults)


def _old(place: Workplace, newest: int, files: Mapping[str, Glance]) -> list[str]:
    now, sources = place.now().timestamp(), place.settings.sources
    past = [file for file, each in files.items() if float("-inf") < each.newest <= now]
    past.sort(key=lambda file: files[file].newest)
    several = len(sources.folders) > 1  # each may give its files another author
    last = {(files[file].author, several and sources.folder_of(file)): file for file in past}
    kept = set(last.values())
    line = files[past[-newest]].newest if len(past) > newest else float("-inf")
    return [file for file in past if files[file].newest < line and file not in kept]
