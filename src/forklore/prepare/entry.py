"""One entry, parsed once, in the form for each site."""

from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.token import Token
from msgspec.structs import replace

from forklore.markup import annotations, plain
from forklore.markup.chat import speakers_in
from forklore.markup.parser import parse
from forklore.markup.prose import Prose
from forklore.markup.render import render
from forklore.model import Entry
from forklore.prepare.journal import Prepared
from forklore.prepare.tokens import examine
from forklore.problems import error, warning
from forklore.redact.redactor import Redactor, redactor_for
from forklore.redact.rules import Rules
from forklore.site.member import Draft
from forklore.support.packing import pack

_TITLE_COLUMNS = 60
_EXCERPT = 160


@dataclass(frozen=True)
class _Hiding:
    text: Callable[[str], str] = str
    field: Callable[[str], str] = str
    name: Callable[[str], str] = str


def prepare(rules: Rules, for_review: bool, entry: Entry) -> Prepared:
    redactor = redactor_for(rules)
    text = entry.open_text
    speakers = speakers_in(text, entry.author) if entry.kind == "chat" else frozenset()
    tokens, remarks = parse(text, speakers=speakers)
    findings = examine(tokens, redactor)
    fields = [entry.name, entry.slug, entry.title, entry.summary, entry.author, entry.instance]
    fields += (entry.model, entry.session, entry.lang, *entry.tags)
    hits = [*redactor.find("\0".join(fields)), *findings.hits]
    hiding = (
        _Hiding(redactor.text, redactor.field, redactor.name) if hits else _Hiding(redactor.field)
    )
    public = _draft(entry, _prose(entry, findings.redacted(redactor), hiding), hiding)
    original = None
    if for_review and (hits or entry.passages):
        prose = _prose(entry, findings.annotated(), _Hiding())
        if entry.passages:
            prose = _with_passages(entry, prose, speakers, redactor)
        original = _draft(entry, prose, _Hiding())
    flaws = tuple(
        (error if r.grave else warning)(
            entry.source, entry.line_of(r.line), r.code, r.cause, r.remedy
        )
        for r in remarks
    )
    return Prepared(public, original, tuple(hit.rule for hit in hits), flaws)


def _prose(entry: Entry, tokens: list[Token], hiding: _Hiding) -> Prose:
    prose = render(
        tokens,
        title=hiding.field(entry.title),
        titled=not entry.is_record,
        breaks=entry.is_record or entry.kind == "chat",
        scrub=hiding.text,
    )
    if entry.kind == "turn":
        prose = replace(prose, html=pack(prose.html), headings=())
    if not prose.refs:
        return prose
    lines = {line: entry.line_of(line) for line in {ref.line for ref in prose.refs}}
    return replace(prose, refs=tuple(replace(ref, line=lines[ref.line]) for ref in prose.refs))


def _with_passages(
    entry: Entry, prose: Prose, speakers: frozenset[str], redactor: Redactor
) -> Prose:
    """Passages are cut before parsing, so showing them takes a parse of its own."""
    tokens, _ = parse(annotations.with_passages(entry.text, entry.passages), speakers=speakers)
    whole = _prose(entry, examine(tokens, redactor).annotated(), _Hiding())
    # The lines have moved. A link outside the passages has its place; one inside has the entry's.
    lines = {ref.target: ref.line for ref in prose.refs}
    refs = tuple(replace(ref, line=lines.get(ref.target, entry.line)) for ref in whole.refs)
    return replace(whole, refs=refs, title=prose.title, lead=prose.lead or whole.lead)


def _draft(entry: Entry, prose: Prose, hiding: _Hiding) -> Draft:
    summary, lead = hiding.field(entry.summary), prose.lead
    excerpt = plain.clip(lead, _EXCERPT)
    day = "" if entry.is_record else entry.when[:10]
    title = hiding.field(entry.title) or prose.title or day
    return Draft(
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
