"""Excusing static files from the audit of their content."""

import os
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from forklore.audit.excuses import FILE, STATIC, excuse_for, load_excuses
from forklore.problems import Refusal, error
from forklore.support import limits
from forklore.support.files import walk
from forklore.support.linefiles import add_lines
from forklore.support.textfile import printable, read_bytes

_HEADER = (
    "# Static files that the audit does not read while they have this SHA-256.\n"
    "# `forklore excuse` adds a line. Remove it to end the excuse.\n"
)


def excuse(root: Path, targets: Iterable[str], start: Path) -> dict[str, bool]:
    """All of `targets` or none. Gives each file, and whether its excuse is new."""
    files = dict(walk(root, STATIC, [], hidden=True))
    names = dict.fromkeys(_name(target, files, root, start) for target in targets)
    wanted = [excuse_for(n, read_bytes(Path(files[n]), n, limits.ATTACHMENT_BYTES)) for n in names]
    known = load_excuses(root)
    if lines := ["  ".join(each) for each in wanted if each not in known]:
        add_lines(root, FILE, lines, _HEADER, union=False)
    return {name: (digest, name) not in known for digest, name in wanted}


def _name(target: str, files: Mapping[str, str], root: Path, start: Path) -> str:
    """The first that exists is meant, so a file elsewhere never stands for a static namesake."""
    paths = (base / target for base in (start, root, root / STATIC))
    if path := next((path for path in paths if os.path.lexists(path)), None):
        inner = os.path.relpath(path.parent.resolve() / path.name, (root / STATIC).resolve())
        if (name := unicodedata.normalize("NFC", f"{STATIC}/{Path(inner).as_posix()}")) in files:
            return name
    cause = f"`{printable(target)}` is not a file in {STATIC}, so nothing was excused."
    remedy = "Name each file there; for text in an entry or a theme, use `forklore allow`."
    raise Refusal(error(STATIC, 1, "excuse", cause, remedy))
