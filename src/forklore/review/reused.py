"""Branch addresses that the last public build gave to one branch, and the next gives to another."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from forklore.gate.shifts import shifts_in
from forklore.problems import Problem, warning
from forklore.site.addresses import file_of
from forklore.site.assemble.assembly import Assembly
from forklore.site.member import Member

# Not the letters that a branch got, which its page shows too.
_RECORD = re.compile(r'<article class="record(?![^"]* incoming)[^"]*" id="([^"]+)"')
_REMEDY = "Mend the links that you have given out, or take the change back."


def reused_addresses(root: Path, public: Assembly) -> Iterator[Problem]:
    entries, members = public.view.entries, public.filler.members
    for session in public.view.sessions:
        built = dict(_built(root / "out" / "public" / session.url, session.url))
        keys = {entries[key].id: key for key in session.lineage.order}
        before = {url: [keys.get(id_, "") for id_ in ids] for url, ids in built.items()}
        addresses = {key: branch.url for key, branch in session.branches.items()}
        shifts = shifts_in(before, session.lineage, addresses)
        causes = {shift.old: str(shift) for shift in shifts if shift.reused or shift.replaces}
        for name, url in addresses.items():
            now = {entries[key].id: members[key] for key in session.lineage.branches[name]}
            if url not in causes and _taken_over(built.get(url, []), now):
                causes[url] = f"The branch at /{url} is gone, and another takes its address."
        for cause in causes.values():
            written = members[session.lineage.order[0]].written
            yield warning(written.source, written.line, "branch-address", cause, _REMEDY)


def _built(folder: Path, url: str) -> Iterator[tuple[str, list[str]]]:
    """Each branch's address, with the ids of its own records."""
    for page in sorted(folder.glob(file_of("*/"))):
        with suppress(OSError, ValueError):  # it is no branch's page
            ids = _RECORD.findall(page.read_text("utf-8"))
            yield f"{url}{page.parent.name}/", ids[ids.index(page.parent.name) :]


def _taken_over(old: list[str], now: dict[str, Member]) -> bool:
    """Whether a branch's last record is gone, and those in its place do not descend from it."""
    if not old or old[-1] in now or not all(member.chained for member in now.values()):
        return False
    passed = {id_.casefold() for member in now.values() for id_ in member.through}
    return [*now][-1] not in old and old[-1].casefold() not in passed
