"""Files that entries refer to: which ones, whether they may be shown, and their cleaned bytes.

Only files that no reader took are ever candidates, and they were listed without following links.
So no target, however it is written, can reach an entry's source or anything outside content/.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from pathlib import Path, PurePosixPath

from forklore import media
from forklore.audit.readable import read
from forklore.markup.passages import scan
from forklore.markup.prose import Prose
from forklore.model import Journal
from forklore.problems import Problem, Refusal, error, warning
from forklore.redact.redactor import Redactor
from forklore.settings import Settings
from forklore.site.assemble.targets import file_names
from forklore.site.member import Member
from forklore.support import limits
from forklore.support.cache import Cache
from forklore.support.names import safe_path, suffixes
from forklore.support.textfile import read_bytes

_BINARY = re.compile(rb"\A%PDF|[\0-\x07\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class _Vetting:
    unsafe: str = ""  # why it cannot be cleaned
    rule: str = ""  # the first rule that its text breaks


@dataclass
class Attachments:
    journal: Journal
    settings: Settings
    redactor: Redactor
    cache: Cache
    _digests: dict[str, str] = field(default_factory=dict)

    def named_in(self, prose: Prose, source: str) -> list[str]:
        files = self.journal.files
        refs = [ref for ref in prose.refs if ref.kind != "subject"] if files else []
        names = (file_names(ref.target, source, ref.wiki) for ref in refs)
        found = (next((name for name in each if name in files), "") for each in names)
        return [name for name in dict.fromkeys(found) if name]

    def linked_from(self, members: Iterable[Member]) -> Iterable[str]:
        named = (self.named_in(member.shown.prose, member.written.source) for member in members)
        return dict.fromkeys(chain.from_iterable(named))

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
        inputs = (self.digest(name), suffix, self.redactor.rules.identity)
        try:
            vetting = self.cache.shelf("vetting", _Vetting).once(inputs, lambda: self._vet(name))
        except Refusal as refusal:
            vetting = _Vetting(refusal.problems[0].message)
        if vetting.unsafe:
            report = error if public else warning
            return report(name, 1, "attachment", "This file is withheld.", vetting.unsafe)
        if vetting.rule and public:
            cause = f"This file is withheld: it holds text that {vetting.rule} hides."
            return error(name, 1, "attachment", cause, "Remove that text from the file.")
        return None

    def cleaned(self, name: str) -> bytes:
        suffix = PurePosixPath(name).suffix.lower()

        def clean() -> bytes:
            data = self._read(name)
            if _digest(data) != self.digest(name):
                cause = "The file changed while the build was running."
                raise Refusal(error(name, 1, "attachment", cause, "Build again."))
            return media.clean(data, suffix) if suffix in media.TYPES else _unix(data)

        return self.cache.shelf("cleaning", bytes).once((self.digest(name), suffix), clean)

    def for_site(
        self, members: Iterable[Member], *, public: bool
    ) -> tuple[dict[str, str], dict[str, Problem]]:
        """Of the files that `members` refer to, the address of each that is shown, and the
        objection to each that is not."""
        found = {name: self.objection(name, public=public) for name in self.linked_from(members)}
        files = self._addresses((name for name, why in found.items() if not why), public=public)
        return files, {name: why for name, why in found.items() if why}

    def _addresses(self, names: Iterable[str], *, public: bool) -> dict[str, str]:
        paths = {name: PurePosixPath(name.removeprefix("content/")) for name in names}
        hide = self.redactor.name if public else str
        stems = {name: safe_path(hide(str(path.with_suffix("")))) for name, path in paths.items()}
        added = suffixes((stems[name] + path.suffix for name, path in paths.items()), str.casefold)
        return {
            name: f"files/{stems[name]}{suffix}{path.suffix}"
            for (name, path), suffix in zip(paths.items(), added, strict=True)
        }

    def _vet(self, name: str) -> _Vetting:
        try:
            text = "\0".join(read(name, self.cleaned(name)).pieces)
        except media.Unsafe as unsafe:
            return _Vetting(unsafe=str(unsafe))
        if PurePosixPath(name).suffix.lower() not in media.TYPES and scan(text)[0]:
            return _Vetting(
                "It holds a private passage, and files are not cut. Remove the passage."
            )
        return _Vetting(rule=next((hit.rule for hit in self.redactor.find(text)), ""))

    def _read(self, name: str) -> bytes:
        return read_bytes(Path(self.journal.files[name]), name, limits.ATTACHMENT_BYTES)


def _unix(data: bytes) -> bytes:
    """Git may change a text file's line ends, and that must undo no approval and change no page."""
    return data if _BINARY.search(data) else data.replace(b"\r\n", b"\n")


def _digest(data: bytes) -> str:
    return sha256(_unix(data)).hexdigest()
