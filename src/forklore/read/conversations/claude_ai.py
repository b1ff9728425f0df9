"""One conversation of a claude.ai export."""

from forklore.lineage import START
from forklore.read.conversations import blocks
from forklore.read.conversations.formats import ExportFormat, Value, Warnings
from forklore.read.conversations.messages import Conversation, Message, Role, fold
from forklore.read.conversations.values import identifier, label, mapping, moment, sequence, string

_SIGNATURE = r"""(?:chat_messages|parent_message_uuid)["']\s*:"""
_ROOT = "00000000-0000-4000-8000-000000000000"
_ROLES = {"human": Role.USER, "user": Role.USER, "assistant": Role.ASSISTANT}


def _conversation(value: Value, warnings: Warnings) -> Conversation:
    chat, lines, zone = mapping(value.data), value.lines, warnings.source.zone
    messages: list[Message] = []
    for number, item in enumerate(map(mapping, sequence(chat["chat_messages"])), 1):
        uuid = identifier(item.get("uuid")) or f"message-{number}"
        line = lines.get(uuid, value.line)
        # Beside blocks, `text` repeats them all, thinking included.
        body = item.get("content") or string(item.get("text"))
        speech, folds = blocks.content(body, line, warnings)
        if not speech and not folds:
            speech, folds = blocks.content(string(item.get("text")), line, warnings)
        for file in map(mapping, sequence(item.get("attachments")) + sequence(item.get("files"))):
            name = f"Attachment {string(file.get('file_name'))}"
            folds.append(fold(name, file.get("extracted_content")))
        role = _ROLES.get(string(item.get("sender")), Role.OTHER)
        if role is Role.OTHER:
            warnings.count_unknown(item.get("sender"), line)
            speech, folds = b"", [*folds, fold("Unknown sender", speech.decode())]
        # Older exports name no parents and are linear.
        parent = identifier(item.get("parent_message_uuid"))
        parent = parent or (messages[-1].id if messages else _ROOT)
        messages.append(
            Message(
                id=uuid,
                parent=START if parent == _ROOT else parent,
                role=role,
                line=line,
                speech=speech,
                folds=tuple(folds),
                when=moment(item.get("created_at"), zone),
                model=label(item.get("model") or chat.get("model")),
            )
        )
    return Conversation(
        session=identifier(chat.get("uuid")),
        title=label(chat.get("name")),
        assistant="Claude",
        when=moment(chat.get("created_at"), zone),
        messages=messages,
    )


FORMAT = ExportFormat(_SIGNATURE, _conversation, messages="chat_messages", bracket="[")
