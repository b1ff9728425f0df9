"""Evidence on a few entries of a journal that is already read, for a decision that cannot wait."""

from collections.abc import Iterable
from dataclasses import replace

from forklore.gate.attachments import Attachments
from forklore.gate.copies import repeated
from forklore.gate.evidence import Evidence
from forklore.gate.names import doubts_of_names
from forklore.gate.policy import Policy
from forklore.gate.trims import trimmed
from forklore.model import Journal
from forklore.prepare.journal import prepare_all
from forklore.support.cache import Cache


def focus(journal: Journal, policy: Policy, keys: Iterable[str], cache: Cache) -> Evidence:
    """For review, of these entries alone. `journal` may have been trimmed by older decisions."""
    keys = list(keys)
    journal = trimmed(journal, policy.approvals, cache, {journal.entries[key].name for key in keys})
    entries = [journal.entries[key] for key in keys]
    return Evidence(
        journal,
        policy,
        prepare_all(entries, policy.redactor.rules, cache, True),
        Attachments(journal, policy.settings, policy.redactor, cache),
        repeated(entries, journal, policy.approvals, cache),
        doubts_of_names(entries, policy, cache),
    )


def refocus(evidence: Evidence, policy: Policy, keys: Iterable[str], cache: Cache) -> Evidence:
    """As `focus`, and with what `evidence` knew of every other entry."""
    new = focus(evidence.journal, policy, keys, cache)
    none = dict.fromkeys(new.renditions, ())
    return replace(
        new,
        renditions={**evidence.renditions, **new.renditions},
        resemblances={**evidence.resemblances, **none, **new.resemblances},
        name_doubts={**evidence.name_doubts, **none, **new.name_doubts},
    )
