"""The outline of a timeline: its rows in order, and what the rail does beside each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from forklore.site.pages import rows
from forklore.site.pages.rail import MOST_LANES, Lane, Lanes, Step
from forklore.site.pages.rows import Break, Fork, Outline, Stop
from forklore.site.view import Card, Session

# Every branch repeats its past, so an unbounded one would grow with the square of a session.
PAST_SHOWN = 40


def past(session: Session, key: str, most: int) -> list[str]:
    """The nearest ancestors of a record, oldest first."""
    return list(islice(session.lineage.ancestry(key), 1, most + 1))[::-1]


class Graph:
    """Walks a session in order, keeping track of which branch runs in which lane."""

    def __init__(
        self, session: Session, entries: Mapping[str, Card], words: Mapping[str, str]
    ) -> None:
        self.session, self.lineage, self.entries = session, session.lineage, entries
        self.clock, self.lanes = rows.Clock(words), Lanes()
        self.last_lane: Lane | None = None
        # Until the first fork there is one past, which belongs to no arm.
        arms = sum(len(heads) - 1 for heads in self.lineage.forks.values())
        self.parted = len(self.lineage.branches) > 1 + arms
        self.due = Counter(session.posted.values())  # letters still to come, by branch
        self.ended: set[str] = set()

    def outlines(self) -> Iterator[Outline]:
        """One for each page."""
        lineage = self.lineage
        starts = {heads[0]: p for p, heads in lineage.forks.items() if p not in lineage.branch_of}
        point = None
        for keys in self.session.pages:
            outline: Outline = []
            for key in keys:
                if key not in self.session.beside:
                    outline += (self._fork(each) for each in (point, starts.get(key)) if each)
                    point = None
                    gaps = self.clock.before(self.entries[key], new_page=key == keys[0])
                    outline += ((Step(self.lanes.others()), gap) for gap in gaps)
                outline.append(self._record(key) if key in lineage.branch_of else self._entry(key))
                point = key if key in lineage.forks else point
            yield outline

    def _record(self, key: str) -> tuple[Step, Stop]:
        lanes, name = self.lanes, self.lineage.branch_of[key]
        branch, keys = self.session.branches[name], self.lineage.branches[name]
        up = name in lanes.live
        if not up and key == keys[0] and key not in self.lineage.parent:
            lanes.open(name, branch.tone if self.parted else 0)
        lane = self.last_lane = lanes.live.get(name, (MOST_LANES, branch.tone))
        if key == keys[-1]:
            self.ended.add(name)
        addressee = self.session.posted.get(key, "")
        self.due[addressee] -= 1
        to = lanes.live.get(addressee)
        for each in self.ended.intersection((name, addressee)):
            if not self.due[each]:
                lanes.live.pop(each, None)
        down = (lane,) if name in lanes.live else ()
        shape = "letter" if to else rows.shape(self.entries[key])
        ends = bool(to) and addressee not in lanes.live
        step = Step(lanes.others(name), lane, shape, up, down, to, ends)
        return step, Stop(key, branch if self.parted else None, self.session.letters.get(key))

    def _entry(self, key: str) -> tuple[Step, Stop]:
        beside = self.session.beside.get(key)
        branch = self.session.branch_of(beside) if beside and self.parted else None
        lane = self.last_lane if beside else None if self.parted else (0, 0)
        return Step(self.lanes.others(), lane, "entry"), Stop(key, branch)

    def _fork(self, point: str) -> tuple[Step, Fork]:
        self.parted, lanes = True, self.lanes
        arms = [self.lineage.branch_of[key] for key in self.lineage.forks[point]]
        origin = lanes.live.get(arms[0])
        for name in arms[: MOST_LANES + 1]:
            lanes.open(name, self.session.branches[name].tone)
        down = tuple(lanes.live[name] for name in arms if name in lanes.live)
        first = down[0][0] if down and point not in self.lineage.branch_of else MOST_LANES
        node = origin or (first, 0)
        step = Step(lanes.others(*arms[: MOST_LANES + 1]), node, "fork", bool(origin), down)
        return step, rows.fork(self.session, point)


def of_branch(
    session: Session, keys: Sequence[str], entries: Mapping[str, Card], words: Mapping[str, str]
) -> Outline:
    """Records that follow one another, in one lane. The last is on the branch that is meant."""
    lineage, clock = session.lineage, rows.Clock(words)
    name = lineage.branch_of[keys[-1]]
    own, tone = lineage.branches[name], session.branches[name].tone
    # The branch has a colour of its own only from the last fork that it took on this page.
    parting = max((n for n, key in enumerate(keys) if key in lineage.forks), default=-1)
    if lineage.branch_of[keys[0]] != name:
        parting = keys.index(own[0]) - 1
    outline: Outline = []

    def add_notes(after: str, step: Step) -> None:
        outline.extend((step, Stop(note)) for note in session.notes.get(after, ()))

    def add_fork(point: str, lane: Lane, onward: Lane) -> None:
        step = Step((), lane, "fork", point in lineage.branch_of, (onward, (1, 0)))
        outline.append((step, rows.fork(session, point)))

    above = lineage.parent.get(keys[0])
    if above:
        outline.append((Step(((0, 0),)), Break(earlier=entries[above].url)))
    elif keys[0] in lineage.point_of:
        add_fork(lineage.point_of[keys[0]], (0, 0), (0, 0))
    else:
        add_notes("", Step((), (0, 0), "entry"))
    for n, key in enumerate(keys):
        card, lane = entries[key], (0, tone if n > parting and session.forks else 0)
        letters = session.incoming.get(key, []) if lineage.branch_of[key] == name else []
        letters = [letter for letter in letters if letter not in keys]
        up, down = bool(n or above), (lane,) * (key != own[-1] or bool(letters))
        stop = Stop(key, to=session.letters.get(key))
        outline += ((Step((lane,) * up), gap) for gap in clock.before(card))
        outline.append((Step((), lane, rows.shape(card), up, down), stop))
        add_notes(key, Step(down, lane, "entry"))
        for letter in letters:
            sender, last = session.branch_of(letter), letter == letters[-1] and key == own[-1]
            step = Step(down * (not last), (1, sender.tone), "letter", letter=lane, ends=last)
            outline.append((step, Stop(letter, sender, session.letters[letter], incoming=True)))
        if key in lineage.forks:
            add_fork(key, lane, (0, tone if n >= parting else 0))
    return outline
