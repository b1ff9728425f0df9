"""Which file a link means. Only files that no reader took are ever found, and they were listed
without following links: so no target can reach an entry's source, or leave the sources."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from posixpath import commonprefix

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
        found = self._namesakes(ref, source) if self._goes_by_name(ref, source) else []
        if meant := self._meant(found, source):
            yield meant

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

    def guess(self, ref: Ref, source: str) -> str:
        """The file that a bare name finds, if it was chosen among several."""
        found = self._namesakes(ref, source) if self._goes_by_name(ref, source) else []
        places = self.journal.sources.places(ref.target, source, ref.wiki)
        if len(found) < 2 or any(place in self._files for place in places):
            return ""
        return self._meant(found, source)

    def _goes_by_name(self, ref: Ref, source: str) -> bool:
        """Only where its author could expect it: elsewhere a namesake is another entry's."""
        folder = self.journal.sources.folder_of(source)
        dialect = folder.dialect if folder else ""
        in_brackets = ref.wiki and ref.kind != "cover"
        return ref.kind != "default_cover" and bool(
            dialect == "obsidian" or (dialect and in_brackets)
        )

    def _namesakes(self, ref: Ref, source: str) -> list[str]:
        """The files of the link's own source whose paths end so."""
        sources, end = self.journal.sources, "/" + ref.target.partition("#")[0].casefold()
        own = sources.folder_of(source)
        return [
            file
            for file in self._by_name.get(end.rpartition("/")[2], ())
            if sources.folder_of(file) is own
            and (place := sources.place_of(file)).casefold().endswith(end)
            and not any(in_path(place))
        ]

    def _meant(self, namesakes: list[str], source: str) -> str:
        """Of several, only those near the note count, so that a namesake added
        elsewhere changes nothing. If two are near, either could be the newcomer."""
        if len(namesakes) < 2:
            return namesakes[0] if namesakes else ""
        folder = self.journal.sources.folder_of(source)
        top = folder.prefix if folder else ""
        home = source.removeprefix(top).split("/")[:-1]
        near, shared = [], []
        for file in namesakes:
            parts = file.removeprefix(top).split("/")[:-1]
            common = len(commonprefix([home, parts]))
            if any(map(_FOR_ATTACHMENTS.fullmatch, parts[common : common + 1])):
                shared.append(file)
            elif home and common == len(home):
                near.append(file)
        return shared[0] if len(shared) == 1 and not near else ""

    @cached_property
    def _files(self) -> dict[str, str]:
        return {self.journal.sources.place_of(file): file for file in reversed(self.journal.files)}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for file in self.journal.files:
            found[file.rpartition("/")[2].casefold()].append(file)
        return found
