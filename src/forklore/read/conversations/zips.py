"""The conversations in a zip. Its members are streamed, and named as if the zip were a folder."""

import io
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from forklore.problems import Problem, counted, error, first_few, warning
from forklore.read.conversations.values import label
from forklore.read.markdown import SUFFIXES as NOTES
from forklore.read.source import Reading, Source, suffix_of
from forklore.support import limits

Reader = Callable[[Source], Reading | None]

_EXPORT = re.compile(r"(?:^|/)conversations(?:-\d+)?\.json$", re.IGNORECASE)
# What a member that cannot be read is known by.
_TELLING = re.compile(rb"conversations(?:-\d+)?\.json|session-[\w-]+\.json|\.jsonl|chat\.html")
_PACKED = re.compile(r"\.jsonl(?:\.[\w.-]+)?\.(?:gz|zst)$")
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, struct.error)
# zipfile sets no bound on what one read of any other method unpacks to.
_METHODS = (ZIP_STORED, ZIP_DEFLATED)
_PEEK = 256 * 1024
_TAIL = 66_000  # the end records, and the longest comment
_UNPACK = "Unpack it, and keep the conversations in it."
_AGAIN = "Download or copy it again."


class ZipMember(Source, frozen=True):
    opener: Callable[[], object] = io.BytesIO

    def open(self) -> BinaryIO:
        return cast(BinaryIO, self.opener())


def read(source: Source, reader: Reader) -> Reading | None:
    """None if the zip holds no conversation. Else all of it is taken, and it is no attachment."""
    with source.open() as stream:
        if _stated_members(stream) > limits.ZIP_MEMBERS:
            return _refusal(source, f"has more than {limits.ZIP_MEMBERS:,} members")
        try:
            archive = ZipFile(stream)
        except _DAMAGE:
            stream.seek(0)
            if not _TELLING.search(stream.read(_PEEK)):
                return None
            cause = "The zip is cut off or damaged, so no conversation in it was read."
            return Reading(problems=(_unread(source.name, cause, _AGAIN),))
        with archive:
            return _members(source, archive, reader)


def _stated_members(stream: BinaryIO) -> int:
    """`ZipFile` would list them all first. Only a ZIP64 can state more than 65,535."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - _TAIL))
    _, found, record = stream.read().rpartition(b"PK\6\6")
    return int.from_bytes(record[28:36], "little") if found and b"PK\6\7" in record else 0


def _members(source: Source, archive: ZipFile, reader: Reader) -> Reading | None:
    # A Mac puts a file of attributes beside each member, with ._ before its name.
    files = [each for each in archive.infolist() if "/._" not in f"/{each.filename}"]
    files.sort(key=lambda each: each.filename)
    texts = [each for each in files if suffix_of(each.filename) in (".json", ".jsonl")]
    inner = [each for each in files if suffix_of(each.filename) == ".zip"]
    export = any(_EXPORT.search(each.filename) for each in texts)
    if excess := _excess(texts):
        largest = max(texts, key=lambda each: each.file_size)
        telling = export or _is_telling(largest) or _peek(source, archive, largest, reader)
        return _refusal(source, excess) if telling else None

    readings: list[Reading] = []
    failures: list[Problem] = []
    for info in texts:
        member = _member(source, archive, info)
        try:
            reading = _obstacle(member, info) or (reader(member) if info.file_size else None)
        except (*_DAMAGE, OSError):
            cause = "This member of the zip is damaged, so it was not read."
            reading = Reading(problems=(_unread(member.name, cause, _AGAIN),))
        if not reading:
            continue
        if reading.entries or _is_telling(info):
            readings.append(reading)
        elif info.compress_type in _METHODS and "zip-unread" in (p.code for p in reading.problems):
            failures += reading.problems  # it may be any JSON, and cannot be attached either
        elif not export:  # whose ratings and shared links quote messages
            readings.append(reading)
    readings += _nested(source, archive, inner)
    if not readings:
        return None
    problems = [*failures, *(problem for each in readings for problem in each.problems)]
    problems += _left_out(source, [label(each.filename) for each in files])
    return Reading(tuple(turn for each in readings for turn in each.entries), tuple(problems))


def _left_out(source: Source, names: list[str]) -> Iterator[Problem]:
    notes = [name for name in names if suffix_of(name) in NOTES]
    for what, found in (
        ("note", notes),
        ("packed transcript", list(filter(_PACKED.search, names))),
    ):
        if found:
            named = f"{counted(len(found), what)}: `{first_few(found)}`"
            cause = f"Forklore does not read this zip's {named}."
            yield warning(source.name, 1, "unread-format", cause, "Unpack those that you want.")


def _member(source: Source, archive: ZipFile, info: ZipInfo) -> Source:
    parts = (part for part in re.split(r"[/\\]", label(info.filename)) if part.strip("."))
    name = "/".join((source.name, *parts))
    return ZipMember(name, "", source.timezone, None, source.folder, lambda: archive.open(info))


def _is_telling(info: ZipInfo) -> bool:
    name = label(info.filename).rpartition("/")[2]
    return suffix_of(name) == ".jsonl" or bool(_TELLING.match(name.lower().encode()))


def _obstacle(member: Source, info: ZipInfo) -> Reading | None:
    if info.flag_bits & 1:
        cause = "This member of the zip is encrypted, so it was not read."
    elif info.compress_type not in _METHODS:
        cause = "This member of the zip is packed by a method other than Deflate, and was not read."
    else:
        return None
    return Reading(problems=(_unread(member.name, cause, _UNPACK),))


def _excess(members: list[ZipInfo]) -> str:
    """The stated sizes can be trusted, because zipfile stops reading at them."""
    size = sum(each.file_size for each in members)
    if size > limits.ZIP_UNPACKED_BYTES:
        return f"unpacks to more than {limits.ZIP_UNPACKED_BYTES // limits.MB:,} MB of JSON"
    packed = sum(each.compress_size for each in members)
    if size > limits.ZIP_ANY_RATIO_BYTES and size > packed * limits.ZIP_RATIO:
        return f"holds JSON that unpacks to more than {limits.ZIP_RATIO} times its size"
    return ""


def _peek(source: Source, archive: ZipFile, info: ZipInfo, reader: Reader) -> bool:
    member = _member(source, archive, info)
    if _obstacle(member, info):
        return False
    try:
        with member.open() as stream:
            return bool(reader(Source(member.name, "", "UTC", stream.read(_PEEK))))
    except (*_DAMAGE, OSError):
        return False


def _nested(source: Source, archive: ZipFile, zips: list[ZipInfo]) -> Iterator[Reading]:
    """A zip in a zip is not read. Its own list of members says whether that is worth a word."""
    room = limits.ATTACHMENT_BYTES  # past which the zip is no attachment, whatever it holds
    for info in zips:
        member, room = _member(source, archive, info), room - info.file_size
        if _obstacle(member, info):
            continue
        try:
            with member.open() as stream:
                data = stream.read(_PEEK if room < 0 else info.file_size)
        except (*_DAMAGE, OSError):
            continue
        if _TELLING.search(data) or "conversations" in info.filename.lower():
            cause = "This is a zip inside a zip, so no conversation in it was read."
            remedy = "Unpack the outer one, and keep this one."
            yield Reading(problems=(_unread(member.name, cause, remedy),))


def _unread(name: str, cause: str, remedy: str) -> Problem:
    return warning(name, 1, "zip-unread", cause, remedy)


def _refusal(source: Source, excess: str) -> Reading:
    cause = f"The zip {excess}, which is over the limit."
    return Reading(problems=(error(source.name, 1, "limit", cause, _UNPACK),))
