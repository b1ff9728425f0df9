"""forklore new, log and heartbeat."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from textwrap import indent
from typing import Any, TypeVar

import click

from forklore.agent.append import NewRecord, append
from forklore.agent.create import FOLDERS, NewEntry, save
from forklore.agent.heartbeat import beat
from forklore.agent.letters import how_to_reach
from forklore.agent.workplace import Workplace, open_workplace
from forklore.agent.writer import Writer, storable
from forklore.cli import common
from forklore.problems import Refusal
from forklore.settings import duration
from forklore.support.textfile import decode

F = TypeVar("F", bound=Callable[..., Any])


def _from_environment(name: str, about: str) -> Callable[[F], F]:
    variable = f"FORKLORE_{name.upper()}"
    return click.option(f"--{name}", default="", envvar=variable, show_envvar=True, help=about)


def writer_options(command: F) -> F:
    command = _from_environment("model", "The model that is writing.")(command)
    command = _from_environment("instance", "Which run or copy of the author.")(command)
    return _from_environment("author", "Who is writing.")(command)


@click.command("new")
@click.argument("kind", type=click.Choice(list(FOLDERS)), metavar="KIND")
@click.argument("title", default="")
@writer_options
@click.option("--summary", default="", help="One line for lists and for recall.")
@click.option("--tag", "tags", multiple=True, help="May be given several times.")
@click.option("--session", default="", help="Put the entry on this session's timeline.")
@click.option("--after", default="", metavar="ID", help="Place it beside this record.")
@click.option("--layer", default="", help="For state: bridge, memory, recent and so on.")
@click.option("--budget", type=click.IntRange(min=0), metavar="CHARS", help="For state.")
@click.option("--expires", default="", help="For state: a date, or a length such as 3d.")
@click.option("--replace", is_flag=True, help="For state: in place of yours of that layer.")
@common.json_option
@common.journal_option
def new_command(author: str, instance: str, model: str, as_json: bool, **fields: Any) -> None:
    """Make a private entry, with its body from standard input.

    KIND is diary, note, article, chat, page or state.
    """
    body = "" if sys.stdin is None or sys.stdin.isatty() else _standard_input()
    with _keeping(body) as place:
        saved = save(place, Writer(author, instance, model), NewEntry(body=body, **fields))
    if as_json:
        common.print_json({"key": place.key_of(saved.file), "file": saved.file})
    else:
        click.echo(saved.file)
    for remark in saved.remarks:
        click.echo(remark, err=True)


@click.command("log")
@click.argument("text", required=False)
@click.option("--session", default="", help="Without one, a session is started.")
@click.option("--parent", default="", metavar="ID", help="The record that this one follows.")
@click.option(
    "--continue", "follow_latest", is_flag=True, help="Follow the session's latest record."
)
@click.option("--ping", is_flag=True, help="Only mark that you were here; needs no text.")
@click.option("--to", default="", metavar="SESSION/ID", help="A letter to that record's branch.")
@click.option("--public", is_flag=True, help="Mark the record public.")
@writer_options
@common.json_option
@common.journal_option
def log_command(
    text: str | None, author: str, instance: str, model: str, as_json: bool, **fields: Any
) -> None:
    """Append a record to a fork log.

    Without TEXT, or with -, it is read from standard input. Put -- before a TEXT that starts
    with a hyphen.
    """
    record = NewRecord(text or "", **fields)
    if record.follow_latest and record.parent:
        raise click.UsageError("Give --parent or --continue, not both.")
    if record.to and record.ping:
        raise click.UsageError("A letter needs words, so it cannot be a ping.")
    if text == "-" or (text is None and not record.ping and sys.stdin and not sys.stdin.isatty()):
        record = NewRecord(_standard_input(), **fields)
    if not record.ping and not storable(record.text):
        raise click.UsageError("There is no text to log. Give some, or use --ping.")
    with _keeping(record.text) as place:
        receipt = append(place, Writer(author, instance, model), record)
    if as_json:
        common.print_json(receipt.answer() | ({"error": receipt.error} if receipt.error else {}))
    else:
        pairs = receipt.ids().items()
        words = (f"{k}={str(v).lower() if isinstance(v, bool) else v}" for k, v in pairs)
        click.echo(" ".join(words))
        for letter in receipt.letters:
            click.echo(f"A letter from {letter.key}:\n{indent(letter.text, '  ')}")
    if receipt.siblings:
        own = f"{receipt.joined or receipt.session_id}/{receipt.call_id}"
        click.echo(how_to_reach(own, receipt.siblings), err=True)
    for remark in receipt.remarks:
        click.echo(remark, err=True)
    if receipt.error:
        click.echo(f"error: {receipt.error}", err=True)
        sys.exit(1)


@click.command("heartbeat")
@click.option("--error", metavar="TEXT", help="Report that this run failed, and why.")
@click.option("--every", default="", metavar="LENGTH", help="When the next is due: 90m, 12h, 2d.")
@_from_environment("author", "Who is reporting.")
@common.journal_option
def heartbeat_command(error: str | None, every: str, author: str) -> None:
    """Report that a writer is alive, or that it failed."""
    if every and not duration(every):
        raise click.BadParameter("write it as 90m, 12h, 2d or 1w.", param_hint="--every")
    with _keeping("") as place:
        click.echo(beat(place, author, error, every))


def _standard_input() -> str:
    data = sys.stdin.buffer.read()
    try:
        return decode(data, "", [])
    except Refusal:  # a damaged character is better than a lost text
        return data.decode(errors="replace")


@contextmanager
def _keeping(text: str) -> Iterator[Workplace]:
    """Hands back a text that could not be written: from a pipe, this is its only copy."""
    try:
        place = open_workplace(common.start())
        common.print_problems(place.faults)
        yield place
    except Refusal:
        if text:
            click.echo(f"This text was not saved:\n{storable(text)}\n", err=True)
        raise
