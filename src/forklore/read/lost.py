"""Records kept under BERSERK, whose writer had lost its session's id but maybe not its parent's.

ai-marginalia, which writes them, looks a parent up by its id alone, in whatever session.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from msgspec.structs import replace

from forklore.model import Entry, instant
from forklore.problems import Problem, first_few, warning
from forklore.read.log_syntax import LOST_SESSION

_SKEW = 3600  # seconds by which a parent's clock may have been ahead
_RIVALS = 20  # earlier records of one id that are considered


def is_lost(entry: Entry) -> bool:
    """As it was written, wherever it has been placed since."""
    return _is_logged(entry) and entry.name == f"{LOST_SESSION}/{entry.id}"


def _is_logged(entry: Entry) -> bool:
    return entry.is_record and entry.kind != "turn"


def lost_parents(
    entries: Mapping[str, Entry], problems: list[Problem], kept: Container[str] = ()
) -> dict[str, str]:
    """By key, each parent that is lost or is a lost record's. One that is `kept` comes first, so
    that no other record can take its place by bearing its id."""
    if not any(map(is_lost, entries.values())):
        return {}
    records = sorted(filter(_is_logged, entries.values()), key=lambda entry: instant(entry.when))
    lost = [is_lost(record) for record in records]
    # The numbers of the records that bear an id: all, the lost ones, and each session's.
    bearers: dict[tuple[bool, str | None, str], list[int]] = defaultdict(list)
    for n, record in enumerate(records):
        for among in {False, record.key in kept}:
            for scope in (None, LOST_SESSION if lost[n] else record.session):
                bearers[among, scope, record.id].append(n)

    def candidates(n: int) -> list[Entry]:
        child = records[n]
        for among in (True, False):
            if not lost[n] and (among, child.session, child.parent_id) in bearers:
                break
            found = bearers.get((among, None if lost[n] else LOST_SESSION, child.parent_id), [])
            at = bisect_left(found, n)
            later = (records[m] for m in found[at : at + 2] if m != n)
            near = [each for each in later if instant(each.when) - instant(child.when) <= _SKEW]
            if meant := [records[m] for m in found[max(0, at - _RIVALS) : at]] or near[:1]:
                return [each for each in meant if each.author == child.author] or meant
        return []

    parents = {}
    for n, record in enumerate(records):
        if record.parent_id and (lost[n] or record.session) and (meant := candidates(n)):
            parents[record.key] = meant[-1].key
            if meant[1:]:
                keys = first_few([each.key for each in reversed(meant)])
                cause = f"Several records could be this one's parent ({keys}). The latest is taken."
                remedy = "If another is meant, give this record that one's [s:] tag."
                problems.append(
                    warning(record.source, record.line, "ambiguous-parent", cause, remedy)
                )
    return parents


def placed(
    entries: Mapping[str, Entry],
    parents: Mapping[str, str],
    across: Iterable[str],
    kept: Container[str],
) -> dict[str, Entry]:
    """The entries that change. `across` are the keys that `lost_parents` gave."""
    rejoined = (entries[key] for key in across if not is_lost(entries[key]))
    changed = [*(replace(e, began_branch=True) for e in rejoined), *_moved(entries, parents, kept)]
    return {entry.key: entry for entry in changed}


def _moved(
    entries: Mapping[str, Entry], parents: Mapping[str, str], kept: Container[str]
) -> Iterator[Entry]:
    """Each lost record that is `kept`, in the session of its nearest kept ancestor that has one.
    Failing that it is in the first session that goes on from it, or in none."""
    lost = {key for key, entry in entries.items() if key in kept and is_lost(entry)}
    if not lost:
        return
    nearest = _climber(parents, lambda key: key not in kept)
    records = [e for key, e in entries.items() if key in kept and _is_logged(e) and key in parents]
    above = {e.key: found for e in records if (found := nearest(parents[e.key])) in kept}
    top = _climber(above, lost.__contains__)
    adopted: dict[str, str] = {}
    for record in sorted(records, key=lambda entry: instant(entry.when)):
        if record.key not in lost and above.get(record.key) in lost:
            adopted.setdefault(top(above[record.key]), record.session)
    for key in lost:
        entry, root = entries[key], top(key)
        session = adopted.get(root, "") if root in lost else entries[root].session
        unfilled = tuple({**dict(entry.unfilled), "session": ""}.items())
        former = (entry.name,) * bool(session)
        yield replace(entry, session=session, unfilled=unfilled, shown_as=former)


def _climber(parents: Mapping[str, str], passes: Callable[[str], bool]) -> Callable[[str], str]:
    """From a key, up to the first that it does not pass, or to the last."""
    ends: dict[str, str] = {}

    def climb(key: str) -> str:
        way = []
        while key not in ends and key in parents and passes(key):
            way.append(key)
            key = parents[key]
        ends.update(dict.fromkeys(way, end := ends.get(key, key)))
        return end

    return climb
