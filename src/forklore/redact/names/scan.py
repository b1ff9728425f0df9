"""All the mentions in one text. The result rests on that text alone."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from forklore.redact.names import english, japanese
from forklore.redact.names.identifiers import identifiers
from forklore.redact.names.mention import FAINT, JAPANESE, LIKELY, POSSIBLE, SURE, Mention
from forklore.redact.names.parts import is_apart, parts_of, places_of

_FENCE = re.compile(r"^[ \t>]{0,12}(`{3,}|~{3,})([^\n]*)", re.MULTILINE)
_SPAN = re.compile(r"`[^`\n]{1,300}`")
# Words in these are no prose: an address, a tag's attributes, or the target of a link.
_ADDRESS = re.compile(r"https?://[!-~]+|(?<![\w.+-])[\w.+-]{1,64}@[A-Za-z0-9-]+\.[A-Za-z0-9.-]+")


def mentions(text: str) -> list[Mention]:
    """In order, none overlapping."""
    found = list(identifiers(text))
    taken = _marked(text, ((mention.offset, mention.end) for mention in found))
    for address in _ADDRESS.finditer(text):
        taken[address.start() : address.end()] = b"\1" * len(address[0])
    code = _marked(text, _code(text))
    people = list(japanese.people(text)) if JAPANESE.search(text) else []
    for person in (*people, *english.people(text)):
        if any(taken[person.offset : person.end]):
            continue
        if code[person.offset] and person.strength < SURE:
            # Code is full of odd words, but a pasted mail or commit has real names.
            if person.strength < POSSIBLE:
                continue
            person = replace(person, strength=person.strength - 1)
        found.append(person)
        taken[person.offset : person.end] = b"\1" * len(person.text)
    # Someone who has been named in full is then called by a part, which may be a plain word.
    full = (mention for mention in found if mention.strength >= LIKELY)
    parts = frozenset(part for each in full if each.parts for part in parts_of(each.text))
    for start, end in places_of(parts, text):
        if not any(taken[start:end]) and is_apart(text, start, end):
            found.append(Mention(text[start:end], "person", start, FAINT))
    return sorted(found, key=lambda mention: mention.offset)


def _marked(text: str, spans: Iterable[tuple[int, int]]) -> bytearray:
    marks = bytearray(len(text))
    for start, end in spans:
        marks[start:end] = b"\1" * (end - start)
    return marks


def _code(text: str) -> Iterator[tuple[int, int]]:
    opening = None
    for fence in _FENCE.finditer(text):
        if not opening:
            opening = None if "`" in fence[2] else fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            yield opening.start(), fence.end()
            opening = None
    if opening:
        yield opening.start(), len(text)
    yield from (span.span() for span in _SPAN.finditer(text))
