"""The pages on which the owner works. The server makes the same ones anew, with buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from forklore.gate.names import Name
from forklore.output.changes import Changes
from forklore.problems import Problem, errors
from forklore.review.masks import MaskGroup
from forklore.site.pages.page import Page
from forklore.site.view import View

NAMES, MASKS, NEXT = "_review/names/", "_review/masks/", "_review/next/"
_NAMES_SHOWN = 300
_ENTRIES_OF_A_NAME = 3
_MASKS_SHOWN = 100  # texts of a rule, and places of a text
_CHANGES_SHOWN = 500


@dataclass(frozen=True)
class Ahead:
    """What the next public build would do."""

    changes: Changes | None  # None if it has just run, or cannot be worked out
    problems: Sequence[Problem]  # all of the journal's, with the audit's


def names_page(view: View, names: Sequence[Name] | None) -> Page:
    """`names` is None if they were not looked for."""
    shown = [
        (name, [view.entries[key] for key in name.entries[:_ENTRIES_OF_A_NAME]])
        for name in (names or ())[:_NAMES_SHOWN]
    ]
    context: dict[str, object] = {"names": None if names is None else shown, "live": False}
    context["rest"] = len(names or ()) - len(shown)
    return Page(NAMES, "_names.html", view.words["names"], context, weight=200_000)


def masks_page(view: View, groups: Sequence[MaskGroup]) -> Page:
    texts = (text for group in groups for text in group.texts[:_MASKS_SHOWN])
    urls = {p.key: view.entries[p.key].url for text in texts for p in text.places[:_MASKS_SHOWN]}
    context = {"groups": groups, "urls": urls, "most": _MASKS_SHOWN, "live": False}
    return Page(MASKS, "_masks.html", view.words["masks"], context, weight=200_000)


def next_page(view: View, ahead: Ahead, keys: Mapping[str, str]) -> Page:
    """`keys` leads from each key of the public site to the journal's."""
    changes = ahead.changes
    listed = (*changes.added[:_CHANGES_SHOWN], *changes.changed[:_CHANGES_SHOWN]) if changes else ()
    urls = {each.key: view.entries[keys[each.key]].url for each in listed if each.key}
    context = {
        "changes": changes,
        "urls": urls,
        "most": _CHANGES_SHOWN,
        "errors": errors(ahead.problems),
        "behind": False,
        "live": False,
    }
    return Page(NEXT, "_next.html", view.words["next_build"], context, weight=100_000)
