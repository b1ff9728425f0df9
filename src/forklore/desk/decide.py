"""Approving and withdrawing: the only writers of site/approvals.yaml."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from forklore import pipeline, settings
from forklore.desk.targets import choose, find, places
from forklore.gate import approvals
from forklore.gate.approvals import Approvals, likeness, load_approvals, save_approvals
from forklore.gate.decisions import Decisions, decide
from forklore.gate.verdicts import Status
from forklore.model import Entry, Journal
from forklore.problems import Refusal, error, errors
from forklore.read.journal import read_journal
from forklore.review.badges import digest
from forklore.support.cache import open_cache
from forklore.support.local import locked
from forklore.support.textfile import read_text

_BY_KEY_ONLY = ""  # a likeness that no text has


@dataclass(frozen=True)
class Outcome:
    changed: tuple[str, ...]
    unchanged: tuple[str, ...]  # already as asked
    skipped: tuple[tuple[str, str], ...] = ()  # a key, and why nothing was done
    restored: tuple[str, ...] = ()  # those of `changed` that had been withdrawn


def approve(
    root: Path, targets: Sequence[str], start: Path | None = None, *, seen: str | None = None
) -> Outcome:
    """All or nothing. With `seen`, only the text that has this digest is approved."""
    with pipeline.opened(root, pipeline.Options()) as cache:
        decisions = decide(pipeline.gather(root, cache), theme=None)
        entries, skipped, refused = [], [], []
        for choice in choose(decisions.journal, targets, root, start or root):
            entry = choice.entry
            objection = _objection(decisions, entry, seen)
            if objection is None:
                entries.append(entry)
            elif choice.named or seen is not None:
                cause = f"{entry.key} cannot be approved, so nothing was changed: {objection[0]}."
                refused.append(error(entry.source, entry.line, "approve", cause, objection[1]))
            else:
                skipped.append((entry.key, objection[0]))
        if refused:
            raise Refusal(*decisions.policy.redactor.scrubbed(refused))
        before = decisions.policy.approvals
        fresh = [e for e in entries if decisions.verdicts[e.key].status is not Status.APPROVED]
        if fresh:
            cleared = _cleared(before, fresh, decisions.journal)
            statements = {entry.key: decisions.statement(entry) for entry in fresh}
            save_approvals(root, replace(cleared, approved={**cleared.approved, **statements}))
    changed = {entry.key: entry for entry in fresh}
    return Outcome(
        tuple(changed),
        tuple(entry.key for entry in entries if entry.key not in changed),
        tuple(skipped),
        tuple(key for key, entry in changed.items() if before.withdraws(entry)),
    )


def withdraw(root: Path, targets: Sequence[str], start: Path | None = None) -> Outcome:
    """Needs neither rules nor sound settings: taking text down must not wait for a repair."""
    start = start or root
    with locked(root) as local:
        with open_cache(local) as cache:
            journal = read_journal(root, _best_settings(root), cache)
        before = load_approvals(root)
        absent = {target: _absent(target, journal, before, root, start) for target in targets}
        found = [t for t in targets if not absent[t] or find(journal, t, root, start)]
        chosen = choose(journal, found, root, start)
        entries = [c.entry for c in chosen if c.named or c.entry.kind != "ping"]
        gone = [key for keys in absent.values() for key in keys]
        # A key can have moved to another entry, or mean another one on the public site.
        moved = {_bare(before.approved[key]) for key in gone if key in before.approved}
        entries += (
            entry
            for entry in journal.entries.values()
            if entry.name in absent or (moved and approvals.statement(entry, ()) in moved)
        )
        sources = {entry.source for entry in entries}
        skipped = tuple(
            (f"{p.file}:{p.line}", "its header is broken, so withdraw it again once it is mended")
            for p in journal.problems
            if p.code == "log-header" and p.file in sources
        )
        wanted = {key: before.withdrawn.get(key, _BY_KEY_ONLY) for key in gone}
        wanted |= {entry.key: likeness(entry) for entry in entries}

        kept = _rehomed(before, journal, wanted)
        texts = {approvals.statement(entry, ()) for entry in entries}
        bodies = {_body(text) for text in texts}
        orphans = {
            k for k, s in kept.approved.items() if k not in journal.entries and _body(s) in bodies
        }
        after = Approvals(
            {
                k: s
                for k, s in kept.approved.items()
                if k not in wanted and k not in orphans and _bare(s) not in texts
            },
            {**kept.withdrawn, **wanted},
        )
        if after != before:
            save_approvals(root, after)
    # A copy of a withdrawn text goes with it, and the owner should hear of that.
    others = ((key, entry) for key, entry in journal.entries.items() if key not in wanted)
    copies = [key for key, e in others if after.withdraws(e) and not before.withdraws(e)]
    fresh = (key for key in wanted if key not in before.withdrawn)
    return Outcome((*fresh, *copies), tuple(k for k in wanted if k in before.withdrawn), skipped)


def _objection(decisions: Decisions, entry: Entry, seen: str | None) -> tuple[str, str] | None:
    """Why the entry cannot be approved, and the remedy."""
    verdict = decisions.verdicts[entry.key]
    if entry.kind == "ping":
        return "it is a ping, and pings are never public", "Leave it out."
    if verdict.status is Status.PRIVATE:
        return f"it is {verdict.why}", "Take the mark out of the file first."
    if flaws := errors(decisions.flaws(entry)):
        return f"line {flaws[0].line} has an error", flaws[0].message
    if verdict.status is Status.BROKEN:
        return f"it is {verdict.why}", "Run `forklore check`, and mend what it reports."
    if seen is not None and seen != digest(decisions.statement(entry)):
        return "it has changed since this page was shown", "Reload the page and read it again."
    return None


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
            # The key of a split file stands for its sections too, so its preamble takes another.
            withdrawn |= {f"{key}/": likeness(entry)} if key in files else {key: _BY_KEY_ONLY}
    return Approvals(kept.approved, withdrawn)


def _rehomed(before: Approvals, journal: Journal, keys: Iterable[str]) -> Approvals:
    """A rename or a namesake can leave one entry's decision under what is now another's key.

    Those under `keys` are about to be overwritten, so they are copied to where they belong.
    """
    keys = set(keys)
    texts = {_bare(s): s for key, s in before.approved.items() if key in keys}
    likenesses = {like for key, like in before.withdrawn.items() if key in keys}
    approved, withdrawn = dict(before.approved), dict(before.withdrawn)
    for key, entry in journal.entries.items():
        if key in keys:
            continue
        if likenesses and likeness(entry) in likenesses:
            withdrawn[key] = likeness(entry)
        elif texts and (text := texts.get(approvals.statement(entry, ()))):
            approved.setdefault(key, text)
    return Approvals(approved, withdrawn)


def _body(statement: str) -> str:
    return statement.partition("\n\n")[2]


def _bare(statement: str) -> str:
    """Without its attachments, which cannot be worked out while the rules are broken."""
    head, gap, text = statement.partition("\n\n")
    return re.sub(r"\nattachment: .*", "", head) + gap + text


def _absent(target: str, journal: Journal, before: Approvals, root: Path, start: Path) -> list[str]:
    """The keys at or under `target` that were decided on and are gone, or cannot be read now."""
    unread = {p.file for p in errors(journal.problems) if p.file.endswith(".md")}
    unread -= {entry.source for entry in journal.entries.values()}
    keys = {*before.approved, *before.withdrawn}
    keys |= {file.removeprefix("content/").removesuffix(".md") for file in unread}
    stems = [place.removesuffix(".md") + "/" for place in places(target, root, start)]
    under = (k for k in keys if k == target or f"content/{k}/".startswith(tuple(stems)))
    return sorted(key for key in under if key not in journal.entries)


def _best_settings(root: Path) -> settings.Settings:
    """Reading depends only on the time zone, which a broken file may still give."""
    with suppress(Refusal):
        return settings.load_settings(root)
    with suppress(Refusal, OSError, ValueError):
        text = read_text(root, settings.FILE, [])
        if found := re.search(r"(?m)^timezone:[ \"']*([\w/+-]+)", text):
            return settings.Settings(timezone=settings.zone_named(found[1]).key)
    return settings.Settings()
