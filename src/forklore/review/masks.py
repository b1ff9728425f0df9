"""Everything that is masked, by rule, with what could be allowed to lift it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from forklore.gate.evidence import Evidence
from forklore.model import Entry
from forklore.redact.allowing import LONGEST_ALLOWED, Protector, voided
from forklore.redact.finder import BARRIER, Hit
from forklore.redact.redactor import redactor_for
from forklore.redact.rules import Rules
from forklore.support.cache import Cache
from forklore.support.packing import Compact

_CONTEXT = 60  # more than a neighbouring word takes
_MOST_OFFERS = 4
# Why a masked text cannot be allowed as it stands:
# term: it is a listed term, which would then hide nothing
# long: it is over the limit, or runs over several blocks
# edge: it starts or ends inside a word, or is only punctuation
Obstacle = Literal["", "term", "long", "edge"]


@dataclass(frozen=True)
class MaskPlace:
    key: str
    before: str
    after: str
    part: str  # as `prepare.masks.Searched.part` names it


@dataclass(frozen=True)
class Offer:
    text: str  # for `desk.hide.allow`
    lifts: int  # masks in all the entries, whatever their rule


@dataclass(frozen=True)
class MaskedText:
    text: str
    replacement: str
    obstacle: Obstacle
    offers: tuple[Offer, ...]  # the text itself or, past an obstacle, any phrases that hold it
    places: tuple[MaskPlace, ...]

    @property
    def count(self) -> int:
        return len(self.places)


@dataclass(frozen=True)
class MaskGroup:
    rule: str
    count: int
    texts: tuple[MaskedText, ...]


class _Mask(Compact, frozen=True):
    rule: str
    text: str
    replacement: str
    before: str
    after: str
    part: str
    cause: tuple[int, int, str]  # what an allowed text must cover, counted from `before`; its term
    allowable: tuple[str, ...]  # that text, and then the wider phrases


class _Masks(Compact, frozen=True):
    each: tuple[_Mask, ...]


def masks(evidence: Evidence, entries: Iterable[Entry], cache: Cache) -> list[MaskGroup]:
    """The most frequent first. Places keep the order of `entries`."""
    rules, renditions = evidence.policy.redactor.rules, evidence.renditions
    masked = [e for e in entries if e.key in renditions and renditions[e.key].hidden]
    shelf = cache.shelf("finding masks", _Masks, shared=rules.identity)
    found = shelf.map(partial(_masks_in, rules), masked, len(masked))
    alike: dict[tuple[str, str, str], list[tuple[str, _Mask]]] = defaultdict(list)
    for entry, own in zip(masked, found, strict=True):
        for mask in own.each:
            alike[mask.rule, mask.text, mask.replacement].append((entry.key, mask))
    choices = {name: _choices([mask for _, mask in places]) for name, places in alike.items()}
    offered = list(dict.fromkeys(text for texts in choices.values() for text in texts))
    terms = voided(rules, offered)
    usable = [text for text in offered if text not in terms and not _is_long(text)]
    lifts = _lifts(usable, (mask for own in found for mask in own.each))
    by_rule: dict[str, list[MaskedText]] = defaultdict(list)
    for name, places in sorted(alike.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        (rule, text, replacement), (whole, *phrases) = name, choices[name]
        obstacle: Obstacle = ""
        if not lifts[whole]:
            obstacle = "term" if whole in terms else "long" if _is_long(whole) else "edge"
        offers = (Offer(each, lifts[each]) for each in (phrases if obstacle else [whole]))
        by_rule[rule].append(
            MaskedText(
                text.replace(BARRIER, "\n"),
                replacement,
                obstacle,
                tuple(offer for offer in offers if offer.lifts),
                tuple(MaskPlace(key, mask.before, mask.after, mask.part) for key, mask in places),
            )
        )
    groups = (MaskGroup(r, sum(t.count for t in ts), tuple(ts)) for r, ts in by_rule.items())
    return sorted(groups, key=lambda group: (-group.count, group.rule))


def _choices(alike: Sequence[_Mask]) -> list[str]:
    """The text itself, and the commonest phrases that hold it."""
    phrases = Counter(phrase for mask in alike for phrase in mask.allowable[1:])
    return [alike[0].allowable[0], *(text for text, _ in phrases.most_common(_MOST_OFFERS))]


def _is_long(text: str) -> bool:
    return len(text) > LONGEST_ALLOWED or BARRIER in text


def _lifts(texts: Sequence[str], every: Iterable[_Mask]) -> Counter[str]:
    protector = Protector(texts)
    lifts: Counter[str] = Counter()
    settings = Counter((mask.before + mask.text + mask.after, mask.cause) for mask in every)
    for (context, (start, end, folded)), times in settings.items():
        for text in protector.lifting(context, [Hit(start, end, "", folded=folded)]):
            lifts[text] += times
    return lifts


def _masks_in(rules: Rules, entry: Entry) -> _Masks:
    from forklore.prepare.masks import search  # a warm build may never need the parser

    searched = search(entry, redactor_for(rules))
    text, found = searched.text, []
    for hit in searched.hits:
        cause = hit.named or hit
        reach = max(0, min(hit.start, cause.start) - _CONTEXT)
        before = text[reach : hit.start].rpartition(BARRIER)[2]
        after = text[hit.end : hit.end + _CONTEXT].partition(BARRIER)[0]
        first = hit.start - len(before)
        found.append(
            _Mask(
                hit.rule,
                text[hit.start : hit.end],
                hit.replace,
                before,
                after,
                searched.part(hit),
                (cause.start - first, cause.end - first, cause.folded),
                searched.allowable(hit),
            )
        )
    return _Masks(tuple(found))
