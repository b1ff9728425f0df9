"""Keeping a conversation: its transcript, its compactions and its end."""

from dataclasses import replace
from pathlib import Path

from forklore.agent.hooks.event import HookEvent
from forklore.agent.hooks.tools import Moment
from forklore.agent.transcripts import Copied, keep_copy
from forklore.agent.visits import Visit, load_visit, save_visit
from forklore.agent.workplace import Workplace
from forklore.problems import Refusal, counted, error
from forklore.support.local import locked


def keep(place: Workplace, event: HookEvent, author: str) -> None:
    if not event.session:
        raise Refusal(error("input", 1, "hook", "It has no session_id.", "Nothing was kept."))
    with locked(place.root, name="transcripts.lock"):
        visit, copied = load_visit(place.root, event.session), Copied("", 0)
        try:
            copied = _copy(place, event, visit)
        finally:
            now = place.now().isoformat(timespec="seconds")
            visit = replace(visit, author=author, seen=now, copy=copied.file or visit.copy)
            visit = replace(visit, ended=event.moment is Moment.END)
            save_visit(place.root, _counted(visit, event, copied.compactions))


def compaction_news(place: Workplace, session: str) -> str:
    """It is told once."""
    with locked(place.root, name="transcripts.lock"):
        visit = load_visit(place.root, session)
        save_visit(place.root, replace(visit, told=visit.compactions))
    times = counted(visit.compactions, "time")
    fact = f"This conversation was compacted, {times} so far: a summary replaced what came before."
    if not visit.copy:
        return f"{fact} The journal has no copy of its transcript."
    return f"{fact} `forklore recall --dropped {session}` prints what was said."


def _copy(place: Workplace, event: HookEvent, visit: Visit) -> Copied:
    wishes, path = place.settings.transcripts, event.text("transcript_path")
    if place.faults and event.moment is not Moment.START:  # they may forbid a copy
        cause = (
            f"The transcript is not copied while the settings are broken. {place.faults[0].message}"
        )
        raise Refusal(replace(place.faults[0], message=cause))
    if place.faults or not (wishes.keep and path):
        return Copied("", 0)
    original = Path(event.text("cwd"), path if path[0] != "~" else Path(path).expanduser())
    # Until something is said there is no file, and a conversation can end before that.
    if event.moment in (Moment.REPLY, Moment.COMPACTION) and not original.exists():
        raise Refusal(
            error(path, 1, "transcript", "The transcript is missing.", "It was not copied.")
        )
    options = {"tool_output": wishes.tool_output, "credentials": wishes.credentials}
    return keep_copy(place.root, event.tool.name, original, visit.session, **options)


def _counted(visit: Visit, event: HookEvent, in_transcript: int) -> Visit:
    """The transcript may lag behind the hooks, and may be older than they are."""
    source, known = event.text("source"), max(visit.compactions, in_transcript)
    if event.moment is Moment.START and source in ("resume", "fork"):
        return replace(visit, compactions=known, told=known)
    if event.tool.restarts:
        happened = event.moment is Moment.START and source == "compact"
    else:  # Gemini CLI announces one before every turn, and only then sees if it is needed
        happened = event.moment is Moment.COMPACTION and event.text("trigger") == "manual"
        visit = replace(visit, compactions=known)
    if not happened:
        return visit
    return replace(
        visit, compactions=max(visit.compactions + 1, in_transcript), compacted=visit.seen
    )
