"""YAML with every value kept as text, with its line, and with repeated keys kept in sight."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

import yaml

from forklore.problems import Problem, Refusal, error, nearest
from forklore.support import limits

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
TRUE = frozenset({"true", "yes"})
FALSE = frozenset({"false", "no"})


@dataclass(slots=True)
class Node:
    """A scalar, a list, or a mapping whose `items` are key, value, key, value."""

    shape: Literal["text", "list", "mapping"]
    line: int
    text: str = ""
    items: list["Node"] = field(default_factory=list)
    quoted: bool = False
    size: int = 1
    end: tuple[int, int] = (0, 0)  # the line and column just past a scalar
    labelled: bool = False  # YAML took a leading !word or &word off the scalar

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        return zip(self.items[::2], self.items[1::2], strict=True)

    @property
    def empty(self) -> bool:
        return self.shape == "text" and not self.quoted and self.text in ("", "~", "null")


def parse(text: str, file: str, first_line: int = 1) -> Node:
    """One document. Built from events, so that depth and aliases are bounded as they arrive."""
    top = Node("list", first_line)
    stack: list[tuple[Node, str | None]] = [(top, None)]
    anchors: dict[str | None, Node] = {}
    repeated = 0

    def refuse(line: int, code: str, cause: str, remedy: str) -> Refusal:
        return Refusal(error(file, line, code, cause, remedy))

    try:
        for event in yaml.parse(text, Loader=_LOADER):
            line = first_line + (event.start_mark.line if event.start_mark else 0)
            if isinstance(event, yaml.ScalarEvent):
                node = anchors[event.anchor] = Node(
                    "text", line, event.value, [], bool(event.style)
                )
                if event.end_mark:
                    node.end = (first_line + event.end_mark.line, event.end_mark.column)
                node.labelled = bool(event.anchor or (event.tag or "").startswith("!"))
            elif isinstance(event, yaml.CollectionStartEvent):
                mapping = isinstance(event, yaml.MappingStartEvent)
                stack.append((Node("mapping" if mapping else "list", line), event.anchor))
                if len(stack) > limits.YAML_DEPTH:
                    cause = f"The YAML is nested past the limit of {limits.YAML_DEPTH} levels."
                    raise refuse(line, "limit", cause, "Flatten it.")
                continue
            elif isinstance(event, yaml.CollectionEndEvent):
                node, anchor = stack.pop()
                anchors[anchor] = node
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    cause = "A value starts with *, which YAML reads as an alias."
                    raise refuse(line, "yaml", cause, "Put the value in quotes.")
                node = anchors[event.anchor]
                repeated += node.size
                if repeated > limits.YAML_ALIAS_VALUES:
                    cause = f"YAML aliases expand past the limit of {limits.YAML_ALIAS_VALUES:,}."
                    raise refuse(line, "limit", cause, "Write the values out.")
            else:
                continue
            stack[-1][0].items.append(node)
            stack[-1][0].size += node.size
    except yaml.YAMLError as failure:
        mark = getattr(failure, "context_mark", None)
        if "scanning" not in (getattr(failure, "context", None) or ""):
            mark = getattr(failure, "problem_mark", None)
        reason = getattr(failure, "problem", None) or "it holds a control character"
        if "nesting depth" in reason:  # PyYAML's own limit, which it can reach by looking ahead
            reason = f"it is nested past the limit of {limits.YAML_DEPTH} levels"
        remedy = "Write `key: value`, indent with spaces, and quote values that hold : [ { or #."
        line = first_line + (mark.line if mark else 0)
        lines = text.split("\n")[max(0, line - first_line - 1) : line - first_line + 1]
        if any(each.startswith("```") for each in lines):
            remedy = "Remove the code fence around it."
        elif any(re.search(r"^ *[\xa0\u3000]|[:-][\xa0\u3000]", each) for each in lines):
            remedy = "Replace the no-break or full-width space here or just above with a plain one."
        elif re.search(r"(?:[:,-] |\[) *\*", lines[-1] if lines else ""):
            remedy = "Put a value that starts with * in quotes."
        raise refuse(line, "yaml", f"This is not valid YAML: {reason}.", remedy) from None
    documents = [node for node in top.items if not node.empty]
    if len(documents) > 1:
        cause = "A second YAML document starts here."
        raise refuse(documents[1].line, "yaml", cause, "Remove the --- line above it.")
    return documents[0] if documents else Node("mapping", first_line)


@dataclass
class Form:
    """Reads the owner's YAML files strictly, collecting every fault before giving up."""

    file: str
    code: str
    problems: list[Problem]
    secret: bool = False  # an unknown key may be a misplaced term, so it is not quoted

    def fault(self, node: Node, cause: str, remedy: str) -> None:
        self.problems.append(error(self.file, node.line, self.code, cause, remedy))

    def mapping(
        self, node: Node | None, what: str, known: Collection[str] | None = None
    ) -> dict[str, Node]:
        found: dict[str, Node] = {}
        if node is None or node.empty:
            return found
        if node.shape != "mapping":
            odd = re.search(r":[\xa0\u3000]", node.text)
            remedy = "Write it as `key: value` lines" + ", with a plain space" * bool(odd)
            self.fault(node, f"{what} is not a mapping.", remedy + ".")
            return found
        for key, value in node.pairs():
            if known is not None and key.text not in known:
                remedy = f"The nearest known key is `{nearest(key.text, known)}`."
                named = "an unknown key" if self.secret else f"the unknown key `{key.text}`"
                self.fault(key, f"{what} has {named}.", remedy)
            elif key.text in found:
                self.fault(key, f"The key `{key.text}` is given twice.", "Keep one.")
            else:
                found[key.text] = value
        return found

    def sequence(self, node: Node | None) -> list[Node]:
        """A list's items; anything else counts as a list of one."""
        if node is None or node.empty:
            return []
        return node.items if node.shape == "list" else [node]

    def text(self, node: Node | None, what: str, default: str = "") -> str:
        if node is None or node.empty:
            return default
        if node.shape != "text":
            self.fault(node, f"{what} is not text.", "Write one value, in quotes if need be.")
            return default
        return node.text.strip()

    def choice(self, node: Node | None, what: str, choices: tuple[str, ...]) -> str:
        """One of `choices`; the first is the default."""
        value = self.text(node, what, choices[0]).casefold()
        if node is not None and value not in choices:
            self.fault(node, f"{what} cannot be `{value}`.", f"Write {' or '.join(choices)}.")
            return choices[0]
        return value

    def switch(self, node: Node, what: str) -> bool:
        value = self.text(node, what).casefold()
        if value not in TRUE | FALSE | {"on", "off"}:
            self.fault(node, f"{what} is neither on nor off.", "Write on or off.")
        return value in TRUE or value == "on"
