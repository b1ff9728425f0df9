"""Callouts: `> [!tip]- A title`, and Zenn's `:::message` and `:::details`."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_OPENING = re.compile(r"\[!([\w-]{1,40})(?:\|[^\]\n]*)?\]([+-]?)(?![(\[])[ \t　]*(.*)\n?")
_ZENN = re.compile(r"(?:message( alert)?|(details))(?:[ \t　]+(.*))?", re.IGNORECASE)
# The types that have a colour and a word of their own, and those that share the colour.
_TONES = {
    "note": (),
    "tip": ("hint", "success", "check", "done"),
    "important": ("example", "question", "help", "faq"),
    "warning": ("attention",),
    "caution": ("danger", "error", "bug", "failure", "fail", "missing"),
}


def install(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "callouts", _callouts)


def _callouts(state: StateCore) -> None:
    if "[!" not in state.src and ":::" not in state.src:
        return
    tokens, done = state.tokens, 0
    found: list[Token] = []
    opened: dict[int, Token] = {}  # by level
    for n, token in enumerate(tokens):
        if n < done:
            continue
        found.append(token)
        if token.nesting < 0 and (opener := opened.pop(token.level, None)):
            token.type, token.tag = "alert_close", opener.tag
        elif token.type == "blockquote_open" and tokens[n + 1].type == "paragraph_open":
            first = tokens[n + 2]
            if said := _OPENING.match(first.content):
                found += _begin(opened.setdefault(token.level, token), said[1], said[2], said[3])
                first.content = first.content[said.end() :].lstrip()
                first.map = [first.require_map()[0] + 1, first.require_map()[1]]
                done = n + 1 if first.content else n + 4
        elif (
            token.info in ("message", "details")
            and token.type == "box_open"
            and (said := _ZENN.fullmatch(tokens[n + 2].content.strip()))
        ):
            kind = "details" if said[2] else "warning" if said[1] else "note"
            fold = "-" if said[2] else ""
            found += _begin(opened.setdefault(token.level, token), kind, fold, said[3] or "")
            done = n + 4
    state.tokens = found


def _begin(opener: Token, kind: str, fold: str, title: str) -> Iterator[Token]:
    """Turns `opener` into that of a callout, and gives the tokens of its title."""
    name = kind.lower()
    tone = next((tone for tone, alike in _TONES.items() if name in (tone, *alike)), "note")
    opener.type, opener.tag = "alert_open", "details" if fold else "div"
    opener.attrs = {"class": f"markdown-alert markdown-alert-{tone}"}
    if fold == "+":
        opener.attrs["open"] = ""
    worded = not title and name in (*_TONES, "details")
    role, tag = "alert_title" if worded else "callout_title", "summary" if fold else "p"
    yield Token(f"{role}_open", tag, 1, {"class": "markdown-alert-title"}, block=True)
    text, line = title.strip() or kind.capitalize(), opener.require_map()[0]
    yield Token("inline", "", 0, content=text, map=[line, line + 1], children=[])
    yield Token(f"{role}_close", tag, -1, block=True)
