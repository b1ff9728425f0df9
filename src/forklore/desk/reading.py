"""The journal, for a decision. Taking text down must not wait for a repair of rules or settings."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from forklore.gate.approvals import Approvals, load_approvals
from forklore.gate.moves import followed
from forklore.gate.trims import trimmed
from forklore.model import Entry, Journal, Mark
from forklore.problems import Refusal
from forklore.read.journal import read_journal
from forklore.settings import best_settings
from forklore.support.cache import Cache, open_cache
from forklore.support.local import locked


@contextmanager
def reading(root: Path) -> Iterator[tuple[Journal, Cache]]:
    """Holds the journal's lock."""
    with locked(root) as local, open_cache(local) as cache:
        yield read_journal(root, best_settings(root), cache), cache


def publishable(root: Path) -> list[Entry]:
    """What is public or may become so: without all that is private or that the owner kept back."""
    with reading(root) as (journal, cache):
        decided = Approvals()
        with suppress(Refusal):
            decided = followed(load_approvals(root), journal)
        entries = trimmed(journal, decided, cache).entries.values()
    open_ones = (e for e in entries if e.mark is not Mark.PRIVATE and e.kind != "ping")
    return [e for e in open_ones if not (decided.withdraws(e) or decided.declines(e))]
