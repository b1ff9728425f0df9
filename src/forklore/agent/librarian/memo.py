"""What one patrol leaves for the next, in .forklore/. Without it, only the order changes."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from forklore.support.local import LOCAL

_FILE = f"{LOCAL}/librarian.json"


@dataclass
class Handover:
    under_way: bool = False
    failed: list[str] = field(default_factory=list)  # a key of each request, the latest last

    def save(self, root: Path) -> None:
        with suppress(OSError):
            (root / _FILE).write_text(json.dumps(asdict(self)))


def load_handover(root: Path) -> Handover:
    with suppress(OSError, ValueError, TypeError):
        return Handover(**json.loads((root / _FILE).read_bytes()))
    return Handover()
