"""`::: name` blocks. In `compare` and `feeling`, `---` lines part the block into columns."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from forklore.markup import chat
from forklore.markup.prose import PRIVATE_BOX

_OPENING = re.compile(r"(:{3,})[ \t]*([\w\ufdd5]+)[ \t]*(.*)")
_CLOSING = re.compile(r"(:{3,})\s*")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_RULE = re.compile(r"-{3,}\s*")
_PARTED = ("compare", "feeling")
STYLED = (*_PARTED, "chat")


def install(md: MarkdownIt) -> None:
    ends = ["paragraph", "reference", "blockquote", "list"]
    md.block.ruler.before("table", "box", _box, {"alt": ends})


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith(":::", state.bMarks[start] + state.tShift[start]):
        return False
    opening = _OPENING.fullmatch(_text(state, start))
    if not opening or state.is_code_block(start):
        return False
    if silent:
        return True
    name = opening[2].lower()
    last, rules, headings = _extent(state, start, end, len(opening[1]))
    box = state.push("box_open", "div", 1)
    box.info, box.map = name, [start, last]
    if name not in _PARTED:
        parts = [(start + 1, last)]
    elif name == "compare" and not rules and len(headings) > 1:
        parts = list(pairwise([start + 1, *headings[1:], last]))
    else:
        parts = [(a + 1, b) for a, b in pairwise([start, *rules, last])]
    # A block of another name has no look of its own, so its name is shown as its caption.
    known = name in STYLED or name.startswith(PRIVATE_BOX)
    caption = opening[3] if known else opening.string[opening.start(2) :]
    if caption:
        state.push("caption_open", "p", 1).attrs["class"] = "caption"
        inline = state.push("inline", "", 0)
        inline.content, inline.map = caption, [start, start + 1]
        state.push("caption_close", "p", -1)
    line_max = state.lineMax
    for number, (first, stop) in enumerate(parts):
        part = state.push("part_open", "div", 1)
        part.info, part.map = name, [first, stop]
        part.meta = {"number": number, "headed": bool(headings) and not rules}
        state.lineMax = stop
        if name == "chat" and "record" in state.env:  # only for show
            chat.tokenize_dialogue(state, first, stop)
        else:
            state.md.block.tokenize(state, first, stop)
        state.push("part_close", "div", -1)
    state.lineMax = line_max
    state.push("box_close", "div", -1)
    closed = last < end and _CLOSING.fullmatch(_text(state, last))
    state.line = last + 1 if closed else last
    return True


def _extent(
    state: StateBlock, start: int, end: int, width: int
) -> tuple[int, list[int], list[int]]:
    """The block's closing line, its own `---` lines, and its own highest headings."""
    rules: list[int] = []
    headings: dict[int, list[int]] = {}
    widths, fence = [width], ""
    for line in range(start + 1, end + 1):
        text = _text(state, line) if line < end else ""
        if line == end or (text and state.sCount[line] < state.blkIndent):
            break
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0] + " ") else fence
        elif found := _FENCE.match(text):
            fence = found[0]
        elif found := _OPENING.fullmatch(text):
            widths.append(len(found[1]))
        elif (found := _CLOSING.fullmatch(text)) and len(found[1]) >= widths[-1]:
            widths.pop()
            if not widths:
                break
        elif len(widths) == 1 and _RULE.fullmatch(text):
            rules.append(line)
        elif len(widths) == 1 and (found := re.match("#+ ", text)):
            headings.setdefault(len(found[0]), []).append(line)
    return line, rules, headings[min(headings)] if headings else []
