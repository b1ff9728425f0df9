"""Taking a decision back. Each is remembered, on this machine, as what it did to the owner's files.

A file is a list of units: the blocks of the approvals, or else lines. So one decision can be taken
back while later ones, and the owner's own edits, stay.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import msgspec

from forklore.audit import excuses
from forklore.desk import hide
from forklore.gate import approvals, kept, titles
from forklore.problems import Refusal, error
from forklore.redact.rules import ALLOWED, HIDDEN_AS
from forklore.support.local import locked
from forklore.support.textfile import write_atomically, writing_to

_RULES = (hide.FILE, HIDDEN_AS, ALLOWED)
FILES = (approvals.FILE, kept.FILE, excuses.FILE, titles.FILE, *_RULES)
LOCK = "decisions.lock"
_REMEMBERED = 100
_SKETCH = re.compile(rb"    sketch: .*\n")  # any later decision may add one


class _Delta(msgspec.Struct, frozen=True):
    file: str
    existed: bool
    left: bytes  # a hash of the file as the decision left it
    added: list[bytes]
    removed: list[tuple[int, bytes]]  # each with its place


class _Remembered(msgspec.Struct, frozen=True):
    summary: str
    keys: tuple[str, ...]
    deltas: list[_Delta]


@dataclass
class Undoable:
    summary: str
    keys: tuple[str, ...] = ()  # of the entries that an open page should show anew
    number: int = 0  # for `undo`; it stays 0 if nothing changed, or nothing can be remembered


@contextmanager
def deciding(root: Path, summary: str) -> Iterator[Undoable]:
    """Decisions take turns by a lock of their own, so that none has to wait for a build."""
    decision = Undoable(summary)
    with locked(root, name=LOCK) as local:
        before = {file: _bytes(root, file) for file in FILES}
        yield decision
        after = {file: _bytes(root, file) for file in FILES}
        deltas = [_delta(f, before[f], after[f] or b"") for f in FILES if before[f] != after[f]]
        if deltas and local:
            with suppress(OSError):  # the decision stands even if it cannot be remembered
                memo = _Remembered(decision.summary, decision.keys, deltas)
                decision.number = _remember(local / "undo", memo)


def undo(root: Path, number: int = 0) -> Undoable:
    """Takes back that decision, or the last one."""
    with locked(root, name=LOCK) as local:
        paths = _memos(local / "undo") if local else {}
        number = number or max(paths, default=0)
        if number not in paths:
            cause = "There is no decision to take back on this machine."
            raise Refusal(error(approvals.FILE, 1, "undo-none", cause, "Git holds the older ones."))
        try:
            memo = msgspec.msgpack.decode(paths[number].read_bytes(), type=_Remembered)
            files = {delta.file: _reverted(root, delta, memo.summary) for delta in memo.deltas}
        except (msgspec.DecodeError, OSError):
            paths[number].unlink(missing_ok=True)
            cause = "The record of that decision was damaged, so nothing was changed."
            raise Refusal(error(approvals.FILE, 1, "undo", cause, "Decide it anew.")) from None
        except _Overtaken as overtaken:
            if number == max(paths):  # or it would bar the way to the earlier ones for good
                paths[number].unlink()
            raise Refusal(*overtaken.problems) from None
        for file, data in files.items():
            with writing_to(file):
                if data is None:
                    (root / file).unlink()
                else:
                    write_atomically(root / file, data)
        paths[number].unlink()
    return Undoable(memo.summary, memo.keys, number)


class _Overtaken(Refusal):
    """Something later has changed what the decision wrote."""


def _bytes(root: Path, file: str) -> bytes | None:
    """None if it is missing. One that cannot be read must not stop a decision on another."""
    with suppress(OSError):
        return (root / file).read_bytes()
    return None


def _units(file: str, data: bytes) -> list[bytes]:
    if file != approvals.FILE:
        return data.splitlines(keepends=True)
    *blocks, last = data.split(b'\n\n  "')
    head, *blocks = (*(block + b"\n" for block in blocks), last)
    return [head, *(b'\n  "' + block for block in blocks)] if data else []


def _delta(file: str, before: bytes | None, after: bytes) -> _Delta:
    old, new = _units(file, before or b""), _units(file, after)
    removed, added = _beyond(old, new), [unit for _, unit in _beyond(new, old)]
    return _Delta(file, before is not None, sha256(after).digest(), added, removed)


def _beyond(units: Sequence[bytes], others: Sequence[bytes]) -> list[tuple[int, bytes]]:
    """With their places. Of equal units, the last are the new ones."""
    left, found = Counter(others), []
    for place, unit in enumerate(units):
        left[unit] -= 1
        if left[unit] < 0:
            found.append((place, unit))
    return found


def _reverted(root: Path, delta: _Delta, summary: str) -> bytes | None:
    """The file without the decision, or None if the decision made it and it is still only that."""
    data = _bytes(root, delta.file) or b""
    units, added, removed = _units(delta.file, data), delta.added, delta.removed
    if sha256(data).digest() != delta.left:
        present = {_SKETCH.sub(b"", unit): unit for unit in units}
        added = [unit for unit in added if not unit.startswith(b"# ")]  # its head stays
        added = [present.get(_SKETCH.sub(b"", unit), b"") for unit in added]
        if not all(added) or _collide(delta.file, removed, {*units} - {*added}):
            cause = f"`{summary}` was not taken back: what it wrote here has changed since."
            raise _Overtaken(error(delta.file, 1, "undo-overtaken", cause, "Decide it anew."))
    elif not delta.existed:
        return None
    units = [unit for _, unit in reversed(_beyond(units[::-1], added))]
    for place, unit in removed:
        units.insert(place, unit)
    return b"".join(units)


def _collide(file: str, removed: Sequence[tuple[int, bytes]], staying: set[bytes]) -> bool:
    """Whether a block would come back beside another of its key, or the file's head would.

    A decision removes a line only by giving it another encoding or a line end.
    """
    if file != approvals.FILE:
        return bool(removed)
    keys = {unit.lstrip().partition(b"\n")[0] for unit in staying}
    return any(not place or unit.lstrip().partition(b"\n")[0] in keys for place, unit in removed)


def _memos(folder: Path) -> dict[int, Path]:
    return {int(path.name): path for path in folder.glob("*") if path.name.isdecimal()}


def _remember(folder: Path, memo: _Remembered) -> int:
    folder.mkdir(exist_ok=True)
    paths, counter = _memos(folder), folder / "last"
    # An open page may still hold a number that was undone, so none is used twice.
    last = counter.read_text() if counter.exists() else ""
    number = max(int(last) if last.isdecimal() else 0, *paths, 0) + 1
    counter.write_text(str(number))
    (folder / str(number)).write_bytes(msgspec.msgpack.encode(memo))
    for old in sorted(paths)[: 1 - _REMEMBERED]:
        paths[old].unlink()
    return number
