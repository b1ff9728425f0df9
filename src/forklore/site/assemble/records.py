"""Finding a session, a branch, a fork or a run of records by the name that an author wrote."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from forklore.lineage import START
from forklore.site.member import Member
from forklore.site.view import Session

_SHORTEST = 4  # characters of an id that may stand for all of it


@dataclass(frozen=True)
class Spot:
    session: Session
    key: str  # of a record on this site
    exact: bool  # if not, the named record is absent, and this is the first one below it


@dataclass(frozen=True)
class Records:
    sessions: Mapping[str, Session]  # by the id as written
    members: Sequence[Member]

    def session(self, name: str, *, short: bool = True) -> Session | None:
        return self.sessions.get(completed(name, self.sessions) if short else name)

    def spot(self, name: str) -> Spot | None:
        """`name` is SESSION/ID."""
        written, _, id_ = name.partition("/")
        written = completed(written, self.sessions)
        ids = self._ids.get(written, {})
        found = ids.get(completed(id_, ids))
        return found and Spot(self.sessions[written], *found)

    def fork(self, name: str) -> tuple[Session, str] | None:
        """The fork at a record, or else the one at which its arm began; or a session's first."""
        written, _, id_ = name.partition("/")
        if spot := self.spot(name):
            lineage = spot.session.lineage
            if spot.exact and spot.key in lineage.forks:
                return spot.session, spot.key
            heads = (key for key in lineage.ancestry(spot.key) if key in lineage.point_of)
            head = next(heads, "")
            return (spot.session, lineage.point_of[head]) if head else None
        if (session := self.session(written)) and id_ in ("", "start"):
            points = (point for point in session.forks if not id_ or point.startswith(START))
            return next(((session, point) for point in points), None)
        return None

    def run(self, name: str) -> tuple[Session, list[str]] | None:
        """`name` is SESSION/FIRST..LAST, of which the last must descend from the first."""
        start, _, end = name.partition("..")
        written = start.partition("/")[0]
        first, last = self.spot(start), self.spot(f"{written}/{end.rpartition('/')[2]}")
        if not first or not last:
            return None
        lineage = first.session.lineage
        way = list(lineage.ancestry(last.key))
        # An absent first record may lead to several arms, and `first` is only the oldest.
        above = lineage.parent.get(first.key)
        beside = first.key not in way and not first.exact and (above is None or above in way)
        if first.key not in way and not (beside and first.key in lineage.point_of):
            return None
        keys = list(takewhile(lambda key: key != above, way))[not last.exact :][::-1]
        return (first.session, keys) if keys else None

    @cached_property
    def _ids(self) -> dict[str, dict[str, tuple[str, bool]]]:
        ids: dict[str, dict[str, tuple[str, bool]]] = defaultdict(dict)
        records = [m for m in self.members if m.is_record and m.written.session]
        for member in records:
            ids[member.written.session].setdefault(member.written.id, (member.key, True))
        for member in records:
            own = ids[member.written.session]
            own.setdefault(member.key.rpartition("/")[2], (member.key, True))  # a namesake's
            for absent in member.through:
                own.setdefault(absent, (member.key, False))
        return ids


def completed(start: str, ids: Collection[str]) -> str:
    """The one id that begins so: those of transcripts are too long to type."""
    if start in ids or len(start) < _SHORTEST:
        return start
    found = [id_ for id_ in ids if id_.startswith(start)]
    return found[0] if len(found) == 1 else start
