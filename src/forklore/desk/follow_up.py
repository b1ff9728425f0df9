"""The slow half of a decision, which reads every entry."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from forklore.desk import ledger
from forklore.gate import approvals
from forklore.gate.approvals import load_approvals, save_approvals
from forklore.gate.copies import repeated
from forklore.gate.moves import followed
from forklore.gate.trims import trimmed
from forklore.gate.verdicts import is_candidate
from forklore.model import Journal
from forklore.support.cache import Cache


def follow_up(root: Path, journal: Journal, cache: Cache, signs: Sequence[str]) -> tuple[str, ...]:
    """Stores a sketch of each withdrawn text that has none. Gives the keys that are now held by a
    doubt with one of these signs."""
    stored = followed(load_approvals(root), journal)
    journal = trimmed(journal, stored, cache)
    after = ledger.sketched(stored, journal) if stored.version == approvals.VERSION else stored
    if after != stored:  # a server may have taken other decisions meanwhile
        save_approvals(
            root, replace(now := load_approvals(root), sketches={**after.sketches, **now.sketches})
        )
    entries = journal.entries.values() if signs else ()
    candidates = [e for e in entries if is_candidate(e, after) and not after.withdraws(e)]
    alike = repeated(candidates, journal, after, cache).items()
    wanted = set(signs)
    return tuple(key for key, doubts in alike if any(doubt.sign in wanted for doubt in doubts))
