"""An entry's text and fields as its source's dialect means them, before any redaction."""

import re

from markdown_it.token import Token

from forklore.markup import plain
from forklore.markup.chat import speakers_in
from forklore.markup.code import outside_code
from forklore.markup.parser import markdown, parse
from forklore.markup.prose import Remark
from forklore.markup.template_tags import expanded
from forklore.markup.unseen import UNSEEN
from forklore.model import Entry
from forklore.permalinks import own_file
from forklore.prepare.prompts import match_typed
from forklore.prepare.tokens import Matches, match
from forklore.redact.redactor import Redactor

_MARKED_UP = re.compile(r"[*_`\[~]|==")
_NO_HTML, _BACK = str.maketrans("<&", "\ufdd8\ufdd9"), str.maketrans("\ufdd8\ufdd9", "<&")
_FIELDS = ("name", "slug", "title", "author", "instance", "model", "session", "lang")


def matched(
    entry: Entry, redactor: Redactor, text: str | None = None
) -> tuple[Matches, list[Remark]]:
    """Its open text, or `text` in its place, parsed and searched."""
    own = entry.open_text
    text = own if text is None else text
    if entry.is_prompt and not (entry.as_markdown and outside_code(UNSEEN, own)):
        return match_typed(text, redactor), []
    speakers = speakers_in(own, entry.author) if entry.kind == "chat" else frozenset(entry.speakers)
    tokens, remarks = _parsed(entry, text, speakers)
    return match(tokens, redactor), remarks


def _parsed(entry: Entry, text: str, speakers: frozenset[str]) -> tuple[list[Token], list[Remark]]:
    record = entry.is_record
    text, tags = (text, []) if record else expanded(text, entry.dialect)
    tokens, remarks = parse(text, speakers=speakers, dialect=entry.dialect, record=record)
    if site := entry.placement.site:
        for child in (child for token in tokens for child in token.children or ()):
            for name in child.attrs.keys() & {"src", "href"}:
                child.attrs[name] = own_file(str(child.attrs[name]), site)
    return tokens, [*tags, *remarks]


def shown_fields(entry: Entry) -> list[tuple[str, str]]:
    """All but the body that a site can show of it, each with its name."""
    return [
        *(("key" if name == "name" else name, getattr(entry, name)) for name in _FIELDS),
        ("summary", summary_of(entry)),
        *(("title", title) for _, title in entry.open_titles),
        *(("tag", label) for label in entry.labels),
        *(("slug", address) for address in entry.addresses),
    ]


def summary_of(entry: Entry) -> str:
    """Without Markdown's marks. HTML stays text."""
    if not _MARKED_UP.search(entry.summary):
        return entry.summary
    env = {"remarks": [], "record": True}
    inline = markdown(for_show=True).parseInline(entry.summary.translate(_NO_HTML), env)[0]
    return plain.inline_text(inline.children).translate(_BACK).strip()
