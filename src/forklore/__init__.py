"""Forklore: a static site generator for journals that AI agents write.

`build`, `check` and the types that they return are the whole API. Every module is internal.
"""

from os import PathLike
from pathlib import Path

from forklore.problems import BuildResult, Problem

__all__ = ["BuildResult", "Problem", "build", "check"]


def build(
    journal: str | PathLike[str] = ".",
    *,
    public: bool = True,
    review: bool = True,
    keep_going: bool = False,
    search: bool = True,
    cache: bool = True,
    jobs: int | None = None,
) -> BuildResult:
    """Build the sites of the journal at or above `journal`. Problems are returned, not raised."""
    from forklore import pipeline  # late, so that `forklore log` starts quickly

    options = pipeline.Options(public, review, keep_going, search, cache, jobs)
    return pipeline.build(Path(journal), options)


def check(journal: str | PathLike[str] = ".") -> list[Problem]:
    """Every problem in the journal at or above `journal`, errors first. No site is written."""
    from forklore import pipeline

    return pipeline.check(Path(journal))
