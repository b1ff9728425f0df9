"""Putting new state in the place of an author's old state of that layer, and losing no text."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from forklore.agent.memory import moment
from forklore.agent.state import keeper
from forklore.agent.statefiles import layer_of, layered, source_of
from forklore.agent.workplace import Workplace
from forklore.agent.writer import one_line
from forklore.model import Entry, Mark
from forklore.problems import Refusal, error
from forklore.read.fields import LAYERS, text_of
from forklore.read.frontmatter import open_document
from forklore.read.listing import list_files
from forklore.read.markdown import SUFFIXES
from forklore.read.source import suffix_of
from forklore.settings import duration
from forklore.sources import CONTENT
from forklore.support import limits
from forklore.support.git import Git
from forklore.support.local import local_folder
from forklore.support.textfile import read_bytes, write_atomically

_SECONDS = 20


@dataclass(frozen=True)
class OldState:
    file: str
    path: Path
    data: bytes
    entry: Entry
    expires: str  # as written


def predecessors(place: Workplace, author: str, layer: str) -> tuple[list[OldState], list[str]]:
    """The files to replace, newest first, and a sentence for each that has to stay."""
    settings, layer = place.settings, one_line(layer).casefold()
    if layer not in LAYERS:
        cause = f"`{layer}` is no layer." if layer else "No layer says which state to replace."
        remedy = f"Give --layer, as one of {', '.join(LAYERS)}."
        raise Refusal(error(f"{CONTENT}/state", 1, "replace", cause, remedy))
    own = keeper(settings, one_line(author))
    olds, remarks = [], []
    for _, file, path, _ in list_files(place.root, settings.sources, []):
        if suffix_of(file) not in (*SUFFIXES, ".txt"):
            continue
        try:
            data = read_bytes(Path(path), file, limits.TEXT_FILE_BYTES)
        except Refusal:  # whose it is cannot be known, and recall names it
            continue
        entries = layered(settings, file, data)
        if not any(layer_of(e) == layer and keeper(settings, e.author) == own for e in entries):
            continue
        if why := _untouchable(file, entries):
            remarks.append(f"Left as it is: {file} {why}.")
        else:
            expires = text_of(open_document(source_of(settings, file, data), data), "expires")
            olds.append(OldState(file, Path(path), data, entries[0], expires))
    olds.sort(key=lambda old: (moment(old.entry), old.path.stat().st_mtime_ns), reverse=True)
    return olds, remarks


def _untouchable(file: str, entries: list[Entry]) -> str:
    if not file.startswith(f"{CONTENT}/"):
        return "is in a source outside content/, and those are only read"
    if len(entries) > 1 or entries[0].is_record:
        return "holds other entries too"
    # Without its mark it would be no entry but an attachment, which a link can publish.
    return "" if suffix_of(file) in SUFFIXES else "is not a Markdown file"


def inherited(olds: list[OldState]) -> tuple[int | None, str, str]:
    """The budget, the lifetime and the mark. A date of expiry was set for the old text alone."""
    budgets = (old.entry.state.budget for old in olds if old.entry.state)
    expires = next((old.expires for old in olds if old.expires), "")
    private = any(old.entry.mark in (Mark.PRIVATE, Mark.BROKEN) for old in olds)
    budget = next((budget for budget in budgets if budget is not None), None)
    return budget, expires if duration(expires) else "", "private" if private else ""


def succeed(
    place: Workplace, olds: list[OldState], text: str
) -> tuple[list[str], list[str], list[str]]:
    """Gives the files removed, the copies kept, and what to say.

    Copies come first and removals last, so a crash leaves too much and never too little.
    """
    copies = {old.file: _keep(place, old) for old in olds if not _committed(old)}
    newest, *others = olds
    write_atomically(newest.path, text)
    removed, said = [], []
    for old in others:
        try:
            old.path.unlink(missing_ok=True)
        except OSError as failure:
            said.append(f"Left as it is: {old.file} cannot be removed ({failure.strerror}).")
        else:
            removed.append(old.file)
            said.append(f"Removed {old.file}.")
    said += (
        f"Git does not hold the old {file}, so it is kept as {copies[file]}." for file in copies
    )
    if newest.entry.mark is Mark.PUBLIC:
        said.append(f"{newest.file} was marked public. The new text is not.")
    return removed, list(copies.values()), said


def _committed(old: OldState) -> bool:
    git, name = Git(old.path.parent, timeout=_SECONDS), old.path.name
    held = git.answer("rev-parse", "--verify", "--quiet", f"HEAD:./{name}")
    hashing = ("hash-object", "--stdin", f"--path={name}")
    return bool(held) and held == git.answer(*hashing, given=old.data)


def _keep(place: Workplace, old: OldState) -> str:
    # The hash keeps two texts of one second apart.
    name = f"{place.now():%Y%m%d-%H%M%S}-{sha256(old.data).hexdigest()[:8]}-{old.path.stem[:40]}.md"
    copy = local_folder(place.root) / "replaced" / name
    copy.parent.mkdir(mode=0o700, exist_ok=True)
    write_atomically(copy, old.data)
    return copy.relative_to(place.root).as_posix()
