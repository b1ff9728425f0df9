"""What needs the owner's eye, for the inbox page and for `forklore status`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from forklore.gate.decisions import Decisions
from forklore.gate.verdicts import Status
from forklore.problems import Problem, errors
from forklore.review.badges import Badges, diff
from forklore.site.pages.listing import titles
from forklore.site.pages.page import Page, paginate
from forklore.site.view import View

GROUPS = {
    "held": Status.HELD,
    "waiting": Status.WAITING,
    "edited": Status.EDITED,
    "newly_public": Status.MARKED,
    "withdrawn": Status.WITHDRAWN,
}
_PLAIN_LIST = {"by": "kind", "excerpts": False, "articles": (), "feed": None}
_ITEMS_A_PAGE = 25
_PROBLEMS_SHOWN = 8


@dataclass(frozen=True)
class InboxItem:
    key: str
    title: str
    source: str
    url: str
    public: bool
    why: str
    diff: str
    doubts: list[dict[str, object]]  # each with `line` and `cause`


def groups(decisions: Decisions, view: View) -> dict[str, list[InboxItem]]:
    """Newest first."""
    found: dict[str, list[InboxItem]] = {group: [] for group in GROUPS}
    group_of = {status: group for group, status in GROUPS.items()}
    for key, shown in reversed(list(view.entries.items())):
        verdict, entry = decisions.verdicts[key], decisions.journal.entries[key]
        if verdict.status in group_of:
            change = diff(decisions, entry) if verdict.status is Status.EDITED else ""
            doubts = [{"line": each.line, "cause": each.cause} for each in verdict.doubts]
            item = InboxItem(
                key,
                shown.title,
                entry.source,
                shown.url,
                verdict.public,
                verdict.why,
                change,
                doubts,
            )
            found[group_of[verdict.status]].append(item)
    return found


def unmarked(decisions: Decisions) -> int:
    return sum(verdict.status is Status.UNMARKED for verdict in decisions.verdicts.values())


def pages(
    badges: Badges, view: View, problems: Sequence[Problem], notices: Sequence[str]
) -> Iterator[Page]:
    """The inbox, and a list for each group that is too long for it."""
    decisions = badges.decisions

    def in_full(item: InboxItem, number: int) -> dict[str, object]:
        preview = badges.preview(decisions.journal.entries[item.key])
        return {
            "entry": view.entries[item.key],
            "body": badges.original(item.key, f"i{number}"),
            "badge": replace(badges.badge(item.key), preview=preview),
            "diff": item.diff,
        }

    found = groups(decisions, view)
    sections: list[dict[str, object]] = []
    for group, items in found.items():
        address = f"_review/{group}/"
        first = len(sections) * _ITEMS_A_PAGE
        shown = [in_full(item, n) for n, item in enumerate(items[:_ITEMS_A_PAGE], first)]
        more = address if len(items) > _ITEMS_A_PAGE else None
        sections.append({"name": group, "count": len(items), "shown": shown, "more": more})
        entries = titles(view.entries[item.key] for item in items) if more else []
        for each, chunk, pager in paginate(address, entries, 100) if more else ():
            context = _PLAIN_LIST | {"entries": chunk, "pager": pager}
            yield Page(each, "list.html", view.words[f"inbox_{group}"], context)
    others = [problem for problem in problems if problem.code != "doubt"]  # those have their cards
    overview = {
        "sections": sections,
        "notices": notices,
        "unmarked": unmarked(decisions),
        "problems": others[: len(errors(others)) + _PROBLEMS_SHOWN],
        "problem_count": len(problems),
    }
    yield Page("", "inbox.html", view.words["inbox"], overview, weight=500_000)
    for each, some, pager in paginate("_review/problems/", problems, 500):
        listed = {"problems": some, "pager": pager}
        yield Page(each, "problems.html", view.words["problems"], listed)
