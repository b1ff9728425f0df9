"""The members of the review site: every entry, in its original words, under the journal's keys."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from forklore.gate.evidence import Evidence
from forklore.gate.members import chronological, member_of, site_setup
from forklore.problems import Problem, warning
from forklore.site.assemble.assembly import Assembly, assemble
from forklore.site.layout import Theme


def assemble_all(
    evidence: Evidence, theme: Theme, search: bool, displaced: Collection[str]
) -> tuple[Assembly, dict[str, Callable[[], bytes]]]:
    """Also gives the attachments, by address."""
    journal, attachments = evidence.journal, evidence.attachments
    shown = {key: each.original or each.redacted for key, each in evidence.renditions.items()}
    members = [
        replace(
            member_of(entry, shown[key], key, journal.parent_of(key)),
            session_title=entry.session_title,
            displaced=key in displaced,
        )
        for key, entry in journal.entries.items()
    ]
    members.sort(key=lambda member: chronological(journal.entries[member.key], member.shown))
    files, objections = attachments.for_site(members, public=False)
    assembly = assemble(members, site_setup(evidence.policy.settings, theme, search, files))
    assembly.problems.extend(objections.values())
    used = {*files, *objections}
    assembly.problems.extend(_unused(name) for name in journal.files if name not in used)
    return assembly, attachments.loaders(files)


def _unused(name: str) -> Problem:
    cause = "No reader takes this file and no entry links to it, so it is on neither site."
    return warning(name, 1, "unused-file", cause, "Link to it, rename it to .md, or remove it.")
