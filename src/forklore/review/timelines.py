"""What a session and its branches are called on the public site, and where they are there."""

from collections.abc import Iterator

from forklore.gate import titles
from forklore.problems import Problem, warning
from forklore.site.assemble.assembly import Assembly
from forklore.site.view import Branch, Link, Session
from forklore.support.packing import Compact


class Counterpart(Compact, frozen=True):
    session: Link | None  # None if nothing of it is public
    branches: tuple[
        tuple[Branch, Branch | None], ...
    ]  # as the review site has each, and the public
    command: str  # that would publish the title that it has here
    base: str


def counterparts(review: Assembly, public: Assembly) -> Iterator[tuple[str, Counterpart]]:
    """By the url of a session or a branch on the review site."""
    base, published = public.view.site.url or "/", public.filler.stories.records.sessions
    for written, session in review.filler.stories.records.sessions.items():
        shown = published.get(written)
        twins = dict(_twins(session, shown, public)) if shown else {}
        pairs = tuple((branch, twins.get(key)) for key, branch in session.branches.items())
        link = Link(shown.title, shown.url) if shown else None
        first = review.filler.members[session.pages[0][0]]
        unsaid = shown and shown.title != session.title == first.own_title
        command = f"forklore title {written}" if unsaid else ""
        yield session.url, Counterpart(link, pairs if shown and pairs[1:] else (), command, base)
        for pair in pairs:
            yield pair[0].url, Counterpart(link, (pair,) if shown else (), "", base)


def unplaced_titles(review: Assembly) -> Iterator[Problem]:
    """The review site holds everything, so what it cannot find is not there."""
    records = review.filler.stories.records
    given = [(titles.FILE, 1, name) for name in review.filler.setup.titles]
    for member in records.members:
        line = 1 if member.is_record else member.written.line
        given += ((member.written.source, line, name) for name, _ in member.titles)
    for file, line, name in dict.fromkeys(given):
        if not (records.spot(name) or records.session(name)):
            cause = f"`{name[:80]}` is given a title, but is no session and no record of one."
            yield warning(file, line, "title", cause, "Mend its id, or remove the title.")


def _twins(session: Session, shown: Session, public: Assembly) -> Iterator[tuple[str, Branch]]:
    """A public branch is the one on which its last record lies: its first may be shared."""
    for name, keys in shown.lineage.branches.items():
        last = public.filler.members[keys[-1]].written.key
        if last in session.lineage.branch_of:
            yield session.lineage.branch_of[last], shown.branches[name]
