"""The list of masks agrees with the public site, and its offers do what they say."""

import pytest

from forklore import pipeline
from forklore.desk.hide import allow
from forklore.redact.rules import MASK
from forklore.review.masks import masks

RULES = """\
terms: [森, {match: Ann Lee, replace: Ms L}, 戸田]
patterns: ['CASE-\\d\\d', '~/\\w+/', 'L{2001}']
"""
TEXT = """\
**Ann** Lee wrote from 10.1.2.3 about CASE-123 and CASE-45, in `~/notes/`.

青森の森さんと戸田さん（とだ）。 [A link](http://10.1.2.3/x) %%10.9.9.9%%

| Password | tr0ub4dor |
|---|---|
"""


def listed(journal):
    with pipeline.opened(journal.root, pipeline.Options()) as cache:
        evidence = pipeline.gather(journal.root, cache)
        return masks(evidence, evidence.journal.entries.values(), cache)


def texts(journal):
    return {each.text: each for group in listed(journal) for each in group.texts}


@pytest.fixture
def journal(journal):
    journal.write("redaction/rules.yaml", RULES)
    journal.note("a", TEXT, title="At 10.1.2.3", tags="Ann Lee")
    journal.note("ann-lee", "10.1.2.4 and 青森.", title="B")
    return journal


def test_every_mask_is_listed_under_its_rule_with_its_places(journal):
    groups = listed(journal)
    assert sum(group.count for group in groups) == journal.publish().redactions
    [addresses] = [group for group in groups if group.rule == "the ip detector"]
    assert [(each.text, each.count) for each in addresses.texts] == [
        ("10.1.2.3", 3),
        ("10.1.2.4", 1),
    ]
    first, *others = addresses.texts[0].places
    assert (first.key, first.before, first.after[:6]) == ("a", "Ann Lee wrote from ", " about")
    assert [place.part for place in others] == ["link", "title"]
    assert listed(journal) == groups


def test_each_offer_lifts_as_many_masks_as_it_says(journal):
    before = journal.publish().redactions
    found = texts(journal)
    assert all(each.offers for each in found.values() if each.text != "ann-lee")
    for offer in {offer for each in found.values() for offer in each.offers}:
        allow(journal.root, [offer.text])
        assert before - journal.publish().redactions == offer.lifts, offer
        (journal.root / "redaction/allowed.yaml").unlink()


def test_a_mask_that_cannot_be_allowed_as_it_stands_says_why(journal):
    journal.note("long", "L" * 2001)
    found = texts(journal)
    obstacles = [found[text].obstacle for text in ("CASE-45", "森", "CASE-12", "L" * 2001)]
    assert obstacles == ["", "term", "edge", "long"]
    assert found["森"].offers[0].text == "青森" and found["CASE-12"].offers[0].text == "CASE-123"
    assert (found["森"].replacement, found["Ann Lee"].replacement) == (MASK, "Ms L")
