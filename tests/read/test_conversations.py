import json
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.lineage import START
from forklore.model import Mark
from forklore.read import conversations
from forklore.read.conversations import formats, merge, messages, read, stream, values, window
from forklore.read.source import Source

ROOT = "00000000-0000-4000-8000-000000000000"
THINKING = {"type": "thinking", "thinking": "SECRET thought"}
CALL = {"type": "tool_use", "name": "Read", "input": {"path": "SECRET path"}}
RESULT = {"type": "tool_result", "content": [{"type": "text", "text": "SECRET result"}]}


def text(words):
    return {"type": "text", "text": words}


def record(kind, uuid, parent, **more):
    return {"type": kind, "uuid": uuid, "parentUuid": parent, "sessionId": "s", **more}


def user(uuid, parent, content=None, **more):
    return record("user", uuid, parent, message={"content": content or uuid}, **more)


def claude(uuid, parent, *blocks, response=None, **more):
    message = {"id": response or uuid, "model": "opus", "content": blocks or [text(uuid)]}
    return record("assistant", uuid, parent, message=message, **more)


def at(minute):
    return f"2026-03-09T01:{minute:02}:00Z"


def jsonl(*records, **common):
    return "".join(json.dumps(each | common, ensure_ascii=False) + "\n" for each in records)


def said(uuid, parent, sender, *blocks, **more):
    content = blocks or [text(uuid)]
    return {
        "uuid": uuid,
        "parent_message_uuid": parent,
        "sender": sender,
        "content": content,
    } | more


def chat(*messages, uuid="c"):
    return {"uuid": uuid, "name": "Tides", "created_at": at(0), "chat_messages": messages}


def node(parent, role, *parts, kind="text", **more):
    content = {"content_type": kind, "parts": parts}
    return {"parent": parent, "message": {"author": {"role": role}, "content": content, **more}}


def gpt(**nodes):
    nodes["root"] = {"parent": None, "message": None}
    return {"title": "Tides", "create_time": 1773018000, "mapping": nodes, "id": "g"}


def reading(data, name="a.jsonl"):
    if isinstance(data, dict | list):
        data = json.dumps(data)
    if isinstance(data, str):
        data = data.encode(errors="backslashreplace")
    return read(Source(f"content/chats/{name}", "", "Asia/Tokyo", data))


def load(*files):
    readings = [reading(data, f"{number}.json") for number, data in enumerate(files)]
    turns, problems = merge([turn for each in readings for turn in each.entries])
    return turns, [problem for each in readings for problem in each.problems] + problems


def shape(*files):
    turns, problems = load(*files)
    assert problems == []
    return " ".join(f"{turn.parent_id}>{turn.id}" for turn in turns)


def folded(turn):
    return " ".join(fold.body.text for fold in turn.folds)


TRANSCRIPT = [
    user("u", None, "<system-reminder>SECRET rule</system-reminder>潮はいつ？", timestamp=at(1)),
    claude("a", "u", THINKING, response="r"),
    claude("b", "a", text("Looking. [public]"), CALL, response="r"),
    user("t", "b", [RESULT]),
    claude("c", "t", text("At noon.")),
]
CHAT = chat(
    said("u", ROOT, "human", attachments=[{"file_name": "a.txt", "extracted_content": "SECRET"}]),
    said("a", "u", "assistant", THINKING, CALL, RESULT, text("At noon.")),
)
GPT = gpt(
    s=node("root", "system", "SECRET prompt"),
    u=node("s", "user", "When?"),
    k=node("u", "assistant", "SECRET thought", kind="thoughts", channel="analysis"),
    c=node("k", "assistant", "SECRET call", kind="code", recipient="python"),
    t=node("c", "tool", "SECRET result"),
    a=node("t", "assistant", "At noon.\ue200cite\ue202turn0search1\ue201"),
)


def test_a_reply_with_tool_calls_is_one_private_turn():
    (question, answer), problems = load(jsonl(*TRANSCRIPT))
    assert (question.key, question.text, question.author) == ("s/u", "潮はいつ？", "User")
    assert (answer.key, answer.text) == ("s/a", "Looking. [public]\n\nAt noon.")
    assert (answer.author, answer.model, answer.mark, answer.line) == (
        "Claude",
        "opus",
        Mark.NONE,
        3,
    )
    assert question.human and not answer.human
    assert answer.when == "2026-03-09T10:01:00+09:00"
    assert [fold.label for fold in answer.folds] == ["Thinking", "Tool call Read", "Tool result"]
    assert problems == []


@pytest.mark.parametrize("export", [CHAT, [CHAT], GPT, [GPT], {"conversations": [GPT]}])
def test_exports_fold_all_but_speech(export):
    (question, answer), problems = load(export)
    assert (question.parent_id, answer.parent_id, answer.text) == (START, "u", "At noon.")
    assert "SECRET" in folded(question) and "SECRET result" in folded(answer)
    assert (answer.session_title, answer.when) == ("Tides", "2026-03-09T10:00:00+09:00")
    assert problems == []


@pytest.mark.parametrize(
    "rest",
    [
        [claude("b", "a", CALL, response="a"), user("t", "b", [RESULT]), user("w", "a", [RESULT])],
        [user("t", "a", [RESULT]), claude("b", "a", response="a"), claude("c", "t")],
        [claude("b", "a"), user("t", "a", [RESULT]), claude("c", "t")],
        [claude("b", "u", response="a")],
        [
            record("progress", "p", "a"),
            claude("b", "p"),
            user("t", "a", [RESULT]),
            claude("c", "t"),
        ],
        [user("x", "a", "<command-name>/cost</command-name>"), claude("b", "a")],
        [user("x", "a", "<bash-input>ls</bash-input>"), user("y", "a", isMeta=True)],
        [user("x", "a", "[Request interrupted by user]")],
    ],
)
def test_the_machinery_of_a_reply_makes_no_fork(rest):
    records = [user("u", None), claude("a", "u"), *rest, user("v", rest[-1]["uuid"])]
    assert shape(jsonl(*records)) == "^>u u>a a>v"


def test_a_rewound_prompt_is_a_fork():
    hook = record("system", "h", "a")
    records = [user("u", None), claude("a", "u"), hook, user("v", "h"), user("w", "h")]
    assert shape(jsonl(*records)) == "^>u u>a a>v a>w"


def test_a_rewind_into_a_reply_cuts_it_in_two_even_beside_an_older_copy():
    older = jsonl(*TRANSCRIPT, user("v", "c"))
    newer = older + jsonl(user("w", "t"))
    assert shape(newer) == shape(older, newer) == "^>u u>a a>c c>v a>w"
    assert [turn.text for turn in load(older, newer)[0]].count("At noon.") == 1


def test_the_answer_to_a_command_does_not_lengthen_the_turn_before():
    command = user("x", "a", "<command-name>/review</command-name>")
    assert shape(jsonl(user("u", None), claude("a", "u"), command, claude("b", "x"))).endswith(
        "a>b"
    )


def test_a_turn_keeps_its_key_as_the_conversation_grows():
    keys = [[turn.key for turn in load(jsonl(*TRANSCRIPT[:end]))[0]] for end in (2, 3, 5)]
    assert keys == [["s/u"], ["s/u", "s/a"], ["s/u", "s/a"]]


@pytest.mark.parametrize("logical", ["a", "lost", None])
def test_a_compaction_is_a_boundary_on_one_branch(logical):
    boundary = record("system", "b", None, subtype="compact_boundary", logicalParentUuid=logical)
    summary = user("m", "b", "SECRET summary", isCompactSummary=True)
    data = jsonl(user("u", None), claude("a", "u"), boundary, summary, claude("c", "m"))
    assert shape(data) == "^>u u>a a>c"
    turns, _ = load(data)
    assert [turn.compacted for turn in turns] == [False, False, True]
    assert "SECRET summary" in folded(turns[2])


def test_records_replayed_with_new_uuids_make_no_fork():
    first = [user("u", None), claude("a", "u"), user("v", "a", "again", timestamp=at(2))]
    replay = user("v2", "a", "again", timestamp=at(2))
    assert shape(jsonl(*first, replay, claude("b", "v2"))) == "^>u u>a a>v v>b"


@pytest.mark.parametrize("replayed", [TRANSCRIPT, TRANSCRIPT[3:], []])
def test_a_resumed_session_continues_the_original(replayed):
    original = jsonl(*TRANSCRIPT)
    resumed = jsonl(*replayed, user("v", "c", timestamp=at(9)), sessionId="later")
    for files in ([original, resumed], [resumed, original], [original + resumed]):
        assert shape(*files) == "^>u u>a a>v"
        assert {turn.session for turn in load(*files)[0]} == {"s"}


def test_sessions_that_only_share_plain_ids_stay_apart():
    turns, _ = load(jsonl(user("1", None, "tea")), jsonl(user("1", None, "rain"), sessionId="z"))
    assert [turn.key for turn in turns] == ["s/1", "z/1"]


def test_a_subagent_is_its_own_session_after_the_turn_that_launched_it():
    result = user("t", "b", [RESULT], toolUseResult={"agentId": "7f"})
    main = jsonl(*TRANSCRIPT[:3], result, TRANSCRIPT[4])
    side = jsonl(user("x", "b"), claude("y", "x"), isSidechain=True, agentId="7f")
    for files in ([main + side], [side.replace('"b"', "null"), main]):
        turns, problems = load(*files)
        assert {turn.key: turn.after for turn in turns if turn.after} == {"agent-7f/x": "s/a"}
        assert [turn.text for turn in turns if turn.session == "s"] == [
            turn.text for turn in load(main)[0]
        ]
        assert problems == []


def test_only_the_real_beginning_counts_as_the_start():
    roots = user("u", None), claude("v", None), user("w", "gone")
    data = jsonl(record("progress", "p", None), *roots)
    turns, problems = load(data)
    assert [turn.parent_id for turn in turns] == [START, "", ""]
    assert [(problem.code, problem.line) for problem in problems] == [("missing-parent", 4)]


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("<ide_selection>SECRET</ide_selection>\nhi", "hi"),
        ("hi\n<system-reminder>SECRET, never closed", "hi"),
        ("<system-reminder>a</system-reminder>SECRET</system-reminder>hi", "hi"),
        ("what is `<system-reminder>`?", "what is `<system-reminder>`?"),
        ("\x1b[32mpassed\x1b[0m", "passed"),
        ("half \ud83d\r\nan emoji", "half \ufffd\nan emoji"),
    ],
)
def test_a_prompt_is_only_what_was_typed(typed, spoken):
    assert load(jsonl(user("u", None, typed)))[0][0].text == spoken


def test_the_title_is_the_owners_before_a_summary_and_never_another_sessions():
    ours = {"type": "summary", "summary": "Ours", "leafUuid": "u"}
    theirs = {"type": "summary", "summary": "Theirs", "leafUuid": "elsewhere"}
    named = {"type": "custom-title", "customTitle": "Named", "sessionId": "s"}
    assert load(jsonl(ours, theirs, user("u", None)))[0][0].session_title == "Ours"
    assert load(jsonl(named, ours, user("u", None)))[0][0].session_title == "Named"


def test_an_edited_first_message_is_a_fork_at_the_start():
    assert shape(chat(said("u", ROOT, "human"), said("v", ROOT, "human"))) == "^>u ^>v"
    assert shape(gpt(u=node("root", "user", "a"), v=node("root", "user", "b"))) == "^>u ^>v"


def test_an_answer_regenerated_word_for_word_is_a_fork():
    export = gpt(
        u=node("root", "user", "Joke?"),
        h=node("u", "user", "SECRET", metadata={"is_visually_hidden_from_conversation": True}),
        a=node("h", "assistant", "No."),
        b=node("u", "assistant", "No."),
    )
    assert shape(export) == "^>u u>a u>b"


def test_an_old_export_without_parents_is_linear():
    old = [{"uuid": "u", "sender": "human", "text": "hi"}, {"sender": "assistant", "text": "yes"}]
    assert shape(chat(*old)) == "^>u u>message-2"


def test_a_conversation_saved_twice_gives_each_turn_once():
    longer = chat(*CHAT["chat_messages"], said("v", "a", "human"))
    assert shape(CHAT, longer) == shape(longer, CHAT) == shape([CHAT, longer]) == "^>u u>a a>v"


def test_ids_are_made_safe_and_stay_distinct():
    turns, _ = load(chat(said("../a", ROOT, "human"), said("..:a", ROOT, "human"), uuid="会話"))
    assert len({turn.key for turn in turns}) == 2
    assert all((turn.session + turn.id).replace("-", "").isalnum() for turn in turns)


def test_unknown_types_are_counted_in_one_warning():
    odd = [record("hologram", "h", "u"), record("hologram", "i", "h")]
    turns, (problem,) = load(
        jsonl(user("u", None), *odd, claude("a", "i", {"type": "x"}, text("a")))
    )
    assert turns[1].parent_id == "u"
    assert "hologram (2), x (1)" in problem.message


def test_a_cycle_is_broken_with_a_warning():
    turns, problems = load(jsonl(user("u", "a"), claude("a", "u")))
    assert (len(turns), [problem.code for problem in problems]) == (2, ["cycle"])


def test_a_deep_chain_written_backwards_comes_out_parents_first():
    records = [user(f"u{n}", f"u{n - 1}" if n else None) for n in range(5000)]
    turns, _ = load(jsonl(*reversed(records)))
    assert [turn.id for turn in turns] == [each["uuid"] for each in records]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp932"])
@pytest.mark.parametrize("indent", [None, 2])
def test_encodings_and_layouts_read_alike(encoding, indent):
    data = "\n\n".join(json.dumps(each, ensure_ascii=False, indent=indent) for each in TRANSCRIPT)
    turns, problems = load(data.replace("\n", "\r\n").encode(encoding))
    assert [turn.text for turn in turns] == ["潮はいつ？", "Looking. [public]\n\nAt noon."]
    assert ["Shift_JIS" in problem.message for problem in problems] == [True] * (
        encoding == "cp932"
    )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("start", ["\0\0", "日本"])
def test_utf16_with_no_bom_is_a_conversation_though_its_start_is_damaged(encoding, start):
    turns, _ = load(f"{start}\n{jsonl(user('u', None, 'When is high tide?'))}".encode(encoding))
    assert [turn.text for turn in turns] == ["When is high tide?"]


def test_a_pasted_export_is_read_through_its_fence_and_comment():
    assert shape(f"// saved in March\n```json\n{json.dumps([CHAT], indent=2)}\n```") == "^>u u>a"


def test_an_encoding_that_cannot_be_read_is_named():
    result = reading(jsonl(user("u", None, "きょうの満潮は何時でしょうか")).encode("euc_jp"))
    assert (result.entries, [problem.code for problem in result.problems]) == ((), ["encoding"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_a_transcript_cut_off_inside_a_character_keeps_its_whole_lines(encoding):
    data = jsonl(user("u", None, "潮はいつ？"), user("v", "u", "満潮"))
    turns, problems = load(data[: data.rindex("潮") + 1].encode(encoding)[:-1])
    assert [turn.text for turn in turns] == ["潮はいつ？"]
    assert [(p.code, p.line) for p in problems if "Shift_JIS" not in p.message] == [
        ("conversation-damaged", 2)
    ]


@pytest.mark.parametrize(
    ("late", "spoken", "cause"),
    [
        ("潮はいつ？".encode("cp932"), "潮はいつ？", "read as Shift_JIS"),
        ("潮はいつ".encode() + b"\xff", "潮はいつ\ufffd", "damaged"),
    ],
)
def test_bytes_that_are_not_utf8_are_noticed_far_into_a_file(late, spoken, cause):
    data = jsonl(user("u", None, "tide " * window.CHUNK), user("v", "u", "LATE")).encode()
    turns, (problem,) = load(data.replace(b"LATE", late))
    assert (turns[1].text, problem.code, problem.line) == (spoken, "encoding", 2)
    assert cause in problem.message


def test_nuls_inside_a_character_are_named():
    data = jsonl(user("u", None, "潮")).encode().replace(b"\xe6", b"\xe6\0\0")
    assert [problem.code for problem in reading(data).problems] == ["encoding"]


def test_a_long_utf8_file_padded_with_nuls_gives_no_warning():
    data = jsonl(user("u", None, "潮🙂" * window.CHUNK)) + "\0" * 9 + jsonl(claude("a", "u"))
    assert shape(data) == "^>u u>a"


def test_half_written_lines_are_skipped_and_named():
    half = jsonl(user("x", "u"))[:30]
    turns, problems = load(jsonl(user("u", None)) + half + "\n" + jsonl(claude("a", "u")) + half)
    assert [turn.id for turn in turns] == ["u", "a"]
    assert [(problem.severity, problem.line) for problem in problems] == [
        ("warning", 2),
        ("warning", 4),
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_truncated_export_keeps_its_whole_messages(indent):
    data = json.dumps([GPT, CHAT], indent=indent)
    turns, (problem,) = load(data[: data.rindex("noon")])
    assert [turn.key for turn in turns] == ["g/u", "g/k", "c/u"]
    assert problem.line == data.count("\n", 0, data.rindex("noon")) + 1


def test_a_large_export_is_streamed_from_its_file(tmp_path):
    chats = [
        chat(said("u", ROOT, "human", text("潮" * 9000 * n)), uuid=str(n)) for n in range(1, 9)
    ]
    path = tmp_path / "export.json"
    path.write_text(json.dumps(chats, indent=1))
    result = read(Source("content/export.json", str(path), "UTC", None))
    assert [len(turn.text) for turn in result.entries] == [9000 * n for n in range(1, 9)]
    assert '"uuid": "u"' in path.read_text().split("\n")[result.entries[-1].line - 1]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", jsonl(*TRANSCRIPT)),
        ("a.json", '{"mapping": {"red": 1}}'),
        ("a.json", "{broken"),
        ("a.jsonl", '{"step": 1, "loss": 0.5}\n'),
    ],
)
def test_other_files_are_left_alone(name, data):
    assert reading(data, name) is None


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.jsonl", ""), ("conversations.json", "[{"), ("a.json", '{"chat_messages": [{"te')],
)
def test_an_empty_or_ruined_conversation_is_never_left_for_an_attachment(name, data):
    assert [problem.severity for problem in reading(data, name).problems] == ["warning"]


def assert_sound(original, mangled):
    result = reading(mangled, "b.json")
    both = reading(original).entries + (result.entries if result else ())
    seen = set()
    for turn in merge(list(both))[0]:
        assert "SECRET" not in turn.text and turn.mark is Mark.NONE
        assert turn.parent_id in ("", START) or f"{turn.session}/{turn.parent_id}" in seen
        assert turn.key not in seen
        seen.add(turn.key)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


# No injected block: once its tag is mangled, nothing can tell it from typed text.
SAMPLES = st.sampled_from([[user("u", None), *TRANSCRIPT[1:]], [CHAT], [GPT]]).map(json.dumps)
JUNK = [None, True, 0, -1e300, 10**30, "", "a", "u", "t", "^", "\ud800", [], {}, [[]], {"type": []}]
SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@SEEDED
@given(SAMPLES, st.data())
def test_mangled_structure_never_crashes_or_speaks_a_secret(sample, data):
    value = json.loads(sample)
    for holder, key in data.draw(st.lists(st.sampled_from(list(slots(value))), max_size=4)):
        holder[key] = data.draw(st.sampled_from(JUNK))
    assert_sound(sample, value)
    with by_message():
        assert_sound(sample, value)


@SEEDED
@given(SAMPLES, st.integers(0, 1200), st.integers(0, 6) | st.just(2000), st.binary(max_size=4))
def test_mangled_bytes_never_crash_or_speak_a_secret(sample, start, length, junk):
    data = sample.encode()
    assert_sound(sample, data[:start] + junk + data[start + length :])
    with by_message():
        assert_sound(sample, data[:start] + junk + data[start + length :])


@contextmanager
def by_message():
    """Every conversation counts as too large to parse whole."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stream, "_LARGE", 0)
        patch.setattr(window, "CHUNK", 20)
        patch.setattr(window, "OVERLAP", 20)
        yield


@pytest.mark.parametrize("indent", [None, 1])
def test_a_conversation_read_by_message_equals_one_read_whole(indent, monkeypatch):
    data = json.dumps([GPT, CHAT, chat(uuid="empty")], indent=indent)
    whole = reading(data)
    assert [turn.key for turn in whole.entries] == ["g/u", "g/k", "c/u", "c/a"]
    shelved = []
    monkeypatch.setattr(stream, "shelved", lambda m: shelved.append(m) or values.shelved(m))
    with by_message():
        assert reading(data) == whole
    assert len(shelved) == len(GPT["mapping"]) + len(CHAT["chat_messages"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_wherever_a_large_conversation_breaks_off_the_rest_is_read_as_after_a_small_one(encoding):
    first, line = json.dumps(chat(said("u", ROOT, "human"), uuid="first")), json.dumps(CHAT)
    for end in range(line.index('{"uuid": "a"') - 1, len(line)):
        data = "\r\n".join([first, line[:end], json.dumps(GPT), ""]).encode(encoding)
        with by_message():
            turns, problems = load(data)
        assert [turn.key for turn in turns if turn.id != "a"] == ["first/u", "c/u", "g/u", "g/k"]
        assert [p.line for p in problems if p.code == "conversation-damaged"] == [2]


def quips(lines, warnings):
    said = [values.mapping(value.data) for value in lines]
    chain = [
        messages.Message(each["n"], each["on"], messages.Role.USER, 1, each["quip"].encode())
        for each in said
    ]
    return [messages.Conversation("q", "", "Parrot", "", chain)]


def banter(value, warnings):
    return quips([formats.Value(each, 1, {}) for each in value.data["banter"]], warnings)[0]


QUIPS = [{"n": "1", "on": "", "quip": "Hello"}, {"n": "2", "on": "1", "quip": "Again"}]


@pytest.mark.parametrize(
    ("made_up", "data"),
    [
        (formats.TranscriptFormat('quip":', quips), jsonl(*QUIPS)),
        (formats.ExportFormat('banter":', banter, "banter", "["), json.dumps({"banter": QUIPS})),
    ],
    ids=["transcript", "export"],
)
def test_a_new_format_is_one_entry_in_the_list(made_up, data, monkeypatch):
    assert reading(data) is None
    monkeypatch.setattr(conversations, "FORMATS", [*conversations.FORMATS, made_up])
    assert shape(data) == "^>1 1>2"
    with by_message():
        assert shape(data) == "^>1 1>2"
    turns, (problem,) = load(data[: data.index("Again")])
    assert ([turn.text for turn in turns], problem.code) == (["Hello"], "conversation-damaged")
    assert shape(jsonl(*TRANSCRIPT)) == "^>u u>a"
