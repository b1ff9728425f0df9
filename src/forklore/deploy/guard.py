"""Keeping a clone that lacks a withdrawal or a rule of the live site's from deploying.

The live record lists each restraint with the number of times that it had been lifted before. A
clone that lacks one must have seen it lifted once more than that: else it is simply behind.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from forklore.deploy.history import NoHistory, read_history
from forklore.deploy.memo import (
    Memo,
    load_memo,
    moves_so_far,
    only_moved_on,
    save_memo,
)
from forklore.deploy.record import Record, seal, unseal
from forklore.deploy.remote import Target, git_in, refusal
from forklore.deploy.restraints import Choices, Lifts, choices_in, is_exemption, lifted, restrains
from forklore.problems import Problem, Refusal, counted, error
from forklore.settings import SECRET_FILE
from forklore.support.textfile import read_text, write_atomically, writing_to

_SECRET_LENGTH = 32
_LAST_RESORT = "Only if you are sure that this copy lacks nothing, add --trust-this-copy."


@dataclass(frozen=True)
class Clearance:
    """Leave to replace the live site."""

    sealed: str
    is_news: bool  # whether the record must be pushed even if no file differs
    memo: Memo | None  # None if no record can be made
    secret_is_new: bool


class Guard:
    """Made before the build, so that it vouches for the decisions that the build reads."""

    def __init__(self, root: Path, target: Target, *, trusted: bool = False) -> None:
        self._root, self._target, self._trusted = root, target, trusted
        self.warnings: list[Problem] = []
        self._moves = moves_so_far(root)
        self._choices: Choices = frozenset()
        with suppress(Refusal):  # the build reports broken files, and does it better
            self._choices = choices_in(root)

    def clear(self, sealed: str) -> Clearance:
        """`sealed` is the live site's record, or nothing if it has none."""
        root, now = self._root, self._choices
        try:
            history, memo = read_history(root), load_memo(root, self._target)
        except NoHistory as missing:
            if sealed:
                raise
            # As the first release's CI recipe does. Stopping it would hold withdrawals back too.
            self.warnings += (replace(each, severity="warning") for each in missing.problems)
            return Clearance("", is_news=False, memo=None, secret_is_new=False)
        shared = _shared_secrets(root, history.secrets if history else ())
        live, opener = self._open(sealed, [*shared, memo.secret])

        remembered = Lifts(memo.lifts) + Lifts(lifted(now, [memo.choices]))
        if history:
            lifts = history.lifts + Lifts(lifted(now, [history.choices]))
            meant = remembered.keys() - history.merged_away if only_moved_on(root, memo) else ()
            seen = lifts | Lifts({id_: remembered[id_] for id_ in meant})
        else:
            # An exemption that the live site knows of was made once, even if the memo is lost.
            seen = lifts = remembered | Lifts(filter(is_exemption, live))
        lacking = [id_ for id_, n in live.items() if not restrains(now, id_) and seen[id_] <= n]
        if lacking and not self._trusted:
            if all(restrains(memo.choices, id_) for id_ in lacking) and memo.secret and history:
                raise self._dropped(len(lacking))
            raise self._behind(len(lacking), in_git=history is not None)

        record = _record(now, lifts, {} if self._trusted else live)
        secret = shared[0] if shared else secrets.token_hex(_SECRET_LENGTH)
        kept = Memo(now, dict(lifts | Lifts(record)), secret, self._moves)
        is_news = record != live or opener not in shared
        return Clearance(seal(record, secret), is_news, kept, secret_is_new=not shared)

    def confirm(self) -> None:
        """To be called while the built site is read, and no other build can replace it."""
        if choices_in(self._root) != self._choices:
            raise refusal(
                "A withdrawal, a cut or a rule changed during the deploy.", "Deploy again."
            )

    def keep_secret(self, clearance: Clearance) -> None:
        if clearance.memo and clearance.secret_is_new:
            with writing_to(SECRET_FILE):
                write_atomically(self._root / SECRET_FILE, clearance.memo.secret + "\n")

    def remember(self, clearance: Clearance) -> None:
        if clearance.memo:
            save_memo(self._root, self._target, clearance.memo)

    def _open(self, sealed: str, candidates: list[str]) -> tuple[Record, str | None]:
        for secret in dict.fromkeys(candidates if sealed else ()):
            if secret and (record := unseal(sealed, secret)) is not None:
                return record, secret
        if sealed and not self._trusted:
            raise refusal(
                f"This copy of the journal cannot read the record of withdrawals and rules on "
                f"{self._target}, so it may be behind. Nothing was deployed.",
                "Run `git pull`, or outside git copy site/ and redaction/ from the folder that "
                "deployed last. If history was rewritten, deploy once from that folder. "
                + _LAST_RESORT,
            )
        return {}, None

    def _dropped(self, number: int) -> Refusal:
        what = counted(number, "withdrawal, cut or rule", "withdrawals, cuts or rules")
        return refusal(
            f"This copy of the journal no longer has {what} that it deployed to {self._target}. "
            "A checkout, reset, stash, merge or rebase may be why. Nothing was deployed.",
            "Run `git pull` on the journal's branch, or restore what is missing. If you took it "
            "out on purpose, read the list from `--dry-run --trust-this-copy`, then deploy once "
            "with --trust-this-copy.",
        )

    def _behind(self, number: int, *, in_git: bool) -> Refusal:
        what = counted(number, "withdrawal, cut or rule", "withdrawals, cuts or rules")
        remedy = (
            "Run `git pull` on the journal's branch. If that brings nothing, commit and push, or "
            "deploy, from the clone that deployed last."
            if in_git
            else "There is no git history to pull: copy site/ and redaction/ from the folder "
            "that deployed last."
        )
        return refusal(
            f"This copy of the journal lacks {what} that {self._target} was built with, and could "
            "publish what was taken down. Nothing was deployed.",
            f"{remedy} {_LAST_RESORT}",
        )


def _record(now: Choices, lifts: Lifts, live: Record) -> Record:
    """An exemption in use is listed with 0, which binds nobody but tells the next deploy of it."""
    ids = sorted({*now, *lifts, *live})
    counts = {id_: max(lifts[id_], live.get(id_, 0)) for id_ in ids if restrains(now, id_)}
    return dict.fromkeys(now, 0) | {id_: n for id_, n in counts.items() if n or id_ in now}


def _shared_secrets(root: Path, from_history: tuple[str, ...]) -> list[str]:
    """Those that other copies of the journal have too. The first is the one to seal with."""
    if not (root / SECRET_FILE).exists():
        return list(from_history)
    written = read_text(root, SECRET_FILE, []).strip()
    if len(written) < _SECRET_LENGTH:
        cause = f"The secret is under {_SECRET_LENGTH} characters, so it could be guessed."
        raise Refusal(error(SECRET_FILE, 1, "deploy", cause, "Restore the file, or delete it."))
    committed = git_in(root).ask("rev-parse", "--verify", "--quiet", f"HEAD:./{SECRET_FILE}")
    return [written, *from_history] if committed else [*from_history, written]
