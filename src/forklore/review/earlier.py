"""What git holds of a source's text files from before their recent changes."""

import os
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from forklore.agent.statefiles import blobs
from forklore.read.listing import passing_over, reaches
from forklore.sources import SourceFolder, Sources
from forklore.support.git import Git, GitError

DAYS = 30
_SECONDS = 20
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--relative")
_TEXT_FILES = ("--", ":(icase)*.md", ":(icase)*.markdown", ":(icase)*.txt")
_CHANGE = re.compile(rb":\d+ \d+ (\w+) (\w+) ([AMDT])\0([^\0]+)\0")


@dataclass(frozen=True)
class EarlierText:
    data: bytes
    new: bool  # the file is younger than DAYS, and this is its first commit


def earlier(
    root: Path, sources: Sources, folder: SourceFolder, wanted: Collection[str]
) -> dict[str, EarlierText] | None:
    """Of the files wanted, and of any that was changed or removed. None if git cannot tell."""
    git = Git(root / folder.path, timeout=_SECONDS)
    if git.ask("rev-parse", "--is-inside-work-tree") != "true":
        return None
    if not git.ask("rev-parse", "--verify", "--quiet", "HEAD"):
        return {}
    # A merge counts as one change, made when it arrived, however old its commits are.
    recent = (f"--since={DAYS}.days", "--first-parent", "-m", "--reverse", "--root", "--format=")
    try:
        log = git.output("log", *recent, "--no-show-signature", *_RAW, "HEAD", *_TEXT_FILES)
        uncommitted = git.output("diff-index", *_RAW, "HEAD", *_TEXT_FILES)
    except (GitError, OSError):
        return None
    first: dict[str, tuple[bytes, bool]] = {}
    files = set(wanted)
    for old, new, how, path in _CHANGE.findall(log) + _CHANGE.findall(uncommitted):
        file = folder.prefix + unicodedata.normalize("NFC", path.decode(errors="replace"))
        first.setdefault(file, (new, True) if how == b"A" else (old, False))
        if how != b"A":
            files.add(file)
    for file in wanted:
        first.setdefault(file, (b"HEAD:./" + os.fsencode(file.removeprefix(folder.prefix)), False))
    own = _own(root, sources, folder, files)
    found = zip(own, blobs(git, [first[file][0] for file in own]), strict=True)
    return {file: EarlierText(data, first[file][1]) for file, data in found if data is not None}


def _own(root: Path, sources: Sources, folder: SourceFolder, files: set[str]) -> list[str]:
    """A repository may hold much that the source leaves out, which must not be shown."""
    passes_over = passing_over(root, folder, sources)
    shown = (file for file in files if "/." not in f"/{file.removeprefix(folder.prefix)}")
    return sorted(file for file in shown if reaches(passes_over, folder, file))
