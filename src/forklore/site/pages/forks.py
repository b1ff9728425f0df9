"""The arms of each fork, side by side."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from forklore.site.pages import rows
from forklore.site.pages.alignment import align, opening
from forklore.site.pages.branches import past
from forklore.site.pages.page import Page, paginate
from forklore.site.pages.rows import FullCard
from forklore.site.view import Branch, Session, View
from forklore.support.packing import Compact

_PAST_SHOWN = 12
_ARMS_A_PAGE = 4
_LONGEST_ARM = 200
# An arm that forks again is followed only this far, or a session of many forks would be repeated
# on the page of each. The next fork has its own page.
_PAST_ANOTHER_FORK = 12


class Arm(Compact, frozen=True):
    branch: Branch
    title: str
    more: str | None = None  # where it goes on, if the page does not show all of it


class Band(Compact, frozen=True):
    """One row of the comparison: a cell for each arm."""

    matched: bool  # its records answer the same event
    cells: tuple[tuple[FullCard, ...], ...]


def pages(view: View) -> Iterator[Page]:
    for session in view.sessions:
        lineage = session.lineage
        position = {key: n for keys in lineage.branches.values() for n, key in enumerate(keys)}
        for point, address in session.forks.items():
            heads = lineage.forks[point]
            shared = past(session, heads[0], _PAST_SHOWN)
            above = lineage.parent.get(shared[0]) if shared else None
            for each, chunk, pager in paginate(address, heads, _ARMS_A_PAGE):
                # A last arm alone on its page would be compared with nothing.
                shown = chunk if len(chunk) > 1 else heads[-2:]
                starts = {head: position[head] for head in shown}
                context = {
                    "source": view.entries[heads[0]].session,
                    "earlier": view.entries[above].url if above else None,
                    "pager": pager,
                    "count": len(heads),
                }
                title = f"{view.words['side_by_side']} | {session.title}"
                later = partial(_compared, view, session, shared, starts)
                yield Page(each, "fork.html", title, context, weight=30_000, later=later)


def _compared(
    view: View, session: Session, shared: list[str], starts: dict[str, int]
) -> dict[str, object]:
    arms = [_arm(view, session, head, start) for head, start in starts.items()]
    return {
        "past": [rows.record(view, key) for key in shared],
        "arms": [arm for arm, _ in arms],
        "bands": bands(
            [[_record(view, session, key) for key in keys] for _, keys in arms],
            [[_spoken(view, key) for key in keys] for _, keys in arms],
        ),
    }


def _record(view: View, session: Session, key: str) -> FullCard:
    record = rows.record(view, key)
    return replace(record, fork=session.forks[key]) if key in session.forks else record


def _spoken(view: View, key: str) -> str:
    if view.entries[key].kind == "ping":
        return ""
    return opening(view.texts[key].unfilled.text)


def _arm(view: View, session: Session, head: str, start: int) -> tuple[Arm, list[str]]:
    lineage = session.lineage
    rest = lineage.branches[lineage.branch_of[head]][start : start + _LONGEST_ARM + 1]
    again = next((n for n, key in enumerate(rest) if key in lineage.forks), _LONGEST_ARM)
    keys = rest[: min(_LONGEST_ARM, max(again + 1, _PAST_ANOTHER_FORK))]

    more = view.entries[rest[len(keys)]].url if len(rest) > len(keys) else None
    branch = session.branch_of(head)
    return Arm(branch, view.words["branch_named"].replace("{label}", branch.label), more), keys


def bands(arms: Sequence[Sequence[FullCard]], texts: Sequence[Sequence[str]]) -> list[Band]:
    """Records that match share a band. Those between matches are stacked, each arm in its cell."""
    found: list[tuple[bool, list[list[FullCard]]]] = []
    for row in align(texts):
        matched = len(row) > 1
        if matched or not found or found[-1][0]:
            found.append((matched, [[] for _ in arms]))
        for arm, index in row.items():
            found[-1][1][arm].append(arms[arm][index])
    return [Band(matched, tuple(map(tuple, cells))) for matched, cells in found]
