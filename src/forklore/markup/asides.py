"""Footnotes in the line, `^[like this]`. Only with a dialect: in a log, ^[ is the escape key."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote.index import footnote_inline


def install(md: MarkdownIt) -> None:
    md.inline.ruler.after("image", "aside", _aside)


def _aside(state: StateInline, silent: bool) -> bool:
    meant = state.env.get("dialect") and not state.env.get("record")
    escape = state.src.startswith("^[[", state.pos)
    return bool(meant) and not escape and footnote_inline(state, silent)
