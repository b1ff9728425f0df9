"""Rendered Markdown, with holes for all that depends on the rest of the site."""

from typing import Literal

from forklore.support.packing import Compact, Packed

# Journal text holds no control characters, so these cannot be forged.
HOLE = "\0"  # \0 3 \0 opens refs[3], and \0 /3 \0 closes it
SCOPE = "\x02"  # makes ids unique where several bodies share a page
WORD = "\x03"  # \3 name \3 is a piece of interface text
PRIVATE_BOX = "\ufdd5"  # starts the name of a box that shows the owner what is left out
# What a bare link to a missing or private entry reads as.
NEUTRAL = "[…]"
BY_NAME = "entry:"  # starts a target that is to be looked up as one in [[ ]] is
BLOCK = "b."  # starts the id of a block that its author has named


class Ref(Compact, frozen=True):
    """A link's two ends, a bare [[key]], an embed, an image, a column's name or colour, a #tag,
    or a diagram. A `cover` is the image for social cards, and has no hole, nor a default one."""

    kind: Literal[
        "link",
        "bare",
        "embed",
        "image",
        "subject",
        "tone",
        "tag",
        "diagram",
        "cover",
        "default_cover",
    ]
    target: str
    line: int  # in the text that was parsed, from 0; in a Rendition, the line of the file
    text: str = ""
    title: str = ""
    wiki: bool = False  # written in [[ ]], so a key before it is a path
    size: tuple[int, int] = (0, 0)  # in pixels, where it is given
    in_lead: bool = False
    svg: str = ""

    @property
    def may_be_a_file(self) -> bool:
        return self.kind not in ("subject", "tone", "tag", "diagram")


class Drawing(Compact, frozen=True):
    code: str  # MathML or SVG
    wording: str
    size: tuple[int, int] = (0, 0)


class Heading(Compact, frozen=True):
    level: int
    id: str
    title: str


class Prose(Compact, frozen=True):
    html: Packed
    refs: tuple[Ref, ...]
    headings: tuple[Heading, ...]
    title: str  # the first heading, if it can be the whole text's
    lead: str  # the first few hundred characters; a Rendition keeps only what it makes of them
    characters: int
    minutes: int
    lang: str
    tags: tuple[str, ...] = ()  # those in the text


class Route(Compact, frozen=True):
    """The addresses of an entry that its key does not give."""

    address: str = ""
    masked: bool = False  # redaction has changed it, so its author did not choose it
    redirects: tuple[str, ...] = ()


class Rendition(Compact, frozen=True):
    """Every piece of an entry's text in the form that one site shows."""

    name: str
    slug: str
    session: str
    id: str
    title: str
    summary: str
    excerpt: str
    author: str
    instance: str
    model: str
    tags: tuple[str, ...]
    lang: str
    prose: Prose
    categories: tuple[str, ...] = ()
    series: tuple[str, ...] = ()
    route: Route | None = None


class Remark(Compact, frozen=True):
    """Something the parser could not show as written. A `grave` one loses text."""

    line: int
    grave: bool
    code: str
    cause: str
    remedy: str
