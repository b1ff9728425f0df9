"""The queue: every entry as one row, by state, folder, author, date and words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import dirname

from msgspec.structs import replace

from forklore.gate.decisions import Decisions
from forklore.gate.verdicts import Status
from forklore.problems import Problem, errors
from forklore.review.lasting import Lasting
from forklore.site.pages.page import Page
from forklore.site.view import Card, View
from forklore.support.names import folded
from forklore.support.packing import Compact

# In the order in which the queue shows them.
_OPEN = ("broken", "held", "edited", "grown", "waiting", "marked", "unmarked")
LISTS = ("todo", *_OPEN, "public", "declined", "withdrawn", "private", "all")
_ROWS_WITHOUT_THE_SERVER = 500


class Filter(Compact, frozen=True):
    state: str = "todo"  # one of LISTS
    folder: str = ""  # or a file that holds several entries
    author: str = ""
    since: str = ""  # a day, as 2026-03-09
    until: str = ""
    words: str = ""


class QueueRow(Compact, frozen=True):
    card: Card
    status: str
    public: bool
    in_part: bool
    doubt: str  # the first
    digest: str = ""


class Tab(Compact, frozen=True):
    name: str
    address: str
    count: int


ADDRESSES = {name: "" if name == "todo" else f"_review/queue/{name}/" for name in LISTS}


@dataclass(frozen=True)
class Queue:
    decisions: Decisions
    view: View
    lasting: Lasting

    def lists(self, wanted: Filter) -> dict[str, list[str]]:
        """The keys in each of LISTS that pass the rest of the filter, newest first."""
        lists: dict[str, list[str]] = {name: [] for name in (*LISTS, Status.APPROVED.value)}
        for key in self._passing(wanted):
            verdict = self.decisions.verdicts[key]
            lists[self._state(key)].append(key)
            lists["all"].append(key)
            if verdict.public:
                lists["public"].append(key)
        lists["todo"] = [key for name in _OPEN for key in lists[name]]
        return lists

    def page(self, wanted: Filter, lists: Mapping[str, list[str]], rows: list[QueueRow]) -> Page:
        """`rows` are the first of the list that is wanted."""
        tabs = [Tab(name, address, len(lists[name])) for name, address in ADDRESSES.items()]
        rest = len(lists[wanted.state]) - len(rows)
        context = {"filter": wanted, "tabs": tabs, "rows": rows, "rest": rest, "query": ""}
        unseen, cards = self.lasting.unseen(), self.view.entries
        urls = {each.key: cards[each.key].url for each in unseen.changes if each.key in cards}
        context |= {"unseen": unseen, "lasting_urls": urls}
        title = self.view.words["inbox" if wanted.state == "todo" else f"list_{wanted.state}"]
        return Page(ADDRESSES[wanted.state], "inbox.html", title, context, weight=200_000)

    def pages(self, notices: Sequence[str], problems: Sequence[Problem]) -> Iterator[Page]:
        """Each list, for reading without the server."""
        lists, blocked = self.lists(Filter()), bool(errors(problems))
        told = {"live": False, "notices": notices, "problems": len(problems), "blocked": blocked}
        for name in LISTS:
            rows = [self.row(key) for key in lists[name][:_ROWS_WITHOUT_THE_SERVER]]
            page = self.page(Filter(name), lists, rows)
            yield replace(page, context={**page.context, **told})

    def row(self, key: str, digest: str = "") -> QueueRow:
        verdict = self.decisions.verdicts[key]
        doubt = verdict.doubts[0].cause if verdict.doubts else ""
        card, in_part = self.view.entries[key], self.decisions.journal.entries[key].partial
        return QueueRow(card, self._state(key), verdict.public, in_part, doubt, digest)

    @cached_property
    def folders(self) -> list[str]:
        counts = Counter(entry.source for entry in self.decisions.journal.entries.values())
        homes = {place.rpartition("/")[0] for place in self._places.values()}
        folders = {folder for home in homes for folder in _above(f"{home}/")}
        return sorted({*folders, *(self._places[file] for file, n in counts.items() if n > 1)})

    @cached_property
    def _places(self) -> dict[str, str]:
        """Of each file, so that a source is a folder of its name."""
        journal = self.decisions.journal
        files = {entry.source for entry in journal.entries.values()}
        return {file: journal.sources.place_of(file) for file in files}

    def _state(self, key: str) -> str:
        status = self.decisions.verdicts[key].status
        return "grown" if self.decisions.has_grown(key) else status.value

    def _passing(self, wanted: Filter) -> Iterable[str]:
        entries, words = self.decisions.journal.entries, folded(wanted.words).split()
        cards = [card for card in reversed(list(self.view.entries.values())) if card.kind != "ping"]
        if wanted.folder:
            under = wanted.folder + "/"
            files = {file for file, place in self._places.items() if f"{place}/".startswith(under)}
            cards = [c for c in cards if entries[c.key].source in files]
        if wanted.author:
            cards = [c for c in cards if c.author and c.author.title == wanted.author]
        if wanted.since or wanted.until:
            cards = [c for c in cards if c.day and wanted.since <= c.day <= (wanted.until or c.day)]
        if words:
            texts = (folded(f"{c.key}\n{c.title}\n{entries[c.key].text}") for c in cards)
            cards = [c for c, t in zip(cards, texts, strict=True) if all(w in t for w in words)]
        return (card.key for card in cards)


def _above(source: str) -> Iterator[str]:
    while "/" in (source := dirname(source)):
        yield source
