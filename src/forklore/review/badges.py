"""What the owner is told beside each entry: its verdict, and what the public would see."""

import re
from collections import Counter
from dataclasses import replace
from difflib import unified_diff

from forklore.gate.decisions import Decisions
from forklore.gate.members import member_of
from forklore.gate.messages import as_argument
from forklore.gate.verdicts import Status, is_of_extent
from forklore.model import Doubt, Entry, Fold
from forklore.problems import errors
from forklore.site.addresses import ROOT
from forklore.site.assemble.fill import Filler, Filling
from forklore.site.view import Body
from forklore.support.packing import Compact, pack

# The public site's addresses are not the review site's, so a preview's own links lead nowhere.
_OWN_LINK = re.compile(f'<a href="{ROOT}[^"]*"')


class Preview(Compact, frozen=True):
    title: str
    details: tuple[str, ...]  # the rest of what is shown of it, redacted
    body: Body


class Badge(Compact, frozen=True):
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
    doubts: tuple[Doubt, ...]  # that approving it would settle


def diff(decisions: Decisions, entry: Entry) -> str:
    before = decisions.policy.approvals.approved[entry.key].splitlines()
    after = decisions.statement(entry).splitlines()
    return "\n".join(list(unified_diff(before, after, lineterm="", n=2))[2:])


class Badges:
    def __init__(self, decisions: Decisions, public: Filler, review: Filler) -> None:
        self.decisions = decisions
        # Targets are looked up as the public site does; files are taken from the review site.
        files = dict(review.setup.files)
        for name in files.keys() & decisions.journal.files.keys():
            if decisions.attachments.objection(name, public=True):
                del files[name]
        self._filler = replace(public, setup=replace(public.setup, files=files, refused=set()))
        self._public_keys = {member.written.key: key for key, member in public.members.items()}
        self._review = review

    def badge(self, key: str) -> Badge:
        decisions = self.decisions
        entry = decisions.journal.entries[key]
        verdict, renditions = decisions.verdicts[entry.key], decisions.renditions[entry.key]
        shut = verdict.status in (Status.PRIVATE, Status.BROKEN)
        open_ = not shut and all(map(is_of_extent, errors(decisions.flaws(entry))))
        preview = None
        if open_ and (renditions.original or renditions.redacted.prose.refs):
            filling = Filling()
            shown = self.preview(entry, filling)
            preview = shown if renditions.original or filling.problems else None
        return Badge(
            key=entry.key,
            source=entry.source,
            line=entry.line,
            public=verdict.public,
            status=verdict.status.value,
            mark=entry.marked_by if verdict.status is Status.PRIVATE else "",
            argument=as_argument(entry.key),
            digest=decisions.digest(entry) if open_ else "",
            hidden=tuple(Counter(renditions.hidden).items()) if renditions.hidden else (),
            preview=preview,
            folds=entry.folds,
            compacted=entry.compacted,
            doubts=decisions.unsettled(entry),
        )

    def original(self, key: str, scope: str) -> Body:
        """For a page that shows several entries."""
        return self._review.body(self._review.members[key], scope, Filling())

    def preview(self, entry: Entry, filling: Filling | None = None) -> Preview:
        shown = self.decisions.renditions[entry.key].redacted
        member = member_of(entry, shown, self._public_keys.get(entry.key, ""), None)
        body = self._filler.body(member, f"public.{entry.key}", filling or Filling())
        body = Body(pack(_OWN_LINK.sub("<a", body.html.text)), body.scope)
        details = (shown.author, shown.instance, shown.model, shown.summary, shown.slug)
        title = "" if entry.is_record else shown.title
        return Preview(title, tuple(filter(None, details + shown.tags)), body)
