"""forklore excuse."""

import click

from forklore.audit.excuses import FILE
from forklore.cli import common
from forklore.cli.undo import decision
from forklore.desk.excuse import excuse


@click.command("excuse")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@common.journal_option
def excuse_command(files: tuple[str, ...]) -> None:
    """Publish files in site/static exactly as they are now, whatever the audit finds in them."""
    with decision(*files) as root:
        excused = excuse(root, files, common.start())
    for name, new in excused.items():
        click.echo(f"{'Excused' if new else 'Already excused'} {name}")
    if any(excused.values()):
        click.echo(f"Commit {FILE}. No rule applies inside an excused file until it changes.")
