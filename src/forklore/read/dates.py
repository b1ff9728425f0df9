"""Dates as agents and people write them."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Only abbreviations with one common meaning. CST and IST have several.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "jst": 9, "kst": 9, "cet": 1, "cest": 2}
_ZONES |= {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b\.?"
_ENDING = "uary|ruary|ch|il|e|y|ust|t|tember|ober|ember"
_NAME = rf"(?P<name>{'|'.join(_MONTHS)})(?:{_ENDING})?\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"(?:{_WEEKDAY},? +)?{shape}(?!\d)(?:日(?!曜))?", re.IGNORECASE)
    for shape in (
        r"(?P<y>\d{4}) ?[-/.年] ?(?P<m>\d\d?) ?[-/.月] ?(?P<d>\d\d?)",
        r"(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)",
        rf"{_NAME} +{_DAY},? +(?P<y>\d{{4}})",
        rf"{_DAY}[ -]+{_NAME},?[ -]+(?P<y>\d{{4}})",
        r"(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d{4})",
    )
]
DAY_NUMBER = re.compile(r"(?:day ?(\d{1,6})(?!\d)|第?(\d{1,6})日目)", re.IGNORECASE)
_DAY_NAME = re.compile(rf",? *\(?(?:{_WEEKDAY}|[月火水木金土日](?:曜日?|(?=\))))\)?", re.IGNORECASE)
_CLOCK = re.compile(
    r"(?:T|[ ,:—–|~(-]*(?:at )?)(?P<half>午前|午後)?(?P<h>\d\d?)"
    r"(?::(?P<m>\d\d)(?::(?P<s>\d\d)(?:[.,]\d+)?)?|時(?:(?P<jm>\d\d?)分)?|(?= ?[ap]m\b))"
    r"(?: ?(?P<ap>[ap])\.?m\b\.?)?"
    rf"(?: ?\(?(?P<zone>{'|'.join(_ZONES)})(?![a-z])\)?)?"
    r"(?: ?(?P<sign>[+-])(?P<oh>\d\d?)(?::?(?P<om>\d\d))?(?![\d:]))?",
    re.IGNORECASE,
)
_SPAN = re.compile(r"[^T\d]*\d\d?:\d\d-[\d:]+")  # 10:00-11:30 has no offset
_IN_PATH = re.compile(
    r"(?<![\dA-Za-z])(?=(?:19|20)\d\d)"
    r"(?:(\d{4})[-/_.年](\d\d?)[-/_.月](\d\d?)日?|(\d{4})([01]\d)([0-3]\d))(?!\d)"
    r"(?:[-/_T ]([01]\d|2[0-3])(?P<gap>[-_:.]?)([0-5]\d)(?P=gap)([0-5]\d)(?!\d))?"
)


class BadDate(ValueError):
    """The text is meant as a date but gives no single real one. Its message is the cause."""


@dataclass(frozen=True)
class Stamp:
    time: datetime
    timed: bool = False
    rest: str = ""  # the text that followed


def leading_date(text: str, zone: tzinfo) -> Stamp | None:
    """The date, with any time, that `text` starts with."""
    text = unicodedata.normalize("NFKC", text).strip()
    found = next(filter(None, (shape.match(text) for shape in _DATES)), None)
    if not found:
        return None
    parts = found.groupdict()
    if "a" in parts:
        month, day = sorted((int(parts["a"]), int(parts["b"])))
        if day <= 12 and day != month:
            raise BadDate(f"`{found[0]}` is ambiguous: the day or the month could be first.")
    else:
        month = _MONTHS.index(parts["name"].lower()) + 1 if "name" in parts else int(parts["m"])
        day = int(parts["d"])
    weekday = _DAY_NAME.match(text, found.end())
    date = _real(found[0], zone, int(parts["y"]), month, day)
    return with_clock(date, text[(weekday or found).end() :])


def day_number(text: str) -> tuple[int, str] | None:
    """The number of a text that starts with `Day 12` or `12日目`, and the rest of the text."""
    found = DAY_NUMBER.match(text)
    return (int(found[1] or found[2]), text[found.end() :]) if found else None


def whole_date(text: str, zone: tzinfo) -> Stamp:
    stamp = leading_date(text, zone)
    if stamp is None or stamp.rest.strip(" .)"):
        raise BadDate(f"`{text[:60]}` is not a date that Forklore can read.")
    return stamp


def with_clock(date: datetime, text: str) -> Stamp:
    """`date` at the time of day that `text` starts with, if it does."""
    clock = _CLOCK.match(text)
    if not clock:
        return Stamp(date, False, text)
    hour = int(clock["h"])
    if half := (clock["ap"] or clock["half"] or "").lower():
        hour = hour % 12 + (12 if half in ("p", "午後") else 0)
    zone, end = date.tzinfo, clock.end()
    offset = timedelta(hours=int(clock["oh"] or 0), minutes=int(clock["om"] or 0))
    if _SPAN.fullmatch(clock[0]):
        end = clock.start("sign")
    elif clock["sign"] and offset < timedelta(hours=15):
        zone = timezone(offset if clock["sign"] == "+" else -offset)
    elif clock["sign"]:
        raise BadDate(f"`{clock[0].strip()}` has no real offset.")
    elif clock["zone"]:
        zone = timezone(timedelta(hours=_ZONES[clock["zone"].lower()]))
    minute, second = int(clock["m"] or clock["jm"] or 0), int(clock["s"] or 0)
    time = _real(clock[0].strip(), zone, date.year, date.month, date.day, hour, minute, second)
    return Stamp(time, True, text[end:])


def date_in_path(path: str, zone: tzinfo) -> Stamp | None:
    """The last date in `path`, which is the one nearest the file's own name."""
    for found in reversed(list(_IN_PATH.finditer(path))):
        numbers = [int(number) for number in found.groups() if number and number.isdigit()]
        return Stamp(_real(found[0], zone, *numbers), len(numbers) > 3)
    return None


def _real(written: str, zone: tzinfo | None, year: int, *rest: int) -> datetime:
    month, day, hour, minute, second = (*rest, 0, 0, 0)[:5]
    try:
        if 1000 <= year < 9999:
            return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        pass
    raise BadDate(f"`{written}` is not a real date or time.")
