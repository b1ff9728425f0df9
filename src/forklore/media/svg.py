"""SVG: a new document is built from the elements and attributes known to be harmless.

py-svg-hush 0.3 is no substitute. It drops HTML labels and rewrites outside addresses without a
word, where this must refuse. It keeps titles, descriptions, data attributes, CSS comments and the
EXIF of embedded images, so a second pass over the tree would still be needed.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

import forklore.media.image as image
from forklore.media.unsafe import Unsafe, within

Element = etree._Element

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_HREFS = ("href", f"{{{_XLINK}}}href")
_ELEMENTS = re.compile(
    """svg|g|a|defs|symbol|use|switch|view|style|image|path|rect|circle|ellipse|line|polyline
    |polygon|text|tspan|textPath|marker|pattern|clipPath|mask|(linear|radial)Gradient|stop|filter
    |fe[A-Z][A-Za-z]+|animate(Transform|Motion)?|set|mpath""",
    re.VERBOSE,
)
_UNSEEN = ("", "script", "metadata", "title", "desc")
_LABELLING = re.compile(r"class|data-(?:visibility|name)|\{.*\}label")  # the last names a layer
_LABEL = re.compile(r"[^%％<＜]{1,30}")  # any other comment is a note, and is simply dropped
_ATTRIBUTES = re.compile(
    """id|class|style|lang|role|aria-label|version|type|media|viewBox|preserveAspectRatio
    |[xyzdr]|[xy][12]|[cdfr][xy]|fr|width|height|points|pathLength|transform(-origin)?|rotate
    |(fill|stroke|font|text|marker|clip|color|stop|flood|mask)(-[a-z]+)*|opacity|display|visibility
    |overflow|direction|unicode-bidi|writing-mode|(letter|word)-spacing|(dominant|alignment)-baseline
    |baseline-shift|(shape|image)-rendering|paint-order|vector-effect|lighting-color|filter|offset
    |textLength|lengthAdjust|startOffset|method|spacing|side|path|orient|ref[XY]|spreadMethod
    |marker(Width|Height)|(gradient|pattern)Transform|required(Features|Extensions)|systemLanguage
    |(gradient|pattern|patternContent|marker|mask|maskContent|clipPath|filter|primitive)Units
    |in2?|result|mode|operator|k[1-4]|values|stdDeviation|edgeMode|radius|scale|order|divisor|bias
    |kernel(Matrix|UnitLength)|target[XY]|preserveAlpha|[xy]ChannelSelector|tableValues|slope
    |intercept|amplitude|exponent|baseFrequency|numOctaves|seed|stitchTiles|surfaceScale|azimuth
    |elevation|(diffuse|specular)Constant|specularExponent|pointsAt[XYZ]|limitingConeAngle
    |attribute(Name|Type)|begin|end|dur|from|to|by|repeat(Count|Dur)|restart|calcMode|additive
    |accumulate|key(Times|Splines|Points)""",
    re.VERBOSE,
)
_GEOMETRY = re.compile(r"d|points|viewBox|[cdfr]?[xy][12]?|r|width|height|transform|\w+Transform")
_NUMBERS = re.compile(
    r"(?:matrix|translate|scale|rotate|skew[XY]|p[xt]|[-+.,()%\d\sACEHLMQSTVZacehlmqstvz])*+"
)
_URL = re.compile(r"""url\(\s*+(?:"([^"]*+)"|'([^']*+)'|([^()"']*+))\s*+\)""", re.IGNORECASE)
_DATA = re.compile(r"data:([^,\s]{0,100}),(.*)", re.IGNORECASE | re.DOTALL)
_CSS_UNWANTED = re.compile(
    r"""/\*.*?(?:\*/|\Z)|@font-face[^}]*+\}?|@(?:import|namespace)(?:"[^"]*+"|'[^']*+'|\([^()]*+\)|[^;])*+;?""",
    re.IGNORECASE | re.DOTALL,
)
_CSS_FETCH = re.compile(r"(?:url|src|image|image-set|expression)\(|@import|javascript:", re.I)
_EXTERNAL = "The SVG uses another file or address. Embed what it needs, or attach a PNG."
_LOST = (
    "The SVG has HTML labels or other content that cannot be kept. "
    "Export it with plain SVG text, or attach a PNG."
)


def clean(data: bytes) -> bytes:
    source = _parse(data)
    css = "".join(_text(style) for style in source.iter("{*}style"))
    root = etree.Element(f"{{{_SVG}}}svg", nsmap={None: _SVG, "xlink": _XLINK})
    _copy(source, root, selected=set(re.findall(r"\[(data-[\w-]+)", css)))
    return etree.tostring(root, encoding="utf-8")


def texts(data: bytes) -> Iterator[str]:
    root = _parse(data)
    labels = list(root.iter("{*}text", "{*}foreignObject"))
    # A span may start in mid-word or on a new line, and a name may run on into the next label.
    yield "\n".join(_text(label) for label in labels)
    yield "\n".join(" ".join(label.itertext()) for label in labels if len(label))
    yield root.getroottree().docinfo.system_url or ""
    for node in (*root.itersiblings(preceding=True), *root.iter(), *root.itersiblings()):
        if _name(node) == "style":
            yield from _value_texts(_text(node))
        elif not _in_text(node):
            yield node.text or ""
        yield node.tail or ""
        if isinstance(node.tag, str):
            for name, value in node.items():
                if not (_GEOMETRY.fullmatch(name) and _NUMBERS.fullmatch(value)):
                    yield from _value_texts(value)


def wording(data: bytes) -> Iterator[str]:
    """The text in the order of the markup, and then in brackets whatever labels a part of it."""
    root = _parse(data)
    yield from _wording(root)
    for node in (*root.itersiblings(preceding=True), *root.iter(etree.Element, etree.Comment)):
        if isinstance(node.tag, str):
            labels = [value for key, value in node.items() if _LABELLING.fullmatch(key)]
        else:
            labels = [node.text or ""]
        yield from (f"\n({label.strip()})" for label in labels if _LABEL.fullmatch(label))


def _wording(node: Element) -> Iterator[str]:
    name = _name(node)
    if name in ("style", *_UNSEEN):
        return
    if not _ELEMENTS.fullmatch(name):
        yield f"<{name}>{_text(node)}</{name}>" if _text(node).strip() else ""
        return
    # A span with a place of its own starts a line.
    edge = "" if name == "a" or (name == "tspan" and not {"y", "dy"} & {*node.keys()}) else "\n"
    yield edge + node.get("aria-label", "") + _outlined(node) + (node.text or "")
    for href in filter(None, map(node.get, _HREFS)):
        if name != "a" and _is_xml(payload := _embedded(href) or b""):
            yield from wording(payload)
    for child in node:
        yield from _wording(child)
        yield child.tail or ""
    yield edge


def _outlined(node: Element) -> str:
    """Matplotlib draws labels as outlines. Only a comment says what they read."""
    if not re.fullmatch(r"text_\d+", node.get("id", "")):
        return ""
    return " ".join((comment.text or "").strip() for comment in node.iterchildren(etree.Comment))


def _parse(data: bytes) -> Element:
    within("SVG_BYTES", len(data))
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    root = etree.fromstring(data.lstrip(), parser)
    dtd = root.getroottree().docinfo.internalDTD
    if (dtd is not None and dtd.entities()) or next(root.iter(etree.Entity), None) is not None:
        raise Unsafe("The SVG uses XML entities. Export it as plain SVG.")
    if _name(root) != "svg":
        raise ValueError("not an SVG")
    return root


def _name(node: Element) -> str:
    """Empty for comments and the like. Handwritten files often leave out the namespace."""
    name = node.tag.removeprefix(f"{{{_SVG}}}") if isinstance(node.tag, str) else ""
    return "" if name.startswith("{") else name


def _text(node: Element) -> str:
    return str(node.xpath("string()"))


def _in_text(node: Element) -> bool:
    return _name(node) in ("text", "tspan", "textPath") or (
        _name(node) == "a" and next(node.iterancestors("{*}text"), None) is not None
    )


def _copy(source: Element, target: Element, selected: set[str]) -> None:
    name, in_text = _name(source), _in_text(source)
    for key, value in source.items():
        if key in _HREFS:
            if name != "a":
                target.set(key, _reference(value, may_embed=name in ("image", "feImage")))
        elif _ATTRIBUTES.fullmatch(key) or key in (f"{_XML}space", f"{_XML}lang", *selected):
            target.set(key, value if key == "aria-label" else _css(value))
    if name == "style":
        target.text = _css(_text(source))
        return
    if in_text:
        target.text = source.text
    if label := _outlined(source):
        target.set("aria-label", label)  # kept to be scanned
    last = None
    for child in source:
        if _is_kept(child):
            last = etree.SubElement(target, f"{{{_SVG}}}{_name(child)}")
            _copy(child, last, selected)
        if in_text and child.tail:
            if last is None:
                target.text = (target.text or "") + child.tail
            else:
                last.tail = (last.tail or "") + child.tail


def _is_kept(node: Element) -> bool:
    name = _name(node)
    if _ELEMENTS.fullmatch(name):
        # An animation can set an attribute that would not be let through directly.
        return bool(_ATTRIBUTES.fullmatch(node.get("attributeName", "x")))
    if name in _UNSEEN:
        return False
    words = "".join(_text(node).split())
    if not words and next(node.iter("{*}img", "{*}svg", "{*}image"), None) is None:
        return False
    # draw.io follows each HTML label with a stand-in, but cuts long ones short.
    parent, stand_in = node.getparent(), node.getnext()
    if parent is None or _name(parent) != "switch" or stand_in is None:
        raise Unsafe(_LOST)
    if _name(stand_in) != "image" and (not words or "".join(_text(stand_in).split()) != words):
        raise Unsafe(_LOST)
    return False


def _reference(target: str, may_embed: bool = True) -> str:
    target = target.strip()
    if target.startswith("#"):
        return target
    payload = _embedded(target)
    if payload is None or not may_embed:
        raise Unsafe(_EXTERNAL)
    if _is_xml(payload):
        return f"data:image/svg+xml;base64,{b64encode(clean(payload)).decode()}"
    payload = image.clean(payload)
    kind = {b"\x89": "png", b"\xff": "jpeg", b"G": "gif", b"R": "webp"}[payload[:1]]
    return f"data:image/{kind};base64,{b64encode(payload).decode()}"


def _embedded(target: str) -> bytes | None:
    if not (found := _DATA.match(target.strip())):
        return None
    payload = unquote_to_bytes(found[2])
    return b64decode(payload + b"==") if found[1].lower().endswith(";base64") else payload


def _is_xml(payload: bytes) -> bool:
    return payload.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def _css(css: str) -> str:
    def checked(url: re.Match[str]) -> str:
        target = _reference("".join(url.groups("")))
        if not re.fullmatch(r"[\w#%+,./:;=-]+", target):
            raise Unsafe(_EXTERNAL)
        return f"url({target})"

    css = _URL.sub(checked, _CSS_UNWANTED.sub(" ", css))
    if _CSS_FETCH.search(_unescape(_URL.sub(" ", css))):
        raise Unsafe(_EXTERNAL)
    return css


def _unescape(css: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return escape[2] or chr(min(int(escape[1], 16), 0x10FFFF))

    return re.sub(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", character, css, flags=re.DOTALL)


def _value_texts(value: str) -> Iterator[str]:
    for target in ["".join(groups) for groups in _URL.findall(value)] or [value]:
        if (payload := _embedded(target)) is None:
            continue
        # Base64 is noise to a scanner: read the file that it holds instead.
        value = value.replace(target, "")
        if _is_xml(payload):
            yield from texts(payload)
        elif target.strip().lower().startswith("data:image/"):
            yield from image.texts(payload)
        else:
            yield from image.binary_texts(payload)
    yield from (value, unquote(value), _unescape(value))
