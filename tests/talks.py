"""Logs and conversations of any shape, for the tests of timelines."""

import json

ROOT = "00000000-0000-4000-8000-000000000000"


def log(journal, shape, session="s", front="", name="one"):
    """`b<a` is b with the parent a. A `!` keeps it private, and a `.` makes it a ping."""
    lines = []
    for minute, word in enumerate(shape.split()):
        id_, _, parent = word.strip("!.").partition("<")
        tag = {"!": "[private]", ".": "[PING]"}.get(word[-1], "[public]")
        text = f"SECRET {id_}." if word[-1] in "!." else f"Record {id_}."
        time = f"2026-03-09 {9 + minute // 60:02}:{minute % 60:02}:00"
        lines.append(f"[{time}][s:{session}][c:{id_}][p:{parent or 'null'}]{tag} {text}\n")
    journal.write(f"content/logs/{name}.log", (front and f"---\n{front}\n---\n") + "".join(lines))


def talk(journal, *turns, title="", session="talk"):
    """Each turn is (id, parent, text). Ids that start with `q` are the user's."""
    messages = [
        {
            "uuid": id_,
            "parent_message_uuid": parent or ROOT,
            "sender": "human" if id_[0] == "q" else "assistant",
            "created_at": f"2026-03-09T09:{minute:02}:00Z",
            "text": text,
            "model": model[0] if model else "plover-3",
        }
        for minute, (id_, parent, text, *model) in enumerate(turns)
    ]
    chat = {"uuid": session, "name": title, "chat_messages": messages}
    journal.write(f"content/{session}.json", json.dumps([chat]))


def said(element):
    """The ids of the logged records in it, in order."""
    texts = (p.text for p in element.select("p"))
    return [text.split()[1][:-1] for text in texts if text.startswith(("Record ", "SECRET "))]
