"""What a term hides and what an allowed text lifts, counted as a build would find it."""

import re
import string
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from forklore.desk.hide import AllowedText, HiddenTerm
from forklore.gate.policy import rules_with_authors
from forklore.model import Entry
from forklore.prepare.masks import Searched, search
from forklore.prepare.parsing import shown_fields
from forklore.redact.allowing import Protector
from forklore.redact.finder import BARRIER, finder_of
from forklore.redact.forms import forms_of
from forklore.redact.redactor import redactor_for
from forklore.redact.rules import Rules
from forklore.redact.spelling import fold, layers
from forklore.settings import load_settings

_TARGET = re.compile(r"\](?:\([^()\n]{0,2000}\)|\[[^\[\]\n]{0,200}\])")
_MARKS = string.punctuation.encode()
_PARTS = re.compile(r"[a-z0-9]+|[^\W\0-\x7f]")


@dataclass(frozen=True)
class Tally:
    text: str
    places: int
    keys: tuple[str, ...]  # of the entries that they are in
    complete: bool  # if not, the time ran out, and every number is a lower bound
    covered: int = 0  # more places of a term, inside a longer mask
    protected: int = 0  # more places of a term, which an allowed text protects


def count_hidden(
    root: Path, hidden: Sequence[HiddenTerm], entries: Iterable[Entry], seconds: float | None = None
) -> list[Tally]:
    """For what `hide` gave. With `seconds`, give the likeliest entries first."""
    terms = [each.rule.text for each in hidden]
    finders = {term: finder_of(term) for term in terms}

    def places(term: str, searched: Searched) -> Iterator[str]:
        for hit in finders[term].find(searched.text):
            mask = searched.around(hit)
            same = mask and (mask.start, mask.end) == (hit.start, hit.end)
            yield "places" if same else "covered" if mask else "protected"

    rules = rules_with_authors(root, load_settings(root), [])
    tallies = _count(rules, terms, places, entries, seconds)
    return [replace(tallies[each.rule.text], text=each.text) for each in hidden]


def count_lifted(
    root: Path,
    allowed: Sequence[AllowedText],
    entries: Iterable[Entry],
    seconds: float | None = None,
) -> list[Tally]:
    """For what `allow` gave: the masks that would be there without these texts."""
    protectors = {each.text: Protector([each.text]) for each in allowed}

    def places(text: str, searched: Searched) -> Iterator[str]:
        return ("places" for _ in protectors[text].lifting(searched.text, searched.hits))

    rules = rules_with_authors(root, load_settings(root), [])
    without = replace(rules, allow=tuple(text for text in rules.allow if text not in protectors))
    return list(_count(without, list(protectors), places, entries, seconds).values())


def _count(
    rules: Rules,
    texts: Sequence[str],
    places: Callable[[str, Searched], Iterator[str]],
    entries: Iterable[Entry],
    seconds: float | None,
) -> dict[str, Tally]:
    """`places` names, for each place of a text in an entry, the field of its Tally to count in."""
    deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
    redactor, needs, complete = redactor_for(rules), {text: _needs(text) for text in texts}, True
    counts: dict[str, Counter[str]] = {text: Counter() for text in needs}
    keys: dict[str, list[str]] = {text: [] for text in needs}
    for entry in entries:
        # Parsing takes far longer than this look at the source.
        has = _letters(
            BARRIER.join([entry.open_text, *(text for _, text in shown_fields(entry))])
        ).__contains__
        if likely := [text for text in needs if any(all(map(has, form)) for form in needs[text])]:
            searched = search(entry, redactor)
            for text in likely:
                found = list(places(text, searched))
                counts[text].update(found)
                keys[text] += [entry.key] * ("places" in found)
        if time.monotonic() >= deadline:
            complete = False
            break
    return {
        text: Tally(text, n["places"], tuple(keys[text]), complete, n["covered"], n["protected"])
        for text, n in counts.items()
    }


def _needs(text: str) -> list[list[str]]:
    """For each form, what the source has to hold, however markup breaks the text up."""
    return [
        [
            part
            for start, end in pairwise((0, *form.gaps, len(form.folded)))
            for part in _PARTS.findall(form.folded[start:end])
        ]
        for form in forms_of(text)
    ]


def _letters(source: str) -> str:
    texts = [source, _TARGET.sub("", source)] if "](" in source or "][" in source else [source]
    folded = " ".join(fold(layer.text) for text in texts for layer in layers(text))
    return folded.encode().translate(None, _MARKS).decode()
