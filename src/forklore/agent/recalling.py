"""The forms of recall that read the journal itself, for the command and for MCP alike."""

from dataclasses import dataclass
from pathlib import Path

from forklore.agent import lookup
from forklore.agent.budgets import BUDGET, DROPPED_BUDGET
from forklore.agent.dropped import dropped
from forklore.agent.index import index, most_lines
from forklore.agent.mailbox import unread_letters
from forklore.agent.memory import load_memory


@dataclass(frozen=True)
class Wish:
    keys: tuple[str, ...]
    search: str
    dropped: str
    author: str
    days: int | None
    budget: int | None


def recall(start: Path, wish: Wish, reader: str, jobs: int | None = None) -> tuple[str, bool]:
    """Tells if all that was named was found."""
    budget, chooses = wish.budget or BUDGET, wish.keys or wish.author or wish.days
    newest = None if chooses or wish.search or wish.dropped else most_lines(budget)
    memory = load_memory(start, jobs, newest)
    if wish.dropped:
        return dropped(memory, wish.dropped, wish.budget or DROPPED_BUDGET)
    if wish.keys:
        return lookup.whole(memory, wish.keys, wish.budget)
    if wish.search:
        return lookup.search(memory, wish.search, budget, wish.author, wish.days), True
    letters = unread_letters(memory, wish.author or reader)
    return str(index(memory, budget, wish.author, wish.days, reader, letters)), True
