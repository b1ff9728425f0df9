"""What to take from a folder and what to leave, and the patterns that say so."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from posixpath import splitext

from forklore.problems import Problem
from forklore.scaffold.moving.survey import Survey, inner, lies_in, markdown, way_to
from forklore.sources import SourceFolder
from forklore.support.files import matcher
from forklore.support.filetypes import IMAGES_AND_PDF, PLAYERS

PICTURES = tuple(f"*{suffix}" for suffix in IMAGES_AND_PDF)
_INSTRUCTIONS = {"AGENTS", "CLAUDE", "CLAUDE.local", "GEMINI", "FORKLORE", "SKILL", "SOUL", "USER"}
_INSTRUCTIONS |= {"TOOLS", "IDENTITY", "HEARTBEAT", "MEMORY", "BOOT", "BOOTSTRAP"}
_PAPERWORK = ("LICENSE", "LICENCE", "CHANGELOG", "CONTRIBUTING", "CODE_OF_CONDUCT", "SECURITY")
# A site's own pages of these names are lists and forms, which Forklore makes itself.
MADE_HERE = ("index", "_index", "404", "search", "archive", "archives", "tags", "categories")
MADE_HERE_WHY = "Forklore makes such pages itself"
_CONFIG = re.compile(r"_?config[./]|hugo\.")  # which was read
_FEW_PAGES = 10  # more would crowd the menu


@dataclass
class Plan:
    """Paths are from the survey's top."""

    survey: Survey
    what: str  # as in "a Jekyll site"
    folders: list[SourceFolder] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)  # by the settings' keys, not yet checked
    left: dict[str, list[str]] = field(default_factory=dict)  # by reason; a folder ends with /
    problems: list[Problem] = field(default_factory=list)
    builder: str = ""  # the program that publishes this folder
    _gone: set[str] = field(default_factory=set)

    def leave(self, why: str, names: Iterable[str]) -> None:
        for name in names:
            if not self._is_left(name):
                self.left.setdefault(why, []).append(name)
                self._gone.add(name)

    def _is_left(self, name: str) -> bool:
        return not self._gone.isdisjoint(way_to(name))

    def kept(self, folder: str = ".") -> list[str]:
        return [name for name in self.survey.under(folder) if not self._is_left(name)]

    def leave_the_usual(self, folder: str = ".") -> None:
        """What is nobody's entry in a folder of any kind."""
        self.leave("drafts", self.folders_named("_drafts", within=folder))
        tools = (f"{name}/" for name in self.survey.tools if lies_in(name, folder))
        self.leave("made by tools", tools)
        stems = {name: stem(name) for name in markdown(self.survey.under(folder))}
        self.leave("an agent's instructions", (n for n in stems if is_instruction(n)))
        self.leave("a project's paperwork", (n for n in stems if stems[n] in _PAPERWORK))

    def take_recordings(self) -> None:
        """Where there are any. The build asks for their types once an entry embeds one."""
        playable = {f"*{ending}" for endings in PLAYERS.values() for ending in endings}
        for n, folder in enumerate(self.folders):
            if PICTURES[0] in folder.include:
                found = playable.intersection(map(_type_of, self.kept(folder.path)))
                self.folders[n] = replace(folder, include=(*folder.include, *sorted(found)))

    def other_types(self) -> Counter[str]:
        """Of the files that no source includes, and that are not left for a reason."""
        rest = [name for name in self.kept() if not (self.builder and _CONFIG.match(name))]
        for folder in self.folders:
            taken, path = matcher(folder.include or ["*"]), folder.path
            rest = [name for name in rest if not (lies_in(name, path) and taken(inner(name, path)))]
        return Counter(map(_type_of, rest))

    def leave_among_notes(self) -> tuple[str, ...]:
        """What tools keep beside a person's notes. Gives the patterns for files to come."""
        self.leave("credentials", self.folders_named("credentials", "secrets"))
        copies = self.folders_named("logseq/bak", "logseq/version-files")
        self.leave("Logseq's old versions", copies)
        graph = ("/logseq/",) * ("logseq/config.edn" in self.survey.files)
        return (*graph, "AGENTS.md", "CLAUDE.md", "GEMINI.md")

    def folders_named(self, *names: str, within: str = ".") -> list[str]:
        """At any depth."""
        pattern = re.compile(f"(?:.*?/)??(?:{'|'.join(map(re.escape, names))})/", re.IGNORECASE)
        found = (pattern.match(name) for name in self.survey.under(within))
        return list(dict.fromkeys(each[0] for each in found if each))

    def excludes(self, folder: str, *standing: str) -> tuple[str, ...]:
        """The `standing` patterns, which also hold for files to come, and all else that is left."""
        drafts = () if "_*" in standing else ("_drafts/",)
        patterns = list(dict.fromkeys((".*", *drafts, *filter(_is_pattern, standing))))
        covered = matcher(patterns)
        names = (name for names in self.left.values() for name in names)
        own = (inner(name, folder) for name in names if lies_in(name, folder))
        return (*patterns, *(exactly(name) for name in own if name and not covered(name)))


def stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


def _type_of(name: str) -> str:
    last = name.rpartition("/")[2]
    return f"*{suffix.lower()}" if (suffix := splitext(last)[1]) else last


def is_instruction(name: str) -> bool:
    return stem(name) in _INSTRUCTIONS and bool(markdown([name]))


def exactly(name: str) -> str:
    """A pattern for one path."""
    return "/" + re.sub(r"[][*?\\]|\s$", "?", name)


def writing(names: Sequence[str], pattern: str = "*") -> tuple[str, ...]:
    """Patterns for Markdown and the pictures that it shows."""
    long = any(name.lower().endswith(".markdown") for name in names)
    return (f"{pattern}.md", *[f"{pattern}.markdown"] * long, *PICTURES)


def pictures(names: Iterable[str]) -> list[str]:
    return list(filter(matcher(PICTURES), names))


def kind_of_pages(names: Iterable[str]) -> str:
    return "page" if len(markdown(names)) <= _FEW_PAGES else "note"


def _is_pattern(glob: str) -> bool:
    with suppress(ValueError, re.error):
        matcher([glob])
        return "\\" not in glob
    return False
