"""A chat saved as Markdown beside the chat that it forked from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape

from forklore.site.addresses import below
from forklore.site.pages.alignment import opening
from forklore.site.pages.forks import Arm, bands
from forklore.site.pages.page import Page, Pager
from forklore.site.pages.rows import FullCard
from forklore.site.view import Body, Branch, Card, Link, View
from forklore.support.packing import pack

_TURN = re.compile(r'<section class="turn .*?</section>', re.DOTALL)
_SPEAKER = re.compile(r'<p class="speaker">.*?</p>')
_ANCHOR = re.compile(r'(<[a-z]\w*(?: class="[^"]*")?) (?:id="|href="#)[^"]*"')
_TAG = re.compile("<[^>]*>")
_LEAD = 300  # characters


def _forked(view: View) -> Iterator[tuple[Card, Card, int]]:
    """Each chat that names a turn, the chat that turn is in, and the turn's number."""
    chats = {entry.url: entry for entry in view.entries.values() if entry.kind == "chat"}
    for key, origin in view.origins.items():
        url, _, turn = origin.url.partition("#turn-")
        if turn and url in chats and view.entries[key].kind == "chat":
            yield view.entries[key], chats[url], int(turn)


def offshoots(view: View) -> dict[str, list[Link]]:
    """For both chats of a fork, by url: the other one's title and the page that compares them."""
    found = defaultdict(list)
    for chat, origin, _ in _forked(view):
        found[chat.url].append(Link(origin.title, below(chat.url, "fork")))
        found[origin.url].append(Link(chat.title, below(chat.url, "fork")))
    return found


def pages(view: View) -> Iterator[Page]:
    for chat, origin, number in _forked(view):
        theirs, ours = _turns(view, origin), _turns(view, chat)
        shared = theirs[:number]
        # The fork may have been saved with the shared past in it, or without.
        if [text for _, text in ours[:number]] == [text for _, text in shared]:
            ours = ours[number:]
        arms = (theirs[number:], ours)
        context = {
            "source": Link(origin.title, origin.url),
            "past": [record for record, _ in shared],
            "earlier": None,
            "arms": [
                Arm(Branch("", label, n, e.url), e.title)
                for n, label, e in ((1, "A", origin), (2, "B", chat))
            ],
            "bands": bands(
                [[r for r, _ in arm] for arm in arms], [[t for _, t in arm] for arm in arms]
            ),
            "pager": Pager(1, None, None),
            "count": len(arms),
        }
        title = f"{view.words['side_by_side']} | {chat.title}"
        yield Page(below(chat.url, "fork"), "fork.html", title, context, key=chat.key)


def _turns(view: View, chat: Card) -> list[tuple[FullCard, str]]:
    """Each turn with its first words. Anchors are left to the chat's own page."""
    found = []
    for number, html in enumerate(_TURN.findall(view.texts[chat.key].body.__html__()), 1):
        spoken = opening(html)
        # One whole paragraph or none: cut or joined, words could spell a hidden term.
        first = unescape(_TAG.sub("", _SPEAKER.sub("", html).partition("</p>")[0])).strip()
        excerpt = first if len(first) <= _LEAD and "\n" not in first else ""
        url = f"{chat.url}#turn-{number}"
        entry = Card(chat.key, "chat", chat.title, url, excerpt=excerpt, lang=chat.lang)
        found.append((FullCard(entry, Body(pack(_ANCHOR.sub(r"\1", html)))), spoken))
    return found
