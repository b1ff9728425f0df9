"""The file that a record goes into, and the record as text."""

import os
from dataclasses import asdict
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

from forklore.agent.workplace import clone_name
from forklore.agent.writer import Writer, front_matter
from forklore.support import limits
from forklore.support.textfile import append_lines

_FULL = 8 * limits.MB


def file_for(root: Path, writer: Writer, now: datetime) -> str:
    """One file a day for each writer in each clone, so that git never has two to merge."""
    own = sha256(repr((clone_name(root), writer)).encode()).hexdigest()[:8]
    stem = f"content/logs/{now:%Y-%m-%d}-{own}"
    names = (f"{stem}_{n}.log" if n > 1 else f"{stem}.log" for n in count(1))
    return next(name for name in names if _takes_more(root / name, writer))


def _takes_more(path: Path, writer: Writer) -> bool:
    """Front matter covers all below it, so an edit to it, such as a mark, closes the file."""
    if not os.path.lexists(path):
        return True
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _FULL:
        return False
    opening = front_matter(asdict(writer)).encode() + b"["
    try:
        with path.open("r+b") as stream:
            return stream.read(len(opening)) == opening
    except OSError:
        return False


def record_text(time: datetime, tags: list[str], text: str, *, with_offset: bool) -> str:
    # In the hour that a change of clocks repeats, only the offset tells which one is meant.
    if not with_offset and time.replace(fold=0).utcoffset() == time.replace(fold=1).utcoffset():
        time = time.replace(tzinfo=None)
    header = "".join(f"[{part}]" for part in (time.isoformat(" "), *tags))
    lines = text.split("\n")
    if lines[0][:1].strip() not in ("", "[", "［"):  # those could be taken for more tags
        header += " " + lines.pop(0)
    # An indented line is always text, whatever it looks like.
    return "\n".join([header, *(line and f"  {line}" for line in lines if text)]) + "\n"


def add(path: Path, writer: Writer, record: str) -> None:
    append_lines(path, record.encode(), opening=front_matter(asdict(writer)).encode())
