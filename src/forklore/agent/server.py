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

from forklore.agent import lookup, recalling
from forklore.agent.append import NewRecord, append, new_session
from forklore.agent.asking import answers
from forklore.agent.budgets import BUDGET, LEAST_BUDGET
from forklore.agent.create import NewEntry, save
from forklore.agent.distill import distill as worklist
from forklore.agent.librarian.patrol import patrol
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
    "Nothing is wrong and nothing needs doing. `recall` with the session id shows every arm. "
    'To write to the other branch, give `log_note` to="{}".'
)
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
_REPLACES = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)
_CALLS_OUT = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=True)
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
    _add_reading(server, root, writer.author)
    _add_tending(server, root)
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
        remarks = [*receipt.remarks, *(_FORKED.format(key) for key in receipt.siblings[:1])]
        if receipt.joined:
            remarks.append(f"Its parent is in session {receipt.joined}: give that as session_id.")
        elif lost:
            remarks.append("It is kept outside any session; `start_session` begins one.")
        return receipt.answer() | ({"remark": " ".join(remarks)} if remarks else {})

    def saved(entry: NewEntry, model: str | None) -> dict[str, Any]:
        with _explained():
            done = save(place := open_workplace(root), signed(model), entry)
        remark = {"remark": " ".join(done.remarks)} if done.remarks else {}
        return {"key": place.key_of(done.file), "file": done.file, **remark}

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
        to: str | None = None,
    ) -> dict[str, Any]:
        """You may leave a note, in your own words, whenever something seems worth keeping.

        The time is measured for you. parent_call_id is the last call_id that you can see in this
        conversation; leave it out for the first. If the session_id is lost, the note is still
        kept. public marks it for the public site. model is your model's name, if you know it.

        With to (SESSION/ID, any record on another branch) the note is a letter, which arrives with
        that branch's next note or ping. Letters to this branch come back under `letters`.
        """
        if not storable(content):
            raise ToolError("The note is empty. To leave only a trace, use `ping`.")
        new = NewRecord(content, session_id or "", parent_call_id or "", public=public, to=to or "")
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
        return saved(entry, model)

    @server.tool(annotations=_REPLACES)
    def replace_state(
        layer: StateLayer,
        body: str,
        title: str = "",
        summary: str = "",
        budget: Annotated[int, Field(ge=0)] | None = None,
        expires: str = "",
        model: str | None = None,
    ) -> dict[str, Any]:
        """You may rewrite your state of one layer, such as the bridge, so that just one stands.

        Git keeps the earlier text, or else a copy is kept. The new text is private.
        """
        entry = NewEntry("state", body, title, summary, layer=layer, budget=budget, expires=expires)
        return saved(replace(entry, replace=True), model)


def _add_reading(server: MCPServer, root: Path, reader: str) -> None:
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
        ask: str = "",
        limit: Annotated[int, Field(ge=1, le=100)] = answers.LIMIT,
        dropped: str = "",
    ) -> str:
        """Get the time now and an index of the journal, a line for each entry or session.

        With keys from that index, read those whole. With search, find the entries that hold all
        of its words. With ask, a question, get the passages that answer it best. With dropped, a
        conversation's id, read what came before its last compaction. Whatever is missing or left
        out, the answer says why.
        """
        if sum(map(bool, (ask.strip(), dropped.strip(), keys or search.strip()))) > 1:
            raise ToolError("Give one of keys, search, ask and dropped.")
        with _explained():
            if ask.strip():
                return answers.ask(open_workplace(root), ask, limit, author, days).text(budget)
            wish = recalling.Wish(keys, search.strip(), dropped.strip(), author, days, budget)
            return recalling.recall(root, wish, reader, jobs=1)[0]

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


def _add_tending(server: MCPServer, root: Path) -> None:
    @server.tool(annotations=_READS, structured_output=False)
    def distill(author: str = "") -> str:
        """List the state that is over budget, expired or repeated, and the open posteriors."""
        with _explained():
            return worklist(load_memory(root, jobs=1), author)

    @server.tool(annotations=_CALLS_OUT, structured_output=False)
    def librarian(limit: Annotated[int, Field(ge=1)] = 5) -> str:
        """Have the model that the owner named write private digests of up to limit stretches."""
        lines: list[str] = []
        with _explained():
            place = open_workplace(root)
            done = patrol(place, place.settings.librarian, root, lines.append, limit)
        return "\n".join([*lines, str(done)])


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
