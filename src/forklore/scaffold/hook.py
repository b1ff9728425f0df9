"""The pre-commit hook that runs `forklore check`."""

import os
import shlex
import sys
from pathlib import Path

from forklore.scaffold.files import Made, create, note, template
from forklore.support.git import Git


def repository_of(root: Path) -> Path | None:
    """The top of the work tree that holds the journal."""
    return _git_path(root, "--show-toplevel")


def can_offer_hook(root: Path) -> bool:
    hooks = _own_hooks(root)
    return hooks is not None and not os.path.lexists(hooks / "pre-commit")


def install_hook(root: Path) -> Made:
    root = root.resolve()
    top, hooks = repository_of(root), _own_hooks(root)
    if not top:
        return note("No hook was made: run `git init`, then `forklore init --hook`.")
    journal = shlex.quote(f"./{root.relative_to(top).as_posix()}".removesuffix("/."))
    advice = f"Add `forklore -C {journal} check` to the pre-commit hook yourself."
    if not hooks:
        return note(f"No hook was made: other repositories share core.hooksPath. {advice}")
    text = template("pre-commit").format(python=shlex.quote(sys.executable), journal=journal)
    outcome = create(root, os.path.relpath(hooks / "pre-commit", root), text, 0o777)
    if outcome.kept:
        return outcome + note(f"There is a hook already. If it does not check: {advice}")
    return outcome


def _own_hooks(root: Path) -> Path | None:
    hooks = _git_path(root, "--git-path", "hooks")
    homes = (repository_of(root), _git_path(root, "--git-common-dir"))
    return hooks if hooks and any(home and hooks.is_relative_to(home) for home in homes) else None


def _git_path(root: Path, *question: str) -> Path | None:
    path = Git(root).ask("rev-parse", *question)
    return (root / path).resolve() if path else None
