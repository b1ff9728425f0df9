"""What is wrong with a few files, told without the rest of the journal: so nothing about links."""

from dataclasses import replace

from forklore.agent import checks
from forklore.agent.memory import Memory
from forklore.agent.workplace import Workplace
from forklore.model import Entry, Journal, Mark
from forklore.prepare.entry import prepare
from forklore.problems import Problem, errors, heeded, in_order, warning
from forklore.read.claims import claims
from forklore.read.journal import entries_in
from forklore.read.listing import Listed
from forklore.redact.rules import Rules
from forklore.support.cache import open_cache

_PARSED = 50  # of a file's entries, from its end: a log only grows


def proofread(place: Workplace, files: list[Listed]) -> list[Problem]:
    problems: list[Problem] = []
    with open_cache(None, jobs=1) as cache:
        readings, _ = claims(files, place.settings, cache)
    entries = entries_in(files, readings, place.settings, problems)
    for file in files:
        own = [entry for entry in entries if entry.source == file.file and entry.kind != "turn"]
        for number, entry in enumerate(reversed(own)):
            problems += _of_entry(entry, parse=number < _PARSED)
    journal = Journal({entry.key: entry for entry in entries}, {}, {}, ())
    problems += checks.of_entries(Memory(place.root, place.settings, journal, place.now()))
    return in_order(heeded(problems, place.settings.ignore))


def _of_entry(entry: Entry, parse: bool) -> list[Problem]:
    flaws = list(entry.flaws)
    if parse and not errors(flaws):
        flaws += prepare(Rules(), False, entry).flaws
    if entry.mark in (Mark.NONE, Mark.PRIVATE):  # it has no public text to be uncertain of
        return [replace(flaw, severity="warning") for flaw in flaws]
    remedy = "So it is held from the public site until the owner approves it."
    return flaws + [warning(entry.source, d.line, "doubt", d.cause, remedy) for d in entry.doubts]
