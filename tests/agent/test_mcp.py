import asyncio
import json
import sys

from hooking import model
from mcp import Client, StdioServerParameters
from talks import log as shaped

from forklore.agent.server import make_server
from forklore.agent.writer import Writer


def talk(server, conversation):
    async def run():
        async with Client(server) as client:
            return await conversation(client)

    return asyncio.run(run())


def call(journal, tool, **arguments):
    return talk(make_server(journal.root, Writer()), lambda c: c.call_tool(tool, arguments))


def test_a_fork_across_a_restart_is_detected_and_shown_on_the_site(journal):
    arguments = ["-m", "forklore", "-C", str(journal.root), "mcp", "--model", "m"]
    server = StdioServerParameters(command=sys.executable, args=arguments)

    async def note(client, text, session, parent):
        given = {"content": text, "session_id": session, "parent_call_id": parent, "public": True}
        return (await client.call_tool("log_note", given)).structured_content

    async def begin(client):
        session = (await client.call_tool("start_session", {})).structured_content["session_id"]
        root = await note(client, "共通の過去", session, None)
        return session, root["call_id"], await note(client, "One arm", session, root["call_id"])

    session, root, first = talk(server, begin)
    second = talk(server, lambda client: note(client, "Other arm", session, root))
    assert (first["fork_detected"], second["fork_detected"], second["depth"]) == (False, True, 2)
    journal.publish()
    fork = journal.page(f"sessions/{session}/forks/{root}").text
    assert "One arm" in fork
    assert "Other arm" in fork


def test_no_tool_approves_or_deploys(journal):
    listed = talk(make_server(journal.root, Writer()), lambda client: client.list_tools())
    assert {tool.name for tool in listed.tools} == {
        *("start_session", "log_note", "ping", "read_recent_notes"),
        *("write_entry", "recall", "check", "replace_state", "distill", "librarian"),
    }


def test_the_loop_is_offered_and_publishes_nothing(journal):
    def text(tool, **arguments):
        return call(journal, tool, **arguments).content[0].text

    command = json.dumps(model(journal))
    journal.write("site/site.yaml", f"librarian: {{command: {command}, idle: 0s}}\n")
    shaped(journal, "r a<r")
    journal.publish()
    before = journal.files()
    ids = {"session_id": "s", "parent_call_id": "r"}
    arm = call(journal, "log_note", content="By sea.", **ids).structured_content
    assert 'to="s/a"' in arm["remark"]
    text("log_note", content="Gulls!", session_id="s", parent_call_id=arm["call_id"], to="s/a")
    assert "Unread letter" in text("recall")
    got = call(journal, "ping", session_id="s", parent_call_id="a").structured_content
    assert [letter["text"] for letter in got["letters"]] == ["Gulls!"]
    assert "Gulls!" in text("recall", ask="any gull?")
    assert "no transcript" in text("recall", dropped="other")
    for body in ("First bridge.", "Second bridge."):
        text("replace_state", layer="bridge", body=body, budget=5)
    assert "First bridge." not in text("recall")
    assert "state/bridge" in text("distill")
    assert "Wrote 3 digests." in text("librarian")
    journal.publish()
    assert journal.files() == before


def test_a_note_without_a_session_is_kept_as_berserk(journal):
    answer = call(journal, "log_note", content="Adrift", parent_call_id="abcd")
    assert answer.structured_content["session_id"] == "BERSERK"
    assert "Adrift" in call(journal, "read_recent_notes", days=1).content[0].text


def test_a_note_without_a_session_follows_its_parent_and_is_told_the_session(journal):
    journal.write("content/a.log", "[2026-04-01 09:00:00][s:54d1][c:abcd][p:null] First.\n")
    notes = [call(journal, "log_note", content=text, parent_call_id="abcd") for text in "ab"]
    answers = [note.structured_content for note in notes]
    assert [(each["fork_detected"], each["depth"]) for each in answers] == [(False, 2), (True, 2)]
    assert "session 54d1" in answers[0]["remark"]


def test_an_unknown_parent_is_an_error_that_keeps_the_note(journal):
    answer = call(journal, "log_note", content="Precious", session_id="s", parent_call_id="nope")
    assert answer.is_error
    assert "no record nope" in answer.content[0].text
    assert "Precious" in call(journal, "recall", keys=["s"]).content[0].text
    assert "missing-parent" in call(journal, "check").content[0].text


def test_recent_notes_say_how_many_are_older(journal):
    journal.write("content/a.log", "[2020-01-01 00:00:00] Ancient\n")
    assert call(journal, "ping", session_id="s").structured_content["depth"] == 1
    text = call(journal, "read_recent_notes", days=3).content[0].text
    assert "Ancient" not in text
    assert "Left out as older: 1" in text


def test_a_written_entry_is_private_and_can_be_recalled(journal):
    answer = call(journal, "write_entry", kind="state", body="続きはここから。", layer="bridge")
    assert not journal.listed()[answer.structured_content["key"]]["public"]
    assert "続きはここから。" in call(journal, "recall").content[0].text


def test_without_the_extra_the_command_says_how_to_install_it(journal, monkeypatch):
    monkeypatch.delitem(sys.modules, "forklore.agent.server")
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    result = journal.run("mcp")
    assert result.exit_code == 1
    assert "[mcp]" in result.stderr
