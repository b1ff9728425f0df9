"""The timeline of each session and of each day, and the list of them."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache, partial

from forklore.lineage import START
from forklore.site.addresses import paged
from forklore.site.pages import rail, rows
from forklore.site.pages.page import Page, pager, paginate
from forklore.site.pages.rail import MOST_LANES, Lanes, Step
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
    branches: int


def pages(view: View) -> Iterator[Page]:
    summaries = []
    timelines: list[Session | Day] = [*view.sessions, *view.days]

    @lru_cache(maxsize=1)  # a page depends on those before it, and they are asked for in order
    def outlines(n: int) -> list[rows.Outline]:
        of = timelines[n]
        if isinstance(of, Day):
            return list(_day_outlines(view, of))
        return list(_Graph(view, of).outlines())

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
            if runs and keys[0] in lineage.forks.get(START, ()):
                point, leaves = lineage.order[0], 0
            runs.append((at[point or keys[0]], at[keys[-1]], leaves, of.branches[branch].tone))
    single = len(runs) < 2
    return Summary(
        title=of.title if isinstance(of, Session) else f"{view.words['day']} {of.title}",
        url=of.url,
        shape=rail.miniature([(0, 1, None, 0)], 2) if single else rail.miniature(runs, len(at)),
        opening=(spoken or entries)[0],
        first=min(times, default=None),
        last=max(times, default=None),
        records=len(spoken),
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
            "rows": rows.drawn(outlines()[number - 1]),
            "pager": pager(of.url, number, len(of.pages)),
            "last": Link(str(len(of.pages)), paged(of.url, len(of.pages))),
            "articles": view.articles.get(of.url, ()),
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
        yield [(Step((), (0, 0), rows.shape(view.entries[k])), rows.record(view, k)) for k in keys]


class _Graph:
    """Walks a session in order, keeping track of which branch runs in which lane."""

    def __init__(self, view: View, session: Session) -> None:
        self.view, self.session, self.lineage = view, session, session.lineage
        self.lanes = Lanes()
        self.last_lane: rail.Lane | None = None
        # Until the first fork there is one past, which belongs to no arm.
        arms = sum(len(heads) - 1 for heads in self.lineage.forks.values())
        self.parted = len(self.lineage.branches) > 1 + arms

    def outlines(self) -> Iterator[rows.Outline]:
        clock = rows.Clock(self.view.words)
        point = START if START in self.lineage.forks else None
        for keys in self.session.pages:
            outline: rows.Outline = []
            for key in keys:
                if point and key not in self.session.beside:
                    outline.append(self._fork(point))
                    point = None
                if key not in self.session.beside:
                    gaps = clock.before(self.view.entries[key], new_page=key == keys[0])
                    outline += ((Step(self.lanes.others()), gap) for gap in gaps)
                outline.append(
                    self._record(key) if key in self.lineage.branch_of else self._entry(key)
                )
                point = key if key in self.lineage.forks else point
            yield outline

    def _record(self, key: str) -> tuple[Step, rows.FullCard]:
        lanes, name = self.lanes, self.lineage.branch_of[key]
        branch, keys = self.session.branches[name], self.lineage.branches[name]
        up = name in lanes.live
        if not up and key == keys[0] and key not in self.lineage.parent:
            lanes.open(name, branch.tone if self.parted else 0)
        lane = self.last_lane = lanes.live.get(name, (MOST_LANES, branch.tone))
        if key == keys[-1]:
            lanes.live.pop(name, None)
        down = (lane,) if name in lanes.live else ()
        step = Step(lanes.others(name), lane, rows.shape(self.view.entries[key]), up, down)
        return step, rows.record(self.view, key, branch if self.parted else None)

    def _entry(self, key: str) -> tuple[Step, rows.FullCard]:
        beside = self.session.beside.get(key)
        branch = self.session.branch_of(beside) if beside and self.parted else None
        lane = self.last_lane if beside else None if self.parted else (0, 0)
        return Step(self.lanes.others(), lane, "entry"), rows.record(self.view, key, branch)

    def _fork(self, point: str) -> tuple[Step, rows.Fork]:
        self.parted, lanes = True, self.lanes
        arms = [self.lineage.branch_of[key] for key in self.lineage.forks[point]]
        origin = lanes.live.get(arms[0])
        for name in arms[: MOST_LANES + 1]:
            lanes.open(name, self.session.branches[name].tone)
        down = tuple(lanes.live[name] for name in arms if name in lanes.live)
        node = origin or ((0, 0) if point == START else (MOST_LANES, 0))
        step = Step(lanes.others(*arms[: MOST_LANES + 1]), node, "fork", bool(origin), down)
        return step, rows.fork(self.session, point)
