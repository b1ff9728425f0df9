"""Definition lists: a term, and under it lines that start with a colon."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.deflist import deflist_plugin


def install(md: MarkdownIt) -> None:
    md.use(deflist_plugin)
    rule = next(each for each in md.block.ruler.__rules__ if each.name == "deflist")
    theirs = rule.fn

    def with_a_colon(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        """The plugin takes a tilde too, which more often means "about"."""
        return any(defines(state, line + n) for n in range(3)) and theirs(state, line, end, silent)

    md.block.ruler.at("deflist", with_a_colon, {"alt": rule.alt})


def defines(state: StateBlock, line: int) -> bool:
    return line < state.lineMax and state.src.startswith(
        ": ", state.bMarks[line] + state.tShift[line]
    )
