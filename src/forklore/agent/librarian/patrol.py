"""One patrol. Whatever goes wrong, the records stay as they are, and the heartbeat says so."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path

from forklore.agent.create import NewEntry, create
from forklore.agent.heartbeat import LIBRARIAN, beat
from forklore.agent.librarian.answer import BadAnswer, NoAnswer, run, segments
from forklore.agent.librarian.request import Request, requests
from forklore.agent.memory import Memory, load_memory
from forklore.agent.stretches import is_kept_back, run_name, stretches
from forklore.agent.workplace import Workplace
from forklore.agent.writer import Writer
from forklore.gate.policy import load_policy
from forklore.gate.trims import trimmed
from forklore.problems import Refusal, counted, error
from forklore.redact.redactor import Redactor, redactor_for
from forklore.redact.rules import Rules
from forklore.settings import FILE
from forklore.settings.loop import Librarian, duration
from forklore.support.cache import open_cache
from forklore.support.local import locked

_GIVING_UP = 2  # requests in a row that the command did not answer


@dataclass
class Round:
    digests: list[str] = field(default_factory=list)  # keys
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        outcome = f"Wrote {counted(len(self.digests), 'digest')}."
        if self.failures:
            outcome += f" {counted(len(self.failures), 'stretch', 'stretches')} failed."
            outcome += " Their records are as they were, and the next patrol tries again."
        return "\n".join([outcome, *self.notices])


def patrol(
    place: Workplace,
    wishes: Librarian,
    folder: Path,
    tell: Callable[[str], None],
    limit: int | None,
) -> Round:
    """`tell` hears of each digest and failure as it comes. The command runs in `folder`."""
    if not wishes.command and not place.faults:
        remedy = "Give --command, or add `command:` under `librarian:`."
        raise Refusal(error(FILE, 1, "librarian", "No command is named to run a model.", remedy))
    with locked(place.root, wait=False, name="librarian.lock") as turn:
        if turn is None:
            cause = "Another patrol is under way, or .forklore/ cannot be written."
            raise Refusal(error(".forklore", 1, "librarian", cause, "Try again later."))
        try:
            done = _round(place, wishes, folder, tell, limit)
        except Refusal as refusal:
            beat(place, LIBRARIAN, str(refusal.problems[0]), wishes.every)
            raise
        except BaseException as stop:
            beat(
                place, LIBRARIAN, f"the patrol was cut short ({type(stop).__name__})", wishes.every
            )
            raise
        beat(place, LIBRARIAN, next(iter(done.failures), None), wishes.every)
    return done


def planned(place: Workplace, wishes: Librarian, notices: list[str]) -> Iterator[Request]:
    """What a patrol would hand over, oldest first. `notices` gains what it would not."""
    memory, redactor = _read(place, wishes)
    found = stretches(memory, wishes)
    if going := sum(not stretch.ended for stretch in found):
        notices.append(
            f"Not ended yet, so left for later: {counted(going, 'stretch', 'stretches')}."
        )
    records = (e for e in memory.journal.entries.values() if e.is_record and e.kind != "ping")
    if redactor and (private := sum(map(is_kept_back, records))):
        notices.append(f"Private or broken, so never handed over: {counted(private, 'record')}.")
    if unread := len(memory.unread()):
        notices.append(f"Unreadable: {counted(unread, 'file')}. `forklore check` says why.")
    ended = (stretch for stretch in found if stretch.ended)
    return (request for stretch in ended for request in requests(memory, stretch, redactor))


def _round(
    place: Workplace,
    wishes: Librarian,
    folder: Path,
    tell: Callable[[str], None],
    limit: int | None,
) -> Round:
    done, silent = Round(), 0
    writer = Writer(LIBRARIAN, model=wishes.model or _unnamed(wishes.command))
    seconds = (duration(wishes.timeout, "smhdw") or timedelta()).total_seconds()
    for number, request in enumerate(planned(place, wishes, done.notices)):
        if number == limit or silent == _GIVING_UP:
            why = "the limit is reached" if number == limit else "the command does not answer"
            done.notices.append(f"More is left for the next patrol, since {why}.")
            break
        try:
            answer, silent = run(wishes.command, folder, request, seconds), 0
            found = segments(answer, request)
        except (NoAnswer, BadAnswer) as fault:
            silent += isinstance(fault, NoAnswer)
            name = run_name(request.records[0].record.key, request.records[-1].record.key)
            # The heartbeat is committed, and a command may print its API key as it fails.
            done.failures.append(f"{name}: {redactor_for(Rules()).text(str(fault))}")
            tell(f"Failed: {done.failures[-1]}.")
            continue
        for each in found:
            when = each.last.time and each.last.time.astimezone(place.settings.zone)
            entry = NewEntry("digest", each.summary, each.title, when=when)
            file = create(place, writer, replace(entry, first=each.first.key, last=each.last.key))
            done.digests.append(place.key_of(file))
            tell(f"{done.digests[-1]}  {run_name(each.first.key, each.last.key)}  {each.title}")
    return done


def _read(place: Workplace, wishes: Librarian) -> tuple[Memory, Redactor | None]:
    """Nothing is handed over while the settings, the rules or the owner's cuts are unreadable."""
    with open_cache(None, jobs=1) as cache:
        policy = load_policy(place.root, cache)
        memory = load_memory(place.root, jobs=1)
        if not wishes.redact:
            return memory, None
        approvals = policy.following(memory.journal).approvals
        return replace(memory, journal=trimmed(memory.journal, approvals, cache)), policy.redactor


def _unnamed(command: str) -> str:
    """By its program alone: the rest may hold a key."""
    words = command.split()
    with suppress(ValueError):
        words = shlex.split(command)
    program = next((word for word in words if "=" not in word), "a command")
    return f"unnamed, run by {os.path.basename(program)}"
