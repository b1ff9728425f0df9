"""Markdown as agents write it. Every rule of our own is listed here."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from forklore.markup import (
    anchors,
    asides,
    boxes,
    callouts,
    chat,
    code_names,
    definitions,
    emphasis,
    hashtags,
    highlights,
    html,
    html_blocks,
    leftovers,
    line_breaks,
    links,
    maths,
    paragraphs,
    posterior,
)
from forklore.markup.prose import Remark
from forklore.support import limits

_FOOTNOTE = re.compile(r"^\[\^([^\]\s]+)\]:", re.MULTILINE)
_RULES = (
    emphasis.install,
    links.install,
    html.install,
    boxes.install,
    chat.install,
    leftovers.install,
)
# These have no say in where a private passage, a cut or a section ends, on which approvals rest.
_FOR_SHOW = (
    anchors.install,
    asides.install,
    callouts.install,
    code_names.install,
    definitions.install,
    hashtags.install,
    highlights.install,
    html_blocks.install,
    line_breaks.install,
    maths.install,
)


@cache
def markdown(*, for_show: bool = False) -> MarkdownIt:
    options = {"maxNesting": limits.MARKDOWN_DEPTH, "tasklists": True, "alerts": True}
    parser = MarkdownIt("commonmark", options | {"xhtmlOut": False})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin, inline=False)
    for install in (*_RULES, *_FOR_SHOW * for_show, paragraphs.install):
        install(parser)
    # The rule lists are filled on first use, and another thread could find one half filled.
    for ruler in (parser.core.ruler, parser.block.ruler, parser.inline.ruler, parser.inline.ruler2):
        ruler.getRules()
    return parser


def parse(
    text: str, *, speakers: frozenset[str] = frozenset(), dialect: str = "", record: bool = False
) -> tuple[list[Token], list[Remark]]:
    """A `record` is speech or a line of a log, in which less is markup."""
    env: dict[str, Any] = {"speakers": speakers, "dialect": dialect, "record": record}
    env["remarks"] = []
    tokens = markdown(for_show=True).parse(links.kept_whole_in_tables(text), env)
    if "&#" in text:  # &#12; is the one control character that gets through, and it breaks feeds
        _without_form_feeds(tokens)
    return tokens, [*env["remarks"], *_losses(text, tokens, env), *posterior.remarks(tokens)]


def _without_form_feeds(tokens: list[Token]) -> None:
    for token in tokens:
        token.content = token.content.replace("\f", " ")
        token.attrs = {name: str(value).replace("\f", " ") for name, value in token.attrs.items()}
        _without_form_feeds(token.children or [])


def _losses(text: str, tokens: list[Token], env: dict[str, Any]) -> Iterator[Remark]:
    """The places where markdown-it drops text without a word."""
    lines: list[str] = []
    columns = 0
    for token in tokens:
        line = token.map[0] if token.map else 0
        if token.level >= limits.MARKDOWN_DEPTH - 1:
            cause = f"The Markdown is nested past the limit of {limits.MARKDOWN_DEPTH} levels."
            yield Remark(line, True, "limit", cause, "Flatten it.")
            return
        if token.type == "table_open":
            lines, columns = lines or links.kept_whole_in_tables(text).split("\n"), 0
        elif token.type == "th_open":
            columns += 1
        elif token.type == "tr_open" and columns:
            cells = lines[line].replace("\\|", "").strip("> \t").strip("| \t").count("|") + 1
            if cells > columns:
                cause = "This table row has more cells than the header, and the rest are not shown."
                yield Remark(line, False, "table", cause, "Write a | inside a cell as \\|.")
    defined = Counter(_FOOTNOTE.findall(text) if "footnotes" in env else ())
    for label, number in env.get("footnotes", {}).get("refs", {}).items():
        if number < 0 or defined[label[1:]] > 1:
            line = text.count("\n", 0, max(0, text.find(f"[^{label[1:]}]:")))
            cause = "This footnote is not shown: nothing refers to it, or it is defined again."
            yield Remark(line, False, "footnote", cause, "Define it once and refer to it.")
