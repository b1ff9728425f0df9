"""Appending a record. Whatever is wrong with its ids, its text is kept."""

import os
from collections.abc import Container
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta

from forklore.agent import logfile
from forklore.agent.letters import Letter, arriving, misgivings
from forklore.agent.workplace import Workplace, writing
from forklore.agent.writer import Writer, one_line, storable
from forklore.read.log.chain import Chain, chain_of
from forklore.read.log.headers import Post, headers
from forklore.read.log_syntax import ID, KEY, LOST_SESSION, NO_PARENT

_NOTABLE_SKEW = timedelta(minutes=1)


@dataclass(frozen=True)
class NewRecord:
    text: str
    session: str = ""  # empty to start one
    parent: str = ""  # an id, or a key such as 54d1/35c3
    follow_latest: bool = False
    ping: bool = False
    public: bool = False
    to: str = ""  # for a letter, a record on the branch that it is for


@dataclass(frozen=True)
class Receipt:
    session_id: str
    call_id: str
    fork_detected: bool
    depth: int
    file: str
    error: str = ""  # the record was kept, but not where it was meant to go
    remarks: tuple[str, ...] = ()
    joined: str = ""  # the session that its parent puts a lost record in

    siblings: tuple[str, ...] = ()  # the first record of each other arm
    letters: tuple[Letter, ...] = ()

    def ids(self) -> dict[str, str | int | bool]:
        fields = ("session_id", "call_id", "fork_detected", "depth")
        return {name: getattr(self, name) for name in fields}

    def answer(self) -> dict[str, object]:
        siblings = {"siblings": list(self.siblings)} if self.siblings else {}
        return {**self.ids(), "letters": list(map(asdict, self.letters)), **siblings}


def new_session(place: Workplace) -> str:
    while any(headers(place.root, [session := _new_id(())], place.settings.timezone).values()):
        pass
    return session


def append(place: Workplace, writer: Writer, new: NewRecord) -> Receipt:
    session, parent_id, fault = _addressed(new)
    with writing(place.root, "content/logs"):
        fresh = not session
        session = session or new_session(place)
        lost = session == LOST_SESSION
        chain, wanted, home = chain_of((), UTC), "", ""
        post = Post(place.settings.timezone)
        if not fresh and (parent_id or not lost):
            chain, wanted, home = _chain(place, session, parent_id, writer.author, post)
        parent = chain.latest() if new.follow_latest and not lost else chain.named(wanted)
        if parent is not None:
            parent_id = chain.id(parent)
        elif parent_id and not lost:
            fault = f"Session {session} has no record {parent_id} to be the parent."
        siblings = [] if parent is None else chain.children(parent)
        to, astray = _addressee(place, new.to, home or session)
        fault = fault or astray
        got = [] if parent is None or siblings or fault else arriving(post, chain, parent, session)

        now = place.now()
        file = logfile.file_for(place.root, writer, now)
        time = _after(now, file, chain, [] if parent is None else [parent, *siblings])
        id_ = _new_id(chain.numbers)
        tags = [f"s:{session}", f"c:{id_}", f"p:{parent_id or 'null'}"]
        tags += [f"to:{to}"] * bool(to and not fault)
        tags += [f"got:{','.join(letter.key for letter in got)}"] * bool(got)
        tags += ["PING"] * new.ping + ["public"] * (new.public and not fault)
        text = storable(new.text)
        record = logfile.record_text(time, tags, text, with_offset=bool(place.faults))
        logfile.add(place.root / file, writer, record)

    remarks = []
    if chain.headers and not parent_id and not fault:
        remarks.append("No parent was given, so this record starts a strand of its own.")
    if to and not fault and parent is not None:
        remarks += misgivings(chain, parent, session, to, forks=bool(siblings))
    if time.timestamp() - now.timestamp() > _NOTABLE_SKEW.total_seconds():
        remarks.append(f"A record it follows is dated ahead, so it is dated {time:%F %T} too.")
    if fault:
        fault += f" The text is kept, not public, as {session}/{id_} in {file}"
        fault += ", but no letter was sent." if new.to else ": do not send it again."
        fault += " Go on from that record, or mend its tags in the file."
    arms = tuple(chain.key(each, session) for each in sorted(siblings, key=chain.place))
    depth = 1 if parent is None else chain.depth(parent) + 1
    said = (tuple(remarks), home * lost, arms, tuple(got))
    return Receipt(session, id_, bool(siblings), depth, file, fault, *said)


def _addressed(new: NewRecord) -> tuple[str, str, str]:
    """The session and parent to write, and what is wrong with those given."""
    named, _, parent = new.parent.strip().rpartition("/")
    parent = "" if parent.lower() in NO_PARENT else parent
    session = new.session.strip() or named
    session = LOST_SESSION if session and session.lower() in NO_PARENT else session
    if session and not ID.fullmatch(session):
        cause = f"`{one_line(session)[:40]}` is no session id: use ASCII letters, digits, - and _."
        return LOST_SESSION, "", cause
    if not session and (parent or new.follow_latest):
        return LOST_SESSION, "", "A parent can be found only in a session, and none was given."
    if (parent and not ID.fullmatch(parent)) or (named and session not in (named, LOST_SESSION)):
        return session, "", f"`{one_line(new.parent)[:40]}` is no record of session {session}."
    return session, parent, ""


def _addressee(place: Workplace, written: str, own: str) -> tuple[str, str]:
    """The name of the record that a letter is addressed by, or else what is wrong with it."""
    if not written:
        return "", ""
    session, _, id_ = written.strip().removeprefix("branch:").rpartition("/")
    if KEY.fullmatch(name := f"{session or own}/{id_}"):
        [files] = headers(place.root, [session or own], place.settings.timezone).values()
        if chain_of(files, place.settings.zone).named(id_) is not None:
            return name, ""
    return "", f"`{one_line(written)[:80]}` is no record of a log, so it names no branch."


def _chain(
    place: Workplace, session: str, parent_id: str, author: str, post: Post
) -> tuple[Chain, str, str]:
    """The chain that the record joins, what its parent is called there, and its session."""
    if session != LOST_SESSION:
        found = headers(place.root, (session, LOST_SESSION), place.settings.timezone, post)
        own, lost = (chain_of(files, place.settings.zone) for files in found.values())
        if not (own.meets(lost) or parent_id.encode() in lost.numbers):
            return own, parent_id, session
    from forklore.agent.strays import joined_chain  # late: it loads all the readers

    chain, wanted, home = joined_chain(place, session, parent_id, author)
    if session == LOST_SESSION:
        headers(place.root, (home or session, session), place.settings.timezone, post)
    return chain, wanted, home


def _new_id(taken: Container[bytes]) -> str:
    """Twice the usual length, because another clone's ids cannot be seen until they are merged."""
    while (id_ := os.urandom(4).hex()).encode() in taken:
        pass
    return id_


def _after(now: datetime, file: str, chain: Chain, earlier: list[int]) -> datetime:
    """The time now, in whole seconds unless that would sort before one of `earlier`."""
    time = now.astimezone(UTC).replace(microsecond=0)
    for record in earlier:
        # Records of one instant are in the order of their files and lines.
        tick = timedelta(milliseconds=chain.files[record] > file)
        time = max(time, chain.time(record) + tick)
    return time.astimezone(now.tzinfo)
