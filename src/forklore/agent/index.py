"""The index that an agent starts its day with: a line an entry or session, within a budget."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from forklore.agent import absences, state
from forklore.agent.budgets import BUDGET, LEAST_BUDGET
from forklore.agent.clock import time_line
from forklore.agent.heartbeat import LIBRARIAN, last_beat
from forklore.agent.memory import Memory, moment
from forklore.agent.stretches import run_name, stretches
from forklore.agent.wording import clipped, gist, span
from forklore.model import Entry
from forklore.problems import Refusal, counted, first_few

_TO_A_STOP = re.compile(r".*(?:[\n。！？]|[.!?] )", re.DOTALL)
_HINT = " Raise --budget, or use --search or a key."


@dataclass(frozen=True)
class Line:
    key: str
    date: str
    gist: str
    entry: str = ""  # the key of the entry to link to
    body: str = ""  # a bridge is read whole

    def __str__(self) -> str:
        line = f"{self.key} | {self.date} | {self.gist}"
        return f"{line}\n{self.body}\n" if self.body else line


@dataclass(frozen=True)
class Briefing:
    head: tuple[str, ...]
    rows: tuple[Line, ...]
    foot: tuple[str, ...]

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in (*self.head, *self.rows, *self.foot))


def most_lines(budget: int) -> int:
    return budget // len("k | 2026-03-09 | x")


def index(
    memory: Memory,
    budget: int = BUDGET,
    author: str = "",
    days: int | None = None,
    reader: str = "",
    news: Sequence[str] = (),
) -> Briefing:
    """The bridge, other state, then the rest from the newest.

    `author` chooses the entries, and `reader` is who asks. `news` goes above them.
    """
    entries = memory.written_by(author)
    stale = [entry for entry in entries if state.expired(entry, memory.now)]
    groups = grouped(memory, (e for e in entries if not state.expired(e, memory.now)))
    # State is what holds now, however long ago it was written.
    kept = [(k, g) for k, g in groups.items() if g[-1].state or memory.within(g[-1], days)]
    reader = author or reader
    own = memory.written_by(reader)
    # Another author's bridge is no hand-over to this one.
    foreign = {e.key for e in entries if e.state and e.author} - {e.key for e in own if e.state}
    kept.sort(key=lambda pair: _rank(pair[1][-1], foreign), reverse=True)

    notices = [_since(memory, own, reader), *news, *absences.silences(memory, author)]
    notices += absences.unread(memory)
    gaps = _undigested(memory, groups, notices)
    if stale:
        keys = clipped(", ".join(entry.key for entry in stale))
        notices.append(f"Left out as expired state ({len(stale):,}), readable by key: {keys}")
    if others := len(memory.journal.entries) - len(entries):
        notices.append(f"Left out as not by {author}: {counted(others, 'entry', 'entries')}.")
    if older := len(groups) - len(kept):
        why = f"undated or older than {counted(days or 0, 'day')}"
        notices.append(f"Left out as {why}: {counted(older, 'line')}.")
    rows = _rows(memory, kept, budget // 2, foreign, gaps)
    return fitted(memory, notices, rows, len(kept) + sum(memory.journal.spared.values()), budget)


def fitted(
    memory: Memory, notices: list[str], rows: Iterable[Line], total: int, budget: int
) -> Briefing:
    """The time, then as much as fits, then how much did not. `rows` is read only that far."""
    now = time_line(memory.now) if budget > 2 * LEAST_BUDGET else f"Now: {memory.now:%F %R%z}"
    room = budget - len(now) - 1
    head: list[str] = []
    shown: list[Line] = []
    for notice in notices:
        if len(notice) >= room:
            break
        head.append(notice)
        room -= len(notice) + 1
    for row in rows if len(head) == len(notices) else ():
        if len(str(row)) >= room:
            break
        shown.append(row)
        room -= len(str(row)) + 1
    while len(shown) < total or len(head) < len(notices):
        foot = f"Left out for the budget: {total - len(shown):,} of {counted(total, 'line')}"
        hidden = len(notices) - len(head)
        foot += f", {counted(hidden, 'notice')}." if hidden else "."
        foot += _HINT if budget > 5 * LEAST_BUDGET else ""
        if len(foot) < room or not (shown or head):
            return Briefing((now, *head), tuple(shown), (foot,))
        room += len(str(shown.pop() if shown else head.pop())) + 1
    return Briefing((now, *head), tuple(shown), ())


def grouped(memory: Memory, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Oldest first: an entry alone, a session's records, or a day's records without one."""
    groups: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=moment):
        key = memory.coverage.home(entry) if entry.is_record else entry.key
        groups.setdefault(key, []).append(entry)
    return groups


def _rank(entry: Entry, foreign: set[str]) -> tuple[bool, bool, float, int]:
    first = state.is_bridge(entry) and entry.key not in foreign
    return first, entry.state is not None, moment(entry), entry.ordinal


def _undigested(memory: Memory, homes: Container[str], notices: list[str]) -> dict[str, list[str]]:
    """By session or day, the stretches with no digest. Without a librarian, that is no news."""
    wishes = memory.settings.librarian
    if not (wishes.command or memory.coverage.digests or last_beat(memory.root, LIBRARIAN)):
        return {}
    try:
        found = [stretch for stretch in stretches(memory, wishes) if stretch.home in homes]
    except Refusal as refusal:
        notices.append(f"Which stretches have no digest is not known: {refusal}")
        return {}
    gaps: dict[str, list[str]] = {}
    for stretch in reversed(found):
        gaps.setdefault(stretch.home, []).append(f"{stretch}{' (going on)' * (not stretch.ended)}")
    if found:
        count = counted(len(found), "stretch", "stretches")
        notices.append(f"No digest yet: {count}, named on their lines. Their records are whole.")
    return gaps


def _since(memory: Memory, entries: list[Entry], author: str) -> str:
    by = f" by {author}" if author else ""
    # A conversation that a hook has kept is its author's, but is nothing that they wrote down.
    last = memory.last(entries := [e for e in entries if not (author and memory.host_of(e))])
    if last is None:
        return f"Last entry{by}: none {'with a past date' if entries else 'is recorded'}."
    ago = f"{span(memory.age(last))} ago"
    if not last.timed:
        days = int((memory.now.timestamp() - moment(last)) // 86400)
        ago = f"{counted(days, 'day')} ago" if days > 0 else "today"
    return f"Last entry{by}: {ago} ({memory.stamp(last.time, last.timed)})."


def _rows(
    memory: Memory,
    groups: list[tuple[str, list[Entry]]],
    room: int,
    foreign: set[str],
    gaps: dict[str, list[str]],
) -> Iterator[Line]:
    """`room` is for the bodies of bridges, which must not crowd out the index."""
    for key, entries in groups:
        last = entries[-1]
        date = memory.stamp(last.time, last.timed)
        if last.is_record:
            missing = f" [no digest yet: {first_few(gaps[key])}]" if key in gaps else ""
            yield Line(key, date, _of_records(memory, entries) + missing, entries[0].key)
        elif last.last:
            yield Line(key, date, f"[digest of {_covered(memory, last)}] {gist(last)}", key)
        elif last.state and key in foreign:
            yield Line(
                key, date, f"[{last.state.layer or 'state'} of {last.author}] {gist(last)}", key
            )
        elif not state.is_bridge(last):
            layer = f"[{last.state.layer or 'state'}] " if last.state else ""
            yield Line(key, date, layer + gist(last), key)
        elif (size := state.size(last.text)) <= room:
            room -= size
            yield Line(key, date, f"[bridge] {clipped(last.title)}".strip(), key, last.text.strip())
        else:
            # What is to be read first stands at the top.
            top = _TO_A_STOP.match(last.text.strip()[:room])
            opening = top[0].rstrip() if top else ""
            room -= len(opening)
            rest = f"the last {size - len(opening):,} of its" if opening else "its"
            note = f"({rest} {size:,} characters are left out for the budget; recall its key)"
            yield Line(key, date, f"[bridge] {gist(last)} {note}", key, opening)


def _covered(memory: Memory, digest: Entry) -> str:
    """In few words where the ids are long: the digest itself names both ends."""
    records, name = memory.coverage.digests[digest.key], run_name(digest.first, digest.last)
    if not records:
        return "records that are missing"
    home = memory.coverage.home(memory.journal.entries[records[0]])
    return name if len(name) <= 60 else f"{counted(len(records), 'record')} in {home}"


def _of_records(memory: Memory, records: list[Entry]) -> str:
    parents = Counter(memory.journal.parents.get(record.key) for record in records)
    forks = sum(1 for parent, children in parents.items() if parent and children > 1)
    shape = counted(len(records), "record") + (f", {counted(forks, 'fork')}" if forks else "")
    shape += f", of {host}" if (host := memory.host_of(records[-1])) else ""
    title = next((record.session_title for record in records if record.session_title), "")
    first = next((record for record in records if record.kind != "ping"), None)
    return f"[{shape}] {clipped(title) or (gist(first) if first else '(pings only)')}"
