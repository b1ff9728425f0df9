"""The one way from a journal to the public site.

Only entries judged public pass, and only in their redacted form. Each step takes nothing but what
the step before it made, and only this module can make either value.
"""

from dataclasses import InitVar, dataclass
from pathlib import Path
from types import MappingProxyType
from typing import final

from forklore.gate.decisions import Decisions
from forklore.gate.members import assemble_site, public_members
from forklore.problems import Refusal
from forklore.site.assemble.assembly import Assembly
from forklore.site.clashes import clashes
from forklore.site.layout import Layout, Loaders, Theme, lay_out
from forklore.support.spool import Spool

_SEAL = object()


@dataclass(frozen=True)
class _Sealed:
    seal: InitVar[object]  # not kept, so a copy with other contents cannot inherit it

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError(f"Only gate.public makes a {type(self).__name__}.")


@final
@dataclass(frozen=True)
class Admission(_Sealed):
    """The public entries, assembled. It still knows their files, for messages and previews."""

    assembly: Assembly
    theme: Theme
    attachments: Loaders


@final
@dataclass(frozen=True)
class PublicSite(_Sealed):
    """All that the public writer takes. Nothing in it leads back to the journal."""

    layout: Layout


def admit(decisions: Decisions, theme: Theme, *, search: bool) -> Admission:
    members = public_members(decisions, decisions.public_keys)
    assembly, attachments = assemble_site(decisions, members, theme, search, public=True)
    return Admission(_SEAL, assembly, theme, attachments)


def publish(admission: Admission, scratch: Path | None) -> PublicSite:
    """`scratch` is a folder for a temporary file, or None for the system's."""
    if type(admission) is not Admission:
        raise TypeError("Only an Admission is published.")
    assembly, spool = admission.assembly, Spool(scratch)
    attachments = {path: spool.add(load()) for path, load in admission.attachments.items()}
    layout = lay_out(assembly.view, admission.theme, MappingProxyType(attachments))
    for clash in clashes(layout, assembly.filler.members):  # `decide` leaves none among entries
        raise Refusal(*clash.problems)
    return PublicSite(_SEAL, layout)
