"""Hand-over notes and working state, measured against their budgets and lifetimes."""

from datetime import datetime

from forklore.model import Entry
from forklore.settings import Settings


def size(text: str) -> int:
    """Characters of the body, private passages included: an agent reads those too."""
    return len(text.strip())


def over_budget(entry: Entry) -> bool:
    budget = entry.state.budget if entry.state else None
    return budget is not None and size(entry.text) > budget


def expiry(entry: Entry) -> datetime | None:
    expires = entry.state.expires if entry.state else ""
    return datetime.fromisoformat(expires) if expires else None


def expired(entry: Entry, now: datetime) -> bool:
    end = expiry(entry)
    return end is not None and end <= now


def is_bridge(entry: Entry) -> bool:
    return entry.state is not None and entry.state.layer == "bridge"


def keeper(settings: Settings, author: str) -> str:
    """Whose state it is, to compare by. State that several signed is none of theirs alone."""
    if not author and len(settings.authors) == 1:
        author = next(iter(settings.authors))
    return settings.author_id(author).casefold()
