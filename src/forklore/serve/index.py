"""A search index that a build never waits for."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from forklore.output import search
from forklore.serve.priority import giving_way
from forklore.site.pages.page import File
from forklore.site.view import Card, View
from forklore.support.cache import Cache


class _NotReady(Exception):
    pass


class BackgroundIndex:
    """Builds take the parts that are ready. Pagefind makes the rest, outside the journal's lock."""

    def __init__(self, *, public: bool) -> None:
        self.latest: Mapping[str, bytes] = {}  # the last whole index, for the server to answer from
        self._public = public
        self._keys: frozenset[str] = frozenset()
        self._pool = ThreadPoolExecutor(1, "index", _give_way)
        self._wanted: dict[bytes, tuple[View, Sequence[Card]]] = {}
        self._jobs: dict[bytes, Future[search.Part]] = {}

    def files(self, view: View, cache: Cache, step: str) -> Iterable[File]:
        """Stands in for `search.files`."""
        self._wanted = {}
        parts = {search.identity(view, entries): entries for entries in search.split(view)}
        for outdated in self._jobs.keys() - parts.keys():
            self._jobs.pop(outdated).cancel()
        indexes = []
        for identity, entries in parts.items():
            take = partial(self._take, identity, view, entries)
            with suppress(_NotReady):
                indexes.append(cache.shelf(step, search.Part).once(identity, take))
        if not self._wanted:
            self.latest = {file.path: file.data for file in search.placed(indexes)}
            self._keys = frozenset(view.entries)
        elif self._public:
            # out/public may be uploaded at any moment, so it has a current index or none.
            if not self._keys <= view.entries.keys():
                self.latest = {}
            return ()
        return [File(path, data) for path, data in self.latest.items()]

    def catch_up(self) -> bool:
        """Call when nothing is changing. True, once, when a build would find every part ready."""
        for identity, (view, entries) in self._wanted.items():
            if identity not in self._jobs:
                self._jobs[identity] = self._pool.submit(search.index_of, view, giving_way(entries))
        if self._wanted and all(self._jobs[identity].done() for identity in self._wanted):
            self._wanted = {}
            return True
        return False

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _take(self, identity: bytes, view: View, entries: Sequence[Card]) -> search.Part:
        job = self._jobs.get(identity)
        if job is None or not job.done():
            self._wanted[identity] = view, entries
            raise _NotReady
        if job.exception():  # the build reports it, and the next one tries again
            del self._jobs[identity]
        return job.result()


def _give_way() -> None:
    """Pagefind takes every core. Only on Linux is a priority one thread's own to hand down."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)
