"""A tree of messages as a tree of spoken turns, whatever the format."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from forklore.lineage import START
from forklore.model import Entry
from forklore.read.conversations.messages import Conversation, Findings, Message, Role
from forklore.read.conversations.trees import parents_first
from forklore.support.packing import Compact, pack


class _Place(Compact, frozen=True):
    """How things stand just after a message. Turns go by the id of their first message."""

    turn: str  # the last one spoken; before the first, the root's parent
    root: str
    when: str
    reply: str = ""  # the assistant's turn under way, which may not have spoken yet
    compacted: bool = False  # since `turn`


def turns_of(conversation: Conversation, findings: Findings) -> list[Entry]:
    """Parents come first. A `parent_id` that is not among them is left for `merge` to find."""
    messages = _ordered(conversation, findings)
    places, before = _places(messages, conversation.when)
    below: dict[str, str] = {}
    for message in reversed(messages):
        if message.speech:
            below[message.id] = places[message.id].turn
        if message.id in below:
            below[message.parent] = below[message.id]

    members: dict[str, list[Message]] = defaultdict(list)
    covers: dict[str, list[str]] = defaultdict(list)
    for message in messages:
        place = places[message.id]
        turn = place.reply if place.reply in before else place.turn
        covers[turn] += filter(None, (message.id, message.launches))
        if turn not in before or message.role is Role.CUE:
            turn = below.get(message.id, turn)
        members[turn].append(message)

    session = conversation.session or next(iter(before), "")
    beginning = next((place.root for place in before.values() if not place.turn), "")
    entries = []
    for turn, place in before.items():
        spoken = [message for message in members[turn] if message.speech]
        first, when = spoken[0], places[turn].when
        human = first.role is Role.USER
        entries.append(
            Entry(
                name=f"{session}/{turn}",
                kind="turn",
                source=findings.source.name,
                line=first.line,
                text_line=first.line,
                body=pack(b"\n\n".join(message.speech for message in spoken), tight=True),
                when=when,
                timed=bool(when),
                author="User" if human else conversation.assistant,
                human=human,
                model="" if human else first.model,
                session=session,
                id=turn,
                chained=True,
                parent_id=place.turn or (START if place.root == beginning else ""),
                session_title=conversation.title,
                folds=tuple(fold for message in members[turn] for fold in message.folds),
                compacted=place.compacted,
                covers=tuple(covers[turn]) if conversation.resumable else (),
            )
        )
    return entries


def _ordered(conversation: Conversation, findings: Findings) -> list[Message]:
    messages: dict[str, Message] = {}
    for message in conversation.messages:
        if message.id:
            messages.setdefault(message.id, message)
    order, cycles = parents_first({key: message.parent for key, message in messages.items()})
    for key in filter(cycles.__contains__, order):
        messages[key] = replace(messages[key], parent="")
        cause = "This message is its own ancestor, so it was read as having no parent."
        findings.warn(messages[key].line, "cycle", cause, "Export the conversation again.")
    return [messages[key] for key in order]


def _places(messages: list[Message], when: str) -> tuple[dict[str, _Place], dict[str, _Place]]:
    """The place after each message, and the place before each turn's first words."""
    live: set[str] = set()  # messages with speech at or below them: only these make arms
    arms: Counter[str] = Counter()
    for message in reversed(messages):
        if message.speech or arms[message.id]:
            live.add(message.id)
            arms[message.parent] += 1

    places: dict[str, _Place] = {}
    before: dict[str, _Place] = {}
    continued: set[str] = set()
    for message in messages:
        place = places.get(message.parent) or _Place(message.parent, message.id, when)
        turn, reply = place.turn, place.reply
        if message.role in (Role.USER, Role.CUE):
            reply = ""
        elif message.id in live:
            # A fork cuts a reply in two. If nothing was said yet, the oldest arm keeps its id.
            if arms[message.parent] > 1 and (reply == turn or message.parent in continued):
                reply = ""
            continued.add(message.parent)
            if message.role is Role.ASSISTANT:
                reply = reply or message.id
        if message.speech:
            turn = reply or message.id
            before.setdefault(turn, place)
        compacted = not message.speech and (message.compacts or place.compacted)
        places[message.id] = _Place(turn, place.root, message.when or place.when, reply, compacted)
    return places, before
