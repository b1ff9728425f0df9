"""Arms side by side: which of their records share a row, and what was measured of each row."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from forklore.site.pages import differences
from forklore.site.pages.alignment import align, only_begin_alike
from forklore.site.pages.rows import FullCard, introduced
from forklore.site.view import Body, Branch
from forklore.support.packing import Compact, pack


class Arm(Compact, frozen=True):
    branch: Branch
    more: str | None = None  # where it goes on, if not all of it is shown


class Voice(Compact, frozen=True):
    """A record on an arm."""

    card: FullCard
    words: str  # that it is matched by
    prompt: bool = False
    notes: tuple[FullCard, ...] = ()
    to: int | None = None  # the arm that it is a letter to


class Band(Compact, frozen=True):
    """One row of the comparison: a cell for each arm."""

    likeness: str  # the interface word for what its records have in common, if they were matched
    cells: tuple[tuple[FullCard, ...], ...]
    letter: tuple[int, int] | None = None  # it holds just a letter, from one arm to another


class Comparison(Compact, frozen=True):
    past: Sequence[FullCard]
    arms: Sequence[Arm]
    bands: Sequence[Band]
    notes: Sequence[FullCard] = ()  # placed after the last of `past`, where the arms part


def bands(arms: Sequence[Sequence[Voice]]) -> list[Band]:
    """Records that match share a band. Those between matches are stacked, each arm in its cell."""
    cards = [introduced(voice.card for voice in arm) for arm in arms]
    found: list[tuple[str, list[list[FullCard]], tuple[int, int] | None]] = []
    for row in _by_time(arms, _rows(arms)):
        voices = [arms[arm][index] for arm, index in row.items()]
        shown = [cards[arm][index] for arm, index in row.items()]
        likeness = _likeness(voices) if len(row) > 1 else ""
        if likeness == "prompts_differ":
            marked = differences.marked([_html(card) for card in shown])
            shown = [replace(c, body=Body(pack(m))) for c, m in zip(shown, marked, strict=True)]
        letter = None if voices[0].to is None else (min(row), voices[0].to)
        if likeness or letter or not found or found[-1][0] or found[-1][2]:
            found.append((likeness, [[] for _ in arms], letter))
        for arm, card, voice in zip(row, shown, voices, strict=True):
            found[-1][1][arm] += (card, *voice.notes)
    return [Band(likeness, tuple(map(tuple, cells)), to) for likeness, cells, to in found]


def _by_time(
    arms: Sequence[Sequence[Voice]], rows: Iterable[dict[int, int]]
) -> Iterator[dict[int, int]]:
    """Between matches, so that a letter stands below what its reader had written before it."""

    def moment(row: dict[int, int]) -> float:
        time = arms[min(row)][row[min(row)]].card.entry.time
        return time.timestamp() if time else 0

    for matched, group in groupby(rows, lambda row: len(row) > 1):
        run = list(group)
        apart = ([row for row in run if arm in row] for arm in range(len(arms)))
        yield from run if matched else heapq.merge(*apart, key=moment)


def _rows(arms: Sequence[Sequence[Voice]]) -> Iterator[dict[int, int]]:
    """Prompts that begin arms were typed in place of one another, however unlike they are."""
    asked = {n: 0 for n, arm in enumerate(arms) if arm and arm[0].prompt}
    asked = asked if len(asked) > 1 else {}
    yield from [asked] * bool(asked)
    rest = [[voice.words for voice in arm[n in asked :]] for n, arm in enumerate(arms)]
    for row in align(rest):
        yield {arm: index + (arm in asked) for arm, index in row.items()}


def _likeness(voices: Sequence[Voice]) -> str:
    if len(texts := {_html(voice.card) for voice in voices}) == 1:
        return "similar_wording" if "█" in texts.pop() else "same_words"  # masks may hide others
    if all(voice.prompt for voice in voices):
        return "prompts_differ"
    return "same_opening" if only_begin_alike([v.words for v in voices]) else "similar_wording"


def _html(card: FullCard) -> str:
    return card.body.__html__() if card.body else ""
