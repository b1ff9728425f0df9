"""One life through a session: the shared past, then the branch's own records."""

from collections.abc import Iterator
from functools import partial

from forklore.site.pages import graph, rows
from forklore.site.pages.page import Page, paginate
from forklore.site.view import Session, View

_RECORDS_A_PAGE = 200


def pages(view: View) -> Iterator[Page]:
    for session in view.sessions:
        for name, branch in session.branches.items():
            own = session.lineage.branches[name]
            for address, keys, pager in paginate(branch.url, own, _RECORDS_A_PAGE):
                shared = graph.past(session, own[0], graph.PAST_SHOWN) if pager.number == 1 else []
                shown = [*shared, *keys]
                context = {
                    "session": view.entries[own[0]].session,
                    "branch": branch,
                    "pager": pager,
                    "articles": view.articles.get(branch.url, ()),
                    "backlinks": view.backlinks.get(branch.url, ()),
                    "extra": view.timeline_extra(branch.url),
                }
                title = f"{branch.title} | {session.title}"
                later = partial(_rows, view, session, shown)
                weight = rows.weight(view, shown)
                yield Page(address, "branch.html", title, context, weight=weight, later=later)


def _rows(view: View, session: Session, keys: list[str]) -> dict[str, object]:
    return rows.context(view, graph.of_branch(session, keys, view.entries, view.words))
