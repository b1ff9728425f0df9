"""The subjects of a comparative article, and the facts measured of each."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

from forklore.problems import Problem, warning
from forklore.site.assemble.records import Records
from forklore.site.assemble.targets import Targets
from forklore.site.assemble.timelines import TONES
from forklore.site.member import Member
from forklore.site.pages.listing import holder_of
from forklore.site.view import Byline, Card, Session, Subject

_KINDS = ("author", "session", "branch", "entry")
_TAGS_SHOWN = 8


@dataclass(frozen=True)
class _Found:
    kind: str
    title: str
    url: str
    keys: Sequence[str]
    about: str = ""
    tone: int = 0


@dataclass(frozen=True)
class Subjects:
    entries: Mapping[str, Card]
    authors: Mapping[str, Byline]
    records: Records
    targets: Targets

    def of(self, article: Member, problems: list[Problem]) -> list[Subject | None]:
        """One for each name in `compare:`; None where this site holds no such thing."""
        written = article.written
        found = [self._find(name, written.source) for name in written.compare]
        for name in (name for name, each in zip(written.compare, found, strict=True) if not each):
            cause = f"`compare` names `{name[:80]}`, which this site does not hold."
            remedy = "Name an author, a session, an entry, or branch:SESSION/ID by a public record."
            problems.append(warning(written.source, written.line, "compare", cause, remedy))
        if len(found) < 2:
            cause, remedy = "`compare` names one subject.", "Name two or more."
            problems.append(warning(written.source, written.line, "compare", cause, remedy))
        # Branches are measured from where they part, and the article is not counted.
        paths = [set(each.keys) for each in found if each and each.kind == "branch"]
        shared = set.intersection(*paths) if len(paths) > 1 else set()
        # A branch keeps its colour, and the others take those that are left.
        taken = {each.tone for each in found if each}
        spare = cycle([tone for tone in range(1, TONES + 1) if tone not in taken] or [0])
        return [
            self._measured(each, shared, article.key, each.tone or next(spare)) if each else None
            for each in found
        ]

    def _find(self, written: str, source: str) -> _Found | None:
        kind, _, name = (part.strip() for part in written.partition(":"))
        if kind not in _KINDS:
            kind, name = "", written
        if kind in ("", "author") and (author := self.authors.get(name.casefold())):
            return _Found(
                "author", author.name, author.url, self._written[author.url], author.about
            )
        if kind in ("", "session") and (session := self.records.session(name, short=bool(kind))):
            keys = [key for page in session.pages for key in page]
            return _Found("session", session.title, session.url, keys)
        if kind == "branch" and (spot := self.records.spot(name)):
            return self._branch(spot.session, spot.key)
        entry = self.targets.entry(name, source) if kind not in ("author", "session") else None
        if entry is None:
            return None
        session = self.records.sessions.get(name.partition("/")[0]) if entry.id else None
        if session and (kind == "branch" or (not kind and self._heads_a_branch(session, entry))):
            return self._branch(session, entry.key)
        return None if kind == "branch" else _Found("entry", entry.title, entry.url, [entry.key])

    def _heads_a_branch(self, session: Session, record: Card) -> bool:
        """Pings do not count, so that a name means the same on both sites."""
        lineage, at = session.lineage, record.key
        while (above := lineage.parent.get(at)) and above not in lineage.forks:
            if self.entries[above].kind != "ping":
                return False
            at = above
        return bool(lineage.forks)

    def _branch(self, session: Session, key: str) -> _Found:
        lineage, branch = session.lineage, session.branch_of(key)
        path = list(lineage.ancestry(lineage.branches[lineage.branch_of[key]][-1]))
        on_path = set(path)
        notes = [note for note, record in session.beside.items() if record in on_path]
        title = f"{branch.title} ({session.title})"
        return _Found("branch", title, branch.url, path[::-1] + notes, tone=branch.tone)

    @cached_property
    def _written(self) -> dict[str, list[str]]:
        written = defaultdict(list)
        for key, entry in self.entries.items():
            if entry.author:
                written[entry.author.url].append(key)
        return written

    def _measured(self, found: _Found, shared: set[str], article: str, tone: int) -> Subject:
        left_out = {article} | (shared if found.kind == "branch" else set())
        entries = [self.entries[key] for key in found.keys if key not in left_out]
        entries = [entry for entry in entries if entry.kind != "ping"]
        records = [entry for entry in entries if entry.id and found.kind == "author"]
        times = [entry.time for entry in entries if entry.time]
        tags = Counter(tag for entry in entries for tag in entry.tags)
        return Subject(
            kind=found.kind,
            title=found.title,
            url=found.url,
            about=found.about if found.kind == "author" or not entries else entries[0].excerpt,
            tone=tone,
            entries=len(entries) - len(records) + len(set(map(holder_of, records))),
            records=len(records),
            first=min(times, default=None),
            last=max(times, default=None),
            characters=sum(entry.characters for entry in entries),
            models=tuple(dict.fromkeys(entry.model for entry in entries if entry.model)),
            tags=tuple(tag for tag, _ in tags.most_common(_TAGS_SHOWN)),
        )
