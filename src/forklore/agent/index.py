"""The index that an agent starts its day with: a line an entry or session, within a budget."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from forklore.agent import absences, state
from forklore.agent.memory import Memory, moment
from forklore.agent.wording import clipped, gist, span
from forklore.model import Entry
from forklore.problems import counted

BUDGET = 8000
LEAST_BUDGET = 100  # the time, and how much is left out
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


def index(
    memory: Memory, budget: int = BUDGET, author: str = "", days: int | None = None
) -> Briefing:
    """The bridge, other state, then the rest from the newest."""
    entries = memory.written_by(author)
    stale = [entry for entry in entries if state.expired(entry, memory.now)]
    groups = grouped(memory, (e for e in entries if not state.expired(e, memory.now)))
    # State is what holds now, however long ago it was written.
    kept = [(k, g) for k, g in groups.items() if g[-1].state or memory.within(g[-1], days)]
    kept.sort(key=lambda pair: _rank(pair[1][-1]), reverse=True)

    notices = [_since(memory, entries, author), *absences.silences(memory, author)]
    notices += absences.unread(memory)
    if stale:
        keys = clipped(", ".join(entry.key for entry in stale))
        notices.append(f"Left out as expired state ({len(stale):,}), readable by key: {keys}")
    if others := len(memory.journal.entries) - len(entries):
        notices.append(f"Left out as not by {author}: {counted(others, 'entry', 'entries')}.")
    if older := len(groups) - len(kept):
        why = f"undated or older than {counted(days or 0, 'day')}"
        notices.append(f"Left out as {why}: {counted(older, 'line')}.")
    return fitted(memory, notices, _rows(memory, kept, budget // 2), len(kept), budget)


def fitted(
    memory: Memory, notices: list[str], rows: Iterable[Line], total: int, budget: int
) -> Briefing:
    """The time, then as much as fits, then how much did not. `rows` is read only that far."""
    now = f"Now: {memory.now:%F %a %R} {memory.settings.timezone}"
    now = now if budget > 2 * LEAST_BUDGET else f"Now: {memory.now:%F %R%z}"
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
        if not entry.is_record:
            key = entry.key
        elif entry.session:
            key = f"sessions/{entry.session}"
        else:
            key = f"days/{memory.stamp(entry.time)[:10]}"
        groups.setdefault(key, []).append(entry)
    return groups


def _rank(entry: Entry) -> tuple[bool, bool, float, int]:
    return state.is_bridge(entry), entry.state is not None, moment(entry), entry.ordinal


def _since(memory: Memory, entries: list[Entry], author: str) -> str:
    by = f" by {author}" if author else ""
    last = memory.last(entries)
    if last is None:
        return f"Last entry{by}: none {'with a past date' if entries else 'is recorded'}."
    ago = f"{span(memory.age(last))} ago"
    if not last.timed:
        days = int((memory.now.timestamp() - moment(last)) // 86400)
        ago = f"{counted(days, 'day')} ago" if days > 0 else "today"
    return f"Last entry{by}: {ago} ({memory.stamp(last.time, last.timed)})."


def _rows(memory: Memory, groups: list[tuple[str, list[Entry]]], room: int) -> Iterator[Line]:
    """`room` is for the bodies of bridges, which must not crowd out the index."""
    for key, entries in groups:
        last = entries[-1]
        date = memory.stamp(last.time, last.timed)
        if last.is_record:
            yield Line(key, date, _of_records(memory, entries), entries[0].key)
        elif not state.is_bridge(last):
            layer = f"[{last.state.layer or 'state'}] " if last.state else ""
            yield Line(key, date, layer + gist(last), key)
        elif (size := state.size(last.text)) <= room:
            room -= size
            yield Line(key, date, f"[bridge] {clipped(last.title)}".strip(), key, last.text.strip())
        else:
            note = f"(its {size:,} characters are left out for the budget; recall its key)"
            yield Line(key, date, f"[bridge] {gist(last)} {note}", key)


def _of_records(memory: Memory, records: list[Entry]) -> str:
    parents = Counter(memory.journal.parents.get(record.key) for record in records)
    forks = sum(1 for parent, children in parents.items() if parent and children > 1)
    shape = counted(len(records), "record") + (f", {counted(forks, 'fork')}" if forks else "")
    title = next((record.session_title for record in records if record.session_title), "")
    first = next((record for record in records if record.kind != "ping"), None)
    return f"[{shape}] {clipped(title) or (gist(first) if first else '(pings only)')}"
