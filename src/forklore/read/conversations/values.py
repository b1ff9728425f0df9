"""Safe access to JSON of any shape."""

import hashlib
import marshal
import re
import zlib
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from forklore.support.textfile import printable

_ID = re.compile(r"[A-Za-z0-9_-]{1,80}")
_NOT_ID = re.compile(r"[^A-Za-z0-9_-]+")
_EPOCH = re.compile(r"\d{9,}(\.\d*)?")
_MILLISECONDS_FROM = 1e11


def shelved(value: object) -> object:
    """A message in little memory, until `mapping` is asked for it."""
    with suppress(ValueError):  # nested too deeply
        return zlib.compress(marshal.dumps(value), 1)  # type: ignore[arg-type]
    return value


def mapping(value: object) -> dict[str, Any]:
    if isinstance(value, bytes):  # JSON has none, so it was shelved
        value = marshal.loads(zlib.decompress(value))
    return value if isinstance(value, dict) else {}


def sequence(value: object) -> list[Any]:
    """A list as it is, nothing for null, and any other value as a list of one."""
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def label(value: object) -> str:
    return printable(" ".join(string(value).split()))


def identifier(value: object) -> str:
    """An id that is safe in an address. A digest keeps apart those that had to be changed."""
    text = str(value) if type(value) is int else string(value).strip()
    if not text or _ID.fullmatch(text):
        return text
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    return f"{_NOT_ID.sub('-', text)[:40]}-{digest[:10]}".lstrip("-")


def moment(value: object, zone: ZoneInfo) -> str:
    """An ISO 8601 or Unix time as ISO 8601 in `zone`; empty if it is neither."""
    try:
        if isinstance(value, str) and not _EPOCH.fullmatch(value):
            time = datetime.fromisoformat(value.strip())
            time = time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
        elif isinstance(value, str | int | float):
            number = float(value)
            seconds = number / 1000 if number > _MILLISECONDS_FROM else number
            time = datetime.fromtimestamp(seconds, zone)
        else:
            return ""
    except (ValueError, OverflowError, OSError):
        return ""
    # Exporters write zero for "unknown", and the last year overflows in other zones.
    return time.isoformat() if 1970 < time.year < 9999 else ""
