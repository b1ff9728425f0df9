"""The place on an entry's page that a #fragment names."""

import re
from collections.abc import Callable

from forklore.markup.locate import letters
from forklore.markup.prose import BLOCK, SCOPE, Rendition
from forklore.markup.slices import run_of
from forklore.support.names import slugify


def anchor(shown: Rendition, fragment: str, hide: Callable[[str], str]) -> str | None:
    """An id, taken from the page and not from the link. Nothing for the top, and None if there is
    no such place. Tools differ in how they spell a heading's id, but keep its letters."""
    if run := run_of(fragment):
        ends = (f' id="{SCOPE}turn-{n}"'.encode() for n in (run[0], run[-1]))
        return (
            f"turn-{run[0]}..turn-{run[-1]}"
            if all(e in shown.prose.html.utf8 for e in ends)
            else None
        )
    for each in dict.fromkeys((fragment, fragment.rpartition("#")[2])):  # [[a#Heading#Below it]]
        wanted = slugify(hide(each).replace("█", "x"))
        ids = [BLOCK + wanted] if each.startswith("^") else [each.lower(), wanted, BLOCK + wanted]
        if again := re.fullmatch(r"(.+)-(\d{1,3})", wanted):  # other tools count repeats from 1
            ids.append(f"{again[1]}--{int(again[2]) + 1}")
        html = shown.prose.html.utf8
        if found := next((id_ for id_ in ids if f' id="{SCOPE}{id_}"'.encode() in html), ""):
            return found
        bare = "" if each.startswith("^") else letters(wanted)
        for heading in shown.prose.headings if bare else ():
            if bare in (letters(heading.title.replace("█", "x")), letters(heading.id)):
                return heading.id
        if each in ("", "top") or (bare and bare in map(letters, (shown.title, shown.prose.title))):
            return ""
    return None


def title_at(shown: Rendition, id_: str) -> str:
    return next((each.title for each in shown.prose.headings if each.id == id_), shown.title)
