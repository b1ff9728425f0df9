"""Where a new record stands in its session. Parents resolve as they do in `read.joining`.

A session may hold 100,000 records, so times are parsed only where an answer needs them.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from itertools import pairwise

from forklore.read.log.headers import Header
from forklore.read.log_syntax import NO_PARENT

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Chain:
    """A record is its number in the order of files and lines."""

    zone: tzinfo
    headers: list[Header]
    files: list[str]
    numbers: dict[bytes, int]
    namesakes: dict[bytes, list[int]]  # only for ids that several records share, oldest first

    def time(self, record: int) -> datetime:
        """In UTC, where the hour that a change of clocks repeats is in order."""
        try:
            time = datetime.fromisoformat(self.headers[record][0].decode())
            return (time if time.tzinfo else time.replace(tzinfo=self.zone)).astimezone(UTC)
        except (ValueError, OverflowError):
            return _NEVER

    def place(self, record: int) -> tuple[datetime, int]:
        return self.time(record), record

    def id(self, record: int) -> str:
        """As it is written. Where sessions meet, a label in front tells namesakes apart."""
        return _id(self.headers[record]).decode().rpartition(" ")[2]

    def key(self, record: int, session: str) -> str:
        label, _, id_ = _id(self.headers[record]).decode().rpartition(" ")
        return label or f"{session}/{id_}"

    def meets(self, other: "Chain") -> bool:
        """Whether a record of either may have its parent in the other."""
        pairs = ((self, other), (other, self)) if other.headers else ()
        return any(header[2] in b.numbers for a, b in pairs for header in a.headers)

    def named(self, id_: str) -> int | None:
        """The latest record with this id."""
        key = id_.encode()
        found = self.namesakes[key][-1] if key in self.namesakes else self.numbers.get(key)
        return None if found is None or self.time(found) == _NEVER else found

    def latest(self) -> int | None:
        written = [header[0][:10] for header in self.headers]
        # Offsets can put a later record under an earlier date, but by two dates at most.
        days = set(sorted(set(written))[-3:])
        return max(
            (n for n, day in enumerate(written) if day in days), key=self.place, default=None
        )

    def parent(self, record: int) -> int | None:
        wanted = self.headers[record][2]
        if shared := self.namesakes.get(wanted):
            return shared[max(0, bisect_left(shared, self.place(record), key=self.place) - 1)]
        return self.numbers.get(wanted)

    def depth(self, record: int) -> int:
        """The records from the start of its strand to this one."""
        headers, numbers, namesakes = self.headers, self.numbers, self.namesakes
        at: int | None = record
        for depth in range(len(headers)):  # bounded, for a log may hold a cycle
            if at is None:
                return depth
            at = self.parent(at) if namesakes else numbers.get(headers[at][2])
        return len(headers)

    def ancestry(self, record: int) -> Iterator[int]:
        """The record, and then its ancestors."""
        for _ in self.headers:  # bounded, for a log may hold a cycle
            yield record
            if (parent := self.parent(record)) is None:
                return
            record = parent

    def branch(self, record: int) -> Iterator[int]:
        """Those, as far up as each is the oldest of its siblings."""
        counts = Counter(header[2] for header in self.headers)
        yield record
        for child, parent in pairwise(self.ancestry(record)):
            arms = self.children(parent) if counts[self.headers[child][2]] > 1 else [child]
            if self.id(min(arms, key=self.place)) != self.id(child):
                return
            yield parent

    def children(self, record: int) -> list[int]:
        wanted, time = _id(self.headers[record]), self.time(record)
        found = [
            n
            for n in [n for n, header in enumerate(self.headers) if header[2] == wanted]
            # By time, since a log that is there twice holds the same parent twice.
            if (parent := self.parent(n)) is not None and self.time(parent) == time
        ]
        if not self.headers[record][1]:  # an unchained record leads to the next, or to the chain
            found += [
                n
                for n, (_, id_, parent_id) in enumerate(self.headers)
                if (
                    parent_id.decode().lower() in NO_PARENT
                    if id_
                    else self.place(n) > (time, record)
                )
            ][:1]
        return found


def chain_of(found: Iterable[tuple[str, list[Header]]], zone: tzinfo) -> Chain:
    headers: list[Header] = []
    files: list[str] = []
    for file, some in found:
        headers += some
        files += [file] * len(some)
    ids = [header[1] or _id(header) for header in headers]
    chain = Chain(zone, headers, files, dict(zip(ids, range(len(ids)), strict=True)), {})
    if len(chain.numbers) < len(ids):
        counts = Counter(ids)
        for n in sorted((n for n, id_ in enumerate(ids) if counts[id_] > 1), key=chain.place):
            chain.namesakes.setdefault(ids[n], []).append(n)
    return chain


def _id(header: Header) -> bytes:
    time, id_, _ = header
    return id_ or time[:10].replace(b"-", b"") + b"-" + time[11:19].replace(b":", b"")
