"""site/approvals.yaml: the owner's decisions.

An approval is the approved text itself, not a hash of it. So whoever reviews a change to the file
sees what it would publish, and an edit can be shown as a diff in any clone.
"""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from forklore.model import Doubt, Entry
from forklore.problems import Problem, Refusal, error, errors
from forklore.support import yamltext
from forklore.support.textfile import read_text, write_atomically, writing_to

FILE = "site/approvals.yaml"
VERSION = "2"
SECTION = "section "
SHORT_RECORD = 80  # characters. Many records say "Done.", so a short one is known by its time too
_HEADER = "# The owner's decisions, written by `forklore approve` and `forklore withdraw`.\n"
_EMPTY_LINES = re.compile(r"\n{3,}")
_FIELDS = ("approved", "despite", "withdrawn", "sketch")
_NOT_IN_A_BLOCK = re.compile("[\u2028\u2029\ufeff]")


@dataclass(frozen=True)
class Approvals:
    approved: Mapping[str, str] = field(default_factory=dict)  # key to statement
    withdrawn: Mapping[str, str] = field(default_factory=dict)  # key to likeness
    despite: Mapping[str, frozenset[str]] = field(default_factory=dict)  # statement to signs
    sketches: Mapping[str, bytes] = field(default_factory=dict)  # likeness to sketch
    version: str = VERSION

    @cached_property
    def statements(self) -> frozenset[str]:
        return frozenset(self.approved.values())

    @cached_property
    def _by_lines(self) -> dict[str, str]:
        return {_EMPTY_LINES.sub("\n\n", each): each for each in self.approved.values()}

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(s.partition("\n")[0].removeprefix("key: ") for s in self.approved.values())

    @cached_property
    def _likenesses(self) -> frozenset[str]:
        return frozenset(self.withdrawn.values())

    @cached_property
    def _split(self) -> frozenset[str]:
        sections = (key for key, like in self.withdrawn.items() if like.startswith(SECTION))
        return frozenset(key.rpartition("/")[0] for key in sections)

    def may_cover(self, entry: Entry) -> bool:
        """By name and not by key: a private namesake can change an entry's key."""
        return entry.name in self._names

    def covering(self, statement: str) -> str | None:
        """The approved statement that is this one, but for the empty lines that a cut leaves."""
        if statement in self.statements:
            return statement
        return self._by_lines.get(_EMPTY_LINES.sub("\n\n", statement))

    def settles(self, statement: str, doubt: Doubt) -> bool:
        """Version 1 kept no record of what stood outside the text, so it settles all of that."""
        approved = self.covering(statement)
        if approved is None:
            return False
        return not doubt.sign or self.version == "1" or doubt.sign in self.despite.get(approved, ())

    def withdraws(self, entry: Entry) -> bool:
        if not self.withdrawn:
            return False
        # An edit can split a file into sections, or make it whole again, and change every key.
        if entry.part_of in self.withdrawn or (not entry.part_of and entry.key in self._split):
            return True
        return entry.key in self.withdrawn or likeness(entry) in self._likenesses


def statement(entry: Entry, attachments: Iterable[tuple[str, str]]) -> str:
    """What an approval covers. Stored approvals rest on this exact form, so it cannot change."""
    fields = [
        ("key", entry.name),
        ("kind", entry.kind),
        ("title", entry.title),
        ("date", entry.when if entry.timed else entry.when[:10]),
        ("author", entry.author),
        ("instance", entry.instance),
        ("model", entry.model),
        ("session", entry.session),
        ("summary", entry.summary),
        ("slug", entry.slug),
        ("lang", entry.lang),
        ("forked_from", entry.forked_from),
        *(("tag", tag) for tag in entry.tags),
        *(("compare", subject) for subject in entry.compare),
        *(("attachment", f"{name} {digest}") for name, digest in sorted(attachments)),
    ]
    head = "".join(f"{name}: {value}\n" for name, value in fields if value)
    return f"{head}\n{_text(entry)}".rstrip("\n") + "\n"


def likeness(entry: Entry) -> str:
    """Knows a withdrawn entry again after its file is renamed."""
    text = _text(entry)
    when = entry.when if entry.is_record and len(text) <= SHORT_RECORD else ""
    section = entry.part_of not in ("", entry.name)
    return SECTION * section + text_likeness(when + (text or entry.name))


def text_likeness(text: str) -> str:
    return sha256(_trimmed(text).encode()).hexdigest()[:32]


def _text(entry: Entry) -> str:
    # Private passages are left out: editing one must not change what is public.
    return _trimmed(entry.open_text)


def _trimmed(text: str) -> str:
    return re.sub(r"\A\s*\n", "", text).rstrip()


def load_approvals(root: Path) -> Approvals:
    if not (root / FILE).exists():
        return Approvals()
    problems: list[Problem] = []
    form = yamltext.Form(FILE, "approvals", problems)
    top = yamltext.parse(read_text(root, FILE, problems), FILE)
    given = form.mapping(top, "The file", ("version", "entries"))
    version = form.text(given.get("version"), "`version`") if given else VERSION
    if version not in ("1", VERSION):
        cause = f"The file is not of version 1 or {VERSION}, the ones that this Forklore reads."
        raise Refusal(error(FILE, 1, "approvals", cause, "Upgrade Forklore, or restore the file."))
    approved, withdrawn, despite, sketches = {}, {}, {}, {}
    for key, node in form.mapping(given.get("entries"), "`entries`").items():
        decision = form.mapping(node, f"The decision on {key}", _FIELDS)
        if "withdrawn" in decision:
            withdrawn[key] = form.text(decision["withdrawn"], "`withdrawn`")
            if "sketch" in decision:
                sketches[withdrawn[key]] = _sketch(form, decision["sketch"])
        elif "approved" in decision:
            approved[key] = decision["approved"].text.rstrip("\n") + "\n"
            if signs := form.sequence(decision.get("despite")):
                despite[approved[key]] = frozenset(sign.text for sign in signs)
        else:
            form.fault(node, f"{key} is neither approved nor withdrawn.", "Restore it from git.")
    if errors(problems):
        raise Refusal(*problems)
    return Approvals(approved, withdrawn, despite, sketches, version)


def _sketch(form: yamltext.Form, node: yamltext.Node) -> bytes:
    with suppress(ValueError):
        data = b64decode("".join(form.text(node, "`sketch`").split()), validate=True)
        if len(data) % 4 == 0:
            return data
    form.fault(node, "This sketch of a withdrawn text is damaged.", "Restore it from git.")
    return b""


def save_approvals(root: Path, approvals: Approvals) -> None:
    lines = [_HEADER, f"version: {VERSION}\nentries:\n"]
    for key in sorted({*approvals.approved, *approvals.withdrawn}):
        lines.append(f"\n  {_quoted(key)}:\n")
        if key in approvals.withdrawn:
            lines.append(f"    withdrawn: {_quoted(like := approvals.withdrawn[key])}\n")
            if like in approvals.sketches:
                lines.append(f'    sketch: "{b64encode(approvals.sketches[like]).decode()}"\n')
            continue
        if signs := approvals.despite.get(text := approvals.approved[key]):
            lines.append(f"    despite: [{', '.join(map(_quoted, sorted(signs)))}]\n")
        if _NOT_IN_A_BLOCK.search(text):
            lines.append(f"    approved: {_quoted(text)}\n")
        else:
            lines += ("    approved: |\n", re.sub("(?m)^(?=.)", " " * 6, text))
    with writing_to(FILE):
        write_atomically(root / FILE, "".join(lines))


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _NOT_IN_A_BLOCK.sub(lambda char: f"\\u{ord(char[0]):04x}", quoted)
