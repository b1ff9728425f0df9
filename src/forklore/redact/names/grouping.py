"""The mentions of one name, brought together."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from forklore.redact.names.mention import LIKELY, POSSIBLE, REASONS, Mention, plain

_KINDS = ("person", "other", "id", "handle", "host")


@dataclass
class Group:
    """`forms` holds the places of each form, the fullest first. A place is (index, mention)."""

    forms: list[list[tuple[int, Mention]]] = field(default_factory=list)

    @property
    def places(self) -> list[tuple[int, Mention]]:
        return [place for form in self.forms for place in form]

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(_usual(mention for _, mention in form) for form in self.forms)

    @property
    def best(self) -> tuple[int, Mention]:
        return min(self.places, key=lambda place: _doubtfulness(place[1]))


def grouped(mentions: Iterable[Mention]) -> list[Group]:
    """Likeliest first. A first name or surname joins a full name only if no other one has it."""
    forms: dict[tuple[str, str], list[tuple[int, Mention]]] = defaultdict(list)
    for index, mention in enumerate(mentions):
        forms[mention.kind, plain(mention.text)].append((index, mention))
    bearers: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for key, places in forms.items():
        for _, mention in places:
            for part in mention.parts if mention.strength >= POSSIBLE else ():
                bearers[mention.kind, plain(part)].add(key)
    groups = {key: Group([places]) for key, places in forms.items()}
    full = set().union(*bearers.values())
    for key, places in forms.items():
        if len(bearers.get(key, ())) == 1 and key not in full:
            (bearer,) = bearers[key]
            # What is only two capitalised words must not bury a name that is surer than it.
            if _strength(forms[bearer]) >= min(LIKELY, _strength(places)):
                groups[bearer].forms += groups.pop(key).forms
    return sorted(groups.values(), key=_rank)


def _strength(places: list[tuple[int, Mention]]) -> int:
    return max(mention.strength for _, mention in places)


def _usual(mentions: Iterable[Mention]) -> str:
    counts = Counter(" ".join(mention.text.split()) for mention in mentions)
    return min(counts, key=lambda text: (text.islower(), text.isupper(), -counts[text], text))


def _doubtfulness(mention: Mention) -> tuple[int, int]:
    return -mention.strength, REASONS.index(mention.reason)


def _rank(group: Group) -> tuple[int, bool, int, int, str]:
    _, best = group.best
    leftover = best.reason == "leftover"
    return -best.strength, not leftover, -len(group.places), _KINDS.index(best.kind), best.text
