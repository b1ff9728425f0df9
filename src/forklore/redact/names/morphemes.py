"""Sudachi's dictionary, and what names need of it. It is opened when it is first used."""

from functools import cache
from typing import Any, NamedTuple

from forklore.redact.names.words import listed

PERSONAL = ("surname", "given", "person")


class Morpheme(NamedTuple):
    text: str
    start: int
    end: int
    role: str  # surname, given, person, place, proper, unknown, noun, affix, or empty


@cache
def dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small")


def morphemes(sentence: str) -> list[Morpheme]:
    words: list[Morpheme] = []
    tokenizer = dictionary().tokenizer()  # cheap to make, and threads cannot share one
    for each in tokenizer.tokenize(sentence):
        word = Morpheme(each.surface(), each.begin(), each.end(), _role(each))
        # The small dictionary splits such titles as 部長, whose halves look like a given name.
        if words and word.text and (both := words[-1].text + word.text) in listed("roles"):
            word = Morpheme(both, words.pop().start, word.end, "noun")
        words.append(word)
    return words


def roles_of(word: str) -> set[str]:
    """All that the dictionary has for this spelling. It knows some in Latin letters too."""
    return {_role(each) for each in dictionary().lookup(word)}


def _role(morpheme: Any) -> str:
    kind, sort, proper, part = morpheme.part_of_speech()[:4]
    if proper == "人名":
        return {"姓": "surname", "名": "given"}.get(part, "person")
    if sort == "固有名詞":
        return "place" if proper == "地名" else "proper"
    if kind == "名詞" and sort != "数詞":
        return "unknown" if morpheme.is_oov() else "noun"
    return "affix" if kind in ("接尾辞", "接頭辞") or sort == "数詞" else ""
