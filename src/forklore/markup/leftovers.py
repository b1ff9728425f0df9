"""A second look, after parsing, for private passages that were not cut.

Passages are found before the parse, so a slip there would otherwise go straight to the page.
"""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from forklore.markup.prose import Remark

_PAIRS = (
    ("%%", "%%"),
    ("<!--", "-->"),
    *((f"<{t}>", f"</{t}>") for t in ("private", "thinking", "think")),
)
_SHOWN = ("text", "html_inline", "maths", "maths_block")
_SIGNS = ("%%", "<!--", "</", ":::")


def install(md: MarkdownIt) -> None:
    # Before escapes are joined to the text, since &lt;!-- is no marker.
    md.core.ruler.after("inline", "leftovers", _look)


def _look(state: StateCore) -> None:
    if "remarks" not in state.env or not any(sign in state.src for sign in _SIGNS):
        return
    prose = "\n".join(
        "".join(c.content if c.type in _SHOWN else " " for c in token.children or [token])
        for token in state.tokens
        if token.children or token.type in _SHOWN
    ).lower()
    boxed = any(t.info == "private" and t.type == "box_open" for t in state.tokens)
    if boxed or any(closer in prose.partition(opener)[2] for opener, closer in _PAIRS):
        cause = "A private passage could not be told apart from the code around it."
        remedy = "Look for a stray backtick, and put an empty line before the passage."
        state.env["remarks"].append(Remark(0, True, "passage", cause, remedy))
