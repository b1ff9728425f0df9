"""A site's pages, rendered on every core into the next output folder.

The audit reads a page in the worker that made it, while the finished bytes are at hand.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import TYPE_CHECKING

from forklore.audit.auditor import Findings, auditor_for
from forklore.output.stage import Stage, put
from forklore.redact.rules import Rules
from forklore.site.addresses import file_of
from forklore.site.layout import Layout, Theme
from forklore.site.pages.page import Page
from forklore.site.view import Site
from forklore.support.cache import Cache, fingerprint
from forklore.support.packing import Compact

if TYPE_CHECKING:
    from forklore.output.render import Renderer


@dataclass(frozen=True)
class _Job:
    theme: Theme
    site: Site
    rules: Rules | None  # None where there is no audit
    identity: bytes
    folder: str | None


class Done(Compact, frozen=True):
    digest: bytes
    findings: Findings


def render_pages(
    name: str, layout: Layout, rules: Rules | None, cache: Cache, stage: Stage | None
) -> list[Done]:
    """A page is rendered unless the cache knows its bytes and an earlier site still has them."""
    theme, site = layout.theme, layout.view.site
    identity = fingerprint(theme.templates, theme.words, site, rules and rules.identity)
    shelf = cache.shelf(f"writing the {name} site", Done, shared=identity)
    results: dict[int, Done] = {}
    waiting: deque[tuple[int, bytes]] = deque()

    def missing() -> Iterator[Page]:
        for number, page in enumerate(map(Page.whole, layout.pages)):
            cache.progress(shelf.step, number + 1, len(layout.pages))
            key, done = shelf.find(page)
            if done and (not stage or stage.keep(file_of(page.address), done.digest)):
                results[number] = done
            else:
                waiting.append((number, key))
                yield page

    job = _Job(theme, site, rules, identity, stage.folder if stage else None)
    for done in cache.workers.map(partial(_render, job), missing(), Done):
        number, key = waiting.popleft()
        results[number] = shelf.keep(key, done)
    return [results[number] for number in range(len(layout.pages))]


_renderers: dict[bytes, "Renderer"] = {}


def _render(job: _Job, page: Page) -> Done:
    if job.identity not in _renderers:
        from forklore.output.render import Renderer  # a warm build may never need Jinja

        if len(_renderers) > 3:
            _renderers.clear()
        _renderers[job.identity] = Renderer(job.theme, job.site)
    data, path = _renderers[job.identity].render(page), file_of(page.address)
    findings = Findings()
    if job.rules is not None:
        theme = chain((text for text, _ in job.theme.templates.values()), job.theme.words.values())
        findings = auditor_for(job.rules).page(path, data, theme)
    if job.folder and not findings.problems:
        put(job.folder, path, data)
    return Done(sha256(data).digest(), findings)
