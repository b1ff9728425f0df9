"""A layout to a folder. Only a PublicSite can be rendered for out/public, and only what the audit
has passed can be written there."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

from forklore.audit.auditor import Findings, auditor_for, broken_links
from forklore.audit.excuses import Excuse, unexcused
from forklore.gate.public import PublicSite
from forklore.output import search
from forklore.output.pages import render_pages
from forklore.output.stage import Stage
from forklore.problems import Problem, Refusal, errors
from forklore.redact.rules import Rules
from forklore.site.addresses import MARKER, SEARCH_INDEX, file_of
from forklore.site.layout import Layout, Theme
from forklore.site.pages.page import File
from forklore.support.cache import Cache
from forklore.theme import static_files


@dataclass(frozen=True)
class Audited:
    warnings: list[Problem]
    _stage: Stage | None
    _paths: set[str]

    def write(self) -> Path | None:
        """Replace the public site. Gives its folder, or None on a dry run."""
        return self._stage.commit(self._paths) if self._stage else None


@dataclass(frozen=True)
class Rendered:
    """The public site, complete beside the live one."""

    layout: Layout
    digests: Mapping[str, bytes]  # the SHA-256 of each file, by path, without the search index
    _findings: list[tuple[str, Findings]]  # each with the place to name
    _stage: Stage | None
    _paths: set[str]

    def audit(self) -> Audited:
        """Any error is a Refusal, and nothing is replaced."""
        problems = [problem for _, found in self._findings for problem in found.problems]
        problems += broken_links(self._findings, self._paths)
        if errors(problems):
            raise Refusal(*problems)
        return Audited(problems, self._stage, self._paths)


@dataclass(frozen=True)
class Output:
    """Where and how sites are written. It has no say in what they hold."""

    root: Path
    cache: Cache
    rules: Rules  # for the audit
    indexer: search.Indexer = search.files
    dry_run: bool = False
    excuses: frozenset[Excuse] = frozenset()

    @contextmanager
    def render_public(self, site: PublicSite) -> Iterator[Rendered]:
        if type(site) is not PublicSite:
            raise TypeError("Only a PublicSite is rendered as the public site.")
        layout, paths = site.layout, set(site.layout.paths())
        with self._staging("public", paths) as stage:
            done = render_pages("public", layout, self.rules, self.cache, stage)
            pages = list(zip((file_of(page.address) for page in layout.pages), done, strict=True))
            findings = [(f"out/public/{path}", page.findings) for path, page in pages]
            digests = {path: page.digest for path, page in pages}
            for file in self._files("public", layout):
                paths.add(file.path)
                if not file.path.startswith(SEARCH_INDEX):
                    digests[file.path] = sha256(file.data).digest()
                if _may_hold_journal_text(file, layout.theme):
                    findings.append(self._audit_file(file))
                if stage:
                    stage.add(file.path, file.data)
            findings.append(("", self._audit_names(paths, layout.theme)))
            yield Rendered(layout, digests, findings, stage, paths)

    def write_review(self, layout: Layout) -> Path:
        paths = set(layout.paths())
        with self._staging("review", paths) as stage:
            assert stage
            render_pages("review", layout, None, self.cache, stage)
            self.cache.workers.close()  # their work is done, and Pagefind needs the room
            for file in self._files("review", layout):
                paths.add(file.path)
                stage.add(file.path, file.data)
            return stage.commit(paths)

    @contextmanager
    def _staging(self, name: str, paths: set[str]) -> Iterator[Stage | None]:
        local = self.cache.folder
        stage = None if self.dry_run else Stage(self.root, name, local and local / f"spare-{name}")
        try:
            if stage:
                stage.begin(paths, SEARCH_INDEX)
            yield stage
        except BaseException:
            self.cache.workers.close()  # one may still be writing
            raise
        finally:
            if stage:
                stage.abandon()

    def _files(self, name: str, layout: Layout) -> Iterator[File]:
        yield File(MARKER, f"{name}\n".encode())
        yield File(".nojekyll", b"")  # or GitHub Pages drops folders such as _posts
        yield from layout.files
        yield from static_files(layout.theme)
        yield from (File(path, load()) for path, load in layout.attachments.items())
        if layout.view.site.search and not self.dry_run:
            yield from self.indexer(layout.view, self.cache, f"indexing the {name} site")

    def _audit_file(self, file: File) -> tuple[str, Findings]:
        origin = file.origin or f"out/public/{file.path}"
        shelf = self.cache.shelf("auditing", Findings, shared=self.rules.identity)
        audit = partial(auditor_for(self.rules).file, file.path, file.data, origin)
        found = shelf.once(file, audit)  # remembered without the excuses, which come and go
        if found.problems:
            left = unexcused(found.problems, origin, file.data, self.excuses)
            found = Findings(left, found.links)
        return origin, found

    def _audit_names(self, paths: set[str], theme: Theme) -> Findings:
        names = (path for path in sorted(paths) if not path.startswith(SEARCH_INDEX))
        origins = {p: theme.files[p][1] if p in theme.files else f"out/public/{p}" for p in names}
        named = {path: origin for path, origin in origins.items() if origin}
        shelf = self.cache.shelf("auditing", Findings, shared=self.rules.identity)
        return shelf.once(named, lambda: Findings(tuple(auditor_for(self.rules).names(named))))


def _may_hold_journal_text(file: File, theme: Theme) -> bool:
    """Code that ships with Forklore or Pagefind cannot, and its words would clash with real names.

    Pagefind's word lists are cut from its fragments, and those are audited whole.
    """
    if file.path in theme.files:
        return bool(file.origin)
    if file.path.startswith(SEARCH_INDEX):
        return file.path.endswith(".pf_fragment")
    return file.path != MARKER
