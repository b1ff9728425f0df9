"""What the user typed while Claude Code worked, from the records of its queue.

Those records have no place in the tree. A message that was read in mid-reply may be in no other.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace

from forklore.read.conversations.claude_lines import TranscriptLine
from forklore.read.conversations.injected import COMMAND, REST
from forklore.read.conversations.messages import Message, Role, fold

QUEUED = "queued-"  # starts the id of a message that has no record of its own
# The queue does not say whose a message is. These are commands, and other programs' envelopes.
_NOT_SAID = re.compile(rf"\s*(?:{COMMAND}|<(\w+[-_][\w-]+|channel|tick)[\s>]{REST}(?:</\1>|/>))")
_LOOKED_AT = 200  # messages. No real queue is longer, and a damaged one must not take all day


@dataclass(eq=False)
class _Item:
    message: Message
    due: bool = False  # it left the queue to become a prompt
    told: bool = False  # a record in the tree holds it


class _Backlog:
    def __init__(self) -> None:
        self.waiting: deque[_Item] = deque(maxlen=_LOOKED_AT)
        self.taken: list[_Item] = []
        self.ids: Counter[str] = Counter()
        self.attached = b""  # the last words that came as an attachment

    def operate(self, operation: str, message: Message) -> list[_Item]:
        """Gives what was withdrawn."""
        if operation == "enqueue":
            self.waiting.append(self._item(message))
            return []
        named = bool(message.speech or message.folds)
        items = [item for item in self.waiting if not named or _alike(item.message, message)]
        if operation != "popAll" or named:
            items = items[-1:] if operation == "popOne" else items[:1]
        for item in items:
            self.waiting.remove(item)
            item.due = operation == "dequeue"
        if operation not in ("remove", "dequeue"):
            return items
        # A dequeue names no message, and may have been taken for this one.
        if not items and operation == "remove" and message.speech not in (b"", self.attached):
            items = [self._item(message)]
        self.taken += items
        return []

    def tell(self, message: Message, attached: bool) -> None:
        """A prompt or an attachment has arrived, and may be the delivery of a queued message."""
        left = [item for item in self.taken[-_LOOKED_AT:] if not item.told]
        untold = (item for item in (*left, *self.waiting) if not item.told)
        delivered = [item for item in untold if _alike(item.message, message)][:1]
        if attached:  # whose text can differ, as in the name of a pasted image
            self.attached, delivered = message.speech, delivered or left[:1]
        else:
            if delivered and delivered[0] in self.waiting:
                self.waiting.remove(delivered[0])
            lines = b"\n%s\n" % message.speech  # several can be sent as one prompt
            delivered += (i for i in left if i.due or b"\n%s\n" % i.message.speech in lines)
        for item in delivered:
            item.told = True

    def abandoned(self, prompt: Message) -> list[_Item]:
        """A prompt passes the queue by only if that is empty, so what waits here was lost, as
        in a crash. A later `remove` must not be taken for it."""
        if self.taken or any(_alike(item.message, prompt) for item in self.waiting):
            return []
        items = list(self.waiting)
        self.waiting.clear()
        return items

    def _item(self, message: Message) -> _Item:
        digest = sha256(message.id.encode() + message.speech).hexdigest()[:12]
        self.ids[digest] += 1
        id_ = QUEUED + digest + f"-{self.ids[digest]}" * (self.ids[digest] > 1)
        return _Item(replace(message, id=id_))


def with_queued(records: list[TranscriptLine]) -> Iterator[TranscriptLine]:
    """A queued message is placed only once the conversation goes on without a record of it, so
    that its key is the same however much of the file has been written."""
    queue, last = _Backlog(), None
    for each, prompt in zip(records, _next_prompts(records), strict=True):
        message = each.message
        if each.operation:
            withdrawn = queue.operate(each.operation, message)
            yield from _folded(withdrawn, "Withdrawn from the queue", last)
            continue
        if message.id and not each.sidechain:
            if message.role is Role.USER:
                yield from _folded(queue.abandoned(message), "Queued, and never read", last)
            if each.attached or (message.role in (Role.USER, Role.CUE) and not message.compacts):
                queue.tell(message, each.attached)
            if message.role in (Role.USER, Role.ASSISTANT):
                taken, queue.taken = queue.taken, []
                for item in taken:
                    said = item.message.speech
                    if said and not (item.told or (item.due and said == prompt)):
                        yield _placed(item.message, each, last)
            last = each
        yield each
    yield from _folded((*queue.taken, *queue.waiting), "Queued, and not yet read", last)


def _next_prompts(records: list[TranscriptLine]) -> list[bytes]:
    prompts, latest = [], b""
    for each in reversed(records):
        latest = each.message.speech if each.message.role is Role.USER else latest
        prompts.append(latest)
    return prompts[::-1]


def _alike(one: Message, other: Message) -> bool:
    return one.speech == other.speech and bool(one.speech or one.folds == other.folds)


def _placed(
    message: Message, following: TranscriptLine, last: TranscriptLine | None
) -> TranscriptLine:
    if _NOT_SAID.match(message.speech.decode()):
        notice = fold("Queued", message.speech.decode())
        message = replace(message, role=Role.OTHER, speech=b"", folds=(notice,))
    # A prompt may be a rewind, and the message was not said there.
    parent = (
        last.message.id
        if last and following.message.role is Role.USER
        else following.message.parent
    )
    # With a `response` of its own, it is never taken for a replay of the same words.
    message = replace(message, parent=parent)
    return replace(following, message=message, response=message.id, attached=True)


def _folded(
    items: Iterable[_Item], name: str, last: TranscriptLine | None
) -> Iterator[TranscriptLine]:
    for message in (item.message for item in items if item.message.speech and not item.told):
        if last:
            folds = (fold(name, message.speech.decode()),)
            silent = Message(message.id, last.message.id, Role.OTHER, message.line, folds=folds)
            yield replace(last, message=silent, response="", follows=False)
