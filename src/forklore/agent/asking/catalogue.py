"""The index of passages in .forklore/, and bringing it up to date with the files."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from forklore.agent.asking import words
from forklore.agent.asking.pieces import pieces
from forklore.agent.workplace import Workplace
from forklore.problems import Problem
from forklore.read.listing import list_files
from forklore.support.cache import Progress, engine, fingerprint
from forklore.support.packing import Compact
from forklore.support.signatures import Signature, signature

if TYPE_CHECKING:
    from forklore.agent.memory import Memory
    from forklore.model import Entry

FILE = "recall.db"
_ENTRIES_A_COMMIT = 500
# A passage's `name` is its entry's key if it is the last, so that a record can come `after` it.
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value BLOB);
    CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, file TEXT, hash BLOB) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS passages (id INTEGER PRIMARY KEY, key TEXT, name TEXT, after TEXT,
        hash BLOB, authors TEXT, time TEXT, timed INTEGER, record INTEGER, expires TEXT,
        about TEXT, text TEXT);
    CREATE INDEX IF NOT EXISTS by_key ON passages (key);
    CREATE INDEX IF NOT EXISTS by_name ON passages (name);
    CREATE INDEX IF NOT EXISTS by_after ON passages (after);
    CREATE INDEX IF NOT EXISTS by_hash ON passages (hash);
    CREATE VIRTUAL TABLE IF NOT EXISTS words
        USING fts5(text, about, content='', tokenize='{words.TOKENIZER}');
"""


class FilesNow(Compact, frozen=True):
    """The journal's files as they are now, told without opening one."""

    settings: bytes
    hash: bytes  # of all the signatures; empty if a file is too new to have one
    signatures: dict[str, Signature | None]


class _Reached(Compact, frozen=True):
    """How things stood when the index was last complete."""

    settings: bytes = b""
    files: bytes = b""
    notices: tuple[str, ...] = ()


def connect(path: Path | None) -> sqlite3.Connection:
    """Another version of Forklore may cut passages differently, so its index is thrown away."""
    db = sqlite3.connect(path or ":memory:", timeout=5)
    db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
    if (known := _note(db, "engine")) and known != engine():
        db.close()
        assert path
        discard(path)
        return connect(path)
    if not known:
        with db:
            db.execute("REPLACE INTO notes VALUES ('engine', ?)", (engine(),))
    return db


def discard(path: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            os.unlink(f"{path}{ending}")


def survey(place: Workplace) -> FilesNow:
    settings = place.settings
    unlisted: list[Problem] = []
    listed = list_files(place.root, settings.sources, unlisted)
    now = {each.file: signature(each.path) for each in listed}
    basis = fingerprint(settings.timezone, settings.sources, settings.authors, place.faults)
    return FilesNow(basis, b"" if None in now.values() else fingerprint(now, unlisted), now)


def if_current(db: sqlite3.Connection, files: FilesNow) -> list[str] | None:
    """What an answer has to say of the files, or None if the index is behind them."""
    before = _reached(db)
    current = files.hash and (before.settings, before.files) == (files.settings, files.hash)
    return list(before.notices) if current else None


def refresh(
    db: sqlite3.Connection, place: Workplace, files: FilesNow, progress: Progress
) -> list[str]:
    """Gives the same. A kill loses only the last few entries."""
    from forklore.agent import absences  # late: these load the readers
    from forklore.agent.memory import memory_of

    stored = _note(db, "signatures") if _reached(db).settings == files.settings else b""
    known = msgspec.msgpack.decode(stored or b"\x80", type=dict[str, Signature | None])
    memory = memory_of(
        place, None, lambda same: [f for f, each in same.items() if known.get(f) == each.signature]
    )
    with db:  # until it is complete again, no file may be passed over on its account
        db.execute("DELETE FROM notes WHERE name = 'reached'")
    _update(db, memory, progress)
    # The key of a namesake depends on other files.
    unsure = {entry.source: None for entry in memory.journal.entries.values() if entry.suffix}
    reached = _Reached(files.settings, files.hash, tuple(absences.unread(memory)))
    with db:
        for name, value in (("signatures", files.signatures | unsure), ("reached", reached)):
            db.execute("REPLACE INTO notes VALUES (?, ?)", (name, msgspec.msgpack.encode(value)))
    return list(reached.notices)


def _reached(db: sqlite3.Connection) -> _Reached:
    return msgspec.msgpack.decode(_note(db, "reached") or b"\x90", type=_Reached)


def _note(db: sqlite3.Connection, name: str) -> bytes:
    found = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
    return bytes(found[0]) if found else b""


def _update(db: sqlite3.Connection, memory: "Memory", progress: Progress) -> None:
    journal = memory.journal
    rows = db.execute("SELECT key, file, hash FROM entries")
    old = {key: hash_ for key, file, hash_ in rows if file not in journal.spared}
    before = _spoken_before(memory)
    facts = {
        key: (e.source, e.body, _about(e), sorted(memory.authors(e)), e.when, e.timed, e.state)
        for key, e in journal.entries.items()
    }
    new = {key: fingerprint(each, before.get(key)) for key, each in facts.items()}
    changed = [key for key in old | new if old.get(key) != new.get(key)]
    for start in range(0, len(changed), _ENTRIES_A_COMMIT):
        progress("indexing words", start, len(changed))
        with db:
            for key in changed[start : start + _ENTRIES_A_COMMIT]:
                _remove(db, key)
                if entry := journal.entries.get(key):
                    db.execute(
                        "INSERT INTO entries VALUES (?, ?, ?)", (key, entry.source, new[key])
                    )
                    _add(db, memory, entry, before.get(key, ""))


def _spoken_before(memory: "Memory") -> Mapping[str, str]:
    """For each record, the nearest above it that has words."""
    found: dict[str, str] = {}
    for lineage in memory.coverage.lineages.values():
        for key in lineage.order:
            parent = lineage.parent.get(key, "")
            mute = parent and not memory.journal.entries[parent].body.weight
            found[key] = found[parent] if mute else parent
    return found


def _about(entry: "Entry") -> str:
    facts = (entry.title, entry.summary, *entry.tags, entry.author)
    name = "" if entry.is_record or entry.title else entry.key.rpartition("/")[2]
    return " ".join(filter(None, (*facts, name, words.of_time(entry.time) if entry.time else "")))


def _remove(db: sqlite3.Connection, key: str) -> None:
    rows = db.execute("SELECT id, text, about FROM passages WHERE key = ?", (key,)).fetchall()
    db.executemany(
        "INSERT INTO words (words, rowid, text, about) VALUES ('delete', ?, ?, ?)",
        ((id_, words.tokens(text), words.tokens(about)) for id_, text, about in rows),
    )
    db.execute("DELETE FROM passages WHERE key = ?", (key,))
    db.execute("DELETE FROM entries WHERE key = ?", (key,))


def _add(db: sqlite3.Connection, memory: "Memory", entry: "Entry", after: str) -> None:
    authors = "\n".join(memory.authors(entry)).casefold()
    facts = (
        authors,
        entry.when,
        entry.timed,
        entry.is_record,
        entry.state.expires if entry.state else "",
    )
    found, about = list(_pieces(entry)), _about(entry)
    for number, (heading, text) in enumerate(found, 1):
        name, labels = entry.key + f"\n{number}" * (number < len(found)), f"{heading} {about}"
        row = (entry.key, name, after, fingerprint(text)[:16], *facts, labels, text)
        id_ = db.execute("INSERT INTO passages VALUES (NULL, ?,?,?,?,?,?,?,?,?,?,?)", row).lastrowid
        indexed = (id_, words.tokens(text), words.tokens(labels))
        db.execute("INSERT INTO words (rowid, text, about) VALUES (?, ?, ?)", indexed)
        after = name


def _pieces(entry: "Entry") -> Iterator[tuple[str, str]]:
    return pieces(entry.text.strip() or "\n".join((entry.title, entry.summary)))
