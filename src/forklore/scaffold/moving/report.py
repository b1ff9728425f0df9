"""What `init --from` says of what it took and left."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from forklore.model import Mark
from forklore.problems import Refusal, counted
from forklore.read import conversations
from forklore.read.claims import read_text
from forklore.read.listing import list_files
from forklore.read.log_syntax import SUFFIXES
from forklore.read.source import Source, suffix_of
from forklore.scaffold.moving.fitting import Addition
from forklore.scaffold.moving.plan import Plan
from forklore.settings import best_settings
from forklore.sources import SourceFolder, Sources
from forklore.support import limits
from forklore.support.textfile import read_bytes

_LINES = 4  # for what was taken, and for what was left
_TYPES = 12
_NOUNS = (("entry", "entries"), ("conversation file", ""), ("attachment", ""))


def take_stock(root: Path, addition: Addition) -> dict[str, Counter[str]]:
    """By source: how many of each noun it holds, and how many entries are `marked` public."""
    stock: dict[str, Counter[str]] = {each.name: Counter() for each in addition.folders}
    new = (
        replace(f, path=os.path.relpath(root / f.path, root), dialect=f.dialect or "plain")
        for f in addition.folders
    )
    folders = {each.name: each for each in (*best_settings(root).sources.folders, *new)}
    today = datetime.now(UTC).date().isoformat()
    for each in list_files(root, Sources(tuple(folders.values())), []):
        counts = stock.get(each.folder.name)
        if counts is None:
            continue
        if not each.file.lower().endswith(SUFFIXES):
            export = suffix_of(each.file) in conversations.SUFFIXES
            counts["conversation file" if export else "attachment"] += 1
            continue
        with suppress(Refusal):  # the build reports it
            data = read_bytes(Path(each.path), each.file, limits.TEXT_FILE_BYTES)
            reading = read_text(Source(each.file, "", "UTC", data, each.folder))
            for entry in reading.entries if reading else ():
                counts.update(["entry", *["marked"] * (entry.mark is Mark.PUBLIC)])
                counts["marked ahead"] += entry.mark is Mark.PUBLIC and entry.when[:10] > today
                counts["zoned"] += bool(entry.time and entry.time.utcoffset())
    return stock


def account(plan: Plan, addition: Addition, stock: dict[str, Counter[str]]) -> Iterator[str]:
    said = [*addition.facts, *["author"] * bool(addition.authors)]
    shown = os.path.normpath(plan.survey.shown)
    yield f"Read {shown} as {plan.what}" + f", with its {', '.join(said)}" * bool(said) + "."
    taken = [_taken(each, stock[each.name]) for each in _largest_first(addition, stock)]
    yield from (f"took  {line}" for line in _folded(taken))
    left = [f"{_some(names)} ({why})" for why, names in addition.left.items()]
    yield from (f"left  {line}" for line in _folded(left))
    if others := plan.other_types():
        types = ", ".join(name for name, _ in others.most_common(_TYPES))
        types += ", …" * (len(others) > _TYPES)
        yield f"left  {counted(others.total(), 'file')} that Forklore does not read: {types}"
    if plan.builder and plan.survey.journal.is_relative_to(plan.survey.top):
        yield (
            f"The journal lies inside the old site: stop publishing it with {plan.builder}, "
            "which may put the journal's private files online."
        )


def outlook(root: Path, addition: Addition, stock: dict[str, Counter[str]]) -> Iterator[str]:
    total, settings = sum(stock.values(), Counter()), best_settings(root)
    marked = total["marked"]
    if total["zoned"] * 2 > total["entry"] and settings.timezone == "UTC":
        yield "Most entries give their own time zone. Set `timezone`, or their days are UTC's."
    if addition.authors:
        yield "Pages say that an AI wrote them, unless their author is given `human: true`."
    if not marked:
        state = "No entry has a public mark."
    else:
        state = f"{counted(marked, 'entry has', 'entries have')} a public mark already"
        required = settings.approval == "required"
        state += (
            ", which asks for your approval." if required else ", which the next build follows."
        )
    if total["marked ahead"]:
        state += f" A date in the future does not delay {total['marked ahead']:,} of them."
    yield f"Everything stays private until it is marked or approved. {state}"
    where = "" if root.resolve() == Path.cwd() else f" -C {shlex.quote(str(root))}"
    blogs = (each.name or "content" for each in _largest_first(addition, stock) if each.permalink)
    blog = next(blogs, "")
    approve = f"`forklore{where} approve {blog}` publishes that whole source."
    yield f"Next: `forklore{where} build`, or `serve` to review. {approve * bool(blog)}".strip()


def _largest_first(addition: Addition, stock: dict[str, Counter[str]]) -> list[SourceFolder]:
    return sorted(addition.folders, key=lambda each: -stock[each.name]["entry"])


def _taken(folder: SourceFolder, counts: Counter[str]) -> str:
    held = ", ".join(counted(counts[one], one, many) for one, many in _NOUNS if counts[one])
    at = f", at {folder.permalink}" * bool(folder.permalink)
    return f"{folder.name or 'content'}: {held or 'nothing yet'} in {folder.path}{at}"


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3:,} more" * (len(names) > 3)


def _folded(lines: list[str]) -> list[str]:
    return [*lines[: _LINES - 1], "; ".join(lines[_LINES - 1 :])] if len(lines) > _LINES else lines
