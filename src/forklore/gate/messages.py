"""What the owner is told of flaws and doubts, which depends on each entry's verdict."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from forklore.gate.evidence import Evidence
from forklore.gate.verdicts import Status, Verdict, is_of_extent
from forklore.model import Entry
from forklore.problems import Problem, errors, first_few, warning

_NAMED = 3


def reported_flaws(entry: Entry, verdict: Verdict, flaws: Sequence[Problem]) -> Iterator[Problem]:
    for flaw in flaws:
        settles = flaw.severity == "error" and is_of_extent(flaw)
        if settles and verdict.status in (Status.APPROVED, Status.WITHDRAWN):
            continue
        if settles and verdict.status is Status.HELD:
            remedy = f"To publish the entry with nothing more cut, run `{_approval(entry.key)}`."
            yield replace(flaw, message=f"{flaw.message} {remedy}")
        elif verdict.public or verdict.status in (Status.HELD, Status.WAITING, Status.BROKEN):
            yield flaw
        else:  # it has no public text to be uncertain of
            yield replace(flaw, severity="warning")


def held_warnings(evidence: Evidence, verdicts: Mapping[str, Verdict]) -> Iterator[Problem]:
    """One for each doubt that comes first in an entry, however many entries of a file it holds.

    An undecided name is one doubt in all files.
    """
    held: dict[object, list[str]] = defaultdict(list)
    for key, entry in evidence.journal.entries.items():
        if verdicts[key].status is Status.HELD and not errors(evidence.flaws(entry)):
            doubt = verdicts[key].doubts[0]
            of_a_name = doubt in evidence.name_doubts.get(key, ())
            held[doubt.cause if of_a_name else (entry.source, doubt)].append(key)
    for keys in held.values():
        source, doubt = evidence.journal.entries[keys[0]].source, verdicts[keys[0]].doubts[0]
        if len(keys) > 1:
            cause = f"{len(keys):,} entries are held ({first_few(keys)}). {doubt.cause}"
            remedy = "Approve each by its key, or the file with --despite-doubts, or withdraw them."
        else:
            lines = sorted({other.line for other in verdicts[keys[0]].doubts} - {doubt.line})
            more = f" See also line {', '.join(map(str, lines[:_NAMED]))}." if lines else ""
            cause = f"The entry is held. {doubt.cause}{more}"
            remedy = f"To publish it as it stands, run `{_approval(keys[0])}`; else withdraw it."
        yield warning(source, doubt.line, "doubt", cause, remedy)


def _approval(key: str) -> str:
    return f"forklore approve {as_argument(key)}"


def as_argument(key: str) -> str:
    """For a shell, and for the command that would take a leading hyphen as a flag."""
    return "-- " * key.startswith("-") + shlex.quote(key)


def old_approvals(evidence: Evidence, verdicts: Mapping[str, Verdict]) -> Iterator[Problem]:
    """An approval of version 1 stands, but the owner may never have been shown these."""
    if evidence.policy.approvals.version != "1":
        return
    for key, entry in evidence.journal.entries.items():
        signed = (doubt for doubt in evidence.doubts(entry) if doubt.sign)
        if verdicts[key].status is Status.APPROVED and (doubt := next(signed, None)):
            cause = f"{doubt.cause} It stays public on an approval from before this was looked for."
            remedy = "Withdraw it, or approve it again to end this warning."
            yield warning(entry.source, doubt.line, "old-approval", cause, remedy)
