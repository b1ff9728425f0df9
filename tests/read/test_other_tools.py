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
