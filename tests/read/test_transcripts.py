"""Codex CLI, pi, OpenClaw and Gemini CLI."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.read.conversations import merge, read
from forklore.read.source import Source


def at(second):
    return f"2026-03-09T01:{second // 60:02}:{second % 60:02}Z"


def jsonl(*records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def reading(data, name="a.jsonl"):
    return read(Source(f"content/{name}", "", "UTC", data.encode()))


def load(*files):
    named = (
        each if isinstance(each, tuple) else (each, f"{n}.jsonl") for n, each in enumerate(files)
    )
    readings = [reading(*each) for each in named]
    turns, problems = merge([turn for each in readings for turn in each.entries])
    return turns, [problem for each in readings for problem in each.problems] + problems


def turns_of(*files):
    turns, problems = load(*files)
    assert problems == []
    return turns


def shape(*files):
    """Each turn's text after its parent's, all in one session."""
    turns = turns_of(*files)
    assert len({turn.session for turn in turns}) == 1
    texts = {turn.id: turn.text for turn in turns}
    return sorted(f"{texts.get(turn.parent_id, turn.parent_id)}>{turn.text}" for turn in turns)


def links(text):
    return sorted(text.split())


def folded(turns):
    return " ".join(fold.body.text for turn in turns for fold in turn.folds)


def text(words):
    return {"type": "text", "text": words}


def event(kind, **more):
    return {"type": "event_msg", "payload": {"type": kind, **more}}


def item(kind, **more):
    return {"type": "response_item", "payload": {"type": kind, **more}}


def sent(role, words):
    return item("message", role=role, content=[{"type": "input_text", "text": words}])


def exchange(prompt, answer, turn="t"):
    return [
        *(event("task_started", turn_id=turn), sent("user", prompt)),
        event("user_message", message=prompt),
        {"type": "turn_context", "payload": {"model": "gpt"}},
        *(event("agent_message", message=answer), sent("assistant", answer)),
        event("task_complete"),
    ]


def rollout(*records, id="T", since=0, **header):
    records = ({"type": "session_meta", "payload": {"id": id, **header}}, *records)
    return jsonl(*({"timestamp": at(since + n)} | each for n, each in enumerate(records)))


def node(id, parent, role, content=None, **more):
    message = {"role": role, "content": content or [text(id)], **more}
    return {"type": "message", "id": id, "parentId": parent, "timestamp": at(1), "message": message}


def pi(*records, id="S", **header):
    return jsonl({"type": "session", "id": id, "timestamp": at(0), "cwd": "/w", **header}, *records)


def note(id, kind, content=None, **more):
    return {"id": id, "timestamp": at(1), "type": kind, "content": content or id, **more}


def gemini(*records, id="G", **header):
    return jsonl({"sessionId": id, "projectHash": "h", "startTime": at(0), **header}, *records)


CODEX = rollout(
    event("task_started"),
    sent("developer", "SECRET rules"),
    sent("user", "SECRET that no pattern knows"),
    *(sent("user", "When?"), event("user_message", message="When?")),
    {"type": "turn_context", "payload": {"model": "m"}},
    item("reasoning", summary=[text("SECRET thought")]),
    *(event("agent_message", message="Looking."), sent("assistant", "Looking.")),
    item("function_call", name="shell", arguments="SECRET call"),
    item("function_call_output", output="SECRET result"),
    *(event("token_count"), event("agent_message", message="At six.")),
    event("thread_name_updated", thread_name="Tides"),
)
THINKING = {"type": "thinking", "thinking": "SECRET thought"}
CALL = {"type": "toolCall", "name": "read", "arguments": {"path": "SECRET call"}}
PI = pi(
    {"type": "model_change", "id": "m", "parentId": None},
    node("u", "m", "user", "When?"),
    node("a", "u", "assistant", [THINKING, text("Looking."), CALL], model="m"),
    node("t", "a", "toolResult", "SECRET result"),
    node("b", "t", "assistant", "At six."),
    {"type": "session_info", "id": "i", "parentId": "b", "name": "Tides"},
)
NOTES = [
    note("u", "user", [{"text": "When?"}]),
    note(
        *("a", "gemini", "Looking."),
        model="m",
        thoughts=[{"description": "SECRET thought"}],
        toolCalls=[{"name": "read", "args": "SECRET call", "result": "SECRET result"}],
    ),
    note("t", "user", [{"functionResponse": {}}, {"text": "SECRET file"}]),
    note("i", "info", "SECRET notice"),
    note("b", "gemini", [{"text": "SECRET idea", "thought": True}, {"text": "At six."}]),
]
GEMINI = gemini(*NOTES, {"$set": {"summary": "Tides"}})
OLD_GEMINI = json.dumps(json.loads(gemini(messages=NOTES, summary="Tides")), indent=2)
ALL = {"codex": CODEX, "pi": PI, "gemini": GEMINI, "old gemini": OLD_GEMINI}
every_format = pytest.mark.parametrize("data", ALL.values(), ids=ALL)


@every_format
def test_only_speech_is_a_turn_and_the_rest_is_folded_beside_the_reply(data):
    prompt, reply = turns_of(data)
    assert (prompt.text, prompt.human, prompt.session_title) == ("When?", True, "Tides")
    assert (reply.text, reply.human, reply.model) == ("Looking.\n\nAt six.", False, "m")
    assert all(f"SECRET {each}" in folded([reply]) for each in ("thought", "call", "result"))


@every_format
def test_an_approved_transcript_publishes_nothing_folded_and_is_no_attachment(journal, data):
    journal.write("content/a.json", data)
    journal.note("n", "[It](a.json)")
    assert journal.run("approve", "content").exit_code == 0
    journal.publish()
    assert "At six." in journal.everything() and "SECRET" not in journal.everything()


@every_format
def test_keys_stay_as_a_file_grows_and_a_second_copy_adds_nothing(data):
    whole = [(turn.name, turn.text) for turn in turns_of(data)]
    lines = data.splitlines(keepends=True)
    for start in ("".join(lines[:n]) for n in range(6, len(lines))):
        names = [turn.name for turn in load(start)[0]]
        assert names == [name for name, _ in whole[: len(names)]]
        assert [(turn.name, turn.text) for turn in load(start, data)[0]] == whole


@every_format
def test_no_key_rests_on_what_was_said(data):
    edited = turns_of(data.replace("When?", "How?").replace("Looking", "Asking"))
    assert [turn.name for turn in edited] == [turn.name for turn in turns_of(data)]


@every_format
def test_what_comes_before_damage_is_kept(data):
    turns, [problem] = load(data[: data.index("At six")])
    assert [turn.text for turn in turns] == ["When?", "Looking."]
    assert problem.code == "conversation-damaged"


@pytest.mark.parametrize("data", [CODEX, PI, GEMINI], ids=["codex", "pi", "gemini"])
def test_a_format_is_known_with_its_keys_in_another_order_and_without_its_header(data):
    records = list(map(json.loads, data.splitlines()))
    assert shape("\n".join(json.dumps(each, sort_keys=True) for each in records)) == shape(data)
    backwards = json.JSONDecoder(object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    assert shape(jsonl(*map(backwards.decode, data.splitlines()))) == shape(data)
    assert shape(jsonl(*records[1:])) == shape(data)


@pytest.mark.parametrize(
    "data",
    [
        rollout(*exchange("u", "a"), event("whisper", message="SECRET")),
        rollout(*exchange("u", "a"), {"type": "user_message", "payload": {"message": "SECRET"}}),
        pi(node("u", None, "user"), node("a", "u", "assistant"), node("x", "a", "ghost", "SECRET")),
        pi(node("u", None, "user"), node("a", "u", "assistant", [text("a"), {"text": "SECRET"}])),
        gemini(note("u", "user"), note("a", "gemini"), note("x", "ghost", "SECRET")),
        gemini(note("u", "user"), note("a", "gemini"), {"$merge": "SECRET"}),
    ],
)
def test_an_unknown_type_is_counted_and_not_spoken(data):
    turns, [problem] = load(data)
    assert ([turn.text for turn in turns], problem.code) == (["u", "a"], "unknown-record")


@pytest.mark.parametrize(
    "data",
    [
        {"type": "session", "id": "keynote", "timestamp": at(0), "room": "A"},
        {"type": "session", "cwd": "/srv", "windows": 3},
        [{"type": "message", "id": 1, "parentId": None, "timestamp": 5, "message": "Started"}],
        {"sessionId": "s", "projectHash": "h", "errors": 0},
        {"type": "gemini", "content": "A sign of the zodiac", "messages": []},
        {"type": "event_msg", "count": 3},
    ],
)
def test_ordinary_json_is_no_conversation(data):
    assert reading(json.dumps(data), "a.json") is None


def test_a_transcript_that_quotes_another_format_keeps_its_own():
    claude = {"parentUuid": None, "type": "user", "uuid": "u", "message": {"content": "u"}}
    quoting = pi(node("u", None, "user"), node("t", "u", "toolResult", details=claude))
    assert shape(quoting) == ["^>u"]
    assert shape(jsonl(claude | {"extra": json.loads(CODEX.partition("\n")[0])})) == ["^>u"]


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "u", "user", "message"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("type"), inner),
    max_leaves=3,
)


def _holders(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _holders(value[key])


@settings(max_examples=300)
@given(st.data())
def test_no_value_in_any_field_breaks_a_reader(data):
    files = [CODEX, PI, GEMINI, ROLLED_BACK, REWOUND, *COMPRESSED]
    records = list(map(json.loads, data.draw(st.sampled_from(files)).splitlines()))
    places = list(_holders(records))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(_VALUES)
    turns, _ = load(jsonl(*records))
    assert len({turn.name for turn in turns}) == len(turns)


def completed(kind, part, words):
    return event("item_completed", item={"type": kind, "content": [{"type": part, "text": words}]})


def test_codex_items_are_read_once_even_beside_the_older_events():
    prompt, answer = completed("UserMessage", "text", "u"), completed("AgentMessage", "Text", "a")
    assert shape(rollout(prompt, sent("user", "u"), answer)) == ["^>u", "u>a"]
    both = prompt, event("user_message", message="u"), event("agent_message", message="a"), answer
    assert shape(rollout(*both)) == ["^>u", "u>a"]


def test_a_codex_file_without_events_is_read_by_what_the_model_was_sent():
    context = "# AGENTS.md instructions for /SECRET", "<environment_context>SECRET", "<new>SECRET"
    data = rollout(*(sent("user", each) for each in (*context, "u")), sent("assistant", "a"))
    assert shape(data) == ["^>u", "u>a"]


ROLLED_BACK = rollout(
    *(*exchange("1", "a"), *exchange("2", "b"), *exchange("3", "c")),
    event("thread_rolled_back", num_turns=2),
    *exchange("2", "d"),
    event("thread_rolled_back", num_turns=9),
    *exchange("5", "e"),
)


def test_a_codex_rollback_is_a_fork_that_keeps_the_dropped_turns():
    assert shape(ROLLED_BACK) == links("^>1 1>a a>2 2>b b>3 3>c a>2 2>d ^>5 5>e")


def test_a_prompt_that_is_only_a_picture_counts_in_a_rollback():
    picture = event("user_message", message="", images=["data:"])
    undo = event("thread_rolled_back", num_turns=1)
    data = rollout(*exchange("1", "a"), picture, undo, *exchange("2", "b"))
    assert shape(data) == links("^>1 1>a a>2 2>b")


FIRST = rollout(*exchange("1", "a"), *exchange("2", "b"))
FORKED = links("^>1 1>a a>2 2>b a>3 3>c")


def test_a_codex_fork_with_a_copied_past_joins_its_origin_and_changes_nothing_in_it():
    past = {"type": "session_meta", "payload": {"id": "T"}}, *exchange("1", "a")
    fork = rollout(*past, *exchange("3", "c"), id="F", since=100, forked_from_id="T")
    again = [*past, *exchange("3", "c"), *exchange("4", "d")]
    again = rollout(*again, id="E", since=200, forked_from_id="F")
    assert shape(again, fork, FIRST) == sorted([*FORKED, "c>4", "4>d"])
    joined = {(turn.name, turn.when, turn.source) for turn in turns_of(FIRST, fork)}
    assert {(turn.name, turn.when, turn.source) for turn in turns_of(FIRST)} < joined


@pytest.mark.parametrize("kept", [0, 1, 2])
def test_a_private_fork_changes_no_public_byte(journal, kept):
    journal.write("content/t.jsonl", FIRST)
    journal.run("approve", "content")
    journal.publish()
    before = journal.files()
    records = [*exchange("1", "a"), *exchange("2", "b")][: 7 * kept] + exchange("3", "c") * 3
    journal.write("content/f.jsonl", rollout(*records, id="F", since=100, forked_from_id="T"))
    journal.publish()
    assert journal.files() == before and len(journal.listed("--public")) == 4


def test_a_codex_fork_at_the_first_prompt_is_a_fork():
    fork = rollout(*exchange("3", "c"), id="F", since=100, forked_from_id="T")
    assert shape(FIRST, fork) == links("^>1 1>a a>2 2>b ^>3 3>c")


def test_a_codex_fork_that_points_at_its_past_follows_that_line():
    base = {"thread_id": "T", "end_ordinal_exclusive": 8}
    fork = rollout(*exchange("3", "c"), id="F", since=100, forked_from_id="T", history_base=base)
    base = {"thread_id": "F", "end_ordinal_exclusive": 16}
    again = rollout(*exchange("4", "d"), id="E", since=200, forked_from_id="F", history_base=base)
    assert shape(again, fork, FIRST) == sorted([*FORKED, "c>4", "4>d"])
    assert [problem.code for problem in load(fork)[1]] == ["missing-parent"]


def uuid7(time):
    return f"{time:08x}-0000-7000-8000-000000000000"


def test_a_reverted_codex_thread_goes_on_in_its_next_file():
    thread, second = uuid7(1), uuid7(2)
    first = rollout(*exchange("1", "a"), *exchange("2", "b"), id=thread)
    base = {"thread_id": thread, "end_ordinal_exclusive": 8}
    reverted = rollout(*exchange("3", "c"), id=thread, since=100, history_base=base)
    base = {"thread_id": second, "end_ordinal_exclusive": 16}
    fork = rollout(*exchange("4", "d"), id="F", forked_from_id=thread, history_base=base)
    files = first, (reverted, f"rollout-{thread}_{second}.jsonl"), fork
    assert shape(*files) == sorted([*FORKED, "c>4", "4>d"])


def test_unrelated_sessions_that_begin_alike_stay_apart():
    other = rollout(*exchange("1", "a"), id="U")
    assert {turn.session for turn in turns_of(FIRST, other)} == {"T", "U"}


def test_a_fork_from_the_middle_of_a_reply_keeps_the_whole_reply():
    more = event("agent_message", message="more")
    fork = rollout(*exchange("1", "a"), *exchange("3", "c"), id="F", since=99, forked_from_id="T")
    turns = turns_of(rollout(*exchange("1", "a"), more), fork)
    assert [turn.text for turn in turns] == ["1", "a\n\nmore", "a", "3", "c"]


@pytest.mark.parametrize("header", [{}, {"subagent_history_start_ordinal": 8}])
def test_a_codex_subagent_has_its_own_session_without_the_past_that_it_was_handed(header):
    past, child = exchange("1", "a", turn=uuid7(1)), uuid7(2)
    spawn = item("function_call_output", output=json.dumps({"agent_id": child}))
    own = exchange("task", "done", turn=uuid7(3))
    header = header | {"parent_thread_id": "T", "forked_from_id": "T"}
    _, reply, task, done = turns_of(rollout(*past, spawn), rollout(*past, *own, id=child, **header))
    assert (task.text, task.session, task.after, done.text) == ("task", child, reply.name, "done")


def test_a_gemini_subagent_follows_the_turn_that_called_it():
    calls = [{"name": "agent", "agentId": each} for each in "XY"]
    main = gemini(note("u", "user"), note("a", "gemini", toolCalls=calls))
    agents = (gemini(note(f"{each}1", "user"), id=each, kind="subagent") for each in "XY")
    assert [turn.after for turn in turns_of(main, *agents)] == ["", "", "G/a", "G/a"]


def test_a_gemini_subagent_under_its_callers_id_is_no_fork_of_it():
    agent = gemini(note("t", "user"), kind="subagent"), "session-2026-03-09T01-00-G.json"
    assert [turn.session for turn in turns_of(gemini(note("u", "user")), agent)] == ["G", "G-t"]


S, F = (f"{letter * 8}-0000-4000-8000-000000000000" for letter in "ef")


def test_a_pi_tree_forks_and_its_fork_in_a_new_file_joins_it():
    past = node("u", None, "user"), node("a", "u", "assistant")
    summary = {"type": "branch_summary", "id": "s", "parentId": "a", "summary": "SECRET"}
    first = pi(
        *past,
        node("v", "a", "user"),
        summary,
        node("w", "s", "user"),
        node("r", None, "user"),
        id=S,
    )
    fork = pi(
        *past, node("x", "a", "user"), id=F, parentSession=f"/p/2026-03-09T01-00-00-000Z_{S}.jsonl"
    )
    again = pi(*past, node("y", "a", "user"), id="E", parentSession=f"C:\\p\\{F}-topic-7.jsonl")
    assert shape(again, fork, first) == links("^>u u>a a>v a>w ^>r a>x a>y")
    assert {turn.session for turn in turns_of(again, fork, first)} == {S}


def test_the_name_that_a_person_gave_a_pi_file_is_no_session():
    turns, problems = load(pi(node("u", None, "user"), id=F, parentSession="/p/SECRET.jsonl"))
    assert ([turn.key for turn in turns], [p.code for p in problems]) == (
        [f"{F}/u"],
        ["missing-parent"],
    )


def test_a_pi_file_without_ids_is_a_chain_that_its_branch_joins():
    def said(role, words, second):
        message = {"role": role, "content": words, "timestamp": 1773018000000 + 1000 * second}
        return {"type": "message", "timestamp": at(9), "message": message}

    past = said("user", "u", 1), said("assistant", "a", 2)
    fork = pi(*past, said("user", "w", 3), id="F", branchedFrom=f"/p/{S}.jsonl")
    assert shape(pi(*past, said("user", "v", 3), id=S), fork) == links("^>u u>a a>v a>w")


@pytest.mark.parametrize(
    "ending", ["reset.2026-03-09T01-00-00.000Z", "deleted.2026-03-09T01-00-00Z"]
)
def test_a_session_that_openclaw_put_away_is_read(journal, ending):
    journal.write(f"content/S.jsonl.{ending}", PI)
    assert set(journal.listed()) == {"S/u", "S/a"}


def test_several_pi_sessions_in_one_file_stay_apart():
    assert [turn.name for turn in turns_of(PI + pi(node("u", None, "user"), id="R"))][1:] == [
        *("S/a", "R/u")
    ]


REWOUND = gemini(
    *(note("u", "user"), note("a", "gemini", "draft"), note("a", "gemini")),
    *(note("v", "user"), note("b", "gemini"), {"$rewindTo": "v"}),
    *(note("w", "user"), note("c", "gemini")),
    {"$set": {"messages": [note("u", "user", "u SECRET"), note("a", "gemini")]}},
    *(note("v", "user", "x"), {"$rewindTo": "nowhere"}, note("y", "user")),
)


def test_a_gemini_rewind_is_a_fork_that_keeps_the_dropped_turns():
    assert shape(REWOUND) == links("^>u u>a a>v v>b a>w w>c a>x ^>y")


_BEFORE = note("1", "user"), note("a", "gemini")
_BEFORE += note("2", "user", "2 in full", displayContent="2"), note("b", "gemini")
_KEPT = [
    note("n1", "user", "<state_snapshot>SECRET</state_snapshot>"),
    note("n2", "gemini", "Got it. Thanks for the additional context!"),
    *(note("n3", "user", "2 in full"), note("n4", "gemini", "b")),
]
_AFTER = note("3", "user"), note("c", "gemini")
_TOUCH = {"$set": {"lastUpdated": at(2)}}
COMPRESSED = [
    gemini(*_BEFORE, {"$set": {"messages": _KEPT}}, *_AFTER),
    gemini(*_BEFORE, {"$set": {"messages": []}}, *_AFTER),
    gemini(*_BEFORE, _TOUCH, *_KEPT, {"$patch": {"removeIds": list("1a2b")}}, *_AFTER),
]


@pytest.mark.parametrize(
    "data",
    [
        *COMPRESSED,
        rollout(
            *(*exchange("1", "a"), *exchange("2", "b")),
            {"type": "compacted", "payload": {"message": "SECRET", "replacement_history": ["1"]}},
            *(event("context_compacted"), *exchange("3", "c")),
        ),
        pi(
            *(node("1", None, "user"), node("a", "1", "assistant")),
            *(node("2", "a", "user"), node("b", "2", "assistant")),
            {"type": "compaction", "id": "k", "parentId": "b", "summary": "SECRET"},
            *(node("3", "k", "user"), node("c", "3", "assistant")),
        ),
    ],
)
def test_a_compaction_is_marked_and_breaks_no_strand(data):
    assert shape(data) == links("^>1 1>a a>2 2>b b>3 3>c")
    assert [turn.text for turn in turns_of(data) if turn.compacted] == ["3"]


PROMPTS = {
    "codex": lambda words: rollout(*exchange(words, "a")),
    "pi": lambda words: pi(node("u", None, "user", words), node("a", "u", "assistant")),
    "gemini": lambda words: gemini(note("u", "user", words), note("a", "gemini")),
}
SENDER = 'Sender (untrusted metadata):\n```json\n{"id": "SECRET"}\n```\n\n'


@pytest.mark.parametrize(
    ("tool", "words"),
    [
        ("codex", "# Context from my IDE setup:\n## Open: SECRET\n## My request for Codex:\nHi"),
        ("codex", "# Files mentioned by the user:\n\n## a: /SECRET\n\n## My request:\nHi"),
        ("codex", "<environment_context>\nSECRET\n</environment_context>\nHi"),
        ("pi", '<skill name="a" location="/SECRET">\nSECRET\n</skill>\n\nHi'),
        ("pi", '<file name="/a">\n</file>\nSECRET\n</file>\n<file name="/SECRET"></file>\nHi'),
        ("pi", f"{SENDER}{SENDER}[Mon 2026-03-09 10:00 GMT+9] Hi"),
        ("pi", SENDER.replace("\n", " \r\n") + "Hi"),
        ("pi", "Sender: ⟦openclaw:ctx⟧\n```json\nSECRET\n```\nChat: ⟦openclaw:ctx⟧\nSECRET\n\nHi"),
        ("pi", "Hi\n\nContext: ⟦openclaw:ctx⟧\nSECRET\n\nSECRET"),
        ("pi", "Context:\n<active_memory_plugin>\nSECRET\n</active_memory_plugin>\n\nHi"),
        ("pi", "[Telegram SECRET id:1 2026-03-09 10:00 UTC] Hi\n[message_id: SECRET]"),
        ("pi", "[Untrusted daily memory: a.md]\nBEGIN_QUOTED_NOTES\nSECRET\nEND_QUOTED_NOTES\nHi"),
        ("pi", "System: [2026-03-09 10:00:00 UTC] Exec completed: SECRET\n\nHi"),
        ("pi", "[Chat messages since your last reply]\nSECRET\n\n[Current message - respond]\nHi"),
        ("pi", "Hi\n\n[Replying to SECRET id:4]\nSECRET\n[/Replying]"),
        (
            "pi",
            "Note: The previous agent run was aborted by the user. SECRET\n\nHi",
        ),
        ("pi", "[media attached: /SECRET.jpg (image/jpeg)]\nHi"),
        ("pi", "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>SECRET<<<END_OPENCLAW_INTERNAL_CONTEXT>>>Hi"),
        ("gemini", "Hi\n--- Content from referenced files ---\nSECRET\n--- End of content ---"),
        ("gemini", [{"text": "Hi"}, {"text": "<hook_context>SECRET</hook_context>"}]),
    ],
)
def test_what_a_tool_adds_to_a_prompt_is_folded(tool, words):
    prompt, _ = turns = turns_of(PROMPTS[tool](words))
    assert prompt.text == "Hi" and "SECRET" in folded(turns)


@pytest.mark.parametrize(
    ("tool", "words"),
    [
        ("codex", "<subagent_notification>done</subagent_notification>"),
        ("pi", "Read HEARTBEAT.md if it exists (workspace context).\nCurrent time: noon"),
        ("pi", "[Mon 2026-03-09 10:00 UTC] [OpenClaw heartbeat poll]"),
        ("pi", "[cron:1 tides] Look up the tides"),
        ("pi", SENDER),
        ("gemini", "System: Please continue."),
        ("gemini", "<session_context>\nThe folder\n</session_context>"),
        ("gemini", "Here is the user's editor context as a JSON object.\n{}"),
        ("gemini", "/review the tides"),
    ],
)
def test_a_prompt_that_nobody_typed_is_no_turn(tool, words):
    assert shape(PROMPTS[tool](words)) == ["^>a"]


@pytest.mark.parametrize("tool", PROMPTS)
@pytest.mark.parametrize(
    "words",
    [
        "What do `<skill>`, `<hook_context>` and <environment_context> do?",
        "/usr/bin/tide fails",
        "/tmp is full",
        "/tmpが一杯です",
        *(
            f"Is this right?\n```xml\n<{tag}>\n1\n</{tag}>\n```"
            for tag in ("skill", "hook_context")
        ),
        "It starts so:\n```\n<skill>\n```\nWhy?",
        "<div>\n  Why is this red?\n</div>",
        "[Slack thread 4](https://example.org) says\nSystem: down",
    ],
)
def test_a_prompt_that_only_looks_like_a_tools_is_kept_whole(tool, words):
    assert turns_of(PROMPTS[tool](words))[0].text == words


@pytest.mark.parametrize(
    ("words", "more", "spoken"),
    [
        ("[[ reply_to: a-1 ]] At six.", {}, ["At six."]),
        ("[[reply_to_current]] At six.\nMEDIA:/a.png", {}, ["At six."]),
        ("<think>Hm.</think>\n<final>At six.</final>", {}, ["At six."]),
        ("HEARTBEAT_OK", {}, []),
        ("All is quiet.\n\n**HEARTBEAT_OK**", {}, []),
        ("NO_REPLY", {}, []),
        ("I answer `HEARTBEAT_OK`", {}, ["I answer `HEARTBEAT_OK`"]),
        ("At six.", {"model": "delivery-mirror"}, []),
    ],
)
def test_an_openclaw_reply_is_what_the_person_was_sent(words, more, spoken):
    data = pi(node("u", None, "user"), node("a", "u", "assistant", words, **more))
    assert [turn.text for turn in turns_of(data)] == ["u", *spoken]


def test_a_message_from_another_openclaw_session_is_not_the_users():
    data = pi(node("u", None, "user"), node("x", "u", "user", provenance={"kind": "inter_session"}))
    assert shape(data) == ["^>u"]
