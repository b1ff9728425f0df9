"""The name of the file that a fence shows: ```python:pond.py, or ```python title="pond.py"."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_NAME = re.compile(r'(?:diff )?[\w+#-]*:(\S[^\n]{0,200})$|.*\b(?:title|filename)="([^"]{1,200})"')


def install(md: MarkdownIt) -> None:
    md.core.ruler.push("code_names", _names)


def _names(state: StateCore) -> None:
    for token in state.tokens if "```" in state.src or "~~~" in state.src else ():
        if token.type == "fence" and (found := _NAME.match(token.info.strip())):
            token.attrs["title"] = found[1] or found[2]
