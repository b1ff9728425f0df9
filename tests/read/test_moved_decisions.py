"""Decisions that were made while a conversation was read another way."""

import json
import re
from copy import deepcopy

import pytest
from test_chatgpt import CITE, NOON, ONE, PAGE, TWO, references, talk
from test_claude_code import DELIVERIES, DONE, WORKING, done
from test_conversations import gpt, jsonl, node

from forklore import pipeline
from forklore.support.cache import open_cache


def export(journal, *chats):
    journal.write("content/conversations.json", json.dumps(chats))


def unmarked(chat):
    chat = deepcopy(chat)
    for each in chat["mapping"].values():
        (each["message"] or {}).pop("metadata", None)
    return chat


def decided(journal, *commands, two=TWO):
    """Decides on two chats while nothing says that one is a branch of the other."""
    export(journal, ONE, unmarked(two))
    for command in commands:
        assert journal.run(*command).exit_code == 0
    export(journal, ONE, two)


def public(journal):
    return "".join(sorted(key.partition("/")[2][0] for key in journal.listed("--public")))


def kept_back(journal):
    whys = ("withdrawn by the owner", "declined by the owner")
    return sorted(key for key, row in journal.listed().items() if row["why"] in whys)


def shown_as(journal):
    with open_cache(None, jobs=1) as cache:
        entries = pipeline.gather(journal.root, cache).journal.entries
    return {key: entry.shown_as for key, entry in entries.items() if entry.shown_as}


@pytest.mark.parametrize("ids", ["", "2"])
def test_approvals_in_a_branched_chat_hold_before_and_after_the_next_decision(journal, ids):
    two = talk("2", "abefgh", [("b", "1")], renamed=ids)
    decided(journal, ("approve", "1/a", *(f"2/{id_}{ids}" for id_ in "abe")), two=two)
    former = {"1/a": ("1/a", f"2/a{ids}"), "1/b": (f"2/b{ids}",), f"1/e{ids}": (f"2/e{ids}",)}
    assert (public(journal), shown_as(journal)) == ("abe", former)
    journal.run("approve", "1/c")
    assert (public(journal), shown_as(journal)) == ("abce", former)
    journal.run("withdraw", "1/b")
    assert public(journal) == "ace"


@pytest.mark.parametrize("refusal", ["withdraw", "decline"])
@pytest.mark.parametrize(("yes", "no"), [("1/a", "2/a"), ("2/a", "1/a")])
def test_keeping_back_either_copy_wins_until_the_turn_is_approved_again(journal, refusal, yes, no):
    decided(journal, (refusal, no), (refusal, "2/e"), ("approve", yes))
    assert public(journal) == ""
    journal.run("approve", "1/b")
    assert (public(journal), kept_back(journal)) == ("b", ["1/a", "1/e"])
    journal.run("approve", "1/a", "1/e")
    assert (public(journal), kept_back(journal)) == ("abe", [])


@pytest.mark.parametrize("ids", ["", "2"])
def test_a_chat_that_has_joined_another_keeps_its_addresses_and_feed_ids(journal, ids):
    def feed_ids():
        return sorted(re.findall("<id>(.*#.*)</id>", journal.files()["feed.xml"].decode()))

    two = talk("2", "abefgh", [("b", "1")], renamed=ids)
    export(journal, ONE, unmarked(two))
    journal.run("approve", "session:2")
    journal.publish()
    before, known = journal.files(), feed_ids()
    export(journal, ONE, two)
    journal.publish()
    assert feed_ids() == known and len(known) > 1
    assert {name for name in before if name.startswith("sessions/")} <= journal.files().keys()
    assert "sessions/1/a/" in journal.files()["sessions/2/index.html"].decode()


def test_private_chats_change_no_old_address_or_feed_id(journal):
    two = talk("2", "abef", [("b", "1")], renamed="2")
    decided(journal, ("approve", "session:2"), two=two)
    journal.publish()
    before = journal.files()
    export(journal, talk("1", "abkl"), two, talk("3", "abij", [("b", "1")], renamed="3"))
    journal.publish()
    assert journal.files() == before and "sessions/2/index.html" in before


def test_an_approval_holds_where_a_fork_gave_its_past_new_times(journal):
    two = deepcopy(TWO)
    for id_ in "ab":
        two["mapping"][id_]["message"]["create_time"] += 2
    decided(journal, ("approve", "session:2"), two=two)
    assert public(journal) == "abefgh"
    journal.run("approve", "1/c")
    assert public(journal) == "abcefgh"


@pytest.mark.parametrize("ids", ["", "2"])
@pytest.mark.parametrize("target", ["content/b/two.json", "content/b", "session:2"])
def test_a_branched_chats_file_or_session_stands_for_its_past_too(journal, target, ids):
    export(journal, ONE)
    journal.write("content/b/two.json", json.dumps([talk("2", "abef", [("b", "1")], renamed=ids)]))
    journal.run("approve", target)
    assert public(journal) == "abef"
    journal.run("approve", "content")
    journal.run("withdraw", target)
    assert public(journal) == "cd"
    journal.run("approve", f"2/a{ids}")
    assert public(journal) == "acd"


@pytest.mark.parametrize("target", ["session:2", "2/b"])
def test_a_copy_that_stops_short_withdraws_the_whole_turn_and_does_not_approve_it(journal, target):
    two = deepcopy(TWO)
    two["mapping"]["b"]["message"]["content"]["parts"] = ["The words of b."]
    export(journal, ONE, two)
    assert "goes on in" in journal.run("approve", target).output and "b" not in public(journal)
    journal.run("approve", "1/b")
    journal.run("withdraw", target)
    assert "1/b" in kept_back(journal)


RELEASED = """\
# The owner's decisions, written by `forklore approve` and `forklore withdraw`.
version: 1
entries:

  "2/e":
    approved: |
      key: 2/e
      kind: turn
      date: 2026-03-09T01:01:41+00:00
      author: User
      session: 2

      The words of e. And more.

  "2/f":
    withdrawn: "a527f788f2d066dc8e502c1b8a593eab"
"""


def test_decisions_that_the_release_wrote_on_a_branched_chat_hold(journal):
    export(journal, ONE, TWO)
    journal.write("site/approvals.yaml", RELEASED)
    assert (public(journal), kept_back(journal), journal.problems()) == ("e", ["1/f"], [])
    journal.run("decline", "1/a")
    assert (public(journal), kept_back(journal)) == ("e", ["1/a", "1/f"])


def test_a_cut_in_either_copy_holds_and_can_be_restored(journal):
    cuts = [("cut", key, "And more.") for key in ("2/a", "2/e")]
    decided(journal, *cuts, ("approve", "1/a", "2/a", "2/e"))
    journal.publish()
    assert public(journal) == "ae" and "And more" not in journal.everything()
    assert journal.run("cut", "--restore", "1/e", "And more.").exit_code == 0
    journal.publish()
    assert public(journal) == "ae" and "And more" in journal.everything()


def test_an_approved_section_of_a_branched_chats_answer_stays_the_only_one(journal):
    two = deepcopy(TWO)
    two["mapping"]["f"]["message"]["content"]["parts"] = ["## Tide\n\nSix.\n\n## Key\n\nSECRET"]
    decided(journal, ("approve", "2/f#tide"), two=two)
    journal.publish()
    assert public(journal) == "f" and "SECRET" not in journal.everything()


def test_adding_a_private_branch_or_origin_changes_no_public_byte(journal):
    export(journal, TWO)
    journal.run("approve", "content")
    journal.publish()
    before = journal.files()
    export(journal, ONE, TWO, talk("3", "abefij", [("b", "1"), ("f", "2")]))
    journal.publish()
    assert journal.files() == before and shown_as(journal) == {}


def test_an_answer_approved_at_its_own_time_stays_approved_after_its_question(journal):
    answer = node("u", "assistant", "At six.", create_time=NOON)
    export(journal, gpt(u=node("root", "user", "When?", create_time=NOON - 1), a=answer))
    journal.run("approve", "g/a")
    export(journal, gpt(u=node("root", "user", "When?", create_time=NOON + 1), a=answer))
    assert public(journal) == "a"


def test_a_private_questions_time_is_not_the_public_answers(journal):
    answer = node("u", "assistant", "At six.", create_time=NOON)
    sites = []
    for asked in (NOON - 1, NOON + 3600):
        export(journal, gpt(u=node("root", "user", "When?", create_time=asked), a=answer))
        journal.run("approve", "g/a")
        journal.publish()
        sites.append(journal.files())
    assert sites[0] == sites[1] and "At six." in journal.everything()


def test_an_approval_without_links_does_not_publish_them(journal):
    export(journal, gpt(a=node("root", "assistant", "Six." + CITE)))
    journal.run("approve", "g/a")
    cited = references({"matched_text": CITE, "items": [PAGE]})
    export(journal, gpt(a=node("root", "assistant", "Six." + CITE, metadata=cited)))
    edited = json.loads(journal.run("status", "--json").stdout)["edited"]
    assert (public(journal), [each["key"] for each in edited]) == ("", ["g/a"])


@pytest.mark.parametrize("refusal", ["withdraw", "decline"])
def test_a_reply_that_was_kept_back_whole_is_kept_back_in_both_parts(journal, refusal):
    journal.write("content/s.jsonl", jsonl(*WORKING, DONE, done()))
    journal.run(refusal, "s/a")
    journal.write("content/s.jsonl", jsonl(*WORKING, *DELIVERIES["both"]))
    assert kept_back(journal) == ["s/a", "s/b"]
    journal.run("approve", "s/b")
    assert (public(journal), kept_back(journal)) == ("b", ["s/a"])
