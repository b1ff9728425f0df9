"""The owner's decisions, after one more. No decision is lost to a key that has changed hands."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from forklore.gate.approvals import (
    SHORT_RECORD,
    VERSION,
    Approvals,
    key_alone,
    likeness,
    name_in,
    statement,
    text_likeness,
)
from forklore.gate.copies import repeated
from forklore.gate.evidence import Evidence
from forklore.gate.parts import owners, part_from, pieces
from forklore.gate.prompts import prompt_signs
from forklore.gate.sketches import Sketches, packed, sketch
from forklore.gate.trims import parts_by_name
from forklore.gate.withdrawals import sketches_of, words_of
from forklore.model import Entry, Journal
from forklore.support.cache import Cache

_BY_KEY_ONLY = ""  # a likeness that no text has


def upgraded(before: Approvals, journal: Journal, cache: Cache) -> Approvals:
    """Version 1 as the present one: each approval goes on settling the doubts that it does now."""
    if before.version == VERSION:
        return before
    after = sketched(before, journal)
    covered = [entry for entry in journal.entries.values() if before.may_cover(entry)]
    by_key = _signs(covered, journal, after, cache)
    signs = {statement(entry, ()): by_key[entry.key] for entry in covered}
    despite = {text: signs.get(bare(text), frozenset()) for text in before.statements}
    return replace(after, despite=despite, version=VERSION)


def with_approvals(
    before: Approvals,
    evidence: Evidence,
    entries: Sequence[Entry],
    retold: Mapping[str, Iterable[str]],
    cache: Cache,
) -> Approvals:
    """`retold` has, by a digest's key, the signs of its public records."""
    journal = evidence.journal
    after = _undeclined(_cleared(before, entries, journal), entries, journal)
    statements = {entry.key: evidence.statement(entry) for entry in entries}
    doubts = _signs(entries, journal, after, cache)
    signs = {
        statements[e.key]: doubts[e.key].union(prompt_signs(e), retold.get(e.key, ()))
        for e in entries
    }
    approved, despite = {**after.approved, **statements}, {**after.despite, **signs}
    return replace(after, approved=approved, despite=despite)


def with_parts(
    before: Approvals, journal: Journal, wishes: Mapping[str, Sequence[str]]
) -> Approvals:
    """`wishes` holds, by key, the anchors of the sections to publish, or none for the whole."""
    names = {journal.entries[key].name for key in wishes}
    parts = dict(before.parts)
    for name, stored in parts_by_name(before).items():
        if name in names:  # each goes under the key that its entry has now
            namesakes = [entry.whole for entry in journal.entries.values() if entry.name == name]
            moved = {own: parts.pop(key) for own, key in owners(stored, namesakes).items()}
            parts |= moved
    for key, anchors in wishes.items():
        parts.pop(key, None)
        if anchors:
            parts[key] = part_from(journal.entries[key], anchors)
    return replace(before, parts=parts)


def standing_anchors(entry: Entry, approvals: Approvals) -> list[str]:
    """Of the sections that are approved, and have been neither edited nor withdrawn since."""
    parts = parts_by_name(approvals).get(entry.name, {}) if not approvals.withdraws(entry) else {}
    known = {like for part in parts.values() for _, like in part.sections}
    return [piece.anchor for piece in pieces(entry) if piece.kept and piece.likeness in known]


def with_declines(before: Approvals, entries: Sequence[Entry]) -> Approvals:
    declined = {key_alone(entry): likeness(entry) for entry in entries}
    return replace(before, declined={**before.declined, **declined})


def approval_of(entry: Entry, approvals: Approvals) -> str | None:
    """The key under which the entry is approved as it reads now, whatever its attachments."""
    if not approvals.may_cover(entry):
        return None
    own = {key: bare(s) for key, s in approvals.approved.items() if name_in(s) == entry.name}
    text = Approvals(own).covering(statement(entry, ()))
    return min((k for k in own if own[k] == text), key=lambda k: k != entry.key, default=None)


def restated(before: Approvals, key: str, entry: Entry, files: Mapping[str, str]) -> Approvals:
    """The approval under `key`, for an entry of which the owner has cut more, or less."""
    text, signs = statement(entry, files.items()), before.despite.get(before.approved[key])
    despite = {**before.despite, text: signs or frozenset()}
    return replace(before, approved={**before.approved, key: text}, despite=despite)


def with_withdrawals(
    before: Approvals,
    journal: Journal,
    entries: Sequence[Entry],
    gone: Sequence[str],
    *,
    alone: bool = False,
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
    names, bodies = {entry.name for entry in entries}, {_body(text) for text in texts}
    approved = {
        key: text
        for key, text in kept.approved.items()
        if key not in wanted and not (name_in(text) in names and bare(text) in texts)
        if key in journal.entries or _body(text) not in bodies
    }
    second = {entry.key: key_alone(entry) for entry in entries} if alone else {}
    withdrawn = {**kept.withdrawn, **{second.get(key, key): like for key, like in wanted.items()}}
    sketches = {**lost, **kept.sketches}
    return replace(kept, approved=approved, withdrawn=withdrawn, sketches=sketches)


def head(statement: str) -> str:
    return statement.partition("\n\n")[0]


def bare(statement: str) -> str:
    """Without its attachments, which cannot be worked out while the rules are broken."""
    head, gap, text = statement.partition("\n\n")
    return re.sub(r"\nattachment: .*", "", head) + gap + text


def _repeats(entry: Entry, data: bytes) -> bool:
    return bool(Sketches({"": data}).repeated_in(words_of(entry.whole)))


def _aside(key: str, like: str) -> str:
    """A key for a withdrawn text whose own key now holds another."""
    return f"{key} ({like[-8:]})"


def _body(statement: str) -> str:
    return statement.partition("\n\n")[2]


def _signs(
    entries: Sequence[Entry], journal: Journal, approvals: Approvals, cache: Cache
) -> dict[str, frozenset[str]]:
    """By key, the doubts that an approved text does not show by itself."""
    repeats = repeated(entries, journal, approvals, cache)
    doubts = {entry.key: (*entry.doubts, *repeats.get(entry.key, ())) for entry in entries}
    return {key: frozenset(d.sign for d in each if d.sign) for key, each in doubts.items()}


def sketched(approvals: Approvals, journal: Journal) -> Approvals:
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
    for key, entry in journal.entries.items() if withdrawn != before.withdrawn else ():
        if key not in keys and before.withdraws(entry) and not left.withdraws(entry):
            like = _BY_KEY_ONLY if likeness(entry) in likenesses else likeness(entry)
            # The key of a split file stands for its sections too, so its preamble takes another.
            withdrawn[f"{key}/" if key in files else key] = like
    return replace(kept, withdrawn=withdrawn)


def _undeclined(before: Approvals, entries: Sequence[Entry], journal: Journal) -> Approvals:
    """Without the declines of these entries. Every other declined entry stays declined."""
    entries = [entry for entry in entries if before.declines(entry)]
    keys, likenesses = {e.key for e in entries}, {likeness(e) for e in entries}
    listed = {key for e in entries for key in (e.key, f"{e.key}/", e.part_of)}
    declined = {
        key: like
        for key, like in before.declined.items()
        if key not in listed and like not in likenesses
    }
    left = Approvals(declined=dict(declined))
    for key, entry in journal.entries.items() if entries else ():
        if key not in keys and not left.declines(entry) and before.declines(entry):
            like = likeness(entry)
            declined[key_alone(entry)] = _BY_KEY_ONLY if like in likenesses else like
    return replace(before, declined=declined)


def _rehomed(before: Approvals, journal: Journal, keys: Iterable[str]) -> Approvals:
    """A rename or a namesake can leave one entry's decision under what is now another's key.

    Those under `keys` are about to be overwritten, so they are copied to where they belong.
    """
    keys = set(keys)
    texts = {bare(s): s for key, s in before.approved.items() if key in keys}
    likenesses = {like for key, like in before.withdrawn.items() if key in keys}
    approved, withdrawn = dict(before.approved), dict(before.withdrawn)
    names = set(map(name_in, texts))
    for key, entry in journal.entries.items() if texts or likenesses else ():
        if key in keys:
            continue
        if likenesses and likeness(entry) in likenesses:
            withdrawn[key] = likeness(entry)
        elif entry.name in names and (text := texts.get(statement(entry, ()))):
            approved.setdefault(key, text)
    # Text that has moved and been edited is known only by its sketch, which must outlive the key.
    for key in keys & withdrawn.keys() & journal.entries.keys():
        data = before.sketches.get(like := withdrawn[key])
        if data and not _repeats(journal.entries[key], data):
            withdrawn[_aside(key, like)] = like
    return replace(before, approved=approved, withdrawn=withdrawn)
