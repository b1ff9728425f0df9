"""The owner's decisions, after one more. No decision is lost to a key that has changed hands."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from forklore.gate.approvals import (
    SHORT_RECORD,
    VERSION,
    Approvals,
    likeness,
    statement,
    text_likeness,
)
from forklore.gate.evidence import Evidence
from forklore.gate.sketches import Sketches, packed, sketch
from forklore.gate.withdrawals import resemblances, sketches_of, words_of
from forklore.model import Entry, Journal
from forklore.support.cache import Cache

_BY_KEY_ONLY = ""  # a likeness that no text has


def upgraded(before: Approvals, journal: Journal, cache: Cache) -> Approvals:
    """Version 1 as the present one: each approval goes on settling the doubts that it does now."""
    if before.version == VERSION:
        return before
    after = _sketched(before, journal)
    covered = [entry for entry in journal.entries.values() if before.may_cover(entry)]
    by_key = _signs(covered, journal, after, cache)
    signs = {statement(entry, ()): by_key[entry.key] for entry in covered}
    despite = {text: signs.get(bare(text), frozenset()) for text in before.statements}
    return replace(after, despite=despite, version=VERSION)


def with_approvals(
    before: Approvals, evidence: Evidence, entries: Sequence[Entry], cache: Cache
) -> Approvals:
    journal = evidence.journal
    after = _sketched(_cleared(before, entries, journal), journal)
    statements = {entry.key: evidence.statement(entry) for entry in entries}
    signs = {statements[key]: each for key, each in _signs(entries, journal, after, cache).items()}
    approved, despite = {**after.approved, **statements}, {**after.despite, **signs}
    return replace(after, approved=approved, despite=despite)


def with_withdrawals(
    before: Approvals, journal: Journal, entries: Sequence[Entry], gone: Sequence[str]
) -> Approvals:
    """`gone` holds keys that name no entry now. Of those, only an approved text is still known."""
    wanted = {key: before.withdrawn.get(key, _BY_KEY_ONLY) for key in gone}
    wanted |= {entry.key: likeness(entry) for entry in entries}
    lost = {}
    for key in wanted.keys() & before.approved.keys():  # what was public may differ from what is
        text, entry = _body(before.approved[key]), journal.entries.get(key)
        like, data = text_likeness(text), packed(sketch(text))
        if len(text) > SHORT_RECORD and not (entry and _repeats(entry, data)):
            lost[like] = data
            wanted[_aside(key, like) if entry else key] = like
    kept = _rehomed(before, journal, wanted)
    texts = {statement(entry, ()) for entry in entries}
    bodies = {_body(text) for text in texts}
    approved = {
        key: text
        for key, text in kept.approved.items()
        if key not in wanted and bare(text) not in texts
        if key in journal.entries or _body(text) not in bodies
    }
    withdrawn, sketches = {**kept.withdrawn, **wanted}, {**lost, **kept.sketches}
    return _sketched(
        replace(kept, approved=approved, withdrawn=withdrawn, sketches=sketches), journal
    )


def bare(statement: str) -> str:
    """Without its attachments, which cannot be worked out while the rules are broken."""
    head, gap, text = statement.partition("\n\n")
    return re.sub(r"\nattachment: .*", "", head) + gap + text


def _repeats(entry: Entry, sketched: bytes) -> bool:
    return bool(Sketches({"": sketched}).repeated_in(words_of(entry)))


def _aside(key: str, like: str) -> str:
    """A key for a withdrawn text whose own key now holds another."""
    return f"{key} ({like[-8:]})"


def _body(statement: str) -> str:
    return statement.partition("\n\n")[2]


def _signs(
    entries: Sequence[Entry], journal: Journal, approvals: Approvals, cache: Cache
) -> dict[str, frozenset[str]]:
    """By key, the doubts that an approved text does not show by itself."""
    repeats = resemblances(entries, journal, approvals, cache)
    doubts = {entry.key: (*entry.doubts, *repeats.get(entry.key, ())) for entry in entries}
    return {key: frozenset(d.sign for d in each if d.sign) for key, each in doubts.items()}


def _sketched(approvals: Approvals, journal: Journal) -> Approvals:
    """With a sketch for each withdrawal that lacks one, if its text is still at hand."""
    lacking = {*approvals.withdrawn.values()} - {*approvals.sketches, _BY_KEY_ONLY}
    entries = journal.entries.values() if lacking else ()
    found = {  # by its key if it has been edited since
        like: entry
        for by_text in (False, True)
        for entry in entries
        if (like := likeness(entry) if by_text else approvals.withdrawn.get(entry.key)) in lacking
    }
    sketches = {**approvals.sketches, **sketches_of(found, journal, approvals)}
    return replace(approvals, sketches=sketches)


def _cleared(before: Approvals, entries: Sequence[Entry], journal: Journal) -> Approvals:
    """Without the withdrawals of these entries. Every other withdrawn entry stays withdrawn."""
    keys, likenesses = {e.key for e in entries}, {likeness(e) for e in entries}
    kept = _rehomed(before, journal, keys)
    files = {entry.part_of for entry in entries}
    withdrawn = {
        key: _BY_KEY_ONLY if like in likenesses else like
        for key, like in kept.withdrawn.items()
        if key not in keys and key not in files
        if key in journal.entries or not (like in likenesses or key.rpartition("/")[0] in keys)
    }
    left = Approvals(withdrawn=withdrawn)
    for key, entry in journal.entries.items():
        if key not in keys and before.withdraws(entry) and not left.withdraws(entry):
            like = _BY_KEY_ONLY if likeness(entry) in likenesses else likeness(entry)
            # The key of a split file stands for its sections too, so its preamble takes another.
            withdrawn[f"{key}/" if key in files else key] = like
    return replace(kept, withdrawn=withdrawn)


def _rehomed(before: Approvals, journal: Journal, keys: Iterable[str]) -> Approvals:
    """A rename or a namesake can leave one entry's decision under what is now another's key.

    Those under `keys` are about to be overwritten, so they are copied to where they belong.
    """
    keys = set(keys)
    texts = {bare(s): s for key, s in before.approved.items() if key in keys}
    likenesses = {like for key, like in before.withdrawn.items() if key in keys}
    approved, withdrawn = dict(before.approved), dict(before.withdrawn)
    for key, entry in journal.entries.items():
        if key in keys:
            continue
        if likenesses and likeness(entry) in likenesses:
            withdrawn[key] = likeness(entry)
        elif texts and (text := texts.get(statement(entry, ()))):
            approved.setdefault(key, text)
    # Text that has moved and been edited is known only by its sketch, which must outlive the key.
    for key in keys & withdrawn.keys() & journal.entries.keys():
        data = before.sketches.get(like := withdrawn[key])
        if data and not _repeats(journal.entries[key], data):
            withdrawn[_aside(key, like)] = like
    return replace(before, approved=approved, withdrawn=withdrawn)
