"""A person's prompt as it was typed: only a closed fence and a bare address mean anything."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from forklore.markup.annotations import BOX_EDGE
from forklore.markup.code import closed_fences
from forklore.markup.links import bare_addresses
from forklore.markup.prose import PRIVATE_BOX

AT = "at"  # in a token's `meta`, where the text has its content
_LANGUAGE = re.compile(r"[\w+#.-]{0,20}", re.ASCII)
_DRAWN = ("math", "mermaid", "posterior")


def typed_tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    # Only the owner's view of what is left out has boxes.
    for edge in BOX_EDGE.finditer(text) if PRIVATE_BOX in text else ():
        tokens += _blocks(text, at, edge.start())
        name = edge["name"]
        tokens.append(
            Token("box_open", "div", 1, info=name) if name else Token("box_close", "div", -1)
        )
        at = edge.end()
    return [*tokens, *_blocks(text, at, len(text))]


def _blocks(text: str, at: int, end: int) -> Iterator[Token]:
    for opener, closer in closed_fences(text, at, end):
        yield from _lines(text, at, opener.start())
        yield _code(text, opener, closer)
        at = closer.end()
    yield from _lines(text, at, end)


def _code(text: str, opener: re.Match[str], closer: re.Match[str]) -> Token:
    start, info = opener.end() + 1, opener[2].strip()
    token = Token("fence", "code", 0, content=text[start : closer.start()], meta={AT: start})
    if not _LANGUAGE.fullmatch(info):
        token.attrs["title"] = info
    elif info.lower() not in _DRAWN:
        token.info = info
    return token


def _lines(text: str, start: int, end: int) -> Iterator[Token]:
    """In a <pre>, which keeps its spaces even in a feed, where there is no style sheet."""
    own = text[start:end].rstrip()
    if not own:
        return
    end = start + len(own)
    start += own.rfind("\n", 0, len(own) - len(own.lstrip())) + 1
    children = list(_words(text, start, end))
    yield Token("typed_open", "pre", 1, attrs={"class": "typed"}, block=True)
    yield Token("paragraph_open", "p", 1, hidden=True)
    yield Token("inline", "", 0, content=text[start:end], children=children)
    yield Token("paragraph_close", "p", -1, hidden=True)
    yield Token("typed_close", "pre", -1, block=True)


def _words(text: str, at: int, end: int) -> Iterator[Token]:
    for start, stop, target in bare_addresses(text, at, end):
        yield _text(text, at, start)
        yield Token("link_open", "a", 1, attrs={"href": target}, info="auto")
        yield _text(text, start, stop)
        yield Token("link_close", "a", -1)
        at = stop
    yield _text(text, at, end)


def _text(text: str, start: int, end: int) -> Token:
    return Token("text", "", 0, content=text[start:end], meta={AT: start})
