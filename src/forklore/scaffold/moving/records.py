"""Conversations and logs, which share their extensions with files that are neither."""

from forklore.read import conversations
from forklore.read.conversations import stream
from forklore.read.journal import read_text
from forklore.read.log_syntax import PLAIN_SUFFIXES
from forklore.read.source import Source
from forklore.scaffold.moving.plan import Plan, exactly
from forklore.scaffold.moving.survey import Survey

EXPORTS = (".jsonl", ".json")
_ENOUGH = 256_000  # bytes, to know a format by
_FEW = 5


def patterns(plan: Plan, suffixes: tuple[str, ...] = (*EXPORTS, *PLAIN_SUFFIXES)) -> list[str]:
    """For the types that hold records here. Other files that they match are left out."""
    found = []
    kept = plan.kept()
    for suffix in suffixes:
        files = [name for name in kept if name.lower().endswith(suffix)]
        others = [name for name in files if not holds_records(plan.survey, name)]
        homes = {_home(name) for name in set(files) - set(others)}
        if homes and len(others) <= _FEW:
            found.append(f"*{suffix}")
        else:
            found += (f"{exactly(home)}*{suffix}" for home in sorted(homes))
            others = [name for name in others if _home(name) in homes]
        plan.leave("no conversation or log that Forklore reads", others)
    return found


def holds_records(survey: Survey, name: str) -> bool:
    head = survey.head(name, _ENOUGH)
    if name.lower().endswith(EXPORTS):
        signatures = [each.signature for each in conversations.FORMATS]
        return stream.signed_part(Source(name, "", "UTC", head), signatures) is not None
    whole_lines = head if len(head) < _ENOUGH else head.rpartition(b"\n")[0]
    reading = read_text(Source(name, "", "UTC", whole_lines))
    return bool(reading and reading.entries)


def _home(name: str) -> str:
    return "".join(name.rpartition("/")[:2])
