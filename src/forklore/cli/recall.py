"""forklore recall."""

import sys

import click

from forklore.agent import lookup
from forklore.agent.index import BUDGET, LEAST_BUDGET, index
from forklore.agent.memory import load_memory
from forklore.cli import common


@click.command("recall")
@click.argument("keys", nargs=-1, metavar="[KEY]...")
@click.option("--search", metavar="WORDS", help="Find the entries that hold all of these.")
@click.option(
    "--budget",
    type=click.IntRange(min=LEAST_BUDGET),
    metavar="CHARS",
    help=f"Print no more than this. The default is {BUDGET:,}, and no limit for keys.",
)
@click.option("--author", default="", help="Only this author's entries.")
@click.option("--days", type=click.IntRange(min=1), metavar="N", help="Only the last N days.")
@common.journal_option
def recall_command(
    keys: tuple[str, ...], search: str | None, budget: int | None, author: str, days: int | None
) -> None:
    """Print an index of the journal, or the entries with these keys whole."""
    if search is not None and not search.strip():
        raise click.UsageError("--search needs at least one word.")
    memory = load_memory(common.start())
    if search:  # words that were not quoted arrive as keys
        words = " ".join((search, *keys))
        click.echo(lookup.search(memory, words, budget or BUDGET, author, days), nl=False)
    elif keys:
        text, complete = lookup.whole(memory, keys, budget)
        click.echo(text, nl=False)
        sys.exit(0 if complete else 1)
    else:
        click.echo(str(index(memory, budget or BUDGET, author, days)), nl=False)
