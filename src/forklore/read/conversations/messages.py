"""The messages that every format is read into."""

import json
from dataclasses import dataclass
from enum import Enum, auto

from forklore.model import Fold
from forklore.read.conversations.values import label
from forklore.support.packing import Compact, pack
from forklore.support.textfile import COLOUR_CODE, printable, unix_lines

MAYBE = "?"  # before a parent's id: if no file holds it, the conversation begins here


class Role(Enum):
    USER = auto()
    ASSISTANT = auto()
    ASIDE = auto()  # the user, in the middle of a reply
    CUE = auto()  # says nothing, but what follows is a new reply: a command or a compaction
    TOOL = auto()
    OTHER = auto()


class Message(Compact, frozen=True):
    """A node of a conversation's tree. Only the user's and the assistant's have `speech`."""

    id: str
    parent: str  # an id, START, or empty for a root
    role: Role
    line: int
    speech: bytes = b""
    folds: tuple[Fold, ...] = ()
    when: str = ""
    model: str = ""
    compacts: bool = False
    launches: str = ""  # the session of a subagent
    alias: str = ""  # by which a fork in another file can name it as its parent
    mended: bool = False  # its parent was never written, so it was given the record above
    former_session: str = ""  # where it stood while a link above it was not mended
    branch_title: str = ""


@dataclass(frozen=True)
class Conversation:
    session: str
    title: str
    assistant: str
    when: str
    messages: list[Message]
    resumable: bool = False  # other files can replay its messages, or name them as parents
    # The session that it was forked from, and joins. There, the same id means the same message.
    origin: str = ""
    # What a file may know besides: that session's own origins, nearest first, the title of the
    # earliest, and the ids of the messages that are copies of their past.
    earlier_origins: tuple[str, ...] = ()
    first_title: str = ""
    past: frozenset[str] = frozenset()


def utf8(text: str) -> bytes:
    """Clean text without blank lines around it. The first line keeps its indentation."""
    text = printable(COLOUR_CODE.sub("", unix_lines(text))).rstrip()
    indent = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, indent) + 1 :].encode()


def fold(name: str, value: object) -> Fold:
    if not isinstance(value, str):
        try:
            value = "" if value is None else json.dumps(value, ensure_ascii=False)
        except RecursionError:
            value = "(nested too deeply to show)"
    return Fold(label(name), pack(utf8(value), tight=True))
