"""Taking a decision back. Each is remembered, on this machine, as what it did to the owner's files.

A file is a list of units: the blocks of the approvals, or else lines. So one decision can be taken
back while later ones, and the owner's own edits, stay.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import msgspec

from forklore.desk import hide
from forklore.gate import approvals, kept
from forklore.problems import Refusal, error
from forklore.redact.rules import ALLOWED, HIDDEN_AS
from forklore.support.linefiles import rewrite, with_lines
from forklore.support.local import locked
from forklore.support.textfile import writing_to

_RULES = (hide.FILE, HIDDEN_AS, ALLOWED)
FILES = (approvals.FILE, kept.FILE, *_RULES)
LOCK = "decisions.lock"
_REMEMBERED = 100
_BLOCK = re.compile(r'\n(?=\n  ")')
_SKETCH = re.compile(r"\n    sketch: .*")  # any later decision may add one


class _Delta(msgspec.Struct, frozen=True):
    file: str
    existed: bool
    left: bytes  # a hash of the file as the decision left it
    added: list[str]
    removed: list[tuple[int, str]]  # each with its place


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
        before = {file: _text(root, file) for file in FILES}
        yield decision
        after = {file: _text(root, file) for file in FILES}
        deltas = [_delta(f, before[f], after[f] or "") for f in FILES if before[f] != after[f]]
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
            texts = {delta.file: _reverted(root, delta, memo.summary) for delta in memo.deltas}
        except (msgspec.DecodeError, OSError):
            paths[number].unlink(missing_ok=True)
            cause = "The record of that decision was damaged, so nothing was changed."
            raise Refusal(error(approvals.FILE, 1, "undo", cause, "Decide it anew.")) from None
        except _Overtaken as overtaken:
            if number == max(paths):  # or it would bar the way to the earlier ones for good
                paths[number].unlink()
            raise Refusal(*overtaken.problems) from None
        for file, text in texts.items():
            if text is None:
                with writing_to(file):
                    (root / file).unlink()
            else:
                rewrite(root, file, text)
        paths[number].unlink()
    return Undoable(memo.summary, memo.keys, number)


class _Overtaken(Refusal):
    """Something later has changed what the decision wrote."""


def _text(root: Path, file: str) -> str | None:
    """None if it is missing. One that cannot be read must not stop a decision on another."""
    with suppress(Refusal):
        return with_lines(root, file, ()) if (root / file).exists() else None
    return None


def _units(file: str, text: str) -> list[str]:
    text = text.removesuffix("\n")
    return [] if not text else _BLOCK.split(text) if file == approvals.FILE else text.split("\n")


def _delta(file: str, before: str | None, after: str) -> _Delta:
    old, new = _units(file, before or ""), _units(file, after)
    same = set(old) & set(new)
    added = [unit for unit in new if unit not in same]
    removed = [(place, unit) for place, unit in enumerate(old) if unit not in same]
    return _Delta(file, before is not None, sha256(after.encode()).digest(), added, removed)


def _reverted(root: Path, delta: _Delta, summary: str) -> str | None:
    """The file without the decision, or None if the decision made it and it is still only that."""
    text = with_lines(root, delta.file, ())
    units, added, removed = _units(delta.file, text), delta.added, delta.removed
    if sha256(text.encode()).digest() != delta.left:
        added = [unit for unit in added if not unit.startswith("# ")]  # its head stays
        present = {_SKETCH.sub("", unit): unit for unit in units}
        added = [present.get(_SKETCH.sub("", unit), "") for unit in added]
        if not all(added) or _collide(delta.file, removed, {*units} - {*added}):
            cause = f"`{summary}` was not taken back: what it wrote here has changed since."
            raise _Overtaken(error(delta.file, 1, "undo-overtaken", cause, "Decide it anew."))
    elif not delta.existed:
        return None
    gone = set(added)
    units = [unit for unit in units if unit not in gone]
    for place, unit in removed:
        units.insert(place, unit)
    return "".join(f"{unit}\n" for unit in units)


def _collide(file: str, removed: Sequence[tuple[int, str]], staying: set[str]) -> bool:
    """Whether a block would come back beside another of its key, or the file's head would."""
    if file != approvals.FILE:
        return False
    keys = {unit.lstrip().partition("\n")[0] for unit in staying}
    return any(not place or unit.lstrip().partition("\n")[0] in keys for place, unit in removed)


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
