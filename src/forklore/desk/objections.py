"""Why an entry cannot be approved or declined."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from forklore.desk import ledger
from forklore.desk.targets import Choice
from forklore.gate.approvals import Approvals
from forklore.gate.decisions import Decisions
from forklore.gate.verdicts import Status, is_of_extent
from forklore.model import Doubt, Entry, Mark
from forklore.problems import Problem, error, errors


@dataclass(frozen=True)
class Objection:
    code: str
    why: str
    remedy: str = ""

    def refusal(self, entry: Entry, done: str) -> Problem:
        cause = f"{entry.key} cannot be {done}, so nothing was changed: {self.why}."
        return error(entry.source, entry.line, self.code, cause, self.remedy)


def to_approving(
    decisions: Decisions, entry: Entry, seen: Mapping[str, str] | None
) -> Objection | None:
    verdict = decisions.verdicts[entry.key]
    if entry.kind == "ping":
        return Objection("ping", "it is a ping, and pings are never public", "Leave it out.")
    if verdict.status is Status.PRIVATE:
        return Objection("private", f"it is {verdict.why}", "Take the mark out of the file first.")
    if flaws := [flaw for flaw in errors(decisions.flaws(entry)) if not is_of_extent(flaw)]:
        return Objection("broken", f"line {flaws[0].line} has an error", flaws[0].message)
    if verdict.status is Status.BROKEN:
        remedy = "Run `forklore check`, and mend what it reports."
        return Objection("broken", f"it is {verdict.why}", remedy)
    if seen is not None and seen.get(entry.key) != decisions.digest(entry):
        why = "it has changed since this page was shown"
        return Objection("stale", why, "Reload the page and read it again.")
    return None


def to_approving_in_bulk(
    choice: Choice, entry: Entry, doubts: Sequence[Doubt], before: Approvals
) -> Objection | None:
    if choice.fuller:
        return Objection("fuller", f"it goes on in {entry.source}, so read it and name its key")
    if before.declines(entry):
        return Objection("declined", "you declined it, which only its own key undoes")
    if entry.partial:
        return Objection("partial", "you chose a part of it, which only its own key widens")
    if entry.dialect and entry.time and entry.time > datetime.now(UTC) + timedelta(days=1):
        return Objection("future", "it is dated in the future, so only its own key approves it")
    if doubts:
        cause = doubts[0].cause.removesuffix(".")
        return Objection("held", f"it is held for a doubt on line {doubts[0].line}. {cause}")
    return None


def to_declining(entry: Entry, before: Approvals) -> Objection | None:
    if entry.kind == "ping" or entry.mark is Mark.PRIVATE:
        return Objection("never-public", "it can never be public as it is", "Leave it out.")
    approved = entry.key in before.approved or ledger.approval_of(entry, before)
    if (approved or entry.mark is Mark.PUBLIC) and not before.withdraws(entry):
        why = "you approved it" if approved else "it is marked public"
        return Objection("not-unmarked", why, "Withdraw it instead.")
    return None
