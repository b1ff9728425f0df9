"""Cutting a passage out of an entry's public text, and restoring it. Cores are as in `decide`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from forklore.desk import ledger
from forklore.desk.follow_up import follow_up
from forklore.desk.reading import reading
from forklore.desk.targets import choose
from forklore.gate.approvals import FILE, Approvals, likeness, load_approvals, save_approvals
from forklore.gate.blocks import Cut
from forklore.gate.focus import focus
from forklore.gate.moves import followed
from forklore.gate.policy import load_policy
from forklore.gate.prompts import disclosed
from forklore.gate.trims import fits, places_of, trimmed
from forklore.markup.excise import excisions
from forklore.markup.locate import as_written, letters, occurrences
from forklore.markup.trims import trim
from forklore.model import Entry, Journal
from forklore.problems import Refusal, error, first_few
from forklore.support.cache import Cache
from forklore.support.textfile import printable, unix_lines


@dataclass(frozen=True)
class CutOutcome:
    changed: tuple[str, ...]  # the entry, and any namesake that has the passage; none if no news
    text: str  # as it is stored
    places: int = 0
    removed: tuple[str, ...] = ()  # from the text, widened to whole words and markup
    remains: tuple[str, ...] = ()  # the fields that still have it, which no cut reaches
    edited: tuple[str, ...] = ()  # no longer as approved, since a restored passage links to a file
    alike: tuple[str, ...] = ()  # now held, because they seem to have the passage too


def cut(root: Path, target: str, text: str, start: Path | None = None) -> CutOutcome:
    with reading(root) as (journal, cache):
        outcome = cut_in(root, journal, cache, target, text, start)
        signs = [f"cut from {journal.entries[key].name}" for key in outcome.changed]
        return replace(outcome, alike=follow_up(root, journal, cache, signs))


def cut_in(
    root: Path, journal: Journal, cache: Cache, target: str, text: str, start: Path | None = None
) -> CutOutcome:
    before = followed(load_approvals(root), journal)
    journal = disclosed(journal, before, None)
    entry = _entry(journal, target, text, root, start or root)
    passage = _passage(entry, printable(unix_lines(text)).strip())
    places, cuts = places_of(passage, entry), before.cuts.get(entry.name, ())
    if any(letters(each.text) == letters(passage) for each in cuts):
        return CutOutcome((), passage, len(places))
    own = entry.open_text
    if letters(own) and not letters(trim(own, excisions(own, [passage, *(c.text for c in cuts)]))):
        cause = f"That would leave nothing of {entry.key}, so nothing was cut."
        raise _refusal(entry, "cut-everything", cause, "Withdraw or decline the entry instead.")
    new = Cut(passage, places[0].before, places[0].after, len(places))
    namesakes = [other.whole for other in journal.entries.values() if other.name == entry.name]
    others = tuple(likeness(other) for other in namesakes if not fits(new, other))
    new = Cut(new.text, new.before, new.after, new.places, others)
    _save(root, journal, cache, before, entry.name, (*cuts, new))
    fields = {
        "address": "" if entry.is_record else " ".join((entry.slug or entry.name, *entry.addresses))
    }
    fields |= {name: getattr(entry, name) for name in ("author", "instance", "model", "session")}
    return CutOutcome(
        tuple(other.key for other in namesakes if places_of(passage, other)),
        passage,
        len(places),
        tuple(own[each.start : each.end] for each in excisions(own, [passage])),
        tuple(name for name, value in fields.items() if occurrences(value, passage)),
    )


def restore(root: Path, target: str, text: str, start: Path | None = None) -> CutOutcome:
    with reading(root) as (journal, cache):
        return restore_in(root, journal, cache, target, text, start)


def restore_in(
    root: Path, journal: Journal, cache: Cache, target: str, text: str, start: Path | None = None
) -> CutOutcome:
    """`text` is that of a cut, or a piece of it that no other has. The entry may be gone."""
    before = followed(load_approvals(root), journal)
    name = target
    if name not in before.cuts:
        name = _entry(journal, target, text, root, start or root).name
    cuts, wanted = before.cuts.get(name, ()), letters(text)
    found = [each for each in cuts if letters(each.text) == wanted] or [
        each
        for each in cuts
        if wanted and (wanted in letters(each.text) or letters(each.text) in wanted)
    ]
    if len(found) != 1:
        cause = f"{name} has {'several such cuts' if found else 'no such cut'}."
        listed = first_few([f"“{' '.join(each.text.split())[:60]}”" for each in found or cuts])
        remedy = f"Give the text of one: {listed}." if cuts else "Nothing is cut from it."
        raise Refusal(error(FILE, 1, "no-cut", cause, remedy))
    edited = _save(root, journal, cache, before, name, [c for c in cuts if c is not found[0]])
    keys = tuple(key for key, entry in journal.entries.items() if entry.name == name)
    return CutOutcome(keys or (name,), found[0].text, edited=edited)


def _entry(journal: Journal, target: str, text: str, root: Path, start: Path) -> Entry:
    """The one that is named, or else the only one under `target` that has the passage."""
    entries = [choice.entry.whole for choice in choose(journal, [target], root, start)]
    if len(entries) == 1 and entries[0].part_of == target and not places_of(text, entries[0]):
        entries = [entry.whole for entry in journal.entries.values() if entry.part_of == target]
    having = [entry for entry in entries if places_of(text, entry)] if entries[1:] else entries
    if len(having) > 1:
        cause = f"{len(having):,} entries there have that text, so nothing was changed."
        remedy = f"Name one by its key: {first_few([entry.key for entry in having])}."
        raise _refusal(having[0], "cut-ambiguous", cause, remedy)
    return (having or entries)[0]


def _passage(entry: Entry, text: str) -> str:
    if not letters(text):
        cause = "That has no letter or digit to find it by, so nothing was cut."
        raise _refusal(entry, "cut-empty", cause, "Take in a word beside it.")
    if places_of(text, entry):
        return text
    if entry.passages and any(
        occurrences(entry.text[each.start : each.end], text) for each in entry.passages
    ):
        cause = f"In {entry.key} that is in a private passage, so nothing was cut."
        raise _refusal(entry, "cut-private", cause, "It is never published.")
    for field in (entry.open_text, entry.title, entry.summary):
        if (found := as_written(field, text)) and places_of(found, entry):
            return found
    cause = f"{entry.key} does not have that text, so nothing was cut."
    raise _refusal(entry, "cut-missing", cause, "Copy it from the entry's file or its page.")


def _save(
    root: Path, journal: Journal, cache: Cache, before: Approvals, name: str, cuts: Sequence[Cut]
) -> tuple[str, ...]:
    """An approval goes on covering its entry. Gives the keys of those for which it cannot."""
    before = ledger.upgraded(before, journal, cache)
    listed = {**before.cuts, name: tuple(cuts)}
    after = replace(before, cuts={key: each for key, each in listed.items() if each})
    old, new = (trimmed(journal, each, cache, {name}) for each in (before, after))
    edited = []
    for entry in (entry for entry in old.entries.values() if entry.name == name):
        if not (key := ledger.approval_of(entry, before)):
            continue
        files = dict(re.findall(r"\nattachment: (.*) (.*)", ledger.head(before.approved[key])))
        if journal.files:  # only a parse tells which of them are linked to now
            policy = replace(load_policy(root, cache), approvals=after)
            evidence = focus(new, policy, [entry.key], cache)
            prose = evidence.renditions[entry.key].redacted.prose
            linked = dict(evidence.attachments.covered(prose, entry.source))
            files = {file: digest for file, digest in files.items() if file in linked}
            edited += [entry.key] * (len(files) < len(linked))
        after = ledger.restated(after, key, new.entries[entry.key], files)
    save_approvals(root, after)
    return tuple(edited)


def _refusal(entry: Entry, code: str, cause: str, remedy: str) -> Refusal:
    return Refusal(error(entry.source, entry.line, code, cause, remedy))
