"""The placeholders that ChatGPT's own page turns into links, sources and widgets, as Markdown.

Only named fields are taken, and only addresses on the web: the same records also hold the names
of the user's files, quotes from them, and pointers that mean nothing outside ChatGPT.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from forklore.model import Fold
from forklore.read.conversations.messages import fold
from forklore.read.conversations.values import label, mapping, sequence, string

_Reference = dict[str, Any]

_MARKER = re.compile("\ue200([^\ue200\ue201]*)\ue201|【[\\d:]+†[^【】]*】")
_STRAY = re.compile("[\ue200-\ue206]")
_NAME = re.compile('\\["[^"]*", ?"([^"]*)"')
_POINTER = re.compile(r"turn\d+[a-z_]+\d+")
_WEB = re.compile(r"https?://(?:www\.)?([^/?#\s]+)\S*", re.IGNORECASE)
_INTERNAL = re.compile(r"https?://[^/]*(?:oaiusercontent\.com|/backend-api/)", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]*)\]\((https?://(?:[^\s()]|\([^\s()]*\))+)\)")
_MARKUP = re.compile(r"[\\`*\[\]<$|]|([%~=])(?=\1)|(?<!\w)_|_(?!\w)|&(?=#?\w+;)")
_LABELLED = ("url", "link_title", "video", "navlist")


def without_widgets(text: str) -> str:
    """Only an entity's name is left."""
    return _STRAY.sub("", _MARKER.sub(lambda marker: _name(marker, ("entity",)), text))


def with_links(text: str, metadata: dict[str, Any], folds: list[Fold]) -> str:
    """A widget that gives no words is added to `folds`."""
    markers = list(_MARKER.finditer(text))
    references = [mapping(each) for each in sequence(metadata.get("content_references"))]
    found = _paired(markers, references, sequence(metadata.get("citations")))
    pieces: list[str] = []
    position = 0
    for marker in markers:
        before, position = text[position : marker.start()], marker.end()
        shown = _shown(marker, found.get(marker.start(), {}))
        if not shown:
            folds.append(fold("Widget", _STRAY.sub(" ", marker[0]).strip()))
        if shown.startswith("[") and before.endswith("!"):  # or it would be an image
            before = before[:-1] + "\\!"
        apart = shown.startswith("([") and marker.start() and text[marker.start() - 1].strip()
        pieces += (before, " " * bool(apart), shown)
    text = _STRAY.sub("", "".join(pieces) + text[position:])
    footnotes = (each for each in references if each.get("type") == "sources_footnote")
    others = {url: words for each in footnotes for url, words in _sources(each).items()}
    cited = _cited({url: words for url, words in others.items() if _target(url) not in text})
    return f"{text.rstrip()}\n\n{cited}" if cited and text.strip() else text


def _parts(marker: re.Match[str]) -> list[str]:
    """Its kind, and then its arguments. The older form was only ever a citation."""
    return ["cite"] if marker[1] is None else marker[1].split("\ue202")


def _name(marker: re.Match[str], kinds: tuple[str, ...]) -> str:
    kind, *arguments = _parts(marker)
    name = _NAME.match(arguments[0]) if kind in kinds and arguments else None
    return name[1] if name else ""


def _paired(
    markers: list[re.Match[str]], references: list[_Reference], citations: list[object]
) -> dict[int, _Reference]:
    """By where each marker starts. Offsets are in UTF-16 or in characters, and some exports have
    no `matched_text`, so order tells too, if the numbers agree."""
    by_text = {string(each.get("matched_text")): each for each in references}
    by_start = {
        start: mapping(each.get("metadata"))
        for each in map(mapping, citations)
        if isinstance(start := each.get("start_ix"), int)
    }
    unnamed = [each for each in references if "matched_text" not in each]
    by_pointer = {
        "turn{turn_index}{ref_type}{ref_index}".format_map(pointer): item
        for each in unnamed
        for item in map(mapping, sequence(each.get("items")))
        for pointer in map(mapping, sequence(item.get("refs")))
        if {"turn_index", "ref_type", "ref_index"} <= pointer.keys()
    }
    cites = [marker.start() for marker in markers if _parts(marker)[0] == "cite"]
    pages = [each for each in unnamed if "webpage" in string(each.get("type"))]
    for ordered in ([by_start[start] for start in sorted(by_start)], pages):
        if len(ordered) == len(cites):
            by_start = dict(zip(cites, ordered, strict=True))
    return {
        marker.start(): by_text.get(marker[0])
        or by_start.get(marker.start())
        or {"items": [by_pointer.get(part) for part in _POINTER.findall(marker[0])]}
        for marker in markers
    }


def _shown(marker: re.Match[str], reference: _Reference) -> str:
    kind, *arguments = _parts(marker)
    if name := _name(marker, ("entity", "product_entity")):
        return name
    if _is_a_file(reference):
        return ""
    sources = _sources(reference)
    if kind == "cite":
        return _cited(sources)
    if kind in _LABELLED and arguments:
        words = "" if _POINTER.match(arguments[0]) else arguments[0]
        if kind == "navlist":
            return " ".join(filter(None, (_escaped(words), _cited(sources))))
        url = next(filter(_host, (*arguments[1:], *sources, words)), "")
        return _link(words or sources.get(url, ""), url) if url else _escaped(words)
    data = {}
    with suppress(ValueError, RecursionError, IndexError):
        data = mapping(json.loads(arguments[0]))
    if kind == "products":
        names = (sequence(each)[1:2] for each in sequence(data.get("selections")))
        return ", ".join(filter(None, (_escaped(each[0]) for each in names if each)))
    formulas = (mapping(each).get("content") for key, each in data.items() if "math" in key)
    formula = label(next(formulas, "")) if kind == "genui" else ""
    return formula and f"$${formula}$$"


def _is_a_file(reference: _Reference) -> bool:
    return "file" in string(reference.get("type"))


def _sources(reference: _Reference) -> dict[str, str]:
    """Addresses, and what to call each. From the first of its fields that names any."""
    written = ((url, words) for words, url in _LINK.findall(string(reference.get("alt"))))
    bare = ((string(url), "") for url in sequence(reference.get("safe_urls")))
    for pairs in (_pages([reference]), written, bare):
        if found := {url: words for url, words in pairs if _host(url)}:
            return found
    return {}


def _pages(pages: list[Any], depth: int = 2) -> Iterator[tuple[str, str]]:
    for page in map(mapping, pages):
        if not _is_a_file(page):
            yield string(page.get("url")), string(page.get("attribution") or page.get("title"))
            below = (page.get("items") or page.get("fallback_items"), page.get("item"))
            for more in (*below, page.get("sources"), page.get("supporting_websites")):
                yield from _pages(sequence(more), depth - 1) if depth else ()


def _host(url: str) -> str:
    return web[1] if (web := _WEB.fullmatch(url)) and not _INTERNAL.match(url) else ""


def _cited(sources: dict[str, str]) -> str:
    return f"({', '.join(_link(words, url) for url, words in sources.items())})" if sources else ""


def _link(words: str, url: str) -> str:
    return f"[{_escaped(words) or _escaped(_host(url))}]({_target(url)})"


def _target(url: str) -> str:
    return re.sub(r"[()<>\\\"|`]|%(?=%)", lambda char: quote(char[0]), url)


def _escaped(words: object) -> str:
    """A page's title is a stranger's text, and must open no passage, link or formula."""
    return _MARKUP.sub(lambda char: f"&#{ord(char[0])};", label(words))
