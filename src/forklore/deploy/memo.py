"""What a folder remembers of its last deploy, for decisions that git never saw."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import msgspec

from forklore.deploy.remote import Target, git_in
from forklore.deploy.restraints import Choices
from forklore.support.local import LOCAL
from forklore.support.textfile import write_atomically

_FORWARD = re.compile(r"commit|(pull|merge).*: (Fast-forward|Merge made)", re.IGNORECASE)


@dataclass(frozen=True)
class Memo:
    choices: Choices = frozenset()
    lifts: dict[str, int] = field(default_factory=dict)
    secret: str = ""
    moves: tuple[int, str] = (0, "")  # the length of HEAD's reflog, and its last line


def load_memo(root: Path, target: Target) -> Memo:
    try:
        return msgspec.json.decode(_path(root, target).read_bytes(), type=Memo)
    except (OSError, ValueError, msgspec.DecodeError):
        return Memo()


def save_memo(root: Path, target: Target, memo: Memo) -> None:
    with suppress(OSError):  # the site is live by now, and a lost memo only refuses more
        write_atomically(_path(root, target), msgspec.json.encode(memo).decode())


def moves_so_far(root: Path) -> tuple[int, str]:
    lines = _reflog(root)
    return len(lines), "".join(lines[-1:])


def only_moved_on(root: Path, memo: Memo) -> bool:
    """A checkout, reset, stash or rebase can drop a decision that nobody meant to lift.

    Ancestry cannot tell: a reset may return to the very commit that an uncommitted deploy was on.
    """
    count, last = memo.moves
    lines = _reflog(root)
    actions = (line.partition("\t")[2] for line in lines[count:])
    forward = all(_FORWARD.match(action) for action in actions)
    return forward and lines[count - 1 : count] == [last]


def _reflog(root: Path) -> list[str]:
    """Oldest first."""
    asked = ("log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H %gd\t%gs")
    lines = git_in(root).answer(*asked, "HEAD", "--").splitlines()
    return [line.decode(errors="replace") for line in reversed(lines)]


def _path(root: Path, target: Target) -> Path:
    name = sha256(ascii(str(target)).encode()).hexdigest()[:16]
    return root / LOCAL / "deployed" / f"{name}.json"
