"""The arms of each fork, side by side."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from forklore.site.pages import rows
from forklore.site.pages.alignment import opening
from forklore.site.pages.comparison import Arm, Comparison, Voice, bands
from forklore.site.pages.graph import past
from forklore.site.pages.page import Page, paginate
from forklore.site.pages.rows import CardOf
from forklore.site.view import Session, View

ARMS_A_PAGE = 4
_PAST_SHOWN = 12
_LONGEST_ARM = 200
# An arm that forks again is followed only this far, or a session of many forks would be repeated
# on the page of each. The next fork has its own page.
_PAST_ANOTHER_FORK = 12


def pages(view: View) -> Iterator[Page]:
    for session in view.sessions:
        for point, address in session.forks.items():
            heads = session.lineage.forks[point]
            shared = past(session, heads[0], _PAST_SHOWN)
            above = session.lineage.parent.get(shared[0]) if shared else None
            for each, chunk, pager in paginate(address, heads, ARMS_A_PAGE):
                context = {
                    "source": view.entries[heads[0]].session,
                    "earlier": view.entries[above].url if above else None,
                    "pager": pager,
                    "count": len(heads),
                    "backlinks": view.backlinks.get(address, ()),
                }
                title = f"{view.words['side_by_side']} | {session.title}"
                # A last arm alone on its page would be compared with nothing.
                later = partial(_context, view, session, shared, chunk if chunk[1:] else heads[-2:])
                yield Page(each, "fork.html", title, context, weight=30_000, later=later)


def _context(
    view: View, session: Session, shared: list[str], heads: Sequence[str]
) -> dict[str, object]:
    card_of, texts = partial(rows.record, view), view.texts
    return {"fork": compared(session, shared, heads, card_of, lambda k: texts[k].unfilled.text)}


def compared(
    session: Session,
    shared: Sequence[str],
    heads: Sequence[str],
    card_of: CardOf,
    unfilled: Callable[[str], str],
) -> Comparison:
    def voice(key: str) -> Voice:
        card = replace(card_of(key), fork=session.forks.get(key), to=session.letters.get(key))
        entry, notes = card.entry, tuple(map(card_of, session.notes.get(key, ())))
        words = "" if entry.kind == "ping" or card.to else opening(unfilled(key))
        to = columns.get(session.posted.get(key, ""))
        return Voice(card, words, entry.kind == "turn" and entry.human, notes, to)

    columns = {session.lineage.branch_of[head]: n for n, head in enumerate(heads)}
    arms, voices = [], []
    for head in heads:
        keys, more = _arm(session, head)
        arms.append(Arm(session.branch_of(head), more and card_of(more).entry.url))
        voices.append([voice(key) for key in keys])
    before = [key for record in shared for key in (record, *session.notes.get(record, ()))]
    cards = rows.introduced(map(card_of, before))
    end = before.index(shared[-1]) + 1 if shared else 0
    return Comparison(cards[:end], arms, bands(voices), cards[end:])


def _arm(session: Session, head: str) -> tuple[list[str], str | None]:
    """The records to show, and the next one."""
    lineage, start = session.lineage, session.places[head]
    rest = lineage.branches[lineage.branch_of[head]][start : start + _LONGEST_ARM + 1]
    again = next((n for n, key in enumerate(rest) if key in lineage.forks), _LONGEST_ARM)
    keys = rest[: min(_LONGEST_ARM, max(again + 1, _PAST_ANOTHER_FORK))]
    return keys, next(iter(rest[len(keys) :]), None)
