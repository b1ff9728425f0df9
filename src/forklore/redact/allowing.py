"""What could be allowed to lift a mask, and what else that would protect."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from forklore.redact.finder import Hit, finder_of, protection, protects
from forklore.redact.readings import KANJI
from forklore.redact.rules import Rule, Rules
from forklore.redact.spelling import core, fold, layers
from forklore.redact.terms import Terms

LONGEST_ALLOWED = 2000
# Japanese has no word edges, but a change of script is often one.
_SPACED = rf"[^\W_{KANJI}ぁ-ヾ]{{1,30}}(?:['’][A-Za-z]{{1,30}})?"
_WORD = rf"[{KANJI}]{{1,4}}|[ぁ-ゖ]{{1,4}}|[ァ-ヺー]{{1,12}}|{_SPACED}"


class Protector:
    """Where some texts would protect, if they were allowed."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._terms = Terms((), [*map(core, texts)], ())

    def lifting(self, text: str, hits: Sequence[Hit]) -> Iterator[str]:
        """For each of these hits in `text`, each of the texts that would lift it."""
        spans = [
            (self._texts[found.word], protection(layer, found, self._texts[found.word], True))
            for layer in layers(text)
            for found in self._terms.find(layer.text)
        ]
        for hit in hits if spans else ():
            yield from dict.fromkeys(own for own, at in spans if protects(at, hit.named or hit))

    def of_term(self, term: str) -> list[str]:
        """Those that protect this term as it is listed."""
        return list(self.lifting(term, finder_of(term).find(term)))


def voided(rules: Rules, texts: Sequence[str]) -> dict[str, Rule]:
    """Each text that is a term itself, which would hide nothing as listed once it is allowed."""
    alike: dict[str, list[Rule]] = {}
    for term in rules.terms:
        alike.setdefault(fold(term.text), []).append(term)
    pairs = ((text, term) for text in texts for term in alike.get(fold(text), ()))
    return {text: term for text, term in pairs if Protector([text]).of_term(term.text)}


def wider(before: str, text: str, after: str) -> list[str]:
    """`text` with the word that follows it, and with the word before it."""
    following = _neighbour().match(after)
    preceding = _neighbour().match(before[::-1])
    phrases = [text + following[0]] if following else []
    phrases += [preceding[0][::-1] + text] if preceding else []
    return [" ".join(phrase.split()) for phrase in phrases]


@cache
def _neighbour() -> re.Pattern[str]:
    return re.compile(rf"[^\w\0]{{0,3}}(?:{_WORD})|_(?:{_WORD})")
