"""Parents to branches and forks. Pure: it knows no format and no visibility."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

# The parent of a conversation's first turns. It is no record, but it can be a fork point.
START = "^"


@dataclass(frozen=True, slots=True)
class Descent:
    id: str
    parent: str | None = None  # another node, START, or an id that is missing
    chained: bool = True


@dataclass(frozen=True)
class Lineage:
    order: list[str]  # by time, but never a child before its parent
    parent: dict[str, str]
    branch_of: dict[str, str]
    branches: dict[str, list[str]]  # a branch's id to the nodes that carry it
    forks: dict[str, list[str]]  # a fork point to the first node of each arm, oldest first


def trace(nodes: Sequence[Descent]) -> Lineage:
    """The shape of one session, from its nodes in time order. They must hold no cycle."""
    rank = {node.id: n for n, node in enumerate(nodes)}
    written = {
        n.id: n.parent for n in nodes if n.parent and (n.parent in rank or n.parent == START)
    }
    # Unchained records come first, in time order, and lead into the first chain.
    lead = [node.id for node in nodes if not node.chained]
    lead += [node.id for node in nodes if node.chained and node.parent is None][:1]
    parent = written | dict(zip(lead[1:], lead, strict=False))
    children: dict[str, list[str]] = defaultdict(list)
    for node in nodes:
        if node.id in parent:
            children[parent[node.id]].append(node.id)

    forks = {point: arms for point, arms in children.items() if len(arms) > 1}
    parent = {child: above for child, above in parent.items() if above != START}
    # Named for its oldest record, so that appending an unchained one moves no address.
    names = {lead[0]: min(lead, key=rank.__getitem__)} if lead else {}
    lineage = Lineage([], parent, {}, {}, forks)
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


def nearest_kept(parents: Mapping[str, str], kept: Collection[str]) -> dict[str, str]:
    """Each kept node's nearest kept ancestor, or START. One that has neither is left out."""
    nearest: dict[str, str | None] = {}
    found = {}
    for node in kept:
        skipped = []
        at = parents.get(node)
        while at is not None and at != START and at not in kept and at not in nearest:
            skipped.append(at)
            at = parents.get(at)
        at = nearest.get(at, at) if at else None
        nearest.update(dict.fromkeys(skipped, at))
        if at:
            found[node] = at
    return found
