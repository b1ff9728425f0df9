"""The few HTML tags that authors may use. Any other tag is text.

No authored HTML is ever passed through: an allowed tag becomes a token, and is written anew.
"""

import re
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_PAIRED = {
    *("a", "abbr", "b", "cite", "code", "del", "em", "i", "ins", "kbd", "mark", "q", "rb", "rp"),
    *("rt", "ruby", "s", "samp", "small", "strong", "sub", "summary", "sup", "u", "var"),
}
_TAG = re.compile(r"<(/?)([A-Za-z]+)(\s[^>]*|/)?>")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_DETAILS_LINE = re.compile(r"</?details[\s>]|<summary[\s>]", re.IGNORECASE)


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
        token.type = "text"
        tag = _TAG.fullmatch(token.content)
        if not tag:
            continue
        closing, name = bool(tag[1]), tag[2].lower()
        given = {a[0].lower(): unescape("".join(a[1:])) for a in _ATTRIBUTE.findall(tag[3] or "")}
        if name == "br":
            _become(token, "hardbreak", "br")
        elif name == "img" and "src" in given:
            _become(token, "image", "img", src=given["src"])
            token.children = [Token("text", "", 0, content=given.get("alt", ""))]
        elif name == "details" and not closing:
            details.append(level)
            _become(token, "details_open", name, **({"open": ""} if "open" in given else {}))
        elif name == "details" and details:
            details.pop()
            _become(token, "details_close", name)
        elif name in _PAIRED and not closing:
            opened.append((name, token, given))
        elif closing and any(name == each[0] for each in opened[-8:]):
            while (opener := opened.pop())[0] != name:
                pass
            _pair(*opener, token)


def _pair(name: str, opener: Token, given: dict[str, str], closer: Token) -> None:
    kept = {key: given[key] for key in ("title",) if key in given and name in ("a", "abbr")}
    if name == "a" and "href" not in given:
        return
    kind = "link" if name == "a" else "tag"
    _become(
        opener, f"{kind}_open", name, **kept, **({"href": given["href"]} if name == "a" else {})
    )
    _become(closer, f"{kind}_close", name)


def _become(token: Token, kind: str, tag: str, **attributes: str) -> None:
    token.type, token.tag, token.content = kind, tag, ""
    token.attrs = dict(attributes)
    token.nesting = 1 if kind.endswith("_open") else -1 if kind.endswith("_close") else 0
