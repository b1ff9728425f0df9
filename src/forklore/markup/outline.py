"""The blocks of a Markdown text, and its sections, as offsets."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from forklore.support.names import slugify

if TYPE_CHECKING:
    from markdown_it.token import Token

_CLOSING = re.compile(r"[ \t>]*:{3,}[ \t]*$", re.MULTILINE)
_MARKED_UP = re.compile(r"[\n&*<\[\\_`~]")
TOP = "_top"  # the anchor of what stands above the first heading


@dataclass(frozen=True, slots=True)
class Extent:
    kind: str  # the type of its token
    start: int
    end: int  # of its last line that is not empty
    depth: int
    heading: int  # its level, if it is one
    title: str


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and the text down to the next heading of any level, less a rule that parts them."""

    anchor: str
    title: str
    level: int  # 0 for TOP
    start: int
    end: int


@lru_cache(maxsize=16)
def blocks(text: str) -> tuple[Extent, ...]:
    from forklore.markup import plain  # late: a warm build may never need the parser
    from forklore.markup.parser import markdown

    parser = markdown()
    tokens: list[Token] = []
    parser.block.parse(text, parser, {}, tokens)
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    found = []
    for n, token in enumerate(tokens):
        if token.map:
            start, end = (starts[line] for line in token.map)
            level = int(token.tag[1]) if token.type == "heading_open" else 0
            title = tokens[n + 1].content if level else ""
            if _MARKED_UP.search(title):
                title = plain.inline_text(parser.parseInline(title)[0].children)
            if token.type == "box_open" and (closing := _CLOSING.match(text, end)):
                end = closing.end()
            end = start + len(text[start:end].rstrip())
            found.append(Extent(token.type, start, end, token.level, level, title))
    return tuple(found)


def sections(text: str) -> list[Section]:
    """A heading in a list, a quotation or a box starts none."""
    outer = [block for block in blocks(text) if not block.depth]
    rules = {block.end: block.start for block in outer if block.kind == "hr"}
    top = Extent("", 0, 0, 0, 0, "")
    found, seen = [], Counter[str]()
    for head, following in pairwise([top, *(block for block in outer if block.heading), None]):
        assert head
        own = text[head.start : following.start if following else None].rstrip()
        while (end := head.start + len(own)) in rules and own:
            own = text[head.start : rules[end]].rstrip()
        if own:
            anchor = (slugify(head.title) or "section") if head.heading else TOP
            seen[anchor] += 1
            anchor += f"--{seen[anchor]}" * (seen[anchor] > 1)
            start = head.start + own.rfind("\n", 0, len(own) - len(own.lstrip())) + 1
            found.append(Section(anchor, head.title, head.heading, start, end))
    return found
