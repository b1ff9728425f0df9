"""All the files that a site will have, and the check that no two want the same address."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from forklore.gate.attachments import Attachments
from forklore.model import Entry
from forklore.output import search
from forklore.output.theme import Theme
from forklore.output.write import Plan
from forklore.problems import Problem, Refusal, error
from forklore.site.addresses import file_of
from forklore.site.assemble.assembly import Assembly
from forklore.site.pages import feeds
from forklore.site.pages.page import Page


@dataclass(frozen=True)
class Clash:
    entries: tuple[Entry, ...]
    alone: bool  # the other claimant is not an entry
    problems: tuple[Problem, ...]


def plan_site(
    assembly: Assembly,
    pages: Sequence[Page],
    theme: Theme,
    attachments: Attachments,
    addresses: Mapping[str, str],
) -> Plan:
    loaders = {path: partial(attachments.cleaned, name) for name, path in addresses.items()}
    return Plan(pages, list(feeds.files(assembly.view, pages)), dict(loaders), theme)


def clashes(assembly: Assembly, plan: Plan, reserved: str = search.FOLDER) -> Iterator[Clash]:
    """Compared without case, as on macOS. A file also rules out a folder of its name."""
    paths = plan.paths()
    claims: dict[str, list[int]] = defaultdict(list)
    for n, path in enumerate(paths):
        claims[path.casefold()].append(n)
    files = {path for path in claims if not path.endswith("/index.html")}
    for n, path in enumerate(paths):
        folder = path.casefold()
        while folder := folder.rpartition("/")[0]:
            if folder in files or (folder.endswith("/index.html") and folder in claims):
                claims[folder].append(n)
        if path.startswith((reserved, search.FOLDER)) and n < len(plan.pages) and plan.pages[n].key:
            claims[path.casefold()].append(-1)

    for claimants in (each for each in claims.values() if len(each) > 1):
        pages = [plan.pages[n] for n in claimants if 0 <= n < len(plan.pages)]
        entries = tuple(assembly.filler.items[page.key].entry for page in pages if page.key)
        path = paths[claimants[0]]
        static = plan.theme.files.get(path, ("", ""))[1]
        names = [entry.source for entry in entries] + [static] * bool(static)
        names += ["a page that Forklore makes"] * (len(names) < len(claimants))
        address = next((p.address for p in pages if file_of(p.address) == path), path)
        cause = f"The address /{address} is claimed by {' and by '.join(names)}."
        remedy = "Rename one, or give it another `slug`."
        if not entries:
            raise Refusal(error(static or "content", 1, "address", cause, "Rename one."))
        problems = tuple(
            error(entry.source, entry.line, "address", cause, remedy) for entry in entries
        )
        yield Clash(entries, len(entries) < len(claimants), problems)
