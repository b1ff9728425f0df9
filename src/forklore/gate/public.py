"""The one way from a journal to the public site.

Only entries judged public pass, and only in their redacted form. Keys, suffixes and parents are
worked out anew from those alone, so nothing private can be counted or inferred on the far side.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from forklore.gate.decisions import Decisions
from forklore.lineage import START, nearest_kept
from forklore.redact.redactor import Redactor
from forklore.site.assemble.assembly import Assembly, assemble
from forklore.site.member import Item, Stock, chronological
from forklore.support.names import suffixes

_SEAL = object()


@dataclass(frozen=True)
class PublicView:
    """The only thing that the public writer accepts, and only `publish` can make one."""

    assembly: Assembly
    attachments: Mapping[str, str]  # name in the journal to address
    redactor: Redactor
    seal: object

    def __post_init__(self) -> None:
        if self.seal is not _SEAL:
            raise TypeError("Only privacy.gate.publish makes a PublicView.")


def publish(decisions: Decisions, stock: Stock) -> PublicView:
    journal, redactor, attachments = decisions.journal, decisions.redactor, decisions.attachments
    passed = [
        (entry, decisions.prepared[key].public)
        for key, entry in journal.entries.items()
        if decisions.verdicts[key].public
    ]
    passed.sort(key=lambda pair: chronological(*pair))
    added = suffixes(draft.name for _, draft in passed)
    keys = {entry.key: draft.name + s for (entry, draft), s in zip(passed, added, strict=True)}
    above = nearest_kept(journal.parents, keys)
    parents = {key: START if parent == START else keys[parent] for key, parent in above.items()}
    items = [Item(entry, draft, keys[entry.key], parents.get(entry.key)) for entry, draft in passed]

    files, objections = attachments.for_site(items, public=True)
    stock = replace(
        stock, files={**stock.files, **files}, hide_text=redactor.field, hide_name=redactor.name
    )
    assembly = assemble(items, stock)
    assembly.problems.extend(objections.values())
    return PublicView(assembly, files, redactor, _SEAL)
