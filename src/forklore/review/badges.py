"""What the owner is told beside each entry: its verdict, and what the public would see."""

import re
import shlex
from collections import Counter
from dataclasses import replace
from difflib import unified_diff
from hashlib import sha256

from forklore.gate.decisions import Decisions
from forklore.gate.verdicts import Status
from forklore.model import Entry, Fold
from forklore.problems import errors
from forklore.site.addresses import ROOT
from forklore.site.assemble.fill import Filler, Filling
from forklore.site.member import Item
from forklore.site.view import Body
from forklore.support.packing import Compact, unpack

# The public site's addresses are not the review site's, so a preview's own links lead nowhere.
_OWN_LINK = re.compile(f'<a href="{ROOT}[^"]*"'.encode())


class Preview(Compact, frozen=True):
    title: str
    details: tuple[str, ...]  # the rest of what is shown of it, redacted
    body: Body


class Note(Compact, frozen=True):
    key: str
    source: str
    line: int
    public: bool
    status: str
    mark: str  # the private mark as written, if that is the reason
    argument: str  # its key, quoted for a shell
    digest: str  # of what approving it now would cover; empty if it cannot be approved
    hidden: tuple[tuple[str, int], ...]  # each rule that hides something in it, and how often
    preview: Preview | None  # None if it can never be public, or the public would see the same
    folds: tuple[Fold, ...]
    compacted: bool


def digest(statement: str) -> str:
    """Names the text on the screen, so that a button approves that and nothing newer."""
    return sha256(statement.encode()).hexdigest()


def diff(decisions: Decisions, entry: Entry) -> str:
    before = decisions.approvals.approved[entry.key].splitlines()
    after = decisions.statement(entry).splitlines()
    return "\n".join(list(unified_diff(before, after, lineterm="", n=2))[2:])


class Notes:
    def __init__(self, decisions: Decisions, public: Filler, review: Filler) -> None:
        self._decisions = decisions
        # Targets are looked up as the public site does; files are taken from the review site.
        files = dict(review.stock.files)
        for name in files.keys() & decisions.journal.files.keys():
            if decisions.attachments.objection(name, public=True):
                del files[name]
        self._filler = replace(public, stock=replace(public.stock, files=files))
        self._public_keys = {item.entry.key: key for key, item in public.items.items()}

    def note(self, key: str) -> Note:
        decisions = self._decisions
        entry = decisions.journal.entries[key]
        verdict, prepared = decisions.verdicts[entry.key], decisions.prepared[entry.key]
        open_ = verdict.status not in (Status.PRIVATE, Status.BROKEN) and not errors(
            decisions.flaws(entry)
        )
        preview = None
        if open_ and (prepared.original or prepared.public.prose.refs):
            filling = Filling()
            shown = self.preview(entry, filling)
            preview = shown if prepared.original or filling.problems else None
        return Note(
            key=entry.key,
            source=entry.source,
            line=entry.line,
            public=verdict.public,
            status=verdict.status.value,
            mark=entry.marked_by if verdict.status is Status.PRIVATE else "",
            argument=("-- " if entry.key.startswith("-") else "") + shlex.quote(entry.key),
            digest=digest(decisions.statement(entry)) if open_ else "",
            hidden=tuple(Counter(prepared.hidden).items()) if prepared.hidden else (),
            preview=preview,
            folds=entry.folds,
            compacted=entry.compacted,
        )

    def preview(self, entry: Entry, filling: Filling | None = None) -> Preview:
        draft = self._decisions.prepared[entry.key].public
        item = Item(entry, draft, self._public_keys.get(entry.key, ""), None)
        body = self._filler.body(item, f"public.{entry.key}", filling or Filling())
        body = Body(_OWN_LINK.sub(b"<a", unpack(body.html)), body.scope)
        details = (
            draft.author,
            draft.instance,
            draft.model,
            draft.summary,
            draft.slug,
            *draft.tags,
        )
        title = "" if entry.is_record else draft.title
        return Preview(title, tuple(filter(None, details)), body)
