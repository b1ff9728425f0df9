"""The questions that an agent has weighed, wherever it wrote them down."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from forklore.agent.statefiles import layer_of
from forklore.markup import posterior
from forklore.markup.parser import parse
from forklore.model import Entry

_NAMES = "|".join(name.replace("_", "[_ ]") for name in posterior.FIELDS)
_REOPENING = "reopen(?:ing)?[_ ](?:if|when|conditions?)|再開条件|再検討条件"
# Outside a fence, a field may be a list item or a heading, and its name may be in bold.
_PLAIN = re.compile(
    rf"[\s>]*(?:[-*+] +|\d+\. +|#+ +)?[*`]*({_NAMES}|{_REOPENING})[*`]*[ \t]*[:：](?:\*\*)?(.*)",
    re.IGNORECASE,
)
_ENDS_A_FIELD = re.compile(r"\s*(?:$|#+ |```|~~~|:::|---)|(?:[-*+] +)?\w+: ", re.ASCII)

_Field = tuple[int, str, str]  # its line in the text, name and value


@dataclass(frozen=True)
class Posterior:
    key: str
    file: str
    line: int
    question: str
    current_strongest: str
    reopen_condition: str


def posteriors(entry: Entry) -> list[Posterior]:
    """State of the posterior layer that has no fields gives an empty one, not to go unsaid."""
    text, of_the_layer = entry.text, layer_of(entry) == "posterior"
    if not of_the_layer and "posterior" not in text.lower():
        return []
    lines = text.split("\n")
    found: list[Posterior] = []
    for token in filter(posterior.is_posterior, parse(text, record=entry.is_record)[0]):
        start, end = token.map or (0, 0)
        found += _questions(entry, ((start, *field) for field in posterior.fields(token.content)))
        lines[start:end] = [""] * (end - start)
    if of_the_layer:
        found += _questions(entry, _plain_fields(lines))
        found = found or [_posterior(entry, 0, {})]
    return sorted(found, key=lambda each: each.line)


def _plain_fields(lines: list[str]) -> Iterator[_Field]:
    for number, line in enumerate(lines):
        if field := _PLAIN.match(line):
            value, end = [re.sub(r"^\s*[|>]-?\s*$", "", field[2])], number + 1
            while end < len(lines):
                if _PLAIN.match(lines[end]) or _ENDS_A_FIELD.match(lines[end]):
                    break
                value.append(lines[end])
                end += 1
            name = field[1].lower().replace(" ", "_")
            yield number, name if name in posterior.FIELDS else "reopen_condition", "\n".join(value)


def _questions(entry: Entry, fields: Iterable[_Field]) -> Iterator[Posterior]:
    """A field that comes again starts the next question."""
    start, values = 0, dict[str, str]()
    for line, name, value in fields:
        if name not in posterior.FIELDS:
            continue
        if name in values:
            yield _posterior(entry, start, values)
            values = {}
        start = start if values else line
        values[name] = " ".join(value.split())
    if values:
        yield _posterior(entry, start, values)


def _posterior(entry: Entry, line: int, values: dict[str, str]) -> Posterior:
    wanted = (
        values.get(name, "") for name in ("question", "current_strongest", "reopen_condition")
    )
    return Posterior(entry.key, entry.source, entry.text_line + line, *wanted)
