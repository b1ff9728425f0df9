"""Parents to branches and forks. Pure: it knows no format and no visibility."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

# The parent of a conversation's first turns. It is no record, but it can be a fork point. So can
# any id that begins with this, which stands for a record that is not at hand.
START = "^"


@dataclass(frozen=True, slots=True)
class Descent:
    id: str
    parent: str | None = None  # another node, START, or START and an id that is missing
    chained: bool = True


@dataclass(frozen=True)
class Lineage:
    order: list[str]  # by time, but never a child before its parent
    parent: dict[str, str]
    branch_of: dict[str, str]
    branches: dict[str, list[str]]  # a branch's id to the nodes that carry it
    forks: dict[str, list[str]]  # a fork point to the first node of each arm, oldest first
    point_of: dict[str, str]  # the first node of an arm to its fork point

    def ancestry(self, node: str) -> Iterator[str]:
        """The node, and then its ancestors, nearest first."""
        yield node
        while node := self.parent.get(node, ""):
            yield node


def trace(nodes: Sequence[Descent]) -> Lineage:
    """The shape of one session, from its nodes in time order. They must hold no cycle."""
    rank = {node.id: n for n, node in enumerate(nodes)}
    absent = Counter(node.parent for node in nodes if node.parent and node.parent[0] == START)
    points = {START, *(point for point, arms in absent.items() if arms > 1)}
    written = {n.id: n.parent for n in nodes if n.parent in rank or n.parent in points}
    # Unchained records come first, in time order, and lead into the first chain.
    lead = [node.id for node in nodes if not node.chained]
    starts = {None, *points} - {START}
    first = next((node for node in nodes if node.chained and node.parent in starts), None)
    if first and first.parent and lead:
        written |= {node: lead[-1] for node, above in written.items() if above == first.parent}
    lead += [first.id] if first else []
    parent = written | dict(zip(lead[1:], lead, strict=False))
    children: dict[str, list[str]] = defaultdict(list)
    for node in nodes:
        if node.id in parent:
            children[parent[node.id]].append(node.id)

    forks = {point: arms for point, arms in children.items() if len(arms) > 1}
    parent = {child: above for child, above in parent.items() if above not in points}
    # Named for its oldest record, so that appending an unchained one moves no address.
    names = {lead[0]: min(lead, key=rank.__getitem__)} if lead else {}
    point_of = {head: point for point, heads in forks.items() for head in heads}
    lineage = Lineage([], parent, {}, {}, forks, point_of)
    ready = [rank[node.id] for node in nodes if node.id not in parent]
    while ready:
        id_ = nodes[heapq.heappop(ready)].id
        continues = id_ in parent and children[parent[id_]][0] == id_
        branch = lineage.branch_of[parent[id_]] if continues else names.get(id_, id_)
        lineage.order.append(id_)
        lineage.branch_of[id_] = branch
        lineage.branches.setdefault(branch, []).append(id_)
        for child in children.get(id_, ()):
            heapq.heappush(ready, rank[child])
    return lineage


def cycles(parents: Mapping[str, str]) -> list[list[str]]:
    found = []
    seen: set[str] = set()
    for at in parents:
        path = []
        while at in parents and at not in seen:
            seen.add(at)
            path.append(at)
            at = parents[at]
        if at in path:
            found.append(path[path.index(at) :])
    return found


def nearest_kept(
    parents: Mapping[str, str], nodes: Iterable[str], kept: Container[str]
) -> dict[str, list[str]]:
    """For each of `nodes`, the way up to its nearest kept ancestor, or to where its ancestors end.

    The last of a way is that end. The others are the skipped nodes that no earlier way has passed.
    """
    ends: dict[str, str] = {}
    ways = {}
    for node in nodes:
        skipped = []
        at = parents[node]
        while at not in kept and at not in ends and at in parents:
            skipped.append(at)
            at = parents[at]
        at = ends.get(at, at)
        ends.update(dict.fromkeys(skipped, at))
        ways[node] = [*skipped, at]
    return ways
