"""A verdict on every entry of a journal. They are made here, and nothing can change them later."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from types import MappingProxyType

from forklore.gate.evidence import Evidence
from forklore.gate.members import assemble_site, member_of, public_members
from forklore.gate.verdicts import WITHHELD, Status, Verdict, judge
from forklore.problems import Problem, errors
from forklore.site.assemble.names import page_addresses
from forklore.site.clashes import Clash, clashes, may_clash
from forklore.site.layout import Theme, lay_out


@dataclass(frozen=True)
class Decisions(Evidence):
    verdicts: Mapping[str, Verdict]
    problems: tuple[Problem, ...]  # all that was found up to here

    @property
    def public_keys(self) -> set[str]:
        return {key for key, verdict in self.verdicts.items() if verdict.public}


def decide(evidence: Evidence, theme: Theme | None, *, search: bool = False) -> Decisions:
    """Without a theme, addresses are not compared. That is enough to approve, not to publish."""
    journal, policy = evidence.journal, evidence.policy
    judged: dict[str, Verdict] = {}
    faulty: set[str] = set()
    problems = [*policy.problems, *journal.problems]
    for key, entry in journal.entries.items():
        covered = key in evidence.renditions and policy.approvals.may_cover(entry)
        said = evidence.statement(entry) if covered else None
        verdict = judge(entry, said, policy.approvals, policy.settings.approval == "required")
        judged[key], flaws = verdict, evidence.flaws(entry)
        if verdict.public or verdict.status in (Status.WAITING, Status.BROKEN):
            problems += flaws
            if flaws and errors(flaws):
                faulty.add(key)
        else:  # it has no public text to be uncertain of
            problems += (replace(flaw, severity="warning") for flaw in flaws)
    sound = {key for key, verdict in judged.items() if verdict.public} - faulty
    for clash in _clashes(evidence, sound, theme, search) if theme else ():
        problems += clash.problems
        faulty.update(clash.keys)
    verdicts = MappingProxyType(judged | dict.fromkeys(faulty, WITHHELD))
    return Decisions(**vars(evidence), verdicts=verdicts, problems=tuple(problems))


def _clashes(evidence: Evidence, keys: Set[str], theme: Theme, search: bool) -> Iterator[Clash]:
    """Which pages Forklore makes depends on what is public, so a doubtful case is tried out."""
    entries = [entry for key in keys if not (entry := evidence.journal.entries[key]).is_record]
    pages = [member_of(e, evidence.renditions[e.key].redacted, e.key, None) for e in entries]
    if not may_clash(page_addresses(pages).values(), theme):
        return
    while True:
        members = public_members(evidence, keys)
        assembly, attachments = assemble_site(evidence, members, theme, search, public=True)
        found = list(clashes(lay_out(assembly.view, theme, attachments), assembly.filler.members))
        if not found:
            return
        yield from found
        keys = keys - {key for clash in found for key in clash.keys}
