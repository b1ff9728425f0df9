"""Giving a session or a branch the title that both sites show."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from forklore.desk.reading import reading
from forklore.gate.approvals import load_approvals
from forklore.gate.moves import followed
from forklore.gate.titles import FILE, NO_PASSAGES, has_passage, load_titles
from forklore.gate.verdicts import is_candidate
from forklore.model import Entry, Journal
from forklore.problems import Refusal, error
from forklore.read.coverage import lineage_of
from forklore.read.fields import timeline_named
from forklore.site.assemble.records import completed
from forklore.support.linefiles import with_lines
from forklore.support.textfile import printable, write_atomically, writing_to

_HEADER = "# Titles of sessions and branches, written by `forklore title`. They are public.\n"


@dataclass(frozen=True)
class Titled:
    name: str  # as the file has it
    title: str  # empty if it was removed
    changed: bool
    public: bool  # something that it is the title of is marked or approved


def give_title(root: Path, target: str, title: str = "", *, remove: bool = False) -> Titled:
    """Without a title, the one that the session's or the branch's own file has."""
    stored, name = load_titles(root), timeline_named(target)
    names, own, public = [name], "", True
    if not (remove and name in stored):
        with reading(root) as (journal, _):
            names, own = _named(journal, name)
            approvals = followed(load_approvals(root), journal)
            public = any(is_candidate(entry, approvals) for entry in _under(journal, names[0]))
    title = "" if remove else " ".join(title.split()) or own
    if printable(title) != title:
        cause = "The title has a control character, or bytes that are not UTF-8."
        raise Refusal(error(FILE, 1, "title", cause, "Type it again, in a UTF-8 locale."))
    if not (title or remove):
        cause = f"`{name}` has no title of its own, so nothing was changed."
        raise Refusal(error(FILE, 1, "title", cause, "Give one after its id."))
    if has_passage(title):
        raise Refusal(error(FILE, 1, "title", *NO_PASSAGES))
    old = {each: stored[each] for each in names if each in stored}
    new = {names[0]: title} if title else {}
    if old != new:
        _save(root, [*old], new)
    return Titled(names[0], title, old != new, public)


def _under(journal: Journal, name: str) -> list[Entry]:
    """A session's entries, or a record and those that descend from it."""
    session, _, id_ = name.partition("/")
    own = [entry for entry in journal.entries.values() if entry.session == session]
    if not id_:
        return own
    lineage, below = lineage_of(journal, own), set()
    for key in lineage.order:
        if key.rpartition("/")[2] == id_ or lineage.parent.get(key) in below:
            below.add(key)
    return [entry for entry in own if entry.key in below]


def _named(journal: Journal, name: str) -> tuple[list[str], str]:
    """Every name of the session or the branch, the best first, and its own title."""
    session, slash, id_ = name.partition("/")
    session = completed(session, {entry.session for entry in journal.entries.values()})
    own = [entry for entry in journal.entries.values() if session and entry.session == session]
    if own and not slash:
        return [session], next(filter(None, (entry.session_title for entry in own)), "")
    records = {entry.key.rpartition("/")[2]: entry for entry in own if entry.is_record}
    if not (record := records.get(completed(id_, records))):
        cause = f"`{name}` names no session and no record of one, so nothing was changed."
        remedy = "Write SESSION or SESSION/ID; `forklore list` shows the keys."
        raise Refusal(error(FILE, 1, "target", cause, remedy))
    lineage = lineage_of(journal, own)
    keys = lineage.branches[lineage.branch_of[record.key]]
    # The records above a branch's last fork are another branch's past too, and in public may be
    # that branch's alone.
    last = max((n for n, key in enumerate(keys) if key in lineage.point_of), default=0)
    branch: list[Entry] = [journal.entries[key] for key in (*keys[last:], *keys[:last])]
    best = record if record.key in keys[last:] else branch[0]
    names = [f"{session}/{entry.key.rpartition('/')[2]}" for entry in (best, *branch)]
    return names, next(filter(None, (entry.branch_title for entry in branch)), "")


def _save(root: Path, gone: list[str], added: dict[str, str]) -> None:
    """The owner's own lines and comments stay."""
    lines = (f"{json.dumps(n)}: {json.dumps(t, ensure_ascii=False)}" for n, t in added.items())
    text = with_lines(root, FILE, (), _HEADER)
    for name in gone:
        line = rf"""(?m)^["']?(?:session:|branch:)?{re.escape(name)}["']? *:.*\n(?: .*\n)*"""
        text = re.sub(line, "", text)
    with writing_to(FILE):
        write_atomically(root / FILE, text + "".join(f"{line}\n" for line in lines))
