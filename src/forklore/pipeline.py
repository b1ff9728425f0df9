"""A build, start to finish: read, decide, redact, lay out, render, audit, write."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from forklore.output.search import Indexer, files
from forklore.output.stage import Stage
from forklore.output.write import write_public, write_review
from forklore.problems import Problem, Refusal, error, errors, in_order
from forklore.result import BuildResult
from forklore.settings import find_root
from forklore.site.view import View
from forklore.support.cache import Progress
from forklore.survey import CACHE, Survey, open_survey, plan_public


@dataclass(frozen=True)
class Options:
    public: bool = True
    review: bool = True
    keep_going: bool = False
    search: bool = True
    cache: bool = True
    jobs: int | None = None
    progress: Progress | None = None
    indexer: Indexer = files


def build(start: Path, options: Options) -> BuildResult:
    stops: list[Problem] = []
    with (
        _stopping(stops),
        open_survey(
            find_root(start),
            for_review=options.review,
            cache=options.cache,
            jobs=options.jobs,
            progress=options.progress,
        ) as survey,
    ):
        return _build(survey, options)
    return BuildResult(False, tuple(in_order(stops)))


def _build(survey: Survey, options: Options) -> BuildResult:
    stops: list[Problem] = []  # errors that --keep-going does not get past
    written: dict[str, Path] = {}
    public, plan = plan_public(survey, search=options.search)
    if options.review:
        from forklore.review.site import plan_review

        review = plan_review(survey, public, search=options.search)
    if options.public and (options.keep_going or not errors(survey.problems)):
        with _stopping(stops):
            stage = _stage(survey, "public", options)
            plan = replace(plan, indexer=options.indexer)
            survey.problems.extend(write_public(public, plan, survey.cache, stage))
            written["public"] = survey.root / "out" / "public"
    survey.problems.extend(stops)
    if options.review:
        with _stopping(stops):
            plan = replace(review.finish(), indexer=options.indexer)
            write_review(review.view, plan, survey.cache, _stage(survey, "review", options))
            written["review"] = survey.root / "out" / "review"
    survey.problems.extend(stops)

    decisions = survey.decisions
    shown = [key for key, verdict in decisions.verdicts.items() if verdict.public]
    return BuildResult(
        ok=not stops and (options.keep_going or not errors(survey.problems)),
        problems=tuple(survey.report()),
        public=written.get("public"),
        review=written.get("review"),
        published=len(shown),
        withheld=len(decisions.verdicts) - len(shown),
        redactions=sum(len(decisions.prepared[key].hidden) for key in shown),
    )


def check(start: Path, progress: Progress | None = None) -> list[Problem]:
    stops: list[Problem] = []
    with _stopping(stops), open_survey(find_root(start), progress=progress) as survey:
        with _stopping(survey.problems):
            examine(survey)
        return survey.report()
    return in_order(stops)


def examine(survey: Survey) -> View:
    """Find all that a build would report, writing nothing. Gives the full View."""
    from forklore.review.site import plan_review

    public, plan = plan_public(survey, search=True)
    review = plan_review(survey, public, search=True)
    with _stopping(survey.problems):
        survey.problems.extend(write_public(public, plan, survey.cache, None))
    return review.view


def _stage(survey: Survey, name: str, options: Options) -> Stage:
    return Stage(
        survey.root, name, survey.root / CACHE / f"spare-{name}" if options.cache else None
    )


@contextmanager
def _stopping(stops: list[Problem]) -> Iterator[None]:
    """Turns whatever stops a step into problems."""
    try:
        yield
    except Refusal as refusal:
        stops += refusal.problems
    except OSError as failure:
        cause = f"The build could not write its files: {failure.strerror}."
        remedy = "Free some space or mend the permissions, then build again."
        stops.append(error("out", 1, "write", cause, remedy))
    except BrokenExecutor:
        cause = "A worker was killed, most likely for lack of memory."
        stops.append(error("out", 1, "worker", cause, "Build again with --jobs 1."))
