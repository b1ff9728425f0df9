"""What readers take and what they give."""

import io
import re
from posixpath import splitext
from typing import BinaryIO
from zoneinfo import ZoneInfo

from forklore.model import Entry
from forklore.problems import Problem
from forklore.settings import zone_named
from forklore.sources import SourceFolder
from forklore.support import limits
from forklore.support.packing import Compact

# OpenClaw puts a session away under such a name.
_ARCHIVED = re.compile(r"\.jsonl\.(?:reset|deleted|bak)[.-]\d[\dTZ.-]*$", re.IGNORECASE)


def suffix_of(name: str) -> str:
    return ".jsonl" if _ARCHIVED.search(name) else splitext(name)[1].lower()


class Source(Compact, frozen=True):
    """A file under content/, or in another source."""

    name: str  # relative to the journal, in NFC
    path: str  # empty if there is `data`, so that moving the journal costs no cache
    timezone: str
    data: bytes | None  # None if the file is too large to hold: stream it with `open`
    folder: SourceFolder = SourceFolder()

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.timezone)

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def place(self) -> str:
        return self.folder.place_of(self.name)

    @property
    def key(self) -> str:
        return self.place.removeprefix("content/").rpartition(".")[0]

    @property
    def weight(self) -> int:
        return limits.TEXT_FILE_BYTES if self.data is None else len(self.data)

    def open(self) -> BinaryIO:
        return open(self.path, "rb") if self.data is None else io.BytesIO(self.data)


class Reading(Compact, frozen=True):
    """What one file holds. A reader returns None instead for a file that is not of its format."""

    entries: tuple[Entry, ...] = ()
    problems: tuple[Problem, ...] = ()
