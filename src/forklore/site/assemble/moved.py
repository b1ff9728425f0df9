"""The addresses that version 1 gave to records which are now read as part of another timeline."""

from collections.abc import Iterator, Mapping, Sequence

from forklore.site.assemble.names import segments
from forklore.site.member import Member
from forklore.site.view import Card, Link, Session


def former_urls(members: Sequence[Member], entries: Mapping[str, Card]) -> dict[str, str]:
    """By key. Feed ids are still made of these."""
    return {
        member.key: f"{_timeline(member, entries[member.key])}#{entries[member.key].id}"
        for member in members
        if member.former_session is not None
    }


def moved(
    members: Sequence[Member], entries: Mapping[str, Card], sessions: Mapping[str, Session]
) -> dict[str, Link]:
    found: dict[str, Link] = {}
    for member in members:
        if member.began_branch or member.former_session is not None:
            for address, link in _leads(member, entries[member.key], sessions):
                found.setdefault(address, link)
    return found


def _leads(
    member: Member, card: Card, sessions: Mapping[str, Session]
) -> Iterator[tuple[str, Link]]:
    if (session := sessions.get(member.written.session)) is None:
        return
    old = session.url if member.former_session is None else _timeline(member, card)
    branch = session.branch_of(member.key)
    yield old, Link(session.title, card.url)
    if member.began_branch and member.former_session != "":
        yield f"{old}{card.id}/", Link(branch.title, branch.url)
    if member.former_session and member.key in session.forks:
        yield f"{old}forks/{card.id}/", Link(session.title, session.forks[member.key])


def _timeline(member: Member, card: Card) -> str:
    name = member.former_session
    return f"sessions/{segments([name])[0]}/" if name else f"days/{card.day}/"
