"""A chat that was forked into a new one, joined to the session where its past was spoken."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from forklore.lineage import START
from forklore.model import Entry
from forklore.read.conversations.trees import parents_first


class _Family:
    """The turns of a session and of the chats that have joined it so far."""

    def __init__(self) -> None:
        self.by_id: dict[str, Entry] = {}
        self.by_words: dict[tuple[str, bool, str], list[Entry]] = defaultdict(list)

    def add(self, turn: Entry) -> None:
        if self.by_id.setdefault(turn.id, turn) is turn:
            self.by_words[turn.parent_id, turn.human, turn.text].append(turn)


def rejoined(turns: list[Entry]) -> list[Entry]:
    """A session is named for its first chat even if no file holds that, so that adding the file
    moves no key. Copies of a turn come out with one id."""
    origins: dict[str, str] = {}
    for turn in turns:
        for chat, origin in pairwise((turn.session, *turn.origins)):
            origins.setdefault(chat, origin)
    if not origins:
        return turns
    order, cycles = parents_first(dict(sorted(origins.items())))
    lines: dict[str, tuple[str, ...]] = {}  # a chat, its origin, and so on
    for chat in order:
        above = () if chat in cycles else lines.setdefault(origins[chat], (origins[chat],))
        lines[chat] = (chat, *above)

    places: dict[str, list[int]] = defaultdict(list)
    for n, turn in enumerate(turns):
        places[turn.session].append(n)
    families: dict[str, _Family] = defaultdict(_Family)
    turns = turns.copy()
    for chat, line in lines.items():
        family = families[line[-1]]
        moved = list(_moved([turns[n] for n in places[chat]], line, family))
        for n, turn in zip(places[chat], moved, strict=True):
            turns[n] = turn
            family.add(turn)
    return turns


def _moved(turns: list[Entry], line: tuple[str, ...], family: _Family) -> Iterator[Entry]:
    ids: dict[str, str] = {}
    timed = {START: False}  # of each copy: whether it has its original's time
    titled: dict[str, str] = {}
    for turn in turns:
        parent = ids.get(turn.parent_id, turn.parent_id)
        own = turn.id
        original = family.by_id.get(own)
        if original and not _same(original, turn):
            original, own = None, f"{own}-{line[0][-8:]}"  # a converter's ids can be 1, 2, 3
        if not original and turn.parent_id in timed:
            alike = family.by_words.get((parent, turn.human, turn.text), [])
            # Where a copy keeps its times, the same words at another time were said again.
            fallback = alike[0] if alike and not timed[turn.parent_id] else None
            original = next((each for each in alike if each.when == turn.when), fallback)
        if original:
            timed[turn.id] = original.when == turn.when
        id_ = ids[turn.id] = original.id if original else own
        is_first = not original and turn.branch_title and titled.setdefault(turn.source, id_) == id_
        name = f"{line[-1]}/{id_}"
        # The original stands for its copies, unless one has more words, or records to be found by.
        adds = original and id_ == turn.id and (turn.covers or len(turn.text) > len(original.text))
        moved = replace(
            original if original and not adds else turn,
            name=name,
            session=line[-1],
            id=id_,
            parent_id=parent,
            origins=(),
            branch_title=turn.branch_title if is_first else "",
            former_keys=tuple(key for chat in line if (key := f"{chat}/{turn.id}") != name),
        )
        if own != turn.id:  # under the plain id, decisions are on the other turn
            keys = (f"{line[0]}/{turn.id}",)
            moved = replace(moved, former_keys=keys, covers=(id_,) * bool(turn.covers))
        yield moved


def _same(one: Entry, other: Entry) -> bool:
    grown = one.text.startswith(other.text) or other.text.startswith(one.text)
    return one.human == other.human and (grown or one.when == other.when != "")
