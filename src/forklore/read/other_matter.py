"""Front matter that is not YAML: Hugo's TOML and JSON, and Logseq's `key:: value`."""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time

from forklore.problems import Refusal, error
from forklore.support import limits
from forklore.support.yamltext import Node

_TOML = re.compile(r"\s*\+{3}[^\S\n]*\n(.*?)^\+{3}[^\S\n]*$\n?", re.DOTALL | re.MULTILINE)
_TOML_PAIR = re.compile(r"""^[ \t]*["']?[\w.-]+["']?[ \t]*=""", re.MULTILINE)
_JSON = re.compile(r'\s*\{\s*"(?:.*\}[^\S\n]*$|(?s:.*?)(?:^\}|\Z))\n?', re.MULTILINE)
_LOADERS: dict[str, Callable[[str], object]] = {"TOML": tomllib.loads, "JSON": json.loads}
_PROPERTY = r"(?:- |  )?(\w[\w.-]{0,60})::(?:[ \t]+(.*))?$"
_PROPERTIES = re.compile(rf"\n*(?:{_PROPERTY}\n?)+", re.MULTILINE)


@dataclass(frozen=True)
class Matter:
    front: Node
    end: int  # where the body starts


def other_matter(text: str, file: str, dialect: str) -> Matter | None:
    """Raises a Refusal for TOML or JSON that cannot be read."""
    head = text[: limits.FRONT_MATTER_CHARACTERS]
    if (found := _TOML.match(head)) and _TOML_PAIR.search(found[1]):
        line = head.count("\n", 0, found.start(1)) + 1
        return Matter(_front("TOML", found[1], file, line), found.end())
    if dialect == "hugo" and (found := _JSON.match(head)):
        return Matter(_front("JSON", found[0], file, 1), found.end())
    if head.lstrip().startswith("+++") and _TOML_PAIR.match(head.lstrip().partition("\n")[2]):
        cause = "The TOML front matter never closes, and shows as text."
        raise Refusal(error(file, 1, "front-matter", cause, "End it with a +++ line."))
    if found := _PROPERTIES.match(head):
        front = Node("mapping", 1)
        for pair in re.finditer(f"(?m)^{_PROPERTY}", found[0]):
            line, value = found[0].count("\n", 0, pair.start()) + 1, (pair[2] or "").strip()
            value = re.sub(r"#?\[\[(.*?)\]\]", r"\1", value)
            front.items += (Node("text", line, pair[1]), Node("text", line, value))
        return Matter(front, found.end())
    return None


def _front(syntax: str, block: str, file: str, first_line: int) -> Node:
    def node(value: object, line: int, depth: int) -> Node:
        if depth > limits.YAML_DEPTH:
            raise RecursionError
        if isinstance(value, list):
            return Node("list", line, items=[node(item, line, depth + 1) for item in value])
        if value is None:
            return Node("text", line)
        if not isinstance(value, dict):
            text = value.isoformat() if isinstance(value, date | time) else str(value)
            return Node(
                "text", line, text.lower() if isinstance(value, bool) else text, quoted=bool(text)
            )
        found = Node("mapping", line)
        for key, inner in value.items():
            at = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", block)
            own = first_line + block.count("\n", 0, at.start()) if at else line
            found.items += (Node("text", own, key), node(inner, own, depth + 1))
        return found

    try:
        return node(_LOADERS[syntax](block), first_line, 0)
    except RecursionError:
        cause = f"The {syntax} is nested past the limit of {limits.YAML_DEPTH} levels."
        raise Refusal(error(file, first_line, "limit", cause, "Flatten it.")) from None
    except ValueError as failure:
        at = re.search(r"line (\d+)", str(failure))
        cause = f"This is not valid {syntax}, so the front matter shows as text."
        pair = 'key = "value"' if syntax == "TOML" else '"key": "value"'
        remedy = f"Write `{pair}`, with each key once."
        line = first_line + (int(at[1]) - 1 if at else 0)
        raise Refusal(error(file, line, "front-matter", cause, remedy)) from None
