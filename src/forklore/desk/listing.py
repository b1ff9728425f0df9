"""The rows of `forklore list`."""

from pathlib import Path

from forklore import pipeline
from forklore.problems import Problem


def list_entries(root: Path, *, public: bool) -> tuple[list[dict[str, object]], list[Problem]]:
    options = pipeline.Options(public=False, review=not public, search=False, dry_run=True)
    with pipeline.opened(root, options) as cache:
        run = pipeline.run(root, cache, options)
    assembly = (run.review or run.admission).assembly
    view = assembly.view
    parents = {
        k: p for s in view.sessions for k, p in (*s.lineage.parent.items(), *s.beside.items())
    }
    sessions = {session.url: session.id for session in view.sessions}
    rows = []
    for key, card in view.entries.items():
        member = assembly.filler.members[key]
        verdict = run.decisions.verdicts[member.written.key]
        row: dict[str, object] = {
            "key": key,
            "kind": card.kind,
            "title": card.title,
            "time": member.when or None,
            "author": member.shown.author or None,
            "model": card.model or None,
            "session": sessions[card.session.url] if card.session else None,
            "parent": parents.get(key),
            "public": verdict.public,
            "why": verdict.why,
            "url": card.url,
        }
        rows.append(row if public else row | {"source": member.written.source})
    return rows, list(run.result.problems)
