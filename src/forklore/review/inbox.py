"""What needs the owner's eye, as `forklore status` lists it."""

from dataclasses import dataclass

from forklore.gate.decisions import Decisions
from forklore.gate.verdicts import Status
from forklore.review.diffs import by_lines, versions
from forklore.site.view import View

GROUPS = {
    "held": Status.HELD,
    "waiting": Status.WAITING,
    "edited": Status.EDITED,
    "newly_public": Status.MARKED,
    "withdrawn": Status.WITHDRAWN,
}


@dataclass(frozen=True)
class InboxItem:
    key: str
    title: str
    source: str
    url: str
    public: bool
    why: str
    diff: str
    doubts: list[dict[str, object]]  # each with `line` and `cause`


def groups(decisions: Decisions, view: View) -> dict[str, list[InboxItem]]:
    """Newest first."""
    found: dict[str, list[InboxItem]] = {group: [] for group in GROUPS}
    group_of = {status: group for group, status in GROUPS.items()}
    for key, shown in reversed(list(view.entries.items())):
        verdict, entry = decisions.verdicts[key], decisions.journal.entries[key]
        if verdict.status in group_of:
            change = by_lines(*versions(decisions, entry))
            doubts = [{"line": each.line, "cause": each.cause} for each in verdict.doubts]
            item = InboxItem(
                key,
                shown.title,
                entry.source,
                shown.url,
                verdict.public,
                verdict.why,
                change,
                doubts,
            )
            found[group_of[verdict.status]].append(item)
    return found


def unmarked(decisions: Decisions) -> int:
    return sum(verdict.status is Status.UNMARKED for verdict in decisions.verdicts.values())
