"""One conversation of ChatGPT's conversations.json."""

from typing import Any

from forklore.model import Fold, instant
from forklore.read.conversations.chatgpt_widgets import with_links, without_widgets
from forklore.read.conversations.formats import ExportFormat, Value, Warnings
from forklore.read.conversations.messages import Conversation, Message, Role, fold, utf8
from forklore.read.conversations.trees import parents_first
from forklore.read.conversations.values import identifier, label, mapping, moment, sequence, string

_SIGNATURE = r"""
    mapping["']\s*:\s*\{.{0,300}?["'](?:message|parent)["']\s*:
  | (?:create_time|current_node|conversation_id)["'].{0,300}?["']mapping["']\s*:
  | author["']\s*:\s*\{\s*["']role["'].{0,300}?["']content_type["']\s*:
"""
_ROLES = {"user": Role.USER, "assistant": Role.ASSISTANT, "tool": Role.TOOL}
_ROLES |= dict.fromkeys(["system", "developer"], Role.OTHER)
_SPOKEN = ("text", "multimodal_text")
_FOLDED = {
    "thoughts": "Thinking",
    "reasoning_recap": "Thinking",
    "code": "Tool call",
    "execution_output": "Tool result",
    "computer_output": "Tool result",
    "tether_browsing_display": "Tool result",
    "tether_quote": "Tool result",
    "sonic_webpage": "Tool result",
    "system_error": "Tool result",
    "user_editable_context": "Custom instructions",
    "model_editable_context": "Memory",
    "app_pairing_content": "Attachment",
}
_BRANCHING = "branching_from_conversation_"
_HIDING = (
    "is_visually_hidden_from_conversation",
    "is_user_system_message",
    "is_thinking_preamble_message",
)


def _conversation(value: Value, warnings: Warnings) -> Conversation:
    chat, lines = mapping(value.data), value.lines
    if not isinstance(chat["mapping"], dict):
        warnings.count_unknown("mapping", value.line)
    model = label(chat.get("default_model_slug"))
    session = identifier(chat.get("conversation_id") or chat.get("id"))
    messages: dict[str, Message] = {}
    marks: dict[str, tuple[str, str]] = {}  # where it was branched: from which chat, of what title
    for key, item in mapping(chat["mapping"]).items():
        id_, node = identifier(key), mapping(item)
        messages.setdefault(id_, _message(id_, node, model, lines.get(key, value.line), warnings))
        metadata = mapping(mapping(node.get("message")).get("metadata"))
        if (origin := identifier(metadata.get(_BRANCHING + "id"))) not in ("", session):
            marks[id_] = origin, label(metadata.get(_BRANCHING + "title"))
    # A branch of a branch copies the earlier mark with the rest of its past.
    order, _ = parents_first({key: each.parent for key, each in messages.items() if marks})
    marked = [key for key in order if key in marks]
    nearest, *earlier = list(dict.fromkeys(marks[key][0] for key in marked))[::-1] or [""]
    fork = next((key for key in marked if marks[key][0] == nearest), "")
    return Conversation(
        session=session,
        title=label(chat.get("title")),
        assistant="ChatGPT",
        when=moment(chat.get("create_time"), warnings.source.zone),
        # The mapping's own order means nothing, and may differ in the next export.
        messages=sorted(messages.values(), key=lambda message: instant(message.when)),
        origin=nearest,
        earlier_origins=tuple(earlier),
        first_title=marks[marked[0]][1] if marked else "",
        past=_past(messages, fork),
    )


def _past(messages: dict[str, Message], key: str) -> frozenset[str]:
    """The mark is on the last answer that was copied, or else on the first new prompt."""
    if key in messages and messages[key].role is Role.USER:
        key = messages[key].parent
    past = set()
    while key in messages and key not in past:
        past.add(key)
        key = messages[key].parent
    return frozenset(past)


def _message(key: str, node: dict[str, Any], model: str, line: int, warnings: Warnings) -> Message:
    parent = identifier(node.get("parent"))
    if node.get("message") is None:
        return Message(key, parent, Role.OTHER, line)
    message = mapping(node["message"])
    metadata = mapping(message.get("metadata"))
    author = string(mapping(message.get("author")).get("role"))
    body = mapping(message.get("content"))
    kind = string(body.get("content_type"))
    if author not in _ROLES:
        warnings.count_unknown(author, line)
    elif kind not in _SPOKEN and kind not in _FOLDED:
        warnings.count_unknown(kind, line)
    role = _ROLES.get(author, Role.OTHER)
    text, folds = _content(body, line, warnings)
    if name := _fold_name(message, role, kind):
        folds += [fold(name, text)] if text.strip() else []
        text = ""
        role = Role.OTHER if role is Role.USER else role
    text = with_links(text, metadata, folds) if role is Role.ASSISTANT else without_widgets(text)
    files = sequence(metadata.get("attachments"))
    folds += [fold("Attachment", mapping(file).get("name")) for file in files]
    return Message(
        id=key,
        parent=parent,
        role=role,
        line=line,
        speech=utf8(text),
        folds=tuple(folds),
        when=moment(message.get("create_time"), warnings.source.zone),
        model=label(metadata.get("model_slug")) or model,
    )


def _fold_name(message: dict[str, Any], role: Role, kind: str) -> str:
    """The label of a message that was not spoken; empty for one that was."""
    if role is Role.TOOL:
        return "Tool result"
    if message.get("recipient") not in (None, "all"):
        return f"Tool call {string(message['recipient'])}"
    if kind not in _SPOKEN:
        return _FOLDED.get(kind, kind or "Unknown")
    if message.get("channel") not in (None, "final"):
        return "Thinking"
    hidden = any(map(mapping(message.get("metadata")).get, _HIDING))
    return "Hidden message" if hidden or role is Role.OTHER else ""


def _content(body: dict[str, Any], line: int, warnings: Warnings) -> tuple[str, list[Fold]]:
    texts: list[str] = []
    folds: list[Fold] = []
    if body.get("content_type") not in _SPOKEN:
        texts += [string(value) for key, value in body.items() if key != "content_type"]
        texts += [string(mapping(idea).get("content")) for idea in sequence(body.get("thoughts"))]
    for part in sequence(body.get("parts")):
        kind = string(mapping(part).get("content_type"))
        if isinstance(part, str):
            texts.append(part)
        elif kind == "audio_transcription":
            texts.append(string(part.get("text")))
        elif kind.endswith("asset_pointer"):
            folds.append(fold("Attachment", part.get("asset_pointer", kind)))
        elif part is not None:
            warnings.count_unknown(kind, line)
            folds.append(fold(kind or "Unknown", part))
    return "\n\n".join(filter(None, texts)), folds


FORMAT = ExportFormat(_SIGNATURE, _conversation, messages="mapping", bracket="{")
