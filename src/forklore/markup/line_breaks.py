"""Japanese and Chinese have no spaces, so a line that ends in mid-sentence must not leave one."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_WIDE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff…―]")


def install(md: MarkdownIt) -> None:
    md.core.ruler.push("line_breaks", _join)


def _join(state: StateCore) -> None:
    for block in () if state.src.isascii() else state.tokens:
        last, waiting = "", None
        for token in block.children or () if "\n" in block.content else ():
            if token.type == "softbreak":
                waiting = token
            elif token.content and token.type != "image":
                if waiting and _WIDE.match(last) and _WIDE.match(token.content):
                    waiting.meta["joins"] = True
                last, waiting = token.content[-1], None
