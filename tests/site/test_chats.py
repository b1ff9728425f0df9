import pytest


def turns(journal, text):
    found = journal.body(text, kind="chat").select(".turn")
    return [tuple(" ".join(turn.get_text(" ").split()).split(" ", 1)) for turn in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ユーザー: やあ\nクロード：どうも", [("ユーザー", "やあ"), ("クロード", "どうも")]),
        (
            "**User:** Hi\n\n**Claude**:\nHello\n\nAgain",
            [("User", "Hi"), ("Claude", "Hello Again")],
        ),
        ("**User:** Hi\n**Model:** Hello", [("User", "Hi"), ("Model", "Hello")]),
        ("Ann: Hi\nBo: Yes\nNote: this", [("Ann", "Hi"), ("Bo", "Yes Note: this")]),
        ("User: Hi\nAI: So\n```\nUser: no\n```", [("User", "Hi"), ("AI", "So User: no")]),
        ("User: Hi\n<!--\nAnn: hush\n-->\nAI: So", [("User", "Hi"), ("AI", "So")]),
    ],
)
def test_speaker_lines_become_turns(journal, text, expected):
    assert turns(journal, text) == expected


def test_only_chats_have_turns(journal):
    assert not journal.body("User: Hi\nClaude: Hello").select(".turn")


@pytest.mark.parametrize("written", ["chats/one#2", "one.md#turn-2", "[[chats/one#2]]", "one #2"])
def test_a_chat_links_to_the_turn_it_forked_from(journal, written):
    journal.note("chats/one", "User: Tea?\nAI: Yes.\nUser: Green?")
    journal.note("chats/two", "User: Black?\nAI: Gladly.", forked_from=written)
    journal.publish()
    assert journal.page("chats/two").select('a[href$="one/index.html#turn-2"]')
    compared = journal.page("chats/two/fork").get_text()
    assert "Green?" in compared
    assert "Black?" in compared


def test_a_private_origin_looks_like_a_missing_one(journal):
    journal.note("chats/two", "User: Black?\nAI: Gladly.", forked_from="chats/one#2")
    journal.publish()
    before = journal.files()
    journal.note("chats/one", "User: Tea?\nAI: Yes.", visibility=None)
    assert [p.code for p in journal.publish().problems] == ["link"]
    assert journal.files() == before
