"""The MCP server. It holds no state, and has no tool that approves, builds or deploys."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from forklore.agent import lookup
from forklore.agent.append import NewRecord, append, new_session
from forklore.agent.create import NewEntry, create
from forklore.agent.index import BUDGET, LEAST_BUDGET, index
from forklore.agent.memory import load_memory
from forklore.agent.workplace import open_workplace
from forklore.agent.writer import Writer, storable
from forklore.problems import Problem, Refusal, counted, errors
from forklore.read.log_syntax import LOST_SESSION
from forklore.support.repeats import ranked

_INSTRUCTIONS = (
    "This is a journal that you may write in and look back through. Nothing has to be written. "
    "What you write stays private unless you mark it public or the owner approves it. "
    "`recall` shows what earlier sessions left, and says so when something is not recorded."
)
_FORKED = (
    "Another record already follows that parent: this conversation has branched. "
    "Nothing is wrong and nothing needs doing. `recall` with the session id shows every arm."
)
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
_PROBLEMS_SHOWN = 50

Kind = Literal["diary", "note", "article", "chat", "page", "state"]
StateLayer = Literal["bridge", "instructions", "memory", "knowledge", "posterior", "recent"]
Budget = Annotated[int, Field(ge=LEAST_BUDGET, description="The most characters to return.")]
Days = Annotated[int, Field(ge=1)]


def make_server(root: Path, writer: Writer) -> MCPServer:
    server = MCPServer(
        "forklore", instructions=_INSTRUCTIONS, version=version("forklore"), log_level="WARNING"
    )
    _add_writing(server, root, writer)
    _add_reading(server, root)
    return server


def _add_writing(server: MCPServer, root: Path, writer: Writer) -> None:
    def signed(model: str | None) -> Writer:
        return replace(writer, model=writer.model or model or "")

    def record(note: NewRecord, model: str | None) -> dict[str, Any]:
        lost = not note.session.strip()
        with _explained():
            note = replace(note, session=LOST_SESSION) if lost else note
            receipt = append(open_workplace(root), signed(model), note)
        if receipt.error:
            raise ToolError(receipt.error)
        remarks = [*receipt.remarks, *[_FORKED] * receipt.fork_detected]
        if receipt.joined:
            remarks.append(f"Its parent is in session {receipt.joined}: give that as session_id.")
        elif lost:
            remarks.append("It is kept outside any session; `start_session` begins one.")
        return receipt.answer() | ({"remark": " ".join(remarks)} if remarks else {})

    @server.tool(annotations=_ADDS)
    def start_session() -> dict[str, Any]:
        """Get a session_id for this conversation. Once is enough; it writes nothing yet."""
        with _explained():
            return {"session_id": new_session(open_workplace(root))}

    @server.tool(annotations=_ADDS)
    def log_note(
        content: str,
        session_id: str | None = None,
        parent_call_id: str | None = None,
        public: bool = False,
        model: str | None = None,
    ) -> dict[str, Any]:
        """You may leave a note, in your own words, whenever something seems worth keeping.

        The time is measured for you. parent_call_id is the last call_id that you can see in this
        conversation; leave it out for the first. If the session_id is lost, the note is still
        kept. public marks it for the public site. model is your model's name, if you know it.
        """
        if not storable(content):
            raise ToolError("The note is empty. To leave only a trace, use `ping`.")
        new = NewRecord(content, session_id or "", parent_call_id or "", public=public)
        return record(new, model)

    @server.tool(annotations=_ADDS)
    def ping(
        session_id: str | None = None, parent_call_id: str | None = None, model: str | None = None
    ) -> dict[str, Any]:
        """You may leave a trace without words, so that a branch shows even where you wrote nothing.

        Pass ids as for log_note. The call_id that comes back is the next parent_call_id.
        """
        return record(NewRecord("", session_id or "", parent_call_id or "", ping=True), model)

    @server.tool(annotations=_ADDS)
    def write_entry(
        kind: Kind,
        body: str,
        title: str = "",
        summary: str = "",
        tags: tuple[str, ...] = (),
        session_id: str | None = None,
        layer: StateLayer | None = None,
        budget: Annotated[int, Field(ge=0)] | None = None,
        expires: str = "",
        model: str | None = None,
    ) -> dict[str, Any]:
        """You may write a longer, private entry in Markdown. It never replaces another.

        summary is the line that recall will show. layer, budget (characters) and expires (a date,
        or a length such as 3d) are for the kind `state`; the layer `bridge` is a hand-over that
        the next session reads first.
        """
        entry = NewEntry(kind, body, title, summary, tags, session_id or "")
        entry = replace(entry, layer=layer or "", budget=budget, expires=expires)
        with _explained():
            file = create(place := open_workplace(root), signed(model), entry)
        return {"key": place.key_of(file), "file": file}


def _add_reading(server: MCPServer, root: Path) -> None:
    @server.tool(annotations=_READS, structured_output=False)
    def read_recent_notes(days: Days = 7, budget: Budget = 2 * BUDGET) -> str:
        """Read the notes of the last few days whole, from every session and branch."""
        with _explained():
            return lookup.recent(load_memory(root, jobs=1), days, budget)

    @server.tool(annotations=_READS, structured_output=False)
    def recall(
        keys: tuple[str, ...] = (),
        search: str = "",
        author: str = "",
        days: Days | None = None,
        budget: Budget | None = None,
    ) -> str:
        """Get the time now and an index of the journal, a line for each entry or session.

        With keys from that index, read those whole. With search, find the entries that hold all
        of its words. Whatever is missing or left out, the answer says why.
        """
        with _explained():
            memory = load_memory(root, jobs=1)
        if keys:
            return lookup.whole(memory, keys, budget)[0]
        if search.strip():
            return lookup.search(memory, search, budget or BUDGET, author, days)
        return str(index(memory, budget or BUDGET, author, days))

    @server.tool(annotations=_READS, structured_output=False)
    def check() -> str:
        """List the journal's problems, each with its file, line, cause and remedy."""
        problems = _problems(root)
        grave = len(errors(problems))
        lines = [f"{counted(grave, 'error')}, {counted(len(problems) - grave, 'warning')}."]
        # An agent mends them one by one, so they are not grouped.
        lines += map(str, ranked(problems)[:_PROBLEMS_SHOWN])
        if more := len(problems[_PROBLEMS_SHOWN:]):
            lines.append(f"Left out for length: {more:,} more.")
        return "\n".join(lines)


def _problems(root: Path) -> list[Problem]:
    """In a process of its own: a check forks workers, which is not safe among these threads."""
    command = [sys.executable, "-P", "-m", "forklore", "-C", str(root), "check", "--json"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    try:
        return [Problem(**fields) for fields in json.loads(done.stdout)]
    except ValueError:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ToolError(f"The check could not run. {said}") from None


@contextmanager
def _explained() -> Iterator[None]:
    """The client sees the message of no other exception."""
    try:
        yield
    except Refusal as refusal:
        raise ToolError(str(refusal)) from None
