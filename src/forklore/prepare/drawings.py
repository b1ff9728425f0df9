"""Maths as MathML and Mermaid as SVG, from text that is already redacted.

Drawing can spell a term that its source does not, so the rules see each result too.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import unescape

from markdown_it.token import Token

from forklore import media
from forklore.markup import annotations
from forklore.markup.passages import scan
from forklore.markup.prose import Drawing, Remark
from forklore.redact.finder import Hit
from forklore.redact.rules import MASK
from forklore.support import limits

_STYLE = re.compile(r' style="([^"]*)"')
_LINKS = re.compile(r' id="[^"]*"|</?a\b[^>]*>')
_CLASSES = {"text-align: left": "left", "text-align: right": "right", "width: 50%": "side"}
_CLASSES |= {"padding-left: 0": "flush-left", "padding-right: 0": "flush-right"}
_ENVIRONMENT = re.compile(r"\\begin(\{[^{}]*\}).*?\\end\1", re.DOTALL)
# Mermaid's comments and settings, which are not drawn, and its arrow with two heads.
_ASIDE = re.compile(r"^[ \t]*%%.*|\}%%$|<-->", re.MULTILINE)
_VIEW = re.compile(rb'viewBox="\S+ \S+ (\d+)\S* (\d+)')
_LABEL = re.compile(r"<text\b.*?</text>", re.DOTALL)
_OPTIONS = '{"svg": {"pipeline": "resvg-safe"}}'  # labels as text, which an image can show


class _Undrawable(Exception):
    pass


def draw(tokens: list[Token], find: Callable[[str], list[Hit]]) -> list[Remark]:
    """Gives each token that can be drawn its `drawing`."""
    remarks = []
    for token, line in _drawable(tokens):
        mermaid = token.type == "fence" and _language(token) == "mermaid"
        if annotations.ANY.search(token.content):
            continue  # the owner is shown the marks in its source
        if scan(_ASIDE.sub("", token.content), sections=False)[0]:
            cause = "This drawing holds a private passage, so all of it is masked."
            remarks.append(Remark(line, False, "drawing", cause, "Take the passage out of it."))
            token.content = MASK
            continue
        try:
            if len(token.content) > limits.DRAWING_CHARACTERS:
                raise _Undrawable(f"it is over {limits.DRAWING_CHARACTERS:,} characters")
            display = token.meta.get("display", True)
            drawing = _diagram(token.content) if mermaid else _formula(token.content, display)
        except _Undrawable as why:
            cause = f"This {'diagram' if mermaid else 'formula'} is shown as typed: {why}."
            remarks.append(Remark(line, False, "drawing", cause, "Mend it, or show it as code."))
            continue
        seen = media.readable_text(drawing.code.encode(), ".svg") if mermaid else ""
        if find(f"{drawing.wording}\0{seen}"):
            cause = "Once drawn, this spells text that a rule hides, so it is masked."
            remarks.append(Remark(line, False, "drawing", cause, "Reword it, or allow that text."))
            token.content = MASK
        else:
            token.meta = token.meta | {"drawing": drawing}  # its unredacted twin shares the old one
    return remarks


def _drawable(tokens: list[Token]) -> Iterator[tuple[Token, int]]:
    for token in tokens:
        line = token.map[0] if token.map else 0
        if token.type == "maths_block" or _language(token) in ("math", "mermaid"):
            yield token, line
        for child in token.children or ():
            line += child.type == "softbreak"
            if child.type == "maths":
                yield child, line


def _language(token: Token) -> str:
    return token.info.strip().lower() if token.type == "fence" else ""


@lru_cache(maxsize=256)  # both sites show the same, one straight after the other
def _formula(tex: str, display: bool) -> Drawing:
    from math_core import LatexError, LatexToMathML  # late: most journals have no maths

    outer = _ENVIRONMENT.sub("", tex)
    if display and re.search(r"\\\\|\\tag", outer):  # TeX has lines and numbers only in these
        name = "equation" if "\\tag" in outer else "aligned" if "&" in outer else "gathered"
        tex = f"\\begin{{{name}}}{tex}\n\\end{{{name}}}"
    converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
    try:
        mathml = converter.convert_with_local_state(tex, displaystyle=display)
    except LatexError as failure:
        reason = str(failure).partition(": ")[2].rstrip(".").replace('"', "`")
        raise _Undrawable(reason[:1].lower() + reason[1:100]) from None
    # The pages' security policy allows no style attribute.
    mathml = _STYLE.sub(_as_classes, _LINKS.sub("", mathml)).replace("&ApplyFunction;", "\u2061")
    return Drawing(mathml, _wording(mathml))


def _as_classes(style: re.Match[str]) -> str:
    names = [_CLASSES[rule] for rule in style[1].split(";") if rule in _CLASSES]
    return f' class="{" ".join(names)}"' if names else ""


@lru_cache(maxsize=16)
def _diagram(source: str) -> Drawing:
    try:
        import merman
    except (ImportError, OSError):
        raise _Undrawable("the `merman` library is not available on this system") from None
    try:
        svg = media.clean(merman.Merman().render_svg(source, _OPTIONS).encode(), ".svg")
    except (merman.MermanError, media.Unsafe):
        raise _Undrawable("it is not Mermaid that Forklore can draw") from None
    labels = (_wording(label, " ") for label in _LABEL.findall(svg.decode()))
    wording = ", ".join(dict.fromkeys(filter(None, labels)))
    size = _VIEW.search(svg)
    return Drawing(svg.decode(), wording, (int(size[1]), int(size[2])) if size else (0, 0))


def _wording(markup: str, between: str = "") -> str:
    return " ".join(unescape(re.sub("<[^>]*>", between, markup)).split())
