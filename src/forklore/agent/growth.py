"""How a file grew, and when. Without git there is simply no history."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from forklore.agent.state import size
from forklore.agent.statefiles import blobs
from forklore.problems import Refusal
from forklore.read.frontmatter import open_document
from forklore.read.source import Source
from forklore.sources import Sources
from forklore.support.git import Git

_REVISIONS = 30
_SECONDS = 20
_CHANGE = re.compile(rb"\x01(\d{1,11})\0|:\d+ \d+ \w+ (\w+) [AMT]\0([^\0]+)\0")
_BLAMED = re.compile(rb"^([0-9a-f]{40,}) \d+ (\d+).*\n(?:.*\n)*?author-time (\d{1,11})$", re.M)

Revision = tuple[datetime, int]  # a commit's time, and the size then


def growth(root: Path, sources: Sources, files: Sequence[str]) -> dict[str, list[Revision]]:
    """Each file's latest revisions, oldest first. A source may be another repository's."""
    history: dict[str, list[Revision]] = {}
    for folder in sources.folders:
        own = [f.removeprefix(folder.prefix) for f in files if sources.folder_of(f) == folder]
        history |= {folder.prefix + f: past for f, past in _in(root / folder.path, own).items()}
    return history


def _in(folder: Path, files: Sequence[str]) -> dict[str, list[Revision]]:
    """Git runs twice, however many files there are."""
    history: dict[str, list[Revision]] = {file: [] for file in files}
    if not files:
        return history
    options = ["--format=%x01%ct", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative"]
    paths = "\n".join(["HEAD", "--", *files, ""]).encode()
    options += ["--no-show-signature", "--root", "--stdin"]
    git = Git(folder, timeout=_SECONDS)
    log = git.answer("--literal-pathspecs", "log", *options, given=paths)
    changes: dict[str, list[tuple[int, bytes]]] = {}
    seconds = 0
    for time, blob, path in _CHANGE.findall(log):
        seconds = int(time or seconds)
        file = unicodedata.normalize("NFC", path.decode(errors="replace"))
        if file in history and len(changes.setdefault(file, [])) < _REVISIONS:
            changes[file].append((seconds, blob))
    wanted = [(file, *change) for file, some in changes.items() for change in reversed(some)]
    texts = blobs(git, [blob for *_, blob in wanted])
    for (file, seconds, _), data in zip(wanted, texts, strict=True):
        if data is None:
            continue
        try:
            body = open_document(Source(file, "", "UTC", data), data).body
        except Refusal:
            continue
        history[file].append((datetime.fromtimestamp(seconds, UTC), size(body)))
    return history


def line_times(path: Path) -> dict[int, datetime | None]:
    """When each line was last changed, by its number. None for one that is not committed."""
    git = Git(path.parent, timeout=_SECONDS)
    # A line that was only moved or indented is no younger for it.
    blame = git.answer("blame", "--line-porcelain", "-w", "-M", "--", path.name)
    return {
        int(line): datetime.fromtimestamp(int(seconds), UTC) if commit.strip(b"0") else None
        for commit, line, seconds in _BLAMED.findall(blame)
    }
