"""Showing the owner, in place, what the public will not see.

The notes travel through the parser as noncharacters, which journal text never holds.
"""

import re
from collections.abc import Sequence

from forklore.markup.passages import Passage
from forklore.markup.prose import PRIVATE_BOX, WORD

_HIDDEN = re.compile("\ufdd2([^\ufdd3]*)\ufdd3([^\ufdd4]*)\ufdd4")
ANY = re.compile("\ufdd2[^\ufdd3]*\ufdd3|[\ufdd4-\ufdd6]")
_FENCE = ":" * 12


def hidden(text: str, rule: str) -> str:
    return f"\ufdd2{rule}\ufdd3{text}\ufdd4"


def with_passages(text: str, passages: Sequence[Passage]) -> str:
    parts, at = [], 0
    for passage in passages:
        before, inner = text[at : passage.start], text[passage.first : passage.last]
        at = passage.end
        edges = text[passage.start - 1 : passage.start] + text[at : at + 1]
        if not edges.strip("\n"):  # it has its lines to itself
            inner = inner.strip("\n")
            parts.append(f"{before}{_FENCE} {PRIVATE_BOX}\n{inner}\n{_FENCE}")
        else:
            parts.append(f"{before}\ufdd5{' '.join(inner.split())}\ufdd6")
    return "".join(parts) + text[at:]


def to_html(escaped: str) -> str:
    marked = _HIDDEN.sub(r'<mark class="redacted" data-rule="\1">\2</mark>', escaped)
    opening = f'<span class="withheld" data-label="{WORD}private_passage{WORD}">'
    return marked.replace("\ufdd5", opening).replace("\ufdd6", "</span>")
