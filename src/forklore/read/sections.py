"""A file whose sections are headed by dates or day numbers, as one entry a section."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from difflib import get_close_matches
from itertools import pairwise

from msgspec.structs import replace

from forklore.markup.code import Place, places
from forklore.markup.passages import blanked, scan
from forklore.model import Entry, Mark
from forklore.problems import Problem, error, warning
from forklore.read import marks
from forklore.read.dates import BadDate, Stamp, leading_date, with_clock
from forklore.read.fields import DATE_REMEDY, text_of
from forklore.read.frontmatter import Document
from forklore.support.packing import Compact, pack
from forklore.support.yamltext import FALSE, TRUE

_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t　]+(.*)$", re.MULTILINE)
_MARK = re.compile(r"[\[［](\w+)[\]］](?=[ \t　#*]*$)")
_DAY = re.compile(r"(?:day ?(\d{1,6})(?!\d)|第?(\d{1,6})日目)", re.IGNORECASE)
_PUBLIC_TAG = re.compile(r"[\[［](?i:public|公開)[\]］]")
_LIKE_MARK = re.compile(r"(?:[\[(【{]([^\[(【{]{2,10}?)[\])】}]?|(\w{2,9})\])$")
# What would have started a section, had it been typed right or stood outside code.
_LIKE_HEADING = re.compile(
    r"^(?: {0,3}(?P<hashes>[#＃]{1,6})[ \t　\xa0]*|(?=.+\n(?:=+|-+) *$))(?P<text>\S.*)",
    re.MULTILINE,
)
_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)


class _SectionHead(Compact, frozen=True):
    start: int
    line: int
    level: int
    text: str
    mark: Mark
    tag: tuple[int, int]  # where its mark stands, or an empty span
    stamp: Stamp | None = None
    day: int | None = None
    meant_as_date: bool = False


def split(document: Document, entry: Entry, body: str) -> list[Entry]:
    """`entry` with `body` as its text, or the entries that `body` holds."""
    wish = _wish(document)
    may_split = wish if wish is not None else not entry.when and entry.kind not in ("chat", "state")
    if not may_split and not _PUBLIC_TAG.search(body):
        return [replace(entry, body=pack(body))]
    headings = list(_headings(document, body, dated=may_split))
    # What is private must not decide how the public text is divided or dated.
    shown = list(_not_private(headings))
    level = _level(shown, forced=bool(wish)) if may_split else None
    if level is None and may_split and entry.mark is not Mark.PUBLIC:
        level = _level(headings, forced=bool(wish))
    for heading in headings:
        if heading.mark is Mark.PUBLIC and (level is None or heading.level > level):
            cause = "[public] on a heading counts only where that section is an entry of its own."
            remedy = "Mark the whole file, or split it at this level with `split: true`."
            document.warn(heading.line, "section-mark", cause, remedy)
    if level is None:
        if not entry.when and shown and (stamp := shown[0].stamp):
            entry = replace(entry, when=stamp.time.isoformat(), timed=stamp.timed)
        return [replace(entry, body=pack(body))]

    entry = replace(entry, part_of=entry.name)
    cuts = [heading for heading in headings if heading.level <= level]
    found = list(_sections(document, entry, body, cuts))
    # Oldest first, so that a later section with the same date takes the suffix, not an older one.
    public = [each for each in found if each.mark is Mark.PUBLIC]
    telling = public if len(public) > 1 else found
    times = [(each.when, each.ordinal) for each in telling if each.when or each.ordinal]
    if times and times[0] > times[-1]:
        found.reverse()
    preamble = body[: cuts[0].start]
    return [replace(entry, body=pack(preamble)), *found] if _has_text(preamble) else found


def heads_a_section(text: str) -> bool:
    text = re.sub(r"^\W+", "", unicodedata.normalize("NFKC", text[:200]))
    try:
        return bool(_DAY.match(text) or leading_date(text, UTC))
    except BadDate:
        return True


def _not_private(headings: list[_SectionHead]) -> Iterator[_SectionHead]:
    hidden_below = 0
    for heading in headings:
        if not hidden_below or heading.level <= hidden_below:
            hidden_below = heading.level if heading.mark is Mark.PRIVATE else 0
        if not hidden_below:
            yield heading


def _wish(document: Document) -> bool | None:
    written = text_of(document, "split").casefold()
    if written and written not in TRUE | FALSE:
        cause = "`split` is neither true nor false, and is not used."
        document.warn(document.fields["split"].line, "field", cause, "Write true or false.")
    return written in TRUE if written in TRUE | FALSE else None


def _headings(document: Document, body: str, dated: bool) -> Iterator[_SectionHead]:
    """The headings outside code and private passages."""
    shown = blanked(body, scan(body, sections=False)[0])
    found = list(_HEADING.finditer(shown))
    line, counted = document.body_line, 0
    for each, place in zip(found, places(shown, [h.start(2) for h in found]), strict=True):
        if place is not Place.TEXT:
            continue
        line, counted = line + shown.count("\n", counted, each.start()), each.start()
        tag = _MARK.search(shown, each.start(2), each.end())
        mark = marks.WORDS.get(marks.folded(tag[1]), Mark.NONE) if tag else Mark.NONE
        span = tag.span() if tag and mark is not Mark.NONE else (each.end(), each.end())
        text = unicodedata.normalize("NFKC", shown[each.start(2) : span[0]]).strip()
        heading = _SectionHead(each.start(), line, len(each[1]), text, mark, span)
        yield _with_date(document, heading) if dated else heading


def _with_date(document: Document, heading: _SectionHead) -> _SectionHead:
    text = re.sub(r"^\W+", "", heading.text)
    day = _DAY.match(text)
    try:
        if day:
            heading = replace(heading, day=int(day[1] or day[2]), meant_as_date=True)
            text = text[day.end() :].lstrip(" :—–-|(")
        if stamp := leading_date(text, document.source.zone):
            return replace(heading, stamp=stamp, meant_as_date=True)
    except BadDate as bad:
        document.warn(heading.line, "date", f"{bad} The section is undated.", DATE_REMEDY)
        return replace(heading, meant_as_date=True)
    return heading


def _level(headings: list[_SectionHead], forced: bool) -> int | None:
    """The level of heading to split at. A lone first heading of level 1 is the file's title."""
    lone_title = [h.level for h in headings].count(1) == 1 and headings[0].level == 1
    if lone_title and headings[0].stamp and not forced:
        return None
    below_title = headings[1:] if lone_title else headings
    for level in sorted({h.level for h in below_title if h.meant_as_date}):
        peers = [h for h in headings if h.level == level]
        marked = any(h.meant_as_date and h.mark is Mark.PUBLIC for h in peers)
        if forced or marked or 2 * sum(h.meant_as_date for h in peers) >= len(peers):
            return level
    return min((h.level for h in below_title), default=None) if forced else None


def _sections(
    document: Document, file: Entry, body: str, cuts: list[_SectionHead]
) -> Iterator[Entry]:
    unclosed = next((d for d in scan(body, sections=False)[1] if d.awaits), None)
    above: list[_SectionHead] = []
    deepest = max(heading.level for heading in cuts)
    tops = [heading for heading in cuts if heading.level == 1 < deepest]
    title = tops[0] if tops == cuts[:1] and not _has_text(body[: cuts[0].start]) else None
    for heading, following in pairwise([*cuts, None]):
        assert heading
        above = [h for h in above if h.level < heading.level] + [heading]
        end = following.start if following else len(body)
        text = body[heading.start : heading.tag[0]] + body[heading.tag[1] : end]
        if heading.level < deepest and not _has_text(text):
            if heading.mark is not Mark.PUBLIC:
                continue
            cause = "[public] on a heading above the sections does not cover them."
            document.warn(heading.line, "section-mark", cause, "Mark each section, or the file.")
            continue
        private = any(h.mark is Mark.PRIVATE for h in above) or _nearly_private(document, heading)
        mark = file.mark | (Mark.PRIVATE if private else heading.mark)
        entry = replace(
            _placed(file, heading),
            line=heading.line,
            text_line=heading.line,
            body=pack(_trimmed(text)),
            title="",
            summary="",
            slug="",
            mark=mark,
            marked_by=file.marked_by if mark is file.mark else f"[{mark.value}]",
        )
        if heading is title:  # the file's own introduction, whatever is added below it
            entry = replace(
                entry, name=file.name, title=file.title, summary=file.summary, slug=file.slug
            )
        if unclosed and unclosed.at < heading.start and file.mark is Mark.PUBLIC:
            cause = (
                "A private passage above this section never closes, and may be meant to cover it."
            )
            flaw = error(file.source, heading.line, "passage", cause, unclosed.remedy)
            entry = replace(entry, flaws=(flaw,))
        if file.mark is Mark.NONE:
            entry = replace(entry, flaws=tuple(_swallowed(entry, heading.level)))
        yield entry


def _trimmed(text: str) -> str:
    """Without the rule that parts it from the next section."""
    above, _, last = text.rstrip().rpartition("\n")
    parting = len(last) > 2 and not last.strip("-") and above.rstrip(" \t").endswith("\n")
    return (above if parting else text).rstrip()


def _nearly_private(document: Document, heading: _SectionHead) -> bool:
    found = _LIKE_MARK.search(heading.text[-20:])
    word = found and (found[1] or found[2]).strip().lower()
    if not word or not get_close_matches(word, ["private", "非公開"], cutoff=0.8):
        return False
    cause = "The heading ends in something like a mark, so the section stays private."
    document.warn(heading.line, "near-mark", cause, "Write [private], or reword the heading.")
    return True


def _swallowed(entry: Entry, level: int) -> Iterator[Problem]:
    """Later sections that became part of this one, and would be published on its mark."""
    text = entry.text
    start = text.find("\n") + 1
    if not start or not _LIKE_HEADING.search(text, start):
        return
    shown = blanked(text, scan(text)[0])
    like = _LIKE_HEADING.finditer(shown, start)
    found = [h for h in like if len(h["hashes"] or "") <= level and heads_a_section(h["text"])][:20]
    for each, place in zip(found, places(shown, [h.start("text") for h in found]), strict=True):
        if place is Place.TEXT:
            report, cause = error, "This looks like a section's heading, but is not one."
            remedy = f"Start it with `{'#' * level} `."
        else:
            report = error if place is Place.OPEN_FENCE else warning
            if report is warning and len(each["hashes"] or "") != level:
                continue
            cause = "A section's heading stands in code, so it is part of the section above."
            remedy = "Close the fence above it, unless the heading is an example."
        line = entry.text_line + shown.count("\n", 0, each.start())
        yield report(entry.source, line, "section", cause, remedy)


def _placed(file: Entry, heading: _SectionHead) -> Entry:
    """The key and time of a section. Keys come from dates, not from the order of sections."""
    stamp = heading.stamp
    day = _DAY.search(heading.text) if heading.day is not None else None
    clock = Stamp(_ANY_DAY)
    with suppress(BadDate):
        clock = with_clock(file.time or _ANY_DAY, heading.text[day.end() if day else 0 :])
    timed = stamp if stamp else clock
    parts = [f"{stamp.time:%Y-%m-%d}"] if stamp else [f"day-{heading.day}"] if day else []
    parts += [f"{timed.time:%H%M}"] if timed.timed else []
    # Other words are used only as they stand, so that redaction sees in a key what it sees in text.
    words = heading.text if re.fullmatch(r"[\w -]{1,60}", heading.text) else "section"
    entry = replace(file, name=f"{file.name}/{'-'.join(parts) or words}")
    if stamp or (file.when and clock.timed):
        return replace(entry, when=timed.time.isoformat(), timed=timed.timed)
    minutes = clock.time.hour * 60 + clock.time.minute
    return replace(entry, ordinal=0 if heading.day is None else heading.day * 1440 + minutes + 1)


def _has_text(text: str) -> bool:
    return bool(_HEADING.sub("", text).strip("-\n \t"))
