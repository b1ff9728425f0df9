"""Who is writing, and their words made fit for a file."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from forklore.support.textfile import COLOUR_CODE, printable

_LINE_END = re.compile("\r\n|[\r\v\f\x85]")
_BARE = re.compile(r"(?!null$)\w(?:[\w .+-]|:(?=\d))*")


@dataclass(frozen=True)
class Writer:
    author: str = ""
    instance: str = ""
    model: str = ""


def storable(text: str) -> str:
    """`text` as the readers will see it. One NUL would make a whole file unreadable to them."""
    return printable(_LINE_END.sub("\n", COLOUR_CODE.sub("", text))).lstrip("\ufeff").rstrip()


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def front_matter(fields: Mapping[str, str | tuple[str, ...]]) -> str:
    """The fields that have a value, each on one line, so that no value can add a key."""
    given = ((key, value) for key, value in fields.items() if one_line("".join(value)))
    lines = [f"{key}: {_scalar(v) if isinstance(v, str) else _list(v)}\n" for key, v in given]
    return f"---\n{''.join(lines)}---\n" if lines else ""


def _scalar(value: str) -> str:
    value = one_line(value)
    return value if _BARE.fullmatch(value) else json.dumps(value, ensure_ascii=False)


def _list(values: tuple[str, ...]) -> str:
    return json.dumps([one_line(value) for value in values], ensure_ascii=False)
