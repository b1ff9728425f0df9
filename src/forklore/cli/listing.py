"""forklore list."""

import sys

import click

from forklore.cli import common
from forklore.desk.listing import list_entries
from forklore.problems import Refusal, errors


@click.command("list")
@common.json_option
@click.option("--public", is_flag=True, help="List what the public site holds, as it sees it.")
@common.journal_option
def list_command(as_json: bool, public: bool) -> None:
    """List the entries, oldest first, each with whether it is public and why."""
    try:
        rows, problems = list_entries(common.root(), public=public)
    except Refusal as refusal:
        rows, problems = [], list(refusal.problems)
    if as_json:
        common.print_json(rows)
    for row in () if as_json else rows:
        state = "public " if row["public"] else "private"
        day = str(row["time"] or "")[:10]
        click.echo(f"{state}  {day:10}  {row['key']}  {row['title']}  ({row['why']})")
    common.print_problems(errors(problems))
    sys.exit(1 if errors(problems) else 0)
