import json
import subprocess

import pytest

from forklore.problems import IGNORABLE, warning
from forklore.support.repeats import by_cause

ALL = "`forklore check --all` lists every problem by itself."


def broken_links(journal, count):
    for number in range(count):
        journal.note(f"n{number}", f"[[gone-{number}]]")


def codes(output):
    return [line.rpartition("[")[2][:-1] for line in output.splitlines() if line.endswith("]")]


def test_one_problem_is_one_line(journal):
    broken_links(journal, 1)
    assert journal.run("check").stdout == f"{journal.problems()[0]}\n0 errors, 1 warning.\n"


@pytest.mark.parametrize("command", [["check"], ["build", "--no-search"], ["status"]])
def test_repeats_are_one_message_with_a_count_and_the_first_places(journal, command):
    broken_links(journal, 9)
    lines = journal.run(*command).output.splitlines()
    at = lines.index(str(journal.problems()[0]))
    assert lines[at + 1 : at + 3] == [
        "  9 times, also at content/n1.md:4 (`gone-1`), content/n2.md:4 (`gone-2`), "
        "content/n3.md:4 (`gone-3`), …",
        ALL,
    ]
    assert sum("[link]" in line for line in lines) == 1


def test_a_short_group_names_every_place_and_needs_no_hint(journal):
    journal.note("a", "[[x]]\n\n[[y]]")
    assert journal.run("check").stdout.splitlines()[1:] == [
        "  2 times in 1 file, also at line 6 (`y`)",
        "0 errors, 2 warnings.",
    ]


def test_all_and_json_list_each_problem(journal):
    broken_links(journal, 30)
    problems = journal.problems()
    assert journal.run("check", "--all").stdout.splitlines()[:-1] == [*map(str, problems)]
    assert len(json.loads(journal.run("check", "--json").stdout)) == len(problems) == 30


def test_errors_come_first_and_then_privacy(journal):
    journal.note("a", "[[gone]]")
    journal.note("b", title="[private] Tides")
    journal.note("c", visibility="pubic")
    for flags in ([], ["--all"]):
        assert codes(journal.run("check", *flags).stdout) == ["mark", "doubt", "unquoted", "link"]


@pytest.mark.parametrize(
    ("one", "other", "groups"),
    [
        ("It has 3,200 of 3,000.", "It has 12 of 10.", 1),
        ("See also line 3, 5.", "See also line 9.", 1),
        ("The time 2026-01-02 09:00 is ahead.", "The time 2027-03-04 is ahead.", 1),
        ("It repeats content/a.md:3.", "It repeats ../b/c.md:14.", 1),
        ("2 are held (a/b, a/c).", "4 are held (d/e, d/f, d/g, …).", 1),
        ("This is HTML.", "This is MDX.", 2),
    ],
)
def test_only_the_specifics_of_a_cause_may_differ(one, other, groups):
    assert len(by_cause(warning("a", 1, "x", said, "Mend it.") for said in (one, other))) == groups


def test_a_refusal_names_every_argument_that_it_refuses(journal):
    journal.note("a")
    names = [f"nothing{letter}" for letter in "uvwxyz"]
    said = journal.run("approve", *names).stderr
    assert len(said.splitlines()) == 2 and all(f"`{name}`" in said for name in names)


def test_the_problems_page_opens_each_cause_to_its_entries(journal):
    broken_links(journal, 5)
    journal.write("content/days.md", "## 2026-01-01\n\nA.\n\n## 2026-01-02\n\n[[lost]]\n")
    journal.note("z", visibility="pubic")
    journal.build()
    grave, links = journal.page("_review/problems", "review").select(".problems > li")
    assert grave.select_one(".badge").text == "Error" and not grave.details
    assert links.summary.text == "6 places"
    assert [a["href"] for a in links.select(".places a")] == [
        "../../days/2026-01-02/index.html",
        *(f"../../n{number}/index.html" for number in range(5)),
    ]


def test_a_cause_with_very_many_places_has_pages_of_its_own(journal):
    journal.note("a", "\n\n".join(f"[[gone-{number}]]" for number in range(501)))
    journal.build()
    more = journal.page("_review/problems", "review").select(".places a")[-1]
    assert (more.text, more["href"]) == ("and 1 more", "../../_review/problems/cause-1/index.html")
    last = journal.page("_review/problems/cause-1/page/2", "review")
    assert [code.text for code in last.select(".places code")] == ["gone-500"]


def test_an_ignored_warning_is_left_out_everywhere(journal):
    journal.note("a", "[[gone]]", author="rin")
    journal.note("b", "[[a]] [[c]]", visibility=None)
    journal.note("c", visibility="private")
    assert {p.code for p in journal.build().problems} == {"link", "no-model"}
    assert "leads to nothing" in journal.page("b", "review").text
    journal.write("site/site.yaml", "url: https://example.org/\nignore: [link, no-model]")
    assert journal.build().problems == () and journal.problems() == []
    assert journal.run("check", "--strict", "--json").stdout == "[]\n"
    assert journal.run("check", "--strict").exit_code == 0
    assert json.loads(journal.run("status", "--json").stdout)["problems"] == []
    assert "leads to nothing" not in journal.everything("review")
    journal.write("redaction/rules.yaml", "terms: {")
    journal.write("content/.hidden.md", "")
    journal.write("site/site.yaml", "ignore: [skipped]")
    assert [p.code for p in journal.problems()] == ["yaml"]


def test_ignoring_every_code_hides_no_error_and_nothing_about_privacy(journal, tmp_path):
    journal.write("site/site.yaml", f"ignore: [{', '.join(sorted(IGNORABLE))}]")
    journal.note("a", kind="private")
    journal.note("b", title="Tides #private")
    assert {"doubt", "unquoted"} <= {p.code for p in journal.problems()}
    (journal.root / "redaction/more.txt").symlink_to(tmp_path / "terms.txt")
    assert ("error", "symlink") in [(p.severity, p.code) for p in journal.problems()]


def test_a_default_model_ends_the_warning_and_no_approval(journal):
    journal.note("a", author="rin", visibility=None)
    journal.note("b", author="rin", model="own-2")
    [problem] = journal.problems("no-model")
    assert "give its author a `model`" in problem.message
    journal.run("approve", "a")
    journal.write("site/site.yaml", "authors: {rin: {model: example-1}}")
    rows = journal.listed()
    assert [(rows[k]["model"], rows[k]["public"]) for k in "ab"] == [
        ("example-1", True),
        ("own-2", True),
    ]
    assert not journal.problems("no-model")


def test_a_missing_source_stops_the_public_site_whatever_the_flags(journal, tmp_path):
    journal.write("site/site.yaml", "url: https://example.org/\nsources: {blog: ../posts}")
    journal.write("../posts/a.md", "Tides.")
    journal.run("approve", "blog")
    journal.publish()
    before = journal.files()
    (tmp_path / "posts").rename(tmp_path / "away")
    result = journal.build(keep_going=True)
    assert (result.ok, result.public, journal.files()) == (False, None, before)
    assert [p.code for p in result.problems] == ["source-missing"]
    assert "is missing" in journal.page("_review/problems", "review").text

    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "live.git"], check=True)
    for flags in ([], ["--keep-going"]):
        done = journal.run("deploy", "--remote", tmp_path / "live.git", *flags)
        assert (done.exit_code, done.stderr.splitlines()[-1]) == (1, "Nothing was deployed.")
    assert not list((tmp_path / "live.git/refs/heads").iterdir())
