"""Conversations whose end no hook has seen through, so that a later start can finish their copies.

The notes hold paths of this machine, so they lie in .forklore/.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from forklore.support.local import LOCAL

_FOLDER = f"{LOCAL}/conversations"


def note(root: Path, session: str, tool: str, transcript: Path) -> None:
    with suppress(OSError):
        (root / _FOLDER).mkdir(exist_ok=True)
        (root / _FOLDER / f"{session}.json").write_text(json.dumps([tool, str(transcript)]))


def settle(root: Path, session: str) -> None:
    with suppress(OSError):
        (root / _FOLDER / f"{session}.json").unlink()


def unsettled(root: Path) -> Iterator[tuple[str, str, Path]]:
    """Each one's session, tool and transcript."""
    for path in sorted((root / _FOLDER).glob("*.json")):
        with suppress(OSError, ValueError, TypeError):
            tool, transcript = json.loads(path.read_bytes())
            yield path.stem, tool, Path(transcript)
