"""What to say of a file that no reader took and no entry links to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from posixpath import splitext

from forklore import media
from forklore.model import Journal
from forklore.problems import Problem, counted, first_few, warning
from forklore.settings import FILE

_PANDOC = "Convert it to Markdown, as `pandoc -t gfm` does"
_COPY = "Copy what you want of it into a Markdown note"
_EXPORT = "Export it as a PDF or a picture and link to that"
_DUMP = (
    "Save its rows as a .jsonl file, with `sqlite3 -readonly FILE "
    "'select event_json from transcript_events order by session_id, seq'`"
)
# Extensions, what such a file is, and how to get its content into the journal.
_BY_SUFFIX = (
    (".rst .rest", "reStructuredText", _PANDOC),
    (".org", "an Org file", _PANDOC),
    (".adoc .asciidoc", "AsciiDoc", "Convert it to Markdown, as `downdoc` does"),
    (".mdx", "MDX", "Save a copy as Markdown, without its imports and components"),
    (".textile", "Textile", _PANDOC),
    (".html .htm .xhtml", "HTML", f"{_PANDOC}, or put it in site/static to publish it as it is"),
    (".docx", "a Word document", _PANDOC),
    (".odt", "an OpenDocument text", _PANDOC),
    (".rtf", "Rich Text", _PANDOC),
    (".doc .pages", "a word processor's document", _COPY),
    (".xlsx .xls .ods .numbers", "a spreadsheet", _EXPORT),
    (".pptx .ppt .odp", "a slide deck", _EXPORT),
    (".ipynb", "a Jupyter notebook", "Convert it with `jupyter nbconvert --to markdown`"),
    (".canvas", "an Obsidian canvas", "Export it as a picture and link to that"),
    (".base", "an Obsidian base", _COPY),
    (".sqlite .sqlite3", "an SQLite database", _COPY),
    (".zip", "a ZIP archive", "No conversation was found in it. Unpack it for its notes"),
)
# The same for transcripts in a packing that is not read, by the ends of their names.
_BY_NAME = (
    (r"\.jsonl(\.[\w.-]+)?\.zst", "a transcript packed with Zstandard", "Unpack it with `zstd -d`"),
    (r"\.jsonl(\.[\w.-]+)?\.gz", "a transcript packed with gzip", "Unpack it with `gunzip`"),
    (r"openclaw-agent\.sqlite", "OpenClaw's store of sessions", _DUMP),
)
_FORMATS = {suffix: rest for suffixes, *rest in _BY_SUFFIX for suffix in suffixes.split()}
_SQLITE = b"SQLite format 3\0"
_PLAIN_TEXT = (".txt", ".text", ".log", ".mdown", ".mkd")
_UNUSED = "No reader takes this file and no entry links to it, so it is on neither site."


def warnings(journal: Journal, linked: Iterable[str]) -> Iterator[Problem]:
    """A source was not made for this journal: its pictures get none, its other assets one."""
    assets: dict[str, list[str]] = defaultdict(list)
    for name in sorted(journal.files.keys() - linked):
        folder, suffix = journal.sources.folder_of(name), splitext(name)[1].lower()
        source = folder.name if folder else ""
        or_else = f"or exclude it in {FILE}." if source else "or remove it."
        if known := _format_of(journal.files[name], suffix):
            what, remedy = known
            cause = f"This is {what}, which Forklore does not read, so it is on neither site."
            yield warning(name, 1, "unread-format", cause, f"{remedy}, {or_else}")
        elif suffix in _PLAIN_TEXT:
            remedy = f"Link to it, rename it to .md, {or_else}"
            yield warning(name, 1, "unused-file", _UNUSED, remedy)
        elif not source:
            yield warning(name, 1, "unused-file", _UNUSED, f"Link to it, {or_else}")
        elif suffix not in media.TYPES:
            assets[source].append(name)
    for source, names in assets.items():
        inner = [journal.sources.place_of(name).split("/", 2)[2] for name in names]
        cause = (
            f"Neither site holds {counted(len(names), 'file')} of the source `{source}` that no "
            f"entry links to: `{first_few(inner)}`."
        )
        remedy = f"Link to what you want shown, and exclude the rest in {FILE}."
        yield warning(names[0], 1, "unused-file", cause, remedy)


def _format_of(path: str, suffix: str) -> list[str] | None:
    if suffix == ".db":
        with suppress(OSError), open(path, "rb") as stream:
            suffix = ".sqlite" if stream.read(len(_SQLITE)) == _SQLITE else suffix
    fitting = (rest for ending, *rest in _BY_NAME if re.search(f"{ending}$", path))
    return next(fitting, _FORMATS.get(suffix))
