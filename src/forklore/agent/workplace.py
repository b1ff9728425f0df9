"""A journal opened for an agent, who must be able to write and recall even if it is broken."""

import os
import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from forklore.problems import Problem, Refusal
from forklore.settings import Settings, best_settings, find_root, load_settings
from forklore.support.local import LOCAL, local_folder
from forklore.support.textfile import writing_to


@dataclass(frozen=True)
class Workplace:
    root: Path
    settings: Settings
    faults: tuple[Problem, ...] = ()  # why `settings` holds the defaults

    def now(self) -> datetime:
        return datetime.now(self.settings.zone)

    def key_of(self, file: str) -> str:
        """Of a new Markdown file. Its folder in content/ may be a source of another name."""
        return self.settings.sources.place_of(file).removeprefix("content/").removesuffix(".md")


def open_workplace(start: Path) -> Workplace:
    root = find_root(start)
    try:
        return Workplace(root, load_settings(root))
    except Refusal as refusal:
        faults = tuple(replace(problem, severity="warning") for problem in refusal.problems)
        return Workplace(root, Settings(sources=best_settings(root).sources), faults)


@contextmanager
def writing(root: Path, file: str) -> Iterator[None]:
    """One writer at a time. It is not the build's lock, so a note never waits for a build."""
    from filelock import FileLock  # late: the hook of each prompt takes no lock

    with writing_to(file), ExitStack() as stack:
        with suppress(OSError):  # then `clone_name` gives each write a file of its own
            stack.enter_context(FileLock(local_folder(root) / "write.lock"))
        yield


def clone_name(root: Path) -> str:
    """Differs between any two copies of a journal, whether cloned or copied. Hold `writing`."""
    token, path = os.urandom(16).hex(), root / LOCAL / "clone"
    with suppress(OSError):
        if not path.exists():
            path.write_text(token)
        token = path.read_bytes().hex()
    return f"{token} {platform.node()} {root}"
