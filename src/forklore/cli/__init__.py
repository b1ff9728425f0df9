"""The command line: argument parsing and printing only."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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
_IS_HOOK = "forklore.is_hook"


def _is_hook(words: list[str]) -> bool:
    """Whether that is the first command that they name, however wrong the rest is."""
    named = (w for before, w in pairwise(["", *words]) if w in COMMANDS and before != "-C")
    return next(named, "hook" if "hook" in words else "") == "hook"


@contextmanager
def _never_blocking(ctx: click.Context) -> Iterator[None]:
    """A usage error exits with 2, which from a hook would block the agent's work."""
    try:
        yield
    except click.UsageError as fault:
        if not ctx.meta[_IS_HOOK]:
            raise
        raise click.ClickException(f"Forklore's hook failed: {fault.format_message()}") from None


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"forklore.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_IS_HOOK] = _is_hook(args)
        with _never_blocking(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _never_blocking(ctx):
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
