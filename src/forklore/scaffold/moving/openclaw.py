"""An OpenClaw-style workspace: its dated memory, and nothing that runs the agent."""

from forklore.scaffold.moving.plan import PICTURES, Plan, is_instruction
from forklore.scaffold.moving.survey import Survey, first_parts, inner, lies_in, markdown
from forklore.sources import SourceFolder
from forklore.support.files import matcher

_DATED = ("20??-??-??*.md", "**/20??-??-??/*.md", "**/20??/**/[0-3][0-9]*.md")


def plan(survey: Survey) -> Plan | None:
    memory = _memory(survey)
    if not memory:
        return None
    found = Plan(survey, "an agent's workspace")
    taken = matcher((*_DATED, *PICTURES))
    found.leave("drafts", found.folders_named("_drafts", within=memory))
    exclude = found.excludes(memory)
    rest = [name for name in survey.under(memory) if not taken(inner(name, memory))]
    beside = first_parts(name for name in survey.files if not lies_in(name, memory))
    found.leave("an agent's instructions", filter(is_instruction, beside))
    found.leave("not dated memory", rest)
    found.leave("outside the memory", (name for name in beside if not memory.startswith(name)))
    found.folders.append(
        SourceFolder("memory", memory, (*_DATED, *PICTURES), exclude, kind="diary")
    )
    return found


def _memory(survey: Survey) -> str:
    """The folder that was named may be the memory, the workspace, or the tool's home above it."""
    for memory in (*["."] * (survey.top.name == "memory"), "memory", "workspace/memory"):
        workspace = (survey.top / memory).parent
        if not (survey.top / memory).is_dir():
            continue
        if (workspace / "SOUL.md").exists():
            return memory
        dated = any(map(matcher(_DATED), markdown(survey.under(memory))))
        if dated and not any((workspace / n).exists() for n in (".obsidian", "_posts")):
            return memory
    return ""
