"""`==highlighted==` text. As with underscores, the signs do nothing inside a word: `a==b`."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

from forklore.markup.html import become

_SIGN = ord("=")


def install(md: MarkdownIt) -> None:
    md.inline.ruler.before("emphasis", "highlight", _signs)
    md.inline.ruler2.before("emphasis", "highlight", _pairs)


def _signs(state: StateInline, silent: bool) -> bool:
    at = state.pos
    if silent or not state.src.startswith("==", at, state.posMax):
        return False
    before, after = state.src[at - 1 : at], state.src[at + 2 : at + 3]
    scanned = state.scanDelims(at, not (before + after).isascii())
    state.push("text", "", 0).content = "=" * scanned.length
    if scanned.length == 2:
        opens, closes = scanned.can_open and after != ">", scanned.can_close and before != "<"
        state.delimiters.append(Delimiter(_SIGN, 0, len(state.tokens) - 1, -1, opens, closes))
    state.pos += scanned.length
    return True


def _pairs(state: StateInline) -> None:
    nested = (meta["delimiters"] for meta in state.tokens_meta if meta and "delimiters" in meta)
    for delimiters in (state.delimiters, *nested):
        for opener in delimiters:
            if opener.marker == _SIGN and opener.end >= 0:
                become(state.tokens[opener.token], "mark_open", "mark")
                become(state.tokens[delimiters[opener.end].token], "mark_close", "mark")
