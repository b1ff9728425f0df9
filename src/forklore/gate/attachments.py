"""Files that entries refer to: which ones, whether they may be shown, and their cleaned bytes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import chain
from pathlib import Path, PurePosixPath

from forklore import media
from forklore.gate.locating import Locator
from forklore.gate.vetting import Vetting, vet
from forklore.markup.prose import Prose, Ref
from forklore.model import Doubt, Journal
from forklore.problems import Problem, Refusal, counted, error, first_few, warning
from forklore.redact.redactor import Redactor
from forklore.settings import Settings
from forklore.site.member import Member
from forklore.support import limits
from forklore.support.cache import Cache
from forklore.support.names import safe_path, suffixes
from forklore.support.textfile import read_bytes


@dataclass
class Attachments:
    journal: Journal
    settings: Settings
    redactor: Redactor
    cache: Cache
    _digests: dict[str, str] = field(default_factory=dict)
    _vettings: dict[str, Vetting] = field(default_factory=dict)

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.journal)

    def named_in(self, refs: Iterable[Ref], source: str) -> list[str]:
        files = self.journal.files
        names = (self.locator.names(ref, source) for ref in refs if files and ref.may_be_a_file)
        found = (next((name for name in each if name in files), "") for each in names)
        return [name for name in dict.fromkeys(found) if name]

    def linked_from(self, members: Iterable[Member]) -> Iterable[str]:
        named = (
            self.named_in(member.shown.prose.refs, member.written.source) for member in members
        )
        return dict.fromkeys(chain.from_iterable(named))

    def covered(self, prose: Prose, source: str) -> Iterator[tuple[str, str]]:
        """The files that an approval of this text holds. One that a setting names ends none."""
        own = (ref for ref in prose.refs if ref.kind != "default_cover")
        return map(self.identity, self.named_in(own, source))

    def identity(self, name: str) -> tuple[str, str]:
        """As an approval holds it: by its place, so that its source can move."""
        return self.journal.sources.place_of(name), self.digest(name)

    def digest(self, name: str) -> str:
        if name not in self._digests:
            try:
                self._digests[name] = _digest(self._read(name))
            except Refusal:
                self._digests[name] = "unreadable"
        return self._digests[name]

    def objection(self, name: str, *, public: bool) -> Problem | None:
        """Why a site cannot hold this file. The review site minds only what cannot be made safe."""
        suffix = PurePosixPath(name).suffix.lower()
        if suffix not in media.TYPES and suffix not in self.settings.attachments:
            cause = "An entry links to this file, but files of its type are not published."
            remedy = "List the type under `attachments` in site/site.yaml, or remove the link."
            return warning(name, 1, "attachment-type", cause, remedy)
        vetting = self._vetting(name)
        if why := vetting.unsafe or (public and vetting.private):
            report = error if public else warning
            return report(name, vetting.line, "attachment", "This file is withheld.", why)
        return None

    def doubt(self, name: str) -> Problem | None:
        """Why a file with no objection is public only once the owner has approved its bytes."""
        if self.objection(name, public=True) or not (vetting := self._vetting(name)).doubt:
            return None
        remedy = "If all of it may be public, approve an entry that links to it."
        return warning(name, vetting.line, "doubt", f"This file is held. {vetting.doubt}", remedy)

    def doubts_of(self, prose: Prose, source: str) -> Iterator[Doubt]:
        """Those that approving an entry would settle, on the line of its link."""
        for ref in prose.refs if self.journal.files else ():
            for name in self.named_in([ref], source):
                if self.doubt(name):
                    yield Doubt(
                        ref.line, f"The linked file {name} is held. {self._vetting(name).doubt}"
                    )

    def cleaned(self, name: str) -> bytes:
        suffix = PurePosixPath(name).suffix.lower()

        def clean() -> bytes:
            data = self._read(name)
            if _digest(data) != self.digest(name):
                cause = "The file changed while the build was running."
                raise Refusal(error(name, 1, "attachment", cause, "Build again."))
            known = suffix in media.TYPES or media.kind_of(data, suffix)
            return media.clean(data, suffix) if known else _unix(data)

        return self.cache.shelf("cleaning", bytes).once((self.digest(name), suffix), clean)

    def for_site(
        self, members: Sequence[Member], statements: Iterable[str], *, public: bool
    ) -> tuple[dict[str, str], list[Problem]]:
        """Of the files that `members` refer to, the address of each that is shown, and what there
        is to say of them. `statements` are the owner's approvals."""
        found = {name: self.objection(name, public=public) for name in self.linked_from(members)}
        if public and (doubts := {name: why for name in found if (why := self.doubt(name))}):
            approved = {line for each in statements for line in _head(each)}
            for name, why in doubts.items():
                if "attachment: " + " ".join(self.identity(name)) not in approved:
                    found[name] = why
        shown = [name for name, why in found.items() if not why]
        problems = [why for why in found.values() if why]
        if public and (opaque := sorted(name for name in shown if self._vetting(name).opaque)):
            problems.append(_may_hold_metadata(opaque))
        if public and shown:
            problems += (each for member in members for each in self._guesses(member))
        return self._addresses(shown, public=public), problems

    def _guesses(self, member: Member) -> Iterator[Problem]:
        source = member.written.source
        for ref in member.shown.prose.refs:
            if ref.may_be_a_file and (file := self.locator.guess(ref, source)):
                cause = f"Several files have the name in this link, and `{file}` is published."
                yield warning(source, ref.line, "attachment", cause, "Write the path of yours.")

    def _addresses(self, names: Iterable[str], *, public: bool) -> dict[str, str]:
        places = {name: self.journal.sources.place_of(name) for name in names}
        paths = {
            name: PurePosixPath(each.removeprefix("content/")) for name, each in places.items()
        }
        hide = self.redactor.name if public else str
        stems = {name: safe_path(hide(str(path.with_suffix("")))) for name, path in paths.items()}
        added = suffixes((stems[name] + path.suffix for name, path in paths.items()), str.casefold)
        return {
            name: f"files/{stems[name]}{suffix}{path.suffix}"
            for (name, path), suffix in zip(paths.items(), added, strict=True)
        }

    def _vetting(self, name: str) -> Vetting:
        def look() -> Vetting:
            return vet(name, self._read(name), lambda: self.cleaned(name), self.redactor.find)

        if name not in self._vettings:
            suffix = PurePosixPath(name).suffix.lower()
            inputs = (self.digest(name), suffix, self.redactor.rules.identity)
            try:
                self._vettings[name] = self.cache.shelf("vetting", Vetting).once(inputs, look)
            except Refusal as refusal:
                self._vettings[name] = Vetting(refusal.problems[0].message)
        return self._vettings[name]

    def _read(self, name: str) -> bytes:
        return read_bytes(Path(self.journal.files[name]), name, limits.ATTACHMENT_BYTES)


def _head(statement: str) -> list[str]:
    """Its fields, without the entry's text, where an author could write a line like one."""
    return statement.partition("\n\n")[0].split("\n")


def _may_hold_metadata(names: list[str]) -> Problem:
    cause = (
        f"{counted(len(names), 'file is', 'files are')} published uncleaned, and may hold metadata "
        f"such as an author or a place: {first_few(names)}."
    )
    return warning(names[0], 1, "attachment-metadata", cause, "Strip it, or remove the link.")


def _unix(data: bytes) -> bytes:
    """Git may change a text file's line ends, and that must undo no approval and change no page."""
    return data if media.is_binary(data) else data.replace(b"\r\n", b"\n")


def _digest(data: bytes) -> str:
    return sha256(_unix(data)).hexdigest()
