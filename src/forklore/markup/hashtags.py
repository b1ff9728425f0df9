"""`#tags` in the text. Outside Obsidian only those that end a line count: #general may be prose."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_TAG = r"#(?![\da-fA-F]{6}\b|\d)\w(?:[\w/-]{0,60}\w)?(?![\w#(])"
TAG = re.compile(_TAG)
TRAILING = re.compile(rf"(?<!\S)(?:{_TAG}[ \t　]*){{1,50}}$", re.MULTILINE)
_COLOUR = re.compile(r"#(?:([a-f])\1\1|(?=.*\d)[\da-f]{3,8})", re.IGNORECASE)


def install(md: MarkdownIt) -> None:
    md.inline.ruler.push("hashtag", _hashtag)


def _hashtag(state: StateInline, silent: bool) -> bool:
    at, dialect = state.pos, state.env.get("dialect")
    if silent or state.src[at] != "#" or state.linkLevel or state.env.get("record"):
        return False
    found = TAG.match(state.src, at, state.posMax)
    if not found or state.src[at - 1 : at].strip() or _COLOUR.fullmatch(found[0]):
        return False
    if dialect in ("jekyll", "hugo") or not (
        dialect == "obsidian" or TRAILING.match(state.src, at)
    ):
        return False
    state.push("hashtag", "", 0).content = found[0]
    state.pos = found.end()
    return True
