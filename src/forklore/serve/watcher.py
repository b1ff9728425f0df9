"""Noticing changes to the folders that a build reads."""

import os
import sys
import unicodedata
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

from watchfiles import Change, watch

from forklore.read.listing import passing_over
from forklore.settings import best_settings
from forklore.sources import SourceFolder, Sources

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
        scope = _Scope(root)
        bursts = watch(
            *scope.watched or [root],
            watch_filter=None,
            step=_SETTLE_MS,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            recursive=scope.recursive,
            ignore_permission_denied=True,
        )
        with closing(bursts), suppress(FileNotFoundError):  # a folder went just as it was listed
            next(bursts)
            if not scope.is_current():  # one came just after
                continue
            yield True
            for burst in bursts:
                changed = any(scope.minds(path) for _, path in burst)
                # A watch ends with its folder, even if a new one gets the same name and inode.
                removed = any(how is Change.deleted and p in scope.watched for how, p in burst)
                if (
                    removed
                    or scope.tops != scope.find_tops()
                    or (changed and not scope.is_current())
                ):
                    break
                yield changed


class _Scope:
    """The journal's own folders and its sources, as the settings and the disk have them now."""

    def __init__(self, root: Path) -> None:
        self._root, self._sources = root, best_settings(root).sources
        self._own = tuple(os.path.join(root, name, "") for name in FOLDERS)
        self._trees = [_Tree(root, folder, self._sources) for folder in self._sources.folders[1:]]
        self.tops = self.find_tops()
        self._in_sources = {folder for tree in self._trees for folder in tree.folders()}
        # Linux spends a watch on each folder, so there those of a source are picked one by one.
        self.recursive = bool(self.tops) and not (self._trees and sys.platform == "linux")
        self.watched = set(self.tops)
        if not self.recursive:
            own = (folder for top in self._own for folder, _, _ in os.walk(top))
            self.watched |= {*map(os.path.normpath, own), *self._in_sources}

    def find_tops(self) -> dict[str, int]:
        found = {}
        for path in (*map(os.path.normpath, self._own), *(tree.top for tree in self._trees)):
            with suppress(OSError):
                found[path] = os.stat(path).st_ino
        return found

    def is_current(self) -> bool:
        now = _Scope(self._root)
        return (now._sources, now.watched) == (self._sources, self.watched)

    def minds(self, path: str) -> bool:
        """Editors' swap files and the scratch files of atomic writes are never read."""
        name = os.path.basename(path)
        scratch = name.startswith(".") and name.endswith((".tmp", ".swp", ".swx", ".swo"))
        if scratch or name.startswith(".#") or name.endswith("~"):
            return False
        if not self._trees or (path + os.sep).startswith(self._own):
            return True
        is_folder = path in self._in_sources or os.path.isdir(path)
        return any(tree.has(path, is_folder) for tree in self._trees)


class _Tree:
    """What is read of one source."""

    def __init__(self, root: Path, folder: SourceFolder, sources: Sources) -> None:
        self.top = os.path.realpath(root / folder.path)
        self._prefix, self._passes_over = folder.prefix, passing_over(root, folder, sources)

    def folders(self) -> Iterator[str]:
        for folder, names, _ in os.walk(self.top):
            yield folder
            names[:] = (name for name in names if self.has(os.path.join(folder, name), True))

    def has(self, path: str, is_folder: bool) -> bool:
        if not Path(path).is_relative_to(self.top):
            return False
        parts = Path(unicodedata.normalize("NFC", os.path.relpath(path, self.top))).parts
        return not any(
            part.startswith(".")
            or part == "node_modules"
            or self._passes_over(self._prefix + "/".join(parts[:n]), is_folder or n < len(parts))
            for n, part in enumerate(parts, 1)
        )
