"""Entries parsed and redacted, through the cache."""

import sys
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from forklore.model import Entry
from forklore.problems import Problem
from forklore.redact.rules import Rules
from forklore.site.member import Draft
from forklore.support.cache import Cache
from forklore.support.packing import Compact


class Prepared(Compact, frozen=True):
    public: Draft
    original: Draft | None  # None if it is the same, or was not asked for
    hidden: tuple[str, ...]  # the rule behind each redaction
    flaws: tuple[Problem, ...]


def prepare_all(
    entries: Sequence[Entry], rules: Rules, cache: Cache, for_review: bool
) -> dict[str, Prepared]:
    results = cache.map(
        "parsing" if for_review else "parsing public entries",
        partial(_prepare, rules, for_review),
        entries,
        total=len(entries),
        shared=rules.identity,
        inputs=lambda entry: entry,
        weigh=lambda entry: len(entry.data) + sum(len(fold.data) for fold in entry.folds),
        shape=Prepared,
        slim=_sharing,
    )
    return {entry.key: result for entry, result in zip(entries, results, strict=True)}


def _sharing(entry: Entry, prepared: Prepared) -> Prepared:
    """Without second copies of a record's strings, which can outweigh its text."""
    if not entry.is_record:
        return prepared
    draft = prepared.public
    own = {name: getattr(entry, name) for name in ("name", "session", "id", "author", "model")}
    own["title"] = draft.excerpt
    same = {name: text for name, text in own.items() if text == getattr(draft, name)}
    prose = replace(draft.prose, lang=sys.intern(draft.prose.lang))
    return replace(
        prepared, public=replace(draft, lang=sys.intern(draft.lang), prose=prose, **same)
    )


def _prepare(rules: Rules, for_review: bool, entry: Entry) -> Prepared:
    from forklore.prepare.entry import prepare  # a warm build may never need the parser

    return prepare(rules, for_review, entry)
