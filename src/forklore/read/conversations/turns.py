"""A tree of messages as a tree of spoken turns, whatever the format."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from forklore.lineage import START
from forklore.model import Entry
from forklore.read.conversations.formats import Warnings
from forklore.read.conversations.messages import Conversation, Message, Role
from forklore.read.conversations.trees import parents_first
from forklore.support.packing import Compact, pack


class _TurnState(Compact, frozen=True):
    """How things stand just after a message. Turns go by the id of their first message."""

    turn: str  # the last one spoken; before the first, the root's parent
    root: str
    when: str
    reply: str = ""  # the assistant's turn under way, which may not have spoken yet
    compacted: bool = False  # since `turn`


def turns_of(conversation: Conversation, warnings: Warnings) -> list[Entry]:
    """Parents come first. A `parent_id` that is not among them is left for `merge` to find."""
    messages = _ordered(conversation, warnings)
    states, before = _states(messages, conversation.when)
    below: dict[str, str] = {}
    for message in reversed(messages):
        if message.speech:
            below[message.id] = states[message.id].turn
        if message.id in below:
            below[message.parent] = below[message.id]

    members: dict[str, list[Message]] = defaultdict(list)
    covers: dict[str, list[str]] = defaultdict(list)
    for message in messages:
        state = states[message.id]
        turn = state.reply if state.reply in before else state.turn
        covers[turn] += filter(None, (message.id, message.launches))
        if turn not in before or message.role is Role.CUE:
            turn = below.get(message.id, turn)
        members[turn].append(message)

    session = conversation.origin or conversation.session or next(iter(before), "")
    beginning = next((state.root for state in before.values() if not state.turn), "")
    entries = []
    for turn, state in before.items():
        spoken = [message for message in members[turn] if message.speech]
        first, when = spoken[0], states[turn].when
        human = first.role is Role.USER
        entries.append(
            Entry(
                name=f"{session}/{turn}",
                kind="turn",
                source=warnings.source.name,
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
                parent_id=state.turn or (START if state.root == beginning else ""),
                session_title=conversation.title,
                folds=tuple(fold for message in members[turn] for fold in message.folds),
                compacted=state.compacted,
                covers=tuple(covers[turn]) if conversation.resumable else (),
            )
        )
    return entries


def _ordered(conversation: Conversation, warnings: Warnings) -> list[Message]:
    messages: dict[str, Message] = {}
    for message in conversation.messages:
        if message.id:
            messages.setdefault(message.id, message)
    order, cycles = parents_first({key: message.parent for key, message in messages.items()})
    for key in filter(cycles.__contains__, order):
        messages[key] = replace(messages[key], parent="")
        cause = "This message is its own ancestor, so it was read as having no parent."
        warnings.warn(messages[key].line, "cycle", cause, "Export the conversation again.")
    return [messages[key] for key in order]


def _states(messages: list[Message], when: str) -> tuple[dict[str, _TurnState], ...]:
    """The state after each message, and the state before each turn's first words."""
    live: set[str] = set()  # messages with speech at or below them: only these make arms
    arms: Counter[str] = Counter()
    for message in reversed(messages):
        if message.speech or arms[message.id]:
            live.add(message.id)
            arms[message.parent] += 1

    states: dict[str, _TurnState] = {}
    before: dict[str, _TurnState] = {}
    continued: set[str] = set()
    for message in messages:
        state = states.get(message.parent) or _TurnState(message.parent, message.id, when)
        turn, reply = state.turn, state.reply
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
            before.setdefault(turn, state)
        compacted = not message.speech and (message.compacts or state.compacted)
        latest = message.when or state.when
        states[message.id] = _TurnState(turn, state.root, latest, reply, compacted)
    return states, before
