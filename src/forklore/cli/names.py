"""forklore names and forklore keep."""

import shlex
import sys
from collections.abc import Iterator
from dataclasses import asdict

import click

from forklore.cli import common
from forklore.cli.undo import decision
from forklore.desk.names import Kept, NamesReport, keep, list_names
from forklore.gate.kept import FILE
from forklore.gate.names import Name
from forklore.problems import Refusal, counted
from forklore.support.textfile import printable

_SHOWN = 40
_REASONS = {
    "leftover": "part of a hidden name",
    "address": "beside an address",
    "honorific": "with an honorific",
    "label": "after a label",
}


@click.command("names")
@click.argument("targets", metavar="[TARGET]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help=f"Show more than the first {_SHOWN}.")
@common.json_option
@common.journal_option
def names_command(targets: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """List what may identify someone and is not yet hidden or kept, likeliest first.

    It looks in all that is public, waiting or held, or else in each TARGET: a key, a file, a
    folder, session:ID or branch:KEY.
    """
    try:
        with common.ProgressLine() as progress:
            report = list_names(common.root(), targets, common.start(), progress)
    except Refusal:
        if as_json:
            common.print_json([])
        raise
    if as_json:
        common.print_json([asdict(name) for name in report.names])
        for line in _not_searched(report):
            click.echo(printable(line), err=True)
    else:
        # A pipe gets them all: a search of a shortened list would wrongly find nothing.
        shown = report.names if everything or not sys.stdout.isatty() else report.names[:_SHOWN]
        for line in (*map(_row, shown), *_summary(report, len(shown))):
            click.echo(printable(line))
    common.print_problems(report.problems)
    sys.exit(1 if report.problems else 0)


@click.command("keep")
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@common.journal_option
def keep_command(texts: tuple[str, ...]) -> None:
    """Record that each name may stay. A rule that hides it still does."""
    with decision(*texts) as root:
        kept = keep(root, texts)
    print_kept(kept)


def print_kept(kept: Kept) -> None:
    for name in (*kept.added, *kept.already):
        said = "Kept" if name in kept.added else "Already kept"
        if rule := kept.hidden.get(name):
            click.echo(f"{said} a name that {rule} still hides. To show it, change that rule.")
        else:
            click.echo(f"{said} “{name}” in {FILE}.")


def _row(name: Name) -> str:
    also = f" (also {', '.join(name.forms[1:])})" if name.forms[1:] else ""
    more = f" and {len(name.entries) - 1:,} more" if name.entries[1:] else ""
    why = f", {_REASONS[name.reason]}" if name.reason else ", a guess" * name.guess
    head = f"{name.count:>5}  {name.kind:6}  {name.text}{also}{why}"
    return f"{head}\n{'':15}{name.context}  [{name.entries[0]}{more}]"


def _summary(report: NamesReport, shown: int) -> list[str]:
    count, searched = len(report.names), _entries(report.searched)
    if count:
        rest = f"; --all shows the other {count - shown:,}" if shown < count else ""
        then = "Next: `forklore hide TEXT... [--as REPLACEMENT]` or `forklore keep TEXT...`."
        return ["", f"{count:,} undecided in {searched}{rest}.", *_not_searched(report), then]
    if report.searched:
        return [f"No undecided name was found in {searched}.", *_not_searched(report)]
    nothing = [] if report.private else ["Nothing is public, waiting or held."]
    return [*nothing, *_not_searched(report)]


def _not_searched(report: NamesReport) -> Iterator[str]:
    if report.private:
        yield f"Not searched, as private and never published: {_entries(report.private)}."
    if report.unmarked:
        unmarked, target = _entries(report.unmarked), shlex.join(report.unmarked_in)
        yield f"Not searched, as unmarked: {unmarked}. Try `forklore names {target}`."


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")
