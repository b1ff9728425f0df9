"""The titles that the owner and the authors have given to sessions and branches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from forklore.site.assemble.records import Records
from forklore.site.member import Member, SiteSetup
from forklore.site.view import Session


def titled(
    sessions: Mapping[str, Session], members: Sequence[Member], setup: SiteSetup
) -> dict[str, Session]:
    """The owner's outranks an author's, and a later entry's an earlier one's."""
    records = Records(sessions, members)
    given = [*(pair for member in members for pair in member.titles), *setup.titles.items()]
    titles: dict[tuple[str, str], str] = {}  # by a session's url, and a branch of it or nothing
    for name, title in reversed(dict.fromkeys(reversed(given))):
        if "/" not in name and (session := records.session(name)):
            titles[session.url, ""] = setup.hide_text(title)
        elif spot := records.spot(name):
            branch = spot.session.lineage.branch_of[spot.key]
            titles[spot.session.url, branch] = setup.hide_text(title)
    named = {url for url, _ in titles}
    return {
        id_: _with(each, titles) if each.url in named else each for id_, each in sessions.items()
    }


def _with(session: Session, titles: Mapping[tuple[str, str], str]) -> Session:
    branches = {
        key: structs.replace(branch, title=title, named=True)
        for key, branch in session.branches.items()
        if (title := titles.get((session.url, key)))
    }
    branches = {**session.branches, **branches}
    return replace(session, title=titles.get((session.url, ""), session.title), branches=branches)
