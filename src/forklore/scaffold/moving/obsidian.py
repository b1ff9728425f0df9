"""An Obsidian vault."""

import posixpath

from forklore.scaffold.moving import records
from forklore.scaffold.moving.config import read_config
from forklore.scaffold.moving.plan import Plan, writing
from forklore.scaffold.moving.survey import Survey, markdown
from forklore.sources import SourceFolder

# The files of .obsidian that name a template or a folder of them, and the key that does.
_TEMPLATES = {
    "templates.json": "folder",
    "daily-notes.json": "template",
    "plugins/templater-obsidian/data.json": "templates_folder",
}


def plan(survey: Survey) -> Plan | None:
    if not (survey.top / ".obsidian").is_dir():
        return None
    found = Plan(survey, "an Obsidian vault")
    hidden = (f"{name}/" for name in (".obsidian", ".trash") if (survey.top / name).is_dir())
    found.leave("Obsidian's own", hidden)
    for file, key in _TEMPLATES.items():
        if (survey.top / ".obsidian" / file).is_file():
            written = read_config(survey, {f".obsidian/{file}": ""})[key].text
            if (name := posixpath.normpath(written.strip("/"))) != ".":
                one = key == "template"
                found.leave("templates", [f"{name.removesuffix('.md')}.md" if one else f"{name}/"])
    found.leave_the_usual()
    standing = found.leave_among_notes()
    drawings = (name for name in markdown(survey.files) if name.endswith(".excalidraw.md"))
    found.leave("drawings", drawings)
    include = (*writing(found.kept()), *records.patterns(found))
    exclude = found.excludes(".", "*.excalidraw.md", *standing)
    found.folders.append(SourceFolder(survey.top.name, ".", include, exclude, dialect="obsidian"))
    return found
