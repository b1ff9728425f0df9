"""Why something is missing, each in one factual line, so that no gap invites a guess."""

from collections.abc import Iterator
from datetime import timedelta

from forklore.agent.heartbeat import LIBRARIAN, Heartbeat, heartbeats, hooks_of
from forklore.agent.memory import Memory
from forklore.agent.wording import clipped, span
from forklore.problems import counted
from forklore.settings import duration

_NAMED = 3


def silences(memory: Memory, only: str = "") -> list[str]:
    """A line for each author who is silent for too long, or whose heartbeat failed or is late."""
    settings = memory.settings
    found = heartbeats(memory.root)
    readable = sorted(filter(None, found.values()), key=lambda beat: beat.time)
    beats = {settings.author_id(beat.author): beat for beat in readable}
    own = settings.author_id(only)
    wanted = {name.casefold() for name in (own, "", LIBRARIAN, hooks_of(own), hooks_of(""))}
    lines = []
    for id_ in dict.fromkeys([*settings.authors, *beats]):
        if only and id_.casefold() not in wanted:
            continue
        author = settings.authors.get(id_)
        every = author.expect_every if author else None
        facts = [*_silence(memory, id_, every), *_ill_health(memory, beats.get(id_), every)]
        if facts:
            name = author.name if author else id_ or "The writer"
            name += f" ({id_})" if author and name.casefold() != id_.casefold() else ""
            effect = "What follows is unrecorded, not erased."
            effect = "Digests are missing; the records are whole." if id_ == LIBRARIAN else effect
            lines.append(f"{name}: {'; '.join(facts)}. {effect}")
    fault = "cannot be read, so that writer's health is unknown until its next heartbeat."
    return lines + [f"{file} {fault}" for file, beat in found.items() if beat is None]


def _silence(memory: Memory, author: str, every: timedelta | None) -> Iterator[str]:
    if not every:
        return
    last = memory.last(memory.written_by(author))
    expected = f"one is expected every {span(every)}"
    if last is None:
        yield f"no dated entry so far, and {expected}"
    elif memory.age(last) > every:
        since = memory.stamp(last.time, last.timed)
        yield f"no entry for {span(memory.age(last))}, since {since}, and {expected}"


def _ill_health(memory: Memory, beat: Heartbeat | None, every: timedelta | None) -> Iterator[str]:
    if beat is None:
        return
    if beat.failures:
        good = f"last good {memory.stamp(beat.last_ok)}" if beat.last_ok else "none good so far"
        yield (
            f"the heartbeat of {memory.stamp(beat.time)} failed"
            + (f' with "{clipped(beat.error)}"' if beat.error else "")
            + f" ({beat.failures:,} in a row, {good})"
        )
    every = duration(beat.every) or every
    if every and memory.now - beat.time > every:
        since = memory.stamp(beat.time)
        yield f"the heartbeat is overdue (last {since}, due every {span(every)})"


def unread(memory: Memory) -> list[str]:
    """A line for broken settings, and for the files whose entries cannot be shown."""
    lines = [
        "The settings are broken, so times without a zone are read as UTC, and a source may be "
        f"left out: {fault.file}:{fault.line}: {clipped(fault.message)}"
        for fault in memory.faults[:1]
    ]
    lost = memory.unread()
    lines += [f"Unreadable, not erased: {p.file}. {clipped(p.message)}" for p in lost[:_NAMED]]
    if more := len(lost[_NAMED:]):
        lines.append(f"Unreadable too: {counted(more, 'more file')}. `forklore check` lists them.")
    return lines
