"""Answering requests. The review site holds everything private, so each handler is guarded."""

import asyncio
import mimetypes
import re
import secrets
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
from livereload.handlers import LiveReloadHandler, LiveReloadJSHandler
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketHandler

from forklore.problems import Refusal
from forklore.serve import inject
from forklore.serve.actions import ACTIONS, Press
from forklore.serve.preview import Build, LiveSite
from forklore.site.addresses import SEARCH_INDEX

# Any port, since an SSH tunnel may change it. Any other name could be a rebound one.
_LOOPBACK = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::(\d{1,5}))?", re.ASCII)
_TYPES = mimetypes.MimeTypes()  # Python's own table: a machine's may call scripts plain text
_TYPES.add_type("image/webp", ".webp")


@dataclass(frozen=True)
class Shared:
    preview: LiveSite
    token: str  # empty for the public site, which has no buttons
    sockets: set[WebSocketHandler] = field(default_factory=set)


def application(shared: Shared) -> Application:
    return Application(
        [
            (r"/livereload", _Socket),
            (r"/livereload\.js", _ReloadScript),
            (r"/_forklore/page\.js", _PageScript),
            (r"/_forklore/build", _BuildId),
            (rf"/_forklore/({'|'.join(ACTIONS)})", _Action),
            (r"/(.*)", _SiteFile),
        ],
        default_handler_class=_Guarded,
        log_function=lambda _: None,
        shared=shared,
    )


class _Guarded(RequestHandler):
    @property
    def shared(self) -> Shared:
        shared: Shared = self.settings["shared"]
        return shared

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")  # a framed button can be pressed by trickery
        self.set_header("Cross-Origin-Resource-Policy", "same-origin")

    def compute_etag(self) -> None:
        return None

    def prepare(self) -> None:
        host = self.request.headers.get("Host", "").lower()
        own = f"http://{host}"
        found = _LOOPBACK.fullmatch(host)
        if not found or self.request.headers.get("Origin", own).lower() != own:
            raise HTTPError(403)
        self.port = int(found[1] or 80)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        refused = "Refused: this server answers only its own pages, at localhost or 127.0.0.1."
        self.finish(refused if status_code == 403 else f"The request failed ({status_code}).")


class _Socket(_Guarded, LiveReloadHandler):  # type: ignore[misc]
    """livereload's own list of sockets is global, and joined only after a further message."""

    def open(self) -> None:
        self.shared.sockets.add(self)

    def on_close(self) -> None:
        self.shared.sockets.discard(self)
        super().on_close()


class _ReloadScript(_Guarded, LiveReloadJSHandler):  # type: ignore[misc]
    pass


class _PageScript(_Guarded):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.write(resources.files("forklore.serve").joinpath("page.js").read_bytes())


class _BuildId(_Guarded):
    def get(self) -> None:
        self.write({"build": self.shared.preview.build.id})


class _Action(_Guarded):
    async def post(self, name: str) -> None:
        given, token = self.request.headers.get("X-Forklore-Token", ""), self.shared.token
        if not (token and secrets.compare_digest(given.encode(), token.encode())):
            return self._answer(403, "This page is not from this run of the server. Reload it.")
        try:
            press = msgspec.json.decode(self.request.body, type=Press)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return self._answer(400, "The request could not be read. Reload the page.")
        try:
            # It waits for the journal's lock, and pages must be served meanwhile.
            message = await asyncio.to_thread(ACTIONS[name], self.shared.preview.root, press)
        except Refusal as refusal:
            return self._answer(409, refusal.problems[0].message)
        return self._answer(200, message)

    def _answer(self, status: int, message: str) -> None:
        self.set_status(status)
        self.write({"message": message})


class _SiteFile(_Guarded):
    def get(self, address: str) -> None:
        preview = self.shared.preview
        build = preview.build
        if build.folder is None:
            return self._page(503, inject.bare_page("The site could not be built"), build)
        path = address + "index.html" if address[-1:] in ("", "/") else address
        data = preview.index.get(path) if path.startswith(SEARCH_INDEX) else None
        data = _read(build.folder, path) if data is None else data
        if data is None and _read(build.folder, f"{path}/index.html") is not None:
            return self.redirect(f"/{quote(path)}/")
        if data is None:
            return self._page(404, inject.bare_page("There is no such page"), build)
        if path.endswith(".html"):
            return self._page(200, data, build)
        kind, packing = _TYPES.guess_type(f"/{path}")
        kind = kind if kind and not packing else "application/octet-stream"
        self.set_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        if path.casefold().startswith("files/"):  # an attachment must not reach the token
            self.set_header("Content-Security-Policy", "sandbox")
        self.write(data)
        return None

    head = get

    def _page(self, status: int, html: bytes, build: Build) -> None:
        self.set_status(status)
        self.write(inject.live(html, build, self.shared.token, self.port))


def _read(folder: Path, path: str) -> bytes | None:
    if "\\" in path or any(part[:1] in ("", ".") for part in path.split("/")):
        return None
    try:
        file = (folder / path).resolve()
        return file.read_bytes() if file.is_relative_to(folder.resolve()) else None
    except (OSError, ValueError, RuntimeError):  # also a NUL in the name, or a loop of links
        return None
