"""The journal, for a decision. Taking text down must not wait for a repair of rules or settings."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from forklore import settings
from forklore.model import Journal
from forklore.problems import Refusal
from forklore.read.journal import read_journal
from forklore.support.cache import Cache, open_cache
from forklore.support.local import locked
from forklore.support.textfile import read_text


@contextmanager
def reading(root: Path) -> Iterator[tuple[Journal, Cache]]:
    """Holds the journal's lock."""
    with locked(root) as local, open_cache(local) as cache:
        yield read_journal(root, _best_settings(root), cache), cache


def _best_settings(root: Path) -> settings.Settings:
    """Reading depends only on the time zone, which a broken file may still give."""
    with suppress(Refusal):
        return settings.load_settings(root)
    with suppress(Refusal, OSError, ValueError):
        text = read_text(root, settings.FILE, [])
        if found := re.search(r"(?m)^timezone:[ \"']*([\w/+-]+)", text):
            return settings.Settings(timezone=settings.zone_named(found[1]).key)
    return settings.Settings()
