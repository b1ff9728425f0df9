"""The owner's say in what is published: settings, rules, approvals, kept names, excuses, titles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from forklore.audit.excuses import Excuse, load_excuses
from forklore.gate.approvals import Approvals, load_approvals
from forklore.gate.kept import load_kept
from forklore.gate.moves import followed
from forklore.gate.titles import load_titles
from forklore.model import Entry, Journal
from forklore.problems import Problem, Refusal, error, heeded
from forklore.read.journal import read_journal
from forklore.redact.redactor import Redactor, redactor_for
from forklore.redact.rules import Rules, load_rules
from forklore.settings import FILE, Settings, load_settings
from forklore.support.cache import Cache


@dataclass(frozen=True)
class Policy:
    settings: Settings
    redactor: Redactor
    approvals: Approvals
    problems: tuple[Problem, ...]  # warnings
    kept: tuple[str, ...] = ()  # names that may stay; a rule still hides them
    excuses: frozenset[Excuse] = frozenset()
    titles: Mapping[str, str] = field(default_factory=dict)  # by session or record

    def reported(self, problems: Iterable[Problem]) -> list[Problem]:
        """In order, without what the settings ignore or the rules hide."""
        return self.redactor.scrubbed(heeded(problems, self.settings.ignore))

    def following(self, journal: Journal) -> "Policy":
        return replace(self, approvals=followed(self.approvals, journal))

    def audit_rules(self, public: Iterable[Entry]) -> Rules:
        """Each entry was redacted knowing its own author, so the audit has to know them all."""
        rules = self.redactor.rules
        authors = {*rules.authors, *(entry.author for entry in public)} - {""}
        return replace(rules, authors=tuple(sorted(authors)))


def rules_with_authors(root: Path, settings: Settings, problems: list[Problem]) -> Rules:
    names = {name for id_, author in settings.authors.items() for name in (id_, author.name)}
    return replace(load_rules(root, problems), authors=tuple(sorted(names)))


def load_policy(root: Path, cache: Cache) -> Policy:
    """If any part is broken, the Refusal names every fault that can be found without it."""
    problems: list[Problem] = []
    fatal: list[Problem] = []
    settings, approvals, redactor = Settings(), None, None
    try:
        settings = load_settings(root)
    except Refusal as refusal:
        fatal += refusal.problems
    try:
        redactor = redactor_for(rules_with_authors(root, settings, problems))
        fatal += redactor.faults()
        for hit in redactor.find(settings.url):
            cause = f"`url` holds text that {hit.rule} hides, and an address cannot be masked."
            fatal.append(error(FILE, 1, "settings", cause, "List the address under `allow`."))
    except Refusal as refusal:
        fatal += refusal.problems
    try:
        approvals = load_approvals(root)
    except Refusal as refusal:
        fatal += refusal.problems
    kept: tuple[str, ...] = ()
    try:
        kept = load_kept(root, problems)
    except Refusal as refusal:
        fatal += refusal.problems
    excuses: frozenset[Excuse] = frozenset()
    try:
        excuses = load_excuses(root)
    except Refusal as refusal:
        fatal += refusal.problems
    titles: dict[str, str] = {}
    try:
        titles = load_titles(root)
    except Refusal as refusal:
        fatal += refusal.problems
    if fatal or not approvals or not redactor:
        found = [*fatal, *problems, *read_journal(root, settings, cache).problems]
        found = heeded(found, settings.ignore)
        raise Refusal(*(redactor.scrubbed(found) if redactor else found))
    return Policy(settings, redactor, approvals, tuple(problems), kept, excuses, titles)
