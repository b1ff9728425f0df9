"""A digest retells its records in other words, so what is taken back of them holds it."""

from collections.abc import Iterator, Sequence

from forklore.gate.approvals import Approvals
from forklore.gate.verdicts import is_candidate
from forklore.gate.withdrawals import sign_of
from forklore.model import Doubt, Entry, Journal
from forklore.read.coverage import Coverage, hash_of_words

_RETELLS = "retells "


def retold(
    entries: Sequence[Entry], journal: Journal, approvals: Approvals
) -> Iterator[tuple[Entry, Doubt]]:
    digests = [entry for entry in entries if entry.last]
    coverage = Coverage(journal)
    for digest in digests:
        for key in coverage.between(digest.first, digest.last):
            record = journal.entries[key]
            if approvals.withdraws(record):
                cause = f"This sums up `{key}`, which you withdrew."
                yield digest, Doubt(digest.line, cause, sign_of(key))
            if record.name in approvals.cuts:
                cause = f"This sums up `{key}`, from which you cut a passage."
                yield digest, Doubt(digest.line, cause, f"cut from {record.name}")
    yield from _outdated(digests, journal, approvals)


def sign_of_retelling(record: Entry) -> str:
    """A digest's approval has one for each record that was public then. Only those can hold the
    digest later, so that no edit of a private record changes the public site."""
    return f"{_RETELLS}{hash_of_words([record])} {record.name}"


def _outdated(
    digests: Sequence[Entry], journal: Journal, approvals: Approvals
) -> Iterator[tuple[Entry, Doubt]]:
    stored = [
        (digest, sign, sign.split(" ", 2)[-1])
        for digest in digests
        for sign in sorted(approvals.signs_of(digest))
        if sign.startswith(_RETELLS)
    ]
    names = {name for _, _, name in stored}
    standing = {
        sign_of_retelling(record)
        for record in (journal.entries.values() if names else ())
        if record.name in names and _stands(record, approvals)
    }
    for digest, sign, name in stored:
        if sign not in standing:
            cause = f"This sums up `{name}`, which has since been edited, made private or removed."
            yield digest, Doubt(digest.line, cause, f"no longer {sign}")


def _stands(record: Entry, approvals: Approvals) -> bool:
    """A withdrawal has a doubt of its own."""
    wanted = is_candidate(record, approvals) and not approvals.declines(record)
    return wanted or approvals.withdraws(record)
