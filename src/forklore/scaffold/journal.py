"""The files of a new journal."""

import json
import secrets
from pathlib import Path

from forklore.scaffold.files import Made, create, note, template
from forklore.scaffold.hook import repository_of
from forklore.scaffold.origin import Origin
from forklore.settings import SECRET_FILE

WORKFLOW = ".github/workflows/pages.yml"
_TEMPLATES = {
    "site/site.yaml": "site.yaml",
    "redaction/rules.yaml": "rules.yaml",
    "build.py": "build.py",
    "AGENTS.md": "agents.md",
}
_KINDS = ("diary", "notes", "articles", "logs", "chats", "pages")
_FOLDERS = ("site/static", *(f"content/{kind}" for kind in _KINDS), "themes")


def make_journal(root: Path, origin: Origin) -> Made:
    outcome = Made()
    for name, source in _TEMPLATES.items():
        outcome += create(root, name, template(source))
    outcome += create(root, SECRET_FILE, secrets.token_hex(32) + "\n")
    for folder in _FOLDERS:
        if not (root / folder).is_dir():
            outcome += create(root, f"{folder}/.gitkeep", "")  # git keeps no empty folder
    return outcome + _ignore_output(root) + _workflow(root, origin)


def workflow_text(requirement: str) -> str:
    return template("pages.yml").replace("@SOURCE@", json.dumps(requirement))


def _ignore_output(root: Path) -> Made:
    """The review site holds everything unredacted, so it must never be committed."""
    outcome = create(root, ".gitignore", template("gitignore"))
    if _holds(root / ".gitignore", template("gitignore")):
        return outcome
    # The nearest .gitignore wins. This one lets itself be committed, so that clones have it.
    rules = "*\n!/.gitignore\n"
    outcome += create(root, "out/.gitignore", rules)
    if _holds(root / "out/.gitignore", rules):
        return outcome + note("Your .gitignore is as it was; out/.gitignore keeps out/ out of git.")
    return outcome + note("Make sure that git ignores out/: the review site holds private text.")


def _holds(path: Path, text: str) -> bool:
    try:
        return not path.is_symlink() and path.read_text("utf-8", "replace") == text
    except OSError:
        return False


def _workflow(root: Path, origin: Origin) -> Made:
    text = workflow_text(origin.requirement)
    outcome = create(root, WORKFLOW, text)
    if outcome.kept:
        if origin.requirement and not _holds(root / WORKFLOW, text):
            outcome += note(
                f"To have CI install {origin.requirement}, set FORKLORE_SOURCE in {WORKFLOW}."
            )
        return outcome
    outcome += Made(notes=origin.notes)
    if origin.requirement:
        outcome += note(f"The workflow installs Forklore from {origin.requirement}")
    else:
        outcome += note(
            f"The workflow fails until you set FORKLORE_SOURCE in {WORKFLOW} to a git URL of "
            "Forklore, or delete that file and run `forklore init --install-from URL`."
        )
    if repository_of(root) not in (None, root.resolve()):
        outcome += note(
            "GitHub reads workflows only at the top of a repository. Move this one there, add "
            "`-C FOLDER` to its forklore commands, and put FOLDER/ before out/public."
        )
    return outcome
