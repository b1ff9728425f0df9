"""One section or block of rendered HTML, for quoting. Text is escaped, so every < starts a tag."""

import re

from forklore.markup.prose import SCOPE

_TAG = re.compile(r"<(/?)(\w+)[^>]*?(/?)>")
_VOID = ("br", "hr", "img", "input")
_NOTE = re.compile(f'href="#{SCOPE}fn\\.(\\d+)"')
_NOTES = '<ol class="footnotes">'


def part_of(html: str, anchor: str) -> str:
    """With the footnotes that it refers to. `html` must hold the anchor."""
    part = _element(html, anchor)
    part = f"<ul>{part}</ul>" if part.startswith("<li") else part
    notes = (
        _element(html, f"fn.{number}").replace("<li", f'<li value="{number}"', 1)
        for number in dict.fromkeys(_NOTE.findall(part))
    )
    return part + (f"{_NOTES}{listed}</ol>" if (listed := "".join(notes)) else "")


def _element(html: str, anchor: str) -> str:
    """A heading's runs on to the next heading of its rank."""
    start = html.rindex("<", 0, html.index(f' id="{SCOPE}{anchor}"'))
    rank = found[1] if (found := re.compile(r"<(h\d)").match(html, start)) else ""
    depth = 0
    for tag in _TAG.finditer(html, start):
        follows = not depth and tag.start() > start
        next_section = tag[0] == _NOTES or "h1" <= tag[2] <= rank
        if follows and (tag[1] or next_section or not rank):
            return html[start : tag.start()]
        depth += -1 if tag[1] else not (tag[3] or tag[2] in _VOID)
        if not depth and not rank:
            return html[start : tag.end()]
    return html[start:]
