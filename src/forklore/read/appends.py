"""Text that was meant as a new entry, and became part of the one above it."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import datetime, tzinfo

from forklore.markup.code import SURE_CODE, Place, outside_code
from forklore.model import Doubt
from forklore.read.dates import BadDate, day_number, leading_date
from forklore.read.frontmatter import KNOWN_KEYS

_FRONT_MATTER = re.compile(
    r"(?:---|\+\+\+)[ \t]*(?:\n|\\n)(?:[ \t]*\n)?"
    r"(?=(?P<pairs>(?:[ \t]*[\w-]+ ?[:=：].*\n?(?:[ \t-]+\w.*\n)*){1,40})(?P<closed>\s*[-+]{3})?)"
)
_KEY = re.compile(r"(?:^|\\n)[ \t]*([\w-]+) ?[:=：]", re.MULTILINE)
# A line also starts where a shell wrote a line break as \n, or echoed its own flag.
_START = r"(?:^(?:-e |-n )?|\\n)"
_SIGNS = r"(?:<h\d>|[^\w\n#＃]|_)"
_GLUED_HEADING = re.compile(
    r"(?:(?<=[^\s#`>])(?=##)|\\n|^(?:-e |[\ufeff\u200b\"'\\]+))#{1,6} +(?=\S)", re.MULTILINE
)
_DATELINE = re.compile(
    rf"(?:{_START}(?![ \t]*[-*+|>] ){_SIGNS}{{0,12}}+(?:(?i:date|日付){_SIGNS}{{1,6}})?"
    rf"|(?P<hashes>(?<![#＃])[#＃]{{2,6}}|^[ \t>*-]{{0,9}}#){_SIGNS}{{0,6}}+)"
    r"(?=(?P<text>\w.{0,80}))",
    re.MULTILINE,
)
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_YEARLESS = re.compile(
    rf"(?:\w{{3,9}},? )?{_MONTH}\.? \d\d?(?:st|nd|rd|th)?\b|\d\d?(?:月\d\d?日|/\d\d?\b)"
)
_WEEKDAY = "*_: ()（）月火水木金土日"
_CLOCK = re.compile(r"\d\d?:\d\d")
_SENTENCE = re.compile(r"[,'’]? ?[a-zぁ-ん、]|, \w")
_STAMP = re.compile(
    rf"{_START}(?![ \t]*[-*+|] [^\[])(?:{_SIGNS}|#){{0,12}}?(?=(?P<text>"
    r"(?:\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}日?|\d{8})"
    r"(?:(?:\W{0,3}|T|\(.\) ?)\d\d?(?::\d|時)|\]|[ \t]*$).*"
    rf"|(?:\w{{3}},? +)?(?:\d\d? )?{_MONTH} [ \d,]{{1,10}}\d:\d\d.*"  # as `date` prints it
    r"|\[(?:\d\d?:\d\d[\d:]*|\d{10,13}|\$.{0,40}?|)\](?!\().*"
    r"""|"(?:time|timestamp|ts|date)": ?"?\d.*"""
    r"|.{0,40}\[[scp][:=][\w-]*\] ?\[[scp][:=].*))",
    re.MULTILINE,
)


def second_front_matter(text: str) -> int | None:
    """The line, counted from 0, on which a block of front matter opens inside a body."""
    for found in _outside_code(_FRONT_MATTER, text) if "---" in text or "+++" in text else ():
        keys = _KEY.findall(found["pairs"])
        known = [key for key in keys if key.lower() in KNOWN_KEYS]
        # A rule above a signature, such as `Author: Rin`, is no front matter.
        if (known and found["closed"]) or sum(key == key.lower() for key in known) > 1:
            return text.count("\n", 0, found.start())
    return None


def new_days(
    text: str, first_line: int, own: tuple[datetime | None, int | None], zone: tzinfo
) -> Iterator[Doubt]:
    """In a section, under its heading. `own` is the date and the day number of that."""
    below = text.find("\n") + 1 or len(text)
    own_clock = _CLOCK.search(text, 0, below)
    opening = len(text) - len(text[below:].lstrip())
    starts = [found.start() for found in _outside_code(_GLUED_HEADING, text)]
    for found in _outside_code(_DATELINE, text):
        headed = bool(found["hashes"])
        dates_the_section = found.start() <= opening and not headed
        marked = "[public]" in found["text"]
        if found.start() > 3 and not dates_the_section and not marked:
            clock = _CLOCK.search(found["text"][:40])
            retimed = bool(own_clock and clock and clock[0] != own_clock[0])
            starts += [found.start()] * _another_day(found["text"], own, zone, headed, retimed)
    cause = "This looks like the start of another section, which the mark above does not cover."
    return (Doubt(first_line + text.count("\n", 0, start), cause) for start in starts[:20])


def new_records(
    text: str, first_line: int, header: int, time: datetime, id_: str, escaped: Container[int]
) -> Iterator[Doubt]:
    """In the record whose header is on the line `header`. A record can quote only the past.

    The lines in `escaped` are indented as `forklore log` indents text, which never holds the
    header of its own record's child.
    """
    for found in _outside_code(_STAMP, text)[:200]:
        line = first_line + text.count("\n", 0, found.end())
        on_the_header = line == header and not found.start()
        if on_the_header or (line in escaped and f"[p:{id_}]" not in found["text"]):
            continue
        with suppress(BadDate):
            assert time.tzinfo
            stamp = leading_date(found["text"], time.tzinfo)
            if stamp and stamp.time < time and (stamp.timed or stamp.time.date() < time.date()):
                continue
        yield Doubt(line, "This looks like the header of another record, which has no mark.")


def _another_day(
    text: str, own: tuple[datetime | None, int | None], zone: tzinfo, headed: bool, retimed: bool
) -> bool:
    """Any other day in a heading. Elsewhere only a later one, and not as a sentence's subject.

    Where sections have times, the same day at another time is another section too.
    """
    date, number = own
    if day := day_number(text):
        step, rest = 1 if number is None else day[0] - number, day[1]
    else:
        try:
            stamp = leading_date(text, zone)
        except BadDate:
            return True
        if stamp:
            step, rest = (stamp.time.date() - date.date()).days if date else 1, stamp.rest
        elif (found := _YEARLESS.match(text)) and (
            headed or not text[found.end() :].strip(_WEEKDAY)
        ):
            step, rest = 1, text[found.end() :]
        else:
            return False
    step = step or retimed
    return step != 0 if headed else step > 0 and not _SENTENCE.match(rest)


def _outside_code(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """An indented append looks like code too, so only backticks and fences count as code here."""
    fenced = "```" in text or "~~~" in text
    return outside_code(pattern, text, SURE_CODE if fenced else (Place.SPAN,))
