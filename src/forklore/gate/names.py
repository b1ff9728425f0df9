"""The names in what would be published that the owner has not decided on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from forklore.gate.evidence import Evidence
from forklore.gate.policy import Policy
from forklore.model import Doubt, Entry
from forklore.redact.names.cues import without_honorific
from forklore.redact.names.grouping import grouped
from forklore.redact.names.mention import POSSIBLE, Mention, plain
from forklore.redact.redactor import redactor_for
from forklore.redact.rules import Rules
from forklore.support.cache import Cache
from forklore.support.packing import Compact


@dataclass(frozen=True)
class Name:
    text: str
    kind: str  # person, handle, host, id or other
    count: int  # places, of all its forms
    entries: tuple[str, ...]  # keys
    context: str
    forms: tuple[str, ...]  # the terms to hide or keep; the first is `text`
    reason: str  # leftover, address, honorific, label, or empty
    guess: bool  # nothing but its look speaks for it


class _Sighting(Compact, frozen=True):
    """A mention that no rule hides."""

    mention: Mention
    open_line: int  # from 0; negative in the metadata
    context: str


class _Scanned(Compact, frozen=True):
    entry: Entry
    mentions: tuple[Mention, ...]

    @property
    def weight(self) -> int:
        return self.entry.weight


def undecided(evidence: Evidence, entries: Sequence[Entry], cache: Cache) -> list[Name]:
    """Likeliest first."""
    seen = [
        (entry.key, sighting)
        for entry, sightings in _sightings(entries, evidence.policy, cache)
        for sighting in sightings
    ]
    names = []
    for group in grouped(sighting.mention for _, sighting in seen):
        (at, best), forms = group.best, group.spellings
        indexes = sorted(index for index, _ in group.places)
        keys = tuple(dict.fromkeys(seen[index][0] for index in indexes))
        line, guess = seen[at][1].context, best.strength < POSSIBLE
        names.append(Name(forms[0], best.kind, len(indexes), keys, line, forms, best.reason, guess))
    return names


def doubts_of_names(
    entries: Sequence[Entry], policy: Policy, cache: Cache
) -> dict[str, list[Doubt]]:
    """For `hold_new_names`: a doubt for each undecided person, where the entry first names them."""
    if not policy.settings.hold_new_names:
        return {}
    doubts = {}
    for entry, sightings in _sightings(entries, policy, cache):
        people = [each for each in sightings if each.mention.kind == "person"]
        found = []
        for group in grouped(each.mention for each in people):
            if group.best[1].strength >= POSSIBLE:
                first = min(people[index].open_line for index, _ in group.places)
                line = entry.line if first < 0 else entry.line_of(first)
                cause = (
                    f"“{group.spellings[0]}” may be a person's name, and is undecided:"
                    " `forklore hide` or `forklore keep` decides it."
                )
                found.append(Doubt(line, cause))
        if found:
            doubts[entry.key] = sorted(found, key=lambda doubt: doubt.line)
    return doubts


def _sightings(
    entries: Sequence[Entry], policy: Policy, cache: Cache
) -> Iterator[tuple[Entry, list[_Sighting]]]:
    """In three steps, so that hiding a name repeats only the last two, and keeping one the last."""
    rules, total = policy.redactor.rules, len(entries)
    scans = cache.shelf("finding names", tuple[Mention, ...]).map(_scan, entries, total)
    shelf = cache.shelf("sifting names", tuple[_Sighting, ...], shared=rules.identity)
    sifted = shelf.map(partial(_sift, rules), map(_Scanned, entries, scans), total)
    names = (*policy.kept, *rules.allow, *rules.authors)
    kept = {plain(form) for name in names for form in (name, without_honorific(name))}
    for entry, sightings in zip(entries, sifted, strict=True):
        yield entry, _not_kept(sightings, kept)


def _shown(entry: Entry) -> tuple[str, int]:
    """What a site would show, as Markdown, and how many lines of metadata it starts with."""
    body = entry.open_text
    title = "" if entry.title in body else f"# {entry.title}"
    byline = entry.author and f"Author: {entry.author}"
    address = "" if entry.is_record else entry.slug or entry.name
    fields = (title, entry.summary, *entry.labels, byline, entry.instance, entry.session, address)
    fields += entry.addresses
    head = "".join(" ".join(field.split()) + "\n\n" for field in fields if field)
    return head + body, head.count("\n")


def _scan(entry: Entry) -> tuple[Mention, ...]:
    from forklore.redact.names.scan import mentions  # most commands never need its patterns

    return tuple(mentions(_shown(entry)[0]))


def _sift(rules: Rules, scanned: _Scanned) -> tuple[_Sighting, ...]:
    from forklore.redact.names.remains import context, leftovers, remaining

    text, head_lines = _shown(scanned.entry)
    parts = leftovers(text, rules)
    if not (parts or scanned.mentions):
        return ()
    hits = redactor_for(rules).for_author(scanned.entry.author).find(text)
    sightings, at, line = [], 0, -head_lines
    for mention in remaining(text, scanned.mentions, parts, hits):
        at, line = mention.offset, line + text.count("\n", at, mention.offset)
        sightings.append(_Sighting(mention, line, context(text, mention, hits)))
    return tuple(sightings)


def _not_kept(sightings: Sequence[_Sighting], kept: set[str]) -> list[_Sighting]:
    """A kept full name covers its parts in this entry only: elsewhere Ada may be another Ada."""
    named = [(plain(each.mention.text), each) for each in sightings]
    parts = {plain(part) for name, each in named if name in kept for part in each.mention.parts}
    return [
        each
        for name, each in named
        # A first name that a kept person shares with a hidden one needs a decision of its own.
        if name not in kept and (name not in parts or each.mention.reason == "leftover")
    ]
