"""The full View: every entry, in its original words."""

from collections.abc import Collection
from dataclasses import replace

from forklore.gate.decisions import Decisions
from forklore.problems import Problem, warning
from forklore.site.assemble.assembly import Assembly, assemble
from forklore.site.member import Item, Stock, chronological


def full_view(
    decisions: Decisions, stock: Stock, displaced: Collection[str] = ()
) -> tuple[Assembly, dict[str, str]]:
    """Also gives the address of each attachment. Its keys are the journal's own."""
    journal, attachments = decisions.journal, decisions.attachments
    items = []
    for key, entry in journal.entries.items():
        prepared = decisions.prepared[key]
        parent = journal.parent_of(key)
        draft = prepared.original or prepared.public
        items.append(Item(entry, draft, key, parent, entry.session_title, key in displaced))
    items.sort(key=lambda item: chronological(item.entry, item.draft))

    files, objections = attachments.for_site(items, public=False)
    assembly = assemble(items, replace(stock, files={**stock.files, **files}))
    assembly.problems.extend(objections.values())
    used = {*files, *objections}
    assembly.problems.extend(_unused(name) for name in journal.files if name not in used)
    return assembly, files


def _unused(name: str) -> Problem:
    cause = "No reader takes this file and no entry links to it, so it is on neither site."
    return warning(name, 1, "unused-file", cause, "Link to it, rename it to .md, or remove it.")
