"""site/approvals.yaml: the owner's decisions.

An approval is the approved text itself, not a hash of it. So whoever reviews a change to the file
sees what it would publish, and an edit can be shown as a diff in any clone.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from forklore.model import Entry
from forklore.problems import Problem, Refusal, error, errors
from forklore.support import yamltext
from forklore.support.textfile import read_text, write_atomically, writing_to

FILE = "site/approvals.yaml"
VERSION = "1"
_SECTION = "section "
_HEADER = "# The owner's decisions, written by `forklore approve` and `forklore withdraw`.\n"
_NOT_IN_A_BLOCK = re.compile("[\u2028\u2029\ufeff]")


@dataclass(frozen=True)
class Approvals:
    approved: Mapping[str, str] = field(default_factory=dict)  # key to statement
    withdrawn: Mapping[str, str] = field(default_factory=dict)  # key to likeness

    @cached_property
    def statements(self) -> frozenset[str]:
        return frozenset(self.approved.values())

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(s.partition("\n")[0].removeprefix("key: ") for s in self.approved.values())

    @cached_property
    def _likenesses(self) -> frozenset[str]:
        return frozenset(self.withdrawn.values())

    @cached_property
    def _split(self) -> frozenset[str]:
        sections = (key for key, like in self.withdrawn.items() if like.startswith(_SECTION))
        return frozenset(key.rpartition("/")[0] for key in sections)

    def may_cover(self, entry: Entry) -> bool:
        """By name and not by key: a private namesake can change an entry's key."""
        return entry.name in self._names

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
    when = entry.when if entry.is_record and len(text) <= 80 else ""  # many records say "Done."
    section = entry.part_of not in ("", entry.name)
    return _SECTION * section + sha256((when + (text or entry.name)).encode()).hexdigest()[:32]


def _text(entry: Entry) -> str:
    # Private passages are left out: editing one must not change what is public.
    return re.sub(r"\A\s*\n", "", entry.open_text).rstrip()


def load_approvals(root: Path) -> Approvals:
    if not (root / FILE).exists():
        return Approvals()
    problems: list[Problem] = []
    form = yamltext.Form(FILE, "approvals", problems)
    top = yamltext.parse(read_text(root, FILE, problems), FILE)
    given = form.mapping(top, "The file", ("version", "entries"))
    if given and form.text(given.get("version"), "`version`") != VERSION:
        cause = f"The file is not of version {VERSION}, the one that this Forklore reads."
        raise Refusal(error(FILE, 1, "approvals", cause, "Upgrade Forklore, or restore the file."))
    approved, withdrawn = {}, {}
    for key, node in form.mapping(given.get("entries"), "`entries`").items():
        decision = form.mapping(node, f"The decision on {key}", ("approved", "withdrawn"))
        if "withdrawn" in decision:
            withdrawn[key] = form.text(decision["withdrawn"], "`withdrawn`")
        elif "approved" in decision:
            approved[key] = decision["approved"].text.rstrip("\n") + "\n"
        else:
            form.fault(node, f"{key} is neither approved nor withdrawn.", "Restore it from git.")
    if errors(problems):
        raise Refusal(*problems)
    return Approvals(approved, withdrawn)


def save_approvals(root: Path, approvals: Approvals) -> None:
    lines = [_HEADER, f"version: {VERSION}\nentries:\n"]
    for key in sorted({*approvals.approved, *approvals.withdrawn}):
        lines.append(f"\n  {_quoted(key)}:\n")
        if key in approvals.withdrawn:
            lines.append(f"    withdrawn: {_quoted(approvals.withdrawn[key])}\n")
        elif _NOT_IN_A_BLOCK.search(text := approvals.approved[key]):
            lines.append(f"    approved: {_quoted(text)}\n")
        else:
            lines += ("    approved: |\n", re.sub("(?m)^(?=.)", " " * 6, text))
    with writing_to(FILE):
        write_atomically(root / FILE, "".join(lines))


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _NOT_IN_A_BLOCK.sub(lambda char: f"\\u{ord(char[0]):04x}", quoted)
