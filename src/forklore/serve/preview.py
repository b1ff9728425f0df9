"""The site being served, and the state of its last build."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from forklore import pipeline
from forklore.problems import Problem, error, errors
from forklore.serve.index import BackgroundIndex
from forklore.support.cache import Progress


@dataclass(frozen=True)
class Build:
    id: str  # pages carry it, so that one that missed a reload can tell
    folder: Path | None  # None if there is nothing fit to show
    errors: tuple[Problem, ...]
    seconds: float


class LiveSite:
    """One thread builds, and the server's thread reads `build` and `index`."""

    def __init__(self, root: Path, *, public: bool) -> None:
        self.root = root
        self.public = public
        self.build = Build("", None, (), 0)
        self._index = BackgroundIndex(public=public)

    @property
    def index(self) -> Mapping[str, bytes]:
        return self._index.latest

    def rebuild(self, progress: Progress | None = None) -> None:
        self.build = self._built(secrets.token_hex(8), progress)

    def catch_up(self) -> bool:
        """Put a finished search index into the site. True if pages should reload after all."""
        if not self._index.catch_up():
            return False
        before, self.build = self.build, self._built(self.build.id, None)
        return (before.folder, before.errors) != (self.build.folder, self.build.errors)

    def close(self) -> None:
        self._index.close()

    def _built(self, id_: str, progress: Progress | None) -> Build:
        started = time.monotonic()
        options = pipeline.Options(
            public=self.public,
            review=not self.public,
            keep_going=True,  # one broken note must not keep a withdrawn entry on show
            progress=progress,
            indexer=self._index.files,
        )
        try:
            result = pipeline.build(self.root, options)
            folder, found = result.public or result.review, errors(result.problems)
        except Exception as failure:  # the server outlives even a fault of Forklore's own
            cause = f"The build failed unexpectedly with {type(failure).__name__}."
            remedy = "Run `forklore build` for the details, and report them."
            folder, found = None, [error("out", 1, "internal", cause, remedy)]
        if not self.public:  # an old review site is still of use; an old public one would mislead
            folder = folder or self.build.folder
        return Build(id_, folder, tuple(found), time.monotonic() - started)
