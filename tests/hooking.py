"""A tool that sends its documented hook payloads, and a model that writes digests."""

import json
import shlex
import sys
from datetime import UTC, datetime, timedelta


class Tool:
    """One conversation in Claude Code, with its transcript outside the journal."""

    def __init__(self, journal, session="conv-1", name="claude-code", author="rin", ago=10):
        self.journal, self.session, self.name, self.author = journal, session, name, author
        self.transcript = journal.root.parent / f"{session}.jsonl"
        self.time = datetime.now(UTC) - timedelta(minutes=ago)
        self.last, self.count = None, 0

    def payload(self, event, **fields):
        common = {"session_id": self.session, "transcript_path": str(self.transcript)}
        return json.dumps(
            {**common, "cwd": str(self.journal.root), "hook_event_name": event, **fields}
        )

    def send(self, event, **fields):
        words = ["hook", self.name, *["--author", self.author] * bool(self.author)]
        done = self.journal.run(*words, input=self.payload(event, **fields))
        assert done.exit_code == 0, done.output
        assert set(json.loads(done.stdout)) <= {"hookSpecificOutput", "systemMessage"}
        return done

    def told(self, event, **fields):
        specific = json.loads(self.send(event, **fields).stdout).get("hookSpecificOutput")
        assert not specific or specific["hookEventName"] == event
        return specific["additionalContext"] if specific else ""

    def start(self, source="startup"):
        return self.told("SessionStart", source=source)

    def wrote(self, path):
        return self.told("PostToolUse", tool_name="Write", tool_input={"file_path": str(path)})

    def record(self, kind, **fields):
        self.count += 1
        self.time += timedelta(seconds=1)
        uuid = f"{self.session}-{self.count}"
        record = {"type": kind, "uuid": uuid, "parentUuid": self.last, "sessionId": self.session}
        with self.transcript.open("a") as stream:
            stream.write(json.dumps(record | {"timestamp": self.time.isoformat()} | fields) + "\n")
        self.last = uuid
        return uuid

    def say(self, role, content):
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        return self.record(role, message={"role": role, "content": blocks, "id": f"m{self.count}"})

    def exchange(self, prompt, reply):
        self.say("user", prompt)
        return self.say("assistant", reply)

    def compact(self):
        self.record(
            "system", subtype="compact_boundary", parentUuid=None, logicalParentUuid=self.last
        )
        summary = {"role": "user", "content": "A summary of it all."}
        self.record("user", isCompactSummary=True, message=summary)


def model(journal, answer="[segment(keys)]"):
    """A command that prints `answer`, a Python expression, and keeps each request."""
    script = journal.root.parent / "model.py"
    script.write_text(
        "import json, sys, time\n"
        "text = sys.stdin.buffer.read().decode()\n"
        f"with open({str(journal.root.parent / 'requests')!r}, 'a', encoding='utf-8') as kept:\n"
        "    kept.write(text + '\\0')\n"
        "keys = [record['key'] for record in json.loads(text)['records']]\n"
        "def segment(keys, **more):\n"
        "    title, summary = f'On {len(keys)} of them', 'They talked it over.'\n"
        "    return dict(first=keys[0], last=keys[-1], title=title, summary=summary) | more\n"
        f"answer = {answer}\n"
        "print(answer if isinstance(answer, str) else json.dumps(answer))\n",
        "utf-8",
    )
    return shlex.join([sys.executable, str(script)])


def requests(journal):
    """The records of each request so far."""
    path = journal.root.parent / "requests"
    texts = path.read_text("utf-8").split("\0")[:-1] if path.exists() else []
    return [json.loads(text)["records"] for text in texts]


def beat(journal, name):
    return json.loads((journal.root / f"heartbeats/{name}.json").read_bytes())


def log(journal, *arguments):
    answer = json.loads(journal.run("log", "--json", "--author", "rin", *arguments).stdout)
    return answer | {"key": f"{answer['session_id']}/{answer['call_id']}"}
