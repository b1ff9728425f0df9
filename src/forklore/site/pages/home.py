"""The front page, the search page and the 404 page."""

from collections.abc import Iterator

from forklore.site.pages.listing import NO_NEWS, listing
from forklore.site.pages.page import Page
from forklore.site.pages.sessions import summary
from forklore.site.view import View

_LATEST = 12
_FORKED = 3


def pages(view: View) -> Iterator[Page]:
    site, words = view.site, view.words
    latest = listing(view, (e for e in view.entries.values() if e.kind not in NO_NEWS))
    forked = [session for session in view.sessions if session.forks][::-1][:_FORKED]
    sessions = [summary(view, session) for session in forked]
    context = {"entries": latest[:_LATEST], "sessions": sessions, "authors": view.authors[:_LATEST]}
    yield Page("", "home.html", site.title, context, site.description)
    yield Page("404.html", "404.html", words["not_found"])
    if site.search:
        yield Page("search/", "search.html", words["search"])
