"""The files of content/ and of every source."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from forklore.problems import Problem, error, warning
from forklore.settings import FILE
from forklore.settings.folders import OWN_FOLDERS
from forklore.sources import SourceFolder, Sources
from forklore.support.files import matcher, walk

MISSING = "source-missing"
_EMPTY = "is empty, like a submodule that is not checked out"
_GUIDES = ("AGENTS.md", "FORKLORE.md", "build.py")  # what `init` puts beside those folders


class Listed(NamedTuple):
    place: str
    file: str
    path: str  # on disk
    folder: SourceFolder


def list_files(root: Path, sources: Sources, problems: list[Problem]) -> list[Listed]:
    """By place, so that where a source lies has no say in any order."""
    found: list[Listed] = []
    for folder in sources.folders:
        if folder.name and (why := _absence(root, folder)):
            cause = f"The source `{folder.name}` ({folder.path}) {why}."
            remedy = "The public site would lose its entries, so mend its `path`, or check it out."
            remedy += " If it is new, put any file in it." * (why == _EMPTY)
            problems.append(error(FILE, 1, MISSING, cause, remedy))
            continue
        before = len(found)
        found += _in_folder(root, folder, sources, problems)
        if folder.name and len(found) == before:
            cause = f"The source `{folder.name}` ({folder.path}) has no file to read."
            remedy = "Check its `path`, `include` and `exclude`."
            problems.append(warning(FILE, 1, "source-empty", cause, remedy))
    return sorted(found, key=lambda each: each.place)


def listed_at(root: Path, sources: Sources, path: Path) -> Iterator[Listed]:
    """The file at `path`, if it is one of the journal's."""
    real = Path(os.path.realpath(path))
    for folder in sources.folders:
        if real.is_relative_to(top := os.path.realpath(root / folder.path)):
            parts = [unicodedata.normalize("NFC", part) for part in real.relative_to(top).parts]
            file = folder.prefix + "/".join(parts)
            if parts and reaches(passing_over(root, folder, sources), folder, file):
                yield Listed(folder.place_of(file), file, str(real), folder)


def reaches(passes_over: Callable[[str, bool], bool], folder: SourceFolder, file: str) -> bool:
    """Whether neither the file nor a folder on the way to it is passed over."""
    parts = file.removeprefix(folder.prefix).split("/")
    way = (folder.prefix + "/".join(parts[:n]) for n in range(1, len(parts) + 1))
    return not any(passes_over(name, name != file) for name in way)


def _absence(root: Path, folder: SourceFolder) -> str:
    path = root / folder.path
    if not os.path.isdir(path):
        return "is a file, not a folder" if os.path.exists(path) else "is missing"
    if not os.access(path, os.R_OK | os.X_OK):
        return "cannot be read"
    with suppress(OSError):  # the walk reports it
        if not os.listdir(path):
            return _EMPTY
    return ""


def _in_folder(
    root: Path, folder: SourceFolder, sources: Sources, problems: list[Problem]
) -> Iterator[Listed]:
    passes_over = passing_over(root, folder, sources)
    top, start = folder.top, len(folder.prefix)
    for file, path in walk(root, folder.path, problems, passes_over=passes_over):
        yield Listed(top + file[start:], file, path, folder)


def passing_over(root: Path, folder: SourceFolder, sources: Sources) -> Callable[[str, bool], bool]:
    """Tells by its name, and by whether it is a folder's, what is no part of the source."""
    top = os.path.realpath(root / folder.path)
    # A source may hold the journal or another source, whose files are not its own.
    others = [root, *(root / own for own in (*OWN_FOLDERS, *_GUIDES))]
    others += (root / other.path for other in sources.folders)
    apart = {os.path.relpath(os.path.realpath(path), top).replace(os.sep, "/") for path in others}
    excluded, included = matcher(folder.exclude), matcher(folder.include)
    prefix, choosy = folder.prefix, bool(folder.exclude or folder.include)

    def passes_over(file: str, is_folder: bool) -> bool:
        inner = file.removeprefix(prefix)
        if not choosy:
            return inner in apart
        if inner in apart or excluded(inner + "/" * is_folder):
            return True
        hidden = inner.rpartition("/")[2].startswith(".")
        return bool(folder.include) and (hidden or not is_folder) and not included(inner)

    return passes_over
