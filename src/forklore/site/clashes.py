"""Files that want the same address. Names are compared without case, as on macOS."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from forklore.problems import Problem, Refusal, error
from forklore.site.addresses import SEARCH_INDEX, file_of
from forklore.site.layout import RESERVED, Layout, Theme
from forklore.site.member import Member


@dataclass(frozen=True)
class Clash:
    keys: tuple[str, ...]  # of the entries, in the journal
    alone: bool  # the other claimant is not an entry
    problems: tuple[Problem, ...]  # one for each entry


def may_clash(addresses: Collection[str], theme: Theme) -> bool:
    """False if neither entries at these addresses nor static files can clash with any page."""
    folded = {address.casefold() for address in addresses}
    copied = {path.casefold().partition("/")[0] for path in theme.files}
    inside = (a.partition("/")[0] in copied or ".html/" in a for a in folded)
    return len(folded) < len(addresses) or any(map(RESERVED.match, folded | copied)) or any(inside)


def clashes(
    layout: Layout, members: Mapping[str, Member], reserved: str = SEARCH_INDEX
) -> Iterator[Clash]:
    """A file also rules out a folder of its name. A clash with no entry in it is a Refusal."""
    paths, pages = layout.paths(), layout.pages
    claims: dict[str, list[int]] = defaultdict(list)
    for n, path in enumerate(paths):
        claims[path.casefold()].append(n)
    files = {path for path in claims if not path.endswith("/index.html")}
    for n, path in enumerate(paths):
        folder = path.casefold()
        while folder := folder.rpartition("/")[0]:
            if folder in files or (folder.endswith("/index.html") and folder in claims):
                claims[folder].append(n)
        if path.startswith((reserved, SEARCH_INDEX)) and n < len(pages) and pages[n].key:
            claims[path.casefold()].append(-1)
    for claimants in (each for each in claims.values() if len(each) > 1):
        rivals = [pages[n] for n in claimants if 0 <= n < len(pages)]
        entries = [members[page.key].written for page in rivals if page.key]
        path = paths[claimants[0]]
        static = layout.theme.files.get(path, ("", ""))[1]
        names = [entry.source for entry in entries] + [static] * bool(static)
        names += ["a page that Forklore makes"] * (len(names) < len(claimants))
        address = next((p.address for p in rivals if file_of(p.address) == path), path)
        cause = f"The address /{address} is claimed by {' and by '.join(names)}."
        remedy = "Rename one, or give it another `slug` or `permalink`."
        if not entries:
            raise Refusal(error(static or "content", 1, "address", cause, "Rename one."))
        yield Clash(
            tuple(entry.key for entry in entries),
            len(entries) < len(claimants),
            tuple(error(entry.source, entry.line, "address", cause, remedy) for entry in entries),
        )
