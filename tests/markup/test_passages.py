import pytest

from forklore.markup.passages import cut, scan


def opened(text):
    passages, doubts = scan(text)
    assert not [doubt for doubt in doubts if doubt.grave]
    return cut(text, passages)


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("a %%x%% b", "a b"),
        ("a%%x%%b", "ab"),
        ("a %%x%%.", "a."),
        ("a **%%x%%** b", "a b"),
        ("a ％％x％％ b ＜private＞y＜/private＞", "a b"),
        ("| a |\n|---|\n| %%x%% |\n| b |", "| a |\n|---|\n| b |"),
        ("<details>\n\n    <!-- x -->\n</details>", "<details>\n\n</details>"),
        ("The ` key.\n::: private\nx\n:::\n\nRun `a`.", "The ` key.\n\nRun `a`."),
        ("[a](http://b/`) %%x%% `c`", "[a](http://b/`) `c`"),
        ("::: private\n::: [note]\nx\n:::\ny\n:::\nb", "b"),
        ("<!-- x -->\n\nA --> B", "\nA --> B"),
        ("a %%x%%\nb", "a\nb"),
        ("a %%x%% %%y%%\nb", "a\nb"),
        ("%%x%% a", "a"),
        ("a\n<!-- x\n\ny -->\nb", "a\nb"),
        ("- a\n- %%x%%\n- b", "- a\n- b"),
        ("> a\n> <!-- x -->\n> b", "> a\n> b"),
        ("a\n::: private\nx\n:::\nb", "a\nb"),
        ("a\n:::Private note\nx\n:::\nb", "a\nb"),
        ("a\n::: privat\nx\n:::\nb", "a\nb"),
        ("a\n：：： 非公開\nx\n：：：\nb", "a\nb"),
        ("::: private\n::: feeling\nx\n:::\ny\n:::\nb", "b"),
        (":::: private\nx\n:::\ny\n::::\nb", "b"),
        ("::: private\n```\n:::\n```\ny\n:::\nb", "b"),
        ("::: feeling\na\n::: private\nx\n:::\n:::", "::: feeling\na\n:::"),
        ("a <private>x</private> b", "a b"),
        ('a <PRIVATE reason="y">x</Private > b', "a b"),
        ("<thinking>\nx\n</thinking>\nb", "b"),
        ("<think>x <think>y</think> z</think>b", "b"),
        ("<private>say `</private>` then y</private>b", "b"),
        ("a %%x <!-- y%% z --> b", "a b"),
        ("## A\na\n## B [private]\nx\n### C\ny\n## D\nd", "## A\na\n## D\nd"),
        ("## [private] B\nx\n## C [private] 🔒 {#c}\ny\n## D", "## D"),
        ("## B [private]\n```\n# x\n```\ny\n## D", "## D"),
        ("a[^1]\n\n[^1]: b\n\n    <!-- x -->\n    c", "a[^1]\n\n[^1]: b\n\n    c"),
        ("- a\n\n    %%x%%\n- b", "- a\n\n- b"),
    ],
)
def test_a_passage_is_cut_without_a_trace(written, left):
    assert opened(written) == left


@pytest.mark.parametrize(
    "text",
    [
        "`%%x%%` and `<!-- y -->`",
        "```\n::: private\n<think>\n%%\n```",
        "> ~~~\n> <!-- x\n> ~~~",
        "a\n\n    <!-- x -->",
        "The model opens a <think> tag first.",
        "A --> B",
    ],
)
def test_markers_in_code_and_lone_tags_in_a_sentence_are_text(text):
    assert opened(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "::: private\nx",
        "a %%x",
        "Use %%time. Then %%x%% and %%bash.",
        "printf 50%% and 20%% done",
        "::: private\na\n:::\nx\n:::",
        "<!-- a --> b x --> c",
        "The ` key. <private>x</private> Run `make`.",
        "```\na\n\n<!-- x -->\n\n```sh\nb\n```",
        "I met <private>x</private and left.",
        "I met <private>x<private> and left.",
        "> [!PRIVATE]\n> x",
        "a <privte>x</privte>",
        "so <private>x</privat>",
        "**Thoughts:** <thinking>x and so on",
        "a <!-- x",
        "<private>\nx",
        "- <thinking> x",
        "Done. <private>x",
        "I wonder <private>\nx",
        "x\n</think>\na",
        "```\ncode\n\n<!-- x -->",
        "it`s <!-- x ` y -->",
        "::: private\n::: feeling\nx\n:::",
    ],
)
def test_a_passage_of_uncertain_extent_is_grave(text):
    assert any(doubt.grave for doubt in scan(text)[1])


def test_an_unclosed_passage_names_its_line_and_publishes_nothing_of_its_entry(journal):
    journal.note("fine")
    journal.note("broken", "Shown.\n\n::: private\nSECRET")
    result = journal.build()
    [problem] = result.problems
    assert (problem.severity, problem.file, problem.line) == ("error", "content/broken.md", 6)
    assert "never closes" in problem.message and "End it with `:::`" in problem.message
    assert not result.ok and not journal.files()
    assert "never closes" in journal.page("", "review").text

    assert journal.build(keep_going=True).ok
    assert "fine/index.html" in journal.files()
    assert "Shown." not in journal.everything() and "SECRET" not in journal.everything()


def test_a_passage_that_the_first_look_missed_is_caught_after_parsing(journal):
    journal.note("n", "::: feeling\nIt`s\n:::\n%%SECRET%% and ` more")
    journal.note("fine", "&lt;!-- shown --&gt;")
    assert journal.publish(keep_going=True).published == 1
    assert "SECRET" not in journal.everything()


def test_definitions_inside_a_passage_have_no_effect(journal):
    body = journal.body("[a][r] b[^1]\n\n<!--\n[r]: https://example.org/x\n\n[^1]: SECRET\n-->")
    assert body.text.strip() == "[a][r] b[^1]" and not body.a


def test_passages_in_front_matter_and_headings_are_cut(journal):
    journal.note("a", title="'One %%SECRET1%% two'", tags="['x<!--SECRET2-->']")
    journal.note("b", "%%\n# SECRET3\n%%\n# Three <private>SECRET</private>\nText.")
    journal.publish()
    assert (journal.page("a").h1.text, journal.page("b").h1.text) == ("One two", "Three")
    assert "SECRET" not in journal.everything()


def test_a_passage_that_runs_over_several_records_withholds_them_all(journal):
    record = "[2026-03-01 10:00:0{0}][s:s][c:r{0}][public] {1}\n".format
    texts = ["<!-- from here", "SECRET", "to here -->", "Shown."]
    journal.write("content/a.log", "".join(record(*each) for each in enumerate(texts)))
    assert list(journal.listed("--public")) == ["s/r3"]


def test_the_review_site_marks_passages_beside_the_public_text(journal):
    journal.note("n", "One %%aside%% two.\n\n::: private\n**Block**\n:::")
    journal.build()
    original, public = journal.page("n", "review").select(".beside .prose")
    assert [each.text.strip() for each in original.select(".withheld")] == ["aside", "Block"]
    assert public.text.strip() == "One two."


def test_a_warning_below_a_passage_has_its_line_in_the_file(journal):
    journal.note("n", "<!-- a\nb\nc -->\n\n[[gone]]")
    assert [problem.line for problem in journal.problems("link")] == [8]
