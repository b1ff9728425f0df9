"""The HTML of what an entry quotes. It reads in order without a style sheet, as in a feed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

from forklore.site.addresses import href
from forklore.site.pages.comparison import Comparison
from forklore.site.pages.rows import FullCard, Row
from forklore.site.view import Branch, Card, Link


def link_to(link: Link, classes: str = "") -> str:
    styled = classes and f' class="{classes}"'
    return f'<a href="{href(link.url)}"{styled}>{escape(link.title)}</a>'


def figure(html: str, facts: Iterable[str], classes: str = "quote") -> str:
    items = "".join(f"<li>{fact}</li>" for fact in facts if fact)
    caption = items and f'<figcaption><ul class="meta">{items}</ul></figcaption>'
    return f'<figure class="{classes}">{html}{caption}</figure>'


def byline(entry: Card, url: str) -> list[str]:
    when = f"{entry.time:%Y-%m-%d %H:%M}"[: 16 if entry.timed else 10] if entry.time else ""
    source = entry.session.title if entry.id and entry.session else entry.title
    facts = (entry.author.title if entry.author else "", entry.instance, entry.model, when)
    return [link_to(Link(source, url)), *map(escape, facts)]


def chip(branch: Branch) -> str:
    return link_to(Link(branch.title, branch.url), f"chip t{branch.tone}")


@dataclass
class RecordWriter:
    """Writes the records of one quotation, and gives a date only where it changes."""

    words: Mapping[str, str]
    day: str = ""

    def records(self, cards: Iterable[FullCard]) -> str:
        return "".join(map(self._record, cards))

    def timeline(self, rows: Iterable[Row]) -> str:
        return "".join(
            f'<div class="row"><div class="lanes">{row.rail.__html__()}</div>{html}</div>'
            for row in rows
            if (html := self._row(row))
        )

    def comparison(self, fork: Comparison) -> str:
        branches = [arm.branch for arm in fork.arms]
        parts = []
        for before in (card.entry for card in fork.past[-1:] if card.entry.excerpt):
            lang, words = escape(before.lang), escape(before.excerpt)
            parts.append(f'<p class="parting" lang="{lang}">{words}</p>')
        heads = (f'<p class="t{b.tone}">{link_to(Link(b.title, b.url))} </p>' for b in branches)
        parts.append(f'<div class="band heads">{"".join(heads)}</div>')
        for band in fork.bands:
            cells = "".join(map(self._cell, branches, band.cells))
            rubric = band.likeness and f'<p class="rubric">{self._word(band.likeness)}</p>'
            kind = "matched" if band.likeness else "apart"
            parts.append(f'<div class="{kind}">{rubric}<div class="band">{cells}</div></div>')
        for arm in fork.arms:
            parts += [_line("gap", chip(arm.branch), self.onward(arm.more))] if arm.more else []
        return "".join(parts)

    def onward(self, url: str, word: str = "goes_on") -> str:
        return link_to(Link(f"{self.words[word]} →", url), "onward")

    def _word(self, name: str) -> str:
        return escape(self.words[name])

    def _row(self, row: Row) -> str:
        if row.record:
            return self._record(row.record)
        if row.fork:
            side_by_side = self.onward(row.fork.url, "side_by_side")
            return _line("fork", self._word("forks_into"), *map(chip, row.fork.arms), side_by_side)
        assert row.gap
        if row.gap.earlier:
            return _line("gap", link_to(Link(f"↑ {self.words['earlier']}", row.gap.earlier)))
        self.day = row.gap.day or self.day
        return _line("gap", row.gap.day and f"<b>{row.gap.day}</b>", escape(row.gap.pause))

    def _cell(self, branch: Branch, cards: tuple[FullCard, ...]) -> str:
        if not cards:
            return '<div class="cell vacant"></div>'
        html = f'<p class="whose"><b>{escape(branch.title)}</b></p>'
        for card in cards:
            html += self._record(card)
            html += _line("fork", self.onward(card.fork, "forks_again")) if card.fork else ""
        return f'<div class="cell t{branch.tone}">{html}</div>'

    def _record(self, card: FullCard) -> str:
        entry, lang = card.entry, escape(card.entry.lang)
        facts = [self._when(entry) if entry.id else "", chip(card.branch) if card.branch else ""]
        facts += [f"{self._word('letter_to')} {chip(card.to)}"] if card.to else []
        text = card.body.__html__() if card.body else ""
        if card.body is None:
            facts.insert(0, self._word(entry.kind))
            title, words = link_to(Link(entry.title, entry.url)), escape(entry.excerpt)
            text = f'<div class="inset"><p>{title}</p><p>{words}</p></div>'
        elif entry.kind == "ping":
            return f'<div class="said ping">{_line("", *facts, self._word("ping"))}</div>'
        elif entry.id:
            name = entry.author.title if entry.author else ""
            facts += [name and f"<b>{escape(name)}</b>", escape(entry.instance)] * card.named
            facts += [escape(entry.model)] * card.modelled
        said = f'{_line("", *facts)}<blockquote lang="{lang}">{text}</blockquote>'
        return f'<div class="said{" human" * entry.human}{" letter" * bool(card.to)}">{said}</div>'

    def _when(self, entry: Card) -> str:
        when = f"{entry.time:%H:%M}" if entry.time else self.words["undated"]
        if entry.day and entry.day != self.day:
            self.day, when = entry.day, f"{entry.day} {when}"
        return link_to(Link(when, entry.url))


def _line(kind: str, *facts: str) -> str:
    html = " ".join(f"<span>{fact}</span>" for fact in facts if fact)
    return html and f'<p class="{f"meta {kind}".strip()}">{html}</p>'
