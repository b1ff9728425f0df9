"""A chat saved as Markdown beside the chat that it forked from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from itertools import takewhile

from forklore.markup.slices import turns_in
from forklore.site.addresses import below
from forklore.site.pages.alignment import opening
from forklore.site.pages.comparison import Arm, Comparison, Voice, bands
from forklore.site.pages.page import Page, Pager
from forklore.site.pages.rows import FullCard
from forklore.site.view import Body, Branch, Card, Link, View
from forklore.support.packing import pack

_SPEAKER = re.compile(r'<p class="speaker">.*?</p>')
_ANCHOR = re.compile(r'(<[a-z]\w*(?: class="[^"]*")?) (?:id="|href="#)[^"]*"')
_TAG = re.compile("<[^>]*>")
_LEAD = 300  # characters

Chat = tuple[Card, str]  # with its finished HTML


def _forked(view: View) -> Iterator[tuple[Card, Card, int]]:
    """Each chat that names a turn, the chat that turn is in, and the turn's number."""
    chats = {entry.url: entry for entry in view.entries.values() if entry.kind == "chat"}
    for key, origin in view.origins.items():
        url, _, turn = origin.url.partition("#turn-")
        if turn and url in chats and view.entries[key].kind == "chat":
            yield view.entries[key], chats[url], int(turn)


def fork_address(chat: Card) -> str:
    return below(chat.url, "fork")


def offshoots(view: View) -> dict[str, list[Link]]:
    """For both chats of a fork, by url: the other one's title and the page that compares them."""
    found = defaultdict(list)
    for chat, origin, _ in _forked(view):
        found[chat.url].append(Link(origin.title, fork_address(chat)))
        found[origin.url].append(Link(chat.title, fork_address(chat)))
    return found


def pages(view: View) -> Iterator[Page]:
    for chat, origin, number in _forked(view):
        theirs, ours = ((each, view.texts[each.key].body.__html__()) for each in (origin, chat))
        context = {
            "source": Link(origin.title, origin.url),
            "fork": compared(theirs, ours, number),
            "earlier": None,
            "pager": Pager(1, None, None),
            "count": 2,
            "backlinks": view.backlinks.get(fork_address(chat), ()),
        }
        title = f"{view.words['side_by_side']} | {chat.title}"
        yield Page(fork_address(chat), "fork.html", title, context, key=chat.key)


def compared(origin: Chat, chat: Chat, number: int) -> Comparison:
    """They share the first `number` turns. Whoever opens the origin is the one who prompts."""
    asker = "".join(_SPEAKER.findall(origin[1])[:1])
    theirs, ours = _turns(*origin, asker), _turns(*chat, asker)
    # The fork may have been saved with the shared past in it, or without. If with, the chats show
    # where they part, and that is earlier if the author counted a turn that is private or cut.
    pairs = zip(theirs[:number], ours, strict=False)
    alike = len(list(takewhile(lambda pair: pair[0].words == pair[1].words, pairs)))
    if alike >= min(number, 2):
        number, ours = alike, ours[alike:]
    shared = theirs[:number]
    sides = zip((1, 2), "AB", (origin[0], chat[0]), strict=True)
    arms = [Arm(Branch("", label, tone, card.url, card.title)) for tone, label, card in sides]
    return Comparison([turn.card for turn in shared], arms, bands([theirs[number:], ours]))


def _turns(chat: Card, whole: str, asker: str) -> list[Voice]:
    """Anchors are left to the chat's own page, and sides go by who asks in both chats."""
    found = []
    for number, html in enumerate(turns_in(whole), 1):
        # One whole paragraph or none: cut or joined, words could spell a hidden term.
        first = unescape(_TAG.sub("", _SPEAKER.sub("", html).partition("</p>")[0])).strip()
        excerpt = first if len(first) <= _LEAD and "\n" not in first else ""
        url = f"{chat.url}#turn-{number}"
        entry = Card(chat.key, "chat", chat.title, url, excerpt=excerpt, lang=chat.lang)
        spoken = html.partition(">")[2]
        prompt = spoken.startswith(asker)
        spoken = f'<section class="turn {"first" if prompt else "other"}">{spoken}'
        body = Body(pack(_ANCHOR.sub(r"\1", spoken)))
        found.append(Voice(FullCard(entry, body), opening(html), prompt))
    return found
