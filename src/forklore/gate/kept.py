"""site/kept-names.txt: the names that the owner has seen, and lets stay."""

import re
from pathlib import Path

from forklore.problems import Problem
from forklore.support.textfile import read_text

FILE = "site/kept-names.txt"
# A link may hold a #, so a comment at the end of a line needs a space before it.
_COMMENT = re.compile(r"(?:^|\s)#.*")
_BULLET = re.compile(r"^(?:[-*+] |[•・])")


def load_kept(root: Path, problems: list[Problem]) -> tuple[str, ...]:
    """A line that is misread only leaves a name undecided, so none is an error."""
    if not (root / FILE).exists():
        return ()
    return tuple(filter(None, map(name_on, read_text(root, FILE, problems).split("\n"))))


def name_on(line: str) -> str:
    """Without what a list or a spreadsheet puts round it."""
    name = _BULLET.sub("", " ".join(_COMMENT.sub("", line).split()))
    return name.strip(' ,;"“”「」')
