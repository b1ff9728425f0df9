"""In a chat, and in a `::: chat` block, `ユーザー: …` and `**Claude:** …` start turns."""

import re
from collections import Counter
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from forklore.markup.prose import Remark

_NAME = r"\w[\w.・-]{0,23}(?: [\w.()-]{1,12}){0,2}"
_INDENTED_LABEL = re.compile(
    rf"(?:\*\*({_NAME})(?:[:：]\*\*|\*\*[:：])|({_NAME})(?:：|:(?!//|\d)))[ \t　]*"
)
_LABEL = re.compile(f"^{_INDENTED_LABEL.pattern}", re.MULTILINE)
_ROLE = re.compile(
    r"(user|human|assistant|ai|you|me|私)"
    r"|.*(claude|gpt|gemini|クロード|ユーザー?|アシスタント)[\w. -]*",
    re.IGNORECASE,
)
_STATE = ("speakers", "turns", "turn_level")
_NOT_PEOPLE = frozenset({"note", "example", "warning", "tip", "注", "例", "注意", "補足"})


def speakers_in(text: str, author: str) -> frozenset[str]:
    """A label is a speaker if it is a known role, the author, one of the first two, or recurs."""
    counts = Counter(a or b for a, b in _LABEL.findall(text) if (a or b).lower() not in _NOT_PEOPLE)
    sure = {name for name, n in counts.items() if n > 1 or name == author or _ROLE.fullmatch(name)}
    return frozenset(sure if len(sure) > 1 else sure.union(list(counts)[:2]))


def tokenize_dialogue(state: StateBlock, first: int, stop: int) -> None:
    """In `::: chat`, any name in bold is a speaker, and any at all if each line has one."""
    text = dedent(state.getLines(first, stop, state.blkIndent, False))
    labels = _LABEL.findall(text)
    terse = len(labels) == sum(bool(line.strip()) for line in text.split("\n"))
    speakers = speakers_in(text, "") | {bold or name for bold, name in labels if bold or terse}
    if not speakers:
        cause = "This chat block names no speaker, so it is shown as plain text."
        remedy = "Start each turn on a line of its own, as `Name: words`."
        state.env["remarks"].append(Remark(first - 1, False, "chat", cause, remedy))
    outer = {name: state.env.get(name) for name in _STATE}
    state.env.update(speakers=speakers, turns=[], turn_level=state.level)
    state.md.block.tokenize(state, first, stop)
    _close_last(state)
    state.env.update(outer)


def install(md: MarkdownIt) -> None:
    ends = ["paragraph", "reference", "blockquote", "list"]
    md.block.ruler.before("table", "turn", _turn, {"alt": ends})
    md.core.ruler.after("block", "turn_end", _close_last)


def _turn(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    level = state.env.get("turn_level") or 0
    if not state.env.get("speakers") or (state.level != level and not silent):
        return False
    pattern, indent = (_INDENTED_LABEL, state.tShift[line]) if level else (_LABEL, 0)
    label = pattern.match(state.src, state.bMarks[line] + indent, state.eMarks[line])
    name = label and (label[1] or label[2])
    if not label or name not in state.env["speakers"]:
        if name and level and state.level <= level + 1 and name.lower() not in _NOT_PEOPLE:
            _left_in_its_turn(state, line)
        return False
    if silent:
        return True
    _close_last(state)
    turns = state.env["turns"] = state.env.get("turns") or []
    turns.append(name)
    # Sides go by order of appearance, so that no class is named after a speaker.
    side = "first" if name == turns[0] else "other"
    state.tokens.append(Token("turn_open", _tag(state), 1, info=side, meta={"number": len(turns)}))
    state.push("speaker_open", "p", 1).attrs["class"] = "speaker"
    inline = state.push("inline", "", 0)
    inline.content, inline.map = str(name), [line, line + 1]
    state.push("speaker_close", "p", -1)
    state.bMarks[line], state.tShift[line], state.line = label.end(), 0, line + 1
    return state.isEmpty(line) or paragraph(state, line, end, False)


def _left_in_its_turn(state: StateBlock, line: int) -> None:
    cause = "This line of a chat block begins like a turn, and is shown as part of the one above."
    remedy = "Write `**Name:**` for a speaker, or else `\\:` for the colon."
    if (remark := Remark(line, False, "chat", cause, remedy)) not in state.env["remarks"]:
        state.env["remarks"].append(remark)


def _tag(state: StateBlock | StateCore) -> str:
    """Only a chat's own turns are sections, which have numbers to be quoted by."""
    return "div" if state.env.get("turn_level") else "section"


def _close_last(state: StateBlock | StateCore) -> None:
    if state.env.get("turns"):
        state.tokens.append(Token("turn_close", _tag(state), -1, block=True))
