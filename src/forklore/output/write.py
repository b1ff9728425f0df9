"""Rendering a site, auditing it if it is the public one, and putting it in place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import TYPE_CHECKING

from forklore.audit.auditor import Audited, auditor_for, broken_links
from forklore.gate.public import PublicView
from forklore.output import search
from forklore.output.stage import MARKER, Stage, put
from forklore.output.theme import Theme, static_files
from forklore.problems import Problem, Refusal, errors
from forklore.redact.rules import Rules
from forklore.site.addresses import file_of
from forklore.site.pages.page import File, Page
from forklore.site.view import Site, View
from forklore.support.cache import Cache, fingerprint
from forklore.support.packing import Compact

if TYPE_CHECKING:
    from forklore.output.render import Renderer


@dataclass(frozen=True)
class Plan:
    pages: Sequence[Page]
    files: Sequence[File]
    attachments: dict[str, Callable[[], bytes]]  # by path; loaded one at a time
    theme: Theme
    indexer: search.Indexer = search.files

    def paths(self) -> list[str]:
        own = chain((file_of(p.address) for p in self.pages), (f.path for f in self.files))
        return [*own, *self.attachments, *self.theme.files, MARKER, ".nojekyll"]


@dataclass(frozen=True)
class _Job:
    theme: Theme
    site: Site
    rules: Rules | None  # None where there is no audit
    identity: bytes
    folder: str | None


class _Rendered(Compact, frozen=True):
    digest: bytes
    audited: Audited


def write_public(
    public: PublicView, plan: Plan, cache: Cache, stage: Stage | None
) -> list[Problem]:
    """With no stage, only the audit is run. Any error is a Refusal, and nothing is replaced."""
    return _write("public", public.assembly.view, plan, cache, stage, public.redactor.rules)


def write_review(view: View, plan: Plan, cache: Cache, stage: Stage) -> None:
    _write("review", view, plan, cache, stage, None)


def _write(
    name: str, view: View, plan: Plan, cache: Cache, stage: Stage | None, rules: Rules | None
) -> list[Problem]:
    paths = set(plan.paths())
    try:
        if stage:
            stage.begin(paths, search.FOLDER)
        audits = list(_pages(name, view, plan, cache, stage, rules))
        if name == "review":
            cache.workers.close()  # their work is done, and Pagefind needs the room
        for file in _files(name, view, plan, cache, indexed=bool(stage)):
            paths.add(file.path)
            if rules is not None and _may_hold_journal_text(file, plan.theme):
                audits.append(_audit(file, rules, cache))
            if stage:
                stage.add(file.path, file.data)
        problems = [problem for _, audited in audits for problem in audited.problems]
        if rules is not None:
            problems += _audit_names(paths, plan.theme, rules, cache)
            problems += broken_links(audits, paths)
        if errors(problems):
            raise Refusal(*problems)
        if stage:
            stage.commit(paths)
        return problems
    except BaseException:
        cache.workers.close()  # one may still be writing
        raise
    finally:
        if stage:
            stage.abandon()


def _pages(
    name: str, view: View, plan: Plan, cache: Cache, stage: Stage | None, rules: Rules | None
) -> Iterator[tuple[str, Audited]]:
    identity = fingerprint(
        plan.theme.templates, plan.theme.words, view.site, rules and rules.identity
    )
    job = _Job(plan.theme, view.site, rules, identity, stage.folder if stage else None)
    results = cache.map(
        f"writing the {name} site",
        partial(_render, job),
        map(Page.whole, plan.pages),
        total=len(plan.pages),
        shared=identity,
        inputs=lambda page: page,
        weigh=lambda page: page.weight,
        shape=_Rendered,
        usable=lambda page, done: not stage or stage.keep(file_of(page.address), done.digest),
    )
    for page, result in zip(plan.pages, results, strict=True):
        yield f"out/{name}/{file_of(page.address)}", result.audited


_renderers: dict[bytes, "Renderer"] = {}


def _render(job: _Job, page: Page) -> _Rendered:
    if job.identity not in _renderers:
        from forklore.output.render import Renderer

        if len(_renderers) > 3:
            _renderers.clear()
        _renderers[job.identity] = Renderer(job.theme, job.site)
    data, path = _renderers[job.identity].render(page), file_of(page.address)
    audited = Audited()
    if job.rules is not None:
        audited = auditor_for(job.rules).file(path, data, f"out/public/{path}")
    if job.folder and not audited.problems:
        put(job.folder, path, data)
    return _Rendered(sha256(data).digest(), audited)


def _files(name: str, view: View, plan: Plan, cache: Cache, indexed: bool) -> Iterable[File]:
    yield File(MARKER, f"{name}\n".encode())
    yield File(".nojekyll", b"")  # or GitHub Pages drops folders such as _posts
    yield from plan.files
    yield from static_files(plan.theme)
    yield from (File(path, load()) for path, load in plan.attachments.items())
    if view.site.search and indexed:
        yield from plan.indexer(view, cache, f"indexing the {name} site")


def _may_hold_journal_text(file: File, theme: Theme) -> bool:
    """Code that ships with Forklore or Pagefind cannot, and its words would clash with real names.

    Pagefind's word lists are cut from its fragments, and those are audited whole.
    """
    if file.path in theme.files:
        return bool(file.origin)
    if file.path.startswith(search.FOLDER):
        return file.path.endswith(".pf_fragment")
    return file.path != MARKER


def _audit(file: File, rules: Rules, cache: Cache) -> tuple[str, Audited]:
    origin = file.origin or f"out/public/{file.path}"
    audit = partial(auditor_for(rules).file, file.path, file.data, origin)
    return origin, cache.once("auditing", (rules.identity, file), audit, Audited)


def _audit_names(paths: set[str], theme: Theme, rules: Rules, cache: Cache) -> list[Problem]:
    origins = {
        path: theme.files[path][1] if path in theme.files else f"out/public/{path}"
        for path in sorted(paths)
        if not path.startswith(search.FOLDER)
    }
    named = {path: origin for path, origin in origins.items() if origin}
    audit = partial(auditor_for(rules).names, named)
    return cache.once("auditing", (rules.identity, named), audit, list[Problem])
