"""All that a verdict rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from forklore.gate.approvals import statement
from forklore.gate.attachments import Attachments
from forklore.gate.policy import Policy
from forklore.model import Doubt, Entry, Journal, Renditions
from forklore.problems import Problem, errors


@dataclass(frozen=True)
class Evidence:
    journal: Journal
    policy: Policy
    renditions: Mapping[str, Renditions]  # of every entry for review, else of the candidates
    attachments: Attachments
    resemblances: Mapping[str, Sequence[Doubt]]  # to withdrawn text, of the candidates at least

    def statement(self, entry: Entry) -> str:
        names = self.attachments.named_in(self.renditions[entry.key].redacted.prose, entry.source)
        return statement(entry, ((name, self.attachments.digest(name)) for name in names))

    def doubts(self, entry: Entry) -> tuple[Doubt, ...]:
        return (*self.resemblances.get(entry.key, ()), *entry.doubts)

    def flaws(self, entry: Entry) -> tuple[Problem, ...]:
        renditions = self.renditions.get(entry.key)
        later = renditions.flaws if renditions else ()
        if errors(entry.flaws):  # the second look at passages has nothing to add to the first
            later = tuple(flaw for flaw in later if flaw.code != "passage")
        return entry.flaws + later
