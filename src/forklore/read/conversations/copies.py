"""One conversation out of all the files that hold a copy or a part of it."""

from collections import Counter, defaultdict
from math import inf

from msgspec.structs import replace

from forklore.lineage import START
from forklore.model import Echo, Entry, instant
from forklore.problems import Problem, warning
from forklore.read.conversations.claude_lines import SUBAGENT
from forklore.read.conversations.claude_queue import QUEUED
from forklore.read.conversations.messages import MAYBE
from forklore.read.conversations.origins import rejoined
from forklore.read.conversations.trees import follow, parents_first


def merge(turns: list[Entry]) -> tuple[list[Entry], list[Problem]]:
    """Each turn once, parents first, in the session where its conversation began."""
    moved = rejoined(_settled(turns))
    originals = _originals(moved)
    sessions: dict[str, list[Entry]] = defaultdict(list)
    as_read: dict[str, list[Entry]] = defaultdict(list)
    for turn, read in zip(moved, turns, strict=True):
        name = originals.get(turn.session, turn.session)
        sessions[name].append(turn)
        as_read[name].append(read)
    problems: list[Problem] = []
    joined = [_join(name, copies, as_read[name], problems) for name, copies in sessions.items()]

    launchers: dict[str, str] = {}
    for turn in (turn for session in joined for turn in session):
        for part in turn.covers:
            if part in sessions and part != turn.session:
                launchers.setdefault(part, turn.name)
    merged = []
    for session in joined:
        for turn in session:
            after = launchers.pop(turn.session, "")
            merged.append(replace(turn, after=after, covers=()) if turn.covers or after else turn)
    return merged, problems


def _settled(turns: list[Entry]) -> list[Entry]:
    """With each parent that may never have been written as itself, or else as the start."""
    wanted = {turn.parent_id[1:] for turn in turns if turn.parent_id.startswith(MAYBE)}
    if not wanted:
        return turns
    held = {part for turn in turns for part in turn.covers if part in wanted}
    parents = {MAYBE + part: part if part in held else START for part in wanted}
    return [
        replace(turn, parent_id=parents[turn.parent_id]) if turn.parent_id in parents else turn
        for turn in turns
    ]


def _originals(turns: list[Entry]) -> dict[str, str]:
    """For each Claude Code session, the one that it resumes, or itself."""
    turns = [turn for turn in turns if turn.covers and not turn.session.startswith(SUBAGENT)]
    links: dict[str, str] = {}

    def unite(one: Entry, other: Entry) -> None:
        group, other_group = follow(links, one.session), follow(links, other.session)
        if group != other_group:
            links[group] = other_group

    holders: dict[str, Entry] = {}
    shared = set()
    for turn in turns:
        for part in turn.covers:
            other = holders.setdefault(part, turn)
            replayed = other.session != turn.session and part in (turn.id, other.id)
            # The text must agree too, as a converter's ids can be as plain as 1, 2, 3.
            if replayed and (turn.text in other.text or other.text in turn.text):
                unite(turn, other)
                shared |= {turn.name, other.name}
    own = {(turn.session, part) for turn in turns for part in turn.covers}
    sessions: dict[str, list[Entry]] = defaultdict(list)
    for turn in turns:
        sessions[turn.session].append(turn)
        if turn.parent_id in holders and (turn.session, turn.parent_id) not in own:
            unite(turn, holders[turn.parent_id])

    def age(session: str) -> tuple[float, float, str]:
        """A replay keeps its times, so the original is the first to stop or go its own way."""
        stamps = {  # as written, and without the queue's messages, which no replay has
            turn.name: instant(turn.stamp)
            for turn in sessions[session]
            if not turn.id.startswith(QUEUED)
        }
        times = stamps.values() or [inf]
        apart = (time for name, time in stamps.items() if name not in shared)
        return min(times), min(apart, default=max(times)), session

    oldest: dict[str, str] = {}
    return {
        each: oldest.setdefault(follow(links, each), each) for each in sorted(sessions, key=age)
    }


def _join(
    session: str, copies: list[Entry], as_read: list[Entry], problems: list[Problem]
) -> list[Entry]:
    turns, holders = _fullest(copies)
    for copy, read in zip(copies, as_read, strict=True):
        turn = turns.get(holders.get(copy.id, ""))
        if turn and (read.source, read.name) != (turn.source, f"{session}/{turn.id}"):
            echo = Echo(read.source, read.name, read.stamp, turn.text in read.text)
            turns[turn.id] = replace(turn, echoes=(*turn.echoes, echo))
    # Another copy may have cut a reply in two. What followed the reply follows its last part.
    ends = {(copy.source, copy.id): copy.covers[-1] for copy in copies if copy.id in copy.covers}
    first = next((turn.id for turn in turns.values() if turn.parent_id == START), "")
    beginning = {copy.source for copy in copies if copy.id == first and copy.parent_id == START}
    parents = {}
    for turn in turns.values():
        parent = turn.parent_id
        if parent == START:
            parent = "" if turn.id in turn.covers and turn.source not in beginning else START
        elif parent in turns or parent in holders:
            end = holders.get(ends.get((turn.source, parent), ""), turn.id)
            parent = end if end != turn.id else holders.get(parent, parent)
        elif parent:
            cause = "The message before this turn is in no file, so the turn starts a new strand."
            remedy = "Add the earlier part of the conversation, if you have it."
            problems.append(warning(turn.source, turn.line, "missing-parent", cause, remedy))
            parent = ""
        parents[turn.id] = parent

    order, cycles = parents_first(parents)
    # A chat that joined this one knows its title at second hand, or has another.
    own = [copy for copy in copies if copy.session == session and not copy.former_keys]
    known = {copy.session_title for copy in own} - {""} or {c.session_title for c in copies}
    titles = (turns[key].session_title for key in order)
    title = next((each for each in titles if each and each in known), "") or max(known)
    joined = []
    for key in order:
        turn, parent = turns[key], parents[key]
        if key in cycles:
            cause = "The files disagree on what came before this turn, so it starts a new strand."
            problems.append(warning(turn.source, turn.line, "cycle", cause, "Remove one copy."))
            parent = ""
        if (turn.session, turn.parent_id, turn.session_title) != (session, parent, title):
            name = f"{session}/{key}"
            turn = replace(turn, name=name, session=session, parent_id=parent, session_title=title)
        joined.append(turn)
    return joined


def _fullest(copies: list[Entry]) -> tuple[dict[str, Entry], dict[str, str]]:
    """The best copy of each turn by id, and the turn that holds each transcript record."""
    ids = {copy.id for copy in copies}
    sizes = Counter(copy.source for copy in copies)

    def merit(turn: Entry) -> tuple[int, ...]:
        # A copy that holds the start of another turn was saved before a fork cut it in two.
        current = all(part == turn.id or part not in ids for part in turn.covers)
        return current, len(turn.covers), sizes[turn.source], len(turn.text), len(turn.folds)

    versions: dict[str, list[Entry]] = defaultdict(list)
    for copy in copies:
        versions[copy.id].append(copy)

    def best(each: list[Entry]) -> Entry:
        """With what only another copy knows."""
        fullest = max(each, key=merit)
        queued = (copy.parent_id for copy in each if copy.parent_id.startswith(QUEUED))
        return replace(
            fullest,
            parent_id=next(queued, fullest.parent_id),
            former_keys=tuple(dict.fromkeys(key for copy in each for key in copy.former_keys)),
            branch_title=max(copy.branch_title for copy in each),
        )

    turns = {key: best(each) if each[1:] else each[0] for key, each in versions.items()}
    for turn in list(turns.values()):
        for part in turn.covers if turn.id in turns else ():
            # A replay that begins in mid-reply makes a turn of the reply's tail.
            if part != turn.id and part in turns and turns[part].text in turn.text:
                del turns[part]
    kept = (turn for turn in (*copies, *turns.values()) if turn.id in turns)
    holders = {part: turn.id for turn in kept for part in turn.covers}
    return turns, holders | {key: key for key in turns}
