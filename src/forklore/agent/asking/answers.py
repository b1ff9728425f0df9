"""A question's best passages, and what has to be said of how they were found."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, TypeVar

from forklore.agent.asking import catalogue
from forklore.agent.asking.ranking import Among, Candidate, Likeness, ranked
from forklore.agent.asking.words import sought
from forklore.agent.clock import time_line
from forklore.agent.workplace import Workplace
from forklore.agent.writer import one_line
from forklore.problems import Refusal, counted, error, first_few
from forklore.settings import FILE
from forklore.support.cache import Progress
from forklore.support.local import LOCAL, local_folder, locked

if TYPE_CHECKING:
    from forklore.agent.asking.meaning import Embeddings

LIMIT = 10
LONGEST_QUESTION = 2000
_VECTORS = "meaning.db"
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
T = TypeVar("T")


@dataclass(frozen=True)
class Excerpt:
    key: str
    time: str | None  # ISO 8601; only a date if the entry has no more
    text: str
    poor: bool
    expired: bool

    def __str__(self) -> str:
        facts = [self.key, (self.time or "undated").replace("T", " ")[:16]]
        facts += ["poor match"] * self.poor + ["expired"] * self.expired
        return f"{' | '.join(facts)}\n{indent(self.text, '  ')}\n"


@dataclass(frozen=True)
class Recalled:
    now: datetime
    notices: list[str]
    excerpts: list[Excerpt]

    def text(self, budget: int | None = None) -> str:
        parts = [time_line(self.now), *self.notices, *map(str, self.excerpts)]
        foot, shown = "", len(self.excerpts)
        while budget and parts[1:] and len("\n".join([*parts, foot])) > budget:
            parts, shown = parts[:-1], max(0, shown - 1)
            foot = f"Left out for the budget: {counted(len(self.excerpts) - shown, 'passage')}.\n"
        return "\n".join([*parts, foot]).rstrip("\n") + "\n"


def ask(
    place: Workplace,
    question: str,
    limit: int = LIMIT,
    author: str = "",
    days: int | None = None,
    progress: Progress = lambda *_: None,
) -> Recalled:
    if len(question) > LONGEST_QUESTION:
        cause = f"The question is over the limit of {LONGEST_QUESTION:,} characters."
        raise Refusal(error("--ask", 1, "limit", cause, "Ask it in fewer words."))
    question, now = one_line(question), place.now()
    since = (now - timedelta(days=min(days, 300_000))).isoformat() if days else ""
    scope = Among(place.settings.author_id(author).casefold() if author else "", since)

    def answer(db: sqlite3.Connection, folder: Path | None) -> Recalled:
        notices, alike = _refreshed(db, folder, place, progress, wait=False), Likeness()
        try:
            if place.settings.meaning:
                alike = _meaning(db, folder, place, download=False).likeness(question, notices)
        except Refusal as refusal:
            notices.append(f"By words alone: {refusal.problems[0].message}")
        found, absent = ranked(db, question, sought(question), scope, alike)
        excerpts = [_excerpt(place, passage, poor) for passage, poor in found[:limit]]
        if not excerpts:
            notices.append(f"No match: no {'such ' * bool(author or days)}passage has its words.")
        elif all(each.poor for each in excerpts):
            notices.append("Only poor matches: the journal may not record this.")
        notices += [f"In no passage: {first_few(absent)}."] * bool(absent and excerpts)
        return Recalled(now, notices, excerpts)

    return _with_index(place, answer)


def index_all(place: Workplace, progress: Progress) -> list[str]:
    """Brings both indexes up to date, however long it takes, and says how they stand."""

    def fill(db: sqlite3.Connection, folder: Path | None) -> list[str]:
        if not folder:
            remedy = "Mend the journal's permissions."
            raise Refusal(error(LOCAL, 1, "write", "The index cannot be kept.", remedy))
        notices = _refreshed(db, folder, place, progress, wait=True)
        [(total,)] = db.execute("SELECT count(*) FROM passages")
        fact = f"Indexed {counted(total, 'passage')} by words"
        if not place.settings.meaning:
            return [*notices, f"{fact}. For meaning too, add `meaning: on` to {FILE}."]
        _meaning(db, folder, place, download=True).catch_up(progress)
        return [*notices, f"{fact}, and by meaning with {place.settings.meaning}."]

    return _with_index(place, fill)


def _with_index(place: Workplace, work: Callable[[sqlite3.Connection, Path | None], T]) -> T:
    """A damaged index is made anew. One that cannot be kept is made in memory."""
    folder = None
    with suppress(OSError):
        folder = local_folder(place.root)
    for _ in range(2 * bool(folder)):
        assert folder
        try:
            with closing(catalogue.connect(folder / catalogue.FILE)) as db:
                return work(db, folder)
        except sqlite3.DatabaseError as fault:
            if not getattr(fault, "sqlite_errorname", "").startswith(_DAMAGE):
                break
            for name in (catalogue.FILE, _VECTORS):
                catalogue.discard(folder / name)
    with closing(catalogue.connect(None)) as db:
        return work(db, None)


def _refreshed(
    db: sqlite3.Connection, folder: Path | None, place: Workplace, progress: Progress, wait: bool
) -> list[str]:
    files = catalogue.survey(place)
    if (notices := catalogue.if_current(db, files)) is not None:
        return notices
    with locked(place.root, wait=wait, name="recall.lock", patience=2) as turn:
        if turn or not folder:
            return catalogue.refresh(db, place, files, progress)
    return ["The index is behind the files, and another command is bringing it up to date."]


def _meaning(
    db: sqlite3.Connection, folder: Path | None, place: Workplace, download: bool
) -> "Embeddings":
    try:
        from forklore.agent.asking.encoder import Encoder  # an extra
        from forklore.agent.asking.meaning import Embeddings
    except ImportError as missing:
        cause = f"Recall by meaning needs the `meaning` extra ({missing})."
        remedy = "Install it from Forklore's source folder: pip install '.[meaning]'"
        raise Refusal(error(FILE, 1, "meaning", cause, remedy)) from None
    encoder = Encoder(place.root, place.settings.meaning, download)
    return Embeddings(db, folder and folder / _VECTORS, encoder)


def _excerpt(place: Workplace, passage: Candidate, poor: bool) -> Excerpt:
    time = passage.time[:10] or None
    if passage.timed:
        time = datetime.fromisoformat(passage.time).astimezone(place.settings.zone).isoformat()
    expired = bool(passage.expires) and datetime.fromisoformat(passage.expires) <= place.now()
    return Excerpt(passage.key, time, passage.text, poor, expired)
