import pytest
from hypothesis import given
from hypothesis import strategies as st

from forklore.review.diffs import by_words


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        ("Low water at six.", "Low water at seven.", [("del", "six"), ("ins", "seven")]),
        ("朝、戸田と話した。", "朝、山本と話した。", [("del", "戸田"), ("ins", "山本")]),
        ("One.\n", "One.\nTwo.\n", [("ins", "Two.\n")]),
        ("Same.", "Same.", []),
    ],
)
def test_only_the_words_that_changed_are_marked(before, after, changes):
    assert [run for run in by_words(before, after) if run[0]] == changes


TEXTS = st.lists(st.sampled_from(["tide", "low", " ", "\n", "潮", "が", "."]), max_size=30)


@given(TEXTS.map("".join), TEXTS.map("".join))
def test_both_versions_can_be_read_from_the_diff(before, after):
    runs = by_words(before, after) or [("", before)]
    assert "".join(text for kind, text in runs if kind != "ins") == before
    assert "".join(text for kind, text in runs if kind != "del") == after


def test_an_entrys_page_shows_a_change_far_down_without_all_above_it(journal):
    journal.note("a", "Calm. " * 500 + "Low water at six.", visibility=None)
    journal.run("approve", "a")
    journal.note("a", "Calm. " * 500 + "Low water at seven.", visibility=None)
    journal.build()
    diff = journal.page("a", "review").select_one(".diff")
    assert (diff.find("del").text, diff.find("ins").text) == ("six", "seven")
    assert len(diff.text) < 200
