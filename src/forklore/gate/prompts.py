"""Prompts are shown as typed, except for what an approval from before that left out.

A prompt is read as it always was, with its private passages found. They are disclosed here unless
such an approval stands. A later approval is told from it by a sign.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from forklore.gate.approvals import Approvals, name_in
from forklore.gate.blocks import Cut
from forklore.markup.locate import occurrences
from forklore.markup.unseen import UNSEEN
from forklore.model import Entry, Journal

_WHOLE, _TYPED = "shown whole", "shown as typed"


def disclosed(journal: Journal, approvals: Approvals, names: Container[str] | None) -> Journal:
    """With `names`, only for the entries of those names. An entry that changes loses its trims."""
    prompts = [
        entry
        for entry in journal.entries.values()
        if entry.is_prompt and (names is None or entry.name in names)
    ]
    approved: dict[str, list[str]] = defaultdict(list)
    for text in approvals.statements if prompts else ():
        approved[name_in(text)].append(text)
    changed = {}
    for entry in prompts:
        signed = [(s, approvals.despite.get(s, ())) for s in approved.get(entry.name, ())]
        read = entry.as_read
        if any(_TYPED not in signs and UNSEEN.search(text) for text, signs in signed):
            read = replace(read, as_markdown=True)
        cuts = approvals.cuts.get(entry.name, ()) if read.passages and not signed else ()
        whole = all(_WHOLE in signs for _, signs in signed) and not _spans_a_passage(cuts, read)
        if read.passages and whole:
            read = replace(read, passages=(), disclosed=read.passages)
        if (read.passages, read.as_markdown) != (entry.passages, entry.as_markdown):
            changed[entry.key] = read
    return dataclasses.replace(journal, entries=journal.entries | changed) if changed else journal


def _spans_a_passage(cuts: Sequence[Cut], entry: Entry) -> bool:
    """Such a cut was made while the passage was out, and would no longer fit with it in."""
    return any(
        len(occurrences(entry.text, cut.text)) < len(occurrences(entry.open_text, cut.text))
        for cut in cuts
    )


def prompt_signs(entry: Entry) -> Iterator[str]:
    """For an approval of the entry as it is shown now."""
    if entry.disclosed:
        yield _WHOLE
    if entry.is_prompt and not entry.as_markdown and UNSEEN.search(entry.text):
        yield _TYPED
