"""A folder of transcripts or exports, with no notes beside them."""

import os
from pathlib import Path

from forklore.read import conversations
from forklore.read.source import suffix_of
from forklore.scaffold.moving import records
from forklore.scaffold.moving.plan import Plan, exactly, stem
from forklore.scaffold.moving.survey import Survey, first_parts, inner, markdown
from forklore.sources import SourceFolder
from forklore.support.files import matcher

# A tool's home also holds its settings, its plugins and its credentials. By the end of its path:
# the folder to read, and the transcripts in that.
_HOMES = {
    ".claude": ("projects", ("*.jsonl",)),
    ".codex": (".", ("/sessions/**/rollout-*.jsonl", "/archived_sessions/**/rollout-*.jsonl")),
    ".pi": ("agent/sessions", ("*.jsonl",)),
    ".pi/agent": ("sessions", ("*.jsonl",)),
    ".gemini": ("tmp", ("/*/chats/**/*.jsonl", "/*/chats/**/*.json")),
    ".openclaw": ("agents", ("/*/sessions/*.jsonl", "/*/sessions/*.jsonl.reset.*")),
}


def alone(path: Path, root: Path) -> Plan | None:
    """For a file that was named in place of a folder, and nothing that lies beside it."""
    file = Path(os.path.realpath(path))
    survey = Survey(file.parent, path.parent, root.resolve(), {file.name: str(file)}, ())
    exported = suffix_of(file.name) in conversations.SUFFIXES and os.path.isfile(file)
    if not (exported and records.holds_records(survey, file.name)):
        return None
    folder = SourceFolder("chats", ".", (exactly(file.name),), ("*/",))
    return Plan(survey, "the folder of one conversation file", [folder])


def plan(survey: Survey) -> Plan | None:
    found = Plan(survey, "a folder of transcripts")
    for home, (folder, wanted) in _HOMES.items():
        if survey.top.match(home) and (survey.top / folder).is_dir():
            exclude = (".*", *records.never(wanted))
            is_wanted = matcher(wanted)
            taken = {name for name in survey.under(folder) if is_wanted(inner(name, folder))}
            tops = first_parts(taken)
            found.leave("no transcripts", (n for n in first_parts(survey.files) if n not in tops))
            found.folders.append(SourceFolder("chats", folder, wanted, exclude))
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
    exclude = found.excludes(".", "memory/", "tool-results/", *records.never(include))
    found.leave("no transcripts", notes)
    # The folder's name is often a path with a user's name in it, and would start every key.
    found.folders.append(SourceFolder("chats", ".", tuple(include), exclude))
    return found
