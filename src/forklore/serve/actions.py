"""What each button of the review site does. The answer holds all that the page needs to show it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import msgspec

from forklore import pipeline
from forklore.desk import cut, decide, hide, names, tally, undo
from forklore.gate.decisions import Decisions
from forklore.gate.names import undecided
from forklore.gate.shifts import shifts
from forklore.model import Entry
from forklore.problems import Refusal, error, errors
from forklore.review.lasting import SEEN
from forklore.serve.fragments import Fragments, fragments
from forklore.serve.preview import LiveSite
from forklore.serve.priority import hurrying
from forklore.serve.replies import Replies
from forklore.serve.standing import Standing, public_identity
from forklore.support.cache import open_cache

_COUNTING_SECONDS = 0.05
_NAMES_OF_AN_ENTRY = 30


class Press(msgspec.Struct, frozen=True):
    open: str = ""  # the key of the entry that is open in the queue
    key: str = ""
    digest: str = ""
    digests: dict[str, str] = {}  # a selection of many
    keys: list[str] = []
    sections: list[str] = []
    alone: bool = False
    text: str = ""
    texts: list[str] = []
    replacement: str = ""
    decision: int = 0

    @property
    def seen(self) -> dict[str, str]:
        return self.digests or {self.key: self.digest}


class Answer(msgspec.Struct, frozen=True):
    message: str = ""
    refused: bool = False
    decision: int = 0  # the number by which to undo it
    undone: int = 0
    outcomes: dict[str, str] = {}  # by key
    entries: dict[str, Fragments] = {}
    html: str = ""


class _Effect(msgspec.Struct, frozen=True):
    message: str
    changed: Sequence[str] = ()
    skipped: Sequence[str] = ()


def act(site: LiveSite, name: str, press: Press) -> Answer:
    standing = site.standing()
    assert standing  # or no page would have held the token
    try:
        return ACTIONS[name](site, standing, press)
    except Refusal as refusal:
        say = Replies(standing.view)
        return Answer(say.say("refused", say.why(refusal.problems[0])), refused=True)


def _decision(
    name: str,
    make: Callable[[LiveSite, Standing, Press], _Effect],
    site: LiveSite,
    standing: Standing,
    press: Press,
) -> Answer:
    with hurrying():
        with undo.deciding(site.root, name) as decision:
            done = make(site, standing, press)
            decision.summary, decision.keys = done.message, tuple(done.changed)
        words = standing.view.words
        outcomes = dict.fromkeys(done.skipped, words["done_skipped"])
        outcomes |= dict.fromkeys(done.changed, words.get(f"done_{name}", ""))
        now = site.standing() or standing
        shown = fragments(now, outcomes, press.open)
        message = " · ".join([done.message, *_shifted(standing, now, done.changed)])
    return Answer(message, decision=decision.number, outcomes=outcomes, entries=shown)


def _shifted(before: Standing, after: Standing, changed: Sequence[str]) -> Iterator[str]:
    journal = before.decisions.journal
    if any(key in journal.entries and journal.entries[key].is_record for key in changed):
        for shift in shifts(journal, before.decisions.public_keys, after.decisions.public_keys):
            name = "address_reused" if shift.reused else "address_moved"
            yield Replies(before.view).say(name, f"/{shift.old} → /{shift.new}")


def _undo(site: LiveSite, standing: Standing, press: Press) -> Answer:
    with hurrying():
        decision = undo.undo(site.root, press.decision)
        outcomes = dict.fromkeys(decision.keys, standing.view.words["done_undo"])
        shown = fragments(site.standing() or standing, outcomes, press.open)
    message = Replies(standing.view).say("undo", decision.summary)
    return Answer(message, undone=decision.number, outcomes=outcomes, entries=shown)


def _look(_: LiveSite, standing: Standing, press: Press) -> Answer:
    with hurrying():
        return Answer(entries=fragments(standing, press.keys, press.open))


def _names(_: LiveSite, standing: Standing, press: Press) -> Answer:
    entry = standing.decisions.journal.entries.get(press.open)
    with open_cache(None, jobs=1) as cache:
        found = undecided(standing.decisions, [entry] if entry else [], cache)
    shown = [name for name in found if not name.guess][:_NAMES_OF_AN_ENTRY]
    return Answer(html=standing.renderer.fragment("_strip.html", names=shown))


def _publish(site: LiveSite, standing: Standing, press: Press) -> Answer:
    def vet(decisions: Decisions) -> None:
        if public_identity(decisions) != press.digest:
            cause = "The list of changes was not up to date."
            raise Refusal(error("out/public", 1, "unlisted", cause, "Read it again."))

    site.sketch()
    result = pipeline.build(site.root, pipeline.Options(review=False, vet=vet))
    say = Replies(standing.view)
    if result.public:
        return Answer(say.say("built", n=result.published))
    return Answer(say.say("not_built", say.why(errors(result.problems)[0])), refused=True)


def _seen(_: LiveSite, standing: Standing, press: Press) -> Answer:
    lasting = standing.review.lasting
    if lasting.unseen().digest != press.digest:
        cause = "The state has changed again."
        raise Refusal(error(SEEN, 1, "unseen", cause, "Read it again."))
    lasting.mark_seen()
    return Answer(Replies(standing.view).say("seen"))


def _approve(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    seen, bulk = press.seen, bool(press.digests)
    with standing.reading(seen) as read:
        outcome = decide.approve_in(*read, [*seen], seen=seen, sections=press.sections, bulk=bulk)
    return _decided("approve", standing, outcome)


def _decline(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    with standing.reading(press.seen) as read:
        outcome = decide.decline_in(*read, [*press.seen], bulk=bool(press.digests))
    return _decided("decline", standing, outcome)


def _withdraw(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    with standing.reading(press.seen) as read:
        outcome = decide.withdraw_in(*read, [*press.seen], alone=press.alone)
    site.unsketched = read[1]
    return _decided("withdraw", standing, outcome)


def _decided(name: str, standing: Standing, outcome: decide.Outcome) -> _Effect:
    skipped = [key for key, _ in outcome.skipped]
    return _Effect(Replies(standing.view).decided(name, outcome), outcome.changed, skipped)


def _cut(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    with standing.reading([press.key]) as read:
        outcome = cut.cut_in(*read, press.key, press.text)
    return _Effect(Replies(standing.view).cut("cut", outcome), outcome.changed)


def _restore(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    with standing.reading([press.key]) as read:
        outcome = cut.restore_in(*read, press.key, press.text)
    return _Effect(Replies(standing.view).cut("restore", outcome), outcome.changed)


def _hide(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    terms = hide.hide(site.root, press.texts or [press.text], press.replacement)
    counts = tally.count_hidden(site.root, terms, _likely(standing, press), _COUNTING_SECONDS)
    return _Effect(Replies(standing.view).hidden(terms, counts))


def _allow(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    allowed = hide.allow(site.root, press.texts)
    counts = tally.count_lifted(site.root, allowed, _likely(standing, press), _COUNTING_SECONDS)
    return _Effect(Replies(standing.view).counted("allow", counts))


def _keep(site: LiveSite, standing: Standing, press: Press) -> _Effect:
    names.keep(site.root, press.texts)
    return _Effect(Replies(standing.view).say("keep", ", ".join(press.texts)))


def _likely(standing: Standing, press: Press) -> list[Entry]:
    """There may not be time to count in all, so those that the page knows of come first."""
    first = {press.open, press.key, *press.keys}
    return sorted(standing.decisions.publishable, key=lambda entry: entry.key not in first)


_DECISIONS = {
    "approve": _approve,
    "decline": _decline,
    "withdraw": _withdraw,
    "cut": _cut,
    "restore": _restore,
    "hide": _hide,
    "allow": _allow,
    "keep": _keep,
}
ACTIONS: dict[str, Callable[[LiveSite, Standing, Press], Answer]] = {
    **{name: partial(_decision, name, make) for name, make in _DECISIONS.items()},
    "undo": _undo,
    "look": _look,
    "names": _names,
    "publish": _publish,
    "seen": _seen,
}
