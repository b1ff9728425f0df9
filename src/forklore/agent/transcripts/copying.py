"""Appending to a copy the records that it lacks."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from pathlib import Path

from forklore.agent.transcripts import claude_code, codex, gemini
from forklore.agent.transcripts.masking import masked
from forklore.agent.transcripts.progress import CopyProgress, is_document, remember, sample, stamp
from forklore.agent.transcripts.records import Json, LeanRecord, unheard
from forklore.problems import Refusal, error
from forklore.read import conversations
from forklore.read.conversations import stream
from forklore.read.conversations.values import mapping
from forklore.read.source import Source
from forklore.support.textfile import append_lines, write_atomically

_LEAN = {"claude-code": claude_code.lean, "codex": codex.lean, "gemini": gemini.lean}
_FORMATS = {
    "claude-code": conversations.claude_code.FORMAT,
    "codex": conversations.codex.FORMAT,
    "gemini": conversations.gemini.FORMAT,
}
_INDENTED = re.compile(r"\ufeff?\s*[{\[]\s*\n")
_GEMINI_START = b'{"sessionId"'
_BATCH = 1_000_000  # bytes of the original. A call that is killed loses no more work than this


@dataclass
class Copier:
    root: Path
    file: str
    tool: str
    progress: CopyProgress
    tool_output: bool
    credentials: bool
    pending: list[bytes] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.root / self.file

    def catch_up(self, original: Path) -> CopyProgress:
        progress = self.progress
        readable = original.exists() and (progress.offset or _has_begun(original, self.tool))
        if not progress.copy and self.path.exists():
            self._take_stock()
        if not readable:
            self._count()
        elif self.tool == "gemini" and is_document(original):
            self._copy_document(original)
        else:
            self._copy_lines(original)
        return progress

    def _take_stock(self) -> None:
        unmatched, end = self.progress.unmatched, 0
        for records, after in _lines(self.path):
            end = after
            for record in records:
                lean = _LEAN[self.tool](record, self.progress.notes)
                key = _key(lean)
                unmatched[key] = unmatched.get(key, 0) + 1
                self._note_compaction(lean)
        if end < self.path.stat().st_size:  # a crash tore the last line
            with self.path.open("r+b") as copy:
                copy.truncate(end)
        self.progress.copy = stamp(self.path)

    def _copy_lines(self, original: Path) -> None:
        end = saved = self.progress.offset
        if self.tool == "codex":
            codex.look_ahead(_records(original, end), self.progress.notes)
        for records, end in _lines(original, saved):
            self._add(records)
            if end - saved > _BATCH:
                self._save(end, sample(original, end))
                saved = end
        self._save(end, sample(original, end))

    def _copy_document(self, original: Path) -> None:
        size = original.stat().st_size
        before = sample(original, size)
        for value in stream.values(_source(original), _FORMATS["gemini"].holders, unheard()):
            data = mapping(value.data)
            self._add(gemini.as_lines(data, _records(self.path)) if "messages" in data else [data])
        self._save(size, before)

    def _add(self, records: Iterable[Json]) -> None:
        unmatched = self.progress.unmatched
        for record in records:
            lean = _LEAN[self.tool](record, self.progress.notes)
            if unmatched and (count := unmatched.pop(key := _key(lean), 0)):
                unmatched |= {key: count - 1} if count > 1 else {}
                continue
            self._note_compaction(lean)
            try:
                self._hold(record if self.tool_output else lean.data)
            except RecursionError:
                self._hold(lean.data)

    def _hold(self, record: Json | None) -> None:
        if record is not None:
            kept = record if self.credentials else masked(record)
            line = json.dumps(kept, ensure_ascii=False, separators=(",", ":")) + "\n"
            self.pending.append(line.encode(errors="backslashreplace"))  # of a lone surrogate

    def _note_compaction(self, lean: LeanRecord) -> None:
        if lean.compaction:
            ids = self.progress.signs.setdefault(lean.compaction, [])
            ids += [] if lean.id and lean.id in ids else [lean.id]

    def _count(self) -> None:
        if self.progress.signs.pop(gemini.RECOUNT, None):
            self.progress.signs["all"] = gemini.compactions(_records(self.path))

    def _save(self, offset: int, sampled: str) -> None:
        data = b"".join(self.pending)
        if self.progress.copy:
            if data:
                append_lines(self.path, data)
        elif (
            reading := conversations.read(Source(self.file, "", "UTC", data))
        ) and reading.entries:
            write_atomically(self.path, data)
        else:
            return
        self.pending.clear()
        self._count()
        self.progress.offset, self.progress.sample = offset, sampled
        self.progress.copy = stamp(self.path)
        remember(self.root, self.file, self.progress)


def _key(lean: LeanRecord) -> str:
    return sha256(json.dumps(lean.identity).encode()).hexdigest()[:16]


def _source(path: Path) -> Source:
    return Source(path.name, str(path), "UTC", None)


def _has_begun(original: Path, tool: str) -> bool:
    """Refuses a file that is no transcript of this tool, and cannot become one."""
    wanted, source = _FORMATS[tool], _source(original)
    if opening := conversations._opening(source):
        # Lines in another encoding or layout, which no tool writes, would be copied in part.
        by_line = stream._unicode_encoding(source) == "utf_8" and not _INDENTED.match(opening)
        own = conversations._transcript_format(opening) is wanted
        if own and stream.signed(opening, [wanted.signature]) and (by_line or tool == "gemini"):
            return True
    elif _is_too_early_to_tell(original):
        return False
    cause = f"It is not a transcript as {tool} writes them, so it was not copied."
    remedy = "Check that the hook names the tool that runs it, or update Forklore."
    raise Refusal(error(str(original), 1, "transcript", cause, remedy))


def _is_too_early_to_tell(original: Path) -> bool:
    with original.open("rb") as file:
        start = file.read(_BATCH).lstrip()
    if _GEMINI_START.startswith(b"".join(start.split())[: len(_GEMINI_START)]):
        return True
    # Claude Code can write a session's settings before its first message.
    settings = ["sessionId" in each for each in islice(_records(original), 100)]
    return all(settings) if settings else start[:1] == b"{" and b"\n" not in start


def _records(path: Path, offset: int = 0) -> Iterator[Json]:
    if path.exists():
        for records, _ in _lines(path, offset):
            yield from records


def _lines(path: Path, offset: int = 0) -> Iterator[tuple[list[Json], int]]:
    """The records of each line, and where it ends. A half-written last line is not given."""
    with path.open("rb") as file:
        file.seek(offset)
        for line in file:
            try:
                data = json.loads(line.decode())
            except (ValueError, RecursionError):
                data = None
            if isinstance(data, dict):
                records = [data]
            elif line.endswith(b"\n"):  # the reader may still make something of it
                values = stream.values(Source("", "", "UTC", line), {}, unheard())
                records = [mapping(value.data) for value in values]
            else:
                return
            offset += len(line)
            yield records, offset
