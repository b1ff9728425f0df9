import io
import json
import tracemalloc
import zipfile

import pytest

from forklore.read.conversations import read
from forklore.read.source import Source
from forklore.support import limits


def chatgpt(session, words="When?"):
    message = {"author": {"role": "user"}, "content": {"content_type": "text", "parts": [words]}}
    return json.dumps([{"id": session, "mapping": {"u": {"parent": None, "message": message}}}])


CLAUDE = json.dumps(
    [{"uuid": "c", "chat_messages": [{"uuid": "u", "sender": "human", "text": "Hi"}]}]
)
AGENT = json.dumps({"type": "user", "uuid": "u", "parentUuid": None, "message": {"content": "Go"}})
RATING = '[{"author": {"role": "user"}, "content": {"content_type": "text", "parts": ["SECRET"]}}]'
EXPORT = {
    "export/conversations-000.json": chatgpt("g"),
    "export/conversations-001.json": chatgpt("h"),
    "export/user.json": '{"email": "SECRET"}',
    "export/model_comparisons.json": RATING,
    "export/chat.html": "SECRET",
    "__MACOSX/export/._conversations-000.json": "\0\5\26\7",
}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def encrypted(members):
    data = bytearray(zipped(members))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


def reading(data):
    return read(Source("content/a.zip", "", "UTC", data))


def link_to(journal, data):
    journal.write("site/site.yaml", "url: https://example.org/\nattachments: [zip]")
    journal.write("content/a.zip", data)
    journal.note("n", "[It](a.zip)")


@pytest.mark.parametrize(
    ("members", "keys"),
    [
        (EXPORT, {"g/u", "h/u"}),
        ({"conversations.json": CLAUDE, "memories.json": '["SECRET"]'}, {"c/u"}),
        ({"p/s.jsonl": AGENT, "p/s/agent-1f.jsonl": AGENT}, {"s/u", "agent-1f/u"}),
    ],
)
def test_a_zip_gives_its_conversations_and_nothing_else(journal, members, keys):
    link_to(journal, zipped(members))
    assert journal.run("approve", "content/a.zip").exit_code == 0
    assert {problem.file for problem in journal.publish().problems} <= {"content/n.md"}
    assert set(journal.listed("--public")) == {"n", *keys}
    assert "SECRET" not in journal.everything()
    assert not [name for name in journal.files() if name.endswith(".zip")]


def test_unpacking_a_zip_changes_no_key_and_ends_no_approval(journal):
    archive = journal.write("content/a.zip", zipped({"conversations.json": chatgpt("g")}))
    journal.run("approve", "content")
    journal.publish()
    before = journal.files()
    journal.write("content/conversations.json", chatgpt("g"))
    journal.publish()
    assert journal.files() == before and "When?" in journal.everything()
    archive.unlink()
    journal.publish()
    assert journal.files() == before


@pytest.mark.parametrize(
    "members",
    [{"a.json": '{"tides": [6]}', "b.jsonl": ""}, {"in.zip": zipped({"a.txt": "Six."})}],
)
def test_a_zip_without_a_conversation_is_an_attachment(journal, members):
    link_to(journal, zipped(members))
    journal.publish()
    assert "files/a.zip" in journal.files()


ONE = {"x/conversations.json": chatgpt("g")}


@pytest.mark.parametrize(
    ("data", "member", "cause"),
    [
        (zipped(ONE)[:-30], "", "cut off or damaged"),
        (
            zipped(ONE, zipfile.ZIP_STORED).replace(b"When", b"What"),
            "/x/conversations.json",
            "damaged",
        ),
        (encrypted(ONE), "/x/conversations.json", "encrypted"),
        (zipped(ONE, zipfile.ZIP_BZIP2), "/x/conversations.json", "other than Deflate"),
        (zipped({"in.zip": zipped(ONE)}), "/in.zip", "inside a zip"),
        (zipped({"../../conversations.json": '[{"mapping": {'}), "/conversations.json", "cut off"),
        (zipped({"conversations.json": "[]"}), "/conversations.json", "no spoken turn"),
    ],
    ids=["cut", "checksum", "encrypted", "method", "nested", "json", "empty"],
)
def test_what_cannot_be_read_is_named_and_not_published(journal, data, member, cause):
    link_to(journal, data)
    [problem] = [each for each in journal.publish().problems if each.file != "content/n.md"]
    assert problem.file == f"content/a.zip{member}" and cause in problem.message
    assert "files/a.zip" not in journal.files()


def test_notes_beside_the_conversations_are_not_dropped_in_silence():
    [problem] = reading(zipped(ONE | {"tide.md": "Six."})).problems
    assert "1 note: `tide.md`" in problem.message


def test_nor_is_a_packed_transcript():
    [problem] = reading(zipped(ONE | {"old.jsonl.gz": "x"})).problems
    assert "1 packed transcript: `old.jsonl.gz`" in problem.message


def test_a_private_folder_in_a_zip_raises_the_doubt_that_it_would_outside(journal):
    journal.write(
        "content/a.zip", zipped({"private/s.jsonl": AGENT, "t.jsonl": AGENT.replace("Go", "No")})
    )
    journal.run("approve", "content")
    assert set(journal.listed("--public")) == {"t/u"}


@pytest.mark.parametrize("limit", ["ZIP_UNPACKED_BYTES", "ZIP_ANY_RATIO_BYTES"])
def test_a_zip_past_a_limit_is_refused_if_it_holds_conversations(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1000)
    padding = " " * 2_000_000
    refused = reading(zipped({"a.json": chatgpt("g") + padding}))
    assert (refused.entries, [problem.code for problem in refused.problems]) == ((), ["limit"])
    assert reading(zipped({"a.json": "[6]" + padding})) is None


def test_too_many_members_are_refused_before_they_are_listed(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    monkeypatch.setattr(limits, "ZIP_MEMBERS", 2)
    data = zipped(EXPORT).replace(b"PK\1\2", b"????")
    assert "more than 2 members" in reading(data).problems[0].message


def test_a_member_is_never_held_whole():
    data = zipped({"conversations.json": chatgpt("g") + "\n" * 20_000_000})
    tracemalloc.start()
    try:
        assert len(reading(data).entries) == 1
        assert tracemalloc.get_traced_memory()[1] < 8_000_000
    finally:
        tracemalloc.stop()
