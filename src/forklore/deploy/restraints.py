"""The owner's withdrawals and rules as a set, which two clones can compare.

A restraint is a withdrawal, a decline, a cut, the limit of an entry to a part, a term or a pattern;
or the absence of an exemption (a section of such a part, an allowed text, or a detector that is
off). A clone lifts one by removing the former or adding the latter.
"""

import json
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from forklore.gate.approvals import load_approvals
from forklore.markup.locate import letters
from forklore.redact.rules import MASK, load_rules

Choices = frozenset[str]  # an id for each restraint of the first kind, and each exemption
Lifts = Counter[str]  # for each id, how many times its restraint was lifted

ID_LENGTH = 14
_HIDES, _EXEMPTS = "-", "+"


def choices_in(root: Path) -> Choices:
    return withdrawals_in(root) | rules_in(root)


def withdrawals_in(root: Path) -> Choices:
    # By key alone: the value changes when another entry is approved, or the file is migrated.
    decided = load_approvals(root)
    ids = [_id(_HIDES, "withdrawn", key) for key in decided.withdrawn]
    ids += (_id(_HIDES, "declined", key) for key in decided.declined)
    ids += (
        _id(_HIDES, "cut", n, letters(c.text)) for n, cuts in decided.cuts.items() for c in cuts
    )
    for key, part in decided.parts.items():
        ids.append(_id(_HIDES, "part", key))
        ids += (_id(_EXEMPTS, "section", key, anchor) for anchor, _ in part.sections)
    return frozenset(ids)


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
