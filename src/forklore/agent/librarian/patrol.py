"""One patrol. Whatever goes wrong, the records stay as they are, and the heartbeat says so."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from forklore.agent.create import NewEntry, save
from forklore.agent.heartbeat import LIBRARIAN, beat
from forklore.agent.librarian.answer import BadAnswer, NoAnswer, Segment, run, segments
from forklore.agent.librarian.memo import Handover, load_handover
from forklore.agent.librarian.plan import planned
from forklore.agent.stretches import run_name
from forklore.agent.workplace import Workplace
from forklore.agent.writer import Writer
from forklore.problems import Refusal, counted, error
from forklore.read.coverage import hash_of_words
from forklore.redact.redactor import redactor_for
from forklore.redact.rules import Rules
from forklore.settings import FILE
from forklore.settings.loop import Librarian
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
        handover = load_handover(place.root)
        done = Round(notices=["The last patrol was killed before its end."] * handover.under_way)
        try:
            handover.under_way = True
            handover.save(place.root)
            _round(place, wishes, folder, tell, limit, done, handover)
        except Refusal as refusal:
            done.failures.insert(0, str(refusal.problems[0]))
            raise
        except BaseException as stop:
            how = "stopped" if isinstance(stop, KeyboardInterrupt) else f"ended by {stop!r}"
            done.failures.insert(0, f"the patrol was {how}")
            raise
        finally:
            handover.under_way = False
            handover.save(place.root)
            beat(place, LIBRARIAN, next(iter(done.failures), None), wishes.every)
    return done


def _round(
    place: Workplace,
    wishes: Librarian,
    folder: Path,
    tell: Callable[[str], None],
    limit: int | None,
    done: Round,
    handover: Handover,
) -> None:
    silent = 0
    writer = Writer(LIBRARIAN, model=wishes.model or _unnamed(wishes.command))
    seconds = wishes.length("timeout").total_seconds()
    for number, request in enumerate(planned(place, wishes, done.notices, handover.failed)):
        if number == limit or silent == _GIVING_UP:
            why = "the limit is reached" if number == limit else "the command keeps failing"
            done.notices.append(f"More is left for the next patrol, since {why}.")
            break
        first, last = request.records[0].record.key, request.records[-1].record.key
        handover.failed = [key for key in handover.failed if key != first]
        try:
            answer, silent = run(wishes.command, folder, request, seconds), 0
            found = segments(answer, request)
        except (NoAnswer, BadAnswer) as fault:
            silent += isinstance(fault, NoAnswer)
            handover.failed.append(first)
            # The heartbeat is committed, and a command may print its API key as it fails.
            done.failures.append(
                f"{redactor_for(Rules()).text(str(fault))} ({run_name(first, last)})"
            )
            tell(f"Failed: {done.failures[-1]}.")
            continue
        for each in found:
            entry = _digest(each, place, wishes.redact)
            done.digests.append(place.key_of(save(place, writer, entry).file))
            tell(f"{done.digests[-1]}  {run_name(entry.first, entry.last)}  {each.title}")


def _digest(segment: Segment, place: Workplace, redacted: bool) -> NewEntry:
    first, last = segment.records[0], segment.records[-1]
    return NewEntry(
        "digest",
        _as_a_paragraph(segment.summary),
        segment.title,
        first=first.key,
        last=last.key,
        made_from=hash_of_words(segment.records) if redacted else "",
        when=last.time and last.time.astimezone(place.settings.zone),
    )


def _as_a_paragraph(summary: str) -> str:
    """It is one line, which a sign at its start would make a heading, a fence or a box."""
    return "\\" * summary.startswith(("#", ">", "```", "~~~", ":::", "- ", "* ")) + summary


def _unnamed(command: str) -> str:
    """By its program alone: the rest may hold a key."""
    words = command.split()
    with suppress(ValueError):
        words = shlex.split(command)
    program = next((word for word in words if "=" not in word), "a command")
    return f"unnamed, run by {os.path.basename(program)}"
