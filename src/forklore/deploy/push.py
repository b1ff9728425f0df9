"""Pushing a finished public folder to a branch, as one commit with no history."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from forklore.deploy.guard import Guard
from forklore.deploy.remote import Target, refusal, run, scratch_repository
from forklore.site.addresses import MARKER
from forklore.support.git import Git

_IDENTITY = "Forklore <forklore@forklore.invalid>"
_SUBJECT = "Publish the public site"
_OLD, _NEW = "refs/deploy/old", "refs/deploy/new"
_UNREACHABLE = "Check the remote's address and your access to it."


@dataclass(frozen=True)
class Deployment:
    """Each list holds paths of files."""

    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]
    pushed: bool


def deploy(
    folder: Path,
    target: Target,
    lock: AbstractContextManager[object],
    guard: Guard,
    *,
    dry_run: bool = False,
) -> Deployment:
    """`lock` keeps builds away, and is held only while `folder` is read."""
    with scratch_repository(target) as git:
        # Looking first means that a slow deploy cannot put an older site over a newer one.
        inspected, sealed = _inspect(git, target)
        clearance = guard.clear(sealed)
        with lock:
            guard.confirm()
            _commit(git, folder, f"{_SUBJECT}\n\n{clearance.sealed}")
        old, new = _tree(git, inspected) if inspected else {}, _tree(git, _NEW)
        pushing = (old != new or clearance.is_news) and not dry_run
        if pushing:
            guard.keep_secret(clearance)
            run(
                git,
                "push",
                "--quiet",
                "--no-signed",
                f"--force-with-lease={target.ref}:{inspected}",
                "--",
                target.url,
                f"{_NEW}:{target.ref}",
                remedy="If the branch moved meanwhile, deploy again; else check your write access.",
            )
    if not dry_run:
        guard.remember(clearance)
    return Deployment(
        added=tuple(sorted(new.keys() - old.keys())),
        changed=tuple(sorted(path for path in new.keys() & old.keys() if new[path] != old[path])),
        removed=tuple(sorted(old.keys() - new.keys())),
        pushed=pushing,
    )


def _inspect(git: Git, target: Target) -> tuple[str, str]:
    """The commit that is to be replaced and its sealed record. A new branch has neither."""
    listed = run(git, "ls-remote", "--", target.url, target.ref, remedy=_UNREACHABLE)
    if not any(line.endswith(f"\t{target.ref}") for line in listed.split("\n")):
        return "", ""
    refspec = f"{target.ref}:{_OLD}"
    run(git, "fetch", "--depth=1", "--no-tags", "--", target.url, refspec, remedy=_UNREACHABLE)
    # The raw object, because a shallow fetch hides parents from every other command.
    head, _, message = run(git, "cat-file", "commit", _OLD).partition("\n\n")
    headers = head.split("\n")
    if (
        any(line.startswith("parent ") for line in headers)
        or not any(line.startswith(f"committer {_IDENTITY} ") for line in headers)
        or git.ask("cat-file", "blob", f"{_OLD}:{MARKER}") != "public"
    ):
        raise refusal(
            f"The branch {target} holds work that Forklore did not make, which would be lost.",
            "Choose another --branch, or move what you need (such as CNAME) to site/static/ "
            "and delete the branch.",
        )
    return run(git, "rev-parse", _OLD), message.removeprefix(_SUBJECT).strip()


def _commit(git: Git, folder: Path, message: str) -> None:
    """fast-import takes bytes as they are: no ignore rule, filter or line-ending setting acts."""
    try:
        if not (folder / MARKER).is_file() or (folder / MARKER).read_bytes() != b"public\n":
            cause = "This folder is not a public site that Forklore built."
            raise refusal(cause, "Run `forklore build --public`.")
        with open(git.folder / "site.import", "w+b") as stream:
            _write_import(stream, folder, message)
            stream.seek(0)
            run(git, "fast-import", "--quiet", "--done", given=stream)
    except OSError as failure:
        cause = f"The site could not be packed: {failure.strerror}."
        raise refusal(cause, "Free some space or mend the permissions, then try again.") from None


def _write_import(stream: IO[bytes], folder: Path, message: str) -> None:
    # In UTC, since the machine's own zone would say where its owner lives.
    head = f"commit {_NEW}\ncommitter {_IDENTITY} {int(time.time())} +0000\n"
    stream.write(f"{head}data {len(message)}\n{message}".encode())
    for path in _files(folder):
        name = os.fsencode(path.relative_to(folder).as_posix())
        quoted = name.replace(b"\\", b"\\\\").replace(b'"', b'\\"').replace(b"\n", b"\\n")
        data = path.read_bytes()
        stream.write(b'M 100644 inline "%b"\ndata %d\n%b\n' % (quoted, len(data), data))
    stream.write(b"done\n")


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if (
            path.is_symlink()
            or path.name.lower() == ".git"
            or not (path.is_dir() or path.is_file())
        ):
            cause = f"`{path.name}` is a link or another file that no build makes."
            raise refusal(cause, "Build again, and put nothing in out/ by hand.")
        if path.is_dir():
            yield from _files(path)
        else:
            yield path


def _tree(git: Git, commit: str) -> dict[str, str]:
    """Each file's path, with a text that changes when its bytes do."""
    rows = (row.partition("\t") for row in run(git, "ls-tree", "-r", "-z", commit).split("\0"))
    return {path: identity for identity, _, path in rows if path}
