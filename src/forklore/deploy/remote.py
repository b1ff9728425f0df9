"""Where a deploy goes, and a scratch repository from which to reach it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from forklore.problems import Refusal, error
from forklore.support.git import Git, GitError

Setting = tuple[str, str]

# Inside a git hook these are set, and would turn every command on the journal's repository.
_REPOSITORY_VARIABLES = re.compile(
    r"GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|(INDEX|GRAFT|SHALLOW)_FILE|PREFIX|NAMESPACE"
    r"|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|CONFIG)"
)
_ACCESS = r"^((credential|http|url|ssh|protocol)\.|core\.(sshcommand|askpass|gitproxy)$)"
_NEUTRAL = (
    ("core.hooksPath", os.devnull),
    ("core.ignoreCase", "false"),
    ("gc.auto", "0"),
    ("maintenance.auto", "false"),
    ("push.pushOption", ""),
)


@dataclass(frozen=True)
class Target:
    url: str = field(repr=False)  # may hold a token
    branch: str
    access: tuple[Setting, ...] = field(repr=False)  # how the journal's repository signs in

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.branch}"

    def __str__(self) -> str:
        return f"{self.branch} at {_without_credentials(self.url)}"


def run(git: Git, *arguments: str, given: bytes | IO[bytes] = b"", remedy: str = "") -> str:
    """For a step that a deploy cannot do without."""
    try:
        return os.fsdecode(git.output(*arguments, given=given)).removesuffix("\n")
    except GitError as failure:
        said = " ".join(_without_credentials(str(failure)).split())
        cause = f"`git {arguments[0]}` failed: {said.rstrip('.')}."
        remedy = remedy or "Check that git is 2.31 or later and the disk has room."
    except OSError as failure:
        cause = f"Git could not be run: {failure.strerror}."
        remedy = "Install it, or copy out/public to the host yourself."
    raise refusal(cause, remedy)


def git_in(folder: Path, settings: tuple[Setting, ...] = (), *, bare: bool = False) -> Git:
    """Settings go in the environment and not in arguments, where other users could read a token."""
    variables = {k: v for k, v in os.environ.items() if not _REPOSITORY_VARIABLES.fullmatch(k)}
    if bare:  # named outright, since safe.bareRepository may forbid finding it
        variables["GIT_DIR"] = str(folder)
    given = variables.get("GIT_CONFIG_COUNT", "")
    for number, (key, value) in enumerate(settings, int(given) if given.isdigit() else 0):
        variables[f"GIT_CONFIG_KEY_{number}"] = key
        variables[f"GIT_CONFIG_VALUE_{number}"] = value
        variables["GIT_CONFIG_COUNT"] = str(number + 1)
    return Git(folder, variables)


def _access(git: Git) -> tuple[Setting, ...]:
    found = git.ask("config", "-z", "--get-regexp", _ACCESS).split("\0")
    pairs = (each.partition("\n") for each in found if each)
    return tuple((key, value if given else "true") for key, given, value in pairs)


def refusal(cause: str, remedy: str) -> Refusal:
    return Refusal(error("out/public", 1, "deploy", cause, remedy))


def find_target(root: Path, start: Path, remote: str, branch: str) -> Target:
    """`remote` is a remote of the repository at `root`, a URL, or a path from `start`."""
    journal = git_in(root)
    run(journal, "version")  # or every answer below would be empty, and mislead
    ref = f"refs/heads/{branch}"
    if branch.startswith("-") or journal.ask("check-ref-format", "--normalize", ref) != ref:
        raise refusal(f"`{branch}` is not a branch name.", "Give one such as gh-pages.")
    if named := _url_of(journal, remote):
        url, start = named, Path(journal.ask("rev-parse", "--show-toplevel") or root)
    else:
        url = remote
    # Git's own rule: it is a URL if a colon comes before any slash.
    if url.startswith("-") or not re.match(r"[^/]+:", url) or os.path.isabs(url):
        path = start / os.path.expanduser(url)
        if not url or not os.path.isdir(path):
            cause = f"`{_without_credentials(url)}` is neither a remote, a URL nor a repository."
            raise refusal(cause, "Add it with `git remote add`, or give --remote URL.")
        url = str(path.resolve())
    local = url.removeprefix("file://")
    if os.path.isabs(local) and os.path.isdir(local):
        own = _git_folder(journal)
        if own and own == _git_folder(git_in(Path(local))):
            cause = "The remote is the journal's own repository, or a plain folder inside it."
            raise refusal(cause, "Name the repository that the host serves.")
    return Target(url, branch, _access(journal))


@contextmanager
def scratch_repository(target: Target) -> Iterator[Git]:
    """It never holds a private object, so no mistake can push one."""
    with TemporaryDirectory(prefix="forklore-deploy-") as name:
        folder = Path(name)
        run(git_in(folder), "init", "--quiet", "--bare", "--template=", "--object-format=sha1")
        yield _signed_in(folder, target.access)


def fetch_history(journal: Git, folder: Path) -> Git:
    """A bare copy of a shallow clone in `folder`, with all the history that its origin gives."""
    own = journal.ask("rev-parse", "--absolute-git-dir")
    run(journal, "clone", "--quiet", "--bare", "--template=", "--", own, str(folder))
    copy = _signed_in(folder, _access(journal))
    # Run from the clone, where a relative path to its origin starts.
    top = Git(Path(journal.ask("rev-parse", "--show-toplevel")), copy.environment)
    if url := journal.ask("config", "remote.origin.url"):
        top.answer("fetch", "--unshallow", "--no-tags", "--", url, "refs/heads/*:refs/origin/*")
    return copy


def _signed_in(folder: Path, access: tuple[Setting, ...]) -> Git:
    shared = _access(git_in(folder, bare=True))  # or an HTTP header would be sent twice
    own = tuple(setting for setting in access if setting not in shared)
    return git_in(folder, own + _NEUTRAL, bare=True)


def _url_of(journal: Git, name: str) -> str:
    for key in ("pushurl", "url"):
        urls = journal.ask("config", "--get-all", f"remote.{name}.{key}").splitlines()
        if len(urls) > 1:
            raise refusal(f"The remote `{name}` has several URLs.", "Give one with --remote URL.")
        if urls:
            return urls[0]
    return ""


def _git_folder(git: Git) -> str:
    return git.ask("rev-parse", "--path-format=absolute", "--git-common-dir")


def _without_credentials(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)
