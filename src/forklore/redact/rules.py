"""The files in redaction/."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from forklore.problems import Problem, Refusal, error, errors, warning
from forklore.redact import detectors
from forklore.redact.personal import is_example_address
from forklore.redact.slips import CUT, SEVERAL, Slip, reported, slip_in
from forklore.redact.spelling import core, fold
from forklore.redact.terms import Terms
from forklore.support import yamltext
from forklore.support.cache import fingerprint
from forklore.support.files import walk
from forklore.support.git import Git
from forklore.support.textfile import printable, read_text
from forklore.support.yamltext import Form, Node

if TYPE_CHECKING:
    import regex

FOLDER = "redaction"
# `forklore hide --as` and `forklore allow` write these as bare lists, so a line can be appended.
HIDDEN_AS, ALLOWED = f"{FOLDER}/hidden-as.yaml", f"{FOLDER}/allowed.yaml"
_BARE = {HIDDEN_AS: "terms", ALLOWED: "allow"}
MASK = "████"
_BULLET = re.compile(r"(?:[-+] |[•・●]|\d{1,3}[.)] )\s*")
_QUOTES = ('""', "“”", "„“", "「」", "『』", "«»")
_REMARK = re.compile(r"\s(?:#|//)")
_COLUMNS = re.compile(r"\t|\s(?:=>?|->|→)\s|^(?:- )?\{?(?:match|regex): |^(?:terms|patterns):")
_QUOTED = re.compile(r'"(?:[^"]|"")+"|[“„][^“”]+[”“]|「[^「」]+」|『[^『』]+』|«[^«»]+»')
_RULED = re.compile(r"[-=|:+,;、\s]*")  # a table's rule, or a spreadsheet's empty row
_WRAPPED = re.compile(r"/.+/[gimsu]+|[‘“].*[’”]|r(['\"]).*\1")


@dataclass(frozen=True)
class Rule:
    """A term or a pattern. It is named by its place, since its text is the secret."""

    text: str
    file: str
    line: int
    replace: str = MASK
    meant: tuple[str, ...] = ()  # the names in a term that holds more than a name

    @property
    def name(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Allowance:
    text: str
    name: str  # its file and line
    # From `forklore allow`: it takes in the punctuation at its ends, and says nothing of other
    # example addresses. What was listed under `allow:` means what it always has.
    literal: bool


@dataclass(frozen=True, eq=False)
class Rules:
    terms: tuple[Rule, ...] = ()
    patterns: tuple[Rule, ...] = ()
    allow: tuple[str, ...] = ()
    detectors_off: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()  # the site names them, so their home paths give nothing away
    allowances: tuple[Allowance, ...] = ()  # how each of `allow` was written

    @cached_property
    def identity(self) -> bytes:
        allowing = (self.allow, self.literal)
        return fingerprint(self.terms, self.patterns, allowing, self.detectors_off, self.authors)

    @property
    def literal(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.allowances if each.literal)

    @property
    def masks_examples(self) -> bool:
        """An owner who allows one such address has said that the others are to be hidden."""
        return any(map(is_example_address, Counter(self.allow) - Counter(self.literal)))

    def matcher(self) -> Terms:
        replacements = (rule.replace for rule in (*self.terms, *self.patterns))
        literal = set(self.literal)
        allowed = [core(text) if text in literal else text for text in self.allow]
        return Terms([(term.text, *term.meant) for term in self.terms], allowed, replacements)

    def __hash__(self) -> int:  # looked up once for every entry and page
        return hash(self.identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.identity == other.identity


def compiled(pattern: Rule) -> "regex.Pattern[str]":
    import regex  # unlike `re`, it can be given a time limit

    return regex.compile(pattern.text, regex.MULTILINE)


def load_rules(
    root: Path, problems: list[Problem], unsaved: Mapping[str, str] | None = None
) -> Rules:
    """Adds warnings to `problems`. Any error is a Refusal: half the rules protect nobody.

    `unsaved` gives the text of files as they are about to be written.
    """
    if not (root / FOLDER).is_dir():
        cause = "The journal has no redaction/ folder, so its rules may never have been committed."
        remedy = "Commit it. If there is nothing to hide, add an empty redaction/rules.yaml."
        raise Refusal(error(FOLDER, 1, "no-rules", cause, remedy))
    found: list[Problem] = []
    skipped: list[Problem] = []
    parts = []
    unsaved = unsaved or {}
    files = [each for each in walk(root, FOLDER, skipped) if each[0] not in unsaved]
    files += ((file, "") for file in unsaved)
    # Of two replacements for one term the first wins, and `hide --as` has the last word.
    for file, path in sorted(files, key=lambda each: (each[0] != HIDDEN_AS, each)):
        suffix = Path(file).suffix.lower()
        try:
            if suffix in (".txt", ".yaml", ".yml"):
                text = (
                    read_text(root, os.path.relpath(path, root), found) if path else unsaved[file]
                )
                parts.append((_word_list if suffix == ".txt" else _yaml)(text, file, found))
            elif Path(file).stem.upper() != "README":
                cause = "Rules are read only from .yaml and .txt files, so these would not apply."
                found.append(error(file, 1, "rules", cause, "Rename the file, or move it away."))
        except Refusal as refusal:
            found += refusal.problems
    found += [Problem("error", p.file, p.line, p.code, p.message) for p in skipped]
    rules = Rules(
        tuple(term for part in parts for term in part.terms),
        tuple(pattern for part in parts for pattern in part.patterns),
        tuple(allowed for part in parts for allowed in part.allow),
        tuple(name for part in parts for name in part.detectors_off),
        allowances=tuple(each for part in parts for each in part.allowances),
    )
    found += _unusable(rules)
    found += _telling_replacements(rules)
    if errors(found):
        raise Refusal(*found)
    problems += found
    return rules


def _word_list(text: str, file: str, problems: list[Problem]) -> Rules:
    """One term a line. `# ` starts a comment, but `#name` is a term."""
    terms, slips = [], []
    for number, written in enumerate(text.split("\n"), 1):
        line = written.replace("\ufeff", "").strip()
        if _RULED.fullmatch(line.strip("#")) or line[:2] in ("# ", "#\t", "#　"):
            continue
        bare = _without_remark(line)
        term, slip = listed(line)
        if _COLUMNS.search(bare) and not _QUOTED.fullmatch(bare):
            cause = "The line holds more than a term, and as one term it would match nothing."
            remedy = "Write one term a line. Replacements and patterns go in a .yaml file."
            problems.append(error(file, number, "rules", cause, remedy))
        elif slip:
            slips.append((number, slip))
        terms.append(Rule(term, file, number, meant=slip.meant if slip else ()))
    problems += reported(file, slips, "put it in double quotes")
    return Rules(tuple(terms))


def list_line(term: str) -> str:
    """The line of a word list that means just this term."""
    # Bare, others would be read as a comment, a list item, a note or several names.
    plain = term[0].isalnum() and term[-1].isalnum() and not _COLUMNS.search(term)
    return term if plain and listed(term) == (term, None) else _quoted(term)


def replacing_line(term: str, replacement: str) -> str:
    """The line of HIDDEN_AS that means just this term."""
    return f"- {{match: {_in_yaml(list_line(term))}, replace: {_in_yaml(replacement)}}}"


def allowing_line(text: str) -> str:
    return f"- {_in_yaml(text)}"


def _in_yaml(text: str) -> str:
    return "'{}'".format(text.replace("'", "''"))


def _quoted(term: str) -> str:
    return '"{}"'.format(term.replace('"', '""'))


def listed(line: str) -> tuple[str, Slip | None]:
    """The term on a word list's line, and what is doubtful about it."""
    kept = _without_remark(line)
    bullet = _BULLET.match(kept)
    term = kept[bullet.end() :] or kept if bullet else kept
    slip = None if _QUOTED.fullmatch(term) else slip_in(term)
    if not slip and re.match(r"\s+#[^\s#]", line[len(kept) :]):
        slip = Slip(CUT, ())
    return _unquoted(term), slip


def _without_remark(line: str) -> str:
    quoted = _QUOTED.match(line)
    remark = _REMARK.search(line, quoted.end() if quoted else 0)
    # If what follows # is no remark after all, its first part still hides the term.
    return line[: remark.start() if remark else None].strip(",;、\t ") or line


def _unquoted(term: str) -> str:
    """A spreadsheet or a word processor leaves quotes that the text to hide does not have."""
    return term[1:-1].replace('""', '"') if term[:1] + term[-1:] in _QUOTES and term[2:] else term


def _yaml(text: str, file: str, problems: list[Problem]) -> Rules:
    form = Form(file, "rules", problems, secret=True)
    keys = ("terms", "patterns", "detectors", "allow")
    # A merge can leave one side's byte order mark in the middle.
    top = yamltext.parse(text.replace("\n\ufeff", "\n"), file)
    bare = file in _BARE and top.shape == "list"
    given = {_BARE[file]: top} if bare else form.mapping(top, "The file", keys)
    switches = form.mapping(given.get("detectors"), "`detectors`", sorted(detectors.NAMES))
    terms = given.get("terms")
    if terms and terms.shape == "text" and not terms.empty:
        form.fault(terms, "`terms` is not a list.", "Write one `- term` a line.")
    lines, patterns = text.split("\n"), form.sequence(given.get("patterns"))
    found = [pair for node in form.sequence(terms) for pair in _rules(form, node, "match", lines)]
    slips = ((rule.line, slip) for rule, slip in found if slip)
    problems += reported(file, slips, """write it as '"…"', with both kinds of quotes""")
    if bare:  # a later line wins
        found = [*{pair[0].text: pair for pair in found}.values()]
        found.sort(key=lambda pair: -pair[0].line)
    allowances = tuple(
        Allowance(form.text(node, "An allowed text"), f"{file}:{node.line}", bare)
        for node in form.sequence(given.get("allow"))
    )
    return Rules(
        tuple(rule for rule, _ in found),
        tuple(rule for node in patterns for rule, _ in _rules(form, node, "regex", lines)),
        tuple(each.text for each in allowances),
        tuple(name for name, node in switches.items() if not form.switch(node, f"`{name}`")),
        allowances=allowances,
    )


def _rules(
    form: Form, node: Node, key: str, lines: list[str]
) -> Iterator[tuple[Rule, Slip | None]]:
    given = (
        form.mapping(node, "The rule", (key, "replace")) if node.shape == "mapping" else {key: node}
    )
    replace = printable(form.text(given.get("replace"), "`replace`", MASK))
    texts = form.sequence(given.get(key))
    if not texts:
        form.fault(node, "The rule matches nothing.", f"Give it a `{key}`; quote text with # or :.")
    for each in texts:
        text = form.text(each, "The rule")
        if each.shape == "text":
            _check_reading(form, each, key, lines)
        slip = None if key == "regex" or _QUOTED.fullmatch(text) else slip_in(text)
        if slip and slip.kind is SEVERAL and each.quoted:
            slip = None  # quotes are how YAML keeps a comma in a term
        text = _unquoted(text) if key == "match" else text
        yield Rule(text, form.file, each.line, replace, slip.meant if slip else ()), slip


def _check_reading(form: Form, node: Node, key: str, lines: list[str]) -> None:
    """Valid YAML that does not say what its writer meant would quietly match nothing."""
    last, column = node.end
    quote = "Write it on one line, in single quotes."
    if "\n" in node.text.strip() if node.quoted else last > node.line:
        cause = "The rule runs over several lines, which YAML joins into one."
        form.fault(node, cause, "Start each rule with `- `, all at the same indent.")
    elif printable(node.text) != node.text:
        form.fault(node, "In double quotes, YAML turns \\b and the like into control codes.", quote)
    elif node.labelled and not node.quoted:
        form.fault(node, "YAML drops a first word that starts with ! or &.", quote)
    elif key == "regex" and _WRAPPED.fullmatch(node.text):
        form.fault(node, "The pattern's slashes or quotes would be matched too.", quote)
    elif not node.quoted and re.match(r" #\S", "".join(lines[last - 1 : last])[column:]):
        cause = "YAML ends the rule at ` #`, and the rest of the line is not hidden."
        form.problems.append(warning(form.file, node.line, "rules", cause, quote))


def _unusable(rules: Rules) -> Iterator[Problem]:
    for term in rules.terms:
        if not fold(term.text):
            cause = "The term holds only spaces or punctuation."
            yield error(term.file, term.line, "rules", cause, "Remove it, or use a pattern.")
    for pattern in rules.patterns:
        try:
            fault = "it matches empty text" if compiled(pattern).fullmatch("") else ""
        except Exception as failure:  # regex.error, or a limit of the compiler's
            fault = f"it does not compile at character {getattr(failure, 'pos', 0)}"
        if fault:
            remedy = "Mend it, and write it in single quotes."
            cause = f"The pattern is unusable: {fault}."
            yield error(pattern.file, pattern.line, "rules", cause, remedy)


def _telling_replacements(rules: Rules) -> Iterator[Problem]:
    replacing = [rule for rule in (*rules.terms, *rules.patterns) if rule.replace != MASK]
    telling = rules.matcher().spelling_a_term if replacing else set()
    cause = "The replacement holds another spelling of a term, so that spelling is not hidden."
    for rule in replacing:
        if rule.replace in telling:
            yield warning(rule.file, rule.line, "rules", cause, "Choose another.")


def ignored_by_git(root: Path) -> list[Problem]:
    """An ignored rules file protects the owner's builds and not those of CI."""
    names = [os.path.relpath(path, root) for _, path in walk(root, FOLDER, [])]
    cause = "Git ignores this rules file, so a build from a clone would publish what it hides."
    remedy = "Take it out of .gitignore and commit it."
    answer = Git(root).answer("check-ignore", "-z", "--stdin", given=os.fsencode("\0".join(names)))
    ignored = answer.decode(errors="replace").split("\0")
    return [warning(name, 1, "ignored-rules", cause, remedy) for name in ignored if name]
