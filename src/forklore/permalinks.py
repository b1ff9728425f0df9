"""Address patterns such as blog/{year}/{slug}/, filled as the tool that a site came from would."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from urllib.parse import unquote

from forklore.support.filetypes import IMAGES_AND_PDF
from forklore.support.names import safe_path, slugify

# Spelt out, since strftime would follow the machine's locale.
_MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August", "September"]
_MONTHS += ["October", "November", "December"]
_DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
_CLOCK = {"year": "%Y", "short_year": "%y", "month": "%m", "day": "%d", "y_day": "%j"}
_CLOCK |= {"hour": "%H", "minute": "%M", "second": "%S", "week": "%V", "w_year": "%G"}
DATED = (*_CLOCK, "i_month", "i_day", "month_name", "short_month", "short_day")
NAMED = (
    "slug",
    "lower_slug",
    "name",
    "lower_name",
    "title",
    "slug_or_title",
    "folder",
    "categories",
)
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
DATE_PREFIX = re.compile(r"^\d{4}-\d\d?-\d\d?-(?=.)")

_JEKYLL_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_JEKYLL = {name: f"{{{name}}}" for name in (*DATED, "categories")}
_JEKYLL |= {"title": "{slug}", "slug": "{lower_slug}", "name": "{lower_name}"}
_JEKYLL |= {"basename": "{name}", "path": "{folder}/{name}", "long_month": "{month_name}"}
_JEKYLL |= {"output_ext": ".html"}
_JEKYLL_NAME = re.compile(f":({'|'.join(sorted(_JEKYLL, key=len, reverse=True))})")
_HUGO = {name: f"{{{name}}}" for name in ("year", "month", "day", "title")}
_HUGO |= {"monthname": "{month_name}", "slug": "{slug_or_title}"}
_HUGO |= {"filename": "{name}", "slugorfilename": "{slug}"}
_HUGO |= {"contentbasename": "{name}", "slugorcontentbasename": "{slug}"}
# The parts of Go's layout for a date.
_HUGO |= {"2006": "{year}", "06": "{short_year}", "01": "{month}", "1": "{i_month}"}
_HUGO |= {"02": "{day}", "2": "{i_day}", "15": "{hour}", "04": "{minute}", "05": "{second}"}


def from_jekyll(pattern: str) -> str:
    """A placeholder that has no match here is left as it is."""
    return _JEKYLL_NAME.sub(lambda name: _JEKYLL[name[1]], _JEKYLL_STYLES.get(pattern, pattern))


def jekyll_ending(style: str) -> str:
    """What the site's `permalink` makes the addresses of pages and collections end with."""
    pattern = _JEKYLL_STYLES.get(style, style)
    return next((ending for ending in ("/", ":output_ext") if pattern.endswith(ending)), "")


def from_hugo(pattern: str, section: str, nested: bool) -> str:
    """For a source that is one section, `nested` if it has sections inside it. Without a pattern,
    Hugo's own. A placeholder that has no match here is left as it is."""
    own = _as_hugo(section)
    names = _HUGO | {"section": own, "sections": own + "/{folder}" * nested}
    found = re.sub(r":\w+(?:\[.*?\])?", lambda name: names.get(name[0][1:], name[0]), pattern)
    found = re.sub("/+", "/", found.lower() or f"{own}/{{folder}}/{{slug}}/").lstrip("/")
    return found if found.endswith(("/", ".html")) else found + "/"


def needs_date(pattern: str) -> bool:
    return any(name in DATED for name in PLACEHOLDER.findall(pattern))


def with_date(pattern: str, time: datetime) -> str:
    values = {name: time.strftime(code) for name, code in _CLOCK.items()}
    values |= {"i_month": str(time.month), "i_day": str(time.day)}
    month = _MONTHS[time.month - 1]
    values |= {"month_name": month, "short_month": month[:3], "short_day": _DAYS[time.weekday()]}
    return _filled(pattern, values)


def with_names(
    pattern: str, dialect: str, path: str, slug: str, title: str, categories: Sequence[str]
) -> str:
    """`path` is the file's in its source, without the extension; for a bundle, its folder's."""
    folder, _, name = path.rpartition("/")
    bare = slug or (name if dialect == "hugo" else DATE_PREFIX.sub("", name))
    values = {
        "slug": bare,
        "lower_slug": _as_jekyll(bare, "").lower(),
        "name": name,
        "lower_name": _as_jekyll(name, "").lower(),
        "title": slugify(title),
        "folder": folder,
        "categories": "/".join(dict.fromkeys(category.lower() for category in categories)),
    }
    if dialect == "jekyll":
        values["slug"] = _as_jekyll(bare).rstrip(".")
    elif dialect == "hugo":
        # In a file's own path each space becomes a hyphen. In a placeholder a plus is a space.
        values["slug"] = _as_hugo(slug or name.replace(" ", "-"))
        values["folder"] = _as_hugo(folder.replace(" ", "-"))
        values["name"] = _as_hugo(name.replace("+", " "))
        values["title"] = _as_hugo(title.replace("+", " "))
    values["slug_or_title"] = values["slug" if slug else "title"]
    return _filled(pattern, values)


def for_index(pattern: str, dialect: str, stem: str) -> str:
    """Jekyll's index.md and Hugo's _index.md stand for their folder, whatever others end with."""
    if (dialect, stem) == ("jekyll", "index"):
        return pattern.replace("{folder}/{name}.html", "{folder}/{name}/")
    if (dialect, stem) == ("hugo", "_index") and "{folder}" in pattern:
        return pattern.partition("{folder}")[0] + "{folder}/{slug}/"
    return pattern


def address(path: str) -> str:
    """A folder's or an .html file's, inside the site. Nothing for the front page."""
    parts = [part for part in re.split(r"[/\\]", path) if part.strip() not in ("", ".", "..")]
    if parts[-1:] == ["index.html"]:
        parts.pop()
    elif parts and parts[-1].endswith(".html") and not path.endswith("/"):
        return safe_path("/".join(parts).removesuffix(".html")) + ".html"
    return safe_path("/".join(parts)) + "/" if parts else ""


def own_file(url: str, site: str) -> str:
    """From the root, if it is a picture or a PDF under `site`, since those move. Else as it is."""
    bare, home = (each.partition("//")[2] for each in (url, site))
    if home and bare.startswith(home) and bare.lower().endswith(IMAGES_AND_PDF):
        return unquote("/" + bare.partition("/")[2])
    return url


def _filled(pattern: str, values: dict[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), pattern)


def _as_jekyll(text: str, signs: str = "._~!$&'()+,;=@") -> str:
    kept = (c if c in signs or _is_letter(c) else " " for c in text)
    return "-".join("".join(kept).split())


def _is_letter(char: str) -> bool:
    """Or a digit, or a mark that goes with one."""
    return unicodedata.category(char).startswith(("L", "M", "Nd"))


def _as_hugo(text: str) -> str:
    kept = (c for c in text if c in "./_#+~-@" or c.isspace() or _is_letter(c))
    return re.sub(
        r"(?<=-)\s+|\s+(?=-)|(\s+)", lambda s: "-" * bool(s[1]), "".join(kept).strip()
    ).lower()
