"""The addresses that version 1 gave to records which are now read as part of another timeline."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from forklore.site.assemble.names import segments
from forklore.site.member import Member
from forklore.site.view import Card, Link, Session


def former_urls(members: Sequence[Member], entries: Mapping[str, Card]) -> dict[str, str]:
    """By key. Feed ids are still made of these."""
    return {
        member.key: f"{_timeline(session, entries[member.key])}#{segments([id_])[0]}"
        for member in members
        for session, id_ in member.shown_as[:1]
        if (session, id_) != (member.shown.session, member.shown.id)
    }


def moved(
    members: Sequence[Member], entries: Mapping[str, Card], sessions: Mapping[str, Session]
) -> dict[str, Link]:
    """An old address to where it leads. Any that is still a page gives way to that."""
    found: dict[str, Link] = {}
    timelines: dict[tuple[str, str], dict[str, Card]] = defaultdict(dict)
    for member in members:
        if (member.began_branch or member.shown_as) and member.written.session:
            card, session = entries[member.key], sessions[member.written.session]
            if member.began_branch:
                found[f"{session.url}{card.id}/"] = _branch(session, card)
            for name, id_ in member.shown_as:
                timelines[_timeline(name, card), member.written.session][segments([id_])[0]] = card
    for (old, written), cards in timelines.items():
        found = dict(_leads(old, cards, sessions[written])) | found
    return found


def _leads(old: str, cards: Mapping[str, Card], session: Session) -> Iterator[tuple[str, Link]]:
    """`cards` are by their old ids."""
    first, last = next(iter(cards)), cards[[*cards][-1]]
    if old.startswith("days/"):
        yield old, Link(session.title, cards[first].url)
    elif old != session.url:
        yield old, _branch(session, last)
        yield f"{old}{first}/", _branch(session, last)
        for id_, card in cards.items():
            if card.key in session.lineage.point_of:
                yield f"{old}{id_}/", _branch(session, card)
            if card.key in session.forks:
                yield f"{old}forks/{id_}/", Link(session.title, session.forks[card.key])


def _branch(session: Session, record: Card) -> Link:
    return Link(session.title, session.branch_of(record.key).url)


def _timeline(session: str, record: Card) -> str:
    return f"sessions/{segments([session])[0]}/" if session else f"days/{record.day}/"
