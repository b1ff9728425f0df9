"""What the journal's git history says: which restraints were lifted, and what only clones know."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from forklore.deploy.remote import fetch_history, git_in, refusal, run
from forklore.deploy.restraints import Choices, Lifts, lifted, rules_in, withdrawals_in
from forklore.gate import approvals
from forklore.problems import Refusal
from forklore.redact import rules
from forklore.support.cache import open_cache
from forklore.support.git import Git, GitError
from forklore.support.local import locked

Loader = Callable[[Path], Choices]
_PLACES: dict[str, Loader] = {rules.FOLDER: rules_in, approvals.FILE: withdrawals_in}


class NoHistory(Refusal):
    """The clone is shallow, and the rest cannot be fetched."""


@dataclass(frozen=True)
class History:
    choices: Choices  # as committed at HEAD
    lifts: Lifts
    merged_away: frozenset[str]  # restraints that one side of a merge had, and the result has not
    secrets: tuple[str, ...]  # the first is the one to seal with


@dataclass(frozen=True)
class _Commit:
    id: str
    parents: tuple[str, ...]
    author: str


def read_history(root: Path) -> History | None:
    """None if the journal's rules and approvals have never been committed."""
    journal = git_in(root)
    head = journal.ask("rev-parse", "--verify", "--quiet", "HEAD")
    if not head:
        return None
    prefix = journal.ask("rev-parse", "--show-prefix")
    choices: Choices = frozenset()
    lifts = Lifts()
    merged_away: set[str] = set()
    with _whole(journal, head) as git, locked(root) as local, open_cache(local) as cache:
        commits = _commits(git, head)
        shelf = cache.shelf("history", tuple[Choices | None])
        deciding = set()
        for place, load in _PLACES.items():
            objects = _objects(git, commits, prefix + place)
            versions: dict[str, Choices | None] = {
                name: shelf.once((place, name), partial(_read, git, name, place, load))[0]
                for name in set(objects.values()) - {""}
            }
            states: dict[str, Choices] = {}
            for commit in commits:
                before = [states[parent] for parent in commit.parents] or [frozenset()]
                state = versions.get(objects[commit.id], frozenset())
                states[commit.id] = before[0] if state is None else state
                lifts.update(lifted(states[commit.id], before))
                if len(before) > 1:
                    merged_away.update(*(lifted(states[commit.id], [side]) for side in before))
                if objects[commit.id] not in ([objects[p] for p in commit.parents] or [""]):
                    deciding.add(commit.id)
            choices |= states[head]
        cache.prune()
    # An author's first commit outlives rebases. Unlike the repository's first, it is private even
    # if the journal began as a clone of a public repository.
    firsts = {commit.author: commit.id for commit in reversed(commits)}
    secrets = dict.fromkeys(firsts[c.author] for c in reversed(commits) if c.id in deciding)
    return History(choices, lifts, frozenset(merged_away), tuple(secrets)) if secrets else None


@contextmanager
def _whole(journal: Git, head: str) -> Iterator[Git]:
    """A shallow clone is left as it is, and its history is fetched into a scratch copy."""
    if journal.ask("rev-parse", "--is-shallow-repository") != "true":
        yield journal
        return
    with TemporaryDirectory(prefix="forklore-history-") as name:
        git = fetch_history(journal, Path(name))
        roots = run(git, "rev-list", "--max-parents=0", head).split()
        # The raw object, because a shallow clone hides parents from every other command.
        if any("\nparent " in run(git, "cat-file", "commit", r).split("\n\n")[0] for r in roots):
            why = refusal(
                "This clone is shallow and its history could not be fetched, so it cannot be "
                "checked against the live site's withdrawals and rules.",
                "Run `git fetch --unshallow`, or in CI give the checkout `fetch-depth: 0`.",
            )
            raise NoHistory(*why.problems)
        yield git


def _commits(git: Git, head: str) -> list[_Commit]:
    """Parents first."""
    listed = run(git, "rev-list", "--topo-order", "--reverse", "--format=%H %P%x00%ae", head)
    rows = (line.split("\0") for line in listed.split("\n") if "\0" in line)
    return [_Commit(ids.split()[0], tuple(ids.split()[1:]), author) for ids, author in rows]


def _objects(git: Git, commits: list[_Commit], path: str) -> dict[str, str]:
    """For each commit, the id of what is at `path`, or nothing."""
    asked = os.fsencode("".join(f"{commit.id}:{path}\n" for commit in commits))
    answers = run(git, "cat-file", "--batch-check=%(objectname)", given=asked).split("\n")
    return {c.id: "" if " " in a else a for c, a in zip(commits, answers, strict=True)}


def _read(git: Git, name: str, place: str, load: Loader) -> tuple[Choices | None]:
    """None for a broken version, which decided nothing. In a tuple, so that it is cached too."""
    files = {place: name}
    if place == rules.FOLDER:
        listed = git.ask("ls-tree", "-r", "-z", "--full-tree", name).split("\0")
        rows = (row.split("\t", 1) for row in listed if row.startswith("100"))
        files = {f"{place}/{path}": head.split()[2] for head, path in rows}
    with TemporaryDirectory(prefix="forklore-history-") as folder:
        try:
            for file, blob in files.items():
                if ".." not in Path(file).parts:
                    Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
                    Path(folder, file).write_bytes(git.output("cat-file", "blob", blob))
        except (GitError, OSError):
            cause = f"An earlier version of {place} could not be read from git."
            raise refusal(cause, "Free some space, or deploy from a fresh clone.") from None
        try:
            return (load(Path(folder)),)
        except Refusal:
            return (None,)
