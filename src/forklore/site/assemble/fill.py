"""Filling the holes in Prose: links, images, quotations and interface text.

A target that this site does not hold is missing. Whether it exists elsewhere is not known here.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from posixpath import basename

from forklore.markup.prose import HOLE, NEUTRAL, SCOPE, WORD, Prose, Ref
from forklore.problems import Problem, warning
from forklore.site.addresses import href
from forklore.site.assemble.targets import Targets, file_names
from forklore.site.member import Member, SiteSetup
from forklore.site.view import Body, Card, Link
from forklore.support import limits
from forklore.support.names import slugify
from forklore.support.packing import pack

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_HOLE = re.compile(f"{HOLE}(/?)(\\d+){HOLE}")
_WORD = re.compile(f"{WORD}(\\w+){WORD}")
_MISSING = f'<span class="missing">{NEUTRAL}</span>'


@dataclass
class Filling:
    """One body being filled, with all that it quotes."""

    problems: list[Problem] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)  # the keys that it links to
    quoting: list[str] = field(default_factory=list)
    quotes: int = 0


@dataclass(frozen=True)
class Filler:
    setup: SiteSetup
    targets: Targets
    members: Mapping[str, Member]
    columns: Mapping[str, Sequence[Link | None]]  # an article's subjects, by its key

    def body(self, member: Member, scope: str, filling: Filling) -> Body:
        prose = member.shown.prose
        if not prose.refs and WORD.encode() not in prose.html.utf8:
            return Body(prose.html, escape(scope))
        html = self._fill(member, prose, scope and scope + ".", filling)
        return Body(pack(html, tight=member.kind == "turn"))

    def _fill(self, member: Member, prose: Prose, scope: str, filling: Filling) -> str:
        words = self.setup.words
        html = _WORD.sub(lambda word: escape(words[word[1]]), prose.html.text)
        html = html.replace(SCOPE, escape(scope))
        filling.quoting.append(member.key)
        ends = [self._resolve(member, ref, scope, filling) for ref in prose.refs]
        filling.quoting.pop()
        return _HOLE.sub(lambda hole: ends[int(hole[2])][bool(hole[1])], html)

    def _resolve(self, member: Member, ref: Ref, scope: str, filling: Filling) -> tuple[str, str]:
        """What goes before and after the author's own link text."""
        if ref.kind == "subject":
            subject = next(iter(self.columns.get(member.key, ())[int(ref.target) :]), None)
            return (_anchor(subject) if subject else _MISSING if member.written.compare else ""), ""
        wiki, source = ref.wiki, member.written.source
        title = f' title="{escape(ref.title)}"' if ref.title else ""
        if ref.target.startswith("#") and ref.kind == "link":
            if fragment := self._fragment(member, ref.target):
                return f'<a href="#{escape(scope + fragment)}"{title}>', "</a>"
        elif entry := self.targets.entry(ref.target, source, wiki):
            if len(filling.quoting) == 1:
                filling.targets.append(entry.key)
            if ref.kind == "embed" and self._may_quote(member, ref, entry, filling):
                return self._quote(entry, scope, filling), ""
            fragment = "" if entry.id else self._fragment(self.members[entry.key], ref.target)
            return _link(ref, Link(entry.title, entry.url + (fragment and "#" + fragment)), title)
        elif address := self._file(ref, source, wiki):
            if ref.kind in ("image", "embed") and address.lower().endswith(_IMAGES):
                alt = escape(ref.text)
                return f'<img src="{href(address)}" alt="{alt}"{title} loading="lazy">', ""
            return _link(ref, Link(basename(address), address), title)
        elif page := self.targets.page(ref.target, wiki):
            return _link(ref, page, title)
        cause = f"The link to `{ref.target[:80]}` leads to nothing that this site holds."
        remedy = "Publish the target, mend the link, or leave it as plain text."
        if self.setup.refused.isdisjoint(file_names(ref.target, source, wiki)):
            filling.problems.append(_warning(member, ref, "link", cause, remedy))
        return ("" if ref.kind == "link" else escape(ref.text) or _MISSING), ""

    def _file(self, ref: Ref, source: str, wiki: bool) -> str | None:
        files = self.setup.files
        return next((files[n] for n in file_names(ref.target, source, wiki) if n in files), None)

    def _fragment(self, member: Member, target: str) -> str:
        """The id that the target's #fragment names, taken from the page and not from the link."""
        wanted = slugify(self.setup.hide_text(target.partition("#")[2]).replace("█", "x"))
        return wanted if f'id="{SCOPE}{wanted}"'.encode() in member.shown.prose.html.utf8 else ""

    def _may_quote(self, member: Member, ref: Ref, entry: Card, filling: Filling) -> bool:
        if entry.key in filling.quoting:
            cause = "This embed would quote itself"
        elif len(filling.quoting) > limits.EMBED_DEPTH:
            cause = f"Embeds are nested past the limit of {limits.EMBED_DEPTH}"
        elif filling.quotes >= limits.EMBEDS:
            cause = f"The page is past the limit of {limits.EMBEDS} embeds"
        else:
            return True
        cause += ", so it is shown as a link."
        filling.problems.append(_warning(member, ref, "limit", cause, "Write a link instead."))
        return False

    def _quote(self, entry: Card, scope: str, filling: Filling) -> str:
        filling.quotes += 1
        member = self.members[entry.key]
        body = self._fill(member, member.shown.prose, f"{scope}q{filling.quotes}.", filling)
        when = f"{entry.time:%Y-%m-%d %H:%M}"[: 16 if entry.timed else 10] if entry.time else ""
        source = entry.session.title if entry.id and entry.session else entry.title
        parts = [entry.author and entry.author.title, entry.instance, entry.model, when]
        byline = "".join(f"<li>{escape(part)}</li>" for part in parts if part)
        return (
            f'<figure class="quote"><blockquote lang="{escape(entry.lang)}">{body}</blockquote>'
            f'<figcaption><ul class="meta"><li>{_anchor(Link(source, entry.url))}</li>{byline}</ul>'
            "</figcaption></figure>"
        )


def _anchor(link: Link) -> str:
    return f'<a href="{href(link.url)}">{escape(link.title)}</a>'


def _link(ref: Ref, link: Link, title: str) -> tuple[str, str]:
    if ref.kind == "link":
        return f'<a href="{href(link.url)}"{title}>', "</a>"
    return _anchor(Link(ref.text or link.title, link.url)), ""


def _warning(member: Member, ref: Ref, code: str, cause: str, remedy: str) -> Problem:
    return warning(member.written.source, ref.line, code, cause, remedy)
