"""What `forklore status` reports."""

from dataclasses import dataclass, field
from pathlib import Path

from forklore import pipeline
from forklore.agent.absences import silences
from forklore.problems import Problem
from forklore.review.inbox import InboxItem, groups, unmarked
from forklore.review.lasting import Unseen


@dataclass(frozen=True)
class StatusReport:
    groups: dict[str, list[InboxItem]]
    unmarked: int
    notices: list[str]
    problems: list[Problem]
    unseen: Unseen = field(default_factory=Unseen)


def read_status(root: Path) -> StatusReport:
    options = pipeline.Options(dry_run=True)
    with pipeline.opened(root, options) as cache:
        run = pipeline.run(root, cache, options)
        assert run.review
        inbox = groups(run.decisions, run.review.assembly.view)
        notices = silences(run.review.memory)
        problems, unseen = list(run.result.problems), run.review.lasting.unseen()
        return StatusReport(inbox, unmarked(run.decisions), notices, problems, unseen)
