"""Redacting parsed Markdown: match on the text a reader would see, then map back onto tokens."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from markdown_it.token import Token

from forklore.markup import annotations, plain
from forklore.prepare.labels import labelled
from forklore.redact.finder import BARRIER, Hit, longest
from forklore.redact.redactor import ROUNDS, Redactor
from forklore.redact.rules import MASK
from forklore.redact.spelling import spliced

# Other targets are never shown: they resolve to a redacted address, or to nothing.
_SHOWN_TARGET = re.compile(r"\s*(?:https?:|//|mailto:|tel:)", re.IGNORECASE)


@dataclass(slots=True)
class _Piece:
    text: str
    token: Token | None = None
    field: str = "content"  # or the name of an attribute
    ruby: int = 0  # which <ruby> it is in, if any
    reading: bool = False
    link: Token | None = None  # the link whose address this text is


_BREAK = _Piece(BARRIER)
# A table in HTML is read as one in Markdown is written, so that its labels tell.
_CELLS = {("td", 1): "| ", ("th", 1): "| ", ("td", -1): " ", ("th", -1): " ", ("tr", -1): "|"}


@dataclass(frozen=True)
class Matches:
    tokens: list[Token]
    pieces: list[_Piece]
    hits: list[Hit]

    def annotated(self) -> list[Token]:
        """The original, with each hit marked and its rule named."""
        return _rewritten(self, annotate=True)

    def redacted(self, redactor: Redactor) -> list[Token]:
        matches = self
        for _ in range(ROUNDS):
            if matches.hits:
                matches = match(_rewritten(matches, annotate=False), redactor)
        return matches.tokens


def match(tokens: list[Token], redactor: Redactor) -> Matches:
    pieces: list[_Piece] = []
    firsts = []  # of each token's pieces
    for token in tokens:
        firsts.append(len(pieces))
        if token.children:
            _collect(token.children, pieces)
        elif token.type in ("fence", "code_block", "maths_block"):
            pieces += (_Piece(token.content, token), _BREAK)
            if name := str(token.attrs.get("title", "")):
                pieces += (_Piece(name, token, "title"), _BREAK)
    text = "".join([piece.text for piece in pieces])
    hits = redactor.find(text)
    if not text.isascii() and (across := list(_across_lines(text, pieces, redactor))):
        hits = longest(hits + across)
    if labels := list(labelled(tokens)):
        starts = [0, *accumulate(len(piece.text) for piece in pieces)]
        for label, n in labels:
            hits += _beside(label, text, starts[firsts[n]], redactor) if tokens[n].content else ()
        hits = longest(hits)
    return Matches(tokens, pieces, hits)


def _across_lines(text: str, pieces: list[_Piece], redactor: Redactor) -> Iterator[Hit]:
    """What a reader sees where a line break leaves no gap."""
    ends = zip(pieces, accumulate(len(piece.text) for piece in pieces), strict=True)
    breaks = [end - 1 for p, end in ends if p.text == "\n" and p.token and "joins" in p.token.meta]
    joined = spliced(text, ((at, at + 1, "") for at in breaks))
    seams = [at - n for n, at in enumerate(breaks)]
    for hit in redactor.find(joined) if breaks else ():
        before, until = bisect_right(seams, hit.start), bisect_left(seams, hit.end)
        if before < until:
            yield replace(hit, start=hit.start + before, end=hit.end + until, named=None)


def _beside(label: str, text: str, start: int, redactor: Redactor) -> Iterator[Hit]:
    """What the block at `start` would give away in a row of a table, next to its label."""
    head, block = f"| {label} | ", text[start : text.find(BARRIER, start)].rstrip()
    shift = start - len(head)
    for hit in redactor.find(f"{head}{block} |"):
        if hit.start >= len(head) and hit.rule == "the assignment detector":
            yield replace(hit, start=hit.start + shift, end=hit.end + shift)


def _collect(children: list[Token], pieces: list[_Piece]) -> None:
    """A block's running text, then its ruby readings, then each attribute and alt text alone."""
    readings: list[_Piece] = []
    apart: list[_Piece] = []
    ruby, inside = 0, ""
    for previous, token in pairwise([None, *children]):
        assert token
        if token.type in plain.WORDED:
            link = (
                previous if previous and previous.info == "auto" and previous.nesting > 0 else None
            )
            piece = _Piece(token.content, token, "content", ruby, bool(inside), link)
            if inside == "rp":
                apart += (piece, _BREAK)
            else:
                (readings if inside else pieces).append(piece)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append(_Piece("\n", token))
        elif token.type.startswith("layout"):
            pieces.append(_Piece(_CELLS.get((token.tag, token.nesting), "\n")))
        elif token.tag == "ruby":
            ruby = id(token) if token.nesting > 0 else 0
        elif token.tag in ("rt", "rp"):
            inside = token.tag if token.nesting > 0 else ""
        elif token.type in ("bare", "embed") or token.tag in ("summary", "details"):
            pieces.append(_BREAK)
        for field, value in token.attrs.items():
            if field in ("title", "alt") or _SHOWN_TARGET.match(str(value)):
                apart += (_Piece(str(value), token, field), _BREAK)
        if token.children:
            _collect(token.children, apart)
    pieces += (_BREAK, *readings, _BREAK, *apart)


def _rewritten(matches: Matches, annotate: bool) -> list[Token]:
    changed: dict[int, Token] = {}
    for piece, text in _new_texts(matches, annotate):
        if piece.token is None or (annotate and (piece.field != "content" or piece.text == "\n")):
            continue
        old = changed.get(id(piece.token), piece.token)
        if piece.field == "content":
            kind = "text" if old.type.endswith("break") or not text else old.type
            new = old.copy(type=kind, content=text, tag="" if kind == "text" else old.tag)
        elif piece.field in ("href", "src"):  # a patched address would lead nowhere, or worse
            new = _dropped(old, piece.field)
        else:
            new = old.copy(attrs=old.attrs | {piece.field: text})
        changed[id(piece.token)] = new
        if piece.link and not annotate:  # the term may start in the address and end after it
            changed[id(piece.link)] = _dropped(piece.link, "href")
    return _with(matches.tokens, changed)


def _dropped(token: Token, field: str) -> Token:
    return token.copy(attrs=token.attrs | {field: ""}, meta=token.meta | {"dropped": True})


def _new_texts(matches: Matches, annotate: bool) -> Iterator[tuple[_Piece, str]]:
    pieces = matches.pieces
    starts = [0, *accumulate(len(piece.text) for piece in pieces)]
    cuts: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
    for hit in matches.hits:
        replacement = hit.replace
        for n in range(bisect_right(starts, hit.start) - 1, bisect_right(starts, hit.end - 1)):
            start, end = max(0, hit.start - starts[n]), hit.end - starts[n]
            if pieces[n].token:
                old = pieces[n].text[start:end]
                new = annotations.hidden(old, hit.rule) if annotate else replacement
                cuts[n].append((start, end, new))
                replacement = ""
    # A name and its reading give each other away.
    touched = {(pieces[n].ruby, pieces[n].reading) for n in cuts if pieces[n].ruby and not annotate}
    for n, piece in enumerate(pieces):
        if piece.reading and (piece.ruby, False) in touched:
            yield piece, ""
        elif (
            not piece.reading
            and (piece.ruby, True) in touched
            and (piece.ruby, False) not in touched
        ):
            yield piece, MASK
        elif n in cuts:
            yield piece, spliced(piece.text, cuts[n])


def _with(tokens: list[Token], changed: dict[int, Token]) -> list[Token]:
    found = []
    for token in tokens:
        new = changed.get(id(token), token)
        found.append(new.copy(children=_with(new.children, changed)) if new.children else new)
    return found
