"""A page at each old address, which sends its reader on."""

from collections.abc import Iterator

from forklore.site.pages.page import Page
from forklore.site.view import View

TEMPLATE = "_redirect.html"


def pages(view: View) -> Iterator[Page]:
    for address, key in view.redirects.items():
        entry = view.entries[key]
        yield Page(address, TEMPLATE, entry.title, {"url": entry.url}, lang=entry.lang, weight=500)
    for address, link in view.moved.items():
        yield Page(address, TEMPLATE, link.title, {"url": link.url}, weight=500)
