"""Files of the owner's decisions, one a line, which commands add to and people edit."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path
from posixpath import split

from forklore.support.textfile import read_text, write_atomically, writing_to

_ATTRIBUTES = ".gitattributes"


def add_lines(
    root: Path, file: str, lines: Iterable[str], header: str = "", *, union: bool = True
) -> None:
    """Appends to `file`, or starts it with `header`.

    With `union`, git merges it by keeping the lines of both sides. That can bring back a line
    that one side removed, so it is not for a file whose lines publish something.
    """
    text = with_lines(root, file, lines, header)
    if union:
        _merge_by_union(root, file)
    path = root / file
    with writing_to(file):
        # The file's own line ends and byte order mark stay, so that git sees only what changed.
        old = path.read_bytes() if path.exists() else b""
        text = text.replace("\n", "\r\n") if b"\r\n" in old else text
        write_atomically(path, "\ufeff" * old.startswith(BOM_UTF8) + text)


def with_lines(root: Path, file: str, lines: Iterable[str], header: str = "") -> str:
    """The text that `add_lines` would leave."""
    text = read_text(root, file, []) if (root / file).exists() else header
    return (text and text.removesuffix("\n") + "\n") + "".join(f"{line}\n" for line in lines)


def _merge_by_union(root: Path, file: str) -> None:
    """Set beside the file, where it holds wherever the journal is in its repository."""
    folder, name = split(file)
    attributes = f"{folder}/{_ATTRIBUTES}"
    lines = map(str.split, with_lines(root, attributes, ()).split("\n"))
    settled = {words[0].lstrip("/") for words in lines if "merge" in " ".join(words[1:])}
    # Two clones may each start the attributes too.
    if missing := [each for each in (_ATTRIBUTES, name) if each not in settled]:
        add_lines(root, attributes, (f"/{each} merge=union" for each in missing), union=False)
