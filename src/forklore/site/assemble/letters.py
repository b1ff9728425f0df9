"""The branch that each letter is for."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from forklore.site.member import Member
from forklore.site.view import Branch, Session


def with_letters(sessions: Mapping[str, Session], members: Sequence[Member]) -> dict[str, Session]:
    """A letter to its own branch, or to one that this site lacks, is a record like any other."""
    letters = [member for member in members if member.to and member.written.session]
    records = {m.written.key: m for m in members if letters and m.is_record and m.written.session}
    found: dict[str, dict[str, Branch]] = defaultdict(dict)
    for letter in letters:
        if not (target := records.get(letter.to)):
            continue
        home, there = sessions[letter.written.session], sessions[target.written.session]
        branch = there.branch_of(target.key)
        if there is not home:
            title = f"{there.title} / {branch.title}" if there.forks else there.title
            branch = replace(branch, title=title, url=branch.url if there.forks else there.url)
        if branch != home.branch_of(letter.key):
            found[letter.written.session][letter.key] = branch
    return {
        name: dataclasses.replace(session, letters=found[name]) if name in found else session
        for name, session in sessions.items()
    }
