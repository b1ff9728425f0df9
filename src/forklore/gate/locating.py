"""Which file a link means. Only files that no reader took are ever found, and they were listed
without following links: so no target can reach an entry's source, or leave the sources."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from forklore.doubts.metadata import in_path
from forklore.markup.prose import Ref
from forklore.model import Journal

_FOR_ATTACHMENTS = re.compile(
    r"[\W\d_]*(?:attachments?|assets?|images?|imgs?|pic(?:ture)?s|media|files|添付.*|画像)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Locator:
    journal: Journal

    def names(self, ref: Ref, source: str) -> Iterator[str]:
        """Best first. For a file that is not there, its place, which a static file may have."""
        sources = self.journal.sources
        for place in sources.places(ref.target, source, ref.wiki):
            yield self._files.get(place, place)
        if (folder := sources.folder_of(source)) and folder.dialect:
            found = self._namesakes(ref, source)
            yield from found if len(found) == 1 else ()

    def hint(self, ref: Ref, source: str) -> str:
        """A remedy for a link that leads to nothing, though a file has that name."""
        found, folder = self._namesakes(ref, source), self.journal.sources.folder_of(source)
        if len(found) > 1:
            return "Several files have that name: write the path of the one that is meant."
        if found and folder and not folder.dialect:
            return (
                "Write its path, or add `dialect: obsidian` to site/site.yaml to find it by name."
            )
        return ""

    def _namesakes(self, ref: Ref, source: str) -> list[str]:
        """The files of the link's own source whose paths end so. A folder for attachments at or
        above the note comes first, so that a namesake added elsewhere changes nothing."""
        sources, end = self.journal.sources, "/" + ref.target.partition("#")[0].casefold()
        own = sources.folder_of(source)
        found = [
            file
            for file in self._by_name.get(end.rpartition("/")[2], ())
            if sources.folder_of(file) is own
            and (place := sources.place_of(file)).casefold().endswith(end)
            and not any(in_path(place))
        ]
        home = source
        while found and home:
            home = posixpath.dirname(home)
            inside = (
                (f, f[len(home) :].lstrip("/")) for f in found if f.startswith(home and home + "/")
            )
            if near := [f for f, rest in inside if _FOR_ATTACHMENTS.fullmatch(rest.split("/")[0])]:
                return near
        return found

    @cached_property
    def _files(self) -> dict[str, str]:
        return {self.journal.sources.place_of(file): file for file in reversed(self.journal.files)}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for file in self.journal.files:
            found[file.rpartition("/")[2].casefold()].append(file)
        return found
