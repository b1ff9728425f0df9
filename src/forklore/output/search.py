"""A Pagefind index of one View.

Pagefind is fed plain text made from the View, not the themed pages. So each record is a result of
its own, half-width kana is folded, and a change of theme re-indexes nothing.

Japanese is indexed as overlapping pairs of characters, and search.js cuts a query the same way.
Left to itself, Pagefind cuts the text with one dictionary and the query with the browser's, and
misses a word wherever the two disagree.
"""

import gzip
import json
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import quote

from forklore.audit.readable import PAGEFIND, shown_text
from forklore.problems import Refusal, error
from forklore.site.addresses import SEARCH_INDEX, file_of
from forklore.site.pages.page import File
from forklore.site.view import Card, View
from forklore.support.cache import Cache, fingerprint

# Pagefind's memory grows with its input, so a large site is indexed in parts that the browser
# merges. An edit then re-indexes only its own part.
_PART_BYTES = 2_000_000
_PART_ENTRIES = 1500
_UNUSED = ("-ui.js", "-ui.css", "-highlight.js")
# Kana and kanji; search.js has the same ranges.
_UNSPACED = re.compile(
    "[\u3005-\u3007\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe"
    "\u3400-\u9fff\U00020000-\U0003ffff]+"
)
_PUNCTUATION = re.compile("[¶—\u3001-\u3004\u3008-\u303f\u30fb]")  # it has no space beside it

_Result = tuple[dict[str, str], str]
Part = dict[str, bytes]  # the files of one part
Indexer = Callable[[View, Cache, str], Iterable[File]]  # `files`, or what `serve` puts in its place


def files(view: View, cache: Cache, step: str) -> Iterator[File]:
    parts, shelf = list(split(view)), cache.shelf(step, Part)

    def indexes() -> Iterator[Part]:  # one at a time, so that one is in memory
        for number, entries in enumerate(parts):
            cache.progress(step, number, len(parts))
            yield shelf.once(identity(view, entries), partial(index_of, view, entries))

    return placed(indexes())


def identity(view: View, entries: Sequence[Card]) -> bytes:
    """Of all that a part's index rests on."""
    return fingerprint([fingerprint(_fields(e), view.texts[e.key].body) for e in entries])


def placed(indexes: Iterable[Part]) -> Iterator[File]:
    number = -1
    for number, index in enumerate(indexes):
        for path, data in index.items():
            if not (number and path.endswith(".js")):
                yield File(f"{SEARCH_INDEX}{number}/{path}", data)
    yield File(f"{SEARCH_INDEX}parts.json", str(number + 1).encode())


def split(view: View) -> Iterator[list[Card]]:
    part: list[Card] = []
    size = 0
    for entry in view.entries.values():
        if entry.kind == "ping":
            continue
        if size > _PART_BYTES or len(part) == _PART_ENTRIES:
            yield part
            part, size = [], 0
        part.append(entry)
        size += len(view.texts[entry.key].body.html.utf8)
    if part:
        yield part


def _fields(entry: Card) -> tuple[str, str, str, list[str]]:
    address, mark, fragment = entry.url.partition("#")
    title = f"{entry.session.title} | {entry.title}" if entry.id and entry.session else entry.title
    others = [
        entry.summary,
        *(tag.title for tag in (*entry.tags, *entry.categories, *entry.series)),
    ]
    return quote(file_of(address)) + mark + quote(fragment), title, entry.day, others


def _result(view: View, entry: Card) -> _Result:
    """What the search page shows of an entry: its address, title and day, and its text."""
    url, title, day, others = _fields(entry)
    blocks = [*shown_text(view.texts[entry.key].body.__html__()), *others]
    # ¶ keeps blocks apart for the audit. The search page takes it out of excerpts.
    text = unicodedata.normalize("NFKC", " ¶ ".join(filter(str.strip, blocks)))
    return {"url": url, "title": title, "day": day}, " ".join(text.split())


def _words(text: str) -> str:
    return escape(_UNSPACED.sub(_pairs, _PUNCTUATION.sub(" ", text)))


def _pairs(found: re.Match[str]) -> str:
    """The last character is padded: alone, Pagefind would offer it for any pair that it begins."""
    run = found[0] + "0"
    return f" {' '.join(run[n : n + 2] for n in range(len(run) - 1))} "


def _document(entry: Card, text: str) -> str:
    title = "" if entry.id else _words(unicodedata.normalize("NFKC", entry.title))
    # Pagefind leaves out a page without words, and fails if that leaves none.
    return f'<html lang="en"><body><h1>{title}</h1><p>{_words(text)} 0</p></body></html>'


def _readable(data: bytes, results: dict[str, _Result]) -> bytes:
    """A fragment with the text as written, in place of the pairs that were indexed."""
    fragment = json.loads(gzip.decompress(data).removeprefix(PAGEFIND))
    fragment["meta"], fragment["content"] = results[fragment["url"]]
    fragment["url"] = "/"
    text = json.dumps(fragment, ensure_ascii=False, separators=(",", ":"))
    packed = gzip.compress(PAGEFIND + text.encode(), compresslevel=6, mtime=0)
    return packed[:9] + b"\xff" + packed[10:]  # this byte would name the operating system


def index_of(view: View, entries: Iterable[Card]) -> Part:
    from pagefind_bin_extended import get_executable

    # Always a fresh folder: Pagefind leaves the text of deleted pages in an old one.
    with tempfile.TemporaryDirectory(prefix="forklore-") as scratch:
        site, index = Path(scratch, "site"), Path(scratch, "index")
        site.mkdir()
        results: dict[str, _Result] = {}
        for entry in entries:
            result = _result(view, entry)
            # Pagefind names a fragment by a hash that covers this name, so no browser keeps a
            # stale one.
            name = f"{len(results)}-{fingerprint(*result[0].values(), result[1]).hex()[:12]}.html"
            results["/" + name] = result
            (site / name).write_bytes(_document(entry, result[1]).encode())
        # One index serves both languages; one for each misses most of a mixed journal.
        command = [get_executable(), "--site", site, "--output-path", index]
        command += ["--force-language", "en"]
        done = subprocess.run(
            command, cwd=scratch, env={}, capture_output=True, stdin=subprocess.DEVNULL
        )
        if done.returncode:
            cause = f"Pagefind failed with status {done.returncode}."
            remedy = "Check free memory and disk space, or build with --no-search."
            raise Refusal(error("out", 1, "search", cause, remedy))
        made = sorted(path for path in index.rglob("*") if path.is_file())
        return {
            p.relative_to(index).as_posix(): (
                _readable(p.read_bytes(), results) if p.suffix == ".pf_fragment" else p.read_bytes()
            )
            for p in made
            if not p.name.endswith(_UNUSED)
        }
