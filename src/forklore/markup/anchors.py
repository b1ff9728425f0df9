"""Names for blocks to be linked by: `text ^id` and `## Heading {#id}`. Neither is shown.

Nor are the lines in which Logseq keeps a block's id and its look.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_BLOCK_ID = re.compile(r"(?:\A|\s)\^([A-Za-z\d-]{1,60})\Z")
_SURELY_AN_ID = re.compile(r"(?=.*[A-Za-z])...")  # and not a version or a key, as ^18 and ^C are
_HEADING_ID = re.compile(r"[ \t]\{:? ?#([\w-]{1,100}) ?\}\Z")
_BOOKKEEPING = re.compile(
    r"(?:\A|\n)[ \t]*(?:id|collapsed|heading|background-color|logseq\.[\w.-]+):: \S+(?=\n|\Z)"
)


def install(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "anchors", _anchors)


def _anchors(state: StateCore) -> None:
    if not any(sign in state.src for sign in ("^", "{", ":: ")) or state.env.get("record"):
        return
    tokens, obsidian = state.tokens, state.env.get("dialect") == "obsidian"
    for n, token in enumerate(tokens):
        opener = tokens[n - 1]
        if opener.type == "heading_open" and (found := _HEADING_ID.search(token.content)):
            opener.meta["anchor"], token.content = found[1], token.content[: found.start()]
        elif opener.type == "paragraph_open":
            token.content = _BOOKKEEPING.sub("", token.content)
            found = _BLOCK_ID.search(token.content, max(0, len(token.content) - 62))
            if found and (obsidian or _SURELY_AN_ID.match(found[1])):
                token.content = token.content[: found.start()].rstrip()
                _named(tokens, n - 1, alone=not token.content).meta["anchor"] = found[1]
            opener.hidden = opener.hidden or not token.content


def _named(tokens: list[Token], at: int, alone: bool) -> Token:
    """What opens the block: an id on a line of its own names the block above it."""
    above = tokens[at - 1] if at else tokens[at]
    if above.type in ("list_item_open", "blockquote_open") and tokens[at + 3].nesting < 0:
        return above
    if alone and above.nesting <= 0:
        earlier = (tokens[n] for n in range(at - 1, -1, -1))
        return next(each for each in earlier if each.level == above.level and each.nesting >= 0)
    return above if above.type == "list_item_open" else tokens[at]
