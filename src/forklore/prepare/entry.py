"""One entry cut, parsed and redacted into the form for each site."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.token import Token
from msgspec.structs import replace

from forklore.markup import annotations, plain
from forklore.markup.prose import Prose, Ref, Rendition
from forklore.markup.render import render, title_heading
from forklore.model import Entry, Renditions
from forklore.prepare.drawings import draw
from forklore.prepare.parsing import matched, shown_fields, summary_of
from forklore.prepare.placement import cover, route
from forklore.problems import error, warning
from forklore.redact.finder import BARRIER
from forklore.redact.redactor import Redactor, redactor_for
from forklore.redact.rules import Rules
from forklore.support.packing import pack

_TITLE_COLUMNS = 60
_EXCERPT = 160
_DATED = re.compile(r"\d{4}[-_.年]?\d\d?|[\d_.-]+$")
_AS_A_SLUG = re.compile(r"[a-z\d_.-]+")


@dataclass(frozen=True)
class _Hiding:
    text: Callable[[str], str] = str
    field: Callable[[str], str] = str
    name: Callable[[str], str] = str


def prepare(rules: Rules, for_review: bool, entry: Entry) -> Renditions:
    redactor = redactor_for(rules).for_author(entry.author)
    matches, remarks = matched(entry, redactor)
    in_fields = redactor.find(BARRIER.join(text for _, text in shown_fields(entry)))
    hits = [*in_fields, *matches.hits]
    hiding = (
        _Hiding(redactor.text, redactor.field, redactor.name) if hits else _Hiding(redactor.field)
    )
    tokens = matches.redacted(redactor)
    remarks += draw(tokens, redactor.find)
    shown = _prose(entry, tokens, hiding)
    covers = tuple(cover(entry, not (hits or entry.untrimmed), redactor.field))
    redacted = _rendition(entry, shown, covers, hiding)
    redacted = replace(redacted, route=route(entry, redacted, redactor.name))
    original = None
    if for_review and (hits or entry.passages or entry.untrimmed):
        prose = _annotated(entry, matches.annotated(), redactor) if hits else shown
        if entry.passages or entry.trims:
            prose = _with_passages(entry, prose, redactor)
        original = _rendition(entry.whole, prose, tuple(cover(entry.whole, True, str)), _Hiding())
        original = replace(original, route=route(entry.whole, original, str))
    flaws = tuple(
        (error if r.grave else warning)(
            entry.source, entry.line_of(r.line), r.code, r.cause, r.remedy
        )
        for r in remarks
    )
    return Renditions(redacted, original, tuple(hit.rule for hit in hits), flaws)


def _prose(entry: Entry, tokens: list[Token], hiding: _Hiding) -> Prose:
    named, record = hiding.text(_name_as_title(entry, tokens)), entry.is_record
    breaks = record or entry.kind == "chat" or bool(entry.speakers) or entry.dialect == "obsidian"
    title = hiding.field(entry.title) or named
    prose = render(tokens, title=title, titled=not record, breaks=breaks, scrub=hiding.text)
    if named:
        prose = replace(prose, title=named)
    if entry.kind == "turn":
        prose = replace(prose, html=pack(prose.html.utf8, tight=True), headings=())
    if not prose.refs:
        return prose
    lines = {line: entry.line_of(line) for line in {ref.line for ref in prose.refs}}
    return replace(prose, refs=tuple(replace(ref, line=lines[ref.line]) for ref in prose.refs))


def _name_as_title(entry: Entry, tokens: list[Token]) -> str:
    """The file's name, if nothing else gives a title and its address shows the name anyway."""
    placement, name = entry.placement, entry.placement.path.rpartition("/")[2]
    if entry.title or entry.slug or placement.permalink or not name:
        return ""
    if entry.dialect == "obsidian":  # there the name is the title, unless one heading heads it all
        tops = [n for n, token in enumerate(tokens) if token.tag == "h1" and token.nesting > 0]
        return "" if tops == [0] or entry.part_of not in ("", entry.name) else name
    if _DATED.match(name) or title_heading(tokens) is not None:
        return ""
    headed = any(token.type == "heading_open" for token in tokens)
    return name if entry.dialect or headed or not _AS_A_SLUG.fullmatch(name) else ""


def _annotated(entry: Entry, tokens: list[Token], redactor: Redactor) -> Prose:
    draw(tokens, redactor.find)
    return _prose(entry, tokens, _Hiding())


def _with_passages(entry: Entry, prose: Prose, redactor: Redactor) -> Prose:
    """Passages and trims are cut before parsing, so showing them takes a parse of its own."""
    text = annotations.with_passages(entry.text, entry.passages, entry.trims)
    whole = _annotated(entry.whole, matched(entry, redactor, text)[0].annotated(), redactor)
    # The lines have moved. A link outside the passages has its place; one inside has the entry's.
    lines = {ref.target: ref.line for ref in prose.refs}
    refs = tuple(replace(ref, line=lines.get(ref.target, entry.line)) for ref in whole.refs)
    title = whole.title if entry.trims else prose.title
    return replace(whole, refs=refs, title=title, lead=prose.lead or whole.lead)


def _rendition(entry: Entry, prose: Prose, covers: tuple[Ref, ...], hiding: _Hiding) -> Rendition:
    summary, lead = hiding.field(summary_of(entry)), prose.lead
    excerpt = plain.clip(lead, _EXCERPT)
    day = "" if entry.is_record else entry.when[:10]
    title = hiding.field(entry.title) or prose.title or day
    return Rendition(
        name=hiding.name(entry.name),
        slug=hiding.name(entry.slug),
        session=hiding.name(entry.session),
        id=hiding.name(entry.id),
        title=title or hiding.text(plain.first_words(lead, _TITLE_COLUMNS)),
        summary=summary,
        excerpt=summary or (lead if excerpt == lead else hiding.text(excerpt)),
        author=hiding.field(entry.author),
        instance=hiding.field(entry.instance),
        model=hiding.field(entry.model),
        tags=(*map(hiding.field, entry.tags), *prose.tags),
        lang=entry.lang if entry.lang and hiding.field(entry.lang) == entry.lang else prose.lang,
        prose=replace(prose, lead="", tags=(), refs=prose.refs + covers),
        categories=tuple(map(hiding.field, entry.categories)),
        series=tuple(map(hiding.field, entry.series)),
    )
