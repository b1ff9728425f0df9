import json

import pytest


def test_exit_statuses_and_json(journal):
    journal.note("notes/n", "[[gone]]", date="2026-03-01 09:00 +0900")
    assert [journal.run(*each).exit_code for each in (["check"], ["check", "--strict"])] == [0, 1]
    assert journal.run("build", "--public", "--review").exit_code == 2
    [problem] = json.loads(journal.run("check", "--json").stdout)
    assert list(problem) == ["severity", "file", "line", "code", "message"]
    assert not (journal.root / "out").exists()
    row = journal.listed()["notes/n"]
    assert (row["time"], row["url"]) == ("2026-03-01T09:00:00+09:00", "notes/n/")
    assert row.pop("source") == "content/notes/n.md"
    assert journal.listed("--public")["notes/n"] == row
    journal.note("bad", visibility="pubic")
    assert journal.run("build", "--no-search").exit_code == 1
    assert journal.run("build", "--no-search", "--keep-going").exit_code == 0


@pytest.mark.parametrize("command", ["list", "status", "check"])
def test_json_is_printed_even_when_the_settings_are_broken(journal, command):
    journal.write("site/site.yaml", "titel: x")
    done = journal.run(command, "--json")
    assert done.exit_code == 1 and "`title`" in done.output
    assert json.loads(done.stdout) is not None
