"""A build shares one core with the requests, so it pauses while the owner waits for an answer.

Builds run in the main thread, and a signal is the one way to stop that thread wherever it is.
"""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_PAUSE = 1  # seconds; the request may need a lock that the build holds
_waiting: list[object] = []


def let_builds_pause() -> None:
    """Call it in the main thread."""
    sys.setswitchinterval(0.0005)  # until the pause, each system call costs a request this long
    if sys.platform != "win32":
        signal.signal(signal.SIGURG, _pause)


@contextmanager
def hurrying() -> Iterator[None]:
    _waiting.append(None)
    try:
        if sys.platform != "win32":  # SIGURG is ignored unless builds may pause
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGURG)
        yield
    finally:
        _waiting.pop()


def _pause(*_: object) -> None:
    until = time.monotonic() + _LONGEST_PAUSE
    while _waiting and time.monotonic() < until:
        time.sleep(0.01)  # a handler can interrupt itself, so it must not wait on a lock
