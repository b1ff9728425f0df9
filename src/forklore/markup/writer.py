"""Tokens to HTML, with holes where links go."""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from html import escape
from urllib.parse import quote, unquote

from markdown_it.token import Token

from forklore.markup import annotations, boxes, hashtags, maths, plain, posterior
from forklore.markup.colouring import highlight
from forklore.markup.prose import BLOCK, HOLE, PRIVATE_BOX, SCOPE, WORD, Heading, Ref
from forklore.support.names import slugify

_EXTERNAL = re.compile(r"https?://|//[^/]|mailto:|tel:", re.IGNORECASE)
_SIZE = re.compile(r"\| ?(\d{1,4})(?:x(\d{1,4}))?$")
_SHOWN_ATTRIBUTES = ("class", "start", "title", "open", "colspan", "rowspan")
_FIXED = {
    "table_open": '<div class="scroll" tabindex="0"><table>',
    "table_close": "</table></div>\n",
    "footnote_block_open": '<ol class="footnotes">',
    "footnote_block_close": "</ol>\n",
    "footnote_close": "</li>\n",
}


def bare(text: str) -> str:
    return annotations.ANY.sub("", text) if _annotated(text) else text


def _annotated(text: str) -> bool:
    return "\ufdd2" in text or "\ufdd5" in text or "\ufdd6" in text


def _escaped(text: str) -> str:
    return annotations.to_html(escape(text)) if _annotated(text) else escape(text, False)


def _word(name: str) -> str:
    return WORD + name + WORD


def _attributes(token: Token, *names: str) -> str:
    return "".join(f' {n}="{escape(str(token.attrs[n]))}"' for n in names if n in token.attrs)


class HtmlWriter:
    """A method named for a token's type writes it. Any other token is a plain tag."""

    def __init__(self, breaks: bool, scrub: Callable[[str], str], demote: bool) -> None:
        self.breaks, self.scrub, self.demote = breaks, scrub, demote
        self.out: list[str] = []
        self.refs: list[Ref] = []
        self.headings: list[Heading] = []
        self.prose: list[str] = []
        self.other: list[str] = []
        self.code = 0
        self.line = 0
        self.paragraph_end = ""
        self.ids: dict[str, int] = {}
        self.link_ends: list[str] = []
        self.tags: list[str] = []
        self.in_lead = False
        self.turns = 0  # how many the writer is in: speech keeps its line breaks
        self.folds = 0  # how many folded callouts the writer is in, which a lead must not give away

    def blocks(self, tokens: Sequence[Token]) -> None:
        for n, token in enumerate(tokens):
            self.line = token.map[0] if token.map else self.line
            if token.type != "inline":
                self.folds += token.nesting * (token.tag == "details" and token.block)
                if token.type not in ("heading_open", "heading_close", "paragraph_open"):
                    self.out.append(self.write(token))
                continue
            opener = tokens[n - 1]
            if opener.type == "alert_title_open":
                self.out.append(_word(token.content.lower()))
                continue
            text = plain.inline_text(token.children)
            self.in_lead = opener.type == "paragraph_open" and not self.folds
            if (
                self.in_lead
                and "#" in text
                and any(c.type == "hashtag" for c in token.children or ())
            ):
                text = hashtags.TRAILING.sub("", text)
            (self.prose if self.in_lead else self.other).append(text)
            if opener.type == "heading_open":
                self.heading(opener, token, bare(text))
            elif opener.type == "paragraph_open":
                self.paragraph(opener, token)
            else:
                self.out += map(self.write, token.children or ())

    def write(self, token: Token) -> str:
        return self.named(token, self.tag(token)) if token.meta else self.tag(token)

    def named(self, token: Token, html: str) -> str:
        """With the id that the author gave the block, if no other has it."""
        id_ = "anchor" in token.meta and BLOCK + self.slug(self.scrub(token.meta["anchor"]))
        if not id_ or id_ in self.ids or not html.startswith("<"):
            return html
        self.ids[id_] = 1
        return html.replace(">", f' id="{SCOPE}{id_}">', 1)

    def slug(self, text: str) -> str:
        hidden = self.scrub(slugify(text.replace("█", "x")))
        return slugify(hidden.replace("█", "x")) or "section"

    def tag(self, token: Token) -> str:
        if method := _METHODS.get(token.type):
            return method(self, token)
        if token.type in _FIXED or not token.tag:
            return _FIXED.get(token.type, "")
        if token.nesting < 0:
            return f"</{token.tag}>\n" if token.block else f"</{token.tag}>"
        attributes = _attributes(token, *_SHOWN_ATTRIBUTES) if token.attrs else ""
        if align := str(token.attrs.get("style", "")).partition(":")[2]:
            attributes = f' class="{align}"'
        return f"<{token.tag}{attributes}>"

    def paragraph(self, opener: Token, inline: Token) -> None:
        children = inline.children or ()
        quotes = any(child.type == "embed" for child in children)  # a <p> cannot hold a figure
        start, end = ('<div class="p">', "</div>\n") if quotes else ("<p>", "</p>\n")
        start, self.paragraph_end = ("", "") if opener.hidden else (start, end)
        self.out += (self.named(opener, start), *map(self.write, children))

    def heading(self, opener: Token, inline: Token, text: str) -> None:
        level = min(6, int(opener.tag[1]) + self.demote)
        id_ = self.slug(self.scrub(opener.meta["anchor"]) if "anchor" in opener.meta else text)
        self.ids[id_] = count = self.ids.get(id_, 0) + 1
        id_ += f"--{count}" * (count > 1)
        self.headings.append(Heading(level, id_, text))
        self.out += (f'<h{level} id="{SCOPE}{id_}">', *map(self.write, inline.children or ()))
        own = SCOPE + id_
        self.out.append(
            f'<a class="anchor" href="#{own}" aria-labelledby="{own}"></a></h{level}>\n'
        )

    def hole(self, ref: Ref) -> str:
        self.refs.append(ref)
        return f"{HOLE}{len(self.refs) - 1}{HOLE}"

    def on_paragraph_close(self, token: Token) -> str:
        return self.paragraph_end

    def on_text(self, token: Token) -> str:
        return _escaped(token.content)

    def on_code_inline(self, token: Token) -> str:
        return f"<code>{_escaped(token.content)}</code>"

    def on_softbreak(self, token: Token) -> str:
        self.line += 1
        return "<br>\n" if self.breaks or self.turns else "" if "joins" in token.meta else "\n"

    def on_hashtag(self, token: Token) -> str:
        """One that redaction has touched is only text."""
        tag = bare(token.content)[1:]
        if not hashtags.TAG.fullmatch(bare(token.content)) or self.scrub(tag) != tag:
            return _escaped(token.content)
        self.tags.append(tag)
        start = self.hole(Ref("tag", tag, self.line))
        return start + _escaped(token.content) + _closing(start)

    def on_maths(self, token: Token) -> str:
        if drawing := token.meta.get("drawing"):
            return str(drawing.code)
        return f"<code>{_escaped(maths.as_typed(token.content, token.markup))}</code>"

    def on_maths_block(self, token: Token) -> str:
        self.code += len(token.content)
        tag = 'div class="scroll maths"' if "drawing" in token.meta else "pre"
        return f'<{tag} tabindex="0">{self.on_maths(token)}</{tag[:3]}>\n'

    def on_layout_open(self, token: Token) -> str:
        return _FIXED.get(f"{token.tag}_open") or (
            f"<{token.tag}{_attributes(token, *_SHOWN_ATTRIBUTES)}>"
        )

    def on_layout_close(self, token: Token) -> str:
        return _FIXED.get(f"{token.tag}_close", f"</{token.tag}>")

    def on_fence(self, token: Token) -> str:
        drawing = token.meta.get("drawing")
        if drawing and drawing.code.startswith("<math"):
            return self.on_maths_block(token)
        self.code += len(token.content)
        if drawing:
            name, svg = sha256(drawing.code.encode()).hexdigest()[:16], drawing.code
            ref = Ref("diagram", name, self.line, drawing.wording, size=drawing.size, svg=svg)
            return f'<div class="diagram">{self.hole(ref)}</div>\n'
        if posterior.is_posterior(token):
            rows = "".join(
                f"<div><dt>{_word(name) if name in posterior.FIELDS else escape(name)}</dt>"
                f"<dd>{_escaped(value)}</dd></div>"
                for name, value in posterior.fields(token.content)
            )
            return f'<dl class="posterior">{rows}</dl>\n'
        language = token.info.lower().replace(":", " ").split()[:1]
        if language and not _annotated(token.content):
            code = highlight(token.content, language[0])
        else:
            code = _escaped(token.content)
        html = f'<pre tabindex="0"><code>{code}</code></pre>'
        if name := escape(str(token.attrs.get("title", ""))):
            html = f'<figure class="code"><figcaption>{name}</figcaption>{html}</figure>'
        return html + "\n"

    on_code_block = on_fence

    def on_link_open(self, token: Token) -> str:
        url = str(token.attrs.get("href", "")).strip()
        if token.meta.get("dropped") or self.link_ends:
            start, end = "", ""
        elif _EXTERNAL.match(url):
            title = _attributes(token, "title")
            start, end = f'<a href="{_url(url)}"{title} rel="noreferrer">', "</a>"
        else:
            target = token.meta.get("target") or unquote(url)
            title = str(token.attrs.get("title", ""))
            start = self.hole(Ref("link", target, self.line, "", title, "target" in token.meta))
            end = _closing(start)
        self.link_ends.append(end)
        return start

    def on_link_close(self, token: Token) -> str:
        return self.link_ends.pop() if self.link_ends else ""

    def on_image(self, token: Token) -> str:
        url, alt = str(token.attrs["src"]).strip(), bare(plain.inline_text(token.children))
        alt, size = _sized(alt)
        if token.meta.get("dropped") or (_EXTERNAL.match(url) and self.link_ends):
            return escape(alt)
        if _EXTERNAL.match(url):  # a link, since no request may leave the site
            text = escape(alt) or _word("image" if token.tag == "img" else "embedded")
            return f'<a class="remote" href="{_url(url)}" rel="noreferrer">{text}</a>'
        title = str(token.attrs.get("title", ""))
        size = size if any(size) else token.meta.get("size", size)
        return self.hole(Ref("image", unquote(url)[:1000], self.line, alt, title, size=size))

    def on_bare(self, token: Token) -> str:
        target = token.meta["target"]
        return self.hole(Ref("bare", target, self.line, wiki=True, in_lead=self.in_lead))

    def on_embed(self, token: Token) -> str:
        alt, size = _sized(f"|{token.attrs['alt']}")
        target = token.meta["target"]
        return self.hole(Ref("embed", target, self.line, alt[1:], wiki=True, size=size))

    def on_list_item_open(self, token: Token) -> str:
        if "checked" not in token.meta:
            return "<li>"
        state, label = (" checked", "done") if token.meta["checked"] else ("", "not_done")
        return (
            f'<li class="task"><input type="checkbox" disabled{state} aria-label="{_word(label)}"> '
        )

    def on_box_open(self, token: Token) -> str:
        if token.info.startswith(PRIVATE_BOX):
            label = _word(token.info.removeprefix(PRIVATE_BOX) or "private_passage")
            return f'<div class="withheld" data-label="{label}">'
        return f'<div class="{token.info if token.info in boxes.STYLED else "box"}">'

    def on_part_open(self, token: Token) -> str:
        number = token.meta["number"]
        tone = self.hole(Ref("tone", str(number), self.line)) if token.info == "compare" else ""
        start = f'<div class="part{tone}">'
        if token.info == "feeling":
            label = _word("later" if number else "felt")
        elif tone and not token.meta["headed"]:
            label = self.hole(Ref("subject", str(number), self.line))
        else:
            return start
        return f'{start}<p class="label">{label}</p>'

    def on_turn_open(self, token: Token) -> str:
        self.turns += 1
        id_ = f' id="{SCOPE}turn-{token.meta["number"]}"' if token.tag == "section" else ""
        return f'<{token.tag} class="turn {token.info}"{id_}>'

    def on_turn_close(self, token: Token) -> str:
        self.turns -= 1
        return f"</{token.tag}>\n"

    def on_footnote_ref(self, token: Token) -> str:
        n, repeat = token.meta["id"] + 1, token.meta.get("subId")
        own = "" if repeat else f' id="{SCOPE}fn.{n}.ref"'
        return f'<sup><a href="#{SCOPE}fn.{n}"{own}>[{n}]</a></sup>'

    def on_footnote_open(self, token: Token) -> str:
        return f'<li id="{SCOPE}fn.{token.meta["id"] + 1}">'

    def on_footnote_anchor(self, token: Token) -> str:
        back = f'href="#{SCOPE}fn.{token.meta["id"] + 1}.ref" aria-label="{_word("back")}"'
        return "" if token.meta["subId"] else f'<a class="back" {back}>↩︎</a>'


def _closing(hole: str) -> str:
    return HOLE + "/" + hole[1:]


def _sized(alt: str) -> tuple[str, tuple[int, int]]:
    """`the sky|120` or `the sky|120x80`."""
    found = _SIZE.search(alt)
    return (alt[: found.start()], (int(found[1]), int(found[2] or 0))) if found else (alt, (0, 0))


def _url(url: str) -> str:
    return escape(quote(url, safe="%/:=&?~#+!$,;'@()*[]"))


_METHODS: dict[str, Callable[[HtmlWriter, Token], str]] = {
    name.removeprefix("on_"): method
    for name, method in vars(HtmlWriter).items()
    if name.startswith("on_")
}
