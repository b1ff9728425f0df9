"""Entries parsed and redacted, through the cache."""

import sys
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from forklore.model import Entry, Renditions
from forklore.redact.rules import Rules
from forklore.support.cache import Cache


def prepare_all(
    entries: Sequence[Entry], rules: Rules, cache: Cache, for_review: bool
) -> dict[str, Renditions]:
    step = "parsing" if for_review else "parsing public entries"
    shelf = cache.shelf(step, Renditions, shared=rules.identity)
    results = shelf.map(partial(_prepare, rules, for_review), entries, len(entries), _sharing)
    return {entry.key: result for entry, result in zip(entries, results, strict=True)}


def _sharing(entry: Entry, renditions: Renditions) -> Renditions:
    """Without second copies of a record's strings, which can outweigh its text."""
    if not entry.is_record:
        return renditions
    rendition = renditions.redacted
    own = {name: getattr(entry, name) for name in ("name", "session", "id", "author", "model")}
    own["title"] = rendition.excerpt
    same = {name: text for name, text in own.items() if text == getattr(rendition, name)}
    prose = replace(rendition.prose, lang=sys.intern(rendition.prose.lang))
    slim = replace(rendition, lang=sys.intern(rendition.lang), prose=prose, **same)
    return replace(renditions, redacted=slim)


def _prepare(rules: Rules, for_review: bool, entry: Entry) -> Renditions:
    from forklore.prepare.entry import prepare  # a warm build may never need the parser

    return prepare(rules, for_review, entry)
