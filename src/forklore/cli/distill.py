"""forklore distill."""

from dataclasses import asdict

import click

from forklore.agent.distill import distill, worklist
from forklore.agent.memory import load_memory
from forklore.cli import common


@click.command("distill")
@click.option("--author", default="", help="Only this author's entries.")
@click.option("--all", "everything", is_flag=True, help="Leave nothing out, however long.")
@common.json_option
@common.journal_option
def distill_command(author: str, everything: bool, as_json: bool) -> None:
    """List state that is over budget, expired or repeated, and the posteriors."""
    memory = load_memory(common.start())
    if as_json:
        common.print_json(asdict(worklist(memory, author, everything)))
    else:
        click.echo(distill(memory, author, everything), nl=False)
