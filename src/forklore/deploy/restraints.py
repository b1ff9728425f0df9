"""The owner's withdrawals and rules as a set, which two clones can compare.

A restraint is a withdrawal, a term or a pattern, or the absence of an exemption (an allowed text,
or a detector that is off). A clone lifts one by removing the former or adding the latter.
"""

import json
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from forklore.gate.approvals import load_approvals
from forklore.redact.rules import MASK, load_rules

Choices = frozenset[str]  # an id for each withdrawal, term, pattern and exemption
Lifts = Counter[str]  # for each id, how many times its restraint was lifted

ID_LENGTH = 14
_HIDES, _EXEMPTS = "-", "+"


def choices_in(root: Path) -> Choices:
    return withdrawals_in(root) | rules_in(root)


def withdrawals_in(root: Path) -> Choices:
    # By key alone: the value changes when another entry is approved, or the file is migrated.
    return frozenset(_id(_HIDES, "withdrawn", key) for key in load_approvals(root).withdrawn)


def rules_in(root: Path) -> Choices:
    rules = load_rules(root, [])
    hiding = (
        _id(_HIDES, kind, rule.text, None if rule.replace == MASK else rule.replace)
        for kind, listed in (("term", rules.terms), ("pattern", rules.patterns))
        for rule in listed
    )
    allowed = (_id(_EXEMPTS, "allow", text) for text in rules.allow)
    off = (_id(_EXEMPTS, "detector", name) for name in rules.detectors_off)
    return frozenset((*hiding, *allowed, *off))


def is_exemption(id_: str) -> bool:
    return id_.startswith(_EXEMPTS)


def restrains(choices: Choices, id_: str) -> bool:
    return (id_ in choices) != is_exemption(id_)


def lifted(now: Choices, parents: Iterable[Choices]) -> set[str]:
    """What every parent had and `now` has not. So a merge that loses one side's lifts nothing."""
    first, *others = list(parents) or [frozenset()]
    changed = () if first is now else first ^ now
    return {i for i in changed if all(restrains(each, i) for each in (first, *others))}


def _id(sign: str, *parts: str | None) -> str:
    """Deployed records hold these, so their form cannot change."""
    return (sign + sha256(json.dumps(parts).encode()).hexdigest())[:ID_LENGTH]
