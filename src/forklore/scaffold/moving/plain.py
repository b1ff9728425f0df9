"""Any folder of Markdown, a code repository too."""

import re
from posixpath import dirname

from forklore.problems import Refusal, error
from forklore.scaffold.moving import records
from forklore.scaffold.moving.plan import Plan, stem, writing
from forklore.scaffold.moving.survey import Survey, markdown
from forklore.sources import SourceFolder

_PROJECT = re.compile(
    r"package\.json|pyproject\.toml|setup\.py|requirements\.txt|Cargo\.toml|go\.mod|Gemfile"
    r"|pom\.xml|build\.gradle.*|composer\.json|CMakeLists\.txt|Makefile|mkdocs\.yml"
)
_BUILT = ("build", "_build", "dist", "out", "target", "vendor", "venv", "coverage", "htmlcov")
_A_DAY = re.compile(r"\d{4}-\d\d-\d\d(-\d{4})?")


def plan(survey: Survey) -> Plan:
    found = Plan(survey, "a folder of Markdown")
    standing = found.leave_among_notes()
    found.leave("a site's templates", found.folders_named("_includes", "_layouts", "archetypes"))
    skills = (dirname(name) for name in survey.files if name.endswith("/SKILL.md"))
    found.leave("an agent's instructions", (f"{name}/" for name in skills))
    # Among notes, a folder called build or target is somebody's subject.
    projects = {dirname(n) for n in survey.files if _PROJECT.fullmatch(n.rpartition("/")[2])}
    built = [f"{project}/{name}".lstrip("/") for project in sorted(projects) for name in _BUILT]
    found.leave("made by tools", (f"{name}/" for name in built if (survey.top / name).is_dir()))
    found.leave_the_usual()
    others, notes = records.patterns(found), markdown(found.kept())
    if not notes and not others:
        cause = "This folder has no Markdown, log or conversation that Forklore reads."
        remedy = "Give --from the folder that has, or leave it out to start an empty journal."
        raise Refusal(error(str(survey.shown), 1, "init", cause, remedy))
    days = sum(bool(_A_DAY.fullmatch(stem(name))) for name in notes)
    folder = SourceFolder(
        name=survey.top.name,
        path=".",
        include=(*writing(notes), *others),
        exclude=found.excludes(".", "node_modules/", *standing, *records.never(others)),
        kind="diary" if days * 2 > len(notes) else "",
    )
    found.folders.append(folder)
    return found
