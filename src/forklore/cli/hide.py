"""forklore hide and forklore allow."""

from collections.abc import Iterator

import click

from forklore.cli import common
from forklore.cli.undo import decision
from forklore.desk import hide, tally
from forklore.desk.reading import publishable
from forklore.problems import counted, first_few
from forklore.redact.rules import MASK
from forklore.redact.spelling import core
from forklore.support.textfile import printable

_texts = click.argument("texts", nargs=-1, required=True, metavar="TEXT...")
_DASH = "Put -- before a TEXT that starts with a dash."
_NEXT = "Commit redaction/. The public site changes with the next build."


@click.command("hide", epilog=_DASH)
@_texts
@click.option("--as", "replacement", metavar="REPLACEMENT", help="Show this instead of a mask.")
@common.journal_option
def hide_command(texts: tuple[str, ...], replacement: str | None) -> None:
    """Hide names or other text on the public site."""
    entries = publishable(root := common.root())
    with decision(*texts):
        hidden = hide.hide(root, texts, replacement)
    for term, count in zip(hidden, tally.count_hidden(root, hidden, entries), strict=True):
        click.echo(printable(" ".join(_sentences(term, count))))
    if any(term.changed for term in hidden):
        click.echo(_NEXT)


@click.command("allow", epilog=_DASH)
@_texts
@common.journal_option
def allow_command(texts: tuple[str, ...]) -> None:
    """Publish text that a rule masks by mistake."""
    entries = publishable(root := common.root())
    with decision(*texts):
        allowed = hide.allow(root, texts)
    for each, count in zip(allowed, tally.count_lifted(root, allowed, entries), strict=True):
        said = "Allowed" if each.changed else "Already allowed"
        lifts = "no mask now. If you meant one, give all of its text"
        if count.places:
            lifts = f"{counted(count.places, 'mask')} in {_entries(count)}"
        click.echo(printable(f"{said} “{each.text}”, at {each.place}. It lifts {lifts}."))
    if any(each.changed for each in allowed):
        click.echo(_NEXT)


def _sentences(term: hide.HiddenTerm, count: tally.Tally) -> Iterator[str]:
    shown = "" if term.rule.replace == MASK else f" as “{term.rule.replace}”"
    if not term.changed:
        yield f"A rule has “{term.text}” already{shown}, at {term.rule.name}."
    elif term.was is not None:
        yield f"“{term.text}” now reads “{term.rule.replace}”, not “{term.was}”."
    else:
        yield f"{'Hid' if count.places else 'Listed'} “{term.text}”{shown}, at {term.rule.name}."
    if count.places:
        yield f"It hides {counted(count.places, 'place')} in {_entries(count)}."
    elif not (count.covered or count.protected or term.allowed_at):
        yield "It hides nothing now: 0 places in the entries that could be published."
    if term.changed and (bare := core(term.text)) != term.text:
        yield f"The punctuation at its ends does not count, so it hides every “{bare}”."
    if count.covered:
        yield f"It is part of a longer mask in {counted(count.covered, 'place')}."
    if term.allowed_at:
        yield f"It stays public until you remove the allowed text at {term.allowed_at}."
    elif count.protected:
        yield f"It stays public in {counted(count.protected, 'place')}, inside an allowed text."


def _entries(count: tally.Tally) -> str:
    return f"{counted(len(count.keys), 'entry', 'entries')} ({first_few(count.keys)})"
