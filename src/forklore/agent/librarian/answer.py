"""Running the command, and checking what it prints."""

import json
import os
import re
import signal
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from forklore.agent.clock import UNHOOKED
from forklore.agent.librarian.request import SHAPE, Request
from forklore.agent.wording import clipped
from forklore.agent.writer import one_line
from forklore.model import Entry
from forklore.support import limits

_LONGEST = {"title": 200, "summary": 4000}
_LIST = re.compile(r"\[\s*\{")


class NoAnswer(Exception):
    """The command failed or hung. The message says how."""


class BadAnswer(Exception):
    """The message says what is wrong with it."""


@dataclass(frozen=True)
class Segment:
    records: list[Entry]
    title: str
    summary: str


def run(command: str, folder: Path, request: Request, seconds: float) -> str:
    """Through files, since a pipe stays open for as long as any child of the command lives."""
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as printed,
        tempfile.TemporaryFile() as said,
    ):
        given.write(str(request).encode())
        given.seek(0)
        with subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            start_new_session=True,
            stdin=given,
            stdout=printed,
            stderr=said,
            env=os.environ | {UNHOOKED: "1"},
        ) as process:
            try:
                status = process.wait(seconds)
            except subprocess.TimeoutExpired:
                raise NoAnswer(f"the command gave no answer in {seconds:g} s") from None
            finally:
                if process.poll() is None:
                    _kill(process)
        if status:
            said.seek(max(0, said.seek(0, os.SEEK_END) - 2000))
            last = said.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise NoAnswer(f"the command exited with {status}" + (last and f": {one_line(last)}"))
        if printed.seek(0, os.SEEK_END) > limits.MB:
            raise BadAnswer("the answer is over the limit of 1 MB")
        printed.seek(0)
        return printed.read().decode(errors="replace")


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(AttributeError, OSError):  # Windows has no groups
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()


def segments(answer: str, request: Request) -> list[Segment]:
    """All of them or none: they must cover the request's records once each."""
    places = {shown.key: n for n, shown in enumerate(request.records)}
    found = sorted(_checked(n, item, places) for n, item in enumerate(_items(answer), 1))
    expected = 0
    for start, end, _, _ in [*found, (len(places), 0, "", "")]:
        if start != expected:
            fault = "is in no segment" if start > expected else "is in two segments"
            raise BadAnswer(f"{request.records[min(start, expected)].key} {fault}")
        expected = end + 1
    records = [shown.record for shown in request.records]
    return [Segment(records[start : end + 1], title, text) for start, end, title, text in found]


def _items(answer: str) -> list[object]:
    """The last list in it, since models put fences, remarks and drafts around one."""
    items: list[object] = []
    end = 0
    for opening in islice(_LIST.finditer(answer), 100):
        with suppress(ValueError, RecursionError):
            if opening.start() >= end:
                items, end = json.JSONDecoder(strict=False).raw_decode(answer, opening.start())
    if not items:
        fault = "holds no JSON list of segments" if answer.strip() else "is empty"
        raise BadAnswer(f"the answer {fault}")
    return items


def _checked(number: int, item: object, places: dict[str, int]) -> tuple[int, int, str, str]:
    given = {name: item.get(name) if isinstance(item, dict) else None for name in SHAPE}
    texts = {
        name: one_line(value) if isinstance(value, str) else "" for name, value in given.items()
    }
    for name, text in texts.items():
        if not text:
            raise BadAnswer(f"segment {number} has no `{name}`")
        if name not in _LONGEST and text not in places:
            raise BadAnswer(f"segment {number} has `{clipped(text, 80)}`, no key of this stretch")
        if text == SHAPE[name]:
            raise BadAnswer(f"the {name} of segment {number} is copied from the request's example")
        if len(text) > _LONGEST.get(name, len(text)):
            raise BadAnswer(f"the {name} of segment {number} is over {_LONGEST[name]:,} characters")
    start, end = places[texts["first"]], places[texts["last"]]
    if end < start:
        raise BadAnswer(f"segment {number} ends before it starts")
    return start, end, texts["title"], texts["summary"]
