"""A new record's chain where records kept under BERSERK have a part in it.

Their parents can be in any session, so the journal is read as a build reads it.
"""

from collections.abc import Iterator
from datetime import UTC, datetime

from forklore.agent.memory import load_memory
from forklore.agent.workplace import Workplace
from forklore.model import Entry, instant
from forklore.read.log.chain import Chain, chain_of
from forklore.read.log.headers import Header
from forklore.read.log_syntax import LOST_SESSION
from forklore.read.lost import lost_parents
from forklore.support.packing import pack

_LAST = datetime(9000, 1, 1, tzinfo=UTC).isoformat()
_NEW = "?"  # no id can be written so


def joined_chain(
    place: Workplace, session: str, parent_id: str, author: str
) -> tuple[Chain, str, str]:
    """The chain, in which ids are labelled with keys; the parent's id there; and its session."""
    journal = load_memory(place.root, jobs=1).journal
    own = "" if session == LOST_SESSION else session
    new = Entry(
        f"{session}/{_NEW}",
        "log",
        "",
        0,
        pack(""),
        when=_LAST,
        author=author,
        session=own,
        id=_NEW,
        parent_id=parent_id,
    )
    entries = journal.entries
    parent = lost_parents(entries | {new.key: new}, []).get(new.key, "")
    if not parent and own:
        namesakes = [entry for entry in entries.values() if entry.name == f"{own}/{parent_id}"]
        parent = sorted(namesakes, key=lambda e: instant(e.when))[-1].key if namesakes else ""
    home = own or (entries[parent].session if parent else "")

    def label(key: str) -> str:
        """A chain knows a record with no id of its own by its time."""
        entry = entries.get(key)
        return f"{key} " * entry.chained + entry.id if entry else key

    def headers() -> Iterator[tuple[str, list[Header]]]:
        for key, entry in entries.items():
            lost = not entry.session and key.startswith(f"{LOST_SESSION}/")
            if entry.is_record and (lost or entry.session == (home or None)):
                above = label(journal.parents.get(key, entry.parent_id)).encode()
                yield (
                    entry.source,
                    [(entry.when.encode(), label(key).encode() * entry.chained, above)],
                )

    return chain_of(headers(), place.settings.zone), label(parent), home
