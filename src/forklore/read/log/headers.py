"""A session's headers, found by searching bytes: reading the journal is too slow for a note.

A file that names the session in any way but the usual one goes to the real reader, so the two
cannot disagree about what is a record.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from forklore.read.log_syntax import ID, KEY, PLAIN_SUFFIXES, SUFFIXES
from forklore.support import limits
from forklore.support.files import walk
from forklore.support.textfile import codec_for

if TYPE_CHECKING:
    from forklore.model import Entry

# The time, the id and the parent's id, as written. An unchained record has neither id.
Header = tuple[bytes, bytes, bytes]
Files = list[tuple[str, list[Header]]]
_File = tuple[str, str, bytes]  # its name, its path and its bytes

_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_TIME = rb"\d\d\d\d-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+|)(?:[+-]\d\d:\d\d|)"
_OPENS_AS_LOG = re.compile(rb"(?:---\n(?:\w+:.*\n)+---\n)?(?:#.*\n|\n){0,9}\[%b\]\[" % _TIME)
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*---")
_SESSION_KEY = re.compile(rb"(?i)session|after")


@dataclass(frozen=True)
class Post:
    """The files that may hold a letter to some sessions, or the receipt for any."""

    timezone: str
    letters: list[_File] = field(default_factory=list)
    receipts: list[_File] = field(default_factory=list)

    def waiting(self) -> "list[Entry]":
        """The letters in those files that no record got, oldest first."""
        sent = {r.name: r for file in self.letters for r in _records(*file, self.timezone) if r.to}
        named = (f for f in self.receipts if any(name.encode() in f[2] for name in sent))
        got = {name for file in named for r in _records(*file, self.timezone) for name in r.got}
        unread = (letter for name, letter in sent.items() if name not in got)
        return sorted(unread, key=lambda letter: datetime.fromisoformat(letter.when))


def headers(
    root: Path, sessions: Iterable[str], timezone: str, post: Post | None = None
) -> dict[str, Files]:
    """By session, each file that holds records of it, in the journal's order."""
    found: dict[str, Files] = {session: [] for session in sessions}
    for name, path in walk(root, "content", []):
        data = _read(path) if name.lower().endswith(SUFFIXES) else b""
        for session, files in found.items() if data else ():
            if some := _in_file(name, path, data, session, timezone):
                files.append((name, some))
        if post and b"[to:" in data and any(b"[to:%b/" % s.encode() in data for s in found):
            post.letters.append((name, path, data))
        if post and b"[got:" in data:
            post.receipts.append((name, path, data))
    return found


def _in_file(name: str, path: str, data: bytes, session: str, timezone: str) -> list[Header]:
    wanted = session.encode()
    tag = b":%b]" % wanted
    wide = b"\0" in data[:400] and codec_for(data) is not None
    unusual = wide or _named_in_front_matter(data, wanted)
    mentions = data.count(tag)
    if not mentions and not unusual:
        return []
    found = _record(wanted).findall(b"\n" + data if data[:1] == b"[" else data)
    if len(found) != mentions:
        mentions -= data.count(b"%b[FORK DETECTED" % tag)
    is_log = name.lower().endswith(PLAIN_SUFFIXES) or _OPENS_AS_LOG.match(data)
    if unusual or len(found) != mentions or not is_log:
        return _read_in_full(name, path, data, session, timezone)
    return found


def _record(session: bytes) -> re.Pattern[bytes]:
    start = rb"\n\[(%b)\]\[s:%b\]" % (_TIME, re.escape(session))
    id_, key = ID.pattern.encode(), KEY.pattern.encode()
    return re.compile(
        rb"%b(?:\[c:(%b)\]\[p:(%b)\]|)(?:\[to:%b\]|)(?:\[got:%b(?:,%b)*\]|)"
        rb"(?:\[PING\]|)(?:\[public\]|\[private\]|)(?=\s)" % (start, id_, id_, key, key, key)
    )


def _read(path: str) -> bytes:
    """Nothing for a file that a build cannot read either. It bypasses `open`, for speed."""
    try:
        handle = os.open(path, _READ_ONLY)
        try:
            size = os.lseek(handle, 0, os.SEEK_END)
            os.lseek(handle, 0, os.SEEK_SET)
            return os.read(handle, size) if size <= limits.TEXT_FILE_BYTES else b""
        finally:
            os.close(handle)
    except OSError:
        return b""


def _named_in_front_matter(data: bytes, session: bytes) -> bool:
    opening = _OPENING.match(data)
    front = data[: data.find(b"\n---", opening.end())] if opening else b""
    return session in front and bool(_SESSION_KEY.search(front)) and b"[" in data


def _read_in_full(name: str, path: str, data: bytes, session: str, timezone: str) -> list[Header]:
    own = (r for r in _records(name, path, data, timezone) if r.name == f"{session}/{r.id}")
    return [(r.when.encode(), r.id.encode() * r.chained, r.parent_id.encode()) for r in own]


def _records(name: str, path: str, data: bytes, timezone: str) -> "list[Entry]":
    # Late, because most journals never get here and these take as long to load as the scan.
    from forklore.problems import Refusal
    from forklore.read.frontmatter import open_document
    from forklore.read.log import records
    from forklore.read.source import Source

    try:
        return records.read(open_document(Source(name, path, timezone, data), data)) or []
    except Refusal:
        return []
