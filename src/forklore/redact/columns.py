"""The column under a telling name in a table of plain text: CSV, or what a command prints."""

import re
from collections.abc import Iterator

from forklore.redact import values
from forklore.redact.detector import Detector
from forklore.redact.telling import Strength, telling

_WIDEST = 400
_NAMES = ("password", "passwd", "secret", "token", "api_key", "api key", "apikey", "パスワード")
_SEPARATORS = tuple(map(re.compile, (r"[|│]", r"\t", ",", ";", r"(?<=\S)  +")))
_HEADING = re.compile(r"(?:[^\W\d]|[ ./#()-]){0,40}")
_ROW = re.compile(rf"\n([^\n\0]{{1,{10 * _WIDEST}}}+)(?![^\n\0])")
_RULE = re.compile(r"[-=+|:│─┼├┤\s]+")
_PADDING = " \"'`*\r"


def _cells(line: str, separator: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Each with its offset. A separator inside double quotes is part of its cell."""
    plain = re.sub(r'"[^"]*"', lambda quoted: "_" * len(quoted[0]), line)
    start = 0
    for end, following in (*(s.span() for s in separator.finditer(plain)), (len(line), 0)):
        cell = line[start:end].lstrip(_PADDING)
        yield end - len(cell), cell.rstrip(_PADDING)
        start = following


def _secret_columns(cells: list[str]) -> dict[int, Strength]:
    """Empty unless the cells are a table's head."""
    if len(cells) < 2 or not all(map(_HEADING.fullmatch, cells)):
        return {}
    told = ((n, telling(cell.lower())) for n, cell in enumerate(cells) if cell.count(" ") < 3)
    return {n: t.strength for n, t in told if t and t.strength > Strength.FAINT and not t.qualified}


def _is_secret(value: str, strength: Strength) -> bool:
    if not re.fullmatch("[!-~]{6,}", value) or values.is_placeholder(value):
        return False
    if strength == Strength.EVERYDAY:
        return values.is_generated(value, 8)
    return values.is_unlike_prose(value) and not values.is_code(value, "", in_settings=True)


def _below(match: re.Match[str]) -> list[tuple[int, int]]:
    text, at = match.string, match.end()
    head = text[max(0, at - _WIDEST) : at].rpartition("\n")[2].rpartition("\0")[2]
    separator = next((each for each in _SEPARATORS if each.search(head)), None)
    if not separator or not _ROW.match(text, at):
        return []
    names = [cell for _, cell in _cells(head, separator)]
    columns, spans = _secret_columns(names), []
    while columns and (row := _ROW.match(text, at)):
        at = row.end()
        if _RULE.fullmatch(row[1]):
            continue
        cells = list(_cells(row[1], separator))
        if len(cells) != len(names):
            break
        if others := _secret_columns([cell for _, cell in cells]):
            columns |= others  # read on, so that no row is read once for each head above it
        for n, strength in columns.items():
            start, value = row.start(1) + cells[n][0], cells[n][1]
            if _is_secret(value, strength):
                spans.append((start, start + len(value)))
    return [*spans, (at, at)]


DETECTORS = (Detector("assignment", _NAMES, r"([^\n\0]++)", confirm=_below),)
