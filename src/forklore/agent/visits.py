"""What the hooks have seen of each conversation: one small file each, committed with heartbeats."""

import json
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from pathlib import Path

from forklore.agent.clock import VISITS
from forklore.support.files import walk
from forklore.support.textfile import write_atomically, writing_to


@dataclass(frozen=True)
class Visit:
    session: str  # as the tool calls it, made fit to name a file
    author: str = ""
    seen: str = ""  # when the agent was last at work in it, in ISO 8601
    ended: bool = False
    copy: str = ""  # the file of its transcript in the journal
    compactions: int = 0
    compacted: str = ""  # when the last one was
    told: int = 0  # how many of them the agent has heard of


def load_visit(root: Path, session: str) -> Visit:
    return _load(root / VISITS / f"{session}.json") or Visit(session)


def save_visit(root: Path, visit: Visit) -> None:
    file = f"{VISITS}/{visit.session}.json"
    with writing_to(file):
        write_atomically(
            root / file, json.dumps(asdict(visit), ensure_ascii=False, indent=2) + "\n"
        )


def visits(root: Path) -> list[Visit]:
    """Without a damaged one, its conversation only counts as ended later, by its silence."""
    return [visit for _, path in walk(root, VISITS, []) if (visit := _load(Path(path)))]


def _load(path: Path) -> Visit | None:
    try:
        given = json.loads(path.read_bytes())
        known = {each.name: given[each.name] for each in fields(Visit) if each.name in given}
        known["session"] = path.stem
        if any(type(known[name]) is not Visit.__annotations__[name] for name in known):
            return None
        visit = Visit(**known)
        times = (datetime.fromisoformat(each) for each in (visit.seen, visit.compacted) if each)
        return visit if all(time.tzinfo and 1000 <= time.year < 9999 for time in times) else None
    except (OSError, ValueError, TypeError, RecursionError):
        return None
