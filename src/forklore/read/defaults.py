"""What the settings fill in where an entry says nothing."""

from msgspec.structs import replace

from forklore.model import Entry
from forklore.settings import Settings
from forklore.sources import SourceFolder


def with_defaults(entry: Entry, folder: SourceFolder, settings: Settings) -> Entry:
    """A person's turn gets no byline and no model of an agent's."""
    filled = {"lang": folder.lang}
    if not entry.human:
        writer = entry.author or folder.author
        known = settings.authors.get(settings.author_id(writer)) if writer else None
        filled["author"] = folder.author
        if not (known and known.human):
            # A source's model is that of its own author, and not of a guest who has another.
            own = known.model if known else ""
            filled["model"] = (
                (folder.model or own) if writer == folder.author else (own or folder.model)
            )
    new = {name: value for name, value in filled.items() if value and not getattr(entry, name)}
    if not new:
        return entry
    return replace(entry, **new, unfilled=(*entry.unfilled, *((name, "") for name in new)))
