"""forklore librarian."""

import os
import signal
import sys
from dataclasses import replace
from itertools import islice
from typing import Any

import click

from forklore.agent.librarian.patrol import patrol
from forklore.agent.librarian.plan import planned
from forklore.agent.workplace import open_workplace
from forklore.cli import common
from forklore.read.dates import BadDate, whole_date
from forklore.read.fields import DATE_REMEDY
from forklore.settings.loop import wrong_lengths


@click.command("librarian")
@click.option("--command", metavar="CMD", help="Reads a request, and prints a JSON list.")
@click.option("--model", metavar="NAME", help="The model that it runs, for each digest to name.")
@click.option("--since", metavar="DATE", help="Go back no further, in the journal's time zone.")
@click.option("--idle", metavar="LENGTH", help="The silence that ends a stretch. Default: 1h.")
@click.option("--timeout", metavar="LENGTH", help="For each request, such as 90s. Default: 2m.")
@click.option("--every", metavar="LENGTH", help="When the next patrol is due.")
@click.option("--redact/--no-redact", default=None, help="Redact what is handed over. Default: do.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="At most N requests.")
@click.option("--dry-run", is_flag=True, help="Print the requests, and run and write nothing.")
@common.journal_option
def librarian_command(limit: int | None, dry_run: bool, **flags: Any) -> None:
    """Have a model write digests of the records that have none.

    The flags go over what the settings have under `librarian:`.
    """
    given = {name: value for name, value in flags.items() if value not in (None, "")}
    if given.get("timeout", "").isdigit():
        given["timeout"] += "s"
    for name in wrong_lengths(given):
        raise click.BadParameter("write it as 90m, 12h, 2d or 1w.", param_hint=f"--{name}")
    place = open_workplace(common.start())
    try:
        if "since" in given:
            whole_date(given["since"], place.settings.zone)
    except BadDate as bad:
        raise click.BadParameter(f"{bad} {DATE_REMEDY}", param_hint="--since") from None
    wishes = replace(place.settings.librarian, **given)
    if "command" in given:  # the settings name the model of their own command
        wishes = replace(wishes, model=given.get("model", os.environ.get("FORKLORE_MODEL", "")))
    if dry_run:
        notices: list[str] = []
        for request in islice(planned(place, wishes, notices), limit):
            click.echo(request, nl=False)
        click.echo("".join(f"{notice}\n" for notice in notices), nl=False, err=True)
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # to leave a heartbeat
    try:
        folder = common.start() if "command" in given else place.root
        done = patrol(place, wishes, folder, click.echo, limit)
    finally:
        signal.signal(signal.SIGTERM, before)
    click.echo(done)
    sys.exit(1 if done.failures else 0)
