"""The decision on one entry: its marks and the owner's approvals in, a verdict out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from forklore.gate.approvals import LOST_CUT, Approvals
from forklore.model import Doubt, Entry, Mark
from forklore.problems import Problem

# The errors that only say where something may end. The owner, who sees the result, can tell.
_OF_EXTENT = ("passage", "section")


class Status(Enum):
    MARKED = "marked"  # public on its author's mark alone
    APPROVED = "approved"
    HELD = "held"
    WAITING = "waiting"
    EDITED = "edited"
    WITHDRAWN = "withdrawn"
    DECLINED = "declined"
    UNMARKED = "unmarked"
    PRIVATE = "private"
    BROKEN = "broken"


@dataclass(frozen=True)
class Verdict:
    public: bool
    status: Status
    why: str
    doubts: tuple[Doubt, ...] = ()  # that no approval has settled


WITHHELD = Verdict(False, Status.BROKEN, "withheld because of an error")
_UNMARKED = Verdict(False, Status.UNMARKED, "not marked public")
_SUMMARY = Verdict(False, Status.UNMARKED, "a model's summary, which may tell of private records")
_MARKED = Verdict(True, Status.MARKED, "marked public")
_APPROVED = Verdict(True, Status.APPROVED, "approved by the owner")


def is_candidate(entry: Entry, approvals: Approvals) -> bool:
    """Whether the entry could turn out public. No other needs parsing for the public site."""
    wanted = entry.mark is Mark.PUBLIC or (entry.mark is Mark.NONE and approvals.may_cover(entry))
    return wanted and entry.kind != "ping"


def is_of_extent(flaw: Problem) -> bool:
    """Whether approving the entry settles this flaw."""
    return flaw.code in _OF_EXTENT


def judge(
    entry: Entry,
    statement: str | None,
    doubts: Sequence[Doubt],
    faults: Sequence[Problem],
    approvals: Approvals,
    required: bool,
) -> Verdict:
    """`statement` is needed only if an approval may cover the entry. `faults` are its errors."""
    verdict = _by_marks(entry, statement, approvals, required)
    if verdict.status in (Status.PRIVATE, Status.BROKEN):
        return verdict
    wanted = verdict.public or verdict.status is Status.WAITING
    if wanted and not all(map(is_of_extent, faults)):
        return WITHHELD
    unsettled = [d for d in doubts if not (statement and approvals.settles(statement, d))]
    unsettled = [doubt for doubt in unsettled if not approvals.accepts_loss(entry, doubt)]
    lost = [doubt for doubt in unsettled if doubt.sign.startswith(LOST_CUT)]
    if verdict is _APPROVED:
        faults = ()
        if entry.partial:  # the approved sections read as they did, so the loss is in another
            unsettled = [doubt for doubt in unsettled if doubt not in lost]
    elif verdict.status is Status.EDITED and lost:
        wanted = all(map(is_of_extent, faults))
    elif verdict.status is Status.DECLINED and entry.mark is Mark.PUBLIC:
        unsettled.insert(0, Doubt(entry.line, "It is marked public, but you declined it."))
        wanted = all(map(is_of_extent, faults))
    if not unsettled and not faults:
        return verdict
    extents = {
        fault.line: Doubt(fault.line, fault.message) for fault in faults if is_of_extent(fault)
    }
    unsettled = [*extents.values(), *(d for d in unsettled if d.sign or d.line not in extents)]
    if not wanted:
        return Verdict(False, verdict.status, verdict.why, tuple(unsettled))
    why = WITHHELD.why if faults else f"held for a doubt on line {unsettled[0].line}"
    return Verdict(False, Status.HELD, why, tuple(unsettled))


def _by_marks(entry: Entry, statement: str | None, approvals: Approvals, required: bool) -> Verdict:
    if entry.mark is Mark.BROKEN:
        return WITHHELD
    if entry.mark is Mark.PRIVATE:
        return Verdict(False, Status.PRIVATE, f"marked private ({entry.marked_by})")
    if entry.kind == "ping":
        return Verdict(False, Status.PRIVATE, "a ping, and pings are never public")
    if approvals.withdraws(entry):
        return Verdict(False, Status.WITHDRAWN, "withdrawn by the owner")
    if approvals.declines(entry):
        return Verdict(False, Status.DECLINED, "declined by the owner")
    if statement and approvals.covering(statement):
        return _APPROVED
    stands_alone = entry.mark is Mark.PUBLIC and not required and not entry.partial
    if entry.key in approvals.approved:
        why = "marked public, and edited" if stands_alone else "edited"
        return Verdict(stands_alone, Status.EDITED, f"{why} since approval")
    if stands_alone:
        return _MARKED
    if entry.mark is Mark.PUBLIC:
        return Verdict(False, Status.WAITING, "marked public, and waiting for approval")
    return _SUMMARY if entry.kind == "digest" else _UNMARKED
