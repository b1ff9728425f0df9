"""site/excused.txt: the static files whose content the owner has taken out of the audit."""

import re
import shlex
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from forklore import media
from forklore.problems import Problem, Refusal, error
from forklore.support.textfile import read_text

FILE = "site/excused.txt"
STATIC = "site/static"
_LINE = re.compile(rf"([\da-f]{{64}})\s+({STATIC}/.+)")

Excuse = tuple[str, str]  # a digest, and the file's name from the journal


def excuse_for(name: str, data: bytes) -> Excuse:
    """Git may change a text file's line ends, and that must end no excuse."""
    return sha256(data if media.is_binary(data) else data.replace(b"\r\n", b"\n")).hexdigest(), name


def load_excuses(root: Path) -> frozenset[Excuse]:
    """Any other line is refused: beside a merge's markers, an excuse may be one that was ended."""
    text = read_text(root, FILE, []) if (root / FILE).exists() else ""
    excuses = set()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if found := _LINE.fullmatch(unicodedata.normalize("NFC", line)):
            excuses.add((found[1], found[2]))
        elif line and not line.startswith("#"):
            cause = f"This line is not a SHA-256 and a file in {STATIC}."
            remedy = "Remove it; `forklore excuse FILE` writes the lines."
            raise Refusal(error(FILE, number, "excuse", cause, remedy))
    return frozenset(excuses)


def unexcused(
    problems: Iterable[Problem], name: str, data: bytes, excuses: frozenset[Excuse]
) -> tuple[Problem, ...]:
    """What is left of the audit's findings in the content of the file `name`."""
    if not name.startswith(f"{STATIC}/"):
        return tuple(problems)
    if excuse_for(name, data) in excuses:
        return ()
    remedy = f"If all of it may be public, run `forklore excuse {shlex.quote(name)}`."
    if any(name == excused for _, excused in excuses):
        remedy = f"The file has changed since it was excused. {remedy}"
    return tuple(replace(problem, message=f"{problem.message} {remedy}") for problem in problems)
