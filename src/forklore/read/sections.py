"""A file whose sections are headed by dates or day numbers, as one entry a section."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from difflib import get_close_matches
from itertools import pairwise

from msgspec.structs import replace

from forklore.doubts.text import markers
from forklore.markup.code import Place, places
from forklore.markup.passages import PRIVATE_TAG, Passage, blanked, scan
from forklore.model import Doubt, Entry, Mark, Placement
from forklore.problems import Problem, error, warning
from forklore.read import marks
from forklore.read.appends import new_days
from forklore.read.dates import DAY_NUMBER, BadDate, Stamp, day_number, leading_date, with_clock
from forklore.read.fields import DATE_REMEDY, text_of
from forklore.read.frontmatter import Document
from forklore.support.packing import Compact, pack
from forklore.support.yamltext import FALSE, TRUE

_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t　]+(.*)$", re.MULTILINE)
_MARK = re.compile(r"[\[［](\w+)[\]］](?=[ \t　#*]*$)")
_PRIVATE_TAG = re.compile(rf"`[^`\n]*`|(?P<tag>{PRIVATE_TAG})")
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
    enclosed: bool  # in a private passage that is set as a block
    stamp: Stamp | None = None
    day: int | None = None
    meant_as_date: bool = False


def split(document: Document, entry: Entry, body: str) -> list[Entry]:
    """`entry` with `body` as its text, or the entries that `body` holds."""
    wish = False if entry.kind == "digest" else _wish(document)
    whole = entry.when or entry.kind in ("chat", "state") or entry.dialect in ("jekyll", "hugo")
    may_split = wish if wish is not None else not whole
    if not may_split and not _PUBLIC_TAG.search(body):
        return [replace(entry, body=pack(body))]
    headings = list(_headings(document, body, dated=may_split))
    # What is private must not decide how the public text is divided or dated.
    shown = list(_not_private(headings))
    level = _level(shown, forced=bool(wish)) if may_split else None
    if level is None and may_split and entry.mark is not Mark.PUBLIC:
        level = _level([h for h in headings if not h.enclosed], forced=bool(wish))
    for heading in (each for each in headings if not each.enclosed):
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
        return bool(DAY_NUMBER.match(text) or leading_date(text, UTC))
    except BadDate:
        return True


def _not_private(headings: list[_SectionHead]) -> Iterator[_SectionHead]:
    hidden_below = 0
    for heading in (each for each in headings if not each.enclosed):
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
    """The headings outside code. A passage hides none, or a stray marker could join sections."""
    passages = scan(body, sections=False)[0]
    crossing = [p for p in passages if _HEADING.search(body, p.first, p.last)]
    blocks = [p for p in crossing if _may_be_meant(body, p)]
    shown = blanked(body, sorted({*passages} - {*crossing}, key=lambda p: p.start))
    found = list(_HEADING.finditer(shown))
    line, counted = document.body_line, 0
    for each, place in zip(found, places(shown, [h.start(2) for h in found]), strict=True):
        if place is not Place.TEXT:
            continue
        line, counted = line + shown.count("\n", counted, each.start()), each.start()
        mark, span = _mark(shown, each)
        words = shown[each.start(2) : span[0]] + shown[span[1] : each.end()].rstrip(" \t　#*")
        text = unicodedata.normalize("NFKC", words).strip()
        after = bisect_left(blocks, each.start(), key=lambda p: p.start)
        enclosed = bool(after) and each.start() < blocks[after - 1].end
        heading = _SectionHead(each.start(), line, len(each[1]), text, mark, span, enclosed)
        yield _with_date(document, heading) if dated else heading


def _may_be_meant(body: str, passage: Passage) -> bool:
    """One end at the edge of a line is enough: a sign that strays is in mid-sentence."""
    before, after = body[passage.start - 1 : passage.start], body[passage.end : passage.end + 1]
    return before in ("", "\n") or after in ("", "\n")


def _mark(text: str, heading: re.Match[str]) -> tuple[Mark, tuple[int, int]]:
    """[private] counts anywhere in a heading, and [public] only at its end."""
    for found in _PRIVATE_TAG.finditer(text, heading.start(2), heading.end()):
        if found["tag"]:
            return Mark.PRIVATE, found.span()
    tag = _MARK.search(text, heading.start(2), heading.end())
    if tag and (mark := marks.WORDS.get(marks.folded(tag[1]))):
        return mark, tag.span()
    return Mark.NONE, (heading.end(), heading.end())


def _with_date(document: Document, heading: _SectionHead) -> _SectionHead:
    text = re.sub(r"^\W+", "", heading.text)
    try:
        if day := day_number(text):
            heading = replace(heading, day=day[0], meant_as_date=True)
            text = day[1].lstrip(" :—–-|(")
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
            placement=Placement(),
            mark=mark,
            marked_by=file.marked_by if mark is file.mark else f"[{mark.value}]",
        )
        if heading is title:  # the file's own introduction, whatever is added below it
            own_fields = ("name", "title", "summary", "slug", "placement")
            entry = replace(entry, **{name: getattr(file, name) for name in own_fields})
        doubts = [doubt for higher in above[:-1] for doubt in _in_heading(higher)]
        if entry.self_marked:
            own = (heading.stamp.time if heading.stamp else file.time), heading.day
            shown = blanked(text, scan(text)[0])
            doubts += new_days(shown, heading.line, own, document.source.zone)
        swallowed = _swallowed(entry, heading.level) if file.mark is Mark.NONE else ()
        yield replace(entry, flaws=(*file.flaws, *swallowed), doubts=(*file.doubts, *doubts))


def _in_heading(heading: _SectionHead) -> Iterator[Doubt]:
    """A heading above the sections is to them what a folder's name is to a file."""
    for marker in markers(f"# {heading.text}"):
        cause = f"`{marker.written}` in this heading may be meant to cover the sections under it."
        yield Doubt(heading.line, cause, marker.written)


def _trimmed(text: str) -> str:
    """Without the rule that parts it from the next section."""
    above, _, last = text.rstrip().rpartition("\n")
    parting = len(last) > 2 and not last.strip("-") and above.rstrip(" \t").endswith("\n")
    return (above if parting else text).rstrip()


def _nearly_private(document: Document, heading: _SectionHead) -> bool:
    found = None if heading.text.endswith("`") else _LIKE_MARK.search(heading.text[-20:])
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
    day = DAY_NUMBER.search(heading.text) if heading.day is not None else None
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
