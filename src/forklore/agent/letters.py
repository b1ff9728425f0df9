"""Letters between branches. Whether one has arrived is told from the logs alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from forklore.problems import first_few
from forklore.read.log.chain import Chain
from forklore.read.log.headers import Post


@dataclass(frozen=True)
class Letter:
    key: str
    text: str


def arriving(post: Post, chain: Chain, parent: int, session: str) -> list[Letter]:
    """For a first child of `parent`, which goes on with its branch."""
    waiting = post.waiting()
    names = {chain.key(record, session) for record in chain.branch(parent)} if waiting else set()
    return [Letter(letter.name, letter.text) for letter in waiting if letter.to in names]


def misgivings(chain: Chain, parent: int, session: str, to: str, forks: bool) -> list[str]:
    """If a letter is addressed by a record of its writer's own past."""
    if not forks and any(chain.key(record, session) == to for record in chain.branch(parent)):
        return [f"{to} is on this same branch, so the letter comes back to it."]
    if any(chain.key(record, session) == to for record in chain.ancestry(parent)):
        return [f"{to} is in the shared past, so the letter goes to the oldest arm after it."]
    return []


def how_to_reach(own: str, siblings: Sequence[str]) -> str:
    return (
        f"That parent also leads to {first_few(siblings)}. A letter arrives with that branch's "
        f"next record: forklore log --parent {own} --to {siblings[0]} TEXT"
    )
