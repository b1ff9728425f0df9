"""The memory files in which OpenClaw saves the end of a chat."""

import re
from contextlib import suppress

from msgspec.structs import replace

from forklore.markup.code import outside_code
from forklore.model import Entry
from forklore.read.dates import BadDate, leading_date
from forklore.read.frontmatter import Document
from forklore.settings import zone_named

_HEADING = re.compile(r"\s*# Session: (\d{4}-\d\d-\d\d \d\d:\d\d.*)")
# The key holds the id of the person at the other end. The review site shows a passage in place.
_BOOKKEEPING = re.compile(
    r"^(- )(\*\*(?:Session Key|Session ID|Source)\*\*:[^%\n]*)$", re.MULTILINE
)
_ROLE = re.compile(r"^(user|assistant):(?= |$)", re.MULTILINE)
_TIME_IN_NAME = re.compile(r"\d{4}-\d\d-\d\d-([01]\d|2[0-3])([0-5]\d)(?:-\d)?$")


def as_memory(document: Document, entry: Entry, body: str) -> tuple[Entry, str]:
    heading = _HEADING.match(body)
    if heading:
        head, mark, rest = body.partition("\n## ")
        body = _BOOKKEEPING.sub(r"\1%%\2%%", head) + mark + rest
    if entry.kind != "chat" and (heading or "\nassistant:" in body):
        roles = {found[1] for found in outside_code(_ROLE, body)}
        if heading or len(roles) == 2:
            entry = replace(entry, speakers=("user", "assistant"))
    if "date" in document.fields or entry.timed:
        return entry, body
    time, clock = entry.time, _TIME_IN_NAME.search(entry.name)
    time = time.replace(hour=int(clock[1]), minute=int(clock[2])) if time and clock else None
    with suppress(BadDate, OSError, ValueError):
        if stamp := heading and leading_date(heading[1], document.source.zone):
            time, zone = stamp.time, stamp.rest.strip(" ()")
            time = time.replace(tzinfo=zone_named(zone)) if zone else time
    if time:
        unfilled = (*entry.unfilled, ("date", entry.when[:10]))
        entry = replace(entry, when=time.isoformat(), timed=True, unfilled=unfilled)
    return entry, body
