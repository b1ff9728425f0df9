import json
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forklore.agent import logfile
from forklore.agent.memory import load_memory
from forklore.agent.writer import storable
from forklore.model import Mark
from forklore.read.claims import read_text
from forklore.read.source import Source
from forklore.settings import zone_named

ORIGINAL = (
    "[2026-03-09 13:29:35][s:54d1][c:bb2c][p:null][PING] depth:1\n"
    "[2026-03-09 13:31:52][s:54d1][c:35c3][p:bb2c] 分岐の前\n"
    "[2026-03-09 13:33:00][s:54d1][c:3c4a][p:35c3]\n一本目\n"
)


def log(journal, *arguments, input=None):
    result = journal.run("log", "--json", *arguments, input=input)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def key(answer):
    return f"{answer['session_id']}/{answer['call_id']}"


def read(journal):
    return load_memory(journal.root).journal


def logs(journal):
    return sorted((journal.root / "content/logs").iterdir())


def test_a_second_child_is_a_fork_and_depth_follows_the_branch(journal):
    root = log(journal, "root")
    first = log(journal, "--session", root["session_id"], "--parent", root["call_id"], "one")
    deeper = log(journal, "--parent", key(first), "--ping")
    second = log(journal, "--parent", key(root), "two")
    answers = (root, first, deeper, second)
    assert list(root) == ["session_id", "call_id", "fork_detected", "depth", "letters"]
    assert [a["depth"] for a in answers] == [1, 2, 3, 2]
    assert [a["fork_detected"] for a in answers] == [False, False, False, True]
    assert read(journal).parents[key(second)] == key(root)
    assert read(journal).entries[key(deeper)].kind == "ping"


def test_no_parent_is_guessed_unless_continue_asks_for_the_latest(journal):
    session = log(journal, "one")["session_id"]
    second = log(journal, "--session", session, "two")
    third = log(journal, "--session", session, "--continue", "three")
    assert (second["depth"], second["fork_detected"]) == (1, False)
    assert read(journal).parents == {key(third): key(second)}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", ORIGINAL.encode()),
        ("a.log", ORIGINAL.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.log", ORIGINAL.encode("utf-16")),
        ("a.log", (ORIGINAL + "[2026-03-09 13:42:52][s:54d1][FORK DETECTED at p:0]\n").encode()),
        ("a.md", ("# Log\n\n" + ORIGINAL).encode()),
        ("a.md", ("- " + ORIGINAL.replace("\n[", " - [")).encode()),
        ("a.log", ("---\nsession: 54d1\n---\n" + ORIGINAL.replace("[s:54d1]", "")).encode()),
        ("twice.log", (ORIGINAL * 2).encode()),
    ],
    ids=["plain", "crlf", "utf-16", "marker", "markdown", "pasted", "front-matter", "copied"],
)
def test_records_of_the_original_tool_count_as_parents(journal, name, data):
    journal.write(f"content/old/{name}", data)
    answer = log(journal, "--parent", "54d1/35c3", "二本目")
    assert (answer["fork_detected"], answer["depth"]) == (True, 3)
    assert read(journal).parents[key(answer)] == "54d1/35c3"


def test_a_quoted_record_is_no_parent(journal):
    journal.write("content/notes/quote.md", f"It looks like this:\n\n```\n{ORIGINAL}```\n")
    assert journal.run("log", "--parent", "54d1/35c3", "text").exit_code == 1


def test_a_colliding_id_means_its_latest_record(journal):
    journal.write("content/a.log", ORIGINAL + "[2026-03-09 14:00:00][s:54d1][c:35c3][p:3c4a] x\n")
    answer = log(journal, "--parent", "54d1/35c3", "text")
    assert (answer["fork_detected"], answer["depth"]) == (False, 5)
    assert read(journal).parents[key(answer)] == "54d1/35c3-2"


def test_a_record_sorts_after_its_parent_even_if_that_clock_ran_ahead(journal):
    ahead = datetime.now(UTC) + timedelta(hours=1)
    journal.write("content/z.log", ORIGINAL + f"[{ahead:%F %T}][s:54d1][c:35c3][p:3c4a] x\n")
    answer = log(journal, "--parent", "54d1/35c3", "text")
    assert read(journal).parents[key(answer)] == "54d1/35c3-2"


def test_a_cycle_in_a_log_does_not_stop_an_append(journal):
    lines = "[2026-03-09 10:00:00][s:s][c:a][p:b] x\n[2026-03-09 10:00:01][s:s][c:b][p:a] y\n"
    journal.write("content/a.log", lines)
    assert key(log(journal, "--parent", "s/b", "text")) in read(journal).entries


@pytest.mark.parametrize(
    "flags",
    [("--session", "s", "--parent", "nope"), ("--session", "a][public"), ("--parent", "abcd")],
)
def test_a_wrong_id_is_an_error_that_keeps_the_text_unpublished(journal, flags):
    result = journal.run("log", "--public", *flags, "precious")
    (entry,) = read(journal).entries.values()
    assert result.exit_code == 1
    assert entry.key in result.stderr
    assert (entry.text, entry.mark) == ("precious", Mark.NONE)


def test_text_that_cannot_be_written_is_handed_back(journal):
    journal.write("content/logs", "a file where the folder belongs")
    result = journal.run("log", input="precious")
    assert result.exit_code == 1
    assert "precious" in result.stderr


PIECES = ["[2026-03-09 13:31:52]", "[s:a]", "[c:b]", "[public]", "[private]", "---", " - ", "(x)"]
PIECES += ["\n", "\r", "\r\n", "\u2028", "\x85", "\f", " ", "\t", "　", "\ufeff", "\0", "a", "字"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_back_as_the_text_of_one_record(written):
    text = storable(written)
    time = datetime(2026, 3, 9, tzinfo=UTC)
    record = logfile.record_text(time, ["s:s", "c:c", "p:null"], text, with_offset=False)
    reading = read_text(Source("content/a.log", "", "UTC", record.encode()))
    assert [(e.key, e.text, e.mark) for e in reading.entries] == [("s/c", text, Mark.NONE)]
    assert not reading.problems


def test_the_hour_that_clocks_repeat_is_written_with_its_offset():
    time = datetime(2026, 11, 1, 1, 30, fold=1, tzinfo=zone_named("America/New_York"))
    assert logfile.record_text(time, [], "x", with_offset=False) == (
        "[2026-11-01 01:30:00-05:00] x\n"
    )


def test_records_carry_their_writer_and_the_sites_zone(journal, monkeypatch):
    journal.write("site/site.yaml", "timezone: Asia/Tokyo\n")
    monkeypatch.setenv("FORKLORE_MODEL", "m-1")
    answer = log(journal, "--author", "rin", "--instance", '9: "x"\nvisibility: public', "text")
    entry = read(journal).entries[key(answer)]
    assert (entry.author, entry.model, entry.mark) == ("rin", "m-1", Mark.NONE)
    assert entry.instance == '9: "x" visibility: public'
    assert entry.when.endswith("+09:00")
    assert abs(entry.time - datetime.now(UTC)) < timedelta(hours=1)


@pytest.mark.parametrize("flags", [(), ("--author", "rin")])
def test_a_file_that_was_marked_public_takes_no_more_records(journal, flags):
    log(journal, *flags, "shown")
    (file,) = logs(journal)
    file.write_text("---\nvisibility: public\n" + (file.read_text()[4:] if flags else "---\n"))
    answer = log(journal, *flags, "secret")
    assert read(journal).entries[key(answer)].mark is Mark.NONE


def test_writers_and_copies_of_a_journal_never_share_a_file(journal, tmp_path):
    session = log(journal, "start")["session_id"]
    copy = type(journal)(shutil.copytree(journal.root, tmp_path / "copy"))
    shared = logs(journal)[0].read_bytes()
    log(copy, "--session", session, "from the copy")
    log(journal, "--session", session, "--author", "other", "from another author")
    assert shared in [path.read_bytes() for path in logs(copy)]
    assert len({path.name for path in logs(journal) + logs(copy)}) == 3


def test_broken_settings_lose_neither_text_nor_time(journal):
    journal.write("site/site.yaml", "timezone: Asia/Tokyo\ntitel: x\n")
    answer = log(journal, "logged")
    assert journal.run("new", "note", input="written").exit_code == 0
    journal.write("site/site.yaml", "timezone: Asia/Tokyo\n")
    entries = read(journal).entries
    assert {entry.text.strip() for entry in entries.values()} == {"logged", "written"}
    assert abs(entries[key(answer)].time - datetime.now(UTC)) < timedelta(hours=1)


def test_eight_processes_leave_eight_hundred_whole_records(journal):
    script = (
        "import sys\n"
        "from forklore.cli import forklore\n"
        "for n in range(100):\n"
        "    text = f'{sys.argv[2]}-{n}\\n' * 20\n"
        "    flags = ['-C', sys.argv[1], 'log', '--session', 's', '--continue', text]\n"
        "    forklore(flags, standalone_mode=False)\n"
    )
    commands = ([sys.executable, "-c", script, journal.root, str(n)] for n in range(8))
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * 8
    found = read(journal)
    expected = [(f"{p}-{n}\n" * 20).strip() for p in range(8) for n in range(100)]
    assert sorted(entry.text for entry in found.entries.values()) == sorted(expected)
    assert len(set(found.parents.values())) == 799
    assert not found.problems


def test_log_loads_neither_the_readers_nor_the_build(journal):
    script = (
        "import sys\nfrom forklore.cli import forklore\n"
        "forklore(['-C', sys.argv[1], 'log', 'x'], standalone_mode=False)\nprint(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, journal.root], text=True)
    assert not {"forklore.pipeline", "forklore.model", "mcp"} & set(loaded.split())


def test_new_makes_a_private_entry_and_never_overwrites(journal):
    flags = ("--author", "rin", "--model", "m", "--tag", "a, b", "--summary", "Why: #1")
    files = [journal.run("new", "article", "On forks", *flags, input=b).stdout for b in "12"]
    assert re.fullmatch(r"content/articles/\d{4}-\d\d-\d\d-on-forks\.md\n", files[0])
    first, second = sorted(read(journal).entries.values(), key=lambda entry: entry.text)
    assert (first.text, second.text) == ("1\n", "2\n")
    assert (first.title, first.summary, first.tags) == ("On forks", "Why: #1", ("a, b",))
    assert (first.kind, first.model, first.mark, first.timed) == ("article", "m", Mark.NONE, True)
    assert not read(journal).problems


@pytest.mark.parametrize(
    "body", ["---\nvisibility: public\n---\nx", "[2026-03-09 13:31:52][s:a][c:b][public] x"]
)
def test_no_body_makes_a_new_entry_public(journal, body):
    journal.run("new", "note", input=body)
    (entry,) = read(journal).entries.values()
    assert (entry.kind, entry.mark, entry.text.strip()) == ("note", Mark.NONE, body)


@pytest.mark.parametrize("title", ["Met %%hanako%%", "hanako@example.org", "../../hanako"])
def test_a_title_that_is_not_plain_words_stays_out_of_the_file_name(journal, title):
    assert "hanako" not in journal.run("new", "note", title, input="x").stdout
