"""State read from one file's bytes, which may be on disk or in git, without the whole journal."""

import io
from collections.abc import Sequence

from forklore.model import Entry
from forklore.read.claims import read_text
from forklore.read.defaults import with_defaults
from forklore.read.source import Source
from forklore.settings import Settings
from forklore.sources import SourceFolder
from forklore.support import limits
from forklore.support.git import Git


def source_of(settings: Settings, file: str, data: bytes) -> Source:
    folder = settings.sources.folder_of(file) or SourceFolder()
    return Source(file, "", settings.timezone, data, folder)


def layered(settings: Settings, file: str, data: bytes) -> list[Entry]:
    """All of the file's entries if it is state of some layer, else none."""
    # Parsing every note would be slow. The NULs are those of UTF-16.
    if len(data) > limits.TEXT_FILE_BYTES or b"layer" not in data.replace(b"\0", b"").lower():
        return []
    source = source_of(settings, file, data)
    reading = read_text(source)
    entries = reading.entries if reading else ()
    if not any(layer_of(entry) for entry in entries):
        return []
    return [with_defaults(entry, source.folder, settings) for entry in entries]


def layer_of(entry: Entry) -> str:
    return entry.state.layer if entry.state else ""


def blobs(git: Git, names: Sequence[bytes]) -> list[bytes | None]:
    """None for one that git lacks, as a partial clone may."""
    given = b"".join(name + b"\n" for name in names)
    stream = io.BytesIO(git.answer("cat-file", "--batch", given=given) if names else b"")
    found: list[bytes | None] = []
    for _ in names:
        header = stream.readline().split()
        present = len(header) == 3 and header[2].isdigit()
        found.append(stream.read(int(header[2]) + 1)[:-1] if present else None)
    return found
