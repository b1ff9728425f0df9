"""A tree of messages as a tree of spoken turns, whatever the format."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from forklore.lineage import START
from forklore.model import Entry, instant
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
    mended: bool = False  # likewise
    split_from: str = ""  # the first part of the reply under way, if the user spoke into it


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
        turn = state.reply if state.reply in before and not message.speech else state.turn
        replayable = message.id if conversation.resumable else ""
        covers[turn] += filter(None, (replayable, message.alias, message.launches))
        if turn not in before or message.role is Role.CUE:
            turn = below.get(message.id, turn)
        members[turn].append(message)

    session = conversation.session or next(iter(before), "")
    origins = tuple(filter(None, (conversation.origin, *conversation.earlier_origins)))
    forked = bool(origins) and conversation.origin != session
    arms = Counter(state.turn for state in before.values())
    opening: set[str] = set()  # asides that begin a strand or an arm
    times: dict[str, str] = {}
    beginning = next((state.root for state in before.values() if not state.turn), "")
    last_before = {states[m.id].turn for m in messages if m.compacts and m.id not in below}
    entries = []
    for turn, state in before.items():
        spoken = [message for message in members[turn] if message.speech]
        first, stamp = spoken[0], states[turn].when
        human = first.role is not Role.ASSISTANT
        # Sites go by time, and an answer or an aside can be stamped before what it follows.
        floor = "" if first.role is Role.USER else times.get(state.turn, "")
        when = times[turn] = max(stamp, floor, key=instant) if floor and stamp else stamp
        if first.role is Role.ASIDE and (
            state.turn not in before or arms[state.turn] > 1 or state.turn in opening
        ):
            opening.add(turn)
        # In a transcript, a first prompt that was written again has no parent either.
        starts = state.root == beginning or (human and conversation.resumable)
        own_title = conversation.title if forked and first.id not in conversation.past else ""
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
                unfilled=(("date", stamp),) if when != stamp else (),
                author="User" if human else conversation.assistant,
                human=human,
                model="" if human else first.model,
                session=session,
                id=turn,
                chained=True,
                parent_id=state.turn or (START if starts else ""),
                began_branch=(state.mended and state.turn in before)
                or (state.turn in opening and turn not in opening),
                former_keys=(f"{first.former_session}/{turn}",) if first.former_session else (),
                split_from="" if human else state.split_from,
                origins=origins if forked else (),
                session_title=conversation.first_title if forked else conversation.title,
                branch_title=max(each.branch_title for each in spoken) or own_title,
                folds=tuple(fold for message in members[turn] for fold in message.folds),
                compacted=state.compacted,
                then_compacted=turn in last_before,
                covers=tuple(covers[turn]),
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
        turn, reply, split_from = state.turn, state.reply, state.split_from
        if message.role in (Role.USER, Role.CUE):
            reply = split_from = ""
        elif message.id in live:
            # A fork cuts a reply in two. If nothing was said yet, the oldest arm keeps its id.
            if arms[message.parent] > 1 and (reply == turn or message.parent in continued):
                reply = split_from = ""
            continued.add(message.parent)
            if message.role is Role.ASIDE and reply == turn:  # so does the user, after any words
                reply, split_from = "", split_from or reply
            if message.role is Role.ASSISTANT:
                reply = reply or message.id
        if message.speech:
            turn = reply if message.role is Role.ASSISTANT else message.id
            before.setdefault(turn, state)
        silent = not message.speech
        states[message.id] = _TurnState(
            turn,
            state.root,
            message.when or state.when,
            reply,
            compacted=silent and (message.compacts or state.compacted),
            mended=(silent or message.role is Role.ASIDE) and (message.mended or state.mended),
            split_from=split_from,
        )
    return states, before
