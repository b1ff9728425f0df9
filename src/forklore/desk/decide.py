"""Approving, declining and withdrawing.

Each is a shell that takes the lock and reads the journal, around a core whose name ends in `_in`.
A core takes a journal that its caller has read, and reads the decisions from their file anew.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from forklore.desk import ledger, objections
from forklore.desk.digests import retellings
from forklore.desk.follow_up import follow_up
from forklore.desk.objections import Objection
from forklore.desk.paths import meanings
from forklore.desk.reading import reading
from forklore.desk.shifted import shifted
from forklore.desk.targets import Choice, choose, find, whole_entries, without_sections
from forklore.gate import approvals
from forklore.gate.approvals import Approvals, load_approvals, save_approvals
from forklore.gate.decisions import Decisions, decide_on
from forklore.gate.focus import focus
from forklore.gate.moves import followed
from forklore.gate.parts import pieces
from forklore.gate.policy import load_policy
from forklore.gate.shifts import Shift
from forklore.gate.trims import doubts_left_out, trimmed
from forklore.gate.verdicts import Status
from forklore.gate.withdrawals import sign_of
from forklore.model import Doubt, Entry, Journal
from forklore.problems import Refusal, errors
from forklore.sources import CONTENT, Sources
from forklore.support.cache import Cache


@dataclass(frozen=True)
class Outcome:
    changed: tuple[str, ...]
    unchanged: tuple[str, ...]  # already as asked
    skipped: tuple[tuple[str, str], ...] = ()  # a key, and why nothing was done
    restored: tuple[str, ...] = ()  # those of `changed` that had been withdrawn
    settled: tuple[tuple[str, Doubt], ...] = ()  # a key of `changed`, and a doubt that it had
    held: int = 0  # how many of `skipped` were so for a doubt
    alike: tuple[str, ...] = ()  # now held, because they repeat what was kept back
    codes: Mapping[str, str] = field(default_factory=dict)  # for each of `skipped`
    sections: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the anchors approved
    widened: tuple[str, ...] = ()  # those of `changed` of which only a part had been approved
    dropped: tuple[tuple[str, str], ...] = ()  # a key, and an anchor that is approved no longer
    went_too: tuple[str, ...] = ()  # those of `changed` that were withdrawn with an introduction
    shifts: tuple[Shift, ...] = ()


def approve(
    root: Path,
    targets: Sequence[str],
    start: Path | None = None,
    *,
    seen: Mapping[str, str] | None = None,
    despite_doubts: bool = False,
) -> Outcome:
    with reading(root) as (journal, cache):
        before = load_policy(root, cache).approvals
        outcome = approve_in(
            root, journal, cache, targets, start, seen=seen, despite_doubts=despite_doubts
        )
        if not outcome.changed:
            return outcome
        signs = [f"part of {key}" for key in outcome.sections]
        moves = shifted(root, journal, cache, before, outcome.changed)
        return replace(outcome, alike=follow_up(root, journal, cache, signs), shifts=moves)


def approve_in(
    root: Path,
    journal: Journal,
    cache: Cache,
    targets: Sequence[str],
    start: Path | None = None,
    *,
    seen: Mapping[str, str] | None = None,
    despite_doubts: bool = False,
    sections: Sequence[str] = (),
    bulk: bool = False,
) -> Outcome:
    """All or nothing. With `seen`, an entry is approved only if its key has its digest there.

    `sections` are the anchors of exactly those pieces that are to be public. With `bulk`, keys
    count as a folder's would: they settle no doubt, widen no part and end no decline.
    """
    policy = load_policy(root, cache).following(journal)
    before, choices = policy.approvals, choose(journal, targets, root, start or root)
    choices = [Choice(choice.entry, False) for choice in choices] if bulk else choices
    journal = trimmed(journal, before, cache, {choice.entry.name for choice in choices})
    was = {choice.entry.key: journal.entries[choice.entry.key] for choice in choices}
    wishes = {
        choice.entry.key: _anchors(was[choice.entry.key], choice, sections, before)
        for choice in choices
        if choice.by_key
    }
    planned = ledger.with_parts(before, journal, wishes)
    decisions = decide_on(focus(journal, replace(policy, approvals=planned), was, cache), was)
    journal = decisions.journal
    entries: list[Entry] = []
    refused, settled = [], {}
    skipped: dict[str, Objection] = {}
    digests = retellings(journal, policy, was.values(), cache)
    joining: set[str] = set()
    for choice in sorted(choices, key=lambda choice: choice.entry.key in digests):
        entry = journal.entries[choice.entry.key]
        doubts = _to_settle(decisions, entry)
        if entry.key in digests:
            doubts += tuple(digests[entry.key].doubts(joining))
        settled[entry.key] = doubts
        objection = objections.to_approving(decisions, entry, seen)
        if objection and not bulk and (choice.named or seen is not None):
            refused.append(objection.refusal(entry, "approved"))
        elif not choice.by_key:
            objection = objection or objections.to_approving_in_bulk(
                choice, entry, () if despite_doubts else doubts, before
            )
        if objection:
            skipped[entry.key] = objection
        else:
            entries.append(entry)
            joining.add(entry.key)
    if refused:
        raise Refusal(*policy.redactor.scrubbed(refused))
    fresh = [e for e in entries if decisions.verdicts[e.key].status is not Status.APPROVED]
    if fresh or planned.parts != before.parts or (entries and before.version != approvals.VERSION):
        current = ledger.upgraded(planned, journal, cache)
        retold = {key: each.signs(joining) for key, each in digests.items()}
        save_approvals(root, ledger.with_approvals(current, decisions, fresh, retold, cache))
    rechosen = (e for e in entries if planned.parts.get(e.key) != before.parts.get(e.key))
    changed = {entry.key: entry for entry in (*fresh, *rechosen)}
    chosen = {key: wishes[key] for key in changed if wishes.get(key)}
    return Outcome(
        tuple(changed),
        tuple(entry.key for entry in entries if entry.key not in changed),
        tuple((key, objection.why) for key, objection in skipped.items()),
        tuple(key for key, entry in changed.items() if before.withdraws(entry)),
        tuple((key, doubt) for key in changed for doubt in settled[key]),
        sum(objection.code == "held" for objection in skipped.values()),
        codes={key: objection.code for key, objection in skipped.items()},
        sections=chosen,
        widened=tuple(key for key in changed if was[key].partial and key not in chosen),
        dropped=tuple(
            (key, piece.anchor)
            for key, anchors in chosen.items()
            for piece in pieces(was[key])
            if piece.kept and piece.anchor not in anchors
        ),
    )


def _anchors(
    entry: Entry, choice: Choice, sections: Sequence[str], before: Approvals
) -> tuple[str, ...]:
    """Of the pieces that are to be public, or none for the whole. A heading adds to them."""
    if not (sections or choice.anchors):
        return ()
    known = [piece.anchor for piece in pieces(entry)]
    if unknown := [anchor for anchor in sections if anchor not in known]:
        why = Objection("no-section", f"it has no section `{unknown[0]}`", "Reload the page.")
        raise Refusal(why.refusal(entry, "approved"))
    wanted = sections or (*choice.anchors, *ledger.standing_anchors(entry, before))
    return tuple(anchor for anchor in known if anchor in wanted)


def _to_settle(decisions: Decisions, entry: Entry) -> tuple[Doubt, ...]:
    left_out = doubts_left_out(entry)
    return tuple(doubt for doubt in decisions.unsettled(entry) if doubt not in left_out)


def decline(root: Path, targets: Sequence[str], start: Path | None = None) -> Outcome:
    with reading(root) as (journal, cache):
        return decline_in(root, journal, cache, targets, start)


def decline_in(
    root: Path,
    journal: Journal,
    cache: Cache,
    targets: Sequence[str],
    start: Path | None = None,
    *,
    bulk: bool = False,
) -> Outcome:
    """For entries that nobody has asked to publish. With `bulk`, any other is only skipped."""
    before = followed(load_approvals(root), journal)
    choices = whole_entries(choose(journal, targets, root, start or root))
    journal = trimmed(journal, before, cache, {choice.entry.name for choice in choices})
    fresh, unchanged, refused = [], [], []
    skipped: dict[str, Objection] = {}
    for choice in choices:
        entry = journal.entries[choice.entry.key]
        if before.declines(entry):
            unchanged.append(entry.key)
        elif not (objection := objections.to_declining(entry, before)):
            fresh.append(entry)
        elif choice.named and not bulk:
            refused.append(objection.refusal(entry, "declined"))
        else:
            skipped[entry.key] = objection
    if refused:
        raise Refusal(*refused)
    if fresh:
        save_approvals(root, ledger.with_declines(ledger.upgraded(before, journal, cache), fresh))
    return Outcome(
        tuple(entry.key for entry in fresh),
        tuple(unchanged),
        tuple((key, objection.why) for key, objection in skipped.items()),
        codes={key: objection.code for key, objection in skipped.items()},
    )


def withdraw(
    root: Path, targets: Sequence[str], start: Path | None = None, *, alone: bool = False
) -> Outcome:
    with reading(root) as (journal, cache):
        before = load_approvals(root)
        outcome = withdraw_in(root, journal, cache, targets, start, alone=alone)
        keys = (*outcome.changed, *outcome.unchanged)
        signs = [sign_of(key + end) for key in keys for end in ("", "/")]
        moves = shifted(root, journal, cache, before, outcome.changed)
        return replace(outcome, alike=follow_up(root, journal, cache, signs), shifts=moves)


def withdraw_in(
    root: Path,
    journal: Journal,
    cache: Cache,
    targets: Sequence[str],
    start: Path | None = None,
    *,
    alone: bool = False,
) -> Outcome:
    """An introduction takes its file's sections with it, unless `alone`. Until `follow_up` has
    run, the withdrawal follows only the exact text."""
    start, stored = start or root, followed(load_approvals(root), journal)
    before = ledger.upgraded(stored, journal, cache)
    missing = _missing(journal, before)
    absent = {target: _under(target, missing, journal.sources, root, start) for target in targets}
    found = [t for t in targets if not absent[t] or find(journal, t, root, start)]
    chosen = whole_entries(choose(journal, found, root, start))
    chosen = without_sections(chosen) if alone else chosen
    gone = [key for keys in absent.values() for key in keys]
    # A key can have moved to another entry, or mean another one on the public site.
    moved = {ledger.bare(before.approved[key]) for key in gone if key in before.approved}
    names = {*absent, *map(approvals.name_in, moved)}
    journal = trimmed(journal, before, cache, {*names, *(choice.entry.name for choice in chosen)})
    entries = [journal.entries[c.entry.key] for c in chosen if c.named or c.entry.kind != "ping"]
    entries += (
        entry
        for entry in journal.entries.values()
        if entry.name in names and (entry.name in absent or approvals.statement(entry, ()) in moved)
    )
    sources = {entry.source for entry in entries}
    skipped = tuple(
        (f"{p.file}:{p.line}", "its header is broken, so withdraw it again once it is mended")
        for p in journal.problems
        if p.code == "log-header" and p.file in sources
    )
    after = ledger.with_withdrawals(before, journal, entries, gone, alone=alone)
    if after != stored:
        save_approvals(root, after)
    wanted = dict.fromkeys([*gone, *(entry.key for entry in entries)])
    known = {key for key in wanted if {key, f"{key}/" if alone else key} & before.withdrawn.keys()}
    # Sections and copies of a withdrawn text go with it, and the owner should hear of that.
    likenesses = {like for _, like in after.withdrawn.items() - before.withdrawn.items()}
    files = {key.rpartition("/")[0] for key in wanted}
    near = (
        entry
        for key, entry in journal.entries.items()
        if entry.part_of in wanted or key in files or approvals.likeness(entry) in likenesses
    )
    too = [
        e for e in near if e.key not in wanted and after.withdraws(e) and not before.withdraws(e)
    ]
    return Outcome(
        (*(key for key in wanted if key not in known), *(entry.key for entry in too)),
        tuple(key for key in wanted if key in known),
        skipped,
        codes={place: "broken" for place, _ in skipped},
        went_too=tuple(entry.key for entry in too if entry.part_of in wanted),
    )


def _missing(journal: Journal, before: Approvals) -> list[str]:
    """The keys that were decided on and are gone, or cannot be read now."""
    unread = {p.file for p in errors(journal.problems) if p.file.endswith(".md")}
    unread -= {entry.source for entry in journal.entries.values()} if unread else set()
    keys = {*before.approved, *before.withdrawn}
    places = filter(None, map(journal.sources.place_of, unread))
    keys |= {place.removeprefix(f"{CONTENT}/").removesuffix(".md") for place in places}
    return sorted(key for key in keys if key.removesuffix("/") not in journal.entries)


def _under(
    target: str, keys: Sequence[str], sources: Sources, root: Path, start: Path
) -> list[str]:
    meant = meanings(target, sources, root, start) if keys else ()
    stems = [replace(meaning, name=meaning.name.removesuffix(".md")) for meaning in meant]
    return [
        key
        for key in keys
        if key == target or any(stem.holds(f"{_stem_of(key, sources)}/") for stem in stems)
    ]


def _stem_of(key: str, sources: Sources) -> str:
    """Where its file would be, without the extension."""
    name, _, rest = key.partition("/")
    prefixes = (folder.prefix for folder in sources.folders if folder.name == name and rest)
    return next((prefix + rest for prefix in prefixes), f"{CONTENT}/{key}")
