"""One life through a session: the shared past, then the branch's own records."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from forklore.lineage import START
from forklore.site.pages import rows
from forklore.site.pages.page import Page, paginate
from forklore.site.pages.rail import Lane, Step
from forklore.site.view import Session, View

# Every branch repeats its past, so an unbounded one would grow with the square of a session.
PAST_SHOWN = 40
_RECORDS_A_PAGE = 200


def pages(view: View) -> Iterator[Page]:
    for session in view.sessions:
        notes: dict[str, list[str]] = defaultdict(list)
        previous = START
        for key in (key for page in session.pages for key in page):
            if key in session.lineage.branch_of:
                previous = key
            elif key in session.beside or len(session.branches) == 1:
                notes[previous].append(key)
        for name, branch in session.branches.items():
            own = session.lineage.branches[name]
            title = view.words["branch_named"].replace("{label}", branch.label)
            for address, keys, pager in paginate(branch.url, own, _RECORDS_A_PAGE):
                shared = past(session, own[0], PAST_SHOWN) if pager.number == 1 else []
                shown = [*shared, *keys]
                context = {
                    "session": view.entries[own[0]].session,
                    "branch": branch,
                    "pager": pager,
                    "articles": view.articles.get(branch.url, ()),
                }
                full = f"{title} | {session.title}"
                later = partial(_rows, view, session, shown, notes, name)
                weight = rows.weight(view, shown)
                yield Page(address, "branch.html", full, context, weight=weight, later=later)


def past(session: Session, key: str, most: int) -> list[str]:
    """The nearest ancestors of a record, oldest first."""
    found: list[str] = []
    while len(found) < most and key in session.lineage.parent:
        key = session.lineage.parent[key]
        found.append(key)
    return found[::-1]


def _rows(
    view: View, session: Session, keys: list[str], notes: dict[str, list[str]], name: str
) -> dict[str, object]:
    lineage, clock = session.lineage, rows.Clock(view.words)
    own, tone = lineage.branches[name], session.branches[name].tone
    # The branch has a colour of its own only from the last fork that it took on this page.
    parting = max((n for n, key in enumerate(keys) if key in lineage.forks), default=-1)
    if lineage.branch_of[keys[0]] != name:
        parting = keys.index(own[0]) - 1
    outline: rows.Outline = []

    def add_notes(after: str, step: Step) -> None:
        outline.extend((step, rows.record(view, note)) for note in notes.get(after, ()))

    def add_fork(point: str, lane: Lane, onward: Lane) -> None:
        step = Step((), lane, "fork", point != START, (onward, (1, 0)))
        outline.append((step, rows.fork(session, point)))

    above = lineage.parent.get(keys[0])
    if above:
        outline.append((Step(((0, 0),)), rows.Break(earlier=view.entries[above].url)))
    elif keys[0] in lineage.forks.get(START, ()):
        add_fork(START, (0, 0), (0, 0))
    else:
        add_notes(START, Step((), (0, 0), "entry"))
    for n, key in enumerate(keys):
        card, lane = view.entries[key], (0, tone if n > parting and session.forks else 0)
        up, down = bool(n or above), (lane,) * (key != own[-1])
        outline += ((Step((lane,) * up), gap) for gap in clock.before(card))
        outline.append((Step((), lane, rows.shape(card), up, down), rows.record(view, key)))
        add_notes(key, Step(down, lane, "entry"))
        if key in lineage.forks:
            add_fork(key, lane, (0, tone if n >= parting else 0))
    return {"rows": rows.drawn(outline)}
