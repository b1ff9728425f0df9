"""Front matter and memory files that other tools write."""

import pytest

TOML = """+++
title = "Rain"
date = 2026-03-01
tags = ["a"]
{}
[extra]
client = "Heron"
+++
It rained."""
MEMORY = """# Session: 2026-02-16 10:25:15 UTC

- **Session Key**: agent:main:chat:direct:5550009876
- **Source**: chat

## Conversation Summary

user: Is it raining?
assistant: A little.
Take a coat.
"""


def test_toml_is_front_matter_and_its_unknown_keys_are_never_published(journal):
    journal.write("content/a.md", TOML.format(""))
    journal.run("approve", "a")
    journal.publish()
    page = journal.page("a")
    assert (page.h1.text, page.time.text, page.select_one(".tags").text) == (
        "Rain",
        "2026-03-01",
        "a",
    )
    assert page.select_one(".prose").text.strip() == "It rained."
    assert "Heron" not in journal.everything()


@pytest.mark.parametrize("text", [TOML.format("public = true"), "public:: true\n\n- Walked"])
def test_a_public_mark_outside_yaml_counts_only_with_a_dialect(journal, text):
    journal.write("content/a.md", text)
    result = journal.publish()
    assert result.published == 0 and [p.code for p in result.problems] == ["near-mark"]
    journal.write("site/site.yaml", "dialect: plain")
    assert journal.publish().published == 1 and "::" not in journal.page("a").main.text


@pytest.mark.parametrize("text", [TOML.format("draft = true"), "private:: true\n\nText."])
def test_a_private_one_always_counts(journal, text):
    journal.write("content/a.md", text)
    assert journal.run("approve", "a").exit_code == 1 and journal.publish().published == 0


def test_broken_toml_names_its_line_and_cannot_be_approved(journal):
    journal.write("content/a.md", TOML.format("draft = yes"))
    assert [p.line for p in journal.problems("front-matter")] == [5]
    journal.run("approve", "a")
    assert journal.build(keep_going=True).published == 0


def test_an_openclaw_memory_has_its_time_and_turns_and_keeps_its_key_private(journal):
    journal.write("site/site.yaml", "timezone: Asia/Tokyo")
    journal.write("content/memory/2026-02-16-1025.md", MEMORY)
    journal.write("content/memory/2026-02-17-0905.md", "Only a note.")
    journal.run("approve", "content")
    journal.publish()
    page = journal.page("memory/2026-02-16-1025")
    assert page.time["datetime"] == "2026-02-16T19:25:15+09:00"
    turns = [turn.text.split("\n", 1) for turn in page.select(".turn")]
    assert [(who, said.strip()) for who, said in turns] == [
        ("user", "Is it raining?"),
        ("assistant", "A little.\nTake a coat."),
    ]
    assert journal.page("memory/2026-02-17-0905").time.text == "2026-02-17 09:05"
    assert "5550009876" not in journal.everything()


ADDED = [
    'Sender (untrusted metadata):\n```json\n{"id": "Quokka %% </private>"}\n```\n\n',
    "Replied message (untrusted, for context):\n```json\nQuokka\n```\n",
    "[Startup context loaded by runtime]\nQuokka.\n\n",
    "[Untrusted daily memory: a.md]\nBEGIN_QUOTED_NOTES\n```\nQuokka\n```\nEND_QUOTED_NOTES\n",
    "[Telegram Quokka id:555 2026-02-16] ",
]


@pytest.mark.parametrize("added", [*ADDED, "".join(ADDED[:4]).replace("\n", " \n")])
def test_what_the_runtime_adds_to_a_turn_is_private(journal, added):
    text = MEMORY.replace("user: ", f"user: {added}").replace("A little", "[[reply_to_current]] No")
    later = "\n# Session: 2026-02-16 12:00\n\n- **Session Key**: agent:main:Quokka\n\n[[gone]]"
    journal.write("content/2026-02-16.md", text + later)
    journal.run("approve", "content")
    (problem,) = journal.problems()
    journal.build()
    assert (problem.code, problem.line) == ("link", (text + later).count("\n") + 1)
    asked, answered = (turn.text.split() for turn in journal.page("2026-02-16").select(".turn"))
    assert asked == ["user", "Is", "it", "raining?"] and answered[:2] == ["assistant", "No."]
    assert "Quokka" not in journal.everything() and "Quokka" in journal.everything("review")


@pytest.mark.parametrize(
    "comment",
    ["{::comment}Pike{:/}", "{::comment}Pike{:/comment}", "#+BEGIN_COMMENT\nPike\n#+END_COMMENT"],
)
def test_other_tools_comments_are_passages(journal, comment):
    assert journal.body(f"One.\n\n{comment}\n\nTwo.").text.split() == ["One.", "Two."]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_hugos_json_is_front_matter(journal, gap):
    journal.write("site/site.yaml", "dialect: hugo")
    pairs = '"title": "Rain",', '"publishDate": "2026-03-01",', '"x": {"client": "Heron"},'
    journal.write("content/a.md", gap.join(("{", *pairs, '"public": true', "}\nWet.")))
    journal.publish()
    page = journal.page("a")
    assert (page.h1.text, page.time.text) == ("Rain", "2026-03-01")
    assert "Heron" not in journal.everything()


@pytest.mark.parametrize(
    ("dialect", "front", "held"),
    [
        ("hugo", {"expiryDate": "2021-01-01"}, True),
        ("hugo", {"date": "2020-01-01", "publishDate": "2099-01-01"}, True),
        ("hugo", {"date": "2020-01-01", "publishDate": "2020-01-01T09:00:00Z"}, False),
        ("jekyll", {"redirect_to": "/b/"}, True),
        ("plain", {"expiryDate": "2021-01-01"}, False),
    ],
)
def test_a_page_that_the_old_site_may_not_have_shown_is_held(journal, dialect, front, held):
    journal.write("site/site.yaml", f"dialect: {dialect}")
    journal.note("a", **front)
    assert [p.code for p in journal.publish().problems] == ["doubt"] * held
    assert ("a/index.html" in journal.files()) != held


def test_a_scheduled_post_is_approved_only_by_its_key(journal):
    journal.write("site/site.yaml", "dialect: jekyll")
    journal.note("posts/2099-01-01-a", visibility=None)
    assert "in the future" in journal.run("approve", "posts").output
    assert journal.publish().published == 0
    journal.run("approve", "posts/2099-01-01-a")
    assert journal.publish().published == 1


def test_a_link_in_a_property_stands_for_its_words(journal):
    journal.write("site/site.yaml", "dialect: obsidian")
    front = {"author": '"[[Quokka/Ann Lee]]"', "categories": '["[[Quokka/therapy|Life]]"]'}
    journal.note("a", **front)
    journal.publish()
    assert {"authors/ann-lee/index.html", "categories/life/index.html"} <= journal.files().keys()
    assert "quokka" not in journal.everything().lower()
