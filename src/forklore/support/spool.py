"""A private copy of bytes that may be too many for memory."""

import os
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile

from forklore.support.limits import MB


class Spool:
    """`folder` takes the unnamed file that it overflows into; None is the system's own."""

    def __init__(self, folder: Path | None) -> None:
        self._file = SpooledTemporaryFile(16 * MB, dir=str(folder) if folder else None)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, data: bytes) -> Callable[[], bytes]:
        """Gives the function that reads it back."""
        start = self._file.seek(0, os.SEEK_END)
        return partial(self._read, start, self._file.write(data))

    def _read(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)
