"""Tokens to Prose. The tokens are left as they were, so one parse can serve both sites."""

from collections.abc import Callable, Sequence

from markdown_it.token import Token

from forklore.markup import plain
from forklore.markup.prose import Prose
from forklore.markup.writer import HtmlWriter, bare
from forklore.support.names import slugify
from forklore.support.packing import pack

_LEAD = 300


def render(
    tokens: list[Token],
    *,
    title: str = "",
    titled: bool = True,
    breaks: bool = False,
    scrub: Callable[[str], str] = str,
) -> Prose:
    """`titled` entries have a page heading, so a first heading that gives the title is taken out.

    `scrub` sees all that is derived by joining or cutting text, since that can spell a term anew.
    """
    first = title_heading(tokens)
    heading = "" if first is None or not titled else plain.inline_text(tokens[first + 1].children)
    if heading and first == 0 and (not title or slugify(title) == slugify(bare(heading))):
        rich = any(child.type in ("image", "footnote_ref") for child in tokens[1].children or [])
        if "\ufdd5" not in heading and not rich:
            tokens = tokens[3:]
    writer = HtmlWriter(breaks, scrub, any(t.tag == "h1" for t in tokens))
    writer.blocks(tokens)
    prose = bare(" ".join(writer.prose))
    text = prose + bare(" ".join(writer.other))
    return Prose(
        html=pack(bare("".join(writer.out))),
        refs=tuple(writer.refs),
        headings=tuple(writer.headings),
        title=scrub(plain.shorten(bare(heading), 200)),
        lead=scrub(plain.shorten(prose or text, _LEAD)),
        characters=len(text) + writer.code,
        minutes=plain.minutes(text),
        lang=plain.language(text or title or heading),
        tags=tuple(writer.tags),
    )


def title_heading(tokens: Sequence[Token]) -> int | None:
    """The first heading, unless it is a lower one with text above it, and so heads only a part."""
    first = next((n for n, token in enumerate(tokens) if token.type == "heading_open"), None)
    if first is None or tokens[first].tag == "h1":
        return first
    above = (
        token.content if token.type == "fence" else plain.inline_text(token.children)
        for token in tokens[:first]
    )
    return None if any(map(str.strip, above)) else first
