"""The memory files in which OpenClaw saves the end of a chat."""

import re
from contextlib import suppress

from msgspec.structs import replace

from forklore.markup.code import SURE_CODE, outside_code, places
from forklore.model import Entry
from forklore.read.dates import BadDate, leading_date
from forklore.read.frontmatter import Document
from forklore.settings import zone_named

_HEADING = re.compile(r"\s*# Session: (\d{4}-\d\d-\d\d \d\d:\d\d.*)")
# The key holds the id of the person at the other end. The review site shows a passage in place.
_BOOKKEEPING = re.compile(
    r"^(- )(\*\*(?:Session Key|Session ID|Source)\*\*:[^%\n]*)$", re.MULTILINE
)
# What the runtime adds to a turn: who sent it, other days' memory, and orders to itself.
QUOTED = (
    r"(?=[A-Z])[\w ]{1,50} \(untrusted[^()\n]{0,60}\):\s*```.*\n(?s:.*?)(?:^```\s*?$\n?|\Z)"
    r"|\[Untrusted daily memory: (?s:.*?)(?:^END_QUOTED_NOTES|\Z)"
    r"|\[Startup context loaded by runtime\].*(?:\n(?!assistant:) *\S.*)*"
    r"|A new session was started via /new or /reset.*"
)
CHANNELS = "Telegram|WhatsApp|Discord|Slack|Signal|iMessage|LINE"
TAGS = r"\[\[(?:reply_to_current|reply_to: ?\w+|audio_as_voice)\]\]"
_RUNTIME = re.compile(
    rf"{QUOTED}|(?<=^user: )\[(?:{CHANNELS}) [^\]\n]*\]|{TAGS}"
    r"|(?<=^- )\*\*Session Key\*\*: ?agent:.*",
    re.MULTILINE,
)
_SIGNS = ("(untrusted", "[Untrusted", "**Session Key**", "\nassistant:")
_MEDIA = re.compile(r"(?<=^user: )<media:\w+>", re.MULTILINE)
_ROLE = re.compile(r"^(user|assistant):(?= |$)", re.MULTILINE)
_TIME_IN_NAME = re.compile(r"\d{4}-\d\d-\d\d-([01]\d|2[0-3])([0-5]\d)(?:-\d)?$")


def as_memory(document: Document, entry: Entry, body: str) -> tuple[Entry, str]:
    heading = _HEADING.match(body)
    if heading:
        head, mark, rest = body.partition("\n## ")
        body = _BOOKKEEPING.sub(r"\1%%\2%%", head) + mark + rest
    if any(sign in body for sign in _SIGNS):
        body = _MEDIA.sub(r"`\g<0>`", _with_passages(body))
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


def _with_passages(body: str) -> str:
    """Every line keeps its number."""
    found = list(_RUNTIME.finditer(body))
    parts: list[str] = []
    at = 0
    for each, place in zip(found, places(body, [each.start() + 1 for each in found]), strict=True):
        if place not in SURE_CODE:
            text = f"`{each[0]}`" if each[0].startswith("[[") else each[0]  # which is no link
            parts += (body[at : each.start()], f"<private>{text}</private>")
            at = each.end()
    return "".join(parts) + body[at:]
