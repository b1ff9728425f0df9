"""What assembly starts from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from forklore.markup.prose import Prose
from forklore.model import Entry
from forklore.settings import Settings
from forklore.support.packing import Compact


class Draft(Compact, frozen=True):
    """Every piece of an entry's text in the form that one site shows."""

    name: str
    slug: str
    session: str
    id: str
    title: str
    summary: str
    excerpt: str
    author: str
    instance: str
    model: str
    tags: tuple[str, ...]
    lang: str
    prose: Prose


class Item(Compact, frozen=True):
    """`entry` gives identity, time and structure. Text is only ever taken from `draft`."""

    entry: Entry
    draft: Draft
    key: str  # as this site shows it
    parent: str | None  # the key of another item, START, or a key that is missing
    session_title: str = ""
    displaced: bool = False  # its address was taken, so it takes the next free one


@dataclass(frozen=True)
class Stock:
    """What a site has besides its entries."""

    settings: Settings
    words: Mapping[str, str]
    search: bool
    files: Mapping[
        str, str
    ]  # an attachment's name in the journal, or a static file's, to its address
    hide_text: Callable[[str], str] = str
    hide_name: Callable[[str], str] = str


def chronological(entry: Entry, draft: Draft) -> tuple[float, int, str, bytes]:
    """A sort key. Ties are broken by what is shown, so that order says nothing of hidden text."""
    time = entry.time
    redacted = draft.name != entry.name and not entry.is_record
    return (
        time.timestamp() if time else float("-inf"),
        entry.ordinal,
        "" if entry.is_record else draft.name,
        draft.title.encode() + draft.prose.html if redacted else b"",
    )
