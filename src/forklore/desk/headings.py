"""KEY#HEADING: a section of an entry, or of a file that is split into one entry a section."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import takewhile

from forklore.gate.parts import Choosable, pieces
from forklore.model import Entry
from forklore.problems import Refusal, error, first_few
from forklore.support.names import slugify
from forklore.support.textfile import printable


def section_named(entries: Sequence[Entry], heading: str) -> tuple[Entry, tuple[str, ...]]:
    """The entry, and the anchors of that section and its subsections: none if it is the entry."""
    own = {entry.key: pieces(entry) for entry in entries}
    listed = [(entry, piece) for entry in entries for piece in own[entry.key]]
    # In a split file, the heading that starts an entry means that entry.
    sections = (e for e in entries if entries[1:] and e.part_of != e.name and own[e.key])
    heads = {(entry.key, own[entry.key][0].anchor) for entry in sections}
    entry, piece = _only(listed, heads, heading, entries[0])
    if (entry.key, piece.anchor) in heads:
        return entry, ()
    n = own[entry.key].index(piece)
    below = takewhile(lambda other: other.level > piece.level > 0, own[entry.key][n + 1 :])
    return entry, tuple(each.anchor for each in (piece, *below))


def _only(
    listed: list[tuple[Entry, Choosable]], heads: set[tuple[str, str]], heading: str, first: Entry
) -> tuple[Entry, Choosable]:
    """By its words, its anchor or its first words. Never a guess, since this publishes it."""
    written, slug = heading.strip(), slugify(heading)
    numbered = written.removesuffix("--1")  # the first of several has no number in its anchor
    found = (
        [(e, p) for e, p in listed if "--" in written and p.anchor == numbered]
        or [(e, p) for e, p in listed if slug and slugify(p.title) == slug]
        or [(e, p) for e, p in listed if p.anchor == written]
        or [(e, p) for e, p in listed if slug and slugify(p.title).startswith(f"{slug}-")]
    )
    if len(found) == 1:
        return found[0]
    twins = {(entry.key, piece.anchor.rpartition("--")[0]) for entry, piece in listed}

    def target(entry: Entry, piece: Choosable) -> str:
        own = (entry.key, piece.anchor)
        return f"`{entry.key}`" if own in heads else f"`{'#'.join(own)}{'--1' * (own in twins)}`"

    if found:
        first, names = found[0][0], [target(*each) for each in found]
        cause = f"{len(found):,} sections are headed `{printable(written)}`."
        code, remedy = "section-ambiguous", f"Name one: {first_few(names)}."
    else:
        targets = {piece.anchor: target(entry, piece) for entry, piece in listed}
        near = [anchor for anchor in targets if slug and slug in anchor]
        near = near or get_close_matches(slug, targets, n=1) or list(targets)
        cause = f"No section is headed `{printable(written)}`, so nothing was changed."
        remedy = f"Did you mean {first_few([targets[anchor] for anchor in near])}?"
        code, remedy = "no-section", remedy if near else "The entry has no text."
    raise Refusal(error(first.source, first.line, code, cause, remedy))
