"""The folders that a journal is read from, and what a path written in one of them can mean.

A file has two names. Its `file` is the way to it from the journal, as in ../site/_posts/a.md, and
is what messages show. Its `place` is where it would lie in content/, as in content/blog/a.md, and
is what keys, addresses and approvals are made of: so moving a source changes none of them.
"""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

CONTENT = "content"
KINDS = ("diary", "note", "article", "chat", "page", "state")
DIALECTS = ("plain", "jekyll", "hugo", "obsidian")
# Hugo serves what lies in these from the site's root.
_HUGO_ROOTS = ("static", "assets")


@dataclass(frozen=True)
class SourceFolder:
    """content/, or one of the settings' `sources`."""

    name: str = ""  # starts each key; content/ has none
    path: str = CONTENT  # from the journal, normalised
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    kind: str = ""
    author: str = ""
    model: str = ""
    lang: str = ""
    # Without one, other tools' keys are not read, so that upgrading publishes nothing new.
    dialect: str = ""
    permalink: str = ""
    image: str = ""
    url: str = ""  # the site's, if there is a dialect: an old site names its own pictures in full

    @property
    def prefix(self) -> str:
        """Of its files."""
        return "" if self.path == "." else self.path + "/"

    @property
    def top(self) -> str:
        """The prefix of its files' places."""
        return f"{CONTENT}/{self.name}/" if self.name else f"{CONTENT}/"

    def holds(self, file: str) -> bool:
        return file.startswith(self.prefix) and not file.startswith(self.prefix + "../")

    def place_of(self, file: str) -> str:
        return self.top + file.removeprefix(self.prefix)


@dataclass(frozen=True)
class Sources:
    folders: tuple[SourceFolder, ...] = (SourceFolder(),)  # content/ comes first
    base: str = "/"  # the path of the site's `url`

    def folder_of(self, file: str) -> SourceFolder | None:
        """Of two that lie one inside the other, the inner."""
        holders = (folder for folder in self.folders if folder.holds(file))
        return max(holders, key=lambda folder: len(folder.prefix), default=None)

    def place_of(self, file: str) -> str:
        """Nothing for a path outside every source."""
        folder = self.folder_of(file)
        return folder.place_of(file) if folder else ""

    def from_root(self, path: str) -> list[str]:
        """What a path that starts with a slash may be, from the site's root."""
        return list(
            dict.fromkeys((path[1:], (path + "/").removeprefix(self.base)[:-1].lstrip("/")))
        )

    def places(self, target: str, file: str, wiki: bool) -> Iterator[str]:
        """The places that a link's target in `file` could stand for, best first."""
        own = self.folder_of(file) or self.folders[0]
        path = unicodedata.normalize("NFC", target).replace("\\", "/")
        for each in filter(None, dict.fromkeys((path, re.split("[#?]", path)[0]))):
            if each.startswith("/"):
                for inner in filter(None, self.from_root(each)):
                    yield from _rooted(own, inner.removeprefix(f"{CONTENT}/"), anywhere=True)
                    yield from self._on_disk(inner) if own.dialect else ()
                continue
            if wiki:
                yield from _rooted(own, each, anywhere="/" in each)
            if beside := self.place_of(_joined(file, "..", each)):
                yield beside
            if own.dialect == "hugo" and (below := self.place_of(_joined(file, each))):
                yield below  # as from its page, which is a folder
            if own.dialect and not wiki and not each.startswith("."):
                yield from _rooted(own, each, anywhere=False)

    def _on_disk(self, path: str) -> Iterator[str]:
        """An old site's /posts/a.png lies in its folder `posts`, whatever that source is called."""
        first, _, rest = path.partition("/")
        for folder in self.folders[1:]:
            if rest and posixpath.basename(folder.path) == first:
                yield from _rooted(folder, rest, anywhere=False)


def _joined(*parts: str) -> str:
    return posixpath.normpath(posixpath.join(*parts))


def _rooted(own: SourceFolder, path: str, anywhere: bool) -> Iterator[str]:
    tops = [own.top, *[f"{CONTENT}/"] * anywhere]
    tops += [f"{CONTENT}/{name}/" for name in _HUGO_ROOTS if own.dialect == "hugo"]
    for top in dict.fromkeys(tops):
        if f"{(place := posixpath.normpath(top + path))}/".startswith(top):
            yield place
