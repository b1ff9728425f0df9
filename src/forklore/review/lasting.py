"""Changes to the long-lived layers of state that the owner has not seen.

Those layers steer an agent for months. They are compared with a copy made when the owner last
marked them as seen, or with git until there is one. No verdict and no public page reads that copy.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from itertools import takewhile

import msgspec

from forklore.agent.memory import Memory
from forklore.agent.statefiles import layer_of, layered
from forklore.model import Entry
from forklore.problems import Refusal
from forklore.review.diffs import Run, by_lines, by_words
from forklore.review.earlier import DAYS, earlier
from forklore.support import limits
from forklore.support.cache import fingerprint
from forklore.support.local import LOCAL, local_folder
from forklore.support.textfile import decode, printable, read_bytes, write_atomically, writing_to

LAYERS = ("instructions", "memory", "knowledge", "posterior")
SEEN = f"{LOCAL}/seen.json"
_LINES_ABOVE = 2


class StateText(msgspec.Struct, frozen=True):
    key: str
    layer: str
    author: str
    text: str  # the whole file, since a changed `layer` or `expires` matters as much


class _SeenTexts(msgspec.Struct, frozen=True):
    when: str
    files: dict[str, StateText]


@dataclass(frozen=True)
class StateChange:
    key: str
    file: str
    layer: str
    author: str
    change: str  # added, edited, removed or unreadable
    before: str
    after: str

    @property
    def diff(self) -> str:
        return by_lines(self.before, self.after)

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """Without the lines far above the first change, or front matter would fill the screen."""
        old, new = self.before.splitlines(True), self.after.splitlines(True)
        same = sum(1 for _ in takewhile(bool, map(str.__eq__, old, new)))
        start = max(0, same - _LINES_ABOVE)
        runs = by_words("".join(old[start:]), "".join(new[start:]))
        return (("gap", "…\n"), *runs) if start else runs


@dataclass(frozen=True)
class Unseen:
    changes: tuple[StateChange, ...] = ()
    since: str = ""  # when the owner last marked them; empty if they are compared with git
    unknown: tuple[str, ...] = ()  # the files that have nothing to be compared with
    damaged: bool = False  # the copy could not be read
    digest: str = ""  # of all that marking them as seen would cover
    days: int = DAYS


@dataclass(frozen=True)
class Lasting:
    """The layers as one build read them. The owner may mark them as seen while it is served."""

    memory: Memory
    _answers: dict[bytes | None, Unseen] = field(default_factory=dict)

    def unseen(self) -> Unseen:
        try:
            stored: bytes | None = (self.memory.root / SEEN).read_bytes()
        except OSError as failure:
            stored = None if isinstance(failure, FileNotFoundError | NotADirectoryError) else b""
        if stored not in self._answers:
            self._answers[stored] = self._compared(stored)
        return self._answers[stored]

    def mark_seen(self) -> None:
        seen = _SeenTexts(self.memory.now.isoformat(timespec="seconds"), self._now)
        with writing_to(SEEN):
            local_folder(self.memory.root)
            write_atomically(self.memory.root / SEEN, msgspec.json.encode(seen))

    def _compared(self, stored: bytes | None) -> Unseen:
        digest = fingerprint({file: each.text for file, each in self._now.items()}).hex()
        try:
            seen = msgspec.json.decode(stored or b"", type=_SeenTexts)
            since = self.memory.stamp(datetime.fromisoformat(seen.when))
        except (msgspec.DecodeError, ValueError):
            before, new, unknown = self._from_git()
            changes = self._changes(before, new, unknown)
            return Unseen(tuple(changes), "", tuple(unknown), stored is not None, digest)
        return Unseen(tuple(self._changes(seen.files, set(), [])), since, digest=digest)

    def _changes(
        self, before: dict[str, StateText], new: set[str], unknown: list[str]
    ) -> Iterator[StateChange]:
        read = {entry.source for entry in self.memory.journal.entries.values()} if before else ()
        unread = {problem.file for problem in self.memory.unread()}
        for file in sorted({*before, *self._now} - {*unknown}):
            old, now = before.get(file), self._now.get(file)
            about = now or before[file]
            change = partial(StateChange, about.key, file, about.layer, about.author)
            # One that has only left these layers is still there to compare.
            text = now.text if now else self._text(file) if file in read else None
            if text is None:
                gone = "unreadable" if file in unread or file in read else "removed"
                yield change(gone, about.text, "")
            elif old is None:
                yield change("added", "", text)
            else:
                if text != old.text:
                    yield change("edited", old.text, text)
                # Shown apart, or a line that was committed and then dropped would never show.
                if file in new:
                    yield change("added", "", old.text)

    @cached_property
    def _now(self) -> dict[str, StateText]:
        entries = reversed(self.memory.journal.entries.values())
        files = {entry.source: entry for entry in entries if layer_of(entry) in LAYERS}
        # A name that is not in NFC on disk does not open, and its body is better than nothing.
        return {f: _about(entry, self._text(f) or entry.text) for f, entry in sorted(files.items())}

    def _text(self, file: str) -> str | None:
        try:
            return _decoded(read_bytes(self.memory.root / file, file, limits.TEXT_FILE_BYTES))
        except Refusal:
            return None

    def _from_git(self) -> tuple[dict[str, StateText], set[str], list[str]]:
        """The earlier texts, the files that are new among them, and those of no repository."""
        root, settings = self.memory.root, self.memory.settings
        before: dict[str, StateText] = {}
        new: set[str] = set()
        unknown: list[str] = []
        for folder in settings.sources.folders:
            own = [file for file in self._now if settings.sources.folder_of(file) == folder]
            past = earlier(root, settings.sources, folder, own)
            unknown += own if past is None else ()
            for file, then in (past or {}).items():
                entries = layered(settings, file, then.data)
                if entry := next((e for e in entries if layer_of(e) in LAYERS), None):
                    before[file] = _about(entry, _decoded(then.data))
                    new.update([file] * then.new)
        return before, new, unknown


def _about(entry: Entry, text: str) -> StateText:
    return StateText(entry.part_of or entry.key, layer_of(entry), entry.author, text)


def _decoded(data: bytes) -> str:
    return printable(decode(data, "", [])).rstrip() + "\n"
