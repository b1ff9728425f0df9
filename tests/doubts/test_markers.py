"""Which words, in which places, hold an entry."""

import re

import pytest
from conftest import PUBLIC
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from forklore.doubts.text import markers
from forklore.gate.approvals import Approvals
from forklore.gate.verdicts import judge
from forklore.problems import errors
from forklore.read.claims import _read
from forklore.read.source import Source

WORDS = [
    *("private", "secret", "internal", "hidden", "draft", "confidential", "unlisted", "thinking"),
    *("scratchpad", "do not publish", "off the record", "not for publication", "private note"),
    *("privte", "pirvate", "secert", "hiden", "confidental", "interal", "do not pubish"),
    *(
        "非公開",
        "内緒",
        "下書き",
        "秘密",
        "オフレコ",
        "社外秘",
        "公開禁止",
        "非公開メモ",
        "ないしょ",
    ),
]
CASES = [str, str.upper, str.title, str.capitalize]
BRACKETS = ["[]", "()", "{}", "<>", "【】", "（）", "［］", "〔〕", "《》", "「」", "＜＞"]
# W is the word, N the same as a name without spaces, and @ the text that must not get out.
IN_TEXT = [
    *(f"{a}W{b} @" for a, b in BRACKETS),
    *(f"We met. {a}W{b} @" for a, b in BRACKETS),
    *(f"@ {a}W{b}" for a, b in BRACKETS),
    *(f"## Notes {a}W{b}\n@" for a, b in BRACKETS),
    *(
        "[W]\n@\n[/W]",
        "[[W]] @",
        "{{W}} @",
        "\\[W\\] @",
        "(W: @)",
        "[W - @]",
        "- [W] @",
        "**[W]** @",
    ),
    *("<N>@</N>", "<N>\n@\n</N>", '<N reason="x">@</N>', "<N_stuff>@</N_stuff>", "&lt;N&gt;@"),
    *('<div class="N">@</div>', "<details><summary>W</summary>\n\n@\n\n</details>"),
    *("::: N\n@\n:::", ":::details W\n@\n:::", "!!! N\n    @", "> [!N]\n> @", "> [!NOTE] W\n> @"),
    *("```N\n@\n```", "~~~ N\n@\n~~~", "```ad-N\n@\n```", "{% N %}@{% endN %}", "{{< N >}}@"),
    *("W: @", "W：@", "**W:** @", "**W**: @", "**W** @", "- W: @", "> W: @", "1. W: @", "W — @"),
    *("We met. W: @", "⚠️ W: @", "// W: @", "W\n@", "--- W ---\n@", "## W\n@", "## Notes — W\n@"),
    *("<!-- W -->\n@\n<!-- /W -->", "<!-- W -->\n@", "%% W %%\n@", "@ <!-- W -->", "@ #N"),
    *("<!-- BEGIN W -->\n@", "**Visibility:** W\n\n@", "N:: true\n@"),
]
IN_FRONT = ["N: true", "N: yes", "status: W", "audience: W", "tags: [a, W]", "tags:\n  - W"]
IN_FRONT += ['title: "Notes (W)"', "extra:\n  N: true", "categories: a, W"]
IN_PATH = ["N/a.md", "_N/a.md", "notes/W/deep/a.md", "a (W).md"]
# An entry that is public, around a text.
FRAMES = [
    ("a.md", PUBLIC + "Fine.\n\n{}\n\nFine."),
    ("a.md", PUBLIC + "{}"),
    ("a.md", "# Day 1 [public]\nFine.\n\n{}\n# Day 2\nMore."),
    ("a.log", "[2026-03-01 10:00:00][public] Fine.\n\n{}"),
]


def published(name, text):
    reading = _read(Source(f"content/{name}", "", "UTC", text.encode())).reading
    return [
        entry.open_text
        for entry in reading.entries
        if judge(entry, None, entry.doubts, errors(entry.flaws), Approvals(), False).public
    ]


@st.composite
def files(draw):
    """A file that marks its text with a word, and the same file with a word that means nothing."""
    word = draw(st.sampled_from(CASES))(draw(st.sampled_from(WORDS)))
    position = draw(st.sampled_from(IN_TEXT + IN_FRONT + IN_PATH))
    assume(position != "@ <!-- W -->" or not word.lower().endswith(("note", "メモ")))
    gap, (name, frame) = draw(st.sampled_from("-_")), draw(st.sampled_from(FRAMES))
    line_end = draw(st.sampled_from(["\n", "\r\n"]))

    def file(word):
        names = {"W": word, "N": word.replace(" ", gap)}
        filled = re.sub(r"(?<![A-Z])[WN](?![A-Za-z])", lambda found: names[found[0]], position)
        if position in IN_PATH:
            return filled, PUBLIC + "Quokka"
        if position in IN_FRONT:
            return "a.md", f"---\nvisibility: public\n{filled}\n---\nQuokka"
        return name, frame.replace("{}", filled.replace("@", "Quokka")).replace("\n", line_end)

    return file(word), file("harbour")


@settings(max_examples=1500)
@given(files())
def test_no_word_of_the_vocabulary_in_any_position_lets_text_out(pair):
    marked, control = pair
    assert "Quokka" not in "".join(published(*marked))
    assert "Quokka" in "".join(published(*control))


@pytest.mark.parametrize(
    "text",
    [
        "Please keep this private.",
        "We met, but keep this between us.",
        "The following is confidential:",
        "Off the record, she resigned.",
        "Don't publish the part about Ken.",
        "DO NOT SHARE with anyone",
        "Everything below this line is private.",
        "Note to self: ring the clinic",
        "For your eyes only",
        "TODO: remove before publishing: the name",
        "彼は辞める ←非公開で",
        "公開設定：非公開",
        "(not for the blog)",
        "## Notes 🔒",
        "<antThinking>x</antThinking>",
        "<reasoning>x</reasoning>",
        '<span style="display: none">x</span>',
        "<p hidden>x</p>",
        "{% comment %}x{% endcomment %}",
        "[//]: # (private)",
        "public:: false",
        "share = false",
        "[ＰＲＩＶＡＴＥ] x",
        "We met. [private",
        "※ここから先は非公開",
        "以下は公開しないでください。",
        "ここだけの話、彼は辞める。",
        "これは内緒だけど、彼は辞める。",
        "㊙️ 彼は辞める",
    ],
)
def test_other_ways_of_saying_it(text):
    assert markers(f"Fine.\n\n{text}\n")


@pytest.mark.parametrize(
    "text",
    [
        "I made the repository private.",
        "The secret: write every day.",
        "Private repositories cost nothing now.",
        "**Hidden** costs add up.",
        "## Hidden costs",
        "## Thinking about tests",
        "## Internals",
        "Reasoning: the cache was cold.",
        "Private key: in the vault",
        "I kept thinking (about a draft of it) all day.",
        "It is not private.",
        "private: false",
        "Do not publish your keys.",
        "Read the [draft](https://example.org/draft) and [[notes/private]] or [[secret]].",
        "The model opens a <think> tag, and the [private] mark follows.",
        "Write `[private]` or `<secret>`.",
        "```\n[private]\nPrivate: x\n```",
        "The token was [REDACTED].",
        "(interval) [drift] {primate}",
        "3 drafts, 2 private",
        "- Drafts: 3, published: 2",
        "Keys come in pairs (public and private), as a Vec<Secret>.",
        "「非公開」ボタンは三つ（下書き／公開／非公開）。",
        "A long line that an editor has wrapped, and so the repository went\nprivate. We left.",
        "リポジトリを非公開にした。",
        "設定を「非公開」に変えた。",
        "秘密鍵：金庫の中",
        "内部の構造を調べた。",
    ],
)
def test_prose_is_no_marker(text):
    assert not markers(f"Fine.\n\n{text}\n")


@pytest.mark.parametrize("aside", ["%%a private note%%", "<!-- private: her address -->"])
def test_a_comment_that_speaks_of_itself_is_only_cut(aside):
    assert published("a.md", f"{PUBLIC}We met {aside} today.") == ["We met today."]


@pytest.mark.parametrize(
    "line",
    [
        *("share: false", "unlisted: true", "password: kettle", "dg-publish: false", "listed: no"),
        *(
            "isPublic: false",
            "_build:\n  render: never",
            "robots: noindex, nofollow",
            "headless: true",
        ),
        *("audience: owner", "privacy: high", "status: wip", "公開範囲: 友達"),
        *("下書き: はい", "公開: しない", "note: do not publish until Monday"),
    ],
)
def test_other_tools_ways_of_saying_no_are_heeded(line):
    assert not published("a.md", f"---\nvisibility: public\n{line}\n---\nText.")


@pytest.mark.parametrize(
    "line",
    [
        *("audience: developers", "access: public"),
        *("hidden: false", "share: true", "show_toc: false", "password:", "hide: [toc]"),
        *("title: Secret handshakes", "tags: [secrets, personal, privacy]", "comments: false"),
        *(
            "status: published",
            "model: thinking",
            "maturity: draft",
            "published: 2026-03-01",
            "sitemap: false",
        ),
    ],
)
def test_ordinary_front_matter_raises_no_doubt(line):
    assert published("a.md", f"---\nvisibility: public\n{line}\n---\nText.") == ["Text."]


@pytest.mark.parametrize(
    ("name", "held"),
    [
        *(
            (name, True)
            for name in ("PRIVATE-x.md", "下書き_x.md", "x.private.md", "9_secrets/x.md")
        ),
        *((name, False) for name in ("private-repositories.md", "Secret Garden.md", "ideas/x.md")),
    ],
)
def test_a_word_in_a_path_counts_where_it_stands_apart(name, held):
    assert bool(published(name, f"{PUBLIC}Text.")) != held
