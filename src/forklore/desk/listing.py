"""The rows of `forklore list`."""

from pathlib import Path

from forklore.problems import Problem
from forklore.survey import open_survey, plan_public


def list_entries(root: Path, *, public: bool) -> tuple[list[dict[str, object]], list[Problem]]:
    with open_survey(root, for_review=not public) as survey:
        gated, _ = plan_public(survey)
        assembly = gated.assembly
        if not public:
            from forklore.review.site import plan_review

            assembly = plan_review(survey, gated).assembly
        view = assembly.view
        parents = {
            k: p for s in view.sessions for k, p in (*s.lineage.parent.items(), *s.beside.items())
        }
        sessions = {session.url: session.id for session in view.sessions}
        rows = []
        for key, shown in view.entries.items():
            item = assembly.filler.items[key]
            verdict = survey.decisions.verdicts[item.entry.key]
            row: dict[str, object] = {
                "key": key,
                "kind": shown.kind,
                "title": shown.title,
                "time": item.entry.when or None,
                "author": item.draft.author or None,
                "model": shown.model or None,
                "session": sessions[shown.session.url] if shown.session else None,
                "parent": parents.get(key),
                "public": verdict.public,
                "why": verdict.why,
                "url": shown.url,
            }
            rows.append(row if public else row | {"source": item.entry.source})
        return rows, survey.report()
