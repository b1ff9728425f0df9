"""Settings as YAML that a person can go on editing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

import yaml

from forklore.sources import SourceFolder

_PLAIN = re.compile(r"[\w./]([\w./{}-]|:(?=/)| (?=\w))*")


def yaml_of(
    facts: Mapping[str, str], authors: Sequence[str], folders: Sequence[SourceFolder]
) -> str:
    lines = [f"{key}: {_scalar(value)}" for key, value in facts.items()]
    if authors:
        lines += ["authors:", *(f"  {_scalar(n)}:\n    name: {_scalar(n)}" for n in authors)]
    for content in (each for each in folders if not each.name):
        lines += _keys(content, "", ("name", "path"))
    if sources := [each for each in folders if each.name]:
        lines.append("sources:")
        for each in sources:
            lines += [f"  {_scalar(each.name)}:", *_keys(each, "    ", ("name",))]
    return "".join(f"{line}\n" for line in lines)


def filled_in(template: str, facts: Mapping[str, str], rest: str) -> str:
    """Each fact takes the place of the template's line for its key."""
    lines = template.split("\n")
    for key, value in facts.items():
        at = next(
            n for n, line in enumerate(lines) if line.removeprefix("# ").startswith(f"{key}:")
        )
        lines[at] = f"{key}: {_scalar(value)}"
    return "\n".join(lines) + f"\n{rest}" * bool(rest)


def _keys(folder: SourceFolder, indent: str, without: tuple[str, ...]) -> Iterator[str]:
    for key, value in asdict(folder).items():
        if value and key not in without:
            listed = isinstance(value, tuple) and f"[{', '.join(map(_quoted, value))}]"
            yield f"{indent}{key}: {listed or _scalar(value)}"


def _scalar(text: str) -> str:
    stays_text = _PLAIN.fullmatch(text) and yaml.safe_dump(text, allow_unicode=True)[0] != "'"
    return text if stays_text else _quoted(text)


def _quoted(text: str) -> str:
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**31 - 1).strip()
