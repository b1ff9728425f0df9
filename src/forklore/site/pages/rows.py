"""The rows of a timeline: records, entries, forks, and the breaks between them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from forklore.site.pages import rail
from forklore.site.pages.rail import Step
from forklore.site.view import Body, Branch, Card, Link, Session, View
from forklore.support.packing import Compact

_LONG_PAUSE = timedelta(hours=3)
_UNITS = (
    ("years", 365 * 24 * 2, 365 * 24),
    ("months", 90 * 24, 730),
    ("days", 24, 24),
    ("hours", 0, 1),
)
_ARMS_NAMED = 12
_SIGNPOSTS_FROM = 3
_LONG = 20  # rows, among which even one fork is hard to find


class FullCard(Compact, frozen=True):
    """An entry with its text, as a timeline or a comparison shows it."""

    entry: Card
    body: Body | None  # None for an entry that has a page of its own
    branch: Branch | None = None
    mentions: tuple[Link, ...] = ()
    origin: Link | None = None
    extra: object = None
    fork: str | None = None  # in a comparison, the page of a fork that follows it
    named: bool = True  # its speaker is not the one before
    modelled: bool = True  # its model is not the one that its speaker last had
    to: Branch | None = None  # of a letter
    incoming: bool = False  # it is shown on the branch that it is for


class Stop(Compact, frozen=True):
    """An entry's place in an outline."""

    key: str
    branch: Branch | None = None
    to: Branch | None = None
    incoming: bool = False


class Fork(Compact, frozen=True):
    id: str  # its anchor
    url: str
    arms: tuple[Branch, ...]
    count: int


class Break(Compact, frozen=True):
    day: str = ""
    pause: str = ""
    earlier: str | None = None  # where the records that are left out above can be read
    chapter: FullCard | None = None  # the digest of the records that follow


class Row(Compact, frozen=True):
    rail: Body
    record: FullCard | None = None
    fork: Fork | None = None
    gap: Break | None = None


class Signpost(Compact, frozen=True):
    """A chapter, a prompt or a fork, in the list to jump by."""

    id: str
    title: str  # empty for a fork
    lang: str = ""
    branches: tuple[Branch, ...] = ()
    chapter: bool = False


Outline = list[tuple[Step, Stop | Fork | Break]]
CardOf = Callable[[str], FullCard]


def record(view: View, key: str) -> FullCard:
    entry, text = view.entries[key], view.texts[key]
    if not entry.id:
        return FullCard(entry, None)
    links = (*view.articles.get(entry.url, ()), *view.backlinks.get(key, ()))
    mentions = tuple(dict.fromkeys(links))
    return FullCard(entry, text.body, None, mentions, view.origins.get(key), view.extra(key))


def fork(session: Session, point: str) -> Fork:
    arms, url = session.lineage.forks[point], session.forks[point]
    named = tuple(map(session.branch_of, arms[:_ARMS_NAMED]))
    return Fork(f".fork.{url.split('/')[-2]}", url, named, len(arms))


def introduced(cards: Iterable[FullCard]) -> list[FullCard]:
    """Each saying whether its speaker and its model are news to one who reads them in order."""
    found = []
    last: object = None
    models: dict[object, str] = {}
    for card in cards:
        entry = card.entry
        if entry.id and entry.kind != "ping":
            speaker = (entry.author, entry.instance)
            card = replace(card, named=speaker != last, modelled=entry.model != models.get(speaker))
            last, models[speaker] = speaker, entry.model
        found.append(card)
    return found


class Clock:
    """Says when the day changes, and when a long time has passed."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = words
        self._last: Card | None = None

    def before(self, entry: Card, *, new_page: bool = False) -> Iterator[Break]:
        last = self._last
        if entry.time is None or (last and not entry.id and not new_page and self._is_past(entry)):
            return
        self._last = entry
        if last is None or last.time is None:
            yield Break(entry.day)
            return
        days = (entry.time.date() - last.time.date()).days
        passed = entry.time - last.time if entry.timed and last.timed else timedelta(days=days)
        pause = self._pause(passed if passed.days < 1 else timedelta(days=days))
        if days or pause or new_page:
            yield Break(entry.day if days or new_page else "", pause)

    def _is_past(self, entry: Card) -> bool:
        """An entry with no time of day makes no break in a day that has already begun."""
        assert entry.time and self._last and self._last.time
        return entry.time.date() <= self._last.time.date()

    def _pause(self, passed: timedelta) -> str:
        if passed < _LONG_PAUSE:
            return ""
        hours = passed // timedelta(hours=1)
        unit, count = next((unit, hours // size) for unit, least, size in _UNITS if hours >= least)
        word = self._words["day_later" if count == 1 else f"{unit}_later"]
        return word.replace("{n}", str(count))


def context(view: View, outline: Outline) -> dict[str, object]:
    rows = drawn(list(_in_chapters(view, outline)), partial(record, view))
    signposts = list(_signposts(rows))
    worthwhile = len(signposts) >= _SIGNPOSTS_FROM or len(rows) >= _LONG
    return {"rows": rows, "signposts": signposts if worthwhile else []}


def _in_chapters(view: View, outline: Outline) -> Iterator[tuple[Step, Stop | Fork | Break]]:
    for step, what in outline:
        if isinstance(what, Stop) and what.key in view.chapters:
            above = (step.node if step.up else None, step.letter if step.ends else None)
            passing = Step((*step.through, *filter(None, above)))
            for key in view.chapters[what.key]:
                digest = FullCard(view.entries[key], view.texts[key].body, what.branch)
                yield passing, Break(chapter=digest)
        yield step, what


def _signposts(rows: Iterable[Row]) -> Iterator[Signpost]:
    for row in rows:
        if row.gap and (digest := row.gap.chapter):
            entry, on = digest.entry, (digest.branch,) if digest.branch else ()
            yield Signpost(f".chapter.{entry.key}", entry.title, entry.lang, on, chapter=True)
        elif row.fork:
            yield Signpost(row.fork.id, "", branches=row.fork.arms)
        elif (card := row.record) and card.entry.kind == "turn" and card.entry.human:
            on = (card.branch,) if card.branch else ()
            yield Signpost(card.entry.id, card.entry.title, card.entry.lang, on)


def drawn(outline: Outline, card_of: CardOf) -> Sequence[Row]:
    stops = (what for _, what in outline if isinstance(what, Stop))
    cards = iter(
        introduced(
            replace(card_of(s.key), branch=s.branch, to=s.to, incoming=s.incoming) for s in stops
        )
    )
    columns = max((step.columns for step in {step for step, _ in outline}), default=1)
    return [
        Row(
            rail.draw(step, columns),
            next(cards) if isinstance(what, Stop) else None,
            what if isinstance(what, Fork) else None,
            what if isinstance(what, Break) else None,
        )
        for step, what in outline
    ]


def weight(view: View, keys: Iterable[str]) -> int:
    return sum(500 + view.texts[key].body.html.weight for key in keys)


def shape(entry: Card) -> str:
    return "ping" if entry.kind == "ping" else "record" if entry.id else "entry"
