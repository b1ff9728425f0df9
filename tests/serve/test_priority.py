import signal
import sys
from types import SimpleNamespace

import pytest

from forklore.serve import priority


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGALRM.")
def test_a_pause_that_outlasts_its_beat_still_ends(monkeypatch):
    pauses = []

    def oversleep(seconds):
        pauses.append(seconds)
        signal.raise_signal(signal.SIGALRM)

    monkeypatch.setattr(priority, "time", SimpleNamespace(sleep=oversleep))
    monkeypatch.setattr(priority, "_waiting", 1)
    handler, interval = signal.getsignal(signal.SIGALRM), sys.getswitchinterval()
    priority.let_builds_pause()
    try:
        signal.raise_signal(signal.SIGALRM)
        signal.raise_signal(signal.SIGALRM)
    finally:
        signal.signal(signal.SIGALRM, handler)
        sys.setswitchinterval(interval)
    assert len(pauses) == 2
