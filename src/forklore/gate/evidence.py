"""All that a verdict rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace

from forklore.doubts.prompts import SHOWN_WHOLE
from forklore.gate.approvals import statement
from forklore.gate.attachments import Attachments
from forklore.gate.policy import Policy
from forklore.markup.prose import Prose
from forklore.model import Doubt, Entry, Journal, Renditions
from forklore.problems import Problem, errors


@dataclass(frozen=True)
class Evidence:
    journal: Journal
    policy: Policy
    renditions: Mapping[str, Renditions]  # of every entry for review, else of the candidates
    attachments: Attachments
    resemblances: Mapping[str, Sequence[Doubt]]  # to what is kept back; of the candidates at least
    name_doubts: Mapping[str, Sequence[Doubt]]  # likewise

    def statement(self, entry: Entry) -> str:
        return self._statement(entry, self.renditions[entry.key].redacted.prose)

    def digest(self, entry: Entry) -> str:
        """Names the text on the owner's screen, so that a button decides on that and nothing
        newer. It outlives a cut, and a choice of sections."""
        renditions = self.renditions[entry.key]
        said = self._statement(entry.whole, (renditions.original or renditions.redacted).prose)
        signs = "".join(doubt.sign for doubt in entry.whole.doubts)
        return sha256((said + signs).encode()).hexdigest()

    def _statement(self, entry: Entry, prose: Prose) -> str:
        return statement(entry, self.attachments.covered(prose, entry.source))

    def doubts(self, entry: Entry) -> tuple[Doubt, ...]:
        key, own = entry.key, entry.doubts
        if entry.is_prompt and entry.passages:  # an earlier decision keeps them out
            own = tuple(replace(d, cause=d.cause.removesuffix(SHOWN_WHOLE)) for d in own)
        return (*self.resemblances.get(key, ()), *own, *self.name_doubts.get(key, ()))

    def flaws(self, entry: Entry) -> tuple[Problem, ...]:
        renditions = self.renditions.get(entry.key)
        later = renditions.flaws if renditions else ()
        if errors(entry.flaws):  # the second look at passages has nothing to add to the first
            later = tuple(flaw for flaw in later if flaw.code != "passage")
        return entry.flaws + later
