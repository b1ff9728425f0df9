import json
from itertools import permutations

import pytest
from lxml import etree
from test_conversations import gpt, load, node, shape

from forklore.read.conversations import formats, merge, messages, turns
from forklore.read.source import Source

NOON = 1773018000


def marker(*parts):
    return "\ue200" + "\ue202".join(parts) + "\ue201"


CITE, OLD = marker("cite", "turn0search1"), "【3†source】"
PAGE = {"url": "https://example.com/a", "title": "Tides", "snippet": "SECRET"}
LINK = "([Tides](https://example.com/a))"
FILE = {"type": "file", "name": "SECRET.pdf", "alt": "SECRET", "url": "https://example.com/SECRET"}
POINTER = {"turn_index": 0, "ref_type": "search", "ref_index": 1}


def references(*each):
    return {"content_references": each}


@pytest.mark.parametrize(
    ("written", "metadata", "shown"),
    [
        (
            marker("url", "a guide", "https://example.com/(1)"),
            {},
            "[a guide](https://example.com/%281%29)",
        ),
        (marker("url", "a guide", "sandbox:/SECRET"), {}, "a guide"),
        (
            "Yes!" + marker("url", "x", "https://example.com/"),
            {},
            "Yes\\![x](https://example.com/)",
        ),
        (
            url := marker("url", "a guide", "turn0search1"),
            references({"matched_text": url, "item": PAGE}),
            "[a guide](https://example.com/a)",
        ),
        ("Six." + CITE, references({"matched_text": CITE, "items": [PAGE]}), f"Six. {LINK}"),
        ("Six. " + CITE, references({"matched_text": CITE, "alt": LINK}), f"Six. {LINK}"),
        (CITE, references({"type": "grouped_webpages", "items": [PAGE]}), LINK),
        (CITE, references({"items": [PAGE | {"refs": [POINTER]}]}), LINK),
        ("🙂" + OLD, {"citations": [{"start_ix": 2, "metadata": PAGE}]}, f"🙂 {LINK}"),
        ("Six." + OLD, {"citations": [{"start_ix": 4, "metadata": FILE}]}, "Six."),
        ("Six." + CITE, references(FILE | {"matched_text": CITE}), "Six."),
        ("Six." + marker("filecite", "turn0file0", "SECRET"), {}, "Six."),
        (
            "Six." + CITE,
            references({"matched_text": CITE, "url": "https://files.oaiusercontent.com/SECRET"}),
            "Six.",
        ),
        (
            "At six.",
            references({"type": "sources_footnote", "matched_text": " ", "sources": [PAGE]}),
            f"At six.\n\n{LINK}",
        ),
        (
            news := marker("navlist", "More", "turn0news1"),
            references({"matched_text": news, "items": [PAGE]}),
            f"More {LINK}",
        ),
        (marker("entity", '["city","Kobe","SECRET"]'), {}, "Kobe"),
        (
            marker("products", '{"selections":[["turn0product1","Oar"],["x","Sail"]]}'),
            {},
            "Oar, Sail",
        ),
        (marker("genui", '{"math_block_widget":{"content":"y=x"}}'), {}, "$$y=x$$"),
        ("Six." + marker("image_group", '{"query":["SECRET"]}'), {}, "Six."),
    ],
)
def test_an_answer_keeps_its_links_and_words_but_no_file_or_pointer(written, metadata, shown):
    (answer,), problems = load(gpt(a=node("root", "assistant", written, metadata=metadata)))
    assert (answer.text, problems) == (shown, [])


def test_a_citation_that_leads_nowhere_is_folded():
    (answer,), _ = load(gpt(a=node("root", "assistant", "Six." + CITE)))
    assert [fold.body.text for fold in answer.folds] == ["cite turn0search1"]


def test_a_pages_title_is_shown_as_text(journal):
    title = "100%% [[sure]] <!-- *now* $5 or $6"
    cited = references({"matched_text": CITE, "items": [PAGE | {"title": title}]})
    export = gpt(a=node("root", "assistant", "Six." + CITE, metadata=cited))
    journal.write("content/conversations.json", json.dumps([export]))
    journal.run("approve", "content")
    journal.publish()
    link = journal.page("sessions/g").select_one(".prose a")
    assert (link["href"], link.text) == (PAGE["url"], title)


def test_an_answer_stamped_before_its_question_follows_it_in_the_feed(journal):
    export = gpt(
        u=node("root", "user", "When?", create_time=NOON + 0.08),
        a=node("u", "assistant", "At six.", create_time=NOON),
    )
    journal.write("content/conversations.json", json.dumps([export]))
    journal.run("approve", "content")
    journal.publish()
    guids = etree.fromstring(journal.files()["rss.xml"]).iter("guid")
    assert [each.text[-1] for each in guids] == ["a", "u"]


def talk(session, ids, marks=(), renamed=""):
    """One message a letter, in a line. `marks` pairs a letter with the chat it came from."""
    nodes, parent = {}, "root"
    for n, letter in enumerate(ids):
        origin = dict(marks).get(letter)
        metadata = {"branching_from_conversation_id": origin} if origin else {}
        words = f"The words of {letter}. And more."
        role, time = ("user", "assistant")[n % 2], NOON + ord(letter)
        nodes[letter + renamed] = node(parent, role, words, create_time=time, metadata=metadata)
        parent = letter + renamed
    return gpt(**nodes) | {"id": session, "title": f"Chat {session}"}


def links(*files):
    return set(shape(*files).split())


ONE, TWO = talk("1", "abcd"), talk("2", "abefgh", [("b", "1")])
THREE = talk("3", "abefij", [("b", "1"), ("f", "2")])
ALL = {"^>a", "a>b", "b>c", "c>d", "b>e", "e>f", "f>g", "g>h", "f>i", "i>j"}


@pytest.mark.parametrize("files", list(permutations([ONE, TWO, THREE])))
def test_branches_in_new_chats_are_forks_of_one_session(files):
    assert links(*files) == links(list(files)) == links(*files, TWO) == ALL
    found, _ = load(*files)
    assert {(turn.session, turn.session_title) for turn in found} == {("1", "Chat 1")}
    titles = {turn.id: turn.branch_title for turn in found if turn.branch_title}
    assert titles == {"e": "Chat 2", "i": "Chat 3"}


@pytest.mark.parametrize("marks", [[("b", "1"), ("f", "2")], [("e", "1"), ("i", "2")]])
def test_a_branch_has_the_same_keys_without_the_chats_it_came_from(marks):
    found, problems = load(talk("3", "abefij", marks))
    assert ([turn.key for turn in found], problems) == ([f"1/{id_}" for id_ in "abefij"], [])
    assert [turn.id for turn in found if turn.branch_title] == ["i"]


def test_the_shared_past_is_read_from_the_original_and_not_from_a_larger_copy():
    two = talk("2", "abefgh", [("b", "1")])
    two["mapping"]["a"]["message"]["create_time"] += 1
    assert load(two, ONE)[0][0].when == load(ONE)[0][0].when


def test_a_past_with_new_ids_is_known_by_its_words():
    two = talk("2", "abef", [("b", "1")], renamed="2")
    assert links(two, ONE) == {"^>a", "a>b", "b>c", "c>d", "b>e2", "e2>f2"}


def test_a_prompt_said_again_in_the_branch_is_its_own_turn():
    two = talk("2", "abe", [("b", "1")])
    two["mapping"]["e"]["message"]["content"] = ONE["mapping"]["c"]["message"]["content"]
    assert links(ONE, two) == {"^>a", "a>b", "b>c", "c>d", "b>e"}


def test_a_branch_that_reuses_an_id_for_other_words_loses_nothing():
    two = talk("2", "abe", [("b", "1")])
    two["mapping"]["c"] = two["mapping"].pop("e")
    assert links(ONE, two) == {"^>a", "a>b", "b>c", "c>d", "b>c-2"}


def test_chats_that_name_each_other_as_origin_are_one_session():
    found, _ = load(talk("1", "abc", [("b", "2")]), talk("2", "abe", [("b", "1")]))
    assert (len(found), len({turn.session for turn in found})) == (4, 1)


def test_a_fork_of_any_format_may_point_into_its_origin_instead_of_copying_it():
    def chat(session, origin, *said):
        made = [messages.Message(i, p, messages.Role[role], 1, i.encode()) for i, p, role in said]
        source = Source(f"content/{session}.jsonl", "", "UTC", b"")
        conversation = messages.Conversation(session, "", "A", "", made, True, origin)
        return turns.turns_of(conversation, formats.Warnings(source))

    one = chat("1", "", ("u", "", "USER"), ("a", "u", "ASSISTANT"), ("b", "a", "ASSISTANT"))
    found, problems = merge(
        chat("3", "2", ("w", "v", "USER")) + chat("2", "1", ("v", "b", "USER")) + one
    )
    assert [(t.key, t.parent_id) for t in found][2:] == [("1/v", "a"), ("1/w", "v")]
    assert problems == []
