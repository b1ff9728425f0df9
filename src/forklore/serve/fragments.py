"""The parts of the queue that are sent on their own: rows, and the entry that is open."""

from collections.abc import Iterable

import msgspec

from forklore.gate.parts import pieces
from forklore.serve.standing import Standing


class Fragments(msgspec.Struct, frozen=True):
    row: str
    item: str = ""


def fragments(standing: Standing, keys: Iterable[str], open_key: str) -> dict[str, Fragments]:
    """Keys that name no entry now are left out."""
    known, render = standing.view.entries, standing.renderer.fragment
    if open_key in known:
        standing = standing.focused([open_key])
    return {
        key: Fragments(
            render("_row.html", row=standing.row(key), live=True),
            _item(standing, key) if key == open_key else "",
        )
        for key in (*keys, open_key)
        if key in known
    }


def _item(standing: Standing, key: str) -> str:
    badges, entry = standing.badges, standing.decisions.journal.entries[key]
    badge = badges.badge(key)
    if badge.digest and not badge.address:
        badge = msgspec.structs.replace(badge, address=badges.address(entry))
    sections = pieces(entry) if badge.digest and not entry.is_record else []
    whole = entry.whole
    return standing.renderer.fragment(
        "_item.html",
        entry=standing.view.entries[key],
        body=badges.original(entry, "item"),
        badge=badge,
        details=filter(
            None, (whole.instance, whole.model, whole.summary, *whole.labels, *whole.addresses)
        ),
        sections=sections if len(sections) > 1 or entry.partial else [],
    )
