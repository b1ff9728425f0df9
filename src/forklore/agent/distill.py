"""The worklist for slimming state. It only measures: what to keep is the author's judgement."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from forklore.agent import absences, state
from forklore.agent.memory import Memory, moment
from forklore.agent.outline import AgedSection, Repetition, repetitions, sections
from forklore.agent.posteriors import Posterior, posteriors
from forklore.agent.statefiles import layer_of
from forklore.agent.wording import clipped
from forklore.model import Entry
from forklore.problems import counted
from forklore.support.textfile import printable

_Item = TypeVar("_Item")

_MOST = {"over_budget": 8, "expired": 20, "piled": 10, "repeated": 15, "posteriors": 20}
_MOST |= {"sections": 12, "files": 6, "places": 4}
_QUOTED = 300  # characters


@dataclass(frozen=True)
class OverBudget:
    key: str
    file: str
    size: int
    budget: int
    over: int
    sections: list[AgedSection]
    sections_left_out: int


@dataclass(frozen=True)
class ExpiredState:
    key: str
    file: str
    expired: str  # ISO 8601


@dataclass(frozen=True)
class Pile:
    author: str
    layer: str
    count: int
    files: list[str]  # newest first


@dataclass(frozen=True)
class Worklist:
    notices: list[str]
    over_budget: list[OverBudget]
    expired: list[ExpiredState]
    piled: list[Pile]
    repeated: list[Repetition]
    posteriors: list[Posterior]
    left_out: dict[str, int]  # of each of those lists


@dataclass(frozen=True)
class _Bounds:
    lifted: bool
    left_out: Counter[str]

    def first(self, name: str, items: list[_Item]) -> list[_Item]:
        shown = items if self.lifted else items[: _MOST[name]]
        self.left_out[name] += len(items) - len(shown)
        return shown

    def quoted(self, text: str) -> str:
        return clipped(text, len(text) if self.lifted else _QUOTED)


def distill(memory: Memory, author: str = "", everything: bool = False) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(memory, author, everything))


def worklist(memory: Memory, author: str = "", everything: bool = False) -> Worklist:
    """Each list starts with what matters most, and is cut short unless `everything` is wanted."""
    bounds = _Bounds(everything, Counter())
    entries = sorted(memory.written_by(author), key=moment, reverse=True)
    states = [entry for entry in entries if entry.state]
    heavy = sorted(filter(state.over_budget, states), key=_excess, reverse=True)
    expired = [
        ExpiredState(entry.key, entry.source, entry.state.expires)
        for entry in reversed(states)
        if entry.state and state.expired(entry, memory.now)
    ]
    weighed = [p for e in sorted(entries, key=lambda e: not e.state) for p in posteriors(e)]
    return Worklist(
        _notices(memory, author, states),
        [_over(memory, entry, bounds) for entry in bounds.first("over_budget", heavy)],
        bounds.first("expired", expired),
        bounds.first("piled", _piles(memory, states, bounds)),
        [
            replace(each, text=bounds.quoted(each.text), places=bounds.first("places", each.places))
            for each in bounds.first("repeated", repetitions(states))
        ],
        [
            replace(
                each,
                question=bounds.quoted(each.question),
                current_strongest=bounds.quoted(each.current_strongest),
                reopen_condition=bounds.quoted(each.reopen_condition),
            )
            for each in bounds.first("posteriors", weighed)
        ],
        {name: bounds.left_out[name] for name in _HEADINGS},
    )


def _notices(memory: Memory, author: str, states: list[Entry]) -> list[str]:
    notices = absences.unread(memory)
    if others := sum(bool(entry.state) for entry in memory.journal.entries.values()) - len(states):
        notices.append(f"Left out as not by {author}: {counted(others, 'state')}.")
    if free := [e.key for e in states if e.state and e.state.budget is None]:
        notices.append(
            f"With no budget, so never over it ({len(free):,}): {clipped(', '.join(free))}"
        )
    return notices


def _excess(entry: Entry) -> int:
    return state.size(entry.text) - ((entry.state.budget if entry.state else 0) or 0)


def _over(memory: Memory, entry: Entry, bounds: _Bounds) -> OverBudget:
    size, over, parts = state.size(entry.text), _excess(entry), sections(memory, entry)
    shown = [replace(s, heading=clipped(s.heading, 80)) for s in bounds.first("sections", parts)]
    rest = len(parts) - len(shown)
    return OverBudget(entry.key, entry.source, size, size - over, over, shown, rest)


def _piles(memory: Memory, states: list[Entry], bounds: _Bounds) -> list[Pile]:
    files: dict[tuple[str, str], dict[str, None]] = {}
    # Knowledge and posteriors are rightly kept in a file a topic.
    for entry in (e for e in states if layer_of(e) not in ("", "knowledge", "posterior")):
        whose = state.keeper(memory.settings, entry.author), layer_of(entry)
        files.setdefault(whose, {})[entry.source] = None
    piles = [
        Pile(author, layer, len(some), bounds.first("files", list(some)))
        for (author, layer), some in files.items()
        if len(some) > 1
    ]
    return sorted(piles, key=lambda pile: -pile.count)


_HEADINGS = {
    "over_budget": "Over budget",
    "expired": "Expired",
    "piled": "Repeated layers (`new state --layer L --replace` keeps one file and drops the rest)",
    "repeated": "Repeated text",
    "posteriors": "Posteriors",
}


def _lines(memory: Memory, author: str, everything: bool) -> Iterator[str]:
    work = worklist(memory, author, everything)
    yield from work.notices
    for name, heading in _HEADINGS.items():
        items, rest = getattr(work, name), work.left_out[name]
        yield f"{heading}: {len(items) + rest:,}" if items else f"{heading.split(' (')[0]}: 0"
        for item in items:
            yield from (f"  {line}" for line in _described(memory, item))
        if rest:
            yield f"  Left out: {rest:,} more. `forklore distill --all` lists them."


def _described(
    memory: Memory, item: OverBudget | ExpiredState | Pile | Repetition | Posterior
) -> Iterator[str]:
    match item:
        case OverBudget():
            yield f"{item.file}: {item.over:,} over ({item.size:,} characters of {item.budget:,})"
            for section in item.sections:
                heading = section.heading or "(under no heading)"
                yield f"  {section.size:>7,} | {_age(section)} | line {section.line} | {heading}"
            if item.sections_left_out:
                yield f"  Left out: {counted(item.sections_left_out, 'smaller section')}."
        case ExpiredState():
            yield f"{item.file}: since {memory.stamp(datetime.fromisoformat(item.expired))}"
        case Pile():
            files = _some(item.files, item.count)
            yield f"{item.layer} of {item.author or 'no author'}, {item.count:,} files: {files}"
        case Repetition():
            yield f"{item.times:,} times: {item.text}"
            yield f"  {_some(item.places, item.times)}"
        case Posterior():
            yield f"{item.question or '(no `question:` line)'} ({item.key}, line {item.line})"
            yield f"  Strongest: {item.current_strongest or '(none is written)'}"
            condition = item.reopen_condition
            yield (
                f"  Reopen if: {condition}"
                if condition
                else "  It has no `reopen_condition:` line."
            )


def _age(section: AgedSection) -> str:
    if section.age_days is None:
        return "age unknown (not in git)"
    if section.uncommitted:
        return "changed since the last commit"
    return f"{counted(section.age_days, 'day')} old"


def _some(shown: list[str], total: int) -> str:
    return ", ".join(shown) + (f" and {total - len(shown):,} more" if total > len(shown) else "")
