"""A list for each folder, category and series."""

from collections import defaultdict
from collections.abc import Iterator

from forklore.site.pages.lists import list_pages, terms_page
from forklore.site.pages.page import Page
from forklore.site.view import Card, Link, View


def pages(view: View) -> Iterator[Page]:
    for by, address in (("category", "categories"), ("series", "series")):
        labelled: dict[Link, list[Card]] = defaultdict(list)
        for entry in view.entries.values():
            for label in getattr(entry, address):
                labelled[label].append(entry)
        for label, entries in labelled.items():  # a series is read from its start
            yield from list_pages(view, label, entries[:: -1 if by == "series" else 1], by)
        if labelled:
            yield terms_page(view, Link(view.words[address], f"{address}/"), labelled)
    introduced = {entry.url for entry in view.entries.values() if not entry.id}
    for address, folder in view.folders.items():
        if address not in introduced:  # that entry's page has the list
            entries = [view.entries[key] for key in folder.keys]
            yield from list_pages(view, folder.link, entries, "folder", inner=folder.inner)
