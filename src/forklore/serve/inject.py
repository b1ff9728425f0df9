"""What the server adds to a page on its way out. None of it is ever written to out/."""

import re
from html import escape

from forklore.serve.preview import Build

_HEAD_END = re.compile(rb"</head\s*>|(?=<body[\s>])|\Z", re.IGNORECASE)
_BODY_END = re.compile(rb"(?=</body\s*>)|\Z", re.IGNORECASE)
_ERRORS_SHOWN = 10


def with_desk(html: bytes, build: Build, port: int, token: str, dock: str) -> bytes:
    """Pages forbid inline scripts, so the script's settings travel as attributes."""
    settings = f'data-build="{build.id}" data-frame="{build.frame}" data-token="{token}"'
    return _added(html, f'src="/_forklore/page.js" {settings}', port, dock)


def with_reload(html: bytes, build: Build, port: int) -> bytes:
    script = f'src="/_forklore/plain.js" data-build="{build.id}"'
    return _added(html, script, port, _errors(build) if build.errors else "")


def bare_page(title: str) -> bytes:
    """For when the site has no page to show. It reloads like any other."""
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title></head>'
        f'<body><h1>{title}</h1><p><a href="/">Home</a></p></body></html>'
    ).encode()


def _added(html: bytes, script: str, port: int, foot: str) -> bytes:
    head = (
        f'<link rel="stylesheet" href="/_forklore/page.css"><script type="module" {script}>'
        f'</script><script defer src="/livereload.js?port={port}"></script>'
    )
    html = _HEAD_END.sub(lambda found: head.encode() + found[0], html, count=1)
    return _BODY_END.sub(lambda _: foot.encode(errors="replace"), html, count=1)


def _errors(build: Build) -> str:
    lines = [str(problem) for problem in build.errors[:_ERRORS_SHOWN]]
    if (more := len(build.errors) - _ERRORS_SHOWN) > 0:
        lines.append(f"... and {more:,} more: `forklore check` lists them.")
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f'<div class="build-error" role="alert"><ul>{items}</ul></div>'
