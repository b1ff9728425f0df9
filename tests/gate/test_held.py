"""The verdict between public and broken, and how the owner settles it."""

import json

import pytest
from conftest import PUBLIC

from forklore.desk import decide
from forklore.problems import Refusal


def held(journal):
    return {
        item["key"]: item for item in json.loads(journal.run("status", "--json").stdout)["held"]
    }


def test_a_held_entry_gets_one_warning_with_its_line_and_the_build_goes_on(journal):
    journal.note("fine")
    journal.note("n", "<!-- a\nb -->\nOne.\n\n(private) Quokka\n\nDraft: more")
    result = journal.run("build", "--no-search")
    [problem] = journal.problems()
    assert (problem.severity, problem.code, problem.line) == ("warning", "doubt", 8)
    assert "`(private)`" in problem.message and "line 10" in problem.message
    assert "forklore approve n" in result.output and "Quokka" not in result.output
    assert result.exit_code == 0 and "fine/index.html" in journal.files()
    assert "Quokka" not in journal.everything()
    assert [doubt["line"] for doubt in held(journal)["n"]["doubts"]] == [8, 10]
    assert "(private)" in journal.page("", "review").select_one("[data-status=held]").text
    assert "(private)" in journal.page("n", "review").select_one(".doubts").text


def test_a_doubt_in_the_front_matter_of_a_log_is_one_message(journal):
    records = "".join(f"[2026-03-01 10:00:0{n}] Text {n}.\n" for n in range(5))
    journal.write("content/a.log", f"---\nvisibility: public\nhidden: true\n---\n{records}")
    assert [problem.line for problem in journal.problems()] == [3]
    assert len(held(journal)) == 5


def test_what_would_not_be_public_is_not_held(journal):
    journal.note("a", "(private) One.", visibility=None)
    journal.note("b", "(private) Two.", visibility="private")
    journal.note("c", "(private) Three.")
    journal.run("withdraw", "c")
    assert held(journal) == {} and journal.problems() == []


@pytest.mark.parametrize("approval", ["optional", "required"])
def test_approving_by_key_settles_a_doubt_for_that_text_alone(journal, approval):
    journal.write("site/site.yaml", f"approval: {approval}" * (approval == "required"))
    journal.note("n", "(draft) Quokka")
    assert "n" in held(journal)
    assert "Settled n, line 4" in journal.run("approve", "n").output
    assert journal.publish().problems == () and "Quokka" in journal.everything()
    journal.note("n", "(draft) Quokka, and more.")
    journal.publish()
    assert "Quokka" not in journal.everything()


@pytest.mark.parametrize("target", ["logs", "content/logs/a.log", "session:s", "branch:s/a"])
@pytest.mark.parametrize("mark", ["", "[public]"])
def test_a_bulk_approval_skips_doubts_unless_told_not_to(journal, target, mark):
    record = "[2026-03-01 10:00:0{}][s:s][c:{}][p:{}]{} {}\n".format
    log = record(0, "a", "null", mark, "Fine.") + record(1, "b", "a", mark, "内緒：Quokka")
    journal.write("content/logs/a.log", log)
    result = journal.run("approve", target)
    assert result.exit_code == 0 and "Skipped s/b: it is held" in result.output
    assert list(journal.listed("--public")) == ["s/a"]
    journal.run("approve", "--despite-doubts", target)
    assert list(journal.listed("--public")) == ["s/a", "s/b"]


def test_a_file_of_one_entry_is_a_bulk_target_too(journal):
    journal.note("n", visibility=None, share="false")
    assert "Skipped n" in journal.run("approve", "content/n.md").output
    assert not journal.listed("--public")


def test_a_doubt_outside_the_text_holds_an_entry_that_was_approved_before_it(journal):
    journal.note("n", visibility=None, password="kettle")
    journal.run("approve", "n")
    assert journal.publish().published == 1
    assert "kettle" not in (journal.root / "site/approvals.yaml").read_text()
    journal.note("n", visibility=None, password="kettle", share="false")
    assert journal.publish().published == 0 and "n" in held(journal)


def test_approved_records_are_held_once_their_file_moves_into_a_private_folder(journal):
    path = journal.write("content/a.log", "[2026-03-01 10:00:00][s:s][c:a][p:null] Text.\n")
    journal.run("approve", "s/a")
    journal.write("content/private/a.log", path.read_text())
    path.unlink()
    assert list(held(journal)) == ["s/a"]


def test_the_button_does_not_settle_a_doubt_that_was_not_on_the_screen(journal):
    journal.note("n", visibility=None)
    journal.build()
    seen = journal.page("n", "review").select_one(".decide")["data-digest"]
    journal.note("n", visibility=None, hidden="true")
    with pytest.raises(Refusal, match="changed since"):
        decide.approve(journal.root, ["n"], seen={"n": seen})


@pytest.mark.parametrize(
    "text",
    [
        f"{PUBLIC}I ran %%time on the Quokka.",
        f"{PUBLIC}```\nQuokka\n\n<!-- x -->",
        "---\nvisibility: public\ntitle: On %%time\n---\nQuokka",
        "## Day 1 [public]\n```\nQuokka\n## Day 2\nMore.",
    ],
)
def test_the_owner_can_settle_an_uncertain_extent_without_editing_the_file(journal, text):
    path = journal.write("content/n.md", text)
    result = journal.build()
    [key] = held(journal)
    assert not result.ok and f"forklore approve {key}" in result.problems[0].message
    assert journal.page(key, "review").select_one(".decide")["data-digest"]
    assert "Skipped" in journal.run("approve", "content").output
    assert journal.run("approve", key).exit_code == 0
    assert journal.publish().problems == () and "Quokka" in journal.everything()
    assert path.read_text() == text


def test_an_approval_of_version_1_outlives_new_doubts_and_then_sees_later_ones(journal):
    entries = "".join(
        f'  "{key}":\n    approved: |\n      key: {key}\n      kind: note\n\n      {text}\n'
        for key, text in [("a", "(draft) One."), ("b", "Two.")]
    )
    journal.write("site/approvals.yaml", f"version: 1\nentries:\n{entries}")
    journal.note("a", "(draft) One.", visibility=None)
    journal.note("b", "Two.", visibility=None, unlisted="true")
    result = journal.publish()
    assert result.published == 2
    assert [(p.file, p.code) for p in result.problems] == [("content/b.md", "old-approval")]
    journal.run("approve", "b")
    result = journal.publish()
    assert (result.published, result.problems) == (2, ())
    journal.note("a", "(draft) One.", visibility=None, unlisted="true")
    assert list(held(journal)) == ["a"]


def test_a_bulk_approval_does_not_settle_the_doubt_of_a_linked_file(journal):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg"><text>[INTERNAL] Quokka</text></svg>'
    journal.write("content/a.svg", drawing)
    journal.note("n", "![](a.svg)", visibility=None)
    assert "content/a.svg is held" in journal.run("approve", "content").output
    assert journal.publish().published == 0
    assert "Settled n, line 3" in journal.run("approve", "n").output
    journal.publish()
    assert "Quokka" in journal.everything()


def test_a_doubt_is_not_buried_under_other_warnings_and_quotes_only_the_marker(journal):
    journal.note("a", "\n\n".join(f"[[missing-{n}]]" for n in range(30)))
    journal.note("z", "## What the Quokka said to me — private\nText.")
    first = journal.run("build", "--no-search").output.split("\n")[0]
    assert first.endswith("[doubt]") and "Quokka" not in first
