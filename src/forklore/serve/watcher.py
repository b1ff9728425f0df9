"""Noticing changes to the folders that a build reads."""

import os
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

from watchfiles import Change, watch

# Not the journal's whole folder: out/, .git/ and a virtual environment would use up the watches.
FOLDERS = ("content", "redaction", "site", "themes", "heartbeats")
_SETTLE_MS = 50  # a burst is over when no further file has changed for this long
_QUIET_MS = 250


def changes(root: Path) -> Generator[bool, None, None]:
    """True after each burst of changes, and False after each quiet moment.

    The first True means that watching has begun. Whatever changes while the caller is busy is
    gathered into the next burst.
    """
    while True:
        folders = _folders(root)
        bursts = watch(
            *folders or [root],
            watch_filter=_matters,
            step=_SETTLE_MS,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            recursive=bool(folders),
            ignore_permission_denied=True,
        )
        with closing(bursts), suppress(FileNotFoundError):  # a folder went just as it was listed
            next(bursts)
            yield True
            for burst in bursts:
                # A watch ends with its folder, even if a new one gets the same name and inode.
                removed = any((Change.deleted, str(folder)) in burst for folder in folders)
                if removed or _folders(root) != folders:
                    break
                yield bool(burst)


def _folders(root: Path) -> dict[Path, int]:
    found = {}
    for name in FOLDERS:
        with suppress(OSError):
            found[root / name] = (root / name).stat().st_ino
    return found


def _matters(_: Change, path: str) -> bool:
    """Editors' swap files and the scratch files of atomic writes are never read."""
    name = os.path.basename(path)
    scratch = name.startswith(".") and name.endswith((".tmp", ".swp", ".swx", ".swo"))
    return not (scratch or name.startswith(".#") or name.endswith("~"))
