"""The agents' side of the review site: what they would recall, and the state that they keep."""

from collections.abc import Iterator

from forklore.agent import state
from forklore.agent.growth import Revision, growth
from forklore.agent.index import index
from forklore.agent.memory import Memory
from forklore.model import Entry
from forklore.read.fields import LAYERS
from forklore.site.pages.page import Page
from forklore.site.view import View

_CHART_WIDTH, _CHART_HEIGHT = 120, 28


def pages(memory: Memory, view: View) -> Iterator[Page]:
    shown = index(memory)
    rows = [(row, view.entries[row.entry].url) for row in shown.rows]
    context = {"head": shown.head, "rows": rows, "foot": shown.foot}
    yield Page("_review/recall/", "recall.html", view.words["recall"], context)

    entries = [entry for entry in memory.journal.entries.values() if entry.state]
    entries.sort(key=lambda entry: (*LAYERS, "").index(entry.state.layer if entry.state else ""))
    history = growth(memory.root, memory.journal.sources, [entry.source for entry in entries])
    states = [_state_row(memory, view, entry, history[entry.source]) for entry in entries]
    yield Page("_review/state/", "state.html", view.words["state"], {"states": states})


def _state_row(
    memory: Memory, view: View, entry: Entry, history: list[Revision]
) -> dict[str, object]:
    assert entry.state
    size, expiry = state.size(entry.text), state.expiry(entry)
    return {
        "title": view.entries[entry.key].title,
        "url": view.entries[entry.key].url,
        "layer": entry.state.layer,
        "size": size,
        "budget": entry.state.budget,
        "over": state.over_budget(entry),
        "expires": memory.stamp(expiry) if expiry else "",
        "expired": state.expired(entry, memory.now),
        "history": tuple((memory.stamp(time), then) for time, then in history),
        "points": _points([*(then for _, then in history), size]) if history else "",
    }


def _points(sizes: list[int]) -> str:
    step, scale = _CHART_WIDTH / (len(sizes) - 1), _CHART_HEIGHT / (max(sizes) or 1)
    return " ".join(f"{n * step:.0f},{_CHART_HEIGHT - s * scale:.0f}" for n, s in enumerate(sizes))
