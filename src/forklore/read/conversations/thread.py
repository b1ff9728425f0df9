"""A tree of messages out of a transcript in which order is the only link."""

import hashlib
from collections import Counter

from msgspec.structs import replace

from forklore.lineage import START
from forklore.read.conversations.messages import Message, Role


class Thread:
    """Each message follows the last one on `path`. Shorten that, and the next one forks."""

    def __init__(self, root: str = START, scope: str = "") -> None:
        self.messages: dict[str, Message] = {}
        self.path: list[str] = []
        self._root = root
        self._scope = scope
        self._said = {root: root}  # the last spoken message at or above each
        self._uses: Counter[str] = Counter()

    @property
    def tip(self) -> str:
        return self.path[-1] if self.path else self._root

    def add(self, message: Message, stamp: str = "") -> str:
        """Gives the id. One that is made up is the same in a copy of the transcript.

        It is made of the `stamp`, which is anything of the message's that a copy keeps. The last
        resort is the chain of what was said, as ids are public and those words may not be.
        """
        said = self._said[self.tip]
        key = message.id or self._made_up(stamp or f"{said} {message.speech!r}", message.role)
        self._uses[key] += 1
        if self._uses[key] > 1:
            key = self._made_up(f"{key} {self._uses[key]}", message.role)
        self.messages[key] = replace(message, id=key, parent=self.tip)
        self._said[key] = key if message.speech else said
        self.path.append(key)
        return key

    def _made_up(self, seed: str, role: Role) -> str:
        data = f"{self._scope} {role.name} {seed}".encode(errors="surrogatepass")
        return hashlib.sha256(data).hexdigest()[:16]
