"""Another tool's configuration, in YAML, TOML or JSON, with every value as text."""

import json
import os
import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from typing import TypeAlias

from forklore.problems import Problem, Refusal, error, warning
from forklore.scaffold.moving.survey import Survey
from forklore.support import limits, yamltext
from forklore.support.textfile import decode, read_bytes

Setting: TypeAlias = "str | list[Setting] | dict[str, Setting]"


@dataclass(frozen=True)
class Config:
    """A value, or the lack of one. Keys are found in any letter case."""

    value: Setting = ""
    texts: dict[str, str] = field(default_factory=dict)  # by file, to find a value's line

    def __getitem__(self, key: str) -> "Config":
        found = (each for name, each in self.pairs().items() if name.lower() == key.lower())
        return next(found, Config("", self.texts))

    def __bool__(self) -> bool:
        return bool(self.value)

    def pairs(self) -> dict[str, "Config"]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return {key: Config(value, self.texts) for key, value in pairs}

    def items(self) -> list["Config"]:
        """A list's; anything else counts as a list of one."""
        values = self.value if isinstance(self.value, list) else [self.value]
        return [Config(value, self.texts) for value in values if value]

    @property
    def text(self) -> str:
        return self.value.strip() if isinstance(self.value, str) else ""

    @property
    def on(self) -> bool:
        return self.text.lower() in (*yamltext.TRUE, "on")

    @property
    def off(self) -> bool:
        return self.text.lower() in (*yamltext.FALSE, "off")

    @property
    def person(self) -> str:
        """A name that stands alone, or beside an address and the like."""
        return self.text or self["name"].text

    def warning(self, written: str, cause: str, remedy: str) -> Problem:
        """On the line that holds `written`."""
        lines = (
            (file, number)
            for file, text in self.texts.items()
            for number, line in enumerate(text.split("\n"), 1)
            if written.lower() in line.lower() and not line.lstrip().startswith("#")
        )
        return warning(*next(lines, (next(iter(self.texts)), 1)), "init", cause, remedy)

    def no_match(self, placeholder: str, source: str) -> Problem:
        cause = f"`{placeholder}` has no equivalent, so `{source}` loses its old addresses."
        remedy = "Before you publish, give that source the nearest `permalink` in site/site.yaml."
        return self.warning(self.text, cause, remedy)


def read_config(survey: Survey, files: dict[str, str]) -> Config:
    """`files` gives the key that each file's values go under, if any. Later files win."""
    value: Setting = {}
    texts = {}
    for name, key in files.items():
        file = os.path.normpath(survey.shown / name)
        text = texts[file] = decode(
            read_bytes(survey.top / name, file, limits.TEXT_FILE_BYTES), file, []
        )
        found = _parsed(unicodedata.normalize("NFC", text), file)  # as the names of files are
        if not isinstance(found, dict):
            cause = "This configuration is not a set of keys and values."
            raise Refusal(error(file, 1, "init", cause, "Mend it, then run init again."))
        value = _merged(value, {key: found} if key and key not in found else found)
    return Config(value, dict(reversed(texts.items())))


def _parsed(text: str, file: str) -> Setting:
    if file.endswith((".yml", ".yaml")):
        if stuck := re.search(r"(?m)^ *[\w-]+:[\xa0\u3000]", text):
            cause = "A no-break or full-width space follows the colon, so this is no key."
            line = text.count("\n", 0, stuck.start()) + 1
            raise Refusal(error(file, line, "init", cause, "Replace it with a plain space."))
        return _from_yaml(yamltext.parse(text, file))
    language = "TOML" if file.endswith(".toml") else "JSON"
    try:
        return _as_text(tomllib.loads(text) if language == "TOML" else json.loads(text or "{}"))
    except (ValueError, RecursionError) as failure:
        at = re.search(r"line (\d+)", str(failure))
        line = int(at[1]) if at else len(text.splitlines())
        reason = re.sub(r" \(at .*|: line .*", "", str(failure))
        cause = f"This is not valid {language}: {reason}."
        raise Refusal(error(file, line, "init", cause, "Mend it, then run init again.")) from None


def _from_yaml(node: yamltext.Node) -> Setting:
    if node.shape == "text":
        return "" if node.empty else node.text
    if node.shape == "list":
        return [_from_yaml(item) for item in node.items]
    own = {key.text: _from_yaml(value) for key, value in node.pairs()}
    for inherited in Config(own.pop("<<", "")).items():
        own = {key: each.value for key, each in inherited.pairs().items()} | own
    return own


def _as_text(value: object) -> Setting:
    if isinstance(value, dict):
        return {key: _as_text(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_text(each) for each in value]
    return "" if value is None else str(value)


def _merged(old: Setting, new: Setting) -> Setting:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _merged(old.get(key, ""), value) for key, value in new.items()}
