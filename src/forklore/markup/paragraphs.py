"""A short cut past a dozen block rules for the commonest block: one line of prose, alone."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph

from forklore.markup.definitions import defines


def install(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "lone_line", _lone_line)


def _lone_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A block that starts with a letter needs another line to be a table, heading or term."""
    return (
        state.src[state.bMarks[line] + state.tShift[line]].isalpha()
        and state.isEmpty(line + 1)
        and not defines(state, line + 2)
        and not state.is_code_block(line)
        and paragraph(state, line, end, silent)
    )
