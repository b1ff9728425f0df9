"""Runs of records that no digest covers. Whether one has ended is told from the files alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from forklore.agent.memory import Memory, moment
from forklore.lineage import Lineage
from forklore.model import Entry, Mark
from forklore.problems import Refusal, error, errors
from forklore.read.dates import BadDate, whole_date
from forklore.settings import FILE
from forklore.settings.loop import Librarian


@dataclass(frozen=True)
class Stretch:
    home: str  # the key of its session or its day
    records: tuple[Entry, ...]  # that have words to hand over; there is at least one
    ended: bool

    def __str__(self) -> str:
        return run_name(self.records[0].key, self.records[-1].key)


def run_name(first: str, last: str) -> str:
    """As `recall` takes it."""
    session, _, id_ = last.rpartition("/")
    return (
        first if first == last else f"{first}..{id_ if first.startswith(f'{session}/') else last}"
    )


def is_kept_back(record: Entry) -> bool:
    """Its author made it private or may have meant to, in whole or in part."""
    unsure = record.doubts or errors(record.flaws) or record.disclosed
    return record.mark in (Mark.PRIVATE, Mark.BROKEN) or bool(unsure)


def stretches(memory: Memory, wishes: Librarian) -> list[Stretch]:
    """Oldest first. None crosses a fork, so that a digest is true of every branch that shows it."""
    entries, coverage = memory.journal.entries, memory.coverage
    since, idle = _since(memory, wishes.since), wishes.length("idle")
    done = {key for keys in coverage.digests.values() for key in keys}
    closed = {visit.copy for visit in memory.visits if visit.ended}
    found = []
    for home, lineage in coverage.lineages.items():
        for keys in lineage.branches.values():
            for run in _runs([entries[key] for key in keys], done, idle):
                last = run[-1]
                ended = last.key != keys[-1] or last.then_compacted or last.source in closed
                ended = ended or memory.now.timestamp() - moment(last) >= idle.total_seconds()
                for piece in _between_forks(run, lineage):
                    said = (r for r in piece if r.kind != "ping" and moment(r) >= since)
                    wanted = tuple(r for r in said if not (wishes.redact and is_kept_back(r)))
                    found += [Stretch(home, wanted, ended)] if wanted else []
    return sorted(found, key=lambda stretch: moment(stretch.records[0]))


def _runs(branch: list[Entry], done: set[str], idle: timedelta) -> Iterator[list[Entry]]:
    """A silence, a compaction or a digest parts two runs."""
    run: list[Entry] = []
    pause = max(idle, timedelta(minutes=30)).total_seconds()
    for record in branch:
        parted = record.key in done or record.compacted
        if run and (parted or moment(record) - moment(run[-1]) >= pause):
            yield run
            run = []
        run += [] if record.key in done else [record]
    yield from [run] * bool(run)


def _between_forks(run: list[Entry], lineage: Lineage) -> Iterator[list[Entry]]:
    ends = [n for n, record in enumerate(run, 1) if record.key in lineage.forks]
    return (run[start:end] for start, end in zip([0, *ends], [*ends, len(run)], strict=True))


def _since(memory: Memory, written: str) -> float:
    try:
        zone = memory.settings.zone
        return whole_date(written, zone).time.timestamp() if written else float("-inf")
    except BadDate as bad:
        remedy = "Write the librarian's `since` as 2026-02-03 or 2026-02-03 21:00."
        raise Refusal(error(FILE, 1, "settings", str(bad), remedy)) from None
