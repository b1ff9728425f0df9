"""The element that shows a file in the page."""

from html import escape

from forklore.markup.prose import Ref
from forklore.site.addresses import href
from forklore.support.filetypes import IMAGES, PLAYERS


def is_image(address: str) -> bool:
    return address.lower().endswith(IMAGES)


def element(ref: Ref, address: str) -> str:
    """Nothing for a file that can only be linked to."""
    given = zip(("width", "height", "title"), (*ref.size, ref.title), strict=True)
    rest = "".join(f' {name}="{escape(str(value))}"' for name, value in given if value)
    if is_image(address):
        return f'<img src="{href(address)}" alt="{escape(ref.text)}"{rest} loading="lazy">'
    for tag, endings in PLAYERS.items():
        if address.lower().endswith(endings):
            rest += f' aria-label="{escape(ref.text)}"' if ref.text else ""
            return f'<{tag} src="{href(address)}"{rest} controls preload="metadata"></{tag}>'
    return ""
