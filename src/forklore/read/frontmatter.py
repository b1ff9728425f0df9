"""A text file as front matter and body."""

import json
import re
from dataclasses import dataclass, field

from forklore.doubts.metadata import in_dialect, in_front_matter
from forklore.model import Doubt, Mark
from forklore.problems import Problem, Refusal, error, warning
from forklore.read import marks
from forklore.read.other_matter import other_matter
from forklore.read.source import Source
from forklore.support import limits, yamltext
from forklore.support.textfile import COLOUR_CODE, decode, printable
from forklore.support.yamltext import Node

_OPENING = re.compile(r"(?:[^\S\n]*\n)*-{3,}[^\S\n]*\n")
_CLOSING = re.compile(r"^(?:-{3,}|\.\.\.)[^\S\n]*$\n?", re.MULTILINE)
_KEY_LINE = re.compile(r"^[^\S\n]*[{\"']*([\w-]+)[\"']?[^\S\n]*[:：](?!//)", re.MULTILINE)
_PROSE_LINE = re.compile(
    r"^(title|タイトル|summary|description|excerpt):[ \t]+(\S.*)$(?!\n+[ \t]+\S)",
    re.IGNORECASE | re.MULTILINE,
)
# YAML would take these for a comment or a nested list: `tags: #a #b`, `forked_from: [[a]]`.
_OWN_SYNTAX = re.compile(
    r"^(tags?:[ \t]+(?=#[^\s#])|(?:forked_from|fork_of):[ \t]+(?=\[\[.*\]\]$|[^\s\"']+ #\d+$))"
    r"(.*)$(?!\n+[ \t-])",
    re.IGNORECASE | re.MULTILINE,
)
_LAST_PAIR = re.compile(r"(visibility|public|publish|published|private|draft|status): *(\w+)$")
_STRAY_PAIR = re.compile(r"(?:---[^a-z]?|\W{0,4})(\w[\w-]*)[ \t]*[:=][ \t]*[\"']?(.*?)[\"']?")
_STRAY_RULE = re.compile(r"\S?[-—–+]{2,}\S?|—")

# Each field, and the keys that stand for it, best first.
FIELDS = {
    "title": ("title", "タイトル"),
    "date": ("date", "datetime", "created", "created_at", "日付"),
    "summary": ("summary", "description", "excerpt"),
    "author": ("author", "authors"),
    "tags": ("tags", "tag", "タグ"),
    "lang": ("lang", "language"),
    "session": ("session", "session_id"),
    "forked_from": ("forked_from", "fork_of"),
    **{name: (name,) for name in ("kind", "instance", "model", "after", "slug", "compare")},
    **{name: (name,) for name in ("split", "layer", "budget", "expires")},
    "timeline_titles": ("timeline_titles", "timeline_title", "timeline-titles"),
}
KNOWN_KEYS = marks.KEYS.union(*FIELDS.values())
# Those of other tools, and a digest's. They do not tell front matter from text, as a line of
# prose may start so.
_FOREIGN = {
    "aliases": ("aliases", "alias"),
    "categories": ("categories", "category", "カテゴリ", "カテゴリー"),
    "image": ("image", "og_image", "images", "cover", "featured_image"),
    **{name: (name,) for name in ("permalink", "url", "redirect_from", "series")},
    **{name: (name,) for name in ("first", "last", "made_from")},
}
# With a dialect, these stand in for a field that is not given.
_FALLBACKS = {"date": ("publishdate", "pubdate", "published_at"), "tags": ("topics",)}


@dataclass
class Document:
    source: Source
    body: str
    body_line: int = 1
    fields: dict[str, Node] = field(default_factory=dict)
    spaced: frozenset[str] = frozenset()  # the fields whose items are parted by spaces
    mark: Mark = Mark.NONE
    marked_by: str = ""
    problems: list[Problem] = field(default_factory=list)
    # Of the front matter, and so of every entry in the file.
    flaws: list[Problem] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def warn(self, line: int, code: str, cause: str, remedy: str) -> None:
        self.problems.append(warning(self.source.name, line, code, cause, remedy))

    def withhold(self, line: int, code: str, cause: str, remedy: str) -> None:
        self.problems.append(error(self.source.name, line, code, cause, remedy))
        self.mark = Mark.BROKEN


def open_document(source: Source, data: bytes) -> Document:
    document = _opened(source, data)
    if document.mark is not Mark.BROKEN:
        _heed_stray_marks(document)
    return document


def _heed_stray_marks(document: Document) -> None:
    """Front matter that is damaged, displaced or doubled is text, but its "private" still holds."""
    head = document.body[:1000]
    if "--" not in head and "+++" not in head and "—" not in head:
        return
    spare = int(document.body_line == 1)  # a title or a comment may have been put above it
    said: list[tuple[Mark, int]] = []
    for number, line in enumerate(map(str.strip, head.split("\n")), document.body_line):
        if _STRAY_RULE.fullmatch(line):
            if said:
                break
        elif pair := _STRAY_PAIR.fullmatch(line):
            key = "visibility" if pair[1].endswith("isibility") else pair[1]
            mark = Mark.NONE if line[0] in "*#>`" else marks.mark_of(key, pair[2])
            said += [(mark, number)] * (mark is not Mark.NONE)
        elif line and not line.startswith("- "):
            spare -= 1
            if spare < 0 or line.startswith(("```", "~~~")):
                return
    else:
        return
    remedy = "Put it between two --- lines at the very top of the file."
    for mark, number in said:
        cause = "This mark is outside the front matter"
        if mark is Mark.PRIVATE:
            document.mark, document.marked_by = mark, "a mark outside the front matter"
            document.warn(number, "near-mark", f"{cause}, but the file stays private.", remedy)
        else:
            document.warn(number, "near-mark", f"{cause}, and publishes nothing.", remedy)


def _opened(source: Source, data: bytes) -> Document:
    problems: list[Problem] = []
    text = printable(COLOUR_CODE.sub("", decode(data, source.name, problems))).lstrip("\ufeff")
    document = Document(source, text, problems=problems)
    opening = _OPENING.match(text)
    if not opening:
        _read_other_matter(document)
        return document
    closing = _CLOSING.search(text, opening.end())
    block = text[opening.end() : closing.start() if closing else None]
    line = opening[0].count("\n") + 1
    if not _is_front_matter(block, closed=bool(closing)):
        return document
    if not closing:
        cause = "The front matter never closes."
        document.withhold(line - 1, "front-matter", cause, "End it with a --- line.")
    elif len(block) > limits.FRONT_MATTER_CHARACTERS:
        cause = (
            f"The front matter is over the limit of {limits.FRONT_MATTER_CHARACTERS:,} characters."
        )
        document.withhold(line, "limit", cause, "Move the text into the body.")
    else:
        try:
            _read(document, block, line)
        except Refusal as refusal:  # the review site then shows the front matter as text
            document.problems += refusal.problems
            document.mark = Mark.BROKEN
        else:
            document.body = text[closing.end() :]
            document.body_line = line + block.count("\n") + 1
    return document


def _read_other_matter(document: Document) -> None:
    try:
        matter = other_matter(document.body, document.source.name, document.source.folder.dialect)
    except Refusal as refusal:
        document.flaws += refusal.problems
        return
    if not matter:
        return
    _take(document, matter.front)
    document.body_line += document.body.count("\n", 0, matter.end)
    document.body = document.body[matter.end :]
    if document.source.folder.dialect:
        return
    document.fields.pop("slug", None)  # it would move a page that is already published
    if document.mark is Mark.PUBLIC:
        cause = f"`{document.marked_by}` publishes nothing here, since it is not in YAML."
        remedy = "Approve the entry, or add `dialect: plain` (or hugo) to site/site.yaml."
        document.warn(1, "near-mark", cause, remedy)
        document.mark, document.marked_by = Mark.NONE, ""


def _is_front_matter(block: str, closed: bool) -> bool:
    """A leading --- may be only a rule. A mark anywhere up to the next one settles it."""
    keys = _KEY_LINE.findall(block if closed else block.strip().partition("\n\n")[0])
    if any(marks.folded(key) in marks.SURE_KEYS for key in keys):
        return True
    first = next((ln for ln in block.split("\n") if ln.strip() and not ln.startswith("#")), None)
    if first is None:
        return closed and not block.strip()
    if closed and re.fullmatch(r"(?:[^*]{1,20}:|\S?visib\S+) *(?:private|非公開) *", first):
        return True  # a damaged key
    if not _KEY_LINE.match(first):
        return False
    return any(marks.folded(key) in KNOWN_KEYS for key in keys) or (closed and keys[0].islower())


def _read(document: Document, block: str, line: int) -> None:
    file = document.source.name
    front = yamltext.parse(_quoted_as_meant(document, block, line), file, line)
    if front.shape != "mapping":
        remedy = "Write `key: value` lines, with an ASCII colon and a space after it."
        raise Refusal(error(file, line, "yaml", "The front matter holds no keys.", remedy))
    given = _take(document, front)
    for found in _KEY_LINE.finditer(block):
        name = marks.folded(found[1])
        if name in marks.KEYS and name not in given and not found[0][0].isspace():
            cause = f"The `{name}` line has become part of another value, so the entry is withheld."
            remedy = "Close the quote or bracket above it, and put a space after its colon."
            document.withhold(line + block.count("\n", 0, found.start()), "mark", cause, remedy)


def _take(document: Document, front: Node) -> dict[str, Node]:
    """Gives every value by its key."""
    mark, document.marked_by = marks.read_mark(front, document.source.name, document.problems)
    document.mark |= mark
    document.doubts += in_front_matter(front, marks.SURE_KEYS - {"published"})
    given: dict[str, Node] = {}
    for key, value in front.pairs():
        name = marks.folded(key.text)
        if name in given:
            cause = f"The key `{name}` is given twice, so the entry is withheld."
            document.withhold(key.line, "duplicate-key", cause, "Keep one.")
        elif name == "<<":
            cause = "A YAML merge key could hide a mark, so the entry is withheld."
            document.withhold(key.line, "yaml", cause, "Write the keys out.")
        given[name] = value
    dialect = document.source.folder.dialect
    fallbacks = _FALLBACKS if dialect else {}
    for name, keys in (FIELDS | _FOREIGN).items():
        for alias in reversed((*keys, *fallbacks.get(name, ()))):
            if alias in given and not given[alias].empty:
                document.fields[name] = given[alias]
    if (titles := given.get("timeline_titles")) and titles.empty:
        document.warn(titles.line, "field", "`timeline_titles` is empty.", "Indent its lines.")
    document.doubts += in_dialect(given, dialect)
    if dialect == "jekyll":
        plural = given.keys() & {"tags", "categories"}
        document.spaced = frozenset(name for name in plural if given[name].shape == "text")
    return given


def _quoted_as_meant(document: Document, block: str, line: int) -> str:
    """Quote each one-line title or summary that YAML would not read as plain text."""

    def mend(found: re.Match[str]) -> str:
        key, value = found[1], found[2].strip()
        at = line + block.count("\n", 0, found.start())
        if value[0] not in "\"'" and re.search(r" #\S", value):
            cause = f"YAML ends the {key} at ` #`, and the rest of the line is left out."
            document.warn(at, "unquoted", cause, "Put the value in quotes to keep it.")
        if (value[0].isalnum() and ":" not in value) or _reads_as_text(found[0]):
            return found[0]
        if (pair := _LAST_PAIR.search(value)) and marks.mark_of(*pair.groups()) is Mark.PRIVATE:
            cause = f"A mark has become part of the {key}, so the entry is withheld."
            document.withhold(at, "mark", cause, "Give it a line of its own, or quote the value.")
        cause = f"The {key} is not valid YAML text, and was read as it stands."
        document.warn(at, "unquoted", cause, "Put it in single quotes.")
        if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
            value = value[1:-1]
        return f"{key}: {json.dumps(value, ensure_ascii=False)}"

    if "#" in block or "[[" in block:
        block = _OWN_SYNTAX.sub(lambda m: m[1] + json.dumps(m[2], ensure_ascii=False), block)
    return _PROSE_LINE.sub(mend, block)


def _reads_as_text(line: str) -> bool:
    try:
        value = yamltext.parse(line, "").items[1]
    except Refusal:
        return False
    return value.shape == "text" and line.partition(":")[2].lstrip()[0] not in "&!"
