"""What is true now: the last build, and the decisions that have been made since it began.

A build of a large journal takes seconds. Only the entries that a decision touches are judged again
meanwhile, and only for the owner's eyes: nothing here reaches a site.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from forklore.desk.reading import reading
from forklore.desk.undo import FILES
from forklore.gate.approvals import Approvals, load_approvals
from forklore.gate.decisions import Decisions, decide_on
from forklore.gate.focus import refocus
from forklore.gate.kept import load_kept
from forklore.gate.policy import Policy, rules_with_authors
from forklore.model import Journal
from forklore.output.render import Renderer
from forklore.problems import Refusal
from forklore.redact.redactor import redactor_for
from forklore.review.badges import Badges
from forklore.review.pages import Ahead
from forklore.review.queue import Queue, QueueRow
from forklore.review.site import ReviewSite
from forklore.site.view import View
from forklore.support.cache import Cache, fingerprint, open_cache


def stamp_of(path: Path) -> tuple[int, ...]:
    """Changes whenever the file does. The first number is when, in nanoseconds."""
    with suppress(OSError):
        found = path.stat()
        return max(found.st_ctime_ns, found.st_mtime_ns), found.st_size, found.st_ino
    return ()


def stamp_of_decisions(root: Path) -> object:
    return [stamp_of(root / file) for file in FILES]


def public_identity(decisions: Decisions) -> str:
    """Changes with any public entry, the rules and the titles."""
    entries = (decisions.journal.entries[key] for key in sorted(decisions.public_keys))
    rules = decisions.policy.redactor.rules
    titles = dict(decisions.policy.titles)
    return fingerprint([*map(decisions.statement, entries)], rules.identity, titles).hex()


@dataclass(frozen=True)
class Standing:
    root: Path
    review: ReviewSite
    ahead: Ahead
    renderer: Renderer
    began: int  # the build, in nanoseconds
    stamp: object  # of the decisions, as `decisions` has them
    decisions: Decisions
    behind: bool = False  # whether there are any that the build did not see
    moved: frozenset[str] = frozenset()  # the keys that those touched

    @classmethod
    def of(
        cls, root: Path, review: ReviewSite, ahead: Ahead, stamp: object, began: int
    ) -> "Standing":
        renderer = Renderer(review.layout.theme, review.layout.view.site)
        return cls(root, review, ahead, renderer, began, stamp, review.badges.decisions)

    @property
    def view(self) -> View:
        return self.review.layout.view

    @cached_property
    def badges(self) -> Badges:
        return replace(self.review.badges, decisions=self.decisions)

    @cached_property
    def queue(self) -> Queue:
        return Queue(self.decisions, self.view, self.review.lasting)

    def row(self, key: str) -> QueueRow:
        return self.queue.row(key, self.badges.digest(self.decisions.journal.entries[key]))

    def now(self) -> "Standing":
        stamp = stamp_of_decisions(self.root)
        if stamp == self.stamp:
            return self
        old = self.decisions.policy
        policy = _reloaded(self.root, old).following(self.decisions.journal)
        keys = _touched(self.decisions.journal, old.approvals, policy.approvals)
        decisions = _judged_again(self.decisions, policy, keys)
        return replace(self, stamp=stamp, decisions=decisions, behind=True, moved=self.moved | keys)

    def focused(self, keys: Collection[str]) -> "Standing":
        """With these entries as the newest rules show them."""
        if not self.behind:
            return self
        return replace(self, decisions=_judged_again(self.decisions, self.decisions.policy, keys))

    @contextmanager
    def reading(self, keys: Collection[str]) -> Iterator[tuple[Path, Journal, Cache]]:
        """The journal to decide on: the build's, unless a file of these entries is newer."""
        journal = self.decisions.journal
        files = {journal.entries[key].source if key in journal.entries else None for key in keys}
        stamps = (file and stamp_of(self.root / file) for file in files)
        if all(stamp and stamp[0] < self.began for stamp in stamps):
            with open_cache(None, jobs=1) as cache:
                yield self.root, journal, cache
        else:
            with reading(self.root) as (journal, cache):
                yield self.root, journal, cache


def _reloaded(root: Path, policy: Policy) -> Policy:
    """Whatever is broken stays as it was. The build says why."""
    with suppress(Refusal):
        policy = replace(policy, approvals=load_approvals(root))
    with suppress(Refusal):
        redactor = redactor_for(rules_with_authors(root, policy.settings, []))
        policy = replace(policy, redactor=redactor, kept=load_kept(root, []))
    return policy


def _touched(journal: Journal, old: Approvals, new: Approvals) -> set[str]:
    names: set[str] = set()
    for field in ("approved", "withdrawn", "declined", "parts", "cuts"):
        before, after = getattr(old, field), getattr(new, field)
        names.update(k for k in before.keys() | after.keys() if before.get(k) != after.get(k))
    names.update(k for k, s in new.approved.items() if old.despite.get(s) != new.despite.get(s))
    # A refusal reaches the sections of a file. Copies under other keys are left to the build.
    names |= {name.removesuffix("/") for name in names}
    return {
        key
        for key, entry in journal.entries.items()
        if key in names or entry.name in names or entry.part_of in names
    }


def _judged_again(decisions: Decisions, policy: Policy, keys: Collection[str]) -> Decisions:
    with open_cache(None, jobs=1) as cache:  # the journal's cache belongs to the build
        evidence = refocus(decisions, policy, keys, cache)
        if policy.redactor.rules == decisions.attachments.redactor.rules:  # no file is read again
            evidence = replace(evidence, attachments=replace(decisions.attachments, cache=cache))
        again = decide_on(evidence, keys)
    verdicts = {**decisions.verdicts, **again.verdicts}
    return replace(again, verdicts=verdicts, problems=decisions.problems)
