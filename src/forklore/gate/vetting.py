"""What one attachment's bytes say against showing it. It knows nothing of sites or approvals."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from pathlib import PurePosixPath

from forklore import media
from forklore.audit.readable import read
from forklore.gate.file_markers import Genre, marking
from forklore.redact.finder import BARRIER, Hit

Find = Callable[[str], list[Hit]]

_PROSE = (".txt", ".text", ".rst", ".org", ".adoc", ".asciidoc", ".textile", ".mdx", ".wiki")
_MARGIN_LINES = 8  # how many a page's number, header, footer and footnotes may take at one end
_SEAM = 60  # characters on each side of a page break


@dataclass(frozen=True)
class Vetting:
    unsafe: str = ""  # why no site can hold it, and the remedy
    private: str = ""  # why the public site cannot, and the remedy
    doubt: str = ""  # what in it looks private, though it may not be
    line: int = 1
    opaque: bool = False  # it may hold metadata that was not looked for


def vet(name: str, data: bytes, cleaned: Callable[[], bytes], find: Find) -> Vetting:
    suffix = PurePosixPath(name).suffix.lower()
    kind, fault = media.kind_of(data, suffix), media.fault(data, suffix)
    pages: list[str] = []
    try:
        if kind == "SVG":  # as written, because cleaning takes out markers and leaves their text
            pages = [media.svg_wording(data)]
        readable = read(name, cleaned())
    except media.Unsafe as unsafe:
        passage = _marked("".join(pages), [], Genre.DRAWN).private
        return Vetting(unsafe=fault or passage or str(unsafe))
    if fault:
        return Vetting(private=fault)
    text, pages = BARRIER.join(readable.pieces), pages or readable.pages
    if pages:
        pages = ["\n".join(filter(None, map(str.strip, page.split("\n")))) for page in pages]
        marked = _marked("\n".join(pages), readable.pages and pages, Genre.DRAWN)
    elif kind:  # a picture, whose bytes spell signs by chance
        marked = Vetting()
    else:
        marked = _marked(text, [], Genre.PROSE if suffix in _PROSE else Genre.DATA)
    if marked.private:
        return marked
    if hit := next(iter(find(text)), None) or next(_across_pages(pages, find), None):
        return Vetting(private=f"It holds text that {hit.rule} hides. Remove that from the file.")
    return Vetting(doubt=marked.doubt, line=marked.line, opaque=media.is_opaque(data, suffix))


def _marked(text: str, pages: list[str], genre: Genre) -> Vetting:
    found = marking(text, genre)
    if found is None:
        return Vetting()
    where, line = "It", 1
    if pages and found.at < len(text):
        ends = list(accumulate(len(page) + 1 for page in pages))
        where = f"Its page {bisect_right(ends, found.at) + 1}"
    elif genre is not Genre.DRAWN and BARRIER not in text:
        line = text.count("\n", 0, found.at) + 1
    if found.sure:
        cause = f"{where} holds a private passage, and files are not cut."
        return Vetting(private=f"{cause} Remove the passage.", line=line)
    return Vetting(doubt=f"{where} holds what looks like a private marker.", line=line)


def _across_pages(pages: list[str], find: Find) -> Iterator[Hit]:
    """Terms that start on one page and end on the next.

    Nothing in a PDF says which lines are its margins, so each line near the end of a page is tried
    with each near the start of the next. Only a term that spans the two counts.
    """
    for first, second in pairwise(page.split("\n") for page in pages if page):
        cuts = range(_MARGIN_LINES + 1)
        tails = ("\n".join(first[: len(first) - n])[-_SEAM:] for n in cuts if n < len(first))
        heads = ("\n".join(second[n:])[:_SEAM] for n in cuts if n < len(second))
        pairs = list(product(tails, heads))
        # Padded to one width, so that a hit's offset says where in its seam it is.
        seams = (f"{tail:>{_SEAM}}\n{head:<{_SEAM}}{BARRIER}" for tail, head in pairs)
        for hit in find(text := "".join(seams)):
            start, words = hit.start % (2 * _SEAM + 2), text[hit.start : hit.end]
            if hit.folded and start < _SEAM < start + len(words) and not _is_chance(words):
                yield hit


def _is_chance(words: str) -> bool:
    """Among so many pairs of lines, "I" meets "to" somewhere, and that is not Ito."""
    return words.isascii() and len(words) < 7 and "-\n" not in words and not words.istitle()
