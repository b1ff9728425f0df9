"""A folder of transcripts or exports, with no notes beside them."""

from forklore.scaffold.moving import records
from forklore.scaffold.moving.plan import Plan, stem
from forklore.scaffold.moving.survey import Survey, first_parts, lies_in, markdown
from forklore.sources import SourceFolder


def plan(survey: Survey) -> Plan | None:
    found = Plan(survey, "a folder of transcripts")
    # Claude Code's home also holds its settings, its plugins and its credentials.
    if survey.top.name == ".claude" and (survey.top / "projects").is_dir():
        beside = first_parts(name for name in survey.files if not lies_in(name, "projects"))
        found.leave("no transcripts", beside)
        found.folders.append(SourceFolder("chats", "projects", ("*.jsonl",), (".*",)))
        return found
    found.leave_the_usual()
    # Claude Code keeps a project's memory and long tool results beside its transcripts.
    found.leave("no transcripts", found.folders_named("memory", "tool-results"))
    notes = markdown(found.kept())
    if any(stem(name) != "README" for name in notes):
        return None
    include = records.patterns(found, records.EXPORTS)
    if not include or records.patterns(found, (".log", ".txt")):
        return None
    exclude = found.excludes(".", "memory/", "tool-results/")
    found.leave("no transcripts", notes)
    # The folder's name is often a path with a user's name in it, and would start every key.
    found.folders.append(SourceFolder("chats", ".", tuple(include), exclude))
    return found
