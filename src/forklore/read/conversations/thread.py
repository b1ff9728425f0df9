"""A tree of messages out of a transcript in which order is the only link."""

import hashlib
from collections import Counter

from msgspec.structs import replace

from forklore.lineage import START
from forklore.model import instant
from forklore.read.conversations.messages import Message


class Thread:
    """Each message follows the last one on `path`. Shorten that, and the next one forks."""

    def __init__(self, session: str, root: str = START) -> None:
        self.messages: dict[str, Message] = {}
        self.path: list[str] = []
        self._session = session
        self._root = root
        self._uses: Counter[str] = Counter()

    def add(self, message: Message) -> str:
        """Gives its id, which is made of its time if it has none, or one that is taken.

        Never of its words: ids are public, so they would change with a private turn's text, and
        confirm a guess at it. `merge` knows a fork's copies by their words instead.
        """
        key = message.id
        if not key or key in self.messages:
            seed = f"{self._session} {key} {message.role.name} {instant(message.when)}"
            self._uses[seed] += 1
            key = hashlib.sha256(f"{seed} {self._uses[seed]}".encode()).hexdigest()[:12]
        parent = self.path[-1] if self.path else self._root
        self.messages[key] = replace(message, id=key, parent=parent)
        self.path.append(key)
        return key
