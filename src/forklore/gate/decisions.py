"""A verdict on every entry of a journal."""

from dataclasses import dataclass, replace

from forklore.gate.approvals import Approvals, statement
from forklore.gate.attachments import Attachments
from forklore.gate.verdicts import WITHHELD, Status, Verdict, is_candidate, judge
from forklore.model import Entry, Journal
from forklore.prepare.journal import Prepared, prepare_all
from forklore.problems import Problem, errors
from forklore.redact.redactor import Redactor
from forklore.settings import Settings
from forklore.support.cache import Cache


@dataclass(frozen=True)
class Decisions:
    journal: Journal
    approvals: Approvals
    redactor: Redactor
    attachments: Attachments
    prepared: dict[str, Prepared]  # every entry if made for review, else those that could be public
    verdicts: dict[str, Verdict]
    problems: list[Problem]

    def statement(self, entry: Entry) -> str:
        names = self.attachments.named_in(self.prepared[entry.key].public.prose, entry.source)
        return statement(entry, ((name, self.attachments.digest(name)) for name in names))

    def flaws(self, entry: Entry) -> tuple[Problem, ...]:
        prepared = self.prepared.get(entry.key)
        later = prepared.flaws if prepared else ()
        if errors(entry.flaws):  # the second look at passages has nothing to add to the first
            later = tuple(flaw for flaw in later if flaw.code != "passage")
        return entry.flaws + later


def decide(
    journal: Journal,
    settings: Settings,
    approvals: Approvals,
    redactor: Redactor,
    cache: Cache,
    *,
    for_review: bool,
) -> Decisions:
    wanted = [e for e in journal.entries.values() if for_review or is_candidate(e, approvals)]
    prepared = prepare_all(wanted, redactor.rules, cache, for_review)
    attachments = Attachments(journal, settings, redactor, cache)
    decisions = Decisions(journal, approvals, redactor, attachments, prepared, {}, [])
    for key, entry in journal.entries.items():
        covered = key in prepared and approvals.may_cover(entry)
        said = decisions.statement(entry) if covered else None
        verdict = judge(entry, said, approvals, settings.approval == "required")
        flaws = decisions.flaws(entry)
        if verdict.public or verdict.status in (Status.WAITING, Status.BROKEN):
            verdict = WITHHELD if flaws and errors(flaws) else verdict
            decisions.problems.extend(flaws)
        else:  # it has no public text to be uncertain of
            decisions.problems.extend(replace(flaw, severity="warning") for flaw in flaws)
        decisions.verdicts[key] = verdict
    return decisions
