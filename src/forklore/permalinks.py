"""Address patterns such as blog/{year}/{slug}/, filled as the tool that a site came from would."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime

from forklore.support.names import safe_path, slugify

# Spelt out, since strftime would follow the machine's locale.
_MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August", "September")
_MONTHS += ("October", "November", "December")  # type: ignore[assignment]
_CLOCK = {"year": "%Y", "short_year": "%y", "month": "%m", "day": "%d", "y_day": "%j"}
_CLOCK |= {"hour": "%H", "minute": "%M", "second": "%S"}
DATED = (*_CLOCK, "i_month", "i_day", "month_name")
NAMED = ("slug", "lower_slug", "name", "title", "slug_or_title", "folder", "categories")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
DATE_PREFIX = re.compile(r"^\d{4}-\d\d?-\d\d?-(?=.)")

_JEKYLL_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_JEKYLL = {name: f"{{{name}}}" for name in (*DATED, "categories")}
_JEKYLL |= {"title": "{slug}", "slug": "{lower_slug}", "name": "{lower_slug}"}
_JEKYLL |= {"basename": "{name}", "path": "{folder}/{name}", "long_month": "{month_name}"}
_JEKYLL |= {"output_ext": ".html"}
_JEKYLL_NAME = re.compile(f":({'|'.join(sorted(_JEKYLL, key=len, reverse=True))})")


def from_jekyll(pattern: str) -> str:
    """A placeholder that has no match here is left as it is."""
    return _JEKYLL_NAME.sub(lambda name: _JEKYLL[name[1]], _JEKYLL_STYLES.get(pattern, pattern))


def needs_date(pattern: str) -> bool:
    return any(name in DATED for name in PLACEHOLDER.findall(pattern))


def with_date(pattern: str, time: datetime) -> str:
    values = {name: time.strftime(code) for name, code in _CLOCK.items()}
    values |= {"i_month": str(time.month), "i_day": str(time.day)}
    return _filled(pattern, values | {"month_name": _MONTHS[time.month - 1]})


def with_names(
    pattern: str, dialect: str, path: str, slug: str, title: str, categories: Sequence[str]
) -> str:
    """`path` is the file's in its source, without the extension; for a bundle, its folder's."""
    folder, _, name = path.rpartition("/")
    bare = slug or (name if dialect == "hugo" else DATE_PREFIX.sub("", name))
    spell = {"jekyll": _as_jekyll, "hugo": _as_hugo}.get(dialect, str)
    titled = _as_hugo(title) if dialect == "hugo" else slugify(title)
    values = {
        "slug": spell(bare),
        "lower_slug": re.sub(r"[\W_]+", "-", bare).strip("-").lower(),
        "name": _as_hugo(name) if dialect == "hugo" else name,
        "title": titled,
        "slug_or_title": spell(slug) or titled,
        "folder": _as_hugo(folder) if dialect == "hugo" else folder,
        "categories": "/".join(dict.fromkeys(category.lower() for category in categories)),
    }
    return _filled(pattern, values)


def address(path: str) -> str:
    """A folder's or an .html file's, inside the site. Nothing for the front page."""
    parts = [part for part in re.split(r"[/\\]", path) if part.strip() not in ("", ".", "..")]
    if parts[-1:] == ["index.html"]:
        parts.pop()
    elif parts and parts[-1].endswith(".html") and not path.endswith("/"):
        return safe_path("/".join(parts).removesuffix(".html")) + ".html"
    return safe_path("/".join(parts)) + "/" if parts else ""


def _filled(pattern: str, values: dict[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), pattern)


def _as_jekyll(text: str) -> str:
    return re.sub(r"[^\w.~!$&'()+,;=@]+", "-", text).strip("-")


def _as_hugo(text: str) -> str:
    kept = (
        c for c in text if c in "./_#+~-@" or c.isspace() or unicodedata.category(c)[0] in "LMN"
    )
    return re.sub(
        r"(?<=-)\s+|\s+(?=-)|(\s+)", lambda s: "-" * bool(s[1]), "".join(kept).strip()
    ).lower()
