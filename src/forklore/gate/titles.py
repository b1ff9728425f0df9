"""site/titles.yaml: the titles that the owner has given to sessions and branches."""

from pathlib import Path

from forklore.markup.passages import scan
from forklore.problems import Problem, Refusal, errors
from forklore.read.fields import timeline_named
from forklore.support import yamltext
from forklore.support.textfile import printable, read_text

FILE = "site/titles.yaml"
NO_PASSAGES = "A title is public as a whole, and this one has a private marker.", "Leave that out."


def has_passage(title: str) -> bool:
    return any(scan(title))


def load_titles(root: Path) -> dict[str, str]:
    """By a session's id, or by the key of a record on the branch."""
    if not (root / FILE).exists():
        return {}
    problems: list[Problem] = []
    form = yamltext.Form(FILE, "titles", problems)
    given = form.mapping(yamltext.parse(read_text(root, FILE, problems), FILE), "The file")
    titles = {timeline_named(name): form.text(node, "A title") for name, node in given.items()}
    for node in (node for node in given.values() if has_passage(node.text)):
        form.fault(node, *NO_PASSAGES)
    if errors(problems):
        raise Refusal(*problems)
    return {name: printable(" ".join(title.split())) for name, title in titles.items() if title}
