"""The Problems page: one row a cause, most serious first, each opening to its places."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from forklore.model import Entry, Journal
from forklore.problems import Problem
from forklore.site.pages.page import Page, paginate
from forklore.site.view import View
from forklore.support.packing import Compact
from forklore.support.repeats import ProblemGroup, by_cause, is_serious

_ADDRESS = "_review/problems/"
_CAUSES_A_PAGE = 100
_PLACES_A_PAGE = 500  # a cause with more has pages of its own too


class CausePlace(Compact, frozen=True):
    file: str
    line: int
    specifics: str
    url: str  # of the entry in whose lines it stands, if there is one
    title: str


class CauseRow(Compact, frozen=True):
    first: Problem
    serious: bool
    count: int
    places: tuple[CausePlace, ...]
    address: str  # of the pages with all of its places, if these are only the first


def pages(journal: Journal, view: View, problems: Sequence[Problem]) -> Iterator[Page]:
    in_file: dict[str, list[Entry]] = defaultdict(list)
    files = {problem.file for problem in problems}
    for entry in journal.entries.values():
        if entry.source in files:
            in_file[entry.source].append(entry)
    for entries in in_file.values():
        entries.sort(key=lambda entry: entry.line)

    def place(group: ProblemGroup, problem: Problem) -> CausePlace:
        url = title = ""
        if entries := in_file[problem.file]:
            after = bisect_right(entries, problem.line, key=lambda entry: entry.line)
            card = view.entries[entries[max(after - 1, 0)].key]
            url, title = card.url, card.title or card.key
        return CausePlace(problem.file, problem.line, group.specifics(problem), url, title)

    def row(group: ProblemGroup, some: Sequence[Problem], address: str = "") -> CauseRow:
        places = tuple(place(group, problem) for problem in some)
        return CauseRow(group.first, is_serious(group.first), len(group.problems), places, address)

    title, rows = view.words["problems"], []
    for number, group in enumerate(by_cause(problems), 1):
        own = f"{_ADDRESS}cause-{number}/" if len(group.problems) > _PLACES_A_PAGE else ""
        rows.append(row(group, group.problems[:_PLACES_A_PAGE], own))
        for address, some, pager in paginate(own, group.problems, _PLACES_A_PAGE) if own else ():
            context = {"causes": [row(group, some)], "pager": pager, "alone": True}
            yield Page(address, "problems.html", title, context)
    for address, causes, pager in paginate(_ADDRESS, rows, _CAUSES_A_PAGE):
        context = {"causes": causes, "pager": pager, "alone": False}
        yield Page(address, "problems.html", title, context)
