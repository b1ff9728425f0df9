"""Every file of every source, offered to the readers and gathered into a Journal."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from forklore.doubts.metadata import in_path
from forklore.model import Entry, Journal
from forklore.problems import Problem, Refusal
from forklore.read import conversations, joining, log_syntax, markdown
from forklore.read.defaults import with_defaults
from forklore.read.frontmatter import open_document
from forklore.read.listing import Listed, list_files
from forklore.read.log import records
from forklore.read.reach import examine_file
from forklore.read.source import Reading, Source, suffix_of
from forklore.settings import Settings
from forklore.support import limits
from forklore.support.cache import Cache
from forklore.support.packing import Compact
from forklore.support.textfile import too_large, unreadable

# Each reader, and the files that it wants. The first to recognise a text file takes it.
TEXT_FORMATS = {records.read: log_syntax.SUFFIXES, markdown.read: markdown.SUFFIXES}
_READ = (
    *(suffix for suffixes in TEXT_FORMATS.values() for suffix in suffixes),
    *conversations.SUFFIXES,
)
_REPEATED = ("kind", "source", "author", "model", "session", "session_title", "id", "parent_id")


class _Claim(Compact, frozen=True):
    reading: Reading | None


def read_journal(root: Path, settings: Settings, cache: Cache) -> Journal:
    problems: list[Problem] = []
    listed = list_files(root, settings.sources, problems)
    files = {each.file: each.path for each in listed}
    entries = _entries(listed, files, settings, cache, problems)
    turns, merging = conversations.merge([entry for entry in entries if entry.kind == "turn"])
    entries = [entry for entry in entries if entry.kind != "turn"]
    _share_strings(turns)
    written = joining.without_copies(entries, problems)
    by_key = joining.keyed(written + turns)
    parents = joining.link(by_key, problems)
    return Journal(by_key, parents, files, (*problems, *merging), settings.sources)


def _share_strings(turns: list[Entry]) -> None:
    """A turn from a worker or the cache has its own copy of each. In place, to free as it goes."""
    seen: dict[str, str] = {}
    for n, turn in enumerate(turns):
        values = ((name, getattr(turn, name)) for name in _REPEATED)
        turns[n] = replace(turn, **{name: seen.setdefault(text, text) for name, text in values})


def _entries(
    listed: list[Listed],
    files: dict[str, str],
    settings: Settings,
    cache: Cache,
    problems: list[Problem],
) -> list[Entry]:
    """Takes out of `files` each one that a reader claims."""
    readable = [each for each in listed if suffix_of(each.file) in _READ]
    held: list[str] = []
    streamed: list[Source] = []  # their bytes are not at hand to hash, so they are never remembered

    def sources() -> Iterator[Source]:
        for each in readable:
            try:
                source = _load(each, settings)
            except Refusal as refusal:
                problems.extend(refusal.problems)
                files.pop(each.file, None)
                continue
            if source.data is None:
                streamed.append(source)
            else:
                held.append(each.file)
                yield source

    claims = cache.shelf("reading", _Claim).map(_read, sources(), len(readable))
    claims += cache.workers.map(_read, streamed, _Claim)
    by_file = dict(zip(held + [source.name for source in streamed], claims, strict=True))
    modelled = any(author.model for author in settings.authors.values())
    entries: list[Entry] = []
    for each in readable:
        if (claim := by_file.get(each.file)) and claim.reading:
            files.pop(each.file, None)
            found: Iterable[Entry] = claim.reading.entries
            if each.folder.name or modelled:
                found = (with_defaults(entry, each.folder, settings) for entry in found)
            entries += found
            problems += claim.reading.problems
    return entries


def _load(listed: Listed, settings: Settings) -> Source:
    _, name, path, folder = listed
    suffix = suffix_of(name)
    export = suffix in conversations.SUFFIXES
    limit = limits.EXPORT_FILE_BYTES if export else limits.TEXT_FILE_BYTES
    try:
        with open(path, "rb", buffering=0) as stream:
            size = os.fstat(stream.fileno()).st_size
            if size > limit and suffix != ".zip":  # of which only the JSON counts
                raise Refusal(too_large(name, limit))
            data = stream.read() if size <= limits.TEXT_FILE_BYTES else None
    except OSError as failure:
        raise Refusal(unreadable(name, failure)) from None
    return Source(name, path if data is None else "", settings.timezone, data, folder)


def _read(source: Source) -> _Claim:
    export = source.suffix in conversations.SUFFIXES
    reading = conversations.read(source) if export else read_text(source)
    if reading is None:
        return _Claim(None)
    entries = examine_file(reading.entries)
    files = {entry.source for entry in entries}  # several, in a zip
    placed = {file: tuple(in_path(source.folder.place_of(file))) for file in files}
    if any(placed.values()):
        entries = [replace(each, doubts=placed[each.source] + each.doubts) for each in entries]
    return _Claim(Reading(tuple(entries), reading.problems))


def read_text(source: Source) -> Reading | None:
    assert source.data is not None
    try:
        document = open_document(source, source.data)
    except Refusal as refusal:
        return Reading((), refusal.problems)
    for read in TEXT_FORMATS:
        if (entries := read(document)) is not None:
            return Reading(tuple(entries), tuple(document.problems))
    return None
