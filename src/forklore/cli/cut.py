"""forklore cut."""

import click

from forklore.cli import common
from forklore.cli.undo import decision
from forklore.desk import cut
from forklore.markup.plain import shorten
from forklore.problems import counted
from forklore.support.textfile import printable

_SHOWN = 5


@click.command("cut")
@click.argument("key")
@click.argument("text")
@click.option("--restore", is_flag=True, help="Take this cut back.")
@common.journal_option
def cut_command(key: str, text: str, restore: bool) -> None:
    """Take a passage out of an entry's public text.

    Copy TEXT from the entry's file or from its page.
    """
    with decision(*["--restore"] * restore, key, text) as root:
        outcome = (cut.restore if restore else cut.cut)(root, key, text, common.start())
    keys = ", ".join(outcome.changed)
    if not keys:
        click.echo("That is cut already.")
        return
    if restore:
        lines = [f"Restored “{shorten(outcome.text, 80)}” to {keys}."]
    else:
        lines = [f"Cut {counted(outcome.places, 'place')} from {keys}."]
    removed = list(dict.fromkeys(shorten(each, 100) for each in outcome.removed))
    lines += (f"  “{each}”" for each in removed[:_SHOWN])
    lines += [f"  and {len(removed) - _SHOWN:,} more"] * (len(removed) > _SHOWN)
    if outcome.remains:
        fields = " and ".join(outcome.remains)
        lines.append(f"It is still in the entry's {fields}, which only `forklore hide` reaches.")
    lines += (
        f"{k} links to a file that is not approved: approve it again." for k in outcome.edited
    )
    lines += (
        f"Held {k}: it seems to have the passage too. Cut or approve it." for k in outcome.alike
    )
    lines.append("Commit site/approvals.yaml. The public site changes with the next build.")
    click.echo(printable("\n".join(lines)))
