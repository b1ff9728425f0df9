"""An entry's address, its old ones and its cover, made from its redacted words."""

import posixpath
from collections.abc import Callable, Iterator

from forklore import permalinks
from forklore.markup.prose import Ref, Rendition, Route
from forklore.model import Entry

Hide = Callable[[str], str]


def route(entry: Entry, shown: Rendition, hide: Hide) -> Route | None:
    """An old address that holds a hidden term gets no redirect: masked, it was never anyone's."""
    placement = entry.placement
    if not (placement.pattern or placement.redirects):
        return None
    names = (hide(placement.path), shown.slug, shown.title.replace("█", "x"), shown.categories)
    filled = permalinks.with_names(hide(placement.pattern), entry.dialect, *names)
    address = permalinks.address(hide(permalinks.address(filled.replace("█", "x"))))
    own = (placement.path, entry.slug, entry.title or shown.title, entry.categories)
    wanted = permalinks.address(permalinks.with_names(placement.pattern, entry.dialect, *own))
    beside = posixpath.dirname(address.rstrip("/"))
    old = (posixpath.normpath(posixpath.join("/", beside, each)) for each in placement.redirects)
    pairs = zip(placement.redirects, map(permalinks.address, old), strict=True)
    redirects = tuple(new for given, new in pairs if (hide(given), hide(new)) == (given, new))
    return Route(address, address != wanted, redirects)


def cover(entry: Entry, untouched: bool, hide: Hide) -> Iterator[Ref]:
    """A card that is found by a pattern is likely to show the title and the summary as written,
    so it is used only if those are `untouched`."""
    placement = entry.placement
    if image := placement.image:
        if "//" not in image or hide(image) == image:
            yield Ref("cover", image, entry.line, wiki=True)
    elif placement.image_pattern and untouched:
        names = (placement.path, entry.slug, entry.title, entry.categories)
        image = permalinks.with_names(placement.image_pattern, entry.dialect, *names)
        yield Ref("default_cover", posixpath.normpath("/" + image.lstrip("/")), entry.line)
