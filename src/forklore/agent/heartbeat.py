"""A writer's own report of its health: one small file an author, replaced at each beat.

The files lie outside content/, where no site is built from, and are committed like any other.
"""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from forklore.agent.workplace import Workplace, writing
from forklore.agent.writer import one_line
from forklore.support.files import walk
from forklore.support.names import slugify
from forklore.support.textfile import write_atomically

FOLDER = "heartbeats"
_ERROR_CHARACTERS = 500


@dataclass(frozen=True)
class Heartbeat:
    author: str
    time: datetime
    last_ok: datetime | None
    failures: int  # in a row
    error: str
    every: str  # how soon the next is due, if the writer said


def beat(place: Workplace, author: str, error: str | None, every: str) -> str:
    """Gives the file's name. `every` is remembered from the last beat if it is empty."""
    agents = [id_ for id_, each in place.settings.authors.items() if not each.human]
    author = place.settings.author_id(one_line(author)) or (agents[0] if len(agents) == 1 else "")
    file = f"{FOLDER}/{slugify(author)[:60] or 'journal'}.json"
    now = place.now().replace(microsecond=0)
    with writing(place.root, file):
        last = _load(place.root / file) or Heartbeat(author, now, None, 0, "", "")
        last_ok = now if error is None else last.last_ok
        fields = {
            "author": author,
            "time": now.isoformat(),
            "last_ok": last_ok and last_ok.isoformat(),
            "failures": 0 if error is None else last.failures + 1,
            "error": one_line(error or "")[:_ERROR_CHARACTERS],
            "every": every or last.every,
        }
        text = json.dumps(fields, ensure_ascii=False, indent=2)
        write_atomically(place.root / file, text + "\n")
    return file


def heartbeats(root: Path) -> dict[str, Heartbeat | None]:
    """By file, with None for one that cannot be read."""
    files = walk(root, FOLDER, [])
    return {name: _load(Path(path)) for name, path in files if name.endswith(".json")}


def _load(path: Path) -> Heartbeat | None:
    try:
        fields = json.loads(path.read_bytes())
        return Heartbeat(
            one_line(fields["author"]),
            _time(fields["time"]),
            _time(fields["last_ok"]) if fields["last_ok"] else None,
            int(fields["failures"]),
            one_line(fields["error"]),
            one_line(fields["every"]),
        )
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return None


def _time(written: str) -> datetime:
    time = datetime.fromisoformat(written)
    if not time.tzinfo or not 1000 <= time.year < 9999:
        raise ValueError(written)
    return time
