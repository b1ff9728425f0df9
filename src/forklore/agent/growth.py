"""How large a file's body was at each commit. Without git there is simply no history."""

import io
import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from forklore.agent.state import size
from forklore.problems import Refusal
from forklore.read.frontmatter import open_document
from forklore.read.source import Source
from forklore.sources import Sources
from forklore.support.git import Git

_REVISIONS = 30
_SECONDS = 20
_CHANGE = re.compile(rb"\x01(\d{1,11})\0|:\d+ \d+ \w+ (\w+) [AMT]\0([^\0]+)\0")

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
    names = b"".join(blob + b"\n" for *_, blob in wanted)
    blobs = io.BytesIO(git.answer("cat-file", "--batch", given=names) if wanted else b"")
    for file, seconds, _ in wanted:
        header = blobs.readline().split()
        if len(header) != 3:  # a partial clone lacks it
            continue
        data = blobs.read(int(header[2]) + 1)[:-1]
        try:
            body = open_document(Source(file, "", "UTC", data), data).body
        except Refusal:
            continue
        history[file].append((datetime.fromtimestamp(seconds, UTC), size(body)))
    return history
