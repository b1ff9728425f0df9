"""Atom and RSS feeds, and the sitemap."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from html import escape
from urllib.parse import quote

from feedgen.feed import FeedGenerator

from forklore.site.addresses import ROOT, absolute
from forklore.site.pages import redirects
from forklore.site.pages.listing import NO_NEWS
from forklore.site.pages.page import File, Page
from forklore.site.view import Card, View

_LATEST = 30
_NEVER = datetime(1970, 1, 1, tzinfo=UTC)  # feedgen stamps the present on anything undated
# These mean nothing without the style sheet.
_FOR_PAGES = re.compile(
    r'<a class="anchor"[^>]*></a>|<div class="(?:lanes|band heads)">.*?</div>', re.DOTALL
)


def files(view: View, pages: Sequence[Page]) -> Iterator[File]:
    dated = [e for e in view.entries.values() if e.time and e.kind not in NO_NEWS]
    feed = _feed(view, "", view.site.title, dated)
    yield File("feed.xml", feed.atom_str(pretty=True))
    feed.description(escape(feed.subtitle(), quote=False))  # text in Atom, but HTML in RSS
    rss = feed.rss_str(pretty=True)
    yield from (File(path, rss) for path in view.site.rss)
    for author in view.authors:
        own = [entry for entry in dated if entry.author and entry.author.url == author.url]
        feed = _feed(view, author.url, f"{author.name} | {view.site.title}", own)
        yield File(author.url + "feed.xml", feed.atom_str(pretty=True))
    listed = (page for page in pages if page.template not in ("404.html", redirects.TEMPLATE))
    addresses = sorted(page.address for page in listed)
    urls = "".join(
        f"<url><loc>{escape(absolute(view.site.url, a) or './')}</loc></url>\n" for a in addresses
    )
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="{namespace}">\n'
    yield File("sitemap.xml", f"{head}{urls}</urlset>\n".encode())


def _feed(view: View, address: str, title: str, entries: list[Card]) -> FeedGenerator:
    site = view.site
    base = site.url or "../" * address.count("/") or "./"
    identity = site.url or "urn:forklore:/"
    feed = FeedGenerator()
    feed.id(absolute(identity, address))
    feed.title(title or "-")
    feed.subtitle(site.description or title or "-")
    feed.author(name=title or "-")
    feed.language(site.language)
    feed.generator("Forklore")
    feed.link(href=absolute(base, address + "feed.xml"), rel="self")
    feed.link(href=absolute(base, address), rel="alternate")  # RSS takes the last link
    feed.updated(entries[-1].time if entries else _NEVER)
    for entry in entries[-_LATEST:]:
        item = feed.add_entry()  # it prepends
        item.id(absolute(identity, view.former.get(entry.key, entry.url)))
        item.title(entry.title)
        item.link(href=absolute(base, entry.url))
        item.published(entry.time)
        item.updated(entry.time)
        if entry.author:
            item.author(name=entry.author.title)
        item.category([{"term": tag.title} for tag in (*entry.tags, *entry.categories)])
        # RSS readers take a description for HTML.
        item.summary(escape(entry.excerpt or entry.title), type="html")
        html = _FOR_PAGES.sub("", view.texts[entry.key].body.__html__())
        item.content(html.replace(ROOT, escape(quote(base, safe="/:%"))) or "<p></p>", type="html")
    return feed
