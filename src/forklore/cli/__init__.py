"""The command line: argument parsing and printing only."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import Any

import click

from forklore.cli.common import journal_option, print_refusal
from forklore.problems import Refusal

# Each command's module. It is imported only when it is run, so that `log` starts quickly.
COMMANDS = {
    "init": "init",
    "build": "build",
    "check": "build",
    "list": "listing",
    "serve": "serve",
    "status": "status",
    "seen": "status",
    "approve": "approve",
    "withdraw": "approve",
    "decline": "approve",
    "cut": "cut",
    "title": "title",
    "names": "names",
    "hide": "hide",
    "keep": "names",
    "allow": "hide",
    "excuse": "excuse",
    "undo": "undo",
    "deploy": "deploy",
    "new": "write",
    "log": "write",
    "heartbeat": "write",
    "recall": "recall",
    "hook": "hook",
    "librarian": "librarian",
    "distill": "distill",
    "mcp": "mcp",
}


def _is_hook(words: list[str]) -> bool:
    """Whether that is the first command that they name, however wrong the rest is."""
    named = (w for before, w in pairwise(["", *words]) if w in COMMANDS and before != "-C")
    return next(named, "hook" if "hook" in words else "") == "hook"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"forklore.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        """A usage error exits with 2, which from a hook would block the agent's work."""
        words = list(sys.argv[1:] if args is None else args)
        try:
            return super().main(args, *more, **options)
        except SystemExit as exit_:
            raise SystemExit(1) if exit_.code == 2 and _is_hook(words) else exit_ from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            print_refusal(refusal.problems)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="forklore")
@journal_option
def forklore() -> None:
    """Build a review site and a public site from a journal that AI agents write."""


def main() -> None:
    gc.set_threshold(100_000)  # what start-up makes all stays, so looking for cycles is wasted
    atexit.register(gc.freeze)  # and so is a last look at all that a build made
    for stream in (sys.stdout, sys.stderr):  # cron and CI often run with an ASCII locale
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    forklore(prog_name="forklore")
