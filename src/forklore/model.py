"""A journal and its entries, private parts and all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from math import inf
from typing import TypeVar

from msgspec.structs import replace

from forklore.lineage import START
from forklore.markup.passages import Passage, cut
from forklore.markup.prose import Rendition
from forklore.markup.trims import Trim, outermost, trim
from forklore.problems import Problem
from forklore.sources import Sources
from forklore.support.packing import Compact, Packed

_Span = TypeVar("_Span", Passage, Trim)


class Mark(Enum):
    """What an entry's author wrote about its visibility."""

    NONE = "none"
    PUBLIC = "public"
    PRIVATE = "private"
    BROKEN = "broken"  # unreadable or doubtful; an error says why

    def __or__(self, other: "Mark") -> "Mark":
        """The mark that holds when both were written."""
        return max(self, other, key=_STRENGTH.index)


_STRENGTH = list(Mark)


class Doubt(Compact, frozen=True):
    """Something that looks as if the author meant an entry to stay private."""

    line: int
    cause: str
    # Its name in an approval, if it does not stand in the text that the approval holds anyway.
    sign: str = ""


class Fold(Compact, frozen=True):
    """Thinking, a tool call or a tool result: plain text, shown folded on the review site only."""

    label: str
    body: Packed


class Echo(Compact, frozen=True):
    """A turn as another file or chat has it."""

    source: str
    key: str
    stamp: str
    whole: bool  # it has all the words


class State(Compact, frozen=True):
    """The extra front matter of `kind: state`."""

    layer: str = ""
    budget: int | None = None
    expires: str = ""  # ISO 8601 with an offset: the first moment at which it is stale


class Placement(Compact, frozen=True):
    """Where an entry asks to be, apart from its key."""

    path: str = ""  # in its source, without the extension; for a bundle, its folder's
    bundle: bool = False  # an index.md, which stands for its folder
    permalink: str = ""  # as its front matter gives it
    pattern: str = ""  # that or its source's, with the date filled in
    redirects: tuple[str, ...] = ()  # from the root if they start with a slash
    aliases: tuple[str, ...] = ()  # other names for links to find it by, which are never shown
    image: str = ""  # for social cards
    image_pattern: str = ""  # the settings', with the date filled in
    site: str = ""  # the URL under which it may name the site's own files


class Entry(Compact, frozen=True):
    """A Markdown entry, a log record or a spoken turn, private parts and all."""

    name: str  # the key, before any suffix that tells it from an earlier namesake
    kind: str
    source: str  # relative to the journal
    line: int
    body: Packed  # Markdown
    text_line: int = 1
    mark: Mark = Mark.NONE
    marked_by: str = ""  # the mark as written, for messages
    title: str = ""
    when: str = ""  # ISO 8601 with an offset; empty if undated
    timed: bool = False  # `when` has a time of day
    part_of: str = ""  # the key of its file, if that is split into sections
    ordinal: int = 0  # orders undated entries, such as "Day 12"
    author: str = ""
    human: bool = False
    instance: str = ""
    model: str = ""
    tags: tuple[str, ...] = ()
    summary: str = ""
    slug: str = ""
    lang: str = ""
    compare: tuple[str, ...] = ()
    forked_from: str = ""
    timeline_titles: tuple[tuple[str, str], ...] = ()  # a session or a record, and its title
    state: State | None = None
    first: str = ""  # a digest's: the keys of the records at which it starts and ends
    last: str = ""
    made_from: str = ""  # and a hash of their words then, unless they were handed over unredacted
    categories: tuple[str, ...] = ()
    series: tuple[str, ...] = ()
    placement: Placement = Placement()
    dialect: str = ""
    speakers: tuple[str, ...] = ()  # whose lines start turns, if the entry is not a chat
    # What fields of its approval said before a default or a fallback filled them, which ends none.
    unfilled: tuple[tuple[str, str], ...] = ()

    session: str = ""
    after: str = ""
    id: str = ""  # records only
    chained: bool = False  # the id was written, not made from the time
    parent_id: str = ""  # lineage.START for a conversation's first turns
    to: str = ""  # a letter's: the name of a record on the branch that it is for
    got: tuple[str, ...] = ()  # the names of the letters that arrived with this record
    # What version 1 made of it, so that its approval and its addresses still hold.
    shown_as: tuple[str, ...] = ()  # its keys in chats that were not read as forks of its session
    began_branch: bool = False  # its parent was not found, or was taken to be another record
    former_keys: tuple[str, ...] = ()  # under which the owner may have decided on it
    split_from: str = ""  # the id of the reply that it is the rest of, after the user spoke
    echoes: tuple[Echo, ...] = ()

    # Shown on the review site only, but for the title of a log that is public as a whole.
    session_title: str = ""
    branch_title: str = ""  # of a chat that was forked into a new one, on its first own turn
    folds: tuple[Fold, ...] = ()
    compacted: bool = False  # the context was compacted just before this turn
    then_compacted: bool = False  # or after it, and nothing has been said since

    # The transcript records and subagents in a turn, by which other files refer to it.
    # Only `conversations.merge` reads this, and it empties it.
    covers: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()  # likewise: the chat that its own was forked from, and so on

    flaws: tuple[Problem, ...] = ()  # errors if the entry is to be published, else warnings
    doubts: tuple[Doubt, ...] = ()

    # Filled in by read.journal, not by readers.
    passages: tuple[Passage, ...] = ()
    suffix: str = ""

    # Filled in by gate.trims, which also takes what is cut out of the title, summary and tags.
    trims: tuple[Trim, ...] = ()  # in the `open_text` of `whole`
    partial: bool = False  # the owner chose among its sections
    untrimmed: "Entry | None" = None

    # Filled in by gate.prompts.
    disclosed: tuple[Passage, ...] = ()  # a prompt's `passages`, once they are part of its text
    as_markdown: bool = False  # it was approved as Markdown, which may not show all of it

    @property
    def key(self) -> str:
        return self.name + self.suffix

    @property
    def is_record(self) -> bool:
        return bool(self.id)

    @property
    def is_prompt(self) -> bool:
        return self.human and self.kind == "turn"

    @property
    def self_marked(self) -> bool:
        """Public by a tag on its own heading or header, and not by its file's front matter."""
        return self.marked_by == "[public]"

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.tags, *self.categories, *self.series)

    @property
    def open_titles(self) -> tuple[tuple[str, str], ...]:
        """Those that go public with it. A mark on one section or record does not cover them."""
        if self.self_marked or self.untrimmed:
            return ()
        if self.kind == "log" and self.mark is Mark.PUBLIC and self.session_title:
            return ((self.session, self.session_title), *self.timeline_titles)
        return self.timeline_titles

    @property
    def addresses(self) -> tuple[str, ...]:
        """Those that its front matter names."""
        own = (self.placement.permalink, *self.placement.redirects, self.placement.image)
        return tuple(filter(None, own))

    @property
    def stamp(self) -> str:
        """`when` as its file has it: a turn that is stamped before its parent is moved up."""
        return dict(self.unfilled).get("date", self.when) if self.kind == "turn" else self.when

    @property
    def time(self) -> datetime | None:
        return datetime.fromisoformat(self.when) if self.when else None

    @property
    def text(self) -> str:
        return self.body.text

    @property
    def weight(self) -> int:
        return self.body.weight + sum(fold.body.weight for fold in self.folds)

    @property
    def whole(self) -> "Entry":
        """As it was read, with nothing of the owner's choosing left out."""
        return self.untrimmed or self

    @property
    def as_read(self) -> "Entry":
        """`whole`, and with nothing of a prompt disclosed, so that no decision changes it."""
        whole = self.whole
        if not (whole.disclosed or whole.as_markdown):
            return whole
        passages = whole.passages or whole.disclosed
        return replace(whole, passages=passages, disclosed=(), as_markdown=False)

    @property
    def open_text(self) -> str:
        """The text without its private passages and its trims."""
        return trim(cut(self.text, self.passages), self.trims)

    def line_of(self, open_line: int) -> int:
        """The line of the file that a line of `open_text`, counted from 0, came from."""
        line = open_line
        if self.trims:
            line = _line_before(trim, self.whole.open_text, outermost(self.trims), line)
        if self.passages:
            line = _line_before(cut, self.text, self.passages, line)
        return self.text_line + line


def _line_before(
    without: Callable[[str, Sequence[_Span]], str], text: str, spans: Sequence[_Span], after: int
) -> int:
    line = after
    for n, span in enumerate(spans[:100], 1):
        kept = without(text[: span.end + 1], spans[:n]).count("\n")
        if kept > after or (span.end == len(text) and span.start):
            break
        line = after + text.count("\n", 0, span.end + 1) - kept
    return line


class Renditions(Compact, frozen=True):
    """What preparing an entry gives."""

    redacted: Rendition
    original: Rendition | None  # for the owner; None if it is the same, or was not asked for
    hidden: tuple[str, ...]  # the rule behind each redaction
    flaws: tuple[Problem, ...]


def instant(when: str, undated: float = inf) -> float:
    """A sort key for an ISO 8601 time, or for none."""
    return datetime.fromisoformat(when).timestamp() if when else undated


@dataclass(frozen=True)
class Journal:
    entries: dict[str, Entry]  # by key, in the order of their files and lines
    parents: dict[str, str]  # a record's written parent, or the record an entry comes `after`
    files: dict[str, str]  # what no reader took, as name to path: the possible attachments
    problems: tuple[Problem, ...]
    sources: Sources = field(default_factory=Sources)
    spared: dict[str, int] = field(default_factory=dict)  # files not read, and their entries

    def parent_of(self, key: str) -> str | None:
        """As `lineage` wants it: a parent that is named but missing is not the same as none."""
        missing = self.entries[key].parent_id
        return self.parents.get(key) or (START + missing if missing else None)
