"""Hand-over notes and working state, measured against their budgets and lifetimes."""

from datetime import datetime

from forklore.model import Entry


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
