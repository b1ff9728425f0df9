"""State files, and a repository to hold them."""

import os
import subprocess
from datetime import UTC, datetime, timedelta


def state(journal, name, body, layer="memory", author="rin", folder="content/state", **front):
    front = {"kind": "state", "layer": layer, "author": author, "model": "m"} | front
    head = "".join(f"{key}: {value}\n" for key, value in front.items() if value)
    return journal.write(f"{folder}/{name}.md", f"---\n{head}---\n{body}\n")


def git(folder, *arguments, days_ago=0):
    when = (datetime.now(UTC) - timedelta(days=days_ago, minutes=1)).isoformat(timespec="seconds")
    environment = os.environ | {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
    who = ("-c", "user.name=T", "-c", "user.email=t@example.org", "-c", "commit.gpgsign=false")
    command = ["git", *who, *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def commit(folder, days_ago=0):
    git(folder, "init")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Write", days_ago=days_ago)
