"""site/titles.yaml: the titles that the owner has given to sessions and branches."""

from pathlib import Path

from forklore.problems import Problem, Refusal, errors
from forklore.read.fields import timeline_named
from forklore.support import yamltext
from forklore.support.textfile import printable, read_text

FILE = "site/titles.yaml"


def load_titles(root: Path) -> dict[str, str]:
    """By a session's id, or by the key of a record on the branch."""
    if not (root / FILE).exists():
        return {}
    problems: list[Problem] = []
    form = yamltext.Form(FILE, "titles", problems)
    given = form.mapping(yamltext.parse(read_text(root, FILE, problems), FILE), "The file")
    titles = {timeline_named(name): form.text(node, "A title") for name, node in given.items()}
    if errors(problems):
        raise Refusal(*problems)
    return {name: printable(" ".join(title.split())) for name, title in titles.items() if title}
