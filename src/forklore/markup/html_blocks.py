"""Block HTML that only lays text out, and players. Like inline tags, each is written anew.

It counts only in a paragraph that starts with it, so a sentence can still speak of <div>.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from forklore.markup.html import Markup, become, markup_of
from forklore.markup.prose import Remark

_ROWS = ("table", "thead", "tbody", "tfoot")
# Each tag, and those that it must stand in.
_BLOCKS = {
    **dict.fromkeys(("div", "p", "center", "section", "figure", "figcaption", "blockquote"), ()),
    **dict.fromkeys(("table", "ul", "ol", "dl", "h1", "h2", "h3", "h4", "h5", "h6"), ()),
    **dict.fromkeys(("thead", "tbody", "tfoot", "caption"), ("table",)),
    "tr": _ROWS,
    "td": ("tr",),
    "th": ("tr",),
    "li": ("ul", "ol"),
    "dt": ("dl",),
    "dd": ("dl",),
}
_WRITTEN_AS = {"p": "div", "center": "div", "section": "div", "h1": "h2"}
_PLAYERS = ("video", "audio", "iframe")
_REFUSED = ("script", "style", "form", "svg", "pre", "object", "embed", "canvas", "link", "meta")
_CENTRED = re.compile(r"text-align:\s*(center|right)")


@dataclass(frozen=True)
class _Opened:
    markup: Markup
    token: Token
    paragraph: Token
    container: int


def install(md: MarkdownIt) -> None:
    md.core.ruler.before("allowed_html", "html_blocks", _blocks)


def _blocks(state: StateCore) -> None:
    if "<" not in state.src or state.env.get("record"):
        return
    opened: list[_Opened] = []
    containers = [0]
    for n, token in enumerate(state.tokens):
        if token.nesting > 0:
            containers.append(n + 1)
        elif token.nesting < 0:
            closed = containers.pop()
            opened = [each for each in opened if each.container != closed]
        elif token.children and "<" in token.content:
            token.children = list(_with_players(token.children))
            first = markup_of(token.children[0])
            laid_out = opened or (first and first.name in (*_BLOCKS, "hr"))
            if laid_out and state.tokens[n - 1].type == "paragraph_open":
                _pair(token.children, state.tokens[n - 1], containers[-2], opened)
    for token in state.tokens:
        if token.children and "<" in token.content:
            state.env["remarks"] += _left_as_text(token)
            token.children = list(_without_breaks(token.children))


def _pair(children: list[Token], paragraph: Token, container: int, opened: list[_Opened]) -> None:
    for token in children:
        markup = markup_of(token)
        if not markup or markup.hidden:
            continue
        names = [each.markup.name for each in opened[-8:] if each.container == container]
        if markup.name == "hr":
            become(token, "layout", "hr")
            paragraph.hidden = True
        elif markup.closing and markup.name in names:
            while (opener := opened.pop()).markup.name != markup.name:
                pass
            tag = _WRITTEN_AS.get(markup.name, markup.name)
            become(opener.token, "layout_open", tag, **_look(opener.markup))
            become(token, "layout_close", tag)
            paragraph.hidden = opener.paragraph.hidden = True
        elif not markup.closing and markup.name in _BLOCKS:
            parents = _BLOCKS[markup.name]
            if not parents or (names and names[-1] in parents):
                opened.append(_Opened(markup, token, paragraph, container))


def _look(markup: Markup) -> dict[str, str]:
    given = markup.attributes
    styled = _CENTRED.search(given.get("style", ""))
    side = styled[1] if styled else given.get("align", markup.name).lower()
    classes = ["p"] * (markup.name == "p") + [side] * (side in ("center", "right"))
    spans = {
        n: given[n] for n in ("colspan", "rowspan") if re.fullmatch(r"\d\d?", given.get(n, ""))
    }
    return spans | ({"class": " ".join(classes)} if classes else {})


def _with_players(children: list[Token]) -> Iterator[Token]:
    """A player is shown as an image is. What stands inside it is for browsers that have none."""
    markups, done = list(map(markup_of, children)), 0
    for n, (token, markup) in enumerate(zip(children, markups, strict=True)):
        if n < done:
            continue
        if markup and markup.name in _PLAYERS and not (markup.closing or markup.hidden):
            near = markups[n : n + 30]
            end = next((at for at, m in enumerate(near) if m and m.closing), 0)
            closer = near[end]
            inside = near[: end + 1 if closer and closer.name == markup.name else 1]
            if src := next(
                (m.attributes["src"] for m in inside if m and "src" in m.attributes), ""
            ):
                become(token, "image", markup.name, src=src)
                token.children, done = [], n + len(inside)
        yield token


def _without_breaks(children: list[Token]) -> Iterator[Token]:
    """Where line breaks are kept, those between the rows of a table must not be."""
    for n, token in enumerate(children):
        beside = children[max(0, n - 1) : n + 2]
        if token.type != "softbreak" or not any(t.type.startswith("layout") for t in beside):
            yield token


def _left_as_text(inline: Token) -> list[Remark]:
    """The first such tag that starts a line of the block."""
    line, starts = inline.map[0] if inline.map else 0, True
    for token in inline.children or ():
        markup = starts and markup_of(token)
        if markup and markup.name in (*_BLOCKS, *_PLAYERS, *_REFUSED) and not markup.closing:
            cause = f"`<{markup.name}>` is shown as text: it is not allowed, hidden or not closed."
            return [Remark(line, False, "html", cause, "Use Markdown, or put it in backticks.")]
        starts = token.type == "softbreak"
        line += starts
    return []
