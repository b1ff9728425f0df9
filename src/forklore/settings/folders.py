"""`sources` in the settings, and the keys that say how content/ or a source is written."""

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path

from forklore import permalinks
from forklore.problems import nearest
from forklore.sources import DIALECTS, KINDS, SourceFolder
from forklore.support.files import matcher
from forklore.support.local import LOCAL
from forklore.support.textfile import printable
from forklore.support.yamltext import Form, Node

OF_CONTENT = ("dialect", "permalink", "image")
# They hold the rules, the decisions and the unredacted site, and are never read as a source.
OWN_FOLDERS = ("site", "redaction", "themes", "heartbeats", "out", LOCAL)
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z\d]{2,8})*")
_KEYS = [each.name for each in fields(SourceFolder) if each.name not in ("name", "url")]
_MISTYPED = re.compile(r"\A[“‘「].*[”’」]\Z|[／＊]{2}|／\*|／\Z|＊\.|\{[^}]*,")
_NAME = re.compile(r"\w[\w .-]{0,59}(?<![ .])")


def folders(form: Form, given: Mapping[str, Node], root: Path) -> tuple[SourceFolder, ...]:
    """content/ first. `given` holds the file's top level."""
    content = SourceFolder(
        dialect=_choice(form, given, "dialect", DIALECTS),
        permalink=_pattern(form, given, "permalink"),
        image=_pattern(form, given, "image"),
    )
    found = [content]
    if (listed := given.get("sources")) and listed.shape != "mapping" and not listed.empty:
        remedy = "Give each a name, as in `sources: {memory: ../workspace/memory}`."
        form.fault(listed, "`sources` is not a mapping.", remedy)
        return (content,)
    for name, node in form.mapping(listed, "`sources`").items():
        folder = _source(form, unicodedata.normalize("NFC", name), node, root, content)
        if folder and (twin := next((f for f in found if f.path == folder.path), None)):
            if twin is content:
                remedy = "Remove this source, and give `dialect` and `permalink` at the top level."
                form.fault(node, "content/ is always read.", remedy)
            else:
                cause = f"`{name}` and `{twin.name}` have the same path."
                form.fault(node, cause, "Keep one, or point each at a folder of its own.")
        elif folder:
            found.append(folder)
    return tuple(found)


def _source(
    form: Form, name: str, node: Node, root: Path, content: SourceFolder
) -> SourceFolder | None:
    short = node.shape == "text" and not node.empty  # notes: ../notes
    given = {"path": node} if short else form.mapping(node, f"The source `{name}`", _KEYS)
    if not _NAME.fullmatch(name):
        remedy = "Use letters, digits, - and _, since it starts keys and addresses."
        form.fault(node, f"`{printable(name)}` cannot be a source's name.", remedy)
        return None
    written = printable(form.text(given.get("path"), "`path`")).replace("\\", "/")
    if not written:
        remedy = "Give its folder, as in `path: ../workspace/memory`."
        form.fault(node, f"The source `{name}` has no `path`.", remedy)
        return None
    try:
        os.fsencode(written)
    except UnicodeEncodeError:
        cause = f"`{written}` cannot be spelt in this locale's encoding."
        form.fault(given["path"], cause, "Run Forklore with PYTHONUTF8=1.")
        return None
    on_disk = root / os.path.expanduser(written)
    if any(Path(os.path.realpath(on_disk)).is_relative_to(root / own) for own in OWN_FOLDERS):
        cause = f"`{written}` is in one of the journal's own folders, which hold private text."
        form.fault(given["path"], cause, "Keep the source outside them.")
        return None
    lang = form.text(given.get("lang"), "`lang`")
    if lang and not LANGUAGE_TAG.fullmatch(lang):
        form.fault(given["lang"], f"`{lang}` is not a language tag.", "Write en, ja or the like.")
    return SourceFolder(
        name=name,
        path=Path(os.path.relpath(on_disk, root)).as_posix(),
        include=_globs(form, given, "include"),
        exclude=_globs(form, given, "exclude"),
        kind=_choice(form, given, "kind", KINDS),
        author=printable(form.text(given.get("author"), "`author`")),
        model=printable(form.text(given.get("model"), "`model`")),
        lang=lang,
        dialect=_choice(form, given, "dialect", DIALECTS) or "plain",
        permalink=_pattern(form, given, "permalink"),
        image=_pattern(form, given, "image") if "image" in given else content.image,
    )


def _choice(form: Form, given: Mapping[str, Node], key: str, choices: tuple[str, ...]) -> str:
    node = given.get(key)
    return form.choice(node, f"`{key}`", choices) if node and not node.empty else ""


def _globs(form: Form, given: Mapping[str, Node], key: str) -> tuple[str, ...]:
    """A pattern that is misread would leave out too little, so a doubtful one is refused."""
    found, nodes = [], form.sequence(given.get(key))
    if key == "include" and key in given and not nodes:
        form.fault(given[key], "`include` is empty.", "List patterns, or remove it to read all.")
    for node in nodes:
        written = unicodedata.normalize("NFC", form.text(node, f"A pattern under `{key}`"))
        glob = re.sub(r"^\./", "/", re.sub(r"\\(?=[\w*]|$)", "/", written))
        if node.labelled or not glob or glob[0] == "#" or glob.startswith("../"):
            remedy = "Write a path inside the source, in quotes; a leading # is written \\#."
            form.fault(node, f"A pattern under `{key}` would match nothing as it stands.", remedy)
        elif _MISTYPED.search(glob) or (not node.quoted and glob[0] == "-"):
            cause = f"`{glob}` has a sign that patterns take literally."
            remedy = "Use plain quotes, / and *, a space after a list's -, and a list for {a,b}."
            form.fault(node, cause, remedy)
        elif _is_several(node, glob):
            remedy = 'Write a list, as ["a/**", "*.txt"], or put the one pattern in quotes.'
            form.fault(node, f"`{' '.join(glob.split())}` looks like several patterns.", remedy)
        else:
            try:
                matcher([glob])
                found.append(glob)
            except (ValueError, re.error):
                form.fault(node, f"`{glob}` is not a pattern.", "Write it as in a .gitignore file.")
    return tuple(found)


def _is_several(node: Node, glob: str) -> bool:
    if node.quoted:
        return bool(re.search(r"\n|[,、，;；]\s*\*|[*/][,、，;；]", glob))
    return node.end[0] > node.line or bool(re.search(r"[,、，;；{]|\s\*", glob))


def _pattern(form: Form, given: Mapping[str, Node], key: str) -> str:
    node = given.get(key)
    pattern = printable(form.text(node, f"`{key}`")).replace("\\", "/")
    if not node or not pattern:
        return ""
    names = permalinks.PLACEHOLDER.findall(pattern)
    known = (*permalinks.NAMED, *permalinks.DATED)
    if "://" in pattern or ".." in pattern.split("/"):
        remedy = "Write a path from the site's root, as in blog/{slug}/."
        form.fault(node, f"`{key}` leads out of the site.", remedy)
    elif unknown := next((name for name in names if name not in known), None):
        remedy = f"The nearest is `{{{nearest(unknown, known)}}}`."
        form.fault(node, f"`{{{unknown}}}` is not a placeholder.", remedy)
    elif re.search(r":\w|[{}｛｝]", permalinks.PLACEHOLDER.sub("", pattern)):
        remedy = "Write each between braces, as in blog/{year}/{slug}/."
        form.fault(node, f"`{key}` has a placeholder that Forklore cannot read.", remedy)
    elif key == "permalink" and not set(names) - {"folder", "categories"}:
        cause = "This `permalink` would give every entry one address."
        form.fault(node, cause, "Put {slug} in it, as in blog/{slug}/.")
    return pattern
