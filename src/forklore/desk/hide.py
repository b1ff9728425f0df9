"""Adding a word to the rules, for the review site's button."""

from dataclasses import replace
from pathlib import Path

from forklore.problems import Refusal, error
from forklore.redact.redactor import Redactor
from forklore.redact.rules import FOLDER, Rule, Rules, listed, load_rules
from forklore.redact.spelling import fold
from forklore.support.local import locked
from forklore.support.textfile import printable, read_text, write_atomically, writing_to

FILE = f"{FOLDER}/hidden.txt"
_HEADER = "# Added by the button in `forklore serve`, one term a line.\n"
_LONGEST = 200


def hide_word(root: Path, written: str) -> bool:
    """Gives False if a rule already has the word. Never leaves rules that would stop a build."""
    word = " ".join(written.split()).strip('" ')  # a word list cannot keep quotes at the ends
    if not fold(word) or printable(word) != word:
        raise _refusal("That is empty, only punctuation, or holds a control character.")
    if len(word) > _LONGEST:
        raise _refusal(f"That is longer than {_LONGEST} characters.")
    with locked(root):
        rules = load_rules(root, [])
        # A guess at what a doubtful line meant goes when that line is mended, so it does not count.
        terms = Rules(tuple(replace(term, meant=()) for term in rules.terms))
        if any(found.folded == fold(word) for found in terms.matcher().find(word)):
            return False
        if faults := Redactor(replace(rules, terms=(*rules.terms, Rule(word, FILE, 1)))).faults():
            raise _refusal(f"The replacement at {faults[0].file}:{faults[0].line} holds that word.")
        text = read_text(root, FILE, []) if (root / FILE).exists() else _HEADER
        # Bare, others would be read as a comment, a list item, a note or several names.
        plain = word[0].isalnum() and word[-1].isalnum() and listed(word) == (word, None)
        line = word if plain else '"{}"'.format(word.replace('"', '""'))
        with writing_to(FILE):
            write_atomically(root / FILE, text.removesuffix("\n") + f"\n{line}\n")
    return True


def _refusal(cause: str) -> Refusal:
    return Refusal(error(FILE, 1, "hide", cause, "Select or type another word or name."))
