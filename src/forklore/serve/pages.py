"""The review site as it is now: the desk's pages made anew, and newer verdicts in built pages."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from urllib.parse import unquote, urlencode

from msgspec.structs import asdict, replace

from forklore.gate.names import undecided
from forklore.review import pages
from forklore.review.masks import masks
from forklore.review.queue import ADDRESSES, Filter
from forklore.serve.preview import Build
from forklore.serve.priority import hurrying
from forklore.serve.standing import Standing, public_identity
from forklore.site.addresses import file_of
from forklore.site.pages.page import Page
from forklore.support.cache import Cache, open_cache
from forklore.support.local import locked

Query = Mapping[str, str]

_LISTS = {file_of(address): name for name, address in ADDRESSES.items()}
_VERDICT = re.compile(rb"<!--verdict (\S+) -->.*?<!--/verdict-->", re.DOTALL)
_ROWS = 200
_SEARCHED_AT_ONCE = 50_000  # bytes of text; for more, the page comes first and the names follow


def current(standing: Standing, path: str, query: Query, built: bytes, build: Build) -> bytes:
    make = _queue if path in _LISTS else _OWN.get(path)
    if make is None:
        return _with_new_verdicts(standing, built)
    with hurrying() if path in _LISTS else nullcontext():
        page = make(standing, {**query, "state": _LISTS.get(path, "")})
    context = {**page.context, "live": True, "errors": build.errors}
    return standing.renderer.render(replace(page, context=context))


def dock(standing: Standing, build: Build) -> str:
    changes, words = standing.ahead.changes, standing.view.words
    listed = len((*changes.added, *changes.changed, *changes.removed)) if changes else 0
    if build.errors:
        pending = words["next_blocked"]
    elif standing.behind:
        pending = words["next_unknown"]
    elif listed:
        pending = words["next_pending"].replace("{n}", f"{listed:,}")
    else:
        pending = words["next_some" if changes else "next_same"]
    return standing.renderer.fragment(
        "_dock.html",
        errors=build.errors,
        stopped=build.stopped,
        notices=build.notices,
        problems=len({*standing.ahead.problems, *build.errors}),
        pending=pending,
    )


def _with_new_verdicts(standing: Standing, html: bytes) -> bytes:
    def fresh(found: re.Match[bytes]) -> bytes:
        key = unquote(found[1].decode())
        if key not in standing.moved:
            return found[0]
        badge = standing.focused([key]).badges.badge(key)
        return standing.renderer.fragment("_verdict.html", badge=badge).encode(errors="replace")

    return _VERDICT.sub(fresh, html) if standing.moved else html


def _queue(standing: Standing, query: Query) -> Page:
    queue = standing.queue
    wanted = Filter(**{name: query[name] for name in Filter.__struct_fields__ if name in query})
    asked = query.get("rows", "")
    most = int(asked) if asked.isdecimal() and len(asked) < 9 else _ROWS
    lists = queue.lists(wanted)
    page = queue.page(wanted, lists, [standing.row(key) for key in lists[wanted.state][:most]])
    given = {name: value for name, value in asdict(wanted).items() if value and name != "state"}
    context = {
        "query": "?" + urlencode(given) if given else "",
        "more": most + _ROWS,
        "folders": queue.folders,
        "authors": [author.name for author in queue.view.authors],
    }
    return replace(page, context={**page.context, **context})


def _names(standing: Standing, query: Query) -> Page:
    wanted = standing.decisions.on_the_way
    scope = "wanted" if query.get("scope", "wanted" if wanted else "") == "wanted" else "all"
    entries = wanted if scope == "wanted" else standing.decisions.publishable
    names = None
    if "wait" in query or sum(entry.body.weight for entry in entries) <= _SEARCHED_AT_ONCE:
        with _own_cache(standing, f"names-{scope}") as cache:
            names = undecided(standing.decisions, entries, cache)
    page = pages.names_page(standing.view, names)
    return replace(page, context={**page.context, "shown_scope": scope})


def _masks(standing: Standing, _: Query) -> Page:
    with _own_cache(standing, "masks") as cache:
        groups = masks(standing.decisions, standing.decisions.publishable, cache)
    return pages.masks_page(standing.view, groups)


def _next(standing: Standing, _: Query) -> Page:
    page = pages.next_page(standing.view, standing.ahead, standing.badges.places.journal_keys)
    listed = "" if standing.behind else public_identity(standing.decisions)
    return replace(page, context={**page.context, "behind": standing.behind, "listed": listed})


@contextmanager
def _own_cache(standing: Standing, name: str) -> Iterator[Cache]:
    """The journal's cache is locked for as long as a build runs."""
    with locked(standing.root, name=f"{name}.lock") as local:
        if folder := local and local / name:
            folder.mkdir(exist_ok=True)
        with open_cache(folder) as cache:
            yield cache
            cache.prune()


_OWN: dict[str, Callable[[Standing, Query], Page]] = {
    file_of(pages.NAMES): _names,
    file_of(pages.MASKS): _masks,
    file_of(pages.NEXT): _next,
}
