"""A build shares one core with the requests, so it pauses while the owner waits for an answer.

Builds run in the main thread, and a signal is the one way to stop that thread wherever it is.
"""

import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

# In seconds. A build gets a little of each beat, since it may hold a lock that the request needs.
_BEAT = 0.04
_PAUSE = 0.037
_turn = threading.Lock()
_waiting = 0
_build_paused = False


def let_builds_pause() -> None:
    """Call it in the main thread."""
    sys.setswitchinterval(0.0005)  # beside a build, each system call costs a request this long
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _pause_build)


@contextmanager
def hurrying() -> Iterator[None]:
    _count(+1)
    try:
        yield
    finally:
        _count(-1)


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """For long work in any other thread."""
    for item in items:
        _pause()
        yield item


def _count(change: int) -> None:
    global _waiting
    with _turn:
        _waiting += change
        if sys.platform != "win32" and signal.getsignal(signal.SIGALRM) is _pause_build:
            signal.setitimer(signal.ITIMER_REAL, 0.001 if _waiting else 0, _BEAT)


def _pause_build(*_: object) -> None:
    """On a busy machine a pause outlasts its beat. Pausing again within it would never end."""
    global _build_paused
    if not _build_paused:
        _build_paused = True
        try:
            _pause()
        finally:
            _build_paused = False


def _pause() -> None:
    if _waiting:
        time.sleep(_PAUSE)
