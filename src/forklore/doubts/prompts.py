"""The private markers of a person's prompt. It is shown whole, so they are doubts and no more."""

import re
from collections.abc import Iterator

from forklore.doubts.text import markers
from forklore.markup.code import outside_code
from forklore.markup.passages import MARKER, scan

SHOWN_WHOLE = " A prompt is shown whole, marker and all; `forklore cut` takes text out."
_PERCENTS = re.compile("%%|％％")
# What stands before a doubled per cent sign in a format string or a shell's ${name%%.*}
_ESCAPED = re.compile(r"(?:\d|%[-+#.\d]*l{0,2}[a-z]|\$\{\w+)\Z")
_CELL_MAGIC = re.compile(
    r"^[ \t]*%%(?:time|timeit|bash|sh|capture|writefile|script|sql|html|javascript|cython)\b(?!%%)",
    re.MULTILINE,
)
_MOST = 20


def prompt_markers(text: str) -> list[str]:
    """In order, as written. What they enclose is not quoted, since messages reach logs."""
    # A literal %% could pair with another, and hide the markers between them.
    passages, ambiguities = scan(_PERCENTS.sub("xx", text))
    starts = [*(each.start for each in passages), *(each.at for each in ambiguities if each.grave)]
    found = [(at, _opener(text, at)) for at in sorted(starts)[:_MOST]]
    found += (*_percents(text), *((each.at, each.written) for each in markers(text)))
    return [written for _, written in sorted(found)]


def _opener(text: str, at: int) -> str:
    found = MARKER.search(text, at)
    return " ".join(found[0].split()[:3]) if found else "%%"


def _percents(text: str) -> Iterator[tuple[int, str]]:
    """A comment takes two, of which at least one has no other meaning."""
    signs = outside_code(_PERCENTS, text)
    magic = {found.start() + found[0].index("%") for found in _CELL_MAGIC.finditer(text)}
    for sign in signs if signs[1:] else ():
        at = sign.start()
        if at not in magic and not _ESCAPED.search(text, max(0, at - 40), at):
            yield at, sign[0]
            return
