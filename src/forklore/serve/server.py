"""The server's life: listen, build, then rebuild and reload until interrupted."""

import asyncio
import errno
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.websocket import WebSocketClosedError

from forklore.problems import Refusal, error
from forklore.serve.handlers import Shared, application
from forklore.serve.preview import Build, LiveSite
from forklore.serve.priority import let_builds_pause
from forklore.serve.watcher import changes

_ADDRESS = "127.0.0.1"
_USUAL_PORTS = range(8000, 8020)
_LARGEST_REQUEST = 4 * 1024 * 1024  # a selection of many rows names each


def serve(
    root: Path,
    *,
    public: bool,
    port: int | None,
    built: Callable[[Build], None],
    listening: Callable[[str], None],
) -> None:
    """Ends only by an exception, such as KeyboardInterrupt."""
    with (
        _listener(port) as listener,
        closing(changes(root)) as bursts,
        closing(LiveSite(root, public=public)) as preview,
    ):
        next(bursts)
        preview.rebuild()  # before any thread starts, so that a cold build can use every core
        built(preview.build)
        let_builds_pause()
        shared = Shared(preview, "" if public else secrets.token_urlsafe(32))
        with _answering(listener, shared) as reload:
            listening(f"http://{_ADDRESS}:{listener.getsockname()[1]}/")
            for changed in bursts:
                if changed := changed or preview.outdated():
                    preview.rebuild()
                if changed or preview.catch_up():
                    reload()
                    built(preview.build)
                elif preview.notice():
                    reload()


def _listener(port: int | None) -> socket.socket:
    for each in _USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(each, _ADDRESS)[0]
        except OSError as failure:
            why = "it is in use" if failure.errno == errno.EADDRINUSE else failure.strerror
    cause = f"Port {each} cannot be opened: {why}."
    raise Refusal(error("serve", 1, "port", cause, "Choose another with --port."))


@contextmanager
def _answering(listener: socket.socket, shared: Shared) -> Iterator[Callable[[], object]]:
    """Serves from a thread of its own. Gives the function that reloads every open page."""
    loop, stop = asyncio.new_event_loop(), asyncio.Event()

    async def answer() -> None:
        server = HTTPServer(application(shared), max_body_size=_LARGEST_REQUEST)
        server.add_socket(listener)
        await stop.wait()
        server.stop()

    def reload() -> None:
        for each in list(shared.sockets):
            with suppress(WebSocketClosedError):
                each.write_message({"command": "reload", "path": "*"})

    thread = threading.Thread(target=loop.run_until_complete, args=(answer(),), daemon=True)
    thread.start()
    try:
        yield lambda: loop.call_soon_threadsafe(reload)
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
