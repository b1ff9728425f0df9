"""Approving and withdrawing: the only writers of site/approvals.yaml."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from forklore import pipeline, settings
from forklore.desk.ledger import bare, upgraded, with_approvals, with_withdrawals
from forklore.desk.targets import choose, find, places
from forklore.gate import approvals
from forklore.gate.approvals import Approvals, load_approvals, save_approvals
from forklore.gate.decisions import Decisions, decide
from forklore.gate.verdicts import Status, is_candidate, is_of_extent
from forklore.gate.withdrawals import resemblances, sign_of
from forklore.model import Doubt, Entry, Journal
from forklore.problems import Refusal, error, errors
from forklore.read.journal import read_journal
from forklore.review.badges import digest
from forklore.support.cache import open_cache
from forklore.support.local import locked
from forklore.support.textfile import read_text


@dataclass(frozen=True)
class Outcome:
    changed: tuple[str, ...]
    unchanged: tuple[str, ...]  # already as asked
    skipped: tuple[tuple[str, str], ...] = ()  # a key, and why nothing was done
    restored: tuple[str, ...] = ()  # those of `changed` that had been withdrawn
    settled: tuple[tuple[str, Doubt], ...] = ()  # a key of `changed`, and a doubt that it had
    held: int = 0  # how many of `skipped` were so for a doubt
    alike: tuple[str, ...] = ()  # now held, because they repeat what was withdrawn


def approve(
    root: Path,
    targets: Sequence[str],
    start: Path | None = None,
    *,
    seen: str | None = None,
    despite_doubts: bool = False,
) -> Outcome:
    """All or nothing. With `seen`, only the text that has this digest is approved."""
    with pipeline.opened(root, pipeline.Options()) as cache:
        evidence = pipeline.gather(root, cache)
        journal, before = evidence.journal, evidence.policy.approvals
        choices = choose(journal, targets, root, start or root)
        unsure = (c.entry for c in choices if not is_candidate(c.entry, before))
        repeats = {**evidence.resemblances, **resemblances(unsure, journal, before, cache)}
        decisions = decide(replace(evidence, resemblances=repeats), theme=None)
        entries, skipped, held, refused = [], [], [], []
        settled = {choice.entry.key: decisions.unsettled(choice.entry) for choice in choices}
        for choice in choices:
            entry = choice.entry
            objection, doubts = _objection(decisions, entry, seen), settled[entry.key]
            if objection and (choice.named or seen is not None):
                cause = f"{entry.key} cannot be approved, so nothing was changed: {objection[0]}."
                refused.append(error(entry.source, entry.line, "approve", cause, objection[1]))
            elif objection:
                skipped.append((entry.key, objection[0]))
            elif doubts and not (choice.by_key or despite_doubts):
                cause = doubts[0].cause.removesuffix(".")
                held.append(
                    (entry.key, f"it is held for a doubt on line {doubts[0].line}. {cause}")
                )
            else:
                entries.append(entry)
        if refused:
            raise Refusal(*decisions.policy.redactor.scrubbed(refused))
        fresh = [e for e in entries if decisions.verdicts[e.key].status is not Status.APPROVED]
        if fresh or (entries and before.version != approvals.VERSION):
            current = upgraded(before, journal, cache)
            save_approvals(root, with_approvals(current, decisions, fresh, cache))
    changed = {entry.key: entry for entry in fresh}
    return Outcome(
        tuple(changed),
        tuple(entry.key for entry in entries if entry.key not in changed),
        (*skipped, *held),
        tuple(key for key, entry in changed.items() if before.withdraws(entry)),
        tuple((key, doubt) for key in changed for doubt in settled[key]),
        len(held),
    )


def withdraw(root: Path, targets: Sequence[str], start: Path | None = None) -> Outcome:
    """Needs neither rules nor sound settings: taking text down must not wait for a repair."""
    start = start or root
    with locked(root) as local, open_cache(local) as cache:
        journal = read_journal(root, _best_settings(root), cache)
        stored = load_approvals(root)
        before = upgraded(stored, journal, cache)
        absent = {target: _absent(target, journal, before, root, start) for target in targets}
        found = [t for t in targets if not absent[t] or find(journal, t, root, start)]
        chosen = choose(journal, found, root, start)
        entries = [c.entry for c in chosen if c.named or c.entry.kind != "ping"]
        gone = [key for keys in absent.values() for key in keys]
        # A key can have moved to another entry, or mean another one on the public site.
        moved = {bare(before.approved[key]) for key in gone if key in before.approved}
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
        after = with_withdrawals(before, journal, entries, gone)
        if after != stored:
            save_approvals(root, after)
        wanted = dict.fromkeys([*gone, *(entry.key for entry in entries)])
        others = [entry for key, entry in journal.entries.items() if key not in wanted]
        candidates = (entry for entry in others if is_candidate(entry, after))
        signs = {sign_of(key) for key in wanted}
        alike = resemblances(candidates, journal, after, cache).items()
    # A copy of a withdrawn text goes with it, and the owner should hear of that.
    copies = [e.key for e in others if after.withdraws(e) and not before.withdraws(e)]
    fresh = (key for key in wanted if key not in before.withdrawn)
    return Outcome(
        (*fresh, *copies),
        tuple(key for key in wanted if key in before.withdrawn),
        skipped,
        alike=tuple(key for key, doubts in alike if signs & {doubt.sign for doubt in doubts}),
    )


def _objection(decisions: Decisions, entry: Entry, seen: str | None) -> tuple[str, str] | None:
    """Why the entry cannot be approved, and the remedy."""
    verdict = decisions.verdicts[entry.key]
    if entry.kind == "ping":
        return "it is a ping, and pings are never public", "Leave it out."
    if verdict.status is Status.PRIVATE:
        return f"it is {verdict.why}", "Take the mark out of the file first."
    if flaws := [flaw for flaw in errors(decisions.flaws(entry)) if not is_of_extent(flaw)]:
        return f"line {flaws[0].line} has an error", flaws[0].message
    if verdict.status is Status.BROKEN:
        return f"it is {verdict.why}", "Run `forklore check`, and mend what it reports."
    if seen is not None and seen != digest(decisions, entry):
        return "it has changed since this page was shown", "Reload the page and read it again."
    return None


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
