"""The problems of a journal file that the agent has just written."""

import os
import re
import time
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from forklore.agent.hooks.event import HookEvent
from forklore.agent.workplace import Workplace
from forklore.read.listing import Listed, list_files, listed_at

_PATCHED = re.compile(r"^\*\*\* (?:Add File|Update File|Move to): (.+)$", re.MULTILINE)
_TEXT_FILE = re.compile(r"\.(?:md|markdown|log|txt)\b", re.IGNORECASE)
_LOOKED_AT = 20_000  # characters of a command, and of what it printed
_JUST_NOW = 120  # seconds


def remarks(place: Workplace, event: HookEvent) -> str:
    found = {each.file: each for each in _written(place, event)}
    if not found:  # most of an agent's files are no entries
        return ""
    from forklore.agent.proofing import proofread

    lines = [str(problem) for problem in proofread(place, list(found.values()))]
    shown = lines[:20]
    while event.fill("\n".join(shown)) > 0.5:
        shown.pop()
    more = [f"{len(lines) - len(shown):,} more: `forklore check` lists them."] * (shown != lines)
    return "\n".join(["Forklore read what was just written:", *shown, *more]) if lines else ""


def _written(place: Workplace, event: HookEvent) -> Iterator[Listed]:
    given, outcome = event.fields.get("tool_input"), event.fields.get("tool_response")
    fields = given if isinstance(given, dict) else {"command": given}
    command = "\n".join(_strings(fields.get("command") or fields.get("input")))
    sure = _PATCHED.findall(command)
    if event.text("tool_name") not in ("Read", "read_file"):
        sure += _strings(fields.get("file_path"))
    for name in sure:
        with suppress(OSError, ValueError):
            if (path := Path(event.text("cwd"), name.strip())).is_file():
                yield from listed_at(place.root, place.settings.sources, path)
    # A shell says nothing of what it wrote, so a file counts if it is named and has just changed.
    said = [command, *_strings(outcome)] if command and not sure else []
    text = unicodedata.normalize("NFC", "\n".join(each[:_LOOKED_AT] for each in said))
    if _TEXT_FILE.search(text := text.replace("\\ ", " ")):
        for each in list_files(place.root, place.settings.sources, []):
            with suppress(OSError):
                named = each.file.rpartition("/")[2] in text
                if named and time.time() - os.stat(each.path).st_mtime < _JUST_NOW:
                    yield each


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
