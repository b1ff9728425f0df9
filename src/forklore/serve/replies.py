"""What the desk says of a decision, in the language of the site."""

from collections.abc import Sequence
from dataclasses import dataclass

from forklore.desk.cut import CutOutcome
from forklore.desk.decide import Outcome
from forklore.desk.hide import HiddenTerm
from forklore.desk.tally import Tally
from forklore.problems import Problem
from forklore.site.view import View

_QUOTED = 80  # characters


@dataclass(frozen=True)
class Replies:
    view: View

    def say(self, name: str, text: str = "", n: int | str = 0) -> str:
        number = n if isinstance(n, str) else f"{n:,}"
        return self.view.words[f"said_{name}"].replace("{n}", number).replace("{text}", text)

    def why(self, problem: Problem) -> str:
        """A problem's own words are in English. Those of a file that is broken name its line."""
        own = self.view.words.get("refused_" + problem.code.replace("-", "_"))
        return own or f"{problem.file}:{problem.line}: {problem.message}"

    def decided(self, name: str, outcome: Outcome) -> str:
        said = [self.say("unchanged")]
        if outcome.went_too:
            chosen = [key for key in outcome.changed if key not in outcome.went_too]
            said = [self.say("withdraw_sections", self._titles(chosen), len(outcome.went_too))]
        elif parts := [*outcome.sections.values()]:
            said = [self.say("approve_sections", self._titles(outcome.changed), len(parts[0]))]
        elif outcome.changed:
            said = [self.say(name, self._titles(outcome.changed))]
        if outcome.skipped:
            said.append(self.say("skipped", self._titles([key for key, _ in outcome.skipped])))
        return " · ".join(said)

    def cut(self, name: str, outcome: CutOutcome) -> str:
        if not outcome.changed:
            return self.say("unchanged")
        text = " ".join(next(iter(outcome.removed), outcome.text).split())
        text = f"“{text[:_QUOTED]}{'…' * (len(text) > _QUOTED)}”"
        said = [self.say(name, text + f" ×{outcome.places}" * (outcome.places > 1))]
        return " · ".join(said + [self.say("cut_remains")] * bool(outcome.remains))

    def hidden(self, terms: Sequence[HiddenTerm], counts: Sequence[Tally]) -> str:
        texts = ", ".join(term.text for term in terms)
        if any(term.allowed_at for term in terms) or any(count.protected for count in counts):
            return self.say("hide_allowed", texts)
        if not any(term.changed for term in terms):
            return self.say("hide_known", texts)
        if not any(count.places or count.covered for count in counts):
            return self.say("hide_nothing" if counts[0].complete else "hide_uncounted", texts)
        return self.counted("hide", counts)

    def counted(self, name: str, counts: Sequence[Tally]) -> str:
        places = sum(count.places for count in counts) or sum(count.covered for count in counts)
        number = places if counts[0].complete else self.say("at_least", n=places)
        return self.say(name, ", ".join(count.text for count in counts), number)

    def _titles(self, keys: Sequence[str]) -> str:
        if len(keys) != 1:
            return self.say("entries", n=len(keys))
        card = self.view.entries.get(keys[0])
        return card.title if card else keys[0]
