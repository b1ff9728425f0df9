"""Conversations and logs, which share their extensions with files that are neither."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from forklore.read import conversations
from forklore.read.claims import read_text
from forklore.read.log_syntax import PLAIN_SUFFIXES
from forklore.read.source import Source, suffix_of
from forklore.scaffold.moving.plan import Plan, exactly
from forklore.scaffold.moving.survey import Survey

# The last is how OpenClaw names a session after /reset. One that was deleted is not taken.
EXPORTS = (*conversations.SUFFIXES, ".jsonl.reset.*")
# What the tools keep beside their transcripts, or will after the next login.
_SETTINGS = (
    *("auth.json", "auth-profiles.json", "*creds.json", "*credentials.json", "*tokens.json"),
    *("*accounts.json", "settings.json", "sessions.json", "logs.json", "*.trajectory.jsonl"),
)
_ENOUGH = 256_000  # bytes, to know a format by
_FEW = 5


def patterns(plan: Plan, suffixes: tuple[str, ...] = (*EXPORTS, *PLAIN_SUFFIXES)) -> list[str]:
    """For the types that hold records here. Other files that they match are left out."""
    found = []
    kept = plan.kept()
    for suffix in suffixes:
        files = [name for name in kept if fnmatchcase(name.lower(), f"*{suffix}")]
        others = [name for name in files if not holds_records(plan.survey, name)]
        homes = {_home(name) for name in set(files) - set(others)}
        if homes and len(others) <= _FEW:
            found.append(f"*{suffix}")
        else:
            found += (f"{exactly(home)}*{suffix}" for home in sorted(homes))
            others = [name for name in others if _home(name) in homes]
        plan.leave("no conversation or log that Forklore reads", others)
    return found


def never(include: Iterable[str]) -> list[str]:
    """Patterns for the settings and credentials that `include` would take, now or later."""
    suffixes = {suffix_of(pattern.replace("*", "a")) for pattern in include}
    return [pattern for pattern in _SETTINGS if suffix_of(pattern) in suffixes]


def holds_records(survey: Survey, name: str) -> bool:
    if any(fnmatchcase(name.rpartition("/")[2], pattern) for pattern in _SETTINGS):
        return False
    if suffix_of(name) == ".zip":
        return conversations.is_one(Source(name, survey.files[name], "UTC", None))
    head = survey.head(name, _ENOUGH)
    if suffix_of(name) in conversations.SUFFIXES:
        return conversations.is_one(Source(name, "", "UTC", head))
    whole_lines = head if len(head) < _ENOUGH else head.rpartition(b"\n")[0]
    reading = read_text(Source(name, "", "UTC", whole_lines))
    return bool(reading and reading.entries)


def _home(name: str) -> str:
    return "".join(name.rpartition("/")[:2])
