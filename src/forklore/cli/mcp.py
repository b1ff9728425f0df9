"""forklore mcp."""

import click

from forklore.agent.writer import Writer
from forklore.cli import common
from forklore.cli.write import writer_options


@click.command("mcp")
@writer_options
@common.journal_option
def mcp_command(author: str, instance: str, model: str) -> None:
    """Serve the journal to an MCP client, over standard input and output."""
    root = common.root()
    try:
        from forklore.agent.server import make_server  # an extra, and slow to import
    except ImportError as missing:
        raise click.ClickException(
            f"The MCP server needs the `mcp` extra ({missing}). "
            "Install it from Forklore's source folder: pip install '.[mcp]'"
        ) from None
    make_server(root, Writer(author, instance, model)).run("stdio")
