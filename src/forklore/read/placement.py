"""What front matter and the settings say of an entry's address, its old ones and its picture."""

import re
from urllib.parse import unquote

from msgspec.structs import replace

from forklore import permalinks
from forklore.model import Entry, Placement
from forklore.read.fields import items_of, text_of
from forklore.read.frontmatter import Document

_ELSEWHERE = re.compile(r"[a-z]+://|//", re.IGNORECASE)
_BUNDLES = ("index", "_index")


def placed(document: Document, entry: Entry) -> Entry:
    """`entry` is the whole file's, and has its date."""
    folder = document.source.folder
    path = document.source.key.removeprefix(folder.name + "/") if folder.name else entry.name
    home, _, stem = path.rpartition("/")
    bundle = stem in _BUNDLES and bool(home or folder.name)
    aliases = items_of(document, "aliases", split=True)
    placement = Placement(
        path=home if bundle else path, bundle=bundle, aliases=tuple(map(_unlinked, aliases))
    )
    if folder.dialect or folder.permalink:
        own = _own_address(document)
        # In content/ a pattern leaves the fixed pages alone. A section's page lies with its folder.
        exempt = entry.kind in ("page", "state") and not folder.name
        exempt = exempt or (stem == "_index" and "{folder}" not in folder.permalink)
        shared = "" if exempt else permalinks.for_index(folder.permalink, folder.dialect, stem)
        placement = replace(
            placement,
            site=folder.url,
            permalink=own,
            pattern=_dated(document, entry, own or shared, warn=True),
            redirects=_redirects(document, aliases),
        )
    elif unused := next((n for n in ("permalink", "redirect_from") if n in document.fields), ""):
        cause = f"`{unused}` is not used, since the settings name no dialect for content/."
        remedy = "Add `dialect: jekyll` (or hugo, obsidian, plain) to site/site.yaml."
        document.warn(document.fields[unused].line, "dialect", cause, remedy)
    if folder.dialect or folder.image:
        pattern = _dated(document, entry, folder.image, warn=False)
        placement = replace(placement, image=_image(document), image_pattern=pattern)
    return replace(entry, placement=placement)


def _own_address(document: Document) -> str:
    """Outside Hugo, `url` is where a clipping came from."""
    dialect = document.source.folder.dialect
    field = "url" if dialect == "hugo" and "url" in document.fields else "permalink"
    written = text_of(document, field)
    if not written or written.lower() in ("false", "true"):
        return ""
    if _ELSEWHERE.match(written) or not permalinks.address(written):
        cause = f"`{field}` is the front page or on another site, so it is not used."
        remedy = "Give a path such as /about/, or exclude the file."
        document.warn(document.fields[field].line, "permalink", cause, remedy)
        return ""
    return permalinks.from_jekyll("/" + unquote(written).lstrip("/"))


def _dated(document: Document, entry: Entry, pattern: str, warn: bool) -> str:
    if not permalinks.needs_date(pattern):
        return pattern
    if time := entry.time:
        hugo = document.source.folder.dialect == "hugo"  # it goes by the offset that was written
        filled = permalinks.with_date(
            pattern, time if hugo else time.astimezone(document.source.zone)
        )
        month = permalinks.with_date("{month_name}", time)
        return filled.replace(month, month.lower()) if hugo else filled
    if warn:
        cause = "The permalink needs a date and this entry has none, so its key is its address."
        document.warn(1, "permalink", cause, "Give it a `date` or a `permalink` of its own.")
    return ""


def _redirects(document: Document, aliases: list[str]) -> tuple[str, ...]:
    """To Hugo every alias is an old address. To other tools one without a slash is a name."""
    hugo = document.source.folder.dialect == "hugo"
    old = ["/" + each.removeprefix("/") for each in items_of(document, "redirect_from")]
    found = []
    for each in (*old, *(alias for alias in aliases if hugo or alias.startswith("/"))):
        if _ELSEWHERE.search(each) or not permalinks.address(each):
            cause = "An old address is the front page or on another site, so it gets no redirect."
            document.warn(1, "redirect", cause, "Give a path such as /2020/old-name/.")
        else:
            found.append(unquote(each))
    return tuple(found)


def _image(document: Document) -> str:
    """Themes nest it, as `image: {path: …}` or `cover: {image: …}`, or list several."""
    node = document.fields.get("image")
    while node and node.shape != "text":
        inner = (v for k, v in node.pairs() if k.text in ("path", "image", "src", "url", "feature"))
        node = next(iter(node.items) if node.shape == "list" else inner, None)
    if not node or node.text.lower() in ("false", "true"):
        return ""
    document.fields["image"] = node
    return permalinks.own_file(_unlinked(text_of(document, "image")), document.source.folder.url)


def _unlinked(text: str) -> str:
    return re.sub(r"^!?\[\[(.*)\]\]$", r"\1", text)
