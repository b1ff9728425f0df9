"""Each passage's vector, kept by a hash of its text, so that it outlives the index of words."""

import sqlite3
import time
from pathlib import Path

import numpy as np

from forklore.agent.asking.encoder import Encoder
from forklore.agent.asking.ranking import Likeness
from forklore.problems import counted
from forklore.support.cache import Progress

_A_COMMIT = 16
_SECONDS_A_QUESTION = 3  # spent on catching up
_AT_ONCE = 4096
_KEPT = 2000
_NEAR = 0.5  # of the way from an average passage's likeness to a perfect one


class Embeddings:
    def __init__(self, db: sqlite3.Connection, path: Path | None, encoder: Encoder) -> None:
        self._db, self._encoder = db, encoder
        db.execute("ATTACH ? AS meaning", (str(path or ":memory:"),))
        db.executescript(
            "PRAGMA meaning.journal_mode = WAL; PRAGMA meaning.synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS meaning.model (name TEXT);"
            "CREATE TABLE IF NOT EXISTS meaning.vectors (hash BLOB PRIMARY KEY, vector BLOB)"
        )
        if db.execute("SELECT name FROM model").fetchall() != [(encoder.identity,)]:
            with db:
                db.execute("DELETE FROM vectors")
                db.execute("DELETE FROM model")
                db.execute("INSERT INTO model VALUES (?)", (encoder.identity,))

    def catch_up(self, progress: Progress, seconds: float = float("inf")) -> int:
        """The latest indexed first. Gives how many are left; a kill loses only the last few."""
        db, end = self._db, time.monotonic() + seconds
        ids = dict(db.execute("SELECT hash, id FROM passages INDEXED BY by_hash"))
        known = {hash_ for (hash_,) in db.execute("SELECT hash FROM vectors")}
        if db.execute("SELECT 1 FROM notes WHERE name = 'reached'").fetchone():  # so ids has all
            with db:
                db.executemany("DELETE FROM vectors WHERE hash = ?", zip(known - ids.keys()))
        left = sorted(id_ for hash_, id_ in ids.items() if hash_ not in known)
        while left and time.monotonic() < end:
            progress("indexing meaning", len(ids) - len(left), len(ids))
            some, left = left[-_A_COMMIT:], left[:-_A_COMMIT]
            select = "SELECT hash, text FROM passages WHERE id = ?"
            rows = [row for id_ in some for row in db.execute(select, (id_,))]
            made = [
                (h, self._encoder.encode(text).astype(np.float16).tobytes()) for h, text in rows
            ]
            with db:
                db.executemany("REPLACE INTO vectors VALUES (?, ?)", made)
        return len(left)

    def likeness(self, question: str, notices: list[str]) -> Likeness:
        if left := self.catch_up(lambda *_: None, _SECONDS_A_QUESTION):
            lag = f"{counted(left, 'passage')} can be found only by words"
            notices.append(f"The index of meaning is behind: {lag}. Run `forklore recall --index`.")
        asked = self._encoder.encode(question, question=True)
        rows = self._db.execute("SELECT id, vector FROM vectors CROSS JOIN passages USING (hash)")
        ids: list[int] = []
        parts = []
        while some := rows.fetchmany(_AT_ONCE):
            ids += (id_ for id_, _ in some)
            vectors = np.frombuffer(b"".join(vector for _, vector in some), np.float16)
            parts.append(vectors.reshape(len(some), -1).astype(np.float32) @ asked)
        if not ids:
            return Likeness()
        cosines = np.concatenate(parts)
        # Models differ in how alike they find any two texts.
        usual = float(np.median(cosines)) if len(ids) >= 10 else 0
        above = (cosines - usual) / ((1 - usual) or 1)
        scores = {ids[n]: float(above[n]) for n in np.argsort(above)[-_KEPT:] if above[n] > 0}
        return Likeness(scores, frozenset(id_ for id_, score in scores.items() if score >= _NEAR))
