"""forklore init."""

import sys
from pathlib import Path

import click

from forklore.cli import common
from forklore.scaffold.files import Made
from forklore.scaffold.hook import can_offer_hook, install_hook
from forklore.scaffold.journal import make_journal
from forklore.scaffold.origin import given_origin, installed_origin


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option(
    "--install-from",
    metavar="URL",
    help="Where the workflow installs Forklore from. Default: where this copy came from.",
)
@click.option("--hook/--no-hook", default=None, help="Add a pre-commit hook that runs `check`.")
@common.journal_option
def init_command(folder: Path, install_from: str | None, hook: bool | None) -> None:
    """Make a journal. No file is ever overwritten."""
    root = common.start() / folder
    try:
        origin = installed_origin() if install_from is None else given_origin(install_from, root)
    except ValueError:
        raise click.UsageError(
            "--install-from takes a URL such as git+https://HOST/OWNER/forklore@COMMIT. "
            "A name will not do: Forklore is not on PyPI."
        ) from None
    _report(make_journal(root, origin))
    if hook is None and can_offer_hook(root) and sys.stdin.isatty() and sys.stdout.isatty():
        hook = click.confirm("Add a pre-commit hook that runs `forklore check`?", default=True)
    if hook:
        _report(install_hook(root))
    elif hook is None:
        click.echo("In a git repository, `forklore init --hook` adds a check before each commit.")
    click.echo("Keep the journal's repository private: it holds every entry, unredacted.")
    click.echo(f"Next: write in {root / 'content'} as AGENTS.md says, then run `forklore build`.")


def _report(outcome: Made) -> None:
    for verb, names in (("made", outcome.made), ("kept", outcome.kept)):
        for name in names:
            click.echo(f"{verb}  {name}")
    for note in outcome.notes:
        click.echo(note)
