"""Sessions, branches, forks and runs of records, as things that an entry can link to and quote."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from forklore.site.assemble.quotes import RecordWriter, chip, figure, link_to
from forklore.site.assemble.records import Records
from forklore.site.assemble.targets import Targets
from forklore.site.assemble.timelines import RECORDS_A_PAGE
from forklore.site.member import Member
from forklore.site.pages import chats, forks, graph, rows
from forklore.site.pages.comparison import Comparison
from forklore.site.pages.rows import FullCard, Outline
from forklore.site.view import Body, Card, Link, Session
from forklore.support.packing import pack

_KIND = re.compile(r"(?:(session|branch|fork)[:：]\s*)?(.*)", re.IGNORECASE | re.DOTALL)
_RUN = re.compile(r"([\w-]+/[\w-]+) ?(?:\.{2,3}|[…‥]) ?([\w/-]*)")
_REMEDIES = {
    "session": "Name a session of which some record is public.",
    "branch": "Write branch:SESSION/ID, with the id of a public record on the branch.",
    "fork": "Write fork:SESSION/ID, with a record at the fork or on one of two public arms. "
    "For a saved chat, write fork:KEY; its `forked_from` must name a turn of a public chat.",
    "run": "Write SESSION/FIRST..LAST, with a public record last and one of its ancestors first.",
}


Fill = Callable[[str], str]  # a key to its entry's finished HTML


@dataclass(frozen=True)
class Story:
    link: Link
    mention: str  # the key or the url under which its page lists those who name it
    quote: Callable[[Fill], str]
    tone: int = 0


def remedy_for(target: str) -> str:
    kind, _ = _parts(target)
    return _REMEDIES.get(kind, "")


def _parts(target: str) -> tuple[str, str]:
    found = _KIND.fullmatch(target.strip())
    assert found
    if run := not found[1] and _RUN.fullmatch(found[2]):
        return "run", f"{run[1]}..{run[2]}"
    return (found[1] or "").lower(), found[2]


@dataclass(frozen=True)
class Stories:
    records: Records
    targets: Targets
    entries: Mapping[str, Card]
    members: Mapping[str, Member]
    words: Mapping[str, str]

    def find(self, target: str, source: str) -> Story | None:
        kind, name = _parts(target)
        if kind == "session" and (session := self.records.session(name)):
            link = Link(session.title, session.url)
            return Story(link, session.url, partial(self._session, session))
        if kind == "branch" and (spot := self.records.spot(name)):
            branch = spot.session.branch_of(spot.key)
            quote = partial(self._branch, spot.session, spot.key)
            return Story(Link(branch.title, branch.url), branch.url, quote, branch.tone)
        if kind == "run" and (run := self.records.run(name)):
            link = Link(run[0].title, self.entries[run[1][0]].url)
            return Story(link, run[1][0], partial(self._run, *run, link))
        if kind == "fork":
            return self._fork(name) or self._chat_fork(name, source)
        return None

    def _fork(self, name: str) -> Story | None:
        if not (found := self.records.fork(name)):
            return None
        session, point = found
        heads, url = session.lineage.forks[point], session.forks[point]
        spot = self.records.spot(name)
        named = set(session.lineage.ancestry(spot.key)) if spot else set()
        wanted = sorted(heads, key=lambda head: head not in named)[: forks.ARMS_A_PAGE]
        shown = [head for head in heads if head in wanted]

        def quote(fill: Fill) -> str:
            def unfilled(key: str) -> str:
                return self.members[key].shown.prose.html.text

            past, card_of = graph.past(session, heads[0], 1), partial(self._card, fill)
            fork = forks.compared(session, past, shown, card_of, unfilled)
            count = self.words["branch_count"].replace("{n}", str(len(heads)))
            return self._compared(
                fork, Link(session.title, session.url), url, count * (shown != heads)
            )

        return Story(Link(" / ".join(session.branch_of(h).title for h in shown), url), url, quote)

    def _chat_fork(self, name: str, source: str) -> Story | None:
        chat = self.targets.entry(name, source)
        found = chat and self.targets.origin(self.members[chat.key])
        if not (chat and found and found[1] and chat.kind == found[0].kind == "chat"):
            return None
        (origin, number), url = found, chats.fork_address(chat)

        def quote(fill: Fill) -> str:
            fork = chats.compared((origin, fill(origin.key)), (chat, fill(chat.key)), number)
            return self._compared(fork, Link(origin.title, origin.url), url)

        return Story(Link(f"{origin.title} / {chat.title}", url), url, quote)

    def _compared(self, fork: Comparison, source: Link, url: str, count: str = "") -> str:
        writer = RecordWriter(self.words)
        facts = (link_to(source), count, writer.onward(url, "side_by_side"))
        return figure(writer.comparison(fork), facts, "quote arms")

    def _session(self, session: Session, fill: Fill) -> str:
        outline = next(graph.Graph(session, self.entries, self.words).outlines())
        more = self.entries[session.pages[1][0]].url if session.pages[1:] else ""
        return self._timeline(outline, fill, more, link_to(Link(session.title, session.url)))

    def _branch(self, session: Session, key: str, fill: Fill) -> str:
        own = session.lineage.branches[session.lineage.branch_of[key]]
        keys = [*graph.past(session, own[0], graph.PAST_SHOWN), *own[:RECORDS_A_PAGE]]
        outline = graph.of_branch(session, keys, self.entries, self.words)
        facts = link_to(Link(session.title, session.url)), chip(session.branch_of(key))
        return self._timeline(outline, fill, self._rest(own), *facts)

    def _timeline(self, outline: Outline, fill: Fill, more: str, *facts: str) -> str:
        writer = RecordWriter(self.words)
        html = writer.timeline(rows.drawn(outline, partial(self._card, fill)))
        return figure(html, (*facts, more and writer.onward(more)), "quote told")

    def _run(self, session: Session, keys: list[str], link: Link, fill: Fill) -> str:
        writer, lineage, more = RecordWriter(self.words), session.lineage, self._rest(keys)
        html = writer.records(rows.introduced(self._card(fill, k) for k in keys[:RECORDS_A_PAGE]))
        parted = any(key in lineage.point_of for key in lineage.ancestry(keys[-1]))
        branch = chip(session.branch_of(keys[-1])) if parted else ""
        return figure(html, (link_to(link), branch, more and writer.onward(more)), "quote told")

    def _rest(self, keys: list[str]) -> str:
        return self.entries[keys[RECORDS_A_PAGE]].url if keys[RECORDS_A_PAGE:] else ""

    def _card(self, fill: Fill, key: str) -> FullCard:
        entry = self.entries[key]
        return FullCard(entry, Body(pack(fill(key))) if entry.id else None)
