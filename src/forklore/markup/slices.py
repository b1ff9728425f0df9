"""A section, a block or a run of turns, cut from HTML. Text is escaped, so every < starts a tag."""

import re

from forklore.markup.prose import SCOPE

_TAG = re.compile(r"<(/?)(\w+)[^>]*?(/?)>")
_VOID = ("br", "hr", "img", "input")
_NOTE = re.compile(f'href="#{SCOPE}fn\\.(\\d+)"')
_SECTION = re.compile(r'<section class="turn |(</section>)')
_RUN = re.compile(r"(?:turn-)?(\d{1,9}) ?\.\. ?#?(?:turn-)?(\d{1,9})")
_NOTES = '<ol class="footnotes">'


def part_of(html: str, anchor: str) -> str:
    """With the footnotes that it refers to. `html` must hold the anchor."""
    if run := run_of(anchor):
        part = "".join(turns_in(html)[run.start - 1 : run.stop - 1])
    else:
        part = _element(html, anchor)
    part = f"<ul>{part}</ul>" if part.startswith("<li") else part
    notes = (
        _element(html, f"fn.{number}").replace("<li", f'<li value="{number}"', 1)
        for number in dict.fromkeys(_NOTE.findall(part))
    )
    return part + (f"{_NOTES}{listed}</ol>" if (listed := "".join(notes)) else "")


def run_of(anchor: str) -> range:
    """The numbers of the turns that `turn-3..turn-7` names. None for any other anchor."""
    found = _RUN.fullmatch(anchor)
    return range(int(found[1]), int(found[2]) + 1) if found else range(0)


def turns_in(html: str) -> list[str]:
    """A chat's own, and not those that it quotes inside them."""
    turns, depth, start = [], 0, 0
    for tag in _SECTION.finditer(html):
        start = start if depth else tag.start()
        depth += -1 if tag[1] else 1
        turns += [] if depth else [html[start : tag.end()]]
    return turns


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
