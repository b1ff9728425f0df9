"""The command line: argument parsing and printing only."""

import atexit
import gc
import io
import sys
from importlib import import_module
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
    "mcp": "mcp",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"forklore.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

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
