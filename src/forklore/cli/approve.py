"""forklore approve, decline and withdraw."""

import click

from forklore.cli import common
from forklore.cli.undo import decision
from forklore.desk import decide
from forklore.problems import counted
from forklore.support.textfile import printable

_TARGETS = (
    "A TARGET is a key, KEY#HEADING, a file, a folder, a source's name, session:ID, "
    "or branch:SESSION/ID with the id of any record on the branch."
)
_targets = click.argument("targets", nargs=-1, required=True, metavar="TARGET...")


@click.command("approve", epilog=_TARGETS)
@_targets
@click.option(
    "--despite-doubts", is_flag=True, help="Approve held entries too, and not only by key."
)
@common.journal_option
def approve_command(targets: tuple[str, ...], despite_doubts: bool) -> None:
    """Make entries public, exactly as they read now."""
    with decision(*targets) as root:
        outcome = decide.approve(root, targets, common.start(), despite_doubts=despite_doubts)
    _report(outcome, "approved")


@click.command("decline", epilog=_TARGETS)
@_targets
@common.journal_option
def decline_command(targets: tuple[str, ...]) -> None:
    """Pass over unmarked entries, so that approving their folder skips them."""
    with decision(*targets) as root:
        outcome = decide.decline(root, targets, common.start())
    _report(outcome, "declined")


@click.command("withdraw", epilog=_TARGETS)
@_targets
@click.option(
    "--alone", is_flag=True, help="Withdraw a diary's introduction, and not its sections."
)
@common.journal_option
def withdraw_command(targets: tuple[str, ...], alone: bool) -> None:
    """Keep entries off the public site, whatever their marks say."""
    with decision(*targets, *["--alone"] * alone) as root:
        outcome = decide.withdraw(root, targets, common.start(), alone=alone)
    _report(outcome, "withdrawn")


def _report(outcome: decide.Outcome, done: str) -> None:
    notes = dict.fromkeys(outcome.went_too, " (with its introduction)")
    notes |= dict.fromkeys(outcome.restored, " (it was withdrawn)")
    for key in outcome.widened:
        notes[key] = notes.get(key, "") + " (all of it, where only a part was approved)"
    for key, anchors in outcome.sections.items():
        notes[key] = notes.get(key, "") + f" in part: #{', #'.join(anchors)}"
    for key in outcome.changed:
        click.echo(f"{done.capitalize()} {key}{notes.get(key, '')}")
    for key, anchor in outcome.dropped:
        click.echo(f"Left out {key}#{anchor}: it was edited or withdrawn since you approved it.")
    for key, doubt in outcome.settled:
        click.echo(printable(f"Settled {key}, line {doubt.line}: {doubt.cause}"))
    for key, why in outcome.skipped:
        click.echo(printable(f"Skipped {key}: {why}."))
    kept = "withdrew" if done == "withdrawn" else "left out"
    for key in outcome.alike:
        click.echo(f"Held {key}: it repeats what you {kept}. Approve it by its key to keep it.")
    parts = [f"{counted(len(outcome.changed), 'entry', 'entries')} {done}"]
    parts += [f"{len(outcome.unchanged):,} already {done}"] * bool(outcome.unchanged)
    parts += [f"{len(outcome.skipped):,} skipped"] * bool(outcome.skipped)
    click.echo(", ".join(parts) + ".")
    if outcome.held:
        click.echo("To publish a held entry, approve it by its key or add --despite-doubts.")
    if outcome.went_too:
        sections = counted(len(outcome.went_too), "section")
        click.echo(
            f"{sections} went with an introduction. To keep them, undo this and add --alone."
        )
    for shift in outcome.shifts:
        click.echo(f"Warning: {shift}")
    if outcome.shifts:
        click.echo("`forklore undo` takes this back, and keeps the addresses.")
    if outcome.changed:
        click.echo("Commit site/approvals.yaml. The public site changes with the next build.")
