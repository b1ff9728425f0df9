"""forklore title."""

import click

from forklore.cli import common
from forklore.cli.undo import decision
from forklore.desk.title import give_title
from forklore.gate.titles import FILE


@click.command(
    "title",
    epilog="TARGET is SESSION, or SESSION/ID with the id of any record on a branch. "
    "Without TITLE, the title that the conversation has in its own file is made public.",
)
@click.argument("target")
@click.argument("title", nargs=-1)
@click.option("--remove", is_flag=True, help="Take the title away again.")
@common.journal_option
def title_command(target: str, title: tuple[str, ...], remove: bool) -> None:
    """Name a session or a branch, on both sites."""
    with decision(target, *title, *["--remove"] * remove) as root:
        done = give_title(root, target, " ".join(title), remove=remove)
    if done.title:
        click.echo(f"{'Titled' if done.changed else 'Already titled'} {done.name}: {done.title}")
    else:
        click.echo(
            f"{'Removed the title of' if done.changed else 'You gave no title to'} {done.name}"
        )
    if done.title and not done.public:
        click.echo(f"Nothing from {done.name} on is public yet, so only the review site shows it.")
    if done.changed:
        effect = " The public site changes with the next build." * done.public
        click.echo(f"Commit {FILE}.{effect}")
