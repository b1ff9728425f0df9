"""Opening a journal: its settings, rules, entries and verdicts. Every command starts here."""

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from forklore.gate.approvals import load_approvals
from forklore.gate.decisions import Decisions, decide
from forklore.gate.public import PublicView, publish
from forklore.gate.verdicts import WITHHELD
from forklore.output.plan import clashes, plan_site
from forklore.output.theme import Theme, load_theme
from forklore.output.write import Plan
from forklore.problems import Problem, Refusal, error, in_order
from forklore.read.journal import read_journal
from forklore.redact.redactor import Redactor, redactor_for
from forklore.redact.rules import load_rules
from forklore.settings import FILE, Settings, load_settings
from forklore.site.layout import lay_out
from forklore.site.member import Stock
from forklore.support.cache import Cache, Progress
from forklore.support.workers import Workers

CACHE = ".forklore"
_QUIET_WAIT_SECONDS = 3


@dataclass(frozen=True)
class Survey:
    root: Path
    settings: Settings
    cache: Cache
    decisions: Decisions
    problems: list[Problem]  # later steps add theirs

    def stock(self, theme: Theme, search: bool) -> Stock:
        # An entry links to a static file as if it lay in content/: /logo.png
        static = {f"content/{path}": path for path, (_, name) in theme.files.items() if name}
        return Stock(self.settings, theme.words, search, static)

    def report(self) -> list[Problem]:
        return scrubbed(self.problems, self.decisions.redactor)


def scrubbed(problems: list[Problem], redactor: Redactor) -> list[Problem]:
    """Messages end up in CI logs, so they do not repeat what the rules hide."""
    return in_order(
        replace(
            problem,
            file=redactor.field(problem.file) if problem.code == "audit" else problem.file,
            message=redactor.field(problem.message),
        )
        for problem in problems
    )


@contextmanager
def locked(root: Path) -> Iterator[bool]:
    """One build at a time; others wait. Gives False if the journal's folder cannot be written."""
    with ExitStack() as stack:
        try:
            (root / CACHE).mkdir(exist_ok=True)
            lock = FileLock(root / CACHE / "lock")
            try:
                stack.enter_context(lock.acquire(timeout=_QUIET_WAIT_SECONDS))
            except Timeout:
                print("Waiting for another Forklore command in this journal.", file=sys.stderr)
                stack.enter_context(lock)
            if not (root / CACHE / ".gitignore").exists():
                (root / CACHE / ".gitignore").write_text("*\n")
            writable = True
        except OSError:
            writable = False
        yield writable


@contextmanager
def open_survey(
    root: Path,
    *,
    for_review: bool = True,
    cache: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Survey]:
    """Raises a Refusal if the settings, rules or approvals are broken."""
    with locked(root) as writable, _without_collection():
        store = Cache(
            root / CACHE / "cache.db" if cache and writable else None, Workers(jobs), progress
        )
        finished = False
        try:
            yield _survey(root, store, for_review)
            finished = True
        finally:
            store.workers.close()
            store.close(prune=finished)


@contextmanager
def _without_collection() -> Iterator[None]:
    """A build makes millions of objects that all stay, and looking for cycles in them is wasted."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 50, 1000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _survey(root: Path, cache: Cache, for_review: bool) -> Survey:
    problems: list[Problem] = []
    fatal: list[Problem] = []
    settings, approvals, redactor = Settings(), None, None
    try:
        settings = load_settings(root)
    except Refusal as refusal:
        fatal += refusal.problems
    try:
        redactor = redactor_for(load_rules(root, problems))
        fatal += redactor.faults()
        for hit in redactor.find(settings.url):
            cause = f"`url` holds text that {hit.rule} hides, and an address cannot be masked."
            fatal.append(error(FILE, 1, "settings", cause, "List the address under `allow`."))
    except Refusal as refusal:
        fatal += refusal.problems
    try:
        approvals = load_approvals(root)
    except Refusal as refusal:
        fatal += refusal.problems
    journal = read_journal(root, settings, cache)
    problems += journal.problems
    if fatal or not approvals or not redactor:
        raise Refusal(*(scrubbed(fatal + problems, redactor) if redactor else fatal + problems))
    decisions = decide(journal, settings, approvals, redactor, cache, for_review=for_review)
    return Survey(root, settings, cache, decisions, problems + decisions.problems)


def plan_public(survey: Survey, *, search: bool = False) -> tuple[PublicView, Plan]:
    """The public site. Entries that claim one address are withheld, and the rest laid out anew."""
    theme = load_theme(survey.root, survey.settings, survey.problems, review=False)
    decisions = survey.decisions
    while True:
        public = publish(decisions, survey.stock(theme, search))
        assembly = public.assembly
        pages = lay_out(assembly.view)
        plan = plan_site(assembly, pages, theme, decisions.attachments, public.attachments)
        found = list(clashes(assembly, plan))
        if not found:
            survey.problems.extend(assembly.problems)
            return public, plan
        for clash in found:
            survey.problems.extend(clash.problems)
            decisions.verdicts.update({entry.key: WITHHELD for entry in clash.entries})
