"""Filling the holes in Prose: links, images, quotations and interface text.

A target that this site does not hold is missing. Whether it exists elsewhere is not known here.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from posixpath import basename

from forklore.markup.prose import HOLE, NEUTRAL, SCOPE, WORD, Ref
from forklore.markup.slices import part_of
from forklore.problems import Problem, warning
from forklore.site.addresses import diagram_address, href
from forklore.site.assemble import players, quotes
from forklore.site.assemble.anchors import anchor, title_at
from forklore.site.assemble.stories import Stories, Story, remedy_for
from forklore.site.assemble.targets import Targets
from forklore.site.member import Member, SiteSetup
from forklore.site.view import Body, Card, Link, Subject
from forklore.support import limits
from forklore.support.packing import pack

_HOLE = re.compile(f"{HOLE}(/?)(\\d+){HOLE}")
_WORD = re.compile(f"{WORD}(\\w+){WORD}")
_MISSING = f'<span class="missing">{NEUTRAL}</span>'
_Ends = tuple[str, str]  # what goes before and after the author's own link text


@dataclass
class Filling:
    """One body being filled, with all that it quotes."""

    problems: list[Problem] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)  # the keys or timelines that it links to
    quoting: list[tuple[str, str]] = field(default_factory=list)  # keys, each with an anchor
    quotes: int = 0
    told: list[str] = field(default_factory=list)  # the keys in the timelines that it quotes

    def warn(self, member: Member, ref: Ref, code: str, cause: str, remedy: str) -> None:
        self.problems.append(warning(member.written.source, ref.line, code, cause, remedy))


@dataclass(frozen=True)
class Filler:
    setup: SiteSetup
    targets: Targets
    members: Mapping[str, Member]
    columns: Mapping[str, Sequence[Subject | None]]  # an article's subjects, by its key
    stories: Stories

    def body(self, member: Member, scope: str, filling: Filling) -> Body:
        prose = member.shown.prose
        if not prose.refs and WORD.encode() not in prose.html.utf8:
            return Body(prose.html, escape(scope))
        html = self._fill(member, "", scope and scope + ".", filling)
        return Body(pack(html, tight=member.kind == "turn"))

    def excerpt(self, member: Member) -> str:
        """It was made before links were resolved, and has a neutral mark for each [[key]]."""
        shown, source = member.shown, member.written.source
        text, *rest = shown.excerpt.split(NEUTRAL)
        refs = [ref for ref in shown.prose.refs if ref.in_lead] if rest else []
        if not refs or shown.summary or len(refs) < len(rest) or NEUTRAL in shown.prose.html.text:
            return shown.excerpt
        for ref, after in zip(refs, rest, strict=False):
            if ref.target.startswith("#"):
                part = self._part(member, member, ref, Filling())
                text += NEUTRAL if part is None else title_at(shown, part)
            elif found := self.targets.entry(ref.target, source):
                text += self._words(member, ref, found, "")
            else:
                story = self.stories.find(ref.target, source)
                text += story.link.title if story else NEUTRAL
            text += after
        return self.setup.hide_text(text)

    def cover(self, member: Member, filling: Filling) -> str:
        """The address of its image for social cards, on this site or on another."""
        for ref in member.shown.prose.refs[-1:]:
            if ref.kind not in ("cover", "default_cover"):
                break
            if ref.target.startswith(("https://", "http://")):
                return ref.target
            if players.is_image(address := self._file(member, ref)):
                return address
            if not self._is_refused(member, ref):
                cause = f"The image `{ref.target[:80]}` for social cards is not in the journal."
                filling.warn(member, ref, "image", cause, "Add it, or its folder as a source.")
        return ""

    def _fill(self, member: Member, part: str, scope: str, filling: Filling) -> str:
        """`part` is the anchor of a section or a block, if only that is wanted."""
        prose, words = member.shown.prose, self.setup.words
        html = part_of(prose.html.text, part) if part else prose.html.text
        html = _WORD.sub(lambda word: escape(words[word[1]]), html).replace(SCOPE, escape(scope))
        ends = cache(lambda n: self._resolve(member, prose.refs[int(n)], scope, filling))
        filling.quoting.append((member.key, part))
        html = _HOLE.sub(lambda hole: ends(hole[2])[bool(hole[1])], html)
        filling.quoting.pop()
        return html

    def _resolve(self, member: Member, ref: Ref, scope: str, filling: Filling) -> _Ends:
        wiki, source = ref.wiki, member.written.source
        if ref.kind in ("subject", "tone"):
            return self._of_column(member, ref), ""
        if ref.kind == "diagram":
            address = diagram_address(ref.target)
            return f'<a href="{href(address)}">{players.element(ref, address)}</a>', ""
        if ref.kind == "tag":
            tag = self.targets.page(f"tag:{ref.target}", "", False)
            return (f'<a href="{href(tag.url)}" class="tag">', "</a>") if tag else ("", "")
        if ref.target.startswith("#"):
            return self._on_its_page(member, ref, scope, filling)
        if entry := self.targets.entry(ref.target, source, wiki):
            return self._to_entry(member, ref, entry, scope, filling)
        if address := self._file(member, ref):
            shown = players.element(ref, address) if ref.kind in ("image", "embed") else ""
            return (shown, "") if shown else _link(ref, Link(basename(address), address))
        if story := self.stories.find(ref.target, source):
            return self._to_story(member, ref, story, scope, filling)
        if wiki and (spot := self.stories.records.spot(ref.target)) and spot.exact:
            return self._to_entry(member, ref, self.stories.entries[spot.key], scope, filling)
        if page := self.targets.page(ref.target, source, wiki):
            if ref.target.partition("#")[2]:
                _dead_fragment(member, ref, filling)
            return _link(ref, page)
        if not self._is_refused(member, ref):
            cause = f"The link to `{ref.target[:80]}` leads to nothing that this site holds."
            remedy = "Publish the target, mend the link, or leave it as plain text."
            remedy = remedy_for(ref.target) or self.setup.hint(ref, source) or remedy
            filling.warn(member, ref, "link", cause, remedy)
        return self._unlinked(ref)

    def _of_column(self, member: Member, ref: Ref) -> str:
        subject = next(iter(self.columns.get(member.key, ())[int(ref.target) :]), None)
        if ref.kind == "tone":
            return f" t{subject.tone}" if subject else ""
        if subject:
            return quotes.link_to(Link(subject.title, subject.url))
        return _MISSING if member.written.compare else ""

    def _to_story(
        self, member: Member, ref: Ref, story: Story, scope: str, filling: Filling
    ) -> _Ends:
        if len(filling.quoting) == 1:
            filling.targets.append(story.mention)
        if ref.kind != "embed" or not self._may_quote(member, ref, (ref.target, ""), filling):
            start, end = _link(ref, story.link)
            return start.replace(">", f' class="toned t{story.tone}">', bool(story.tone)), end

        def fill(key: str) -> str:
            filling.told.append(key)
            return self._fill(self.members[key], "", f"{scope}r{len(filling.told)}.", filling)

        filling.quotes += 1
        filling.quoting.append((ref.target, ""))
        html = story.quote(fill)
        filling.quoting.pop()
        return html, ""

    def _on_its_page(self, member: Member, ref: Ref, scope: str, filling: Filling) -> _Ends:
        part = self._part(member, member, ref, filling)
        if part is None:
            return self._unlinked(ref)
        entry = self.targets.card(member.key)
        if ref.kind == "embed" and self._may_quote(member, ref, (member.key, part), filling):
            return self._quote(member, entry, part, scope, filling), ""
        title = title_at(member.shown, part)
        if entry and filling.quoting[-1][1]:  # the quoted part may not hold the place
            return _link(ref, Link(title, _url(entry, part)))
        return _link(ref, Link(title, ""), "#" + escape(part and scope + part.partition("..")[0]))

    def _to_entry(
        self, member: Member, ref: Ref, entry: Card, scope: str, filling: Filling
    ) -> _Ends:
        """An embed of a part that is not there quotes nothing: its author chose only that part."""
        if len(filling.quoting) == 1:
            filling.targets.append(entry.key)
        target = self.members[entry.key]
        part = self._part(member, target, ref, filling)
        quoted = ref.kind == "embed" and part is not None
        if quoted and self._may_quote(member, ref, (entry.key, part or ""), filling):
            return self._quote(target, entry, part or "", scope, filling), ""
        return _link(ref, Link(self._words(member, ref, entry, part or ""), _url(entry, part)))

    def _words(self, member: Member, ref: Ref, entry: Card, part: str) -> str:
        """For a link that has none of its own. An alias was chosen to fit its sentence."""
        target, name = self.members[entry.key], ref.target.partition("#")[0].strip()
        aliased = name.casefold() in map(str.casefold, target.written.aliases) and "/" not in name
        words = self.setup.hide_text(name) if aliased else entry.title
        if not part:
            return words
        folder = self.setup.settings.sources.folder_of(member.written.source)
        heading = title_at(target.shown, part)
        if folder and folder.dialect == "obsidian" and heading != target.shown.title:
            return self.setup.hide_text(f"{words} › {heading}")
        return words

    def _unlinked(self, ref: Ref) -> _Ends:
        missing = f'<span class="missing">{escape(self.setup.stand_in(ref.target))}</span>'
        return ("" if ref.kind == "link" else escape(ref.text) or missing), ""

    def _part(self, member: Member, target: Member, ref: Ref, filling: Filling) -> str | None:
        fragment = ref.target.partition("#")[2].strip()
        if not fragment or f"/{target.written.name}".endswith("/" + ref.target):  # a key with a #
            return ""
        if (part := anchor(target.shown, fragment, self.setup.hide_text)) is None:
            _dead_fragment(member, ref, filling)
        return part

    def _file(self, member: Member, ref: Ref) -> str:
        files, names = self.setup.files, self.setup.locate(ref, member.written.source)
        return next((files[name] for name in names if name in files), "")

    def _is_refused(self, member: Member, ref: Ref) -> bool:
        return not self.setup.refused.isdisjoint(self.setup.locate(ref, member.written.source))

    def _may_quote(self, member: Member, ref: Ref, part: tuple[str, str], filling: Filling) -> bool:
        if part in filling.quoting:
            cause = "This embed would quote itself"
        elif len(filling.quoting) > limits.EMBED_DEPTH:
            cause = f"Embeds are nested past the limit of {limits.EMBED_DEPTH}"
        elif filling.quotes >= limits.EMBEDS:
            cause = f"The page is past the limit of {limits.EMBEDS} embeds"
        elif len(filling.told) >= limits.QUOTED_RECORDS:
            cause = f"The page is past the limit of {limits.QUOTED_RECORDS:,} quoted records"
        else:
            return True
        cause += ", so it is shown as a link."
        filling.warn(member, ref, "limit", cause, "Write a link instead.")
        return False

    def _quote(
        self, member: Member, entry: Card | None, part: str, scope: str, filling: Filling
    ) -> str:
        """There is no `entry` in the preview of one that the site does not hold yet."""
        filling.quotes += 1
        body = self._fill(member, part, f"{scope}q{filling.quotes}.", filling)
        lang = escape(entry.lang if entry else member.shown.lang)
        quoted = f'<blockquote lang="{lang}">{body}</blockquote>'
        return quotes.figure(quoted, quotes.byline(entry, _url(entry, part)) if entry else ())


def _url(entry: Card, part: str | None) -> str:
    return f"{entry.url}#{part.partition('..')[0]}" if part and not entry.id else entry.url


def _link(ref: Ref, link: Link, to: str = "") -> _Ends:
    to = to or href(link.url)
    if ref.kind == "link":
        title = f' title="{escape(ref.title)}"' if ref.title else ""
        return f'<a href="{to}"{title}>', "</a>"
    return f'<a href="{to}">{escape(ref.text or link.title)}</a>', ""


def _dead_fragment(member: Member, ref: Ref, filling: Filling) -> None:
    cause = f"`{ref.target[:80]}` names no heading, block or turns that this site's page has."
    filling.warn(member, ref, "fragment", cause, "Mend what follows the #, or remove it.")
