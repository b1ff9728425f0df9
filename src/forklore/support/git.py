"""Running git."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO


class GitError(Exception):
    """The message is what git said, which may quote a URL with its credentials."""


@dataclass(frozen=True)
class Git:
    folder: Path
    environment: Mapping[str, str] | None = field(default=None, repr=False)  # may hold a token
    timeout: float | None = None

    def output(self, *arguments: str, given: bytes | IO[bytes] = b"") -> bytes:
        """Raises GitError if git fails, and OSError if it cannot be run."""
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self.folder,
                env=self.environment,
                input=given if isinstance(given, bytes) else None,
                stdin=None if isinstance(given, bytes) else given,
                capture_output=True,
                timeout=self.timeout,
            )
        except subprocess.TimeoutExpired:
            raise GitError("it took too long") from None
        if done.returncode:
            raise GitError(done.stderr.decode(errors="replace"))
        return done.stdout

    def answer(self, *arguments: str, given: bytes = b"") -> bytes:
        """Nothing where there is no answer, no repository or no git."""
        try:
            return self.output(*arguments, given=given)
        except (GitError, OSError):
            return b""

    def ask(self, *arguments: str) -> str:
        return os.fsdecode(self.answer(*arguments)).removesuffix("\n")
