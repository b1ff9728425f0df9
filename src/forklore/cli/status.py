"""forklore status and seen."""

import sys
from dataclasses import asdict, replace

import click

from forklore.agent.memory import load_memory
from forklore.cli import common
from forklore.desk.status import StatusReport, read_status
from forklore.problems import Refusal, counted, errors
from forklore.review.inbox import GROUPS
from forklore.review.lasting import SEEN, Lasting, StateChange, Unseen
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
            | {"state_changes": [_as_json(change) for change in status.unseen.changes]}
            | {"state_notices": _state_notices(status.unseen)}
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
                _print_diff(item.diff)
        if status.unseen.changes:
            heading = (
                "Changes to long-lived state (`forklore seen` clears them, and publishes nothing)"
            )
            click.echo(f"{heading}: {len(status.unseen.changes):,}")
        _print_changes(status.unseen)
        for notice in _state_notices(status.unseen):
            click.echo(notice)
        click.echo(f"Not marked, so private unless you approve them: {status.unmarked:,}")
        click.echo(f"Problems: {len(status.problems):,}")
        common.print_problems(status.problems, err=False)
    sys.exit(1 if errors(status.problems) else 0)


@click.command("seen")
@common.journal_option
def seen_command() -> None:
    """Mark the changes to long-lived state as seen. It publishes nothing."""
    memory = load_memory(common.start())
    if memory.faults:  # a source may be left out, and would be recorded as gone
        raise Refusal(*(replace(fault, severity="error") for fault in memory.faults))
    lasting = Lasting(memory)
    unseen = lasting.unseen()
    _print_changes(unseen)  # one may have come since `status` was read
    lasting.mark_seen()
    marked = counted(len(unseen.changes), "change")
    click.echo(f"Marked {marked} as seen. Later ones are shown against the text as it is now.")


def _as_json(change: StateChange) -> dict[str, str]:
    names = ("key", "file", "layer", "author", "change", "diff")
    return {name: getattr(change, name) for name in names}


def _state_notices(unseen: Unseen) -> list[str]:
    notices = [f"{SEEN} cannot be read, so state is compared with git."] * unseen.damaged
    if unseen.changes and unseen.since:
        notices.append(f"State is compared with what you marked as seen at {unseen.since}.")
    elif unseen.changes:
        notices.append(f"State is compared with git, over the last {unseen.days} days.")
    if unseen.unknown:
        notices.append(
            f"Git holds no history of {counted(len(unseen.unknown), 'file')} of long-lived state, "
            "so changes there cannot be shown until you have run `forklore seen` once."
        )
    return notices


def _print_changes(unseen: Unseen) -> None:
    for change in unseen.changes:
        about = ", ".join(filter(None, (change.layer, change.author)))
        click.echo(f"  {change.file}  {change.change} ({about})")
        _print_diff(change.diff)


def _print_diff(diff: str) -> None:
    for line in diff.splitlines():
        click.secho(f"      {line}", fg={"+": "green", "-": "red"}.get(line[:1]))
