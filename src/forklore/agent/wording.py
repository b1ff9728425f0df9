"""Lengths of time, and an entry in one line of its author's own words."""

import re
from datetime import timedelta

from forklore.model import Entry
from forklore.problems import counted

_LINE_CHARACTERS = 140
_LOOKED_AT = 4000
_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t　]+(.*)$", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\([^()\n]*\)")
_MARKUP = re.compile(r"^[ \t>]*(?:[-*+] |\d+\. |:::.*|[-*_=]{3,}$)?|\*\*|`", re.MULTILINE)
_SENTENCE_END = re.compile(r"[。！？](?![^「」]*」)|[.!?](?=\s+[^a-z\s]|\s*\Z)|(?=\n\s*\n)")


def span(length: timedelta) -> str:
    minutes = int(length.total_seconds() // 60)
    parts = [(minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute")]
    shown = parts[:2] if parts[0][0] else parts[1:]
    return " ".join(counted(n, unit) for n, unit in shown if n) or "less than a minute"


def clipped(text: str, characters: int = _LINE_CHARACTERS) -> str:
    text = " ".join(text.split())
    return text if len(text) <= characters else text[: characters - 1] + "…"


def gist(entry: Entry) -> str:
    """The title, with the summary or else the first sentence. Nothing is reworded."""
    text = (entry.open_text.strip() or entry.text)[:_LOOKED_AT]
    prose = _FENCED.sub("", text).strip() or text
    heading = _HEADING.match(prose)
    title = entry.title or (heading[1].strip() if heading else "")
    prose = _MARKUP.sub("", _LINK.sub(r"\1", _HEADING.sub("", prose))).strip()
    end = _SENTENCE_END.search(prose)
    said = entry.summary or prose[: end.end() if end else None]
    return clipped(": ".join(filter(None, (clipped(title, 60), said)))) or "(no text)"
