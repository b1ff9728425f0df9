"""What a public build would do to out/public, told from the files that are there now."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

from forklore.output.render import Renderer
from forklore.output.shown import Shown
from forklore.output.write import Rendered
from forklore.site.addresses import SEARCH_INDEX, file_of
from forklore.site.layout import RESERVED
from forklore.site.view import Card

_TIMELINE = re.compile(r"((?:sessions|days)/[^/]+/)(?:page/\d+/)?index\.html")
# No theme can leave this out of a page, and a file from site/static does not have it.
_MADE = b'http-equiv="Content-Security-Policy" content="default-src \'none\''
_NO_ENTRY = (b'<meta http-equiv="refresh"', b'<meta property="og:type" content="website">')
_Fate = Literal["added", "changed", "removed"]


@dataclass(frozen=True)
class Change:
    kind: Literal["entry", "record", "file"]
    title: str  # the old one if it is removed, and a file's name
    address: str  # from the site's root, with a record's anchor
    key: str = ""  # on the public site; unknown for what is removed


@dataclass(frozen=True)
class Changes:
    exists: bool  # whether there is a public site to compare with
    added: tuple[Change, ...]
    changed: tuple[Change, ...]
    removed: tuple[Change, ...]
    others: int  # further pages, feeds and built-in files that come, go or differ

    def __bool__(self) -> bool:
        """Whether any byte changes, outside the search index."""
        return bool(self.added or self.changed or self.removed or self.others)


def changes(root: Path, rendered: Rendered) -> Changes:
    """To be called before the site is written. Only the pages that differ are parsed."""
    folder, layout = os.fsencode(root / "out" / "public"), rendered.layout
    old, new = dict(_digests(folder)), rendered.digests
    differing = sorted(path for path in old.keys() | new.keys() if old.get(path) != new.get(path))
    pages = {file_of(page.address): page for page in layout.pages}
    files = {*layout.attachments, *(path for path, (_, own) in layout.theme.files.items() if own)}
    cards: dict[str, list[Card]] = defaultdict(list)
    for card in layout.view.entries.values():
        cards[file_of(card.url.partition("#")[0])].append(card)
    renderer = Renderer(layout.theme, layout.view.site)

    def before(path: str) -> bytes:
        return _bytes(folder + b"/" + path.encode()) if old.get(path) else b""

    def after(path: str) -> bytes:
        return renderer.render(pages[path].whole()) if path in pages else b""

    told: list[tuple[_Fate, Change]] = []
    timelines: dict[str, list[str]] = defaultdict(list)
    for path in differing:
        fate: _Fate = "changed" if path in old else "added"
        if path in files:
            told.append((fate, _file(path)))
        elif timeline := _TIMELINE.fullmatch(path):
            timelines[timeline[1]].append(path)
        elif path not in new:
            told += (("removed", change) for change in _gone(path, before(path)))
        elif path in cards and (
            path not in old or Shown(before(path)).entry() != Shown(after(path)).entry()
        ):
            told.append((fate, _change(cards[path][0])))
    for paths in timelines.values():
        told += _records(paths, cards, before, after)
    fates = ("added", "changed", "removed")
    added, changed, removed = (tuple(each for fate, each in told if fate == f) for f in fates)
    accounted = {file_of(change.address.partition("#")[0]) for _, change in told}
    return Changes(bool(old), added, changed, removed, len(set(differing) - accounted))


def _gone(path: str, data: bytes) -> Iterator[Change]:
    made = _MADE in data
    if made and not RESERVED.match(path) and not any(sign in data for sign in _NO_ENTRY):
        yield Change("entry", Shown(data).title() or path, path.removesuffix("index.html"))
    elif not (made or (path.endswith(".xml") and RESERVED.match(path) and path[:6] != "files/")):
        yield _file(path)


def _records(
    paths: list[str],
    cards: Mapping[str, list[Card]],
    before: Callable[[str], bytes],
    after: Callable[[str], bytes],
) -> Iterator[tuple[_Fate, Change]]:
    """Of one timeline. A record is the same one on whichever page it is, since pages fill up."""
    was = {
        anchor: (Change("record", title, f"{path.removesuffix('index.html')}#{anchor}"), content)
        for path in paths
        for anchor, title, content in Shown(before(path)).records()
    }
    marked = bool(was)
    for path in paths:
        now = {anchor: own for anchor, _, own in Shown(after(path)).records()} if marked else {}
        # Where a theme does not mark records, any on a page that differs may have changed.
        unknown: _Fate = "changed" if not marked and before(path) else "added"
        for card in cards.get(path, ()):
            if card.id not in was:
                yield unknown, _change(card)
            elif was.pop(card.id)[1] != now.get(card.id):
                yield "changed", _change(card)
    yield from (("removed", change) for change, _ in was.values())


def _change(card: Card) -> Change:
    return Change("record" if card.id else "entry", card.title, card.url, card.key)


def _file(path: str) -> Change:
    return Change("file", path.rpartition("/")[2], path)


def _digests(folder: bytes, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    """Names are read as UTF-8 whatever the locale, as they were written. No link is followed."""
    found = []
    with suppress(OSError):
        found = list(os.scandir(folder))
    for each in found:
        path = prefix + each.name.decode(errors="replace")
        if not each.is_dir(follow_symlinks=False):
            plain = each.is_file(follow_symlinks=False)
            yield path, sha256(_bytes(each.path)).digest() if plain else b""
        elif path + "/" != SEARCH_INDEX:
            yield from _digests(each.path, path + "/")


def _bytes(path: bytes) -> bytes:
    with suppress(OSError), open(path, "rb", buffering=0) as stream:
        return stream.read()
    return b""
