"""Fork logs: `[time][s:session][c:id][p:parent] text`, one record after another."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from msgspec.structs import replace

from forklore.markup.code import SURE_CODE, places
from forklore.markup.passages import blanked, scan
from forklore.model import Doubt, Entry, Mark
from forklore.problems import Problem, error, warning
from forklore.read import marks
from forklore.read.appends import new_records
from forklore.read.fields import base_entry
from forklore.read.frontmatter import Document
from forklore.read.log_syntax import ID, KEY, LOST_SESSION, NO_PARENT, PLAIN_SUFFIXES
from forklore.support.packing import pack

_HEADER = re.compile(
    r"\[(?P<time>\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[+-]\d\d:?\d\d))?)\]"
    r"(?P<tags>(?:\[[^\[\]]*\])*)(?![\[\]［(]|[\w:-]+\]|[a-z]\[)[ \t　]?"
)
_DATE = r"\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}"
_TAG = r"\[(?i:[scp]:|private\]|public\]|ping\])"
_TAGGED = rf"\[?[^\[\]\n]{{0,40}}\]{_TAG}"
_LIKE_HEADER = (
    rf"(?:[\[［] ?{_DATE}(?![^\]\n]*\]\()|\[\d{{4}}[-\d: ]*$|\[[scp]:|(?=[\[\d]){_TAGGED})"
)
_BULLET = r"[\ufeff\u200b]*(?P<bullet>[-*+•] )?"
_START = re.compile(rf"{_BULLET}(?={_LIKE_HEADER})")
# Too weak a likeness to make a file a log, but enough inside one.
_DAMAGED = (
    rf"[^\s\[]?{_DATE}[ T][\d:]+\]|\[[^\[\]\n]{{8,14}}\d\d:\d\d:\d\d\](?!\()"
    rf"|(?=[\[\d]).{{0,21}}\]{_TAG}"
)
_ANY_START = re.compile(rf"{_BULLET}(?={_LIKE_HEADER}|{_DAMAGED})")
_INNER_HEADER = re.compile(
    r"\[(\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d)?)[\d.:+Z -]{0,16}\](?!\()"
    r"((?: ?\[[^\[\]\n]{0,110}\]){0,8})"
    r"|\[[scp]:[\w-]{1,100}\](?:\[\w{1,9}\])?\[(?ai:private)\]"  # all that is left of one
)
_NEXT_ITEM = re.compile(rf" [-•] (?=\[{_DATE}[ T]\d|(?=[\[\d]).{{0,21}}\]\[[scp]:)")
_SURE_START = re.compile(rf"(?:[-*+•] )?(?:\[{_DATE}[ T]\d\d:\d\d:\d\d\](?!\()|(?=\[\d){_TAGGED})")
_LOOSE_TAGS = re.compile(
    r"\S?\s*(?:[\[［]?(?:[scp]:[\w-]{0,100}|ping|public|private|非?公開)[\]］](?!\() ?){1,8}",
    re.IGNORECASE,
)
_PRIVATE_TAG = re.compile(r"(?:private|非公開)[\]］]", re.IGNORECASE)
_FORM = (
    "Write it as [2026-03-09 13:31:52][s:54d1][c:35c3][p:bb2c], or indent the line if it is text."
)
_KEYS = re.compile(f"{KEY.pattern}(?:,{KEY.pattern})*")
_VALUES = {"s": ID, "c": ID, "p": ID, "to": KEY, "got": _KEYS}
_LONGEST_PREAMBLE = 5


@dataclass
class _Block:
    """A line that starts like a header, and the lines up to the next."""

    line: int
    head: str
    listed: bool = False
    lines: list[str] = field(default_factory=list)
    indented: set[int] = field(default_factory=set)  # lines of the file
    escaped: set[int] = field(default_factory=set)  # those indented as `forklore log` does it


def read(document: Document) -> list[Entry] | None:
    if not _is_log(document):
        return None
    base = base_entry(document)
    preamble, *blocks = _blocks(document)
    if any(line.startswith("#") and _PRIVATE_TAG.search(line) for line in preamble.lines):
        base = replace(base, mark=base.mark | Mark.PRIVATE, marked_by="[private] on the heading")
    record = replace(base, kind="log", title="", summary="", slug="", compare=(), after="")
    record = replace(record, session_title=base.title, forked_from="", state=None)
    record = replace(record, first="", last="")
    entries = [entry for block in blocks if (entry := _record(document, record, block))]
    if any(line.strip() and not line.startswith("#") for line in preamble.lines):
        cause = "The text above the first record is listed as a note of its own."
        document.warn(preamble.line, "log-preamble", cause, "Give it a header to make it a record.")
        entries.insert(0, replace(base, body=pack("\n".join(preamble.lines))))
    return entries


def _is_log(document: Document) -> bool:
    """Markdown may quote a log, so there the records must start near the top, outside any fence."""
    plain = document.source.suffix in PLAIN_SUFFIXES
    prose = 0
    for line in document.body.split("\n", -1 if plain else 40):
        sure = _SURE_START.match(line)
        if (plain and _START.match(line)) or (sure and (not prose or "][" in line[:40])):
            return True
        prose += bool(line.strip()) and not line.startswith("#")
        if not plain and (prose > _LONGEST_PREAMBLE or line.lstrip().startswith(("```", "~~~"))):
            break
    return False


def _blocks(document: Document) -> Iterator[_Block]:
    block, listed = _Block(document.body_line, ""), False
    for number, line in enumerate(document.body.split("\n"), document.body_line):
        if line[:1].isspace():
            block.lines.append(line[2:] if line[:2] == "  " else line[line[0] in " \t" :])
            block.indented.add(number)
            if line[:2] == "  " and line[2:3] != " ":
                block.escaped.add(number)
            continue
        start = _ANY_START.match(line)
        if start:
            listed, line = bool(start["bullet"]), line[start.end() :]
        first, *heads = _NEXT_ITEM.split(line) if listed else [line]
        if start:
            heads.insert(0, first)
        else:
            block.lines.append(first)
        for head in heads:
            yield block
            block = _Block(number, head, listed)
    yield block


def _record(document: Document, base: Entry, block: _Block) -> Entry | None:
    header = _HEADER.match(block.head)
    try:
        if not header:
            raise ValueError("its time or a bracket is malformed")
        time, tags, mark = _time(header["time"], document), *_tags(header["tags"])
    except ValueError as bad:
        cause = f"This line starts like a record's header, but {bad}. The record is withheld."
        document.problems.append(error(base.source, block.line, "log-header", cause, _FORM))
        return _stray(base, block, [block.head, *block.lines], Mark.BROKEN)
    first = block.head[header.end() :]
    text = "\n".join([first, *block.lines] if first.strip() else block.lines).rstrip()
    if "fork" in tags:
        if not text:
            return None
        cause = "Text follows a fork marker, which is no record. It is kept as a private note."
        document.warn(block.line, "log-marker", cause, "Give the text a header of its own.")
        return _stray(base, block, [text], Mark.PRIVATE)
    text_line = block.line + (not first.strip())
    # `forklore log` indents a first line that starts with a bracket, and that is always text.
    opening = text_line + text.count("\n", 0, len(text) - len(text.lstrip()))
    if opening not in block.indented and (loose := _LOOSE_TAGS.match(text)):
        private = bool(_PRIVATE_TAG.search(loose[0]))
        mark |= Mark.PRIVATE if private else Mark.NONE
        cause = f"{loose[0].strip()[:60]} stands apart from the header, so it is text" + (
            ", but the record stays private." if private else ", not a tag."
        )
        document.warn(block.line, "near-mark", cause, "Make tags touch the timestamp.")
    session = tags.get("s", base.session)
    id_ = tags.get("c") or f"{time:%Y%m%d-%H%M%S}"
    lost = session == LOST_SESSION
    parent = tags.get("p", "")
    doubts: Iterable[Doubt] = ()
    if mark is Mark.PUBLIC and base.mark is Mark.NONE and (block.lines or "\\n" in text):
        shown = blanked(text, scan(text)[0])
        doubts = new_records(shown, text_line, block.line, time, id_, block.escaped)
    return replace(
        base,
        name=f"{session or 'log'}/{id_}",
        kind="ping" if "ping" in tags else "log",
        line=block.line,
        text_line=text_line,
        flaws=(*base.flaws, *_swallowed(base.source, block, text, text_line, time, id_)),
        doubts=(*base.doubts, *doubts),
        body=pack(text),
        mark=base.mark | mark,
        marked_by=base.marked_by if base.mark | mark is base.mark else f"[{mark.value}]",
        when=time.isoformat(),
        timed=True,
        session="" if lost else session,
        id=id_,
        chained="c" in tags or "p" in tags,
        parent_id="" if parent.lower() in NO_PARENT else parent,
        to=tags.get("to", ""),
        got=tuple(filter(None, tags.get("got", "").split(","))),
    )


def _swallowed(
    file: str, block: _Block, text: str, line: int, time: datetime, id_: str
) -> Iterator[Problem]:
    """Headers inside a record's text: quotations, or records that lost their line break.

    A record can quote only the past, so a later time speaks against a quotation, and its own
    child cannot be one.
    """
    if "[" not in text or not _INNER_HEADER.search(text):
        return
    shown = blanked(text, scan(text, sections=False)[0])
    own = f"{time:%Y-%m-%d %H:%M:%S}"
    inner = _INNER_HEADER.finditer(shown)
    found = [h for h in inner if _PRIVATE_TAG.search(h[0]) or h[1].replace("T", " ") >= own]
    counted = 0
    for each, place in zip(found, places(shown, [h.end() for h in found]), strict=True):
        line, counted = line + shown.count("\n", counted, each.start()), each.start()
        if place in SURE_CODE:
            continue
        before = shown[max(0, each.start() - 8) : each.start()].rpartition("\n")[2]
        in_sentence = before[-1:] in " (（「『\"'“" and any(map(str.isalpha, before))
        private = bool(_PRIVATE_TAG.search(each[0]))
        indented = line in block.indented and not block.listed
        grave = not indented and (private or not in_sentence or f"[p:{id_}]" in each[0])
        if not (grave or private or (each[2] and not indented)):
            continue
        cause = "A record's header stands inside the text of another record, and is read as text."
        remedy = "Start a line with it, or put it in backticks if it is a quotation."
        yield (error if grave else warning)(file, line, "log-header", cause, remedy)


def _time(written: str, document: Document) -> datetime:
    try:
        time = datetime.fromisoformat(written[:11] + written[11:].replace(" ", ""))
    except ValueError:
        raise ValueError("its time is not a real one") from None
    if not 1000 <= time.year < 9999:
        raise ValueError("its year is out of range")
    return time if time.tzinfo else time.replace(tzinfo=document.source.zone)


def _tags(written: str) -> tuple[dict[str, str], Mark]:
    tags: dict[str, str] = {}
    mark = Mark.NONE
    for tag in written[1:-1].split("][") if written else ():
        name, colon, value = tag.partition(":")
        name = name.lower()
        if name in tags:
            raise ValueError(f"it has two [{name}] tags")
        if name in _VALUES and _VALUES[name].fullmatch(value):
            tags[name] = value
        elif name.startswith("fork detected"):
            tags["fork"] = value
        elif name == "ping" and not colon:
            tags[name] = ""
        elif name in marks.WORDS and not colon:
            mark |= marks.WORDS[name]
        else:
            raise ValueError(f"[{tag[:40]}] is not a tag")
    return tags, mark


def _stray(base: Entry, block: _Block, lines: list[str], mark: Mark) -> Entry:
    """Text that belongs to no record, kept where the owner can read it."""
    return replace(
        base,
        name=f"{base.name}/line-{block.line}",
        kind="note",
        line=block.line,
        text_line=block.line,
        body=pack("\n".join(lines)),
        mark=mark,
        marked_by="no header",
        session="",
    )
