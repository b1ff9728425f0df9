"""Warnings about what agents wrote. They depend on the clock, so only the owner sees them."""

from collections.abc import Iterator

from forklore.agent import state
from forklore.agent.memory import CLOCK_SLACK, Memory, moment
from forklore.model import Entry
from forklore.problems import Problem, warning

_NEED_NO_MODEL = ("page", "chat", "turn")


def warnings(memory: Memory) -> list[Problem]:
    return [*of_entries(memory), *memory.coverage.problems()]


def of_entries(memory: Memory) -> list[Problem]:
    """One of each kind a file, however many records it holds."""
    found: dict[tuple[str, str], Problem] = {}
    latest = (memory.now + CLOCK_SLACK).timestamp()
    for entry in memory.journal.entries.values():
        for code, cause, remedy in _faults(memory, entry, latest):
            if (entry.source, code) not in found:
                found[entry.source, code] = warning(entry.source, entry.line, code, cause, remedy)
    return list(found.values())


def _faults(memory: Memory, entry: Entry, latest: float) -> Iterator[tuple[str, str, str]]:
    if moment(entry) > latest:
        cause = f"The time {memory.stamp(entry.time, entry.timed)} is in the future."
        remedy = "Mend it or the site's `timezone`; `forklore new` and `log` measure the time."
        yield "future", cause, remedy
    if not entry.model and _by_an_agent(memory, entry):
        remedy = "Add `model:`, or in site/site.yaml give its author a `model` or `human: true`."
        yield "no-model", "An agent wrote this, but no model is named.", remedy
    if entry.state and state.over_budget(entry):
        size = state.size(entry.text)
        cause = f"This state is over its budget: {size:,} characters of {entry.state.budget:,}."
        yield "over-budget", cause, "Shorten it, or move what is settled into a note."
    if state.expired(entry, memory.now):
        cause = f"This state expired at {memory.stamp(state.expiry(entry))}; recall leaves it out."
        yield "expired", cause, "Remove it, or renew `expires`."


def _by_an_agent(memory: Memory, entry: Entry) -> bool:
    if entry.human or entry.kind in _NEED_NO_MODEL or not (entry.author or entry.instance):
        return False
    settings = memory.settings
    authors = [settings.authors.get(settings.author_id(n)) for n in entry.author.split(", ")]
    return not all(author and author.human for author in authors)
