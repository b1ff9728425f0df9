"""The settings of the agent's loop: transcripts, the librarian and recall by meaning."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import timedelta

from forklore.support.yamltext import Form, Node

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_UNITS = {"idle": "smhdw", "timeout": "smhdw", "every": "mhdw"}
DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Transcripts:
    keep: bool = True
    tool_output: bool = False
    credentials: bool = False


@dataclass(frozen=True)
class Librarian:
    command: str = ""
    model: str = ""
    since: str = ""  # a date as written, in the journal's time zone
    idle: str = "1h"
    timeout: str = "2m"
    every: str = ""
    redact: bool = True

    def length(self, name: str) -> timedelta:
        return duration(getattr(self, name), _UNITS[name]) or timedelta()


def duration(text: str, units: str = "mhdw") -> timedelta | None:
    """`90m`, `12h`, `2d` or `1w`."""
    found = re.fullmatch(rf"(\d{{1,5}}(?:\.\d+)?) *([{units}])", text.strip().lower())
    return timedelta(seconds=float(found[1]) * _SECONDS[found[2]]) if found else None


def transcripts(form: Form, node: Node | None) -> Transcripts:
    given = form.mapping(node, "`transcripts`", [each.name for each in fields(Transcripts)])
    return Transcripts(**{name: form.switch(value, f"`{name}`") for name, value in given.items()})


def librarian(form: Form, node: Node | None) -> Librarian:
    given = form.mapping(node, "`librarian`", [each.name for each in fields(Librarian)])
    redact = "redact" not in given or form.switch(given.pop("redact"), "`redact`")
    texts = {name: form.text(value, f"`{name}`") for name, value in given.items()}
    for name in wrong_lengths(texts):
        cause = f"`{texts[name]}` is not a length of time."
        form.fault(given[name], cause, "Write it as 90m, 12h, 2d or 1w.")
    return Librarian(**{name: text for name, text in texts.items() if text}, redact=redact)


def wrong_lengths(given: Mapping[str, str]) -> list[str]:
    return [n for n, own in _UNITS.items() if given.get(n) and duration(given[n], own) is None]


def meaning(form: Form, node: Node | None) -> str:
    """The name or the folder of a model, or nothing."""
    text = form.text(node, "`meaning`")
    switches = dict.fromkeys(("on", "true", "yes"), DEFAULT_MODEL)
    return "" if text.lower() in ("off", "false", "no") else switches.get(text.lower(), text)
