"""A verdict on every entry of a journal. They are made here, and nothing can change them later."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from types import MappingProxyType

from forklore.gate.evidence import Evidence
from forklore.gate.members import assemble_site, member_of, public_members
from forklore.gate.messages import held_warnings, old_approvals, reported_flaws
from forklore.gate.trims import doubts_left_out
from forklore.gate.verdicts import WITHHELD, Status, Verdict, judge
from forklore.model import Doubt, Entry
from forklore.problems import Problem, errors
from forklore.site.assemble.addressing import page_addresses
from forklore.site.clashes import Clash, clashes, may_clash
from forklore.site.layout import Theme, lay_out


@dataclass(frozen=True)
class Decisions(Evidence):
    verdicts: Mapping[str, Verdict]
    problems: tuple[Problem, ...]  # all that was found up to here

    @property
    def public_keys(self) -> set[str]:
        return {key for key, verdict in self.verdicts.items() if verdict.public}

    @property
    def on_the_way(self) -> list[Entry]:
        """All that is public, or that someone has asked to publish."""
        asked = (Status.WAITING, Status.HELD, Status.EDITED)
        keys = (key for key, each in self.verdicts.items() if each.public or each.status in asked)
        return [self.journal.entries[key] for key in keys]

    @property
    def publishable(self) -> list[Entry]:
        """Those, and the unmarked entries that the owner has not turned down."""
        keys = (key for key, each in self.verdicts.items() if each.status is Status.UNMARKED)
        return [*self.on_the_way, *(self.journal.entries[key] for key in keys)]

    def has_grown(self, key: str) -> bool:
        """Whether text has been added to an entry since some of its sections were approved."""
        part = self.policy.approvals.parts.get(key)
        if not part or self.verdicts[key].status is not Status.APPROVED:
            return False
        return len(self.journal.entries[key].whole.open_text.rstrip()) > part.read

    def unsettled(self, entry: Entry) -> tuple[Doubt, ...]:
        """All that approving the entry now would settle: its own doubts, and its files'."""
        verdict, prose = self.verdicts[entry.key], self.renditions[entry.key].redacted.prose
        if verdict.status is Status.APPROVED:
            return doubts_left_out(entry)
        if verdict.status in (Status.PRIVATE, Status.BROKEN):
            return ()
        return (*verdict.doubts, *self.attachments.doubts_of(prose, entry.source))


def verdict_of(evidence: Evidence, entry: Entry) -> Verdict:
    """By the entry alone: only `decide` knows whether its address is free."""
    approvals, required = evidence.policy.approvals, evidence.policy.settings.approval == "required"
    required = required or entry.kind == "digest"  # a model wrote it, and of private records too
    covered = entry.key in evidence.renditions and approvals.may_cover(entry)
    said = evidence.statement(entry) if covered else None
    faults = errors(evidence.flaws(entry))
    return judge(entry, said, evidence.doubts(entry), faults, approvals, required)


def decide_on(evidence: Evidence, keys: Iterable[str]) -> Decisions:
    """For the owner's desk: on just these, with no address compared and nothing reported."""
    judged = {key: verdict_of(evidence, evidence.journal.entries[key]) for key in keys}
    return Decisions(**vars(evidence), verdicts=MappingProxyType(judged), problems=())


def decide(evidence: Evidence, theme: Theme | None, *, search: bool = False) -> Decisions:
    """Without a theme, addresses are not compared. That is enough to approve, not to publish."""
    journal, policy = evidence.journal, evidence.policy
    judged: dict[str, Verdict] = {}
    problems = [*policy.problems, *journal.problems]
    for key, entry in journal.entries.items():
        judged[key] = verdict_of(evidence, entry)
        if flaws := evidence.flaws(entry):
            problems += reported_flaws(entry, judged[key], flaws)
    problems += held_warnings(evidence, judged)
    problems += old_approvals(evidence, judged)
    sound = {key for key, verdict in judged.items() if verdict.public}
    faulty: set[str] = set()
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
