"""Where entries end: no stray marker moves that, and no botched append inherits a mark."""

import pytest
from conftest import PUBLIC

DAY = "## Day 1 [public]\nFine."
DATE = "## 2026-03-01 [public]\nFine."
RECORD = "[2026-03-01 09:00:00][s:s][c:a][p:null][public] Fine."
SECOND = "---\ntitle: Next\ndate: 2026-03-02\n---"


def public(journal):
    return {key for key, row in journal.listed().items() if row["public"]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(
            ("j.md", f"{DAY}{glue}")
            for glue in (
                *("## Day 2\n", " ## Day 2\n", "## Plans\n", "\n\\n## Day 2\\n", "\n-e ## Day 2\n"),
                *("\n\ufeff## Day 2\n", "\n### Day 2\n", "\n\n    ## Day 2\n    ", '\n"## Day 2\n'),
                *(
                    "\n\n**Day 2**\n",
                    "\nDay 2: ",
                    "\n> ## Day 2\n",
                    "\n\n2日目\n",
                    "\n<h2>Day 2</h2>\n",
                ),
                *(f"\n{SECOND}\n", "\n---\nvisibility: private\n---\n", "\n\n2026-03-02\n"),
            )
        ),
        *(
            ("j.md", f"{DATE}\n{line}\n")
            for line in (
                *("### 2026-03-02", "=== 2026-03-02 ===", "[2026-03-02]", "Date: 2026-03-02"),
                *("2026-03-02 21:00 — Rain", "### March 2", "3月2日", "2026年3月2日（月）"),
            )
        ),
        *(
            ("a.log", f"{RECORD}{glue}")
            for glue in (
                *(f"\n{gap}[2026-03-01 10:00:00][s:s][c:b][p:a] " for gap in (" ", "  ", "\t")),
                *(
                    "\n    [2026-03-01 10:00:00] ",
                    "\n2026-03-01T10:00:00+09:00 ".replace("01T", "02T"),
                ),
                *("\n[Sun Mar  1 10:00:00 JST 2026] ", "\nSun Mar  1 10:00:00 UTC 2026: "),
                *("\n[10:00] ", "\n[$(date)] ", "\n[1772359200] ", "\n(2026-03-01 10:00) "),
                *(
                    "\\n2026-03-01 10:00:00 ",
                    "\n[private] ",
                    "\n2026年3月1日 10時 ",
                    "\n## 2026-03-02\n",
                ),
            )
        ),
        ("a.md", f"{PUBLIC}Fine.\n\n{SECOND}\n"),
        ("a.md", f"{PUBLIC}Fine.{SECOND}\n"),
        ("j.md", f"{DATE}\n3/2（月）\n"),
        ("j.md", "## Day 1 — 08:00 [public]\nFine.\n\nDay 1 — 21:00 — Evening\n"),
        ("a.log", f'{RECORD}\n{{"time": "2026-03-01 10:00", "text": "'),
        ("a.md", f'{PUBLIC}Fine.\n+++\ntitle = "Next"\n+++\n'),
        ("j.md", f"{PUBLIC}## Day 1\nFine.\n\n{SECOND}\n## Day 2\nx\n## Day 3\n"),
        ("a.log", f"{PUBLIC}[2026-03-01 09:00:00] Fine.\n{SECOND}\n[2026-03-01 10:00:00] "),
    ],
)
def test_a_botched_append_does_not_inherit_a_public_mark(journal, name, text):
    journal.write(f"content/{name}", f"{text}Quokka\n")
    result = journal.publish(keep_going=True)
    assert "Quokka" not in journal.everything()
    assert {p.file for p in result.problems} == {f"content/{name}"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "j.md",
            f"{DAY}\nDay 2 will be busy.\n- Day 3: rest\n### Day 1, later\nIn C# and `a## b`.",
        ),
        ("j.md", f"{DATE}\n2026-02-20: the first frost\n```\n### 2026-03-02\n```"),
        ("j.md", "## Day 1 [public]\n**Date:** 2026-03-01\nFine."),
        ("a.log", f"{RECORD}\n2026-03-01 08:59:01 disk full\n```\n2026-03-02 10:00 x\n```"),
        ("a.log", f"{RECORD}\n  2026-03-05 10:00 dentist\n- 2026-03-06 10:00 barber"),
        ("a.md", f"{PUBLIC}Fine.\n\n---\nAuthor: Rin\n\n```\n{SECOND}\n```"),
    ],
)
def test_days_and_times_that_are_only_mentioned_hold_nothing(journal, name, text):
    journal.write(f"content/{name}", text)
    result = journal.publish()
    assert (result.published, result.problems) == (1, ())


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ("Fine. <!-- todo", "home --> clinic"),
        ("<!-- todo", "home --> clinic"),
        ("Ran %%time here.", "CPU at 90%%"),
        ("It opens with <think> and rambles.", "It never wrote </think> today."),
    ],
)
@pytest.mark.parametrize("first", ["", " [private]", " [public]"])
def test_a_stray_marker_neither_joins_nor_removes_sections(journal, first, opener, closer):
    days = f"## Day 1{first}\n{opener}\n## Day 2 [public]\nCalm.\n## Day 3\n{closer}\n\nQuokka"
    journal.write("content/j.md", days)
    problems = journal.publish(keep_going=True).problems
    assert list(journal.listed()) == ["j/day-1", "j/day-2", "j/day-3"]
    assert "Quokka" not in journal.everything()
    if first != " [public]":
        assert public(journal) == {"j/day-2"}
    else:
        assert "j/day-2" in public(journal) or "j/day-2" in str(problems)


@pytest.mark.parametrize(
    ("opener", "closer"),
    [("<!--", "-->"), ("%%", "%%"), (":::: private", "::::"), ("<private>", "</private>")],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_block_around_whole_sections_keeps_them_private(journal, opener, closer, order):
    one, two, three, four = (f"## Day {n}\n" for n in range(1, 5)[::order])
    days = f"{one}Calm.\n{opener}\nQuokka\n{two}Quokka\n{three}Quokka\n{closer}\n{four}Windy."
    journal.write("content/j.md", PUBLIC + days)
    assert journal.run("approve", "--despite-doubts", "content/j.md").exit_code == 0
    assert journal.publish().problems == ()
    assert public(journal) == {"j/day-1", "j/day-4"} and "Quokka" not in journal.everything()


@pytest.mark.parametrize(
    ("opener", "closer"), [("<!--", "-->"), ("%%", "%%"), ("<private>", "</private>")]
)
def test_a_passage_that_opens_in_a_sentence_and_ends_a_later_line_is_still_cut(
    journal, opener, closer
):
    days = (
        f"## Day 1\nCalm. {opener} Quokka\n## Day 2\nQuokka\n## Day 3\nQuokka {closer}\n## Day 4\nx"
    )
    journal.write("content/j.md", PUBLIC + days)
    assert {problem.code for problem in journal.publish().problems} == {"passage", "doubt"}
    assert public(journal) == {"j/day-1", "j/day-4"} and "Quokka" not in journal.everything()


def test_text_after_such_a_block_belongs_to_the_section_inside_it(journal):
    journal.write("content/j.md", f"{DAY}\n<!--\n## Day 2\nOld.\n-->\nQuokka")
    journal.publish()
    assert public(journal) == {"j/day-1"} and "Quokka" not in journal.everything()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("## Day 1\nx\n<!-- private -->\n## Day 2\nx\n## Day 3\nx", {3}),
        ("## Day 1\n[SECRET]\nx\n## Day 2\nx\n## Day 3\nx\n[/SECRET]\n## Day 4\nx", {4}),
        ("## Day 1\nx\n## Day 2\n※ここから先は非公開\nx\n## Day 3\nx\n## Day 4\nx", {1}),
        ("## Day 1\n<!-- everything below is private -->\nx\n## Day 2\nx\n## Day 3\nx", set()),
        ("## Day 1\n<secret>\nx\n## Day 2\nx", set()),
        ("## Day 1\n(private) x\n## Day 2\nx", {2}),
        ("public:: false\n\n## Day 1\nx\n## Day 2\nx", set()),
        ("# Spring (internal)\n## Day 1\nx\n# Summer\n## Day 2\nx", {2}),
        ("## Day 1\nx\n## Day 2\n::: private\nx\n## Day 3\nx", {1}),
        ("## Day 1\nRan %%time.\n## Day 2\nx", {2}),
    ],
)
def test_a_marker_holds_the_sections_that_it_may_be_meant_for(journal, text, shown):
    journal.write("content/j.md", PUBLIC + text)
    assert public(journal) == {f"j/day-{n}" for n in shown}


@pytest.mark.parametrize("mark", ["", "[private]"])
def test_a_private_record_that_reuses_a_public_id_makes_no_fork(journal, mark):
    record = "[2026-03-01 09:0{}:00][s:s][c:{}][p:{}]{} Text {}.\n".format
    rows = [(0, "a", "null", "[public]"), (1, "b", "a", "[public]"), (3, "c", "b", "[public]")]
    sites = []
    for extra in ([], [(2, "b", "a", mark)]):
        journal.write("content/a.log", "".join(record(*r, r[0]) for r in sorted(rows + extra)))
        journal.publish()
        sites.append(journal.files())
    assert sites[0] == sites[1] and "sessions/s/index.html" in sites[0]


@pytest.mark.parametrize(
    "text",
    [
        "---\nvisibility: public\nshare: false\n---\nQuokka\n<!--\n## Day 1\nx\n-->\n## Day 2\ny",
        f"{DAY}\n### Day 2\nQuokka\n<!--\n## Day 3\n-->",
        f"{PUBLIC}## Day 1\n<<<<<<< a\n## Day 2\nQuokka\n<!--\n## Day 3\n>>>>>>> b\n## Day 4\n-->",
    ],
)
def test_a_passage_that_runs_on_ends_no_doubt_or_conflict_of_the_entry_it_opens_in(journal, text):
    journal.write("content/j.md", text)
    journal.note("fine")
    journal.publish(keep_going=True)
    assert "Quokka" not in journal.everything()


@pytest.mark.parametrize(
    "text",
    [
        f"{PUBLIC}## Day 1\nWe met <private> and\n## Day 2\nQuokka\n## Day 3\nleft </private>",
        f"{PUBLIC}## Day 1 [private]\nWe <private> met\n## Day 2\nQuokka\n## Day 3\na </private> b",
        "## Day 1\n<think>\nx\n## Day 2 [public]\nQuokka\n## Day 3\na </think> b",
        f"{PUBLIC}## Day 1 [private]\n::: private\nx\n## Day 2\nQuokka",
        f"{PUBLIC}## Day 1\nOn a <think> tag.\n## Day 2\n<think>\nx\n## Day 3\nQuokka",
    ],
)
def test_a_marker_that_cannot_be_a_stray_sign_covers_the_sections_it_runs_over(journal, text):
    journal.write("content/j.md", text)
    journal.note("fine")
    journal.publish(keep_going=True)
    assert "Quokka" not in journal.everything()
