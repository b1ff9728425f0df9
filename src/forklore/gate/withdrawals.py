"""Following withdrawn text through renames, moves, splits, merges and small edits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial

from forklore.gate.approvals import SECTION, Approvals, text_likeness
from forklore.gate.sketches import Sketches, packed, sketch
from forklore.model import Doubt, Entry, Journal, Mark
from forklore.support.cache import Cache
from forklore.support.packing import Compact

_SHORT = 20  # checksums
_LONG = 40
_STOCK = 3  # entries
_ABOVE_A_HEADING = re.compile(r"\n(?:\s*\n-{3,}\s*\n)?\s*(?=^#{1,6} )", re.MULTILINE)
_PUBLIC_TAG = re.compile(r"\A(.*)\[public\]")
_DAY_KEY = re.compile(r"(.+/(?:\d{4}-\d\d-\d\d|day-\d+))(?:-\d+)*")


class _Repeats(Compact, frozen=True):
    likenesses: tuple[str, ...]


def sketches_of(
    entries: Mapping[str, Entry], journal: Journal, approvals: Approvals
) -> dict[str, bytes]:
    """By likeness, for entries that `approvals` withdraws. Stock phrases are left out, or one
    withdrawal would hold every entry that was written to the same pattern."""
    own = {like: set(sketch(words_of(entry.whole))) for like, entry in entries.items()}
    holders: dict[int, list[str]] = defaultdict(list)
    for like, checksums in own.items():
        for checksum in checksums:
            holders[checksum].append(like)
    uses: dict[str, Counter[int]] = defaultdict(Counter)
    for other in journal.entries.values() if own else ():
        standing = other.mark is Mark.PUBLIC or approvals.may_cover(other)
        if (other.kind == "turn" and not standing) or approvals.withdraws(other):
            continue
        shared: dict[str, list[int]] = defaultdict(list)
        for checksum in holders.keys() & sketch(words_of(other.whole)):
            for like in holders[checksum]:
                shared[like].append(checksum)
        for like, found in shared.items():
            size = len(own[like])
            if size < _SHORT and (other.is_record or len(found) < size):
                uses[like].update(found * _STOCK)  # too little to tell a copy from a sibling
            elif standing and (size < _LONG or 2 * len(found) < size):
                uses[like].update(found)
    return {like: packed(c for c in each if uses[like][c] < _STOCK) for like, each in own.items()}


def resemblances(
    entries: Iterable[Entry], journal: Journal, approvals: Approvals, cache: Cache
) -> dict[str, list[Doubt]]:
    """By key, a doubt for each withdrawn text that an entry seems to repeat."""
    if not approvals.withdrawn:
        return {}
    wanted = [entry for entry in entries if not approvals.withdraws(entry)]
    key_of = {like: key for key, like in approvals.withdrawn.items() if like}
    known = tuple((like, approvals.sketches.get(like, b"")) for like in sorted(key_of))
    shelf = cache.shelf("comparing with withdrawals", _Repeats, shared=known)
    results = shelf.map(partial(_repeats, known), wanted, len(wanted))
    unsketched = {like: key for like, key in key_of.items() if not approvals.sketches.get(like)}
    successors = dict(_successors(journal, unsketched))
    found = {}
    for entry, result in zip(wanted, results, strict=True):
        keys = {*(key_of[like] for like in result.likenesses), successors.get(entry.key, "")} - {""}
        if keys:
            found[entry.key] = [
                Doubt(
                    entry.line, f"This seems to repeat `{key}`, which you withdrew.", sign_of(key)
                )
                for key in sorted(keys)
            ]
    return found


def words_of(entry: Entry) -> str:
    return "\n".join((entry.title, entry.summary, entry.open_text))


def sign_of(withdrawn_key: str) -> str:
    return f"repeats {withdrawn_key}"


@lru_cache(maxsize=1)
def _indexed(known: tuple[tuple[str, bytes], ...]) -> tuple[Sketches, frozenset[str]]:
    return Sketches(dict(known)), frozenset(like for like, _ in known)


def _repeats(known: tuple[tuple[str, bytes], ...], entry: Entry) -> _Repeats:
    sketches, likenesses = _indexed(known)
    text = entry.open_text
    # A withdrawal with no sketch is still known by a part that is exactly its text.
    parts = {text_likeness(part) for part in _parts(text)}
    exact = likenesses & {*parts, *(SECTION + part for part in parts)}
    return _Repeats(tuple(sorted({*exact, *sketches.repeated_in(words_of(entry))})))


def _parts(text: str) -> Iterator[str]:
    """Each heading, with what is under it; and the same without the heading."""
    pieces = _ABOVE_A_HEADING.split(text)
    for n, piece in enumerate(pieces):
        yield _PUBLIC_TAG.sub(r"\1", piece)
        yield piece.partition("\n")[2] if piece.startswith("#") else ""
        deeper = piece.partition(" ")[0] + "#"
        if n + 1 < len(pieces) and pieces[n + 1].startswith(deeper):
            end = next(
                (m for m in range(n + 1, len(pieces)) if not pieces[m].startswith(deeper)), None
            )
            yield _PUBLIC_TAG.sub(r"\1", "\n\n".join(pieces[n:end]))


def _successors(journal: Journal, unsketched: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Sections that took the place of a withdrawn entry with no sketch, each with its key."""
    gone = {like: key for like, key in unsketched.items() if key not in journal.entries}
    days = {day[1]: key for key in gone.values() if (day := _DAY_KEY.fullmatch(key))}
    files: dict[str, list[Entry]] = defaultdict(list)
    for entry in journal.entries.values() if gone else ():
        if entry.part_of:
            files[entry.source].append(entry.whole)
            if (day := _DAY_KEY.fullmatch(entry.key)) and day[1] in days:
                yield entry.key, days[day[1]]
    for sections in files.values():  # a rename can split a file that was whole
        texts = [each.open_text.strip() for each in sorted(sections, key=lambda each: each.line)]
        for gap in ("\n", "\n\n", "\n\n---\n\n"):
            if key := gone.get(text_likeness(gap.join(texts))):
                yield from ((each.key, key) for each in sections)
