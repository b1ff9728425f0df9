"""One entry cut, parsed and redacted into the form for each site."""

from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.token import Token
from msgspec.structs import replace

from forklore.markup import annotations, plain
from forklore.markup.chat import speakers_in
from forklore.markup.parser import parse
from forklore.markup.prose import Prose, Rendition
from forklore.markup.render import render
from forklore.model import Entry, Renditions
from forklore.prepare.tokens import match
from forklore.problems import error, warning
from forklore.redact.redactor import Redactor, redactor_for
from forklore.redact.rules import Rules
from forklore.support.packing import pack

_TITLE_COLUMNS = 60
_EXCERPT = 160


@dataclass(frozen=True)
class _Hiding:
    text: Callable[[str], str] = str
    field: Callable[[str], str] = str
    name: Callable[[str], str] = str


def prepare(rules: Rules, for_review: bool, entry: Entry) -> Renditions:
    redactor = redactor_for(rules).for_author(entry.author)
    text = entry.open_text
    speakers = speakers_in(text, entry.author) if entry.kind == "chat" else frozenset()
    tokens, remarks = parse(text, speakers=speakers)
    matches = match(tokens, redactor)
    fields = [entry.name, entry.slug, entry.title, entry.summary, entry.author, entry.instance]
    fields += (entry.model, entry.session, entry.lang, *entry.tags)
    hits = [*redactor.find("\0".join(fields)), *matches.hits]
    hiding = (
        _Hiding(redactor.text, redactor.field, redactor.name) if hits else _Hiding(redactor.field)
    )
    shown = _prose(entry, matches.redacted(redactor), hiding)
    redacted = _rendition(entry, shown, hiding)
    original = None
    if for_review and (hits or entry.passages or entry.untrimmed):
        prose = _prose(entry, matches.annotated(), _Hiding()) if hits else shown
        if entry.passages or entry.trims:
            prose = _with_passages(entry, prose, speakers, redactor)
        original = _rendition(entry.whole, prose, _Hiding())
    flaws = tuple(
        (error if r.grave else warning)(
            entry.source, entry.line_of(r.line), r.code, r.cause, r.remedy
        )
        for r in remarks
    )
    return Renditions(redacted, original, tuple(hit.rule for hit in hits), flaws)


def _prose(entry: Entry, tokens: list[Token], hiding: _Hiding) -> Prose:
    title, record = hiding.field(entry.title), entry.is_record
    breaks = record or entry.kind == "chat"
    prose = render(tokens, title=title, titled=not record, breaks=breaks, scrub=hiding.text)
    if entry.kind == "turn":
        prose = replace(prose, html=pack(prose.html.utf8, tight=True), headings=())
    if not prose.refs:
        return prose
    lines = {line: entry.line_of(line) for line in {ref.line for ref in prose.refs}}
    return replace(prose, refs=tuple(replace(ref, line=lines[ref.line]) for ref in prose.refs))


def _with_passages(
    entry: Entry, prose: Prose, speakers: frozenset[str], redactor: Redactor
) -> Prose:
    """Passages and trims are cut before parsing, so showing them takes a parse of its own."""
    text = annotations.with_passages(entry.text, entry.passages, entry.trims)
    tokens, _ = parse(text, speakers=speakers)
    whole = _prose(entry.whole, match(tokens, redactor).annotated(), _Hiding())
    # The lines have moved. A link outside the passages has its place; one inside has the entry's.
    lines = {ref.target: ref.line for ref in prose.refs}
    refs = tuple(replace(ref, line=lines.get(ref.target, entry.line)) for ref in whole.refs)
    title = whole.title if entry.trims else prose.title
    return replace(whole, refs=refs, title=title, lead=prose.lead or whole.lead)


def _rendition(entry: Entry, prose: Prose, hiding: _Hiding) -> Rendition:
    summary, lead = hiding.field(entry.summary), prose.lead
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
        tags=tuple(map(hiding.field, entry.tags)),
        lang=entry.lang if entry.lang and hiding.field(entry.lang) == entry.lang else prose.lang,
        prose=replace(prose, lead=""),
    )
