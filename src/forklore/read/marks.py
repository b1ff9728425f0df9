"""The visibility table: what front matter says about publishing. Nothing here is guessed."""

import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from forklore.model import Mark
from forklore.problems import Problem, error, warning
from forklore.support.yamltext import FALSE, TRUE, Node

WORDS = {"public": Mark.PUBLIC, "公開": Mark.PUBLIC}
WORDS |= {"private": Mark.PRIVATE, "非公開": Mark.PRIVATE}
_OPENS = dict.fromkeys(TRUE, Mark.PUBLIC) | dict.fromkeys(FALSE, Mark.PRIVATE)
_CLOSES = dict.fromkeys(TRUE, Mark.PRIVATE) | dict.fromkeys(FALSE, Mark.NONE)
# Any other value of these keys is an error.
_STRICT = {"visibility": WORDS, "public": _OPENS, "publish": _OPENS}
_STRICT |= {"private": _CLOSES, "draft": _CLOSES}
# These keys have other uses, so any other value is no mark.
_LOOSE = {
    "published": dict.fromkeys([*FALSE, "off", "0"], Mark.PRIVATE),
    "status": dict.fromkeys(["draft", "private", "非公開", "下書き"], Mark.PRIVATE),
}
KEYS = frozenset(_STRICT | _LOOSE)
SURE_KEYS = KEYS - {"status"}  # that one has other uses
_LOOKALIKES = {"公開": "public", "非公開": "private", "下書き": "draft", "公開範囲": "visibility"}
_LOOKALIKES |= {"可視性": "visibility", "visible": "visibility", "privacy": "private"}
_MARK_VALUES = {*WORDS, *TRUE, *FALSE, "draft"}


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def read_mark(front: Node, file: str, problems: list[Problem]) -> tuple[Mark, str]:
    """The mark that holds, and the line of front matter that set it."""
    strongest, written = Mark.NONE, ""
    for mark, said in _marks(front, file, problems):
        if strongest | mark is not strongest:
            strongest, written = mark, said
    return strongest, written


def _marks(front: Node, file: str, problems: list[Problem]) -> Iterator[tuple[Mark, str]]:
    for key, node in front.pairs():
        name, value = folded(key.text), folded(node.text)
        said = f"{name}: {value}"
        if name in _STRICT and value not in _STRICT[name]:
            choices = "public or private" if name == "visibility" else "true or false"
            cause = f"`{said[:60].strip()}` is not a visibility mark, so the entry is withheld."
            problems.append(error(file, key.line, "mark", cause, f"Write {choices}."))
            yield Mark.BROKEN, said
        elif name in KEYS:
            yield (_STRICT.get(name) or _LOOSE[name]).get(value, Mark.NONE), said
        elif value in _MARK_VALUES and (meant := _near_miss(name, value)):
            cause = f"`{said}` looks like a misspelt mark, so the entry stays private."
            problems.append(warning(file, key.line, "near-mark", cause, f"Write `{meant}`."))
            yield Mark.PRIVATE, said
        elif node.shape == "mapping" and read_mark(node, file, [])[0] is Mark.PRIVATE:
            cause = f"A private mark is nested under `{name}`, so the entry stays private."
            remedy = "Move it to the top level, or remove it."
            problems.append(warning(file, key.line, "near-mark", cause, remedy))
            yield Mark.PRIVATE, f"a mark under {name}"


def mark_of(key: str, value: str) -> Mark:
    """What one well-spelt line would say."""
    name = folded(key)
    return (_STRICT.get(name) or _LOOSE.get(name, {})).get(folded(value), Mark.NONE)


@lru_cache(maxsize=1024)
def _near_miss(name: str, value: str) -> str | None:
    keys = KEYS if value in _LOOSE["status"] else SURE_KEYS  # `stats: true` is no mark
    close = get_close_matches(name, sorted(keys), n=1, cutoff=0.76)
    return _LOOKALIKES.get(name) or next(iter(close), None)
