"""Addresses for entries, authors and tags."""

import re
from collections.abc import Iterable, Sequence

from forklore.site.member import Member, SiteSetup
from forklore.site.view import Byline, Link
from forklore.support.names import safe_path, suffixes


def page_addresses(members: Sequence[Member]) -> dict[str, str]:
    """Names that authors chose may clash, which is an error. Names that we made never do."""
    wanted, chosen = {}, {}
    for member in members:
        written, shown = member.written, member.shown
        if member.is_record:
            continue
        folder, slash, own = shown.name.rpartition("/")
        wanted[member.key] = address = safe_path(folder + slash + (shown.slug or own))
        whole_file = written.source.startswith(f"content/{written.name}.")
        if (
            whole_file
            and (shown.name, shown.slug) == (written.name, written.slug)
            and not member.displaced
        ):
            chosen[member.key] = address
    displaced = [wanted[member.key] for member in members if member.displaced]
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


def _label_segments(labels: Iterable[str], setup: SiteSetup) -> list[str]:
    words = (re.sub(r"\s+", "-", re.sub("█+", "redacted", label.lower())) for label in labels)
    return segments(setup.hide_name(word.replace("#", "-sharp")) for word in words)


def tag_links(members: Sequence[Member], setup: SiteSetup) -> dict[str, Link]:
    """By the tag as written. Tags that differ only in case are one tag."""
    written = dict.fromkeys(tag for member in members for tag in member.shown.tags)
    first: dict[str, str] = {}
    for tag in written:
        first.setdefault(tag.casefold(), tag)
    named = zip(first.items(), _label_segments(first.values(), setup), strict=True)
    links = {folded: Link(tag, f"tags/{name}/") for (folded, tag), name in named}
    return {tag: links[tag.casefold()] for tag in written}


def author_pages(members: Sequence[Member], setup: SiteSetup) -> dict[str, Byline]:
    """By the author as written, in lower case, and by id."""
    settings = setup.settings
    ids: dict[str, str] = {}
    first: dict[str, Member] = {}
    for member in members:
        written = member.written.author.casefold()
        if written and written not in ids:
            ids[written] = settings.author_id(member.written.author).casefold()
            first.setdefault(ids[written], member)
    known = {id_.casefold(): (id_, author) for id_, author in settings.authors.items()}
    labels = [
        setup.hide_text(known[id_][0]) if id_ in known else member.shown.author
        for id_, member in first.items()
    ]
    authors = {}
    for (id_, member), name in zip(first.items(), _label_segments(labels, setup), strict=True):
        url = f"authors/{name}/"
        if id_ in known:
            given = known[id_][1]
            authors[id_] = Byline(
                setup.hide_text(given.name), setup.hide_text(given.about), url, given.human
            )
            authors.setdefault(given.name.casefold(), authors[id_])
        else:
            authors[id_] = Byline(member.shown.author, "", url, member.human)
    return authors
