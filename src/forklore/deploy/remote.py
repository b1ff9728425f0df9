"""Where a deploy goes, and a scratch repository from which to reach it."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from forklore.problems import Refusal, error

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


@dataclass(frozen=True)
class Git:
    folder: Path
    settings: tuple[Setting, ...] = field(default=(), repr=False)
    bare: bool = False  # named outright, since safe.bareRepository may forbid finding it

    def ask(self, *arguments: str) -> str:
        """The answer, or nothing where git has none."""
        done = self._call(arguments, None)
        return "" if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def run(self, *arguments: str, stdin: IO[bytes] | None = None, remedy: str = "") -> str:
        done = self._call(arguments, stdin)
        if done.returncode:
            said = " ".join(_without_credentials(done.stderr.decode(errors="replace")).split())
            cause = f"`git {arguments[0]}` failed: {said.rstrip('.')}."
            raise refusal(cause, remedy or "Check that git is 2.31 or later and the disk has room.")
        return os.fsdecode(done.stdout).removesuffix("\n")

    def access(self) -> tuple[Setting, ...]:
        found = self.ask("config", "-z", "--get-regexp", _ACCESS).split("\0")
        pairs = (each.partition("\n") for each in found if each)
        return tuple((key, value if given else "true") for key, given, value in pairs)

    def _call(
        self, arguments: tuple[str, ...], stdin: IO[bytes] | None
    ) -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                ["git", *arguments],
                cwd=self.folder,
                env=self._environment(),
                stdin=stdin or subprocess.DEVNULL,
                capture_output=True,
            )
        except OSError as failure:
            cause = f"Git could not be run: {failure.strerror}."
            raise refusal(cause, "Install it, or copy out/public to the host yourself.") from None

    def _environment(self) -> Mapping[str, str]:
        """Settings go here and not in arguments, where other users could read a token."""
        variables = {k: v for k, v in os.environ.items() if not _REPOSITORY_VARIABLES.fullmatch(k)}
        if self.bare:
            variables["GIT_DIR"] = str(self.folder)
        given = variables.get("GIT_CONFIG_COUNT", "")
        for number, (key, value) in enumerate(self.settings, int(given) if given.isdigit() else 0):
            variables[f"GIT_CONFIG_KEY_{number}"] = key
            variables[f"GIT_CONFIG_VALUE_{number}"] = value
            variables["GIT_CONFIG_COUNT"] = str(number + 1)
        return variables


def refusal(cause: str, remedy: str) -> Refusal:
    return Refusal(error("out/public", 1, "deploy", cause, remedy))


def find_target(root: Path, start: Path, remote: str, branch: str) -> Target:
    """`remote` is a remote of the repository at `root`, a URL, or a path from `start`."""
    journal = Git(root)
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
        if own and own == _git_folder(Git(Path(local))):
            cause = "The remote is the journal's own repository, or a plain folder inside it."
            raise refusal(cause, "Name the repository that the host serves.")
    return Target(url, branch, journal.access())


@contextmanager
def scratch_repository(target: Target) -> Iterator[Git]:
    """It never holds a private object, so no mistake can push one."""
    with TemporaryDirectory(prefix="forklore-deploy-") as folder:
        plain = Git(Path(folder))
        plain.run("init", "--quiet", "--bare", "--template=", "--object-format=sha1")
        shared = Git(plain.folder, bare=True).access()  # or an HTTP header would be sent twice
        own = tuple(setting for setting in target.access if setting not in shared)
        yield Git(plain.folder, own + _NEUTRAL, bare=True)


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
