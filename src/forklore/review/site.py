"""The review site: the same pages as the public one, of everything, and the owner's own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from forklore.gate import approvals
from forklore.gate.decisions import Decisions
from forklore.gate.public import PublicView
from forklore.output.plan import clashes, plan_site
from forklore.output.theme import load_theme
from forklore.output.write import Plan
from forklore.problems import Problem, warning
from forklore.redact.rules import ignored_by_git
from forklore.review import inbox, memory
from forklore.review.badges import Notes
from forklore.review.echoes import echoes
from forklore.review.view import full_view
from forklore.site.assemble.assembly import Assembly
from forklore.site.layout import lay_out
from forklore.site.view import View
from forklore.survey import Survey

_RESERVED = "_review/"


@dataclass(frozen=True)
class Review:
    survey: Survey
    assembly: Assembly
    notes: Notes
    plan: Plan

    @property
    def view(self) -> View:
        return self.assembly.view

    def finish(self) -> Plan:
        """Add the owner's pages. They come last because they show the audit's problems too."""
        survey = self.survey
        journal = [
            structs.replace(p, address=f"{_RESERVED}journal/") if not p.address else p
            for p in self.plan.pages
        ]
        own = inbox.pages(
            survey.decisions,
            self.view,
            self.assembly.filler,
            self.notes,
            survey.report(),
            memory.notices(survey),
        )
        return replace(self.plan, pages=[*journal, *own, *memory.pages(survey, self.view)])


def plan_review(survey: Survey, public: PublicView, *, search: bool = False) -> Review:
    """Adds to the survey's problems all that only the owner is told."""
    theme = load_theme(survey.root, survey.settings, survey.problems, review=True)
    decisions = survey.decisions
    displaced: set[str] = set()
    while True:
        assembly, files = full_view(decisions, survey.stock(theme, search), displaced)
        notes = Notes(decisions, public.assembly.filler, assembly.filler)
        assembly = replace(assembly, view=replace(assembly.view, extra=notes.note))
        plan = plan_site(assembly, lay_out(assembly.view), theme, decisions.attachments, files)
        before = len(displaced)
        for clash in clashes(assembly, plan, _RESERVED):
            survey.problems.extend(clash.problems)
            # Both are still shown. A public entry keeps its address, whatever private one wants it.
            keys = sorted(
                (e.key for e in clash.entries), key=lambda k: not decisions.verdicts[k].public
            )
            displaced.update(keys if clash.alone else keys[1:])
        if len(displaced) == before:
            break
    survey.problems.extend(assembly.problems)
    survey.problems.extend(
        (*echoes(decisions), *ignored_by_git(survey.root), *memory.warnings(survey))
    )
    survey.problems.extend(_lapsed(decisions))
    return Review(survey, assembly, notes, plan)


def _lapsed(decisions: Decisions) -> Iterator[Problem]:
    """An approved entry that is renamed drops off the public site, which must not go unsaid."""
    names = {entry.name for entry in decisions.journal.entries.values()}
    for key in decisions.approvals.approved:
        if key not in decisions.journal.entries and key.rpartition("-")[0] not in names:
            cause = (
                f"The approved entry {key} is gone; if it was renamed, it needs approving again."
            )
            yield warning(approvals.FILE, 1, "lapsed", cause, "Withdraw the old key to clear this.")
