"""The owner's say in what is published: settings, rules and approvals."""

from dataclasses import dataclass
from pathlib import Path

from forklore.gate.approvals import Approvals, load_approvals
from forklore.problems import Problem, Refusal, error
from forklore.read.journal import read_journal
from forklore.redact.redactor import Redactor, redactor_for
from forklore.redact.rules import load_rules
from forklore.settings import FILE, Settings, load_settings
from forklore.support.cache import Cache


@dataclass(frozen=True)
class Policy:
    settings: Settings
    redactor: Redactor
    approvals: Approvals
    problems: tuple[Problem, ...]  # warnings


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
        redactor = redactor_for(load_rules(root, problems))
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
    if fatal or not approvals or not redactor:
        found = [*fatal, *problems, *read_journal(root, settings, cache).problems]
        raise Refusal(*(redactor.scrubbed(found) if redactor else found))
    return Policy(settings, redactor, approvals, tuple(problems))
