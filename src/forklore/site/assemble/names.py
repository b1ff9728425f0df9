"""Addresses for entries, authors and tags."""

import re
from collections.abc import Iterable, Sequence

from forklore.site.member import Item, Stock
from forklore.site.view import Author, Link
from forklore.support.names import safe_path, suffixes


def page_addresses(items: Sequence[Item]) -> dict[str, str]:
    """Names that authors chose may clash, which is an error. Names that we made never do."""
    wanted, chosen = {}, {}
    for item in items:
        entry, draft = item.entry, item.draft
        if entry.is_record:
            continue
        folder, slash, own = draft.name.rpartition("/")
        wanted[item.key] = address = safe_path(folder + slash + (draft.slug or own))
        whole_file = entry.source.startswith(f"content/{entry.name}.")
        if (
            whole_file
            and (draft.name, draft.slug) == (entry.name, entry.slug)
            and not item.displaced
        ):
            chosen[item.key] = address
    displaced = [wanted[item.key] for item in items if item.displaced]
    made = [key for key in wanted if key not in chosen]
    added = suffixes([*chosen.values(), *displaced, *(wanted[key] for key in made)], str.casefold)
    chosen |= {
        key: wanted[key] + s for key, s in zip(made, added[len(added) - len(made) :], strict=True)
    }
    return {key: address + "/" for key, address in chosen.items()}


def segments(names: Iterable[str]) -> list[str]:
    """One path segment for each name, all different even where the file system ignores case."""
    safe = [safe_path(name.replace("/", "-")) for name in names]
    return [name + suffix for name, suffix in zip(safe, suffixes(safe, str.casefold), strict=True)]


def _label_segments(labels: Iterable[str], stock: Stock) -> list[str]:
    words = (re.sub(r"\s+", "-", re.sub("█+", "redacted", label.lower())) for label in labels)
    return segments(stock.hide_name(word.replace("#", "-sharp")) for word in words)


def tag_links(items: Sequence[Item], stock: Stock) -> dict[str, Link]:
    """By the tag as written. Tags that differ only in case are one tag."""
    written = dict.fromkeys(tag for item in items for tag in item.draft.tags)
    first: dict[str, str] = {}
    for tag in written:
        first.setdefault(tag.casefold(), tag)
    named = zip(first.items(), _label_segments(first.values(), stock), strict=True)
    links = {folded: Link(tag, f"tags/{name}/") for (folded, tag), name in named}
    return {tag: links[tag.casefold()] for tag in written}


def author_pages(items: Sequence[Item], stock: Stock) -> dict[str, Author]:
    """By the author as written, in lower case, and by id."""
    settings = stock.settings
    ids: dict[str, str] = {}
    first: dict[str, Item] = {}
    for item in items:
        written = item.entry.author.casefold()
        if written and written not in ids:
            ids[written] = settings.author_id(item.entry.author).casefold()
            first.setdefault(ids[written], item)
    known = {id_.casefold(): (id_, author) for id_, author in settings.authors.items()}
    labels = [
        stock.hide_text(known[id_][0]) if id_ in known else item.draft.author
        for id_, item in first.items()
    ]
    authors = {}
    for (id_, item), name in zip(first.items(), _label_segments(labels, stock), strict=True):
        url = f"authors/{name}/"
        if id_ in known:
            given = known[id_][1]
            authors[id_] = Author(
                stock.hide_text(given.name), stock.hide_text(given.about), url, given.human
            )
            authors.setdefault(given.name.casefold(), authors[id_])
        else:
            authors[id_] = Author(item.draft.author, "", url, item.entry.human)
    return authors
