"""Markdown of which a page does not show all that was typed."""

import re

UNSEEN = re.compile(
    r"\]\("  # a link or a picture
    r"|^[^A-Za-z\n\[]{0,40}\[[^\[\]]{1,1000}\]:"  # the definition of a link or a footnote
    r"""|\[\[(?!["'])(?=[^\[\]|\n]{1,500}(?:\||\]\]))"""  # a wiki link, but not df[["a"]]
    r"|<[A-Za-z]+\d?\s[^<>=]{0,2000}="  # an attribute
    r"|(?:```|~~~) ?(?i:mermaid|math)\b",  # a drawing, with its comments
    re.MULTILINE,
)
