"""Finding TeX between `$`, `$$`, `\\(` and `\\[`. Prices and escaped brackets stay text."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_CLOSERS = {"$$": "$$", "\\[": "\\]"}
_LONGEST = 200  # lines
# No backtick, so that code is code here exactly where it was when private passages were cut.
_INLINE = re.compile(
    r"\$\$(?P<display>(?:\\[^`]|[^$`\\]){1,2000})\$\$"
    r"|(?<![A-Za-z\d$])\$(?![\s$])(?P<dollar>(?:\\[^`\n]|[^$`\\\n]){1,500})(?<![\s:/,(\[-])\$"
    r"(?![A-Za-z\d${(])"
    r"|\\\((?P<round>[^`]{1,500}?)\\\)"
)
_SURE = re.compile(r"\\[A-Za-z]|[=^]|_\{")
_PROSE = re.compile(r"[A-Za-z]{3} | [A-Za-z]{3}|[A-Z]{4}|[^\0-\u2e7f]|\*\*|https?:")
_BRACKETED = re.compile(r"[\d.,\s-]*|.*[A-Za-z]{3}.*|[ xX]")  # as in \[1\] and \(sic\)


def install(md: MarkdownIt) -> None:
    ends = ["paragraph", "reference", "blockquote", "list"]
    md.block.ruler.before("table", "maths", _block, {"alt": ends})
    md.inline.ruler.before("escape", "maths", _inline)


def _inline(state: StateInline, silent: bool) -> bool:
    found = state.src[state.pos] in "$\\" and _INLINE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    tex = found[found.lastgroup or 0]
    escaped = found["round"] and len(tex.strip()) > 1 and _BRACKETED.fullmatch(tex)
    if "](" in tex or "[[" in tex or (not _SURE.search(tex) and (escaped or _PROSE.search(tex))):
        return False
    if not silent:
        token = state.push("maths", "", 0)
        token.content, token.markup = tex, found[0][: 1 if found["dollar"] else 2]
        # To kramdown, $$ in a sentence is in the line.
        token.meta["display"] = bool(found["display"]) and state.env.get("dialect") != "jekyll"
    state.pos = found.end()
    return True


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It comes before the other rules, to which a line of `=` or `- b` is Markdown."""
    at = state.bMarks[start] + state.tShift[start]
    opener = state.src[at : at + 2]
    if opener not in _CLOSERS or state.is_code_block(start):
        return False
    lines = []
    for line in range(start, min(end, start + _LONGEST)):
        text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
        if not text or "`" in text or text.startswith("~~~"):
            return False
        tex, closer, rest = text[2 * (line == start) :].partition(_CLOSERS[opener])
        lines.append(tex)
        if closer:
            break
    tex = "\n".join(lines)
    if not closer or rest or not tex.strip():
        return False
    if opener != "$$" and lines[0] and not _SURE.search(tex):
        return False
    if not silent:
        token = state.push("maths_block", "", 0)
        token.content, token.markup, token.map = tex, opener, [start, line + 1]
        state.line = line + 1
    return True


def as_typed(content: str, opener: str) -> str:
    return opener + content + {"\\(": "\\)", **_CLOSERS}.get(opener, opener)
