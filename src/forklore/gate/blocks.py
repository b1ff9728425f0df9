"""One key's block of site/approvals.yaml, read and written."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from forklore.problems import Problem, Refusal
from forklore.support import yamltext
from forklore.support.packing import Compact
from forklore.support.textfile import unix_lines

FILE = "site/approvals.yaml"
_DECISIONS = ("approved", "withdrawn", "declined", "sections", "cuts")
_FIELDS = (*_DECISIONS, "despite", "sketch", "name", "rest", "introduction", "read", "formerly")
_CUT_FIELDS = ("text", "before", "after", "places", "others")
_NOT_IN_A_BLOCK = re.compile("[\u2028\u2029\ufeff]")


class Cut(Compact, frozen=True):
    """A passage that is left out of the entries of one name."""

    text: str
    before: str = ""  # the letters on each side of its first place
    after: str = ""
    places: int = 1
    others: tuple[str, ...] = ()  # the likenesses of the namesakes that it was not made in


class Part(Compact, frozen=True):
    """The sections of an entry that may be public."""

    name: str
    sections: tuple[tuple[str, str], ...]  # the anchor and the likeness of each, in order
    rest: bytes = b""  # a sketch of the others, if their author marked them public
    divided: bool = False  # it was made in the introduction of a file that is split
    read: int = 0  # the characters that the entry had then. It decides nothing


class Decided(Compact, frozen=True):
    key: str
    approved: str
    despite: frozenset[str]
    withdrawn: str | None
    sketch: bytes | None
    declined: str | None
    part: Part | None
    cuts: tuple[Cut, ...]
    formerly: tuple[str, ...] = ()


def parse_block(data: bytes) -> Decided | None:
    """From just after its opening quote. None unless it is one sound block."""
    problems: list[Problem] = []
    form = yamltext.Form(FILE, "approvals", problems)
    with suppress(Refusal, ValueError):
        top = yamltext.parse(unix_lines(f'entries:\n  "{data.decode()}\n'), FILE)
        [(key, node)] = form.mapping(form.mapping(top, "", ["entries"])["entries"], "").items()
        decided = read_block(form, key, node)
        return None if problems else decided
    return None


def read_block(form: yamltext.Form, key: str, node: yamltext.Node) -> Decided:
    given = form.mapping(node, f"The decision on {key}", _FIELDS)
    if not any(name in given for name in _DECISIONS):
        form.fault(node, f"{key} is neither approved nor withdrawn.", "Restore it from git.")
    withdrawn, declined = (
        form.text(given[name], f"`{name}`") if name in given else None
        for name in ("withdrawn", "declined")
    )
    approved = "approved" in given and withdrawn is None
    part = None
    if "sections" in given:
        listed = (each.rpartition(" ") for each in _texts(form, given["sections"]))
        sections = tuple((anchor, like) for anchor, _, like in listed)
        name = given["name"].text if "name" in given else key
        read = re.fullmatch("[0-9]{1,12}", form.text(given.get("read"), "`read`"))
        rest = _sketch(form, given.get("rest"))
        part = Part(name, sections, rest, "introduction" in given, int(read[0]) if read else 0)
    return Decided(
        key,
        given["approved"].text.rstrip("\n") + "\n" if approved else "",
        frozenset(_texts(form, given.get("despite")) if approved else ()),
        withdrawn,
        _sketch(form, given["sketch"]) if "sketch" in given and withdrawn is not None else None,
        declined,
        part,
        tuple(_cut(form, each) for each in form.sequence(given.get("cuts"))),
        _texts(form, given.get("formerly")),
    )


def _texts(form: yamltext.Form, node: yamltext.Node | None) -> tuple[str, ...]:
    return tuple(each.text for each in form.sequence(node))


def _cut(form: yamltext.Form, node: yamltext.Node) -> Cut:
    given = form.mapping(node, "A cut", _CUT_FIELDS)
    text, before, after, places = (form.text(given.get(n), f"`{n}`") for n in _CUT_FIELDS[:4])
    if not text or not re.fullmatch("(?:[1-9][0-9]{0,8})?", places):
        form.fault(node, "This cut is damaged.", "Restore it from git.")
        return Cut(text)
    return Cut(text, before, after, int(places or 1), _texts(form, given.get("others")))


def _sketch(form: yamltext.Form, node: yamltext.Node | None) -> bytes:
    if node is None:
        return b""
    with suppress(ValueError):
        data = b64decode("".join(form.text(node, "`sketch`").split()), validate=True)
        if len(data) % 4 == 0:
            return data
    form.fault(node, "This sketch of a withdrawn text is damaged.", "Restore it from git.")
    return b""


@lru_cache(maxsize=1 << 14)  # a server writes all but one of them again at each decision
def written_block(decided: Decided) -> str:
    lines = []
    if decided.declined is not None:
        lines.append(f"declined: {_quoted(decided.declined)}")
    lines += ["cuts:"] * bool(decided.cuts)
    for cut in decided.cuts:
        lines.append(f"  - text: {_quoted(cut.text)}")
        lines += (f"    before: {_quoted(cut.before)}", f"    after: {_quoted(cut.after)}")
        lines += [f"    places: {cut.places}"] * (cut.places > 1)
        lines += [f"    others: {_listed(cut.others)}"] * bool(cut.others)
    if part := decided.part:
        lines += [f"name: {_quoted(part.name)}"] * (part.name != decided.key)
        lines += ("sections:", *(f"  - {_quoted(' '.join(each))}" for each in part.sections))
        lines += [f'rest: "{b64encode(part.rest).decode()}"'] * bool(part.rest)
        lines += ["introduction: true"] * part.divided
        lines.append(f"read: {part.read}")
    if decided.withdrawn is not None:
        lines.append(f"withdrawn: {_quoted(decided.withdrawn)}")
    if decided.sketch is not None:
        lines.append(f'sketch: "{b64encode(decided.sketch).decode()}"')
    if decided.formerly:
        lines.append(f"formerly: {_listed(decided.formerly)}")
    if decided.despite:
        lines.append(f"despite: {_listed(sorted(decided.despite))}")
    if _NOT_IN_A_BLOCK.search(text := decided.approved):
        lines.append(f"approved: {_quoted(text)}")
    elif text:
        lines += ("approved: |", *(line and f"  {line}" for line in text[:-1].split("\n")))
    return "\n".join([f"  {_quoted(decided.key)}:", *(s and f"    {s}" for s in lines), ""])


def _listed(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_quoted, texts))}]"


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _NOT_IN_A_BLOCK.sub(lambda char: f"\\u{ord(char[0]):04x}", quoted)
