"""How an attachment is refused."""

from forklore.support import limits


class Unsafe(Exception):
    """The file cannot be published. The message gives cause and remedy, and never quotes it."""


def within(limit: str, amount: int) -> None:
    """Refuse an amount that is over the named limit."""
    most = getattr(limits, limit)
    if amount > most:
        raise Unsafe(f"The file is over the limit {limit} ({most:,}). Attach a smaller one.")
