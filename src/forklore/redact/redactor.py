"""Hiding what the rules find in plain text and in names."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from forklore.problems import Problem, error, in_order
from forklore.redact.finder import Finder, Hit
from forklore.redact.rules import MASK, Rules
from forklore.redact.spelling import spliced
from forklore.support.names import slugify

# A mask is a word's edge, so hiding one term can bare another beside it.
ROUNDS = 4


class Redactor:
    def __init__(self, rules: Rules, finder: Finder | None = None) -> None:
        self.rules = rules
        self._finder = finder or Finder(rules)
        self.find = self._finder.find
        self.for_author = lru_cache(maxsize=64)(self._for_author)
        self.field = lru_cache(maxsize=4096)(self.text)  # tags and bylines repeat

    def _for_author(self, author: str) -> "Redactor":
        """For an entry with this byline, which already gives the name in the author's home path."""
        return Redactor(self.rules, self._finder.sparing(author=author))

    def text(self, text: str) -> str:
        return self._hide(text, lambda hit: hit.replace)

    def name(self, name: str) -> str:
        """For keys and addresses. Nothing of the hidden text survives, not even its length."""
        return self._hide(name, lambda hit: slugify(hit.replace) or "redacted")

    def _hide(self, text: str, replacement: Callable[[Hit], str]) -> str:
        for _ in range(ROUNDS):
            hits = self.find(text) if text else []
            if not hits:
                return text
            text = spliced(text, ((hit.start, hit.end, replacement(hit)) for hit in hits))
        return text

    def scrubbed(self, problems: Iterable[Problem]) -> list[Problem]:
        """In order, and without what the rules hide: messages end up in CI logs."""
        return in_order(
            replace(
                problem,
                file=self.field(problem.file) if problem.code == "audit" else problem.file,
                message=self.field(problem.message),
            )
            for problem in problems
        )

    def faults(self) -> list[Problem]:
        """A replacement that the rules themselves would hide could never be published."""
        found = []
        for rule in (*self.rules.terms, *self.rules.patterns):
            if rule.replace != MASK and (hits := self.find(rule.replace)):
                cause = f"The replacement holds text that {hits[0].rule} hides."
                found.append(error(rule.file, rule.line, "rules", cause, "Choose another."))
        return found


@lru_cache(maxsize=3)  # a server's build goes on with old rules, while its requests have new ones
def redactor_for(rules: Rules) -> Redactor:
    return Redactor(rules)
