"""The files of an existing folder, less what tools keep in it."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from forklore.problems import Refusal, error
from forklore.read.markdown import SUFFIXES
from forklore.settings.folders import OWN_FOLDERS
from forklore.support.files import walk
from forklore.support.textfile import unreadable

_TOOLS = ("node_modules", "bower_components", "site-packages", "_site")


@dataclass(frozen=True)
class Survey:
    """Every name is a path from `top`."""

    top: Path  # resolved
    shown: Path  # as the owner gave it
    journal: Path  # resolved
    files: dict[str, str]  # each name's path on disk
    tools: tuple[str, ...]  # folders that were not looked into

    def under(self, folder: str) -> list[str]:
        return [name for name in self.files if lies_in(name, folder)]

    def head(self, name: str, size: int) -> bytes:
        """Nothing for a file that cannot be read, which the build reports."""
        try:
            with open(self.files[name], "rb") as stream:
                return stream.read(size)
        except OSError:
            return b""


def survey_of(path: Path, root: Path, only: str = ".") -> Survey:
    """`only` names the one folder in `path` to list."""
    top, journal = Path(os.path.realpath(path)), Path(os.path.realpath(root))
    if not os.path.isdir(top):
        cause = "This is a file." if os.path.exists(top) else "There is no such folder."
        remedy = "Give --from the folder of a workspace, a vault or a site, or a chat export."
        raise Refusal(error(str(path), 1, "init", cause, remedy))
    try:
        os.listdir(top)
    except OSError as failure:
        raise Refusal(unreadable(str(path), failure)) from None
    own = {journal, *(journal / name for name in OWN_FOLDERS)}
    tools = []

    def passes_over(name: str, is_folder: bool) -> bool:
        last = name.rpartition("/")[2]
        if is_folder and (last in _TOOLS or os.path.exists(top / name / "pyvenv.cfg")):
            tools.append(name)
            return True
        return last.startswith(".") or (is_folder and top / name in own)

    files = dict(walk(top, only, [], passes_over=passes_over))
    return Survey(top, path, journal, files, tuple(sorted(tools)))


def lies_in(name: str, folder: str) -> bool:
    return folder == "." or f"{name}/".startswith(f"{folder}/")


def inner(name: str, folder: str) -> str:
    """`name` from `folder`, which it lies in."""
    return "" if name == folder else name.removeprefix(f"{folder}/")


def way_to(name: str) -> list[str]:
    """The folders above it, outermost first and with their slashes, and then `name`."""
    return [name[: slash.end()] for slash in re.finditer("/|$", name)]


def markdown(names: Iterable[str]) -> list[str]:
    return [name for name in names if name.lower().endswith(tuple(SUFFIXES))]


def first_parts(names: Iterable[str]) -> list[str]:
    """The files and the folders, with a slash, at the top of these paths."""
    return list(dict.fromkeys("".join(name.partition("/")[:2]) for name in names))
