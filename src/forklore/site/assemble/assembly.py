"""Items in time order to a View."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from forklore.problems import Problem, warning
from forklore.read.fields import KINDS
from forklore.site.assemble import names
from forklore.site.assemble.fill import Filler, Filling
from forklore.site.assemble.subjects import Subjects
from forklore.site.assemble.targets import Index
from forklore.site.assemble.timelines import Timelines, timelines
from forklore.site.member import Item, Stock
from forklore.site.view import Author, Entry, Link, Site, Text, View

_PAGES_IN_MENU = 4


@dataclass(frozen=True)
class Assembly:
    view: View
    filler: Filler
    problems: list[Problem]


def assemble(items: Sequence[Item], stock: Stock) -> Assembly:
    problems: list[Problem] = []
    lines = timelines(items, stock)
    authors = names.author_pages(items, stock)
    entries = {entry.key: entry for entry in _entries(items, stock, lines, authors)}
    site = _site(items, entries, lines, stock)
    index = Index(items, entries, _other_pages(site, entries, lines, authors))

    measure = Subjects(entries, authors, lines.sessions, index, stock.words)
    subjects = {item.key: measure.of(item, problems) for item in items if item.entry.compare}
    columns = {
        key: [Link(s.title, s.url) if s else None for s in each] for key, each in subjects.items()
    }
    articles: dict[str, dict[Link, None]] = defaultdict(dict)
    for key, each in subjects.items():
        for subject in filter(None, each):
            articles[subject.url][_link(entries[key])] = None

    filler = Filler(stock, index, {item.key: item for item in items}, columns)
    texts = {}
    backlinks: dict[str, dict[Link, None]] = defaultdict(dict)
    for item in items:
        entry, prose, filling = entries[item.key], item.draft.prose, Filling(problems)
        body = filler.body(item, entry.id, filling)
        texts[item.key] = Text(body, prose.headings, prose.html)
        for target in filling.targets:
            if target != item.key:
                backlinks[target][_link(entry)] = None

    view = View(
        site=site,
        words=stock.words,
        entries=entries,
        texts=texts,
        sessions=tuple(lines.sessions.values()),
        days=tuple(lines.days),
        authors=tuple(dict.fromkeys(authors.values())),
        subjects={key: tuple(filter(None, each)) for key, each in subjects.items()},
        articles={url: tuple(links) for url, links in articles.items()},
        backlinks={key: tuple(links) for key, links in backlinks.items()},
        origins=dict(_origins(items, index, texts, problems)),
        extra=lambda _: None,
    )
    return Assembly(view, filler, problems)


def _link(entry: Entry) -> Link:
    return Link(entry.title, entry.url)


def _entries(
    items: Sequence[Item], stock: Stock, lines: Timelines, authors: Mapping[str, Author]
) -> Iterator[Entry]:
    urls = names.page_addresses(items) | lines.urls
    tags = names.tag_links(items, stock)
    bylines = {name: Link(author.name, author.url) for name, author in authors.items()}
    sessions = {id_: Link(session.title, session.url) for id_, session in lines.sessions.items()}
    zone = stock.settings.zone
    for item in items:
        entry, draft, time = item.entry, item.draft, item.entry.time
        time = time and time.astimezone(zone)
        author = entry.author.casefold()
        yield Entry(
            key=item.key,
            kind=entry.kind,
            title=draft.title or stock.words["untitled"],
            url=urls[item.key],
            id=lines.ids.get(item.key, ""),
            time=time,
            day=sys.intern(time.date().isoformat()) if time else "",
            timed=entry.timed,
            author=bylines.get(author),
            human=entry.human or (author in authors and authors[author].human),
            instance=draft.instance,
            model=draft.model,
            tags=tuple({tags[tag].url: tags[tag] for tag in draft.tags}.values()),
            summary=draft.summary,
            excerpt=draft.excerpt,
            lang=draft.lang or stock.settings.language,
            characters=draft.prose.characters,
            minutes=draft.prose.minutes,
            session=sessions.get(entry.session),
        )


def _site(
    items: Sequence[Item], entries: Mapping[str, Entry], lines: Timelines, stock: Stock
) -> Site:
    words, settings = stock.words, stock.settings
    kinds = {entry.kind for entry in entries.values()}
    pages = [entry for entry in entries.values() if entry.kind == "page"]
    about = next((e for e in entries.values() if e.url.lower() in ("about/", "pages/about/")), None)
    listed = [kind for kind in KINDS if kind in kinds]
    if len(pages) <= _PAGES_IN_MENU:
        listed = [kind for kind in listed if kind != "page"]
    menu = [Link(words[f"kinds_{kind}"], f"kinds/{kind}/") for kind in listed]
    menu += [Link(words["sessions"], "sessions/")] * bool(lines.sessions or lines.days)
    menu.append(Link(words["archive"], "archive/"))
    menu += [_link(page) for page in pages if len(pages) <= _PAGES_IN_MENU and page is not about]
    return Site(
        title=stock.hide_text(settings.title),
        description=stock.hide_text(settings.description),
        url=settings.url,
        language=settings.language,
        timezone=settings.timezone,
        search=stock.search and bool(items),
        about=_link(about) if about else None,
        menu=tuple(menu),
    )


def _other_pages(
    site: Site, entries: Mapping[str, Entry], lines: Timelines, authors: Mapping[str, Author]
) -> dict[str, Link]:
    links = [Link(site.title, ""), *site.menu]
    links += {tag.url: tag for entry in entries.values() for tag in entry.tags}.values()
    pages = {link.url.rstrip("/"): link for link in links}
    pages |= {f"authors/{name}": Link(author.name, author.url) for name, author in authors.items()}
    for id_, session in lines.sessions.items():
        pages[f"sessions/{id_}"] = Link(session.title, session.url)
        for url in (*session.forks.values(), *(branch.url for branch in session.branches.values())):
            pages[url.rstrip("/")] = Link(session.title, url)
    return pages


def _origins(
    items: Sequence[Item], index: Index, texts: Mapping[str, Text], problems: list[Problem]
) -> Iterator[tuple[str, Link]]:
    for item in items:
        entry = item.entry
        written = entry.forked_from or (entry.after if entry.kind == "turn" else "")
        if not written:
            continue
        named = re.fullmatch(r"\[*(.*?)(?:#(?:turn-)?(\d{1,9}))?\]*", written)
        assert named
        origin, turn = index.entry(named[1], entry.source), f"turn-{named[2]}" if named[2] else ""
        if origin and (not turn or f'id="{turn}"' in texts[origin.key].body.__html__()):
            yield item.key, Link(origin.title, origin.url + (turn and "#" + turn))
        elif entry.forked_from:
            cause = f"`forked_from` names `{written[:80]}`, which this site does not hold."
            remedy = "Write the other chat's key and the last shared turn, as chats/first#5."
            problems.append(warning(entry.source, entry.line, "link", cause, remedy))
