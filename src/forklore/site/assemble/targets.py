"""Finding what a link's target means, among the things that this site holds and no others."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from forklore.site.member import Member
from forklore.site.view import Card, Link
from forklore.support.names import suffixes

_ENDING = re.compile(r"(?:/index\.html|\.(?:md|markdown|txt|log|html))$", re.IGNORECASE)


def file_names(target: str, source: str, wiki: bool) -> Iterator[str]:
    """The names in the journal that a target in `source` could stand for, best first."""
    path = unicodedata.normalize("NFC", target).replace("\\", "/")
    for each in dict.fromkeys((path, re.split("[#?]", path)[0])):
        if each.startswith("/"):
            yield posixpath.normpath("content/" + each[1:].removeprefix("content/"))
        elif each:
            beside = posixpath.normpath(f"{posixpath.dirname(source)}/{each}")
            yield from (posixpath.normpath("content/" + each), beside) if wiki else (beside,)


class Targets:
    def __init__(
        self, members: Sequence[Member], entries: Mapping[str, Card], pages: Mapping[str, Link]
    ) -> None:
        """`pages` holds sessions, authors and lists, by the path that an author would write."""
        self._entries, self._pages = entries, pages
        self._keys: dict[str, str] = {}  # by a name under content/
        names = [member.written.name for member in members]
        for member, name, suffix in zip(members, names, suffixes(names), strict=True):
            self._keys[name + suffix] = member.key
        for member in members:
            self._keys.setdefault(member.written.source.removeprefix("content/"), member.key)
            if not member.is_record:
                self._keys.setdefault(entries[member.key].url.rstrip("/"), member.key)
        own = [(m.written.name.rpartition("/")[2], m.key) for m in members if not m.is_record]
        counts = Counter(name for name, _ in own)
        self._short = {name: key for name, key in own if counts[name] == 1}

    def entry(self, target: str, source: str, wiki: bool = True) -> Card | None:
        for path in file_names(target, source, wiki):
            folder, _, name = path.partition("/")
            key = self._keys.get(name) or self._keys.get(_ENDING.sub("", name))
            if key and folder == "content":
                return self._entries[key]
        short = _ENDING.sub("", unicodedata.normalize("NFC", target.partition("#")[0]))
        return self._entries[self._short[short]] if wiki and short in self._short else None

    def page(self, target: str, wiki: bool) -> Link | None:
        path = re.sub("^(session|author|tag):", r"\1s/", target.partition("#")[0]).strip("/")
        found = self._pages.get(path) or self._pages.get(path.casefold())
        return found or (self._pages.get(f"sessions/{path}") if wiki else None)
