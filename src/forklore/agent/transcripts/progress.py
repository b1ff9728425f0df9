"""How far a copy has got. It only saves work: without it, the two files are compared."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from forklore.support.local import LOCAL, local_folder

_SAMPLE = 4096
_REVERTED = re.compile(r"[0-9a-f-]{36}(_[0-9a-f-]{36})$")


@dataclass
class CopyProgress:
    offset: int = 0  # in the original
    sample: str = ""  # of the original, up to there
    copy: str = ""  # its size and time; empty if there is none
    # The records of the copy that the original has not shown yet, and how many of each.
    unmatched: dict[str, int] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)  # by which a tool reads later records
    # Of compactions, by kind, as one compaction leaves several.
    signs: dict[str, list[str]] = field(default_factory=dict)

    @property
    def compactions(self) -> int:
        return max(map(len, self.signs.values()), default=0)

    def is_complete(self, original: Path) -> bool:
        return not original.exists() or original.stat().st_size == self.offset


def copy_file(tool: str, original: Path, name: str) -> str:
    """A reverted Codex thread keeps its id and goes on in a second file, whose turns the reader
    keys by the end of that file's name."""
    reverted = _REVERTED.search(original.stem) if tool == "codex" else None
    ending = reverted[1] if reverted else ""
    return f"content/transcripts/{tool}/{name.removesuffix(ending)}{ending}.jsonl"


def is_document(original: Path) -> bool:
    """Gemini's older form, which is written anew at each change."""
    with original.open("rb") as stream:
        return original.suffix == ".json" or stream.readline(_SAMPLE).strip() == b"{"


def stamp(path: Path) -> str:
    if not path.exists():
        return ""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def sample(original: Path, offset: int) -> str:
    """Stays the same while the file only grows."""
    with original.open("rb") as stream:
        head = stream.read(min(offset, _SAMPLE))
        stream.seek(max(0, offset - _SAMPLE))
        tail = stream.read(min(offset, _SAMPLE))
    which = stamp(original) if is_document(original) else original.stat().st_ino
    return f"{which} {sha256(head + tail).hexdigest()}"


def recalled(root: Path, file: str, original: Path) -> CopyProgress | None:
    """None unless it is still true of both files."""
    try:
        progress = CopyProgress(**json.loads((root / LOCAL / _place(file)).read_bytes()))
        same = not original.exists() or progress.sample == sample(original, progress.offset)
    except (OSError, ValueError, TypeError):
        return None
    return progress if same and progress.copy == stamp(root / file) else None


def remember(root: Path, file: str, progress: CopyProgress) -> None:
    with suppress(OSError):
        path = local_folder(root) / _place(file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(vars(progress)))


def _place(file: str) -> str:
    return file.removeprefix("content/").removesuffix(".jsonl") + ".json"
