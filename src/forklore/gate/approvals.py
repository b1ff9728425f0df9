"""site/approvals.yaml: the owner's decisions.

An approval is the approved text itself, not a hash of it. So whoever reviews a change to the file
sees what it would publish, and an edit can be shown as a diff in any clone.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from forklore.gate.blocks import FILE as FILE
from forklore.gate.blocks import Cut, Decided, Part, parse_block, read_block, written_block
from forklore.model import Doubt, Entry
from forklore.problems import Problem, Refusal, error, errors
from forklore.support import limits, yamltext
from forklore.support.textfile import read_bytes, read_text, write_atomically, writing_to

VERSION = "2"
SECTION = "section "
LOST_CUT = "lost cut "  # starts the sign of a doubt
SHORT_RECORD = 80  # characters. Many records say "Done.", so a short one is known by its time too
_HEAD = (
    "# The owner's decisions, written by `forklore approve` and `forklore withdraw`.\n"
    f"version: {VERSION}\nentries:\n"
)
_EMPTY_LINES = re.compile(r"\n{3,}")
_known_blocks: dict[bytes, Decided | None] = {}


@dataclass(frozen=True)
class Approvals:
    approved: Mapping[str, str] = field(default_factory=dict)  # key to statement
    withdrawn: Mapping[str, str] = field(default_factory=dict)  # key to likeness
    despite: Mapping[str, frozenset[str]] = field(default_factory=dict)  # statement to signs
    sketches: Mapping[str, bytes] = field(default_factory=dict)  # likeness to sketch
    version: str = VERSION
    declined: Mapping[str, str] = field(default_factory=dict)  # key to likeness
    parts: Mapping[str, Part] = field(default_factory=dict)  # by key
    cuts: Mapping[str, tuple[Cut, ...]] = field(default_factory=dict)  # by name
    # By key, the keys under which a turn was approved before its chat joined another.
    formerly: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def statements(self) -> frozenset[str]:
        return frozenset(self.approved.values())

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for each in self.approved.values():
            found[name_in(each)].append(each)
        return dict(found)

    @cached_property
    def _declined_likenesses(self) -> frozenset[str]:
        return frozenset(self.declined.values())

    @cached_property
    def _likenesses(self) -> frozenset[str]:
        return frozenset(self.withdrawn.values())

    @cached_property
    def _split(self) -> frozenset[str]:
        sections = (key for key, like in self.withdrawn.items() if like.startswith(SECTION))
        return frozenset(key.rpartition("/")[0] for key in sections)

    def may_cover(self, entry: Entry) -> bool:
        """By name and not by key: a private namesake can change an entry's key."""
        return entry.name in self._by_name

    def covering(self, statement: str) -> str | None:
        """The approved statement that is this one, but for the empty lines that a cut leaves."""
        if statement in self.statements:
            return statement
        wanted, namesakes = (
            _EMPTY_LINES.sub("\n\n", statement),
            self._by_name.get(name_in(statement)),
        )
        return next((s for s in namesakes or () if _EMPTY_LINES.sub("\n\n", s) == wanted), None)

    def settles(self, statement: str, doubt: Doubt) -> bool:
        """Version 1 kept no record of what stood outside the text, so it settles all of that."""
        approved = self.covering(statement)
        if approved is None:
            return False
        return not doubt.sign or self.version == "1" or doubt.sign in self.despite.get(approved, ())

    def signs_of(self, entry: Entry) -> set[str]:
        """Those of every approval under its name."""
        statements = self._by_name.get(entry.name, ())
        return {sign for each in statements for sign in self.despite.get(each, ())}

    def accepts_loss(self, entry: Entry, doubt: Doubt) -> bool:
        """A cut that was approved as lost holds its entry once, and not at every later edit."""
        signs = self.despite.get(self.approved.get(entry.key, ""), ())
        return doubt.sign.startswith(LOST_CUT) and doubt.sign in signs

    def declines(self, entry: Entry) -> bool:
        """Declining a copy of an approved entry leaves that entry public."""
        if not self.declined or _is_listed(entry, self.declined):
            return bool(self.declined)
        return not self.may_cover(entry) and likeness(entry) in self._declined_likenesses

    def withdraws(self, entry: Entry) -> bool:
        if not self.withdrawn:
            return False
        # An edit can split a file into sections, or make it whole again, and change every key.
        if _is_listed(entry, self.withdrawn) or (not entry.part_of and entry.key in self._split):
            return True
        return likeness(entry) in self._likenesses


def key_alone(entry: Entry) -> str:
    """The key of a split file stands for its sections too, so its introduction has a second one."""
    return entry.key + "/" * (entry.part_of == entry.key)


def _is_listed(entry: Entry, keys: Mapping[str, str]) -> bool:
    return entry.key in keys or entry.part_of in keys or f"{entry.key}/" in keys


def name_in(statement: str) -> str:
    return statement[: statement.find("\n")].removeprefix("key: ")


def statement(entry: Entry, attachments: Iterable[tuple[str, str]]) -> str:
    """What an approval covers. Stored approvals rest on this exact form, so it can only gain
    fields that were empty for every entry approved so far."""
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
        ("to", entry.to),
        ("first", entry.first),
        ("last", entry.last),
        *(("tag", tag) for tag in entry.tags),
        *(("compare", subject) for subject in entry.compare),
        *(("category", name) for name in entry.categories),
        *(("series", name) for name in entry.series),
        ("permalink", entry.placement.permalink),
        *(("redirect", address) for address in entry.placement.redirects),
        ("image", entry.placement.image),
        *(("timeline_title", f"{target} {title}") for target, title in entry.timeline_titles),
        *(("attachment", f"{name} {digest}") for name, digest in sorted(attachments)),
    ]
    unfilled = dict(entry.unfilled)
    fields = [(name, unfilled.get(name, value)) for name, value in fields]
    head = "".join(f"{name}: {value}\n" for name, value in fields if value)
    return f"{head}\n{_text(entry)}".rstrip("\n") + "\n"


@lru_cache(maxsize=1 << 14)  # a server asks again at each decision
def likeness(entry: Entry) -> str:
    """Knows a withdrawn entry again after its file is renamed."""
    text = _text(entry.as_read)
    when = entry.stamp if entry.is_record and len(text) <= SHORT_RECORD else ""
    section = entry.part_of not in ("", entry.name)
    return SECTION * section + text_likeness(when + (text or entry.name))


def text_likeness(text: str) -> str:
    return sha256(_stripped(text).encode()).hexdigest()[:32]


def _text(entry: Entry) -> str:
    # Private passages are left out: editing one must not change what is public.
    return _stripped(entry.open_text)


def _stripped(text: str) -> str:
    """Without empty lines above it, and any space below."""
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()


def load_approvals(root: Path) -> Approvals:
    if not (root / FILE).exists():
        return Approvals()
    return _by_blocks(read_bytes(root / FILE, FILE, limits.TEXT_FILE_BYTES)) or _in_one(root)


def _in_one(root: Path) -> Approvals:
    problems: list[Problem] = []
    form = yamltext.Form(FILE, "approvals", problems)
    top = yamltext.parse(read_text(root, FILE, problems), FILE)
    given = form.mapping(top, "The file", ("version", "entries"))
    version = form.text(given.get("version"), "`version`") if given else VERSION
    if version not in ("1", VERSION):
        cause = f"The file is not of version 1 or {VERSION}, the ones that this Forklore reads."
        raise Refusal(error(FILE, 1, "approvals", cause, "Upgrade Forklore, or restore the file."))
    listed = form.mapping(given.get("entries"), "`entries`").items()
    decided = [read_block(form, key, node) for key, node in listed]
    if errors(problems):
        raise Refusal(*problems)
    return _gathered(decided, version)


@lru_cache(maxsize=1)
def _by_blocks(data: bytes) -> Approvals | None:
    """The file as it was saved, parsing only the blocks that are new since it was last read: one
    decision changes one block in thousands. None for a file in any other form, or with a fault."""
    head, *blocks = data.split(b'\n\n  "')
    if head.decode(errors="replace") + "\n" != _HEAD:
        return None
    known = {block: _known_blocks.get(block) or parse_block(block) for block in blocks}
    _known_blocks.clear()
    _known_blocks.update(known)
    decided = {each.key: each for each in known.values() if each}
    return _gathered(decided.values(), VERSION) if len(decided) == len(blocks) else None


def _gathered(decided: Collection[Decided], version: str) -> Approvals:
    return Approvals(
        {each.key: each.approved for each in decided if each.approved},
        {each.key: each.withdrawn for each in decided if each.withdrawn is not None},
        {each.approved: each.despite for each in decided if each.despite},
        {each.withdrawn or "": each.sketch for each in decided if each.sketch is not None},
        version,
        {each.key: each.declined for each in decided if each.declined is not None},
        {each.key: each.part for each in decided if each.part},
        {each.key: each.cuts for each in decided if each.cuts},
        {each.key: each.formerly for each in decided if each.formerly},
    )


def save_approvals(root: Path, approvals: Approvals) -> None:
    keys = {*approvals.approved, *approvals.withdrawn, *approvals.declined}
    blocks = []
    for key in sorted({*keys, *approvals.parts, *approvals.cuts}):
        like = approvals.withdrawn.get(key)
        text = approvals.approved.get(key, "") if like is None else ""
        decided = Decided(
            key,
            text,
            approvals.despite.get(text, frozenset()),
            like,
            None if like is None else approvals.sketches.get(like),
            approvals.declined.get(key),
            approvals.parts.get(key),
            approvals.cuts.get(key, ()),
            approvals.formerly.get(key, ()),
        )
        blocks.append(written_block(decided))
    with writing_to(FILE):
        write_atomically(root / FILE, "\n".join([_HEAD, *blocks]))
