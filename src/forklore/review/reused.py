"""Branch addresses that the last public build gave to one branch, and the next gives to another."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from forklore.gate.shifts import shifts_in
from forklore.problems import Problem, warning
from forklore.site.addresses import file_of
from forklore.site.assemble.assembly import Assembly

_RECORD = re.compile(r'<article class="record[^"]*" id="([^"]+)"')


def reused_addresses(root: Path, public: Assembly) -> Iterator[Problem]:
    view = public.view
    for session in view.sessions:
        folder = root / "out" / "public" / session.url
        if not (session.forks or (folder / "forks").is_dir()):
            continue
        keys = {view.entries[key].id: key for key in session.lineage.order}
        before = {}
        for page in sorted(folder.glob(file_of("*/"))):
            with suppress(OSError, ValueError):  # it is no branch's page
                ids = _RECORD.findall(page.read_text("utf-8"))
                own = ids[ids.index(page.parent.name) :]
                before[f"{session.url}{page.parent.name}/"] = [keys.get(id_, "") for id_ in own]
        addresses = {key: branch.url for key, branch in session.branches.items()}
        for shift in shifts_in(before, session.lineage, addresses):
            if shift.reused or shift.replaces:
                written = public.filler.members[session.lineage.order[0]].written
                remedy = "Mend the links that you have given out, or take the change back."
                yield warning(written.source, written.line, "branch-address", str(shift), remedy)
