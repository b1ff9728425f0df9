"""Listing a folder's files without ever following a link out of it."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from forklore.problems import Problem, warning
from forklore.support.textfile import printable, unreadable

# Left by git, editors and file managers. They hold nobody's writing, so they get no message.
_LITTER = re.compile(
    r"\.git(keep|ignore|attributes)?|\.keep|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini"
    r"|\..*\.(sw[a-p]|tmp)|\.#.*|.*~"
)


def matcher(globs: Sequence[str]) -> Callable[[str], bool]:
    """As a .gitignore file matches, but in any letter case. A folder's path ends with a slash."""
    if not globs:
        return lambda _: False
    from pathspec import GitIgnoreSpec  # late: most journals have no patterns

    spec = GitIgnoreSpec.from_lines(glob.lower() for glob in globs)
    return lambda path: spec.match_file(path.lower())


def walk(
    root: Path,
    folder: str,
    problems: list[Problem],
    *,
    hidden: bool = False,
    passes_over: Callable[[str, bool], bool] | None = None,
) -> Iterator[tuple[str, str]]:
    """Each regular file under `root / folder` as (name from `root` in NFC, path), sorted.

    `passes_over` is given a name and whether it is a folder's. What it takes gets no message.
    """
    pending = [(folder, str(root / folder))] if (root / folder).exists() else []
    files = []
    while pending:
        parent, path = pending.pop()
        try:
            found = list(os.scandir(path))
        except OSError as failure:
            problems.append(unreadable(parent, failure))
            continue
        for each in found:
            own = each.name
            if not (own.isascii() and own.isprintable()):
                own = os.fsencode(own).decode(errors="surrogateescape")  # whatever the locale
                own = re.sub(r"[\t\n\r]", " ", printable(unicodedata.normalize("NFC", own)))
            name = own if parent == "." else f"{parent}/{own}"
            if _LITTER.fullmatch(own):
                continue
            if passes_over and passes_over(name, each.is_dir(follow_symlinks=False)):
                continue
            if own.startswith(".") and not hidden:
                cause = "Its name starts with a dot, so it is not read."
                problems.append(warning(name, 1, "skipped", cause, "Rename, remove or exclude it."))
            elif each.is_dir(follow_symlinks=False):
                pending.append((name, each.path))
            elif each.is_file(follow_symlinks=False):
                files.append((name, each.path))
            else:
                cause = "It is a symbolic link or a special file, and those are never read."
                problems.append(warning(name, 1, "symlink", cause, "Put the file itself here."))
    return iter(sorted(files))
