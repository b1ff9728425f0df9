"""Front matter's fields, read into the entry that a file's own entries start from."""

import re
from datetime import timedelta

from msgspec.structs import replace

from forklore.markup.passages import cut, scan
from forklore.model import Entry, State
from forklore.problems import error, nearest, warning
from forklore.read.dates import BadDate, Stamp, whole_date
from forklore.read.frontmatter import Document
from forklore.read.log_syntax import LOST_SESSION
from forklore.settings import duration
from forklore.settings.folders import LANGUAGE_TAG
from forklore.sources import KINDS
from forklore.support.packing import pack
from forklore.support.textfile import printable
from forklore.support.yamltext import Node

LAYERS = ("bridge", "instructions", "memory", "knowledge", "posterior", "recent")
SESSION_ID = re.compile(r"[\w-]{1,100}")
DATE_REMEDY = "Write it as 2026-02-03 or 2026-02-03 21:00."
# In these a link stands for its words: the folder and the target behind a label may be private.
_SHOWN = ("title", "author", "instance", "model", "tags", "categories", "series")
_WIKILINK = re.compile(r"\[\[([^\[\]|]+)(?:\|([^\[\]]+))?\]\]")
_KIND_NAMES = {kind + s: kind for kind in KINDS for s in ("", "s")} | {"diaries": "diary"}


def base_entry(document: Document) -> Entry:
    source = document.source
    after = text_of(document, "after")
    kind, unfilled = _kind(document)
    entry = Entry(
        name=source.key,
        kind=kind,
        unfilled=unfilled,
        dialect=source.folder.dialect,
        categories=_labels(document, "categories") if source.folder.dialect else (),
        series=tuple(items_of(document, "series")) if source.folder.dialect else (),
        source=source.name,
        line=1,
        body=pack(""),
        text_line=document.body_line,
        title=text_of(document, "title"),
        author=", ".join(items_of(document, "author")),
        instance=text_of(document, "instance"),
        model=text_of(document, "model"),
        tags=_labels(document, "tags"),
        summary=text_of(document, "summary"),
        slug=text_of(document, "slug").strip("/").replace("/", "-"),
        lang=_lang(document),
        compare=tuple(_split(items_of(document, "compare"))),
        forked_from=text_of(document, "forked_from").replace(" #", "#"),
        timeline_titles=_timeline_titles(document),
        first=text_of(document, "first") if kind == "digest" else "",
        last=text_of(document, "last") if kind == "digest" else "",
        made_from=text_of(document, "made_from") if kind == "digest" else "",
        session=_session(document, after.rpartition("/")[0]),
        after=after.rpartition("/")[2],
    )
    stamp = _date(document, "date")
    return replace(
        entry,
        when=stamp.time.isoformat() if stamp else "",
        timed=bool(stamp and stamp.timed),
        state=_state(document, stamp) if entry.kind == "state" else None,
        mark=document.mark,
        marked_by=document.marked_by,
        doubts=tuple(document.doubts),
        flaws=tuple(document.flaws),  # last, because reading a field can add one
    )


def text_of(document: Document, name: str) -> str:
    node = document.fields.get(name)
    return _clean(document, node, name) if node else ""


def _clean(document: Document, node: Node, name: str) -> str:
    """One line of text. Private passages are as private here as in the body."""
    if node.shape != "text":
        cause = f"`{name}` holds a {node.shape} where text belongs, which is left out."
        document.warn(node.line, "field", cause, "Write one value, in quotes if need be.")
        return ""
    text = printable(node.text)
    if text.isalnum():
        return text
    passages, ambiguities = scan(text)
    for ambiguity in ambiguities:
        report = error if ambiguity.grave else warning
        flaw = report(document.source.name, node.line, "passage", ambiguity.cause, ambiguity.remedy)
        document.flaws.append(flaw)
    text = cut(text, passages)
    if document.source.folder.dialect and name in _SHOWN:
        text = _WIKILINK.sub(lambda link: link[2] or link[1].rpartition("/")[2], text)
    return re.sub(r"[ \t\n\r]+", " ", text).strip()


def items_of(document: Document, name: str, *, split: bool = False) -> list[str]:
    """With `split`, one value that is not written as a list may hold several."""
    node = document.fields.get(name)
    found = []
    for item in (node.items if node.shape == "list" else [node]) if node else []:
        if item.shape == "mapping" and name == "compare":  # - author: rin
            found += [f"{key.text}:{_clean(document, value, name)}" for key, value in item.pairs()]
        else:
            found.append(_clean(document, item, name))
    found = [item for item in found if item]
    return _split(found) if split and node and node.shape == "text" else found


def _split(items: list[str]) -> list[str]:
    """A lone string is a comma-separated list."""
    parts = re.split(r"[,、，]| (?=#)", items[0]) if len(items) == 1 else items
    return [part.strip() for part in parts if part.strip()]


def _labels(document: Document, name: str) -> tuple[str, ...]:
    tags = items_of(document, name, split=True)
    if len(tags) == 1 and name in document.spaced:
        tags = tags[0].split()
    return tuple(dict.fromkeys(tag.removeprefix("#") or tag for tag in tags))


def _names_records(document: Document) -> bool:
    """One key is enough, so that a slip in the other does not let a mark publish the digest."""
    ends = [document.fields[name].text for name in ("first", "last") if name in document.fields]
    return len(ends) == 2 and any(end.count("/") == 1 for end in ends)


def _kind(document: Document) -> tuple[str, tuple[tuple[str, str], ...]]:
    """With what it would be without the default of its source."""
    source = document.source
    folders = source.key.casefold().split("/")[:-1][: 1 + bool(source.folder.name)]
    by_folder = next(
        (_KIND_NAMES[name] for name in reversed(folders) if name in _KIND_NAMES), "note"
    )
    default = source.folder.kind or by_folder
    written = text_of(document, "kind").casefold()
    # Without its records it is what version 1 made of it, and so is a folder called digests.
    if written == "digest" and _names_records(document):
        return written, ()
    if written == "digest":
        cause = f"A digest names its `first` and `last` records, so this is listed as a {default}."
        remedy = "Give both by their keys, such as 54d1/35c3, or change `kind`."
        document.warn(document.fields["kind"].line, "field", cause, remedy)
    elif written and written not in _KIND_NAMES and written != "log":
        cause = f"`{written}` is not a kind, so this is listed as a {default}."
        remedy = f"The nearest kind is `{nearest(written, KINDS)}`."
        document.warn(document.fields["kind"].line, "field", cause, remedy)
    if written in _KIND_NAMES or default == by_folder:
        return _KIND_NAMES.get(written, default), ()
    return default, (("kind", by_folder),)


def _lang(document: Document) -> str:
    lang = text_of(document, "lang").replace("_", "-")
    if lang and not LANGUAGE_TAG.fullmatch(lang):
        cause = "`lang` is not a language tag, so the language is told from the text."
        document.warn(document.fields["lang"].line, "field", cause, "Write en, ja or the like.")
        return ""
    return "ja" if lang.lower() == "jp" else lang


def _session(document: Document, named_by_after: str) -> str:
    session = text_of(document, "session") or named_by_after
    if session and not SESSION_ID.fullmatch(session):
        line = (document.fields.get("session") or document.fields["after"]).line
        cause = "`session` is prose, not an id, so the entry is on no timeline."
        document.warn(line, "session", cause, "Use letters, digits, - and _ only.")
        return ""
    return "" if session == LOST_SESSION else session


def _timeline_titles(document: Document) -> tuple[tuple[str, str], ...]:
    name = "timeline_titles"
    if (node := document.fields.get(name)) is None:
        return ()
    if node.shape != "mapping":
        remedy = "Write a line for each, as `54d1: A title` or `54d1/2f52: A branch`."
        document.warn(node.line, "field", f"`{name}` is no mapping, so it is not used.", remedy)
        return ()
    titles = ((timeline_named(key.text), _clean(document, to, name)) for key, to in node.pairs())
    return tuple(pair for pair in titles if pair[1])


def timeline_named(written: str) -> str:
    """`session:54d1` and `branch:54d1/2f52` may be written without their kinds."""
    return printable("".join(written.split())).removeprefix("session:").removeprefix("branch:")


def _date(document: Document, name: str) -> Stamp | None:
    written = text_of(document, name)
    try:
        return whole_date(written, document.source.zone) if written else None
    except BadDate as bad:
        document.warn(document.fields[name].line, "date", f"{bad} It is not used.", DATE_REMEDY)
        return None


def _state(document: Document, written: Stamp | None) -> State:
    layer = text_of(document, "layer").casefold()
    if layer and layer not in LAYERS:
        remedy = f"The nearest layer is `{nearest(layer, LAYERS)}`."
        document.warn(document.fields["layer"].line, "state", f"`{layer}` is no layer.", remedy)
        layer = ""
    budget = re.sub("[,_]", "", text_of(document, "budget"))
    if budget and not re.fullmatch(r"\d{1,12}", budget):
        remedy = "Write a number of characters, such as 3000."
        document.warn(document.fields["budget"].line, "state", "`budget` is no number.", remedy)
        budget = ""
    lifetime = duration(text_of(document, "expires"))
    if lifetime and written and written.time.year < 8000:
        expires = (written.time + lifetime).isoformat()
    elif stamp := _date(document, "expires"):  # a day without a time holds through that day
        expires = (stamp.time + timedelta(days=0 if stamp.timed else 1)).isoformat()
    else:
        expires = ""
    return State(layer, int(budget) if budget else None, expires)
