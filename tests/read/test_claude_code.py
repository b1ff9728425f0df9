import pytest
from test_conversations import (
    CALL,
    RESULT,
    at,
    claude,
    folded,
    jsonl,
    load,
    record,
    shape,
    text,
    user,
)

from forklore.model import instant

REJECTED = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was "
    "a file edit, the new_string was NOT written to the file). To tell you how to proceed, the "
    "user said:\n"
)
NOTICE = "<task-notification>\n<summary>SECRET</summary>\n</task-notification>"
TAIL = "\nRead the output file to retrieve the result: /tmp/SECRET"
WORKING = [
    user("u", None, "Paint it.", timestamp=at(1)),
    claude("a", "u", text("Looking."), CALL, timestamp=at(3)),
]
DONE = user("t", "a", [RESULT], timestamp=at(4))
TOLD = ["Paint it.", "Looking.", "Green.", "Done."]
UNTOLD = ["Paint it.", "Looking.\n\nDone."]


def queue(operation, content=None, **more):
    named = {"content": content} if content else {}
    return {"type": "queue-operation", "operation": operation, "timestamp": at(2), **named, **more}


def attached(prompt, uuid="q", parent="t", **more):
    return record(
        "attachment", uuid, parent, attachment={"type": "queued_command", "prompt": prompt, **more}
    )


def done(parent="t"):
    return claude("b", parent, text("Done."), timestamp=at(5))


def spoken(*records):
    """The texts of a conversation, which must be one strand in the order of time."""
    turns, problems = load(jsonl(*records))
    assert problems == []
    assert [turn.parent_id for turn in turns] == ["^", *(turn.id for turn in turns[:-1])]
    assert turns == sorted(turns, key=lambda turn: instant(turn.when))
    return [turn.text for turn in turns]


ENQUEUE, REMOVE = queue("enqueue", "Green."), queue("remove", "Green.")
DELIVERIES = {
    "queue alone": [ENQUEUE, DONE, REMOVE, done()],
    "unnamed": [ENQUEUE, DONE, queue("remove"), done()],
    "absorbed": [ENQUEUE, DONE, queue("remove", "Green.", reason="absorbed_mid_turn"), done()],
    "removed before the result": [ENQUEUE, REMOVE, DONE, done()],
    "attachment alone": [DONE, attached([text("Green.")]), done("q")],
    "both": [ENQUEUE, DONE, REMOVE, attached("Green."), done("q")],
    "attachment first": [ENQUEUE, DONE, attached("Green."), REMOVE, done("q")],
    "attachment aside": [ENQUEUE, DONE, REMOVE, attached("Green."), done()],
    "prompt": [ENQUEUE, DONE, queue("dequeue"), user("v", "t", "Green."), done("v")],
    "removed, then a prompt": [ENQUEUE, DONE, REMOVE, user("v", "t", "Green."), done("v")],
    "dequeued alone": [ENQUEUE, DONE, queue("dequeue"), done()],
    "edited": [queue("enqueue", "Red."), queue("popAll"), ENQUEUE, DONE, queue("remove"), done()],
    "behind a notice": [queue("enqueue", NOTICE), ENQUEUE, DONE, *[queue("remove")] * 2, done()],
    "past a command": [
        ENQUEUE,
        DONE,
        user("x", "t", "<bash-input>ls</bash-input>"),
        REMOVE,
        done(),
    ],
}


@pytest.mark.parametrize("delivery", DELIVERIES)
def test_a_message_typed_in_mid_reply_is_one_turn_whose_key_stays_as_the_file_grows(delivery):
    records = [*WORKING, *DELIVERIES[delivery]]
    assert spoken(*records) == TOLD
    final = {turn.key: turn for turn in load(jsonl(*records))[0]}
    assert [turn.human for turn in final.values()] == [True, False, True, False]
    assert final["s/a"].text == "Looking."
    for end in range(2, len(records)):
        assert {turn.key for turn in load(jsonl(*records[:end]))[0]} <= final.keys()


def test_the_same_words_queued_twice_are_two_turns():
    records = [*WORKING, ENQUEUE, ENQUEUE, DONE, REMOVE, REMOVE, done()]
    assert spoken(*records) == ["Paint it.", "Looking.", "Green.", "Green.", "Done."]


def test_a_message_left_in_the_queue_by_a_crash_does_not_take_a_later_ones_place():
    later = [queue("enqueue", "Paint it."), queue("dequeue"), *WORKING]
    assert spoken(queue("enqueue", "Lost."), *later, *DELIVERIES["unnamed"]) == TOLD


def test_nor_does_it_when_the_next_prompt_was_not_queued():
    earlier = [user("o", None, "Hello.", timestamp=at(0)), queue("enqueue", "Lost.")]
    records = [*earlier, WORKING[0] | {"parentUuid": "o"}, WORKING[1], *DELIVERIES["unnamed"]]
    assert spoken(*records) == ["Hello.", *TOLD]
    assert "Lost." in folded(load(jsonl(*records))[0][0])


@pytest.mark.parametrize(
    "words",
    [
        "/tmp is full",
        "/tmpが一杯です",
        "<my-button> is red",
        "Read the output file to retrieve the totals.",
        "Why?\n```\n<system-reminder>a</system-reminder>\n```",
        "```\n<task-notification>\n```\nWhy?",
    ],
)
def test_words_that_only_look_like_the_harnesss_are_the_users(words):
    queued = [queue("enqueue", words), DONE, queue("remove"), done()]
    assert spoken(user("u", None, words, timestamp=at(1)), WORKING[1], *queued)[::2] == [words] * 2


@pytest.mark.parametrize(
    "words",
    [
        "```\nHi\n<system-reminder>\nSECRET\n```\nSECRET</system-reminder>",
        "```\nHi\n<ide_selection>SECRET</ide_selection>\n<system-reminder>\n```\n</system-reminder>",
        "<ide_selection>\n```\nSECRET</ide_selection>\nHi\n```",
    ],
)
def test_a_fence_that_was_left_open_hides_nothing_that_the_harness_added(words):
    [said] = spoken(user("u", None, words))
    assert "Hi" in said and "SECRET" not in said


def test_what_is_typed_with_an_interruption_is_a_turn():
    said = user("v", "a", [text("[Request interrupted by user]"), text("Green.")], timestamp=at(4))
    assert spoken(*WORKING, said, done("v")) == TOLD


@pytest.mark.parametrize(
    "after",
    [[queue("popAll", "Green.")], [queue("popAll")], [REMOVE | {"reason": "pulled_back"}], []],
)
def test_a_message_that_the_agent_never_read_is_only_folded(after):
    records = [*WORKING, ENQUEUE, *after, DONE, done()]
    assert spoken(*records) == UNTOLD
    assert "Green." in folded(load(jsonl(*records))[0][1])


def test_a_reply_that_had_said_nothing_keeps_its_key_after_the_queued_message():
    records = [WORKING[0], claude("a", "u", CALL, timestamp=at(1)), *DELIVERIES["queue alone"]]
    assert spoken(*records) == ["Paint it.", "Green.", "Done."]
    assert load(jsonl(*records))[0][2].key == "s/a"


@pytest.mark.parametrize("first", [[text("Looking."), CALL], [CALL]])
@pytest.mark.parametrize("delivery", ["queue alone", "both"])
def test_a_replay_without_the_queue_neither_repeats_a_queued_message_nor_forks(first, delivery):
    records = [WORKING[0], claude("a", "u", *first, timestamp=at(3)), *DELIVERIES[delivery]]
    more = [user(f"v{n}", f"v{n - 1}" if n else "b", timestamp=at(9)) for n in range(3)]
    replay = jsonl(*(each for each in records if "uuid" in each), *more, sessionId="z")
    for files in ([jsonl(*records), replay], [replay, jsonl(*records)]):
        assert shape(*files) == shape(jsonl(*records, *more))


@pytest.mark.parametrize(
    "rest",
    [
        [queue("enqueue", NOTICE + TAIL), queue("remove", NOTICE + TAIL)],
        [queue("enqueue", "/model SECRET"), queue("remove")],
        [
            queue("enqueue", "<cross-session-message>SECRET</cross-session-message>"),
            queue("remove"),
        ],
        [attached(NOTICE + "\nSECRET")],
        [attached("SECRET", commandMode="task-notification")],
        [queue("enqueue", "SECRET"), queue("remove"), attached("SECRET", origin={"kind": "peer"})],
    ],
)
def test_what_else_goes_through_the_queue_is_no_turn_and_cuts_no_reply(rest):
    assert spoken(*WORKING, DONE, *rest, done()) == UNTOLD


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (NOTICE + TAIL, []),
        (f"<system-reminder>a</system-reminder>\n{NOTICE}\n{NOTICE}\nSECRET", []),
        ([text(NOTICE), text(TAIL)], []),
        (f"Why this?\n{NOTICE}{TAIL}", ["Why this?"]),
        (f"Why this?\n{NOTICE}{TAIL.replace('result', 'full log')}", ["Why this?"]),
    ],
)
def test_a_background_tasks_notice_is_folded_with_its_last_lines(content, said):
    records = [*WORKING, user("n", "a", content), done("n")]
    assert spoken(*records) == ["Paint it.", "Looking.", *said, "Done."]
    assert "SECRET" in " ".join(map(folded, load(jsonl(*records))[0]))


def answered(tool, content, *beside, error=None, **more):
    call = {"type": "tool_use", "id": "c", "name": tool, "input": {"question": "SECRET?"}}
    result = {"type": "tool_result", "tool_use_id": "c", "content": content, "is_error": error}
    reply = claude("a", "u", text("Looking."), call)
    return spoken(WORKING[0], reply, user("t", "a", [result, *beside], **more), done())


ANSWERS = 'User has answered your questions: "SECRET?"="Green.". You can now continue.'
CHOSEN = {"questions": [], "answers": {"SECRET?": "Green."}}


@pytest.mark.parametrize(
    "tail",
    [
        "",
        "\n\n<system-reminder>SECRET</system-reminder>",
        "\n\nNote: The user's next message may contain a correction or preference. SECRET",
    ],
)
def test_the_reason_for_a_rejection_is_the_users_turn(tail):
    assert answered("ExitPlanMode", REJECTED + "Green." + tail, error=True) == TOLD


def test_answers_to_the_agents_questions_are_the_users_turn():
    assert answered("AskUserQuestion", "SECRET", toolUseResult=CHOSEN) == TOLD
    assert answered("AskUserQuestion", ANSWERS) == TOLD
    two = ANSWERS.replace('"Green."', '"Say "a", "b"", "Is "SECRET" so?"="No."')
    assert answered("AskUserQuestion", two)[2] == 'Say "a", "b"\n\nNo.'
    noted = {
        "answers": {"Q": "(notes only)"},
        "annotations": {"Q": {"notes": "Green.", "preview": "X"}},
    }
    assert answered("AskUserQuestion", "", toolUseResult=noted) == TOLD
    assert answered("ExitPlanMode", "User has approved your plan. SECRET", text("Green.")) == TOLD


def test_a_tool_that_quotes_the_user_is_not_the_user():
    assert answered("Read", REJECTED + "SECRET") == UNTOLD
    assert answered("Bash", "Exit code 1\n" + REJECTED + "SECRET", error=True) == UNTOLD
    assert (
        answered("Task", REJECTED + "SECRET", error=True, toolUseResult={"status": "x"}) == UNTOLD
    )
    assert answered("Task", ANSWERS, text("SECRET"), toolUseResult=CHOSEN) == UNTOLD
    canned = REJECTED + "The user wants to clarify these questions. SECRET"
    assert answered("AskUserQuestion", canned, error=True) == UNTOLD


@pytest.mark.parametrize("compacts", [False, True])
def test_a_progress_record_with_no_written_parent_breaks_no_strand_and_moves_no_key(compacts):
    boundary = record("system", "k", None, subtype="compact_boundary", logicalParentUuid="p")
    rest = [boundary, done("k")] if compacts else [user("t", "p", [RESULT]), done()]
    data = jsonl(*WORKING, record("progress", "p", "never"), *rest)
    assert shape(data) == "^>u u>a a>b"
    assert [turn.began_branch for turn in load(data)[0]] == [False, False, True]


def test_a_turn_that_mending_moves_to_the_first_session_knows_its_old_key():
    later = jsonl(user("v", "a"), record("progress", "p", "never"), done("p"), sessionId="z")
    turns, _ = load(jsonl(*WORKING) + later)
    assert {turn.key: turn.former_keys for turn in turns[2:]} == {"s/v": (), "s/b": ("z/b",)}


def test_a_file_that_starts_with_a_hook_begins_or_continues_its_conversation():
    hook = record("system", "h", "a", subtype="stop_hook_summary")
    data = jsonl(hook, user("v", "h", timestamp=at(9)), sessionId="z")
    assert shape(data) == "^>v"
    assert shape(jsonl(*WORKING), data) == "^>u u>a a>v"


def test_a_record_that_is_its_own_parent_is_named_and_hangs_nothing():
    _, problems = load(jsonl(claude("a", "a"), claude("b", "a", response="a")))
    assert [problem.code for problem in problems] == ["cycle"]


def test_bookkeeping_gives_no_warning():
    kinds = ("bridge-session", "relocated", "frame-link", "atis-latch")
    assert shape(jsonl(*({"type": kind} for kind in kinds), *WORKING)) == "^>u u>a"


@pytest.mark.parametrize(
    "before",
    [
        lambda uuid: [],
        lambda uuid: [record("progress", uuid, None)],
        lambda uuid: [record("attachment", uuid, None, attachment={"type": "hook_success"})],
        lambda uuid: [user(uuid, None, f"<command-name>/{uuid}</command-name>")],
    ],
)
@pytest.mark.parametrize("second", ["h", "i"])
def test_a_rewritten_first_prompt_is_a_fork_at_the_start(before, second):
    first = [*before("h"), user("u", "h" if before("h") else None), claude("a", "u")]
    again = [*before(second), user("v", second if before("h") else None)]
    assert shape(jsonl(*first, *again)) == "^>u u>a ^>v"
    assert shape(jsonl(*first), jsonl(*first, *again)) == "^>u u>a ^>v"


@pytest.mark.parametrize("title", ["Shed", ""])
def test_a_branchs_name_titles_its_own_first_turn_and_not_the_original(title):
    original = jsonl(*WORKING, user("v", "a"), {"type": "custom-title", "customTitle": title})
    past = jsonl(*WORKING, sessionId="z", forkedFrom={"sessionId": "s"})
    name = {"type": "custom-title", "customTitle": "Blue"}
    branch = past + jsonl(name, user("w", "a"), claude("x", "w"), sessionId="z")
    for files in ([original, branch], [branch, original]):
        turns, _ = load(*files)
        assert {(turn.session, turn.session_title) for turn in turns} == {("s", title)}
        assert {turn.id: turn.branch_title for turn in turns if turn.branch_title} == {"w": "Blue"}
