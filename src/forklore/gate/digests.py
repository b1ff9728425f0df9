"""A digest retells its records in other words, so what the owner keeps back of them holds it."""

from collections.abc import Iterator, Sequence

from forklore.gate.approvals import Approvals
from forklore.gate.withdrawals import sign_of
from forklore.model import Doubt, Entry, Journal
from forklore.read.coverage import Coverage


def retold(
    entries: Sequence[Entry], journal: Journal, approvals: Approvals
) -> Iterator[tuple[Entry, Doubt]]:
    coverage = Coverage(journal)
    for digest in (entry for entry in entries if entry.last):
        for key in coverage.between(digest.first, digest.last):
            record = journal.entries[key]
            if approvals.withdraws(record):
                cause = f"This sums up `{key}`, which you withdrew."
                yield digest, Doubt(digest.line, cause, sign_of(key))
            if record.name in approvals.cuts:
                cause = f"This sums up `{key}`, from which you cut a passage."
                yield digest, Doubt(digest.line, cause, f"cut from {record.name}")
