import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256

import pytest
from msgspec.structs import replace

from forklore.agent.transcripts import Copied, copying, keep_copy
from forklore.problems import Refusal
from forklore.read import conversations
from forklore.read.source import Source

TOKEN = "gh" + "p_" + sha256(b"one").hexdigest()[:36]
PASSWORD = "Zq7" + sha256(b"two").hexdigest()[:11]
REJECTED = "The user doesn't want to proceed with this tool use. To tell you how, the user said:\n"


def at(second):
    return f"2026-03-09T01:00:{second:02}Z"


def jsonl(records):
    return "".join(json.dumps(each) + "\n" for each in records).encode()


def line(kind, n, content=None, parent=None, **more):
    message = {"message": {"id": f"m{n}", "model": "plover", "content": content}} if content else {}
    above = f"r{parent or n - 1}" if n > 1 else None
    place = {"parentUuid": above, "uuid": f"r{n}", "sessionId": "s", "timestamp": at(n)}
    return place | {"type": kind, "cwd": "/OUTPUT", "novel": "OUTPUT"} | message | more


def text(words):
    return {"type": "text", "text": words}


def call(n, name):
    return {"type": "tool_use", "id": f"c{n}", "name": name, "input": {"command": "OUTPUT"}}


def result(n, content="OUTPUT", **more):
    return {"type": "tool_result", "tool_use_id": f"c{n}", "content": content, **more}


def queue(operation, content):
    return {
        "type": "queue-operation",
        "operation": operation,
        "timestamp": at(4),
        "content": content,
    }


def event(kind, **more):
    return {"type": "event_msg", "payload": {"type": kind, **more}}


def sent(kind, **more):
    return {"type": "response_item", "payload": {"type": kind, **more}}


def rollout(*records, id="s", since=0, **header):
    meta = {"type": "session_meta", "payload": {"id": id, "cwd": "/OUTPUT", **header}}
    return [{"timestamp": at(n)} | each for n, each in enumerate([meta, *records], since)]


def note(id, kind, content, **more):
    return {"id": id, "timestamp": at(1), "type": kind, "content": content, **more}


THINKING = {"type": "thinking", "thinking": "Pondering.", "signature": "OUTPUT"}
CLAUDE = [
    {"type": "permission-mode", "permissionMode": "OUTPUT", "sessionId": "s"},
    {"type": "file-history-snapshot", "snapshot": "OUTPUT"},
    line("user", 1, "<system-reminder>OUTPUT</system-reminder>潮は? \ud83d"),
    line("assistant", 2, [THINKING, text("Looking."), call(2, "Bash")]),
    queue("enqueue", "Green."),
    queue("enqueue", "<channel>OUTPUT</channel>"),
    line("user", 3, [result(2)], toolUseResult={"questions": [], "response": "OUTPUT"}),
    queue("remove", "Green."),
    line("assistant", 5, [call(5, "Edit")], parent=3),
    line("user", 6, [result(5, REJECTED + "Not that.", is_error=True)]),
    line("assistant", 7, [call(7, "AskUserQuestion")]),
    line("user", 8, [result(7)], toolUseResult={"answers": {"OUTPUT?": "Blue."}}),
    line("assistant", 9, [call(9, "ExitPlanMode")]),
    line("user", 10, [result(9), text("Go on.")]),
    line("OUTPUT", 11, data="OUTPUT"),
    line("assistant", 12, [text("Done."), {"type": "OUTPUT"}]),
    line("system", 13, subtype="compact_boundary", parentUuid=None, logicalParentUuid="r12"),
    line("user", 14, "So far.", isCompactSummary=True, isVisibleInTranscriptOnly=True),
    line("user", 15, "<bash-stdout>OUTPUT</bash-stdout>"),
    line("user", 16, "OUTPUT", isMeta=True),
    line("user", 17, [text("Next."), {"type": "image", "source": {"data": "OUTPUT"}}]),
    line("user", 18, "Rather this.", parent=12),
    line("user", 19, "Rather this.", parent=12, timestamp=at(18)),
    {"type": "custom-title", "customTitle": "Tides", "sessionId": "s"},
]
CODEX = rollout(
    sent("message", role="user", content="OUTPUT in no known wrapper"),
    {"type": "turn_context", "payload": {"model": "plover", "cwd": "/OUTPUT"}},
    event("user_message", message="When?\n<environment_context>OUTPUT</environment_context>"),
    sent("reasoning", summary=[text("Pondering.")], encrypted_content="OUTPUT"),
    sent("function_call", name="Bash", arguments="OUTPUT"),
    sent("function_call_output", output="OUTPUT"),
    event("OUTPUT"),
    event("agent_message", message="At six."),
    event("user_message", message="Wrong."),
    event("thread_rolled_back", num_turns=1),
    {"type": "compacted", "payload": {"message": "So far.", "replacement_history": ["OUTPUT"]}},
    event("context_compacted"),
    event("item_completed", item={"type": "UserMessage", "content": [text("Right.")]}),
    event("thread_name_updated", thread_name="Tides"),
    cli_version="0.148.0",
)
HEADER = {"sessionId": "s", "projectHash": "OUTPUT", "startTime": at(0)}
TOOL_CALLS = [{"name": "Bash", "args": "OUTPUT", "result": "OUTPUT"}]
SNAPSHOT = note("n", "user", "<state_snapshot>So far.</state_snapshot>")
GEMINI = [
    HEADER,
    note("u", "user", "When?<hook_context>OUTPUT</hook_context>"),
    note("a", "gemini", "Looking.", model="plover"),
    note("a", "gemini", "At six.", toolCalls=TOOL_CALLS, thoughts=[{"subject": "Pondering."}]),
    note("t", "user", [{"functionResponse": {"response": "OUTPUT"}}]),
    note("v", "user", "Wrong."),
    {"$rewindTo": "v"},
    note("w", "user", "Review OUTPUT", displayContent="Review it."),
    {"$set": {"messages": [SNAPSHOT, note("w2", "user", "Review OUTPUT")], "novel": "OUTPUT"}},
    note("b", "gemini", "Fine."),
    {"$set": {"summary": "Tides"}},
]
SESSIONS = {"claude-code": CLAUDE, "codex": CODEX, "gemini": GEMINI}
every_tool = pytest.mark.parametrize("tool", SESSIONS)


def read(*paths):
    readings = [conversations.read(Source(p.name, "", "UTC", p.read_bytes())) for p in paths]
    turns, problems = conversations.merge([turn for each in readings for turn in each.entries])
    problems += [problem for each in readings for problem in each.problems]
    bare = [replace(turn, source="", line=0, text_line=0, folds=(), echoes=()) for turn in turns]
    return bare, {problem.code for problem in problems}


class Session:
    def __init__(self, folder, tool, file="s.jsonl", name="s"):
        self.root, self.tool, self.name = folder / "journal", tool, name
        self.original = folder / file
        self.root.mkdir(parents=True, exist_ok=True)

    def keep(self, data=None, **options):
        if data is not None:
            self.original.write_bytes(data if isinstance(data, bytes) else jsonl(data))
        copied = keep_copy(self.root, self.tool, self.original, self.name, **options)
        self.copy = self.root / copied.file
        return copied

    def forget(self):
        shutil.rmtree(self.root / ".forklore")

    def words(self):
        return [turn.text for turn in read(self.copy)[0]]


@every_tool
def test_a_copy_reads_as_the_same_turns_and_holds_no_tool_output(tmp_path, tool):
    session = Session(tmp_path, tool)
    assert session.keep(SESSIONS[tool]) == Copied(f"content/transcripts/{tool}/s.jsonl", 1)
    turns = read(session.original)[0]
    assert len(turns) > 3 and read(session.copy) == (turns, set())
    kept = session.copy.read_text("utf-8")
    assert "OUTPUT" not in kept
    assert all(each in kept for each in ("Pondering.", "So far.", "Bash", "Tides"))
    assert session.original.read_bytes() == jsonl(SESSIONS[tool])


@every_tool
def test_records_are_whole_if_the_owner_asks(tmp_path, tool):
    session = Session(tmp_path, tool)
    session.keep(SESSIONS[tool], tool_output=True)
    assert list(map(json.loads, session.copy.read_bytes().splitlines())) == SESSIONS[tool]


@every_tool
@pytest.mark.parametrize("forgetful", [False, True])
def test_a_file_that_grows_by_half_lines_gives_the_same_copy(tmp_path, tool, forgetful):
    data = jsonl(SESSIONS[tool])
    whole, grown = Session(tmp_path / "a", tool), Session(tmp_path / "b", tool)
    for end in range(0, len(data), 197):
        if grown.keep(data[:end]).file and forgetful:
            grown.forget()
    assert grown.keep(data) == whole.keep(data) == whole.keep()
    assert grown.copy.read_bytes() == whole.copy.read_bytes()


@every_tool
def test_switching_the_options_adds_nothing_twice(tmp_path, tool):
    session, records = Session(tmp_path, tool), SESSIONS[tool]
    for end in range(1, len(records) + 1):
        session.keep(records[:end], tool_output=end % 4 < 2, credentials=end % 2 == 0)
    before = session.copy.read_bytes()
    session.forget()
    assert session.keep().compactions == 1 and session.copy.read_bytes() == before
    assert session.words() == [turn.text for turn in read(session.original)[0]]


@every_tool
def test_what_the_copy_holds_outlives_the_original(tmp_path, tool):
    session, records = Session(tmp_path, tool), SESSIONS[tool]
    copied, before = session.keep(records), session.copy.read_bytes()
    for data in (records[:4], records, b"", records):
        assert session.keep(data) == copied
    session.original.unlink()
    assert session.keep() == copied
    session.forget()
    assert session.keep() == copied and session.copy.read_bytes() == before


@every_tool
@pytest.mark.parametrize("stand_in", ["Gone", ""])
def test_words_that_the_owner_overwrites_are_not_copied_again(tmp_path, tool, stand_in):
    session = Session(tmp_path, tool)
    session.keep(SESSIONS[tool])
    words = "Green|Looking|Not that|Pondering|So far|Tides|When|At six|Wrong|Review it|Fine"
    edited = re.sub(words, stand_in, session.copy.read_text("utf-8"))
    session.copy.write_text(edited, "utf-8")
    session.keep()
    assert session.copy.read_text("utf-8") == edited


def test_words_overwritten_stay_out_of_a_copy_of_geminis_older_form(tmp_path):
    messages = [note("a", "user", "The code is zebra."), note("x", "gemini", "Noted.")]
    session = Session(tmp_path, "gemini", "s.json")
    session.keep(json.dumps(HEADER | {"messages": messages}).encode())
    session.copy.write_text(session.copy.read_text().replace("zebra", "gone"))
    messages.append(note("b", "user", "Thanks."))
    session.keep(json.dumps(HEADER | {"messages": messages}).encode())
    assert session.words() == ["The code is gone.", "Noted.", "Thanks."]


def test_a_slash_command_keeps_what_was_typed_after_it_and_stays_folded(tmp_path):
    typed = "<command-name>/plan</command-name>\n<command-args>Spare the lexer</command-args>"
    output = "<local-command-stdout>OUTPUT</local-command-stdout>"
    session = Session(tmp_path, "claude-code")
    session.keep([line("user", 1, typed + output), line("assistant", 2, "Will do.")])
    kept = session.copy.read_text()
    assert ["/plan" in kept, "Spare the lexer" in kept, "OUTPUT" in kept] == [True, True, False]
    assert session.words() == ["Will do."]


@pytest.mark.parametrize("label", ["My password is", "Password:", "パスワード："])
def test_a_password_alone_in_a_fence_is_masked_and_code_is_not(tmp_path, label):
    fenced = f"{label}\n\n```\n{{}}\n```\nKeep it.".format
    session = Session(tmp_path, "claude-code")
    session.keep([line("user", 1, fenced(PASSWORD)), line("assistant", 2, fenced("pass show nas"))])
    assert session.words() == [fenced("████"), fenced("pass show nas")]


def test_an_empty_title_is_not_taken_for_a_later_one(tmp_path):
    titles = [{"type": "ai-title", "aiTitle": each, "sessionId": "s"} for each in ("", "Tides")]
    session = Session(tmp_path, "claude-code")
    session.keep([line("user", 1, "One."), *titles])
    before = session.copy.read_bytes()
    session.forget()
    session.keep()
    assert session.copy.read_bytes() == before


def test_a_rewritten_original_adds_only_what_is_new(tmp_path):
    session = Session(tmp_path, "claude-code")
    session.keep([line("user", 1, "One."), line("assistant", 2, "Two.")])
    session.keep([line("assistant", 2, "Two."), line("user", 3, "Three.")])
    assert session.words() == ["One.", "Two.", "Three."]
    assert session.copy.read_bytes().count(b"\n") == 3


@every_tool
def test_no_file_is_made_until_something_is_said(tmp_path, tool):
    session = Session(tmp_path, tool)
    for data in (None, b"", SESSIONS[tool][:1]):
        assert session.keep(data) == Copied("", 0)
    assert not (session.root / "content").exists()


@every_tool
def test_a_damaged_line_does_not_stop_the_rest(tmp_path, tool):
    session, records = Session(tmp_path, tool), SESSIONS[tool]
    session.keep(jsonl(records[:4]) + b'{"OUTPUT": "\xff\n\0\0' + jsonl(records[4:]))
    assert read(session.copy) == (read(session.original)[0], set())


@every_tool
def test_a_line_that_a_crash_tore_is_written_again(tmp_path, tool):
    session = Session(tmp_path, tool)
    session.keep(SESSIONS[tool])
    before = session.copy.read_bytes()
    for lost in (1, 20):
        session.copy.write_bytes(before[:-lost])
        session.keep()
        assert session.copy.read_bytes().rstrip() == before.rstrip()


def test_a_call_that_is_killed_keeps_its_work(tmp_path, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    session = Session(tmp_path, "claude-code")
    monkeypatch.setattr(copying, "_BATCH", 500)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(copying, "append_lines", killed)
        session.keep(CLAUDE)
    assert read(session.root / "content/transcripts/claude-code/s.jsonl")[0]
    session.keep()
    assert read(session.copy)[0] == read(session.original)[0]


@every_tool
def test_another_kind_of_file_is_refused(tmp_path, tool):
    session = Session(tmp_path, tool)
    others = [jsonl(records) for name, records in SESSIONS.items() if name != tool]
    for data in (*others, b"KEY=value\n", b'{"a": 1}', b'{\n  "a": 1\n}\n'):
        with pytest.raises(Refusal, match="not a transcript") as refusal:
            session.keep(data, tool_output=True)
        assert refusal.value.problems[0].file == str(session.original)
    assert not (session.root / "content").exists()


def test_a_copy_that_cannot_be_written_is_refused(tmp_path):
    session = Session(tmp_path, "codex")
    (session.root / "content").write_text("")
    with pytest.raises(Refusal, match="was not copied"):
        session.keep(CODEX)


@pytest.mark.parametrize("tool_output", [False, True])
def test_credentials_are_masked_whatever_the_rules_say(journal, tmp_path, tool_output):
    journal.write("redaction/rules.yaml", "detectors_off: [credentials")
    personal = "ann@heron.co.jp in /home/ann/work"
    id_ = "key-" + sha256(b"id").hexdigest()[:32]
    given = {"password": PASSWORD, "id": TOKEN, TOKEN: json.dumps({"a": f"x\n{TOKEN}"})}
    records = [
        line("user", 1, f"鍵は\n{TOKEN} for {personal}", uuid=id_),
        line("assistant", 2, [call(2, "Bash") | {"input": given}], parentUuid=id_),
        {"type": "ai-title", "aiTitle": f"Use {TOKEN}", "sessionId": "s"},
    ]
    session = Session(tmp_path, "claude-code")
    session.keep(records, tool_output=tool_output)
    kept = session.copy.read_text("utf-8")
    assert TOKEN not in kept and PASSWORD not in kept and kept.count(id_) == 2
    assert session.words() == [f"鍵は\n████ for {personal}"]
    session.forget()
    session.keep(tool_output=tool_output, credentials=True)
    assert session.copy.read_text("utf-8") == kept
    session.copy.unlink()
    session.keep(credentials=True)
    assert TOKEN in session.words()[0]


def test_a_codex_fork_finds_the_line_that_it_follows(tmp_path):
    base = {"thread_id": "s", "end_ordinal_exclusive": 9, "end_byte_offset": 1}
    prompt = event("user_message", message="Elsewhere.")
    first, fork = Session(tmp_path, "codex"), Session(tmp_path, "codex", "f.jsonl", "f")
    first.keep(CODEX)
    fork.keep(rollout(prompt, id="f", since=30, forked_from_id="s", history_base=base))
    assert read(first.copy, fork.copy) == (read(first.original, fork.original)[0], set())


def test_a_reverted_codex_thread_has_a_second_file(tmp_path):
    thread, second = (f"019c8a4d-8f45-7010-8b5d-7fad920aa6f{n}" for n in (1, 2))
    session = Session(tmp_path, "codex", f"rollout-2026-03-09-{thread}_{second}.jsonl", thread)
    session.keep(rollout(event("user_message", message="Again."), id=thread))
    assert session.copy.stem == f"{thread}_{second}"
    assert read(session.copy) == read(session.original)


def test_what_a_rewind_drops_from_geminis_older_form_stays_as_a_branch(tmp_path):
    def document(*ids):
        messages = [note(id_, "user" if id_ < "n" else "gemini", id_) for id_ in ids]
        return json.dumps(HEADER | {"messages": messages, "summary": "Tides"}, indent=2).encode()

    session = Session(tmp_path, "gemini", "s.json")
    assert not session.keep(document()).file
    session.keep(document(*"axby")[:-90])
    session.keep(document(*"axby"))
    assert read(session.copy) == read(session.original)
    for ids in ("ax", "axc", "axcz", "axcz"):
        session.keep(document(*ids))
    parents = {turn.id: turn.parent_id for turn in read(session.copy)[0]}
    assert parents == {"a": "^", "x": "a", "b": "x", "y": "b", "c": "x", "z": "c"}


def test_a_call_with_nothing_new_loads_no_reader(tmp_path):
    session = Session(tmp_path, "codex")
    session.keep(CODEX)
    program = (
        "import sys, pathlib; from forklore.agent.transcripts import keep_copy;"
        "root, original = map(pathlib.Path, sys.argv[1:]); keep_copy(root, 'codex', original, 's');"
        "assert not {'forklore.read', 'forklore.redact'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program, session.root, session.original], check=True)
