"""The journal's folder that is never committed, and the lock by which commands take turns."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

LOCAL = ".forklore"
_QUIET_WAIT_SECONDS = 3


def local_folder(root: Path) -> Path:
    folder = root / LOCAL
    folder.mkdir(exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text("*\n")
    return folder


@contextmanager
def locked(
    root: Path, *, wait: bool = True, name: str = "lock", patience: float = 0
) -> Iterator[Path | None]:
    """Gives the local folder, or None if it cannot be written or, without `wait`, is still in use
    after `patience` seconds."""
    from filelock import FileLock, Timeout  # late: the hook of each prompt takes no lock

    folder: Path | None
    with ExitStack() as stack:
        try:
            folder = local_folder(root)
            lock = FileLock(folder / name)
            try:
                stack.enter_context(lock.acquire(timeout=_QUIET_WAIT_SECONDS if wait else patience))
            except Timeout:
                if not wait:
                    raise
                print("Waiting for another Forklore command in this journal.", file=sys.stderr)
                stack.enter_context(lock)
        except OSError:  # a Timeout is one too
            folder = None
        yield folder
