"""The owner's work on names: listing the undecided ones, and keeping some."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from forklore import pipeline
from forklore.desk.targets import choose
from forklore.gate.decisions import decide
from forklore.gate.kept import FILE, load_kept, name_on
from forklore.gate.names import Name, undecided
from forklore.gate.verdicts import Status
from forklore.model import Entry
from forklore.problems import Problem, Refusal, error, errors
from forklore.redact.names.mention import plain
from forklore.redact.redactor import redactor_for
from forklore.redact.rules import load_rules
from forklore.sources import Sources
from forklore.support.cache import Progress, open_cache
from forklore.support.linefiles import add_lines
from forklore.support.local import locked
from forklore.support.textfile import printable

_HEADER = "# Names that may stay, one a line. A rule in redaction/ still hides them.\n"
_LONGEST = 2100  # a signed link is long


@dataclass(frozen=True)
class NamesReport:
    names: list[Name]
    searched: int  # entries
    unmarked: int  # that were not searched
    unmarked_in: list[str]  # targets that name those
    private: int  # among the targets: they are never published, and so not searched
    problems: list[Problem]


@dataclass(frozen=True)
class Kept:
    added: tuple[str, ...]
    already: tuple[str, ...]
    hidden: dict[str, str]  # those that a rule hides all the same, and that rule


def list_names(
    root: Path, targets: Sequence[str], start: Path, progress: Progress | None = None
) -> NamesReport:
    # Not pipeline.opened, whose pruning would forget the scans of all but these targets.
    with locked(root) as local, open_cache(local, None, progress) as cache:
        decisions = decide(pipeline.gather(root, cache, for_review=False), theme=None)
        journal, verdicts = decisions.journal, decisions.verdicts
        if targets:
            chosen = [choice.entry for choice in choose(journal, targets, root, start)]
            entries = [e for e in chosen if verdicts[e.key].status is not Status.PRIVATE]
            unmarked = []
        else:
            chosen = entries = decisions.on_the_way
            every = journal.entries.values()
            unmarked = [e for e in every if verdicts[e.key].status is Status.UNMARKED]
        names = undecided(decisions, entries, cache)
    problems = decisions.policy.redactor.scrubbed(errors(decisions.problems))
    private, elsewhere = len(chosen) - len(entries), _targets_for(unmarked, journal.sources)
    return NamesReport(names, len(entries), len(unmarked), elsewhere, private, problems)


def _targets_for(entries: Iterable[Entry], sources: Sources) -> list[str]:
    """Their one file, or else the sources that they are in."""
    files = {entry.source for entry in entries}
    if len(files) == 1:
        return [*files]
    folders = filter(None, map(sources.folder_of, files))
    return sorted({f"{folder.name}/" if folder.name else folder.path for folder in folders})


def keep(root: Path, texts: Iterable[str]) -> Kept:
    """Adds all of `texts` or none. The caller holds the lock."""
    names = list(dict.fromkeys(map(_name, texts)))
    redactor = redactor_for(load_rules(root, []))
    known = set(map(plain, load_kept(root, [])))
    added: list[str] = []
    already: list[str] = []
    for name in names:
        (already if plain(name) in known else added).append(name)
        known.add(plain(name))
    if added:
        add_lines(root, FILE, added, _HEADER)
    hidden = {name: hits[0].rule for name in names if (hits := redactor.find(name))}
    return Kept(tuple(added), tuple(already), hidden)


def _name(written: str) -> str:
    name = " ".join(written.split()).strip(' ,;"“”「」')
    if not any(map(str.isalnum, name)) or printable(name) != name:
        cause = "That is empty, only punctuation, or holds a control character."
    elif len(name) > _LONGEST:
        cause = f"That is longer than {_LONGEST} characters."
    elif name_on(name) != name:
        cause = "That would be read as a comment or a list item."
    else:
        return name
    raise Refusal(error(FILE, 1, "keep", cause, "Give the name as `forklore names` lists it."))
