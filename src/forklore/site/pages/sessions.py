"""The timeline of each session and of each day, and the list of them."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache, partial

from forklore.site.addresses import paged
from forklore.site.pages import rail, rows
from forklore.site.pages.graph import Graph
from forklore.site.pages.page import Page, pager, paginate
from forklore.site.pages.rail import Step
from forklore.site.view import Body, Card, Day, Link, Session, View
from forklore.support.packing import Compact

_SESSIONS_A_PAGE = 30
_BRANCHES_NAMED = 26


class Summary(Compact, frozen=True):
    title: str
    url: str
    shape: Body
    opening: Card
    first: datetime | None
    last: datetime | None
    records: int
    pings: int
    notes: int
    branches: int


def pages(view: View) -> Iterator[Page]:
    summaries = []
    timelines: list[Session | Day] = [*view.sessions, *view.days]

    @lru_cache(maxsize=1)  # a page depends on those before it, and they are asked for in order
    def outlines(n: int) -> list[rows.Outline]:
        of = timelines[n]
        if isinstance(of, Day):
            return list(_day_outlines(view, of))
        return list(Graph(of, view.entries, view.words).outlines())

    for n, each in enumerate(timelines):
        summaries.append(summary(view, each))
        yield from _timeline(view, each, summaries[-1], partial(outlines, n))
    summaries.sort(key=lambda s: s.last.timestamp() if s.last else float("-inf"), reverse=True)
    for address, chunk, pages_ in paginate("sessions/", summaries, _SESSIONS_A_PAGE):
        context = {"sessions": chunk, "pager": pages_}
        yield Page(address, "sessions.html", view.words["sessions"], context)


def summary(view: View, of: Session | Day) -> Summary:
    entries = [view.entries[key] for page in of.pages for key in page]
    spoken = [entry for entry in entries if entry.kind != "ping"]
    times = [entry.time for entry in entries if entry.time]
    runs: list[tuple[int, int, int | None, int]] = []
    if isinstance(of, Session):
        lineage = of.lineage
        at = {key: n for n, key in enumerate(lineage.order)}
        numbers = {branch: n for n, branch in enumerate(lineage.branches)}
        for branch, keys in lineage.branches.items():
            point = lineage.parent.get(keys[0])
            leaves = numbers[lineage.branch_of[point]] if point else None
            heads = lineage.forks.get(lineage.point_of.get(keys[0], ""), keys)
            if not point and heads[0] != keys[0]:  # it parts from the first arm at their start
                point, leaves = heads[0], numbers[lineage.branch_of[heads[0]]]
            runs.append((at[point or keys[0]], at[keys[-1]], leaves, of.branches[branch].tone))
    single = len(runs) < 2
    return Summary(
        title=of.title if isinstance(of, Session) else f"{view.words['day']} {of.title}",
        url=of.url,
        shape=rail.miniature([(0, 1, None, 0)], 2) if single else rail.miniature(runs, len(at)),
        opening=(spoken or entries)[0],
        first=min(times, default=None),
        last=max(times, default=None),
        records=sum(bool(entry.id) for entry in spoken),
        pings=len(entries) - len(spoken),
        notes=sum(not entry.id for entry in spoken),
        branches=max(1, len(runs)),
    )


def _timeline(
    view: View, of: Session | Day, about: Summary, outlines: Callable[[], list[rows.Outline]]
) -> Iterator[Page]:
    branches = list(of.branches.values()) if isinstance(of, Session) else []

    def context(number: int) -> dict[str, object]:
        return {
            "summary": about,
            "branches": branches[:_BRANCHES_NAMED],
            **rows.context(view, outlines()[number - 1]),
            "pager": pager(of.url, number, len(of.pages)),
            "last": Link(str(len(of.pages)), paged(of.url, len(of.pages))),
            "articles": view.articles.get(of.url, ()),
            "backlinks": view.backlinks.get(of.url, ()),
            "extra": view.timeline_extra(of.url),
        }

    for number, keys in enumerate(of.pages, 1):
        yield Page(
            paged(of.url, number),
            "session.html",
            about.title,
            description=about.opening.excerpt,
            weight=rows.weight(view, keys),
            later=partial(context, number),
        )


def _day_outlines(view: View, day: Day) -> Iterator[rows.Outline]:
    """These records belong to no chain, so no line joins them."""
    for keys in day.pages:
        yield [(Step((), (0, 0), rows.shape(view.entries[k])), rows.Stop(k)) for k in keys]
