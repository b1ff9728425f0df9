"""forklore status."""

import sys
from dataclasses import asdict

import click

from forklore.cli import common
from forklore.desk.status import StatusReport, read_status
from forklore.problems import Refusal, errors
from forklore.review.inbox import GROUPS
from forklore.support.textfile import printable

_HEADINGS = {
    "held": "Held for a doubt (approve one by its key to publish it, or withdraw it)",
    "waiting": "Waiting for approval",
    "edited": "Edited since approval",
    "newly_public": "Newly public (approve one to mark it as seen)",
    "withdrawn": "Withdrawn",
}


@click.command("status")
@common.json_option
@common.journal_option
def status_command(as_json: bool) -> None:
    """Show the inbox: what waits for you, what changed, and the problems."""
    try:
        status = read_status(common.root())
    except Refusal as refusal:
        if not as_json:
            raise
        status = StatusReport({group: [] for group in GROUPS}, 0, [], list(refusal.problems))
    if as_json:
        common.print_json(
            {group: [asdict(item) for item in status.groups[group]] for group in GROUPS}
            | {"unmarked": status.unmarked, "notices": status.notices}
            | {"problems": [asdict(problem) for problem in status.problems]}
        )
    else:
        for notice in status.notices:
            click.echo(notice)
        for group, items in status.groups.items():
            click.echo(f"{_HEADINGS[group]}: {len(items):,}")
            for item in items:
                click.echo(f"  {item.key}  {item.title}")
                for doubt in item.doubts[:3]:
                    click.echo(printable(f"      line {doubt['line']}: {doubt['cause']}"))
                for line in item.diff.splitlines():
                    click.secho(f"      {line}", fg={"+": "green", "-": "red"}.get(line[:1]))
        click.echo(f"Not marked, so private unless you approve them: {status.unmarked:,}")
        click.echo(f"Problems: {len(status.problems):,}")
        common.print_problems(status.problems, err=False)
    sys.exit(1 if errors(status.problems) else 0)
