"""How long the hooks and a question take at 10,000 entries, each as a new process."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import corpus

RUNS = 11
QUESTIONS = (
    "when did the old ledger contradict the harbour budget?",
    "古い台帳を確かめたのはいつ？",
)


def seconds(root: Path, *words: str, event: str = "") -> float:
    given = json.dumps({"hook_event_name": event, "session_id": "bench"}).encode()
    command = [sys.executable, "-P", "-m", "forklore", "-C", str(root), *words]
    start = time.perf_counter()
    done = subprocess.run(command, input=given, capture_output=True, check=True)
    assert b"Now: " in done.stdout and b"hook failed" not in done.stdout, done.stdout
    return time.perf_counter() - start


def measure(root: Path) -> None:
    def start() -> float:
        return seconds(root, "hook", "claude-code", event="SessionStart")

    def ask(number: int) -> float:
        return seconds(root, "recall", "--ask", QUESTIONS[number % 2])

    def write(number: int) -> int:
        corpus.write_files(root, {"content/notes/new.md": f"A note, edited {number} times.\n"})
        return number

    print(f"  first start {start():.1f} s, first question {ask(0):.1f} s")
    rows = {
        "prompt": lambda _: seconds(root, "hook", "claude-code", event="UserPromptSubmit"),
        "question": ask,
        "question after an edit": lambda number: ask(write(number)),
        "start after an edit": lambda number: (write(number + RUNS), start())[1],
    }
    for name, run in rows.items():
        times = [run(number) for number in range(RUNS)]
        print(f"  {name}: {median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")


if __name__ == "__main__":
    for what in ("entries", "records"):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"10,000 {what}")
            corpus.write_journal(Path(scratch), **{what: 10_000})
            measure(Path(scratch))
