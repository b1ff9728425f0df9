"""Results remembered under a hash of everything that went into them.

Values are MessagePack decoded to declared types, so reading the cache never runs code. Each has a
checksum, and any fault in the store is a miss: the cache can slow a build but not change it.
"""

import os
import sqlite3
import struct
import sys
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from forklore.support.workers import Workers

T = TypeVar("T")
R = TypeVar("R")
Progress = Callable[[str, int, int], None]  # a stage's name, items done, items in all

_encode = msgspec.msgpack.Encoder(enc_hook=str).encode


def fingerprint(*values: object) -> bytes:
    """A hash of plain data: text, bytes, numbers, times, containers and dataclasses."""
    return sha256(_encode(values)).digest()


@cache
def _decoder(shape: type) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(shape)


@cache
def _engine() -> bytes:
    """Forklore's own files, and the versions of Python and of every library beside it."""
    package = Path(__file__).parent.parent
    own = sorted(p for p in package.rglob("*.*") if p.suffix != ".pyc" and p.is_file())
    folders = [
        folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder)
    ]
    libraries = [name for f in folders for name in os.listdir(f) if name.endswith(".dist-info")]
    return fingerprint(sys.version, sorted(libraries), [path.read_bytes() for path in own])


class Cache:
    """With a `path` of None it is empty and stays so: that is a cold build."""

    def __init__(
        self, path: Path | None, workers: Workers, progress: Progress | None = None
    ) -> None:
        self.workers = workers
        self.progress: Progress = progress or (lambda *_: None)
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._used: dict[str, bytearray] = defaultdict(bytearray)  # keys, end to end

    def once(self, stage: str, inputs: object, make: Callable[[], R], shape: type[R]) -> R:
        key = fingerprint(_engine(), inputs)
        found = self._get(stage, key, shape)
        if found is None:
            found = make()
            self._put(stage, key, found)
        return found

    def map(
        self,
        stage: str,
        work: Callable[[T], R],
        items: Iterable[T],
        *,
        total: int,
        shared: object,
        inputs: Callable[[T], object],
        weigh: Callable[[T], int],
        shape: type[R],
        usable: Callable[[T, R], bool] = lambda *_: True,
        slim: Callable[[T, R], R] = lambda _, result: result,
    ) -> list[R]:
        """`work` on each item. `shared` and `inputs(item)` must hold all that the result rests on.

        An item whose inputs are None is never remembered. `slim` gives an equal result that takes
        less memory.
        """
        salt = fingerprint(_engine(), shared)
        results: list[Any] = []
        waiting: deque[tuple[int, T, bytes | None]] = deque()

        def misses() -> Iterable[T]:
            for item in items:
                given = inputs(item)
                key = None if given is None or not self._path else fingerprint(salt, given)
                found = None if key is None else self._get(stage, key, shape)
                results.append(None if found is None else slim(item, found))
                self.progress(stage, len(results), total)
                if found is None or not usable(item, found):
                    waiting.append((len(results) - 1, item, key))
                    yield item

        self._used.setdefault(stage, bytearray())
        for result in self.workers.map(work, misses(), weigh, shape):
            index, item, key = waiting.popleft()
            results[index] = slim(item, result)
            if key:
                self._put(stage, key, result)
        return results

    def close(self, *, prune: bool) -> None:
        """With `prune`, the stages that ran forget whatever they were not asked for."""
        for stage, keys in self._used.items() if prune else ():
            used = {key for (key,) in struct.iter_unpack("32s", keys)}
            for (key,) in self._run("SELECT key FROM results WHERE stage = ?", stage):
                if key not in used:
                    self._run("DELETE FROM results WHERE stage = ? AND key = ?", stage, key)
        if self._db:
            with suppress(sqlite3.Error):
                self._db.commit()
            self._db.close()

    def _get(self, stage: str, key: bytes, shape: type[R]) -> R | None:
        self._used[stage] += key
        query = "SELECT value, crc FROM results WHERE stage = ? AND key = ?"
        for value, crc in self._run(query, stage, key):
            with suppress(msgspec.DecodeError, TypeError):
                if zlib.crc32(value, zlib.crc32(key)) == crc:
                    found: R = _decoder(shape).decode(value)  # type: ignore[arg-type]
                    return found
        return None

    def _put(self, stage: str, key: bytes, result: object) -> None:
        if self._path:
            value = _encode(result)
            crc = zlib.crc32(value, zlib.crc32(key))
            self._run("REPLACE INTO results VALUES (?, ?, ?, ?)", stage, key, value, crc)

    def _run(self, query: str, *values: object) -> list[Any]:
        if self._path is None:
            return []
        try:
            if self._db is None:
                self._db = sqlite3.connect(self._path)
                self._db.executescript(
                    # The journal's lock keeps others out, and a torn file is only a damaged one.
                    "PRAGMA page_size = 16384; PRAGMA cache_size = -16000;"
                    "PRAGMA synchronous = OFF;"
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF;"
                    "CREATE TABLE IF NOT EXISTS results"
                    " (stage TEXT, key BLOB, value BLOB, crc INTEGER, PRIMARY KEY (stage, key))"
                )
            return self._db.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError, OverflowError):
            self._discard(self._path)
            return []

    def _discard(self, path: Path) -> None:
        """Damaged, or out of room: go on without it, and let the next build make a new one."""
        if self._db:
            self._db.close()
        self._db = self._path = None
        with suppress(OSError):
            path.unlink()
