"""The addresses that version 1 gave to records which are now read as part of another timeline."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from forklore.site.assemble.names import segments
from forklore.site.member import Member
from forklore.site.view import Card, Link, Session


def former_urls(members: Sequence[Member], entries: Mapping[str, Card]) -> dict[str, str]:
    """By key. Feed ids are still made of these."""
    return {
        member.key: f"{_timeline(name, entries[member.key])}#{entries[member.key].id}"
        for member in members
        for name in member.former_sessions[:1]
        if name != member.shown.session
    }


def moved(
    members: Sequence[Member], entries: Mapping[str, Card], sessions: Mapping[str, Session]
) -> dict[str, Link]:
    """An old address to where it leads. Any that is still a page gives way to that."""
    found: dict[str, Link] = {}
    timelines: dict[tuple[str, str], list[Card]] = defaultdict(list)
    for member in members:
        if (member.began_branch or member.former_sessions) and member.written.session:
            card, session = entries[member.key], sessions[member.written.session]
            if member.began_branch:
                found[f"{session.url}{card.id}/"] = _branch(session, card)
            for name in member.former_sessions:
                timelines[_timeline(name, card), member.written.session].append(card)
    for (old, written), cards in timelines.items():
        found = dict(_leads(old, cards, sessions[written])) | found
    return found


def _leads(old: str, cards: Sequence[Card], session: Session) -> Iterator[tuple[str, Link]]:
    if old.startswith("days/"):
        yield old, Link(session.title, cards[0].url)
    elif old != session.url:
        yield old, _branch(session, cards[-1])
        yield f"{old}{cards[0].id}/", _branch(session, cards[-1])
        for card in cards:
            if card.key in session.lineage.point_of:
                yield f"{old}{card.id}/", _branch(session, card)
            if card.key in session.forks:
                yield f"{old}forks/{card.id}/", Link(session.title, session.forks[card.key])


def _branch(session: Session, record: Card) -> Link:
    return Link(session.title, session.branch_of(record.key).url)


def _timeline(session: str, record: Card) -> str:
    return f"sessions/{segments([session])[0]}/" if session else f"days/{record.day}/"
