"""One day, lived through the hooks, and then built."""

import json
import subprocess

from hooking import Tool, log, model, requests


def test_a_day_from_one_start_to_the_next_and_the_sites_that_it_gives(journal):
    journal.write("redaction/terms.txt", "Boris\n")
    journal.note("diary/old", "Long ago.", date="2026-01-05 09:00", author="rin", model="m")
    assert journal.run("init", "--agent", "claude-code", "--author", "rin").exit_code == 0
    hooks = json.loads((journal.root / ".claude/settings.json").read_bytes())["hooks"]

    class Installed(Tool):
        def send(self, event, **fields):
            command, given = hooks[event][0]["hooks"][0]["command"], self.payload(event, **fields)
            done = subprocess.run(command, shell=True, input=given.encode(), capture_output=True)
            assert (done.returncode, done.stderr) == (0, b"")
            return done

    tool = Installed(journal)
    assert " ago (2026-01-05 09:00)" in tool.start()
    assert tool.told("UserPromptSubmit", prompt="Hello").startswith("Now: 20")
    answered = tool.exchange("Where does Boris moor the boat?", "At the north quay.")
    tool.say("assistant", [{"type": "tool_use", "id": "t", "name": "Bash", "input": {}}])
    tool.say("user", [{"type": "tool_result", "tool_use_id": "t", "content": "TOOL OUTPUT"}])
    tool.told("Stop")

    note = journal.note("notes/quay", "Fine.\n\n[INTERNAL] The key is under the mat.")
    assert "content/notes/quay.md:6: warning: `[INTERNAL]`" in tool.wrote(note)

    root = log(journal, "--public", "Two ways to go.")
    first = log(journal, "--public", "--parent", root["key"], "By land.")
    second = log(journal, "--public", "--parent", root["key"], "By sea.")
    tool.exchange("And at night?", "In the shed.")
    tool.last = answered
    tool.exchange("And in winter?", "On the slip.")
    letter = log(
        journal, "--public", "--parent", second["key"], "--to", *second["siblings"], "Wet."
    )

    tool.told("PreCompact", trigger="auto")
    tool.compact()
    assert "compacted, 1 time so far" in (after := tool.start("compact"))
    assert "forklore recall --dropped conv-1" in after
    tool.exchange("Where were we?", "At the slip.")
    bridge = ("new", "state", "Bridge", "--layer", "bridge", "--replace", "--author", "rin")
    journal.run(*bridge, input="Ask about the tide.")
    journal.run(*bridge, input="Paint the boat next.")
    tool.told("SessionEnd", reason="other")
    dropped = journal.run("recall", "--dropped", "conv-1").stdout
    said = [text in dropped for text in ("north quay", "On the slip", "the shed", "Where were we")]
    assert said == [True, True, False, False]

    assert journal.run("librarian", "--command", model(journal), "--model", "small").exit_code == 0
    handed = [record["text"] for request in requests(journal) for record in request]
    assert "At the slip." in handed
    assert "By land." not in handed  # that session may still go on
    assert not any("Boris" in text for text in handed)

    morning = Installed(journal, "conv-2").start()
    assert "Last conversation of rin: less than a minute ago" in morning
    assert ("Paint the boat next." in morning, "Ask about the tide." in morning) == (True, False)
    assert f"Unread letter {letter['key']}" in morning
    assert morning.count("[digest of ") == len(requests(journal)) == 4
    assert f"{first['key']} (going on)" in morning
    assert log(journal, "--ping", "--parent", first["key"])["letters"][0]["text"] == "Wet."
    asked = json.loads(journal.run("recall", "--ask", "mooring for the boat", "--json").stdout)
    assert asked[0]["key"] == "conv-1/conv-1-1"

    assert journal.build().ok
    assert len(journal.page("sessions/conv-1", "review").select("section.chapter")) == 4
    assert journal.page("sessions/conv-1", "review").select(".timeline .fork")
    assert journal.page(f"sessions/{root['session_id']}").select(".rail .post")
    public = journal.everything()
    for private in ("quay", "talked it over", "Paint", "conv-1", "under the mat"):
        assert private not in public
    kept = b"".join(path.read_bytes() for path in (journal.root / "content").rglob("*.*"))
    assert b"TOOL OUTPUT" not in kept
