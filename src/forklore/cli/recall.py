"""forklore recall."""

import os
import sys
import time
from dataclasses import asdict

import click

from forklore.agent.budgets import BUDGET, LEAST_BUDGET
from forklore.agent.workplace import open_workplace
from forklore.cli import common
from forklore.support.cache import Progress

_SECONDS_A_LINE = 5


@click.command("recall")
@click.argument("keys", nargs=-1, metavar="[KEY]...")
@click.option("--ask", metavar="QUESTION", help="Rank the passages that answer it.")
@click.option("--search", metavar="WORDS", help="Find the entries that hold all of these.")
@click.option("--dropped", metavar="SESSION", help="What came before its last compaction.")
@click.option("--index", "indexing", is_flag=True, help="Bring the index for --ask up to date.")
@click.option("--limit", type=click.IntRange(1, 100), metavar="N", help="For --ask. Default: 10.")
@click.option(
    "--budget",
    type=click.IntRange(min=LEAST_BUDGET),
    metavar="CHARS",
    help=f"Print no more than this. The default is {BUDGET:,}, and no limit for keys.",
)
@click.option("--author", default="", help="Only this author's entries.")
@click.option("--days", type=click.IntRange(min=1), metavar="N", help="Only the last N days.")
@common.json_option
@common.journal_option
def recall_command(
    keys: tuple[str, ...],
    ask: str | None,
    search: str | None,
    dropped: str | None,
    indexing: bool,
    limit: int | None,
    budget: int | None,
    author: str,
    days: int | None,
    as_json: bool,
) -> None:
    """Print an index of the journal, or the entries with these keys whole."""
    given = {"--ask": ask, "--search": search, "--dropped": dropped}
    chosen = [flag for flag, value in given.items() if value is not None] + ["--index"] * indexing
    if chosen[1:]:
        raise click.UsageError(f"Give {chosen[0]} or {chosen[1]}, not both.")
    for flag in (flag for flag, value in given.items() if value is not None and not value.strip()):
        raise click.UsageError(f"{flag} needs at least one word.")
    if (limit or as_json) and not ask:
        raise click.UsageError("--limit and --json go with --ask.")
    if indexing:
        from forklore.agent.asking.answers import index_all

        click.echo("\n".join(index_all(open_workplace(common.start()), _progress())))
    elif ask:  # words that were not quoted arrive as keys
        _ask(" ".join((ask, *keys)), limit, budget, author, days, as_json)
    else:
        from forklore.agent.recalling import Wish, recall  # late: a question needs no reader

        words = " ".join((search, *keys)) if search else ""
        wish = Wish(() if search else keys, words, dropped or "", author, days, budget)
        text, complete = recall(common.start(), wish, os.environ.get("FORKLORE_AUTHOR", ""))
        click.echo(text, nl=False)
        sys.exit(0 if complete else 1)


def _ask(
    question: str,
    limit: int | None,
    budget: int | None,
    author: str,
    days: int | None,
    as_json: bool,
) -> None:
    from forklore.agent.asking.answers import LIMIT, ask

    answer = ask(
        open_workplace(common.start()), question, limit or LIMIT, author, days, _progress()
    )
    if not as_json:
        click.echo(answer.text(budget), nl=False)
        return
    common.print_json([asdict(excerpt) for excerpt in answer.excerpts])
    for notice in answer.notices:
        click.echo(notice, err=True)


def _progress() -> Progress:
    """Whole lines, since a long indexing is often left to run into a log."""
    due = time.monotonic() + 1

    def tell(step: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_A_LINE
            click.echo(f"{step.capitalize()}: {done:,} of {total:,}", err=True)

    return tell
