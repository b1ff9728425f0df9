"""`init --from`: settings for a folder that exists, which is only ever read.

A `Survey` lists the folder, the first kind that recognises it makes a `Plan`, `fitting` turns that
into the journal's settings, and `report` says what came of it.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from forklore.scaffold.moving import hugo, jekyll, obsidian, openclaw, plain, transcripts
from forklore.scaffold.moving.plan import Plan
from forklore.scaffold.moving.survey import Survey, survey_of

# A new kind is a module with a `plan`, and a line here. A folder of none is `plain`.
KINDS: list[Callable[[Survey], Plan | None]] = [
    openclaw.plan,
    jekyll.plan,
    hugo.plan,
    obsidian.plan,
    transcripts.plan,
]


def plan_for(path: Path, root: Path) -> Plan:
    """Writes nothing. Raises a Refusal if the folder or its configuration cannot be read."""
    if one := transcripts.alone(path, root):
        return one
    survey = survey_of(path, root)
    plans = filter(None, (kind(survey) for kind in KINDS))
    plan = _part_of_a_site(survey, root) or next(plans, None) or plain.plan(survey)
    plan.take_recordings()
    return plan


def _part_of_a_site(survey: Survey, root: Path) -> Plan | None:
    """The site above says what the addresses are, but only the folder that was named is taken."""
    name, above = survey.top.name, survey.top.parent
    if name == "_posts":
        plan = jekyll.plan(survey_of(survey.shown / "..", root, only=name))
    elif name == "content" and hugo.config_files(above):
        plan = hugo.plan(survey_of(survey.shown / "..", root, only=name))
    else:
        return None
    if plan:
        inside = [each for each in plan.folders if Path(each.path).is_relative_to(name)]
        return replace(plan, folders=inside) if inside else None
    return None
