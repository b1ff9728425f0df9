"""forklore undo."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from forklore.cli import common
from forklore.desk.undo import deciding, undo
from forklore.support.textfile import printable


@contextmanager
def decision(*arguments: str) -> Iterator[Path]:
    """Gives the journal's folder to a command whose work `undo` can take back."""
    command = f"{click.get_current_context().info_name} {shlex.join(arguments)}"
    with deciding(root := common.root(), printable(command)):
        yield root


@click.command("undo")
@common.journal_option
def undo_command() -> None:
    """Take back the last decision that was made on this machine."""
    click.echo(printable(f"Took back: {undo(common.root()).summary}"))
    click.echo("The public site changes with the next build.")
