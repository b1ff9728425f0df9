"""The few HTML tags that authors may use. Any other tag is text.

No authored HTML is ever passed through: an allowed tag becomes a token, and is written anew.
"""

import re
from dataclasses import dataclass
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_PAIRED = {
    *("a", "abbr", "b", "cite", "code", "del", "em", "i", "ins", "kbd", "mark", "q", "rb", "rp"),
    *("rt", "ruby", "s", "samp", "small", "strong", "sub", "summary", "sup", "u", "var"),
}
_UNWRAPPED = ("span", "font", "picture")  # only their content is shown
_HIDING = re.compile(r"display:\s*none|visibility:\s*hidden|\bhidden\b", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([A-Za-z]+\d?)(\s[^>]*|/)?>")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_DETAILS_LINE = re.compile(r"</?details[\s>]|<summary[\s>]", re.IGNORECASE)


@dataclass(frozen=True)
class Markup:
    """One tag as it was written."""

    name: str
    closing: bool
    attributes: dict[str, str]
    hidden: bool  # its content was not meant to be seen, so the tag stays for the owner to notice


def markup_of(token: Token) -> Markup | None:
    tag = token.type == "html_inline" and _TAG.fullmatch(token.content)
    if not tag:
        return None
    given = {a[0].lower(): unescape("".join(a[1:])) for a in _ATTRIBUTE.findall(tag[3] or "")}
    return Markup(tag[2].lower(), bool(tag[1]), given, bool(_HIDING.search(tag[3] or "")))


def install(md: MarkdownIt) -> None:
    md.disable("html_block")
    ends = ["paragraph", "reference", "blockquote", "list"]
    md.block.ruler.before("code", "details", _details_line, {"alt": ends})
    md.core.ruler.before("text_join", "allowed_html", _allow)


def _details_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Such a line is no paragraph, and the Markdown around it is still Markdown."""
    start = state.bMarks[line] + state.tShift[line]
    if not _DETAILS_LINE.match(state.src, start):
        return False
    above = state.tokens[-1].content if state.tokens else ""
    if state.is_code_block(line) and not _DETAILS_LINE.match(above):
        return False
    if not silent:
        token = state.push("inline", "", 0)
        token.content, token.map = state.src[start : state.eMarks[line]], [line, line + 1]
        state.line = line + 1
    return True


def _allow(state: StateCore) -> None:
    if "<" not in state.src:
        return
    tokens: list[Token] = []
    details: list[int] = []  # the level at which each open <details> began
    for token in state.tokens:
        while details and token.nesting < 0 and token.level < details[-1]:
            details.pop()
            tokens.append(Token("details_close", "details", -1))
        if token.children:
            _allow_inline(token.children, token.level, details)
        tokens.append(token)
    state.tokens = tokens + [Token("details_close", "details", -1) for _ in details]


def _allow_inline(children: list[Token], level: int, details: list[int]) -> None:
    opened: list[tuple[str, Token, dict[str, str]]] = []
    for token in children:
        for inner in token.children or ():  # an image's alt text
            inner.type = "text" if inner.type == "html_inline" else inner.type
        if token.type != "html_inline":
            continue
        markup, token.type = markup_of(token), "text"
        if not markup:
            continue
        closing, name, given = markup.closing, markup.name, markup.attributes
        if name == "br":
            become(token, "hardbreak", "br")
        elif name == "img" and "src" in given:
            become(token, "image", "img", src=given["src"])
            token.children = [Token("text", "", 0, content=given.get("alt", ""))]
            token.meta["size"] = tuple(_pixels(given.get(side, "")) for side in ("width", "height"))
        elif name == "source" and any(each[0] == "picture" for each in opened[-1:]):
            token.content = ""
        elif name == "details" and not closing:
            details.append(level)
            become(token, "details_open", name, **({"open": ""} if "open" in given else {}))
        elif name == "details" and details:
            details.pop()
            become(token, "details_close", name)
        elif not closing and (name in _PAIRED or (name in _UNWRAPPED and not markup.hidden)):
            opened.append((name, token, given))
        elif closing and any(name == each[0] for each in opened[-8:]):
            while (opener := opened.pop())[0] != name:
                pass
            _pair(*opener, token)


def _pair(name: str, opener: Token, given: dict[str, str], closer: Token) -> None:
    kept = {key: given[key] for key in ("title",) if key in given and name in ("a", "abbr")}
    if name in _UNWRAPPED:
        opener.content = closer.content = ""
        return
    if name == "a" and "href" not in given:
        if anchor := given.get("id") or given.get("name"):
            become(opener, "tag_open", "span")
            become(closer, "tag_close", "span")
            opener.meta["anchor"] = anchor
        return
    kind = "link" if name == "a" else "tag"
    become(opener, f"{kind}_open", name, **kept, **({"href": given["href"]} if name == "a" else {}))
    become(closer, f"{kind}_close", name)


def _pixels(written: str) -> int:
    return int(found[1]) if (found := re.fullmatch(r"(\d{1,4})(?:px)?", written)) else 0


def become(token: Token, kind: str, tag: str, **attributes: str) -> None:
    token.type, token.tag, token.content = kind, tag, ""
    token.attrs = dict(attributes)
    token.nesting = 1 if kind.endswith("_open") else -1 if kind.endswith("_close") else 0
