"""Liquid tags and Hugo's shortcodes. None is run: the common ones become the Markdown that they
stand for, line for line, and the rest stay as typed and are reported."""

import re
from html import escape
from urllib.parse import quote

from forklore.markup.code import Place, places
from forklore.markup.prose import BY_NAME, Remark

_ROOT = r"\{\{-? *site\.(?:base)?url *-?\}\}"
_TAG = re.compile(
    rf"(?P<root>(?:{_ROOT})+/?)?(?:\{{%-?(?P<liquid>[^\n]{{1,500}}?)-?%\}}"
    r"|\{\{[<%](?P<shortcode>(?:.|\n(?!\n)){1,1000}?)[>%]\}\})"
    rf"|(?P<bare_root>(?:{_ROOT})+/?)|\{{\{{-?(?P<value>[^{{}}\n]{{1,500}}?)-?\}}\}}"
    r"|<%[-*_]? *(?P<templater>tp\.)[^\n]{0,500}?%>"
    r"|(?P<contents>^[*-] [^\n]{0,60}\n\{:toc\})|(?P<attributes>\{: ?[.\w][^{}\n]{0,200}\})"
    r"|^\{: ?#(?P<anchor>[A-Za-z][A-Za-z\d-]{2,59}) ?\}$|^@\[\w{1,20}\]\((?P<card>https?://\S+)\)$",
    re.MULTILINE,
)
_SIGNS = ("{%", "{{", "<%", "{:", "@[")
_ENTRY = re.compile(r"""(?:post_url|ref|relref) +(?:path=)?["`]?([^"`]+)["`]?""")
_FILE = re.compile(
    r"""link +(\S+)|["']([^"']+)["'] *\| *(?:(?:relative|absolute)_url|prepend:.*)"""
)
_CODE = re.compile(r"highlight +\"?([\w+#-]+).*|endhighlight|/ ?highlight")
_IN_A_TARGET = re.compile(r"""(?:\]\( *|\]: *|(?:href|src)=["'])\Z""")
_HIDING = re.compile(r"hid|none|priv|secret|draft", re.IGNORECASE)


def expanded(text: str, dialect: str) -> tuple[str, list[Remark]]:
    """Without the dialect only links to entries are made, so that no file is newly published."""
    if not any(sign in text for sign in _SIGNS):
        return text, []
    tags = list(_TAG.finditer(text))
    parts: list[str] = []
    at, raw, code = 0, False, False
    remarks: dict[str, Remark] = {}
    for tag, place in zip(tags, places(text, [each.start() for each in tags]), strict=True):
        said = " ".join((tag["liquid"] or tag["shortcode"] or tag["value"] or "").split())
        its = "hugo" if tag["shortcode"] else "jekyll"
        own = dialect == its
        new: str | None = tag[0]
        if said in ("raw", "endraw"):
            raw, new = said == "raw", "" if own or place is Place.TEXT else new
        elif own and said.startswith("/*"):
            new = re.sub(r"(?<=^...)/\*|\*/(?=...$)", "", tag[0])
        elif raw:
            pass
        elif own and (place is Place.TEXT or code) and (found := _CODE.fullmatch(said)):
            code, new = bool(found[1]), "````" + (found[1] or "")
        elif place is Place.TEXT and not code:
            new = _meaning(tag, said, own)
        if new is None:
            name = re.split(r"[ |]", said.lstrip("/"))[0][:40] or tag[0][:40]
            cause = f"The template tag `{name}` is not run, and is shown as typed."
            remedy = "Write what it stands for, or put it in backticks."
            if not own and (_CODE.fullmatch(said) or _meaning(tag, said, own=True) is not None):
                remedy = f"Give its folder `dialect: {its}` in site/site.yaml."
            line = text.count("\n", 0, tag.start())
            if not name.startswith(("end", "els")):
                remarks.setdefault(name, Remark(line, False, "template-tag", cause, remedy))
        else:
            parts += (text[at : tag.start()], new, "\n" * (tag[0].count("\n") - new.count("\n")))
            at = tag.end()
    return "".join(parts) + text[at:], list(remarks.values())


def _meaning(tag: re.Match[str], said: str, own: bool) -> str | None:
    """None for a tag that is not known."""
    in_a_target = _IN_A_TARGET.search(tag.string, max(0, tag.start() - 10), tag.start())
    if not tag["value"] and (found := _ENTRY.fullmatch(said)):
        name = found[1].strip()
        return quote(BY_NAME * (name[0] != "#") + name, "/#:") if in_a_target else f"[[{name}]]"
    if tag["card"]:  # Zenn's
        return f"<{tag['card']}>"
    if tag["anchor"]:
        return f"^{tag['anchor']}" if own else tag[0]
    if not own:
        is_text = tag["attributes"] or tag["contents"] or tag["value"]
        return tag[0] if is_text and not said.startswith(("site.", "page.")) else None
    if found := _FILE.fullmatch(said):
        return quote("/" + (found[1] or found[2]).lstrip("/"), "/#%")
    if tag["shortcode"] and said.startswith("figure "):
        given = {k: escape(v) for k, v in re.findall(r'(\w+)="([^"]*)"', said)}
        image = f'<img src="{given.get("src", "")}" alt="{given.get("alt", "")}">'
        caption = " ".join(given[key] for key in ("title", "caption", "attr") if key in given)
        return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"
    if tag["contents"] or (tag["attributes"] and not _HIDING.search(tag[0])):
        return ""
    return "/" if tag["bare_root"] else None
