"""Links to addresses. An address is relative to the site's root and is not percent-encoded."""

from functools import lru_cache
from urllib.parse import quote

# Stands for "the way back to the site's root" until a page knows how deep it is.
ROOT = "\x01"
MARKER = ".forklore-site"  # says which site a folder holds
SEARCH_INDEX = "search/index/"


def file_of(address: str) -> str:
    return address + "index.html" if address[-1:] in ("", "/") else address


def paged(address: str, number: int) -> str:
    return address if number == 1 else f"{address}page/{number}/"


def below(address: str, name: str) -> str:
    return f"{address.removesuffix('.html').rstrip('/')}/{name}/"


def diagram_address(name: str) -> str:
    return f"files/diagrams/{name}.svg"


@lru_cache(maxsize=32768)
def href(url: str) -> str:
    """A link to `address#fragment`. It names index.html, or a site could not be read from disk."""
    address, mark, fragment = url.partition("#")
    return ROOT + quote(file_of(address)) + mark + quote(fragment)


def absolute(base: str, url: str) -> str:
    return base + quote(url, safe="/#")
