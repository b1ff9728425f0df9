"""What a path on the command line may mean: a real file or folder, or a place among the keys."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from forklore.sources import CONTENT, Sources


@dataclass(frozen=True)
class Meaning:
    name: str  # from the journal
    sources: Sources
    by_place: bool  # whether it also reaches the files that would lie there in content/

    def is_file(self, file: str) -> bool:
        """The extension may be left out."""
        return any(self.name in (each, each.rpartition(".")[0]) for each in self._names(file))

    def holds(self, file: str) -> bool:
        under = self.name + "/"
        inside = (each for each in self._names(file) if each.startswith(under))
        return any(not each.startswith(under + "../") for each in inside)

    def _names(self, file: str) -> tuple[str, ...]:
        return (file, self.sources.place_of(file)) if self.by_place else (file,)


def meanings(target: str, sources: Sources, root: Path, start: Path) -> list[Meaning]:
    """Best first: from `start`, from the journal's folder, and as the start of a key."""
    if not target.strip() or "\0" in target:  # an unset shell variable must not mean everything
        return []
    start, as_key = start.resolve(), root / CONTENT / target
    paths = [start / target, root / target, as_key]
    # What exists here is what is meant: `.` in an empty folder must not mean the whole journal.
    in_source = start != root and any(_in_sources(start, sources, root))
    here = os.path.exists(paths[0]) and (in_source or paths[0].is_relative_to(root / CONTENT))
    if here or target.split("/")[0] in (".", ".."):
        paths = paths[:1]
    found = []
    for path in paths:
        # A folder that is really there, such as content/ itself, means only what lies in it.
        by_place = path is as_key or not os.path.exists(path)
        # All but the first are for a path through a symbolic link, to the journal or to a source.
        real = os.path.realpath(path)
        for name in (_name(path, root), _name(real, root), *_in_sources(path, sources, root)):
            found.append(Meaning(name, sources, by_place and name.startswith(f"{CONTENT}/")))
    # In a source that lies outside the journal a command needs -C, which moves `start` away.
    if start == root and target.strip("./") and os.path.exists(target):
        found += (Meaning(name, sources, False) for name in _in_sources(target, sources, root))
    # Nor does a folder above the journal mean everything, unless it is a source.
    tops = {folder.path for folder in sources.folders}
    return [each for each in dict.fromkeys(found) if each.name.strip("./") or each.name in tops]


def _in_sources(path: str | Path, sources: Sources, root: Path) -> Iterator[str]:
    """Its name by way of each source that holds it."""
    real = Path(os.path.realpath(path))
    for folder in sources.folders[1:]:
        if real.is_relative_to(top := os.path.realpath(root / folder.path)):
            yield _name(root / folder.path / real.relative_to(top), root)


def _name(path: str | Path, root: Path) -> str:
    return unicodedata.normalize("NFC", Path(os.path.relpath(path, root)).as_posix())
