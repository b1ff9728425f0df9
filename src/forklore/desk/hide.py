"""Adding terms and allowed texts to the rules.

Nothing here reads an entry or takes a lock, so a button is answered at once. `tally` counts.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from forklore.problems import Problem, Refusal, error
from forklore.redact.allowing import LONGEST_ALLOWED, Protector, voided
from forklore.redact.finder import BARRIER, Finder, finder_of
from forklore.redact.forms import forms_of
from forklore.redact.rules import (
    ALLOWED,
    FOLDER,
    HIDDEN_AS,
    MASK,
    Rule,
    Rules,
    allowing_line,
    list_line,
    load_rules,
    replacing_line,
)
from forklore.redact.spelling import fold, fold_plainly
from forklore.settings import load_settings
from forklore.site.addresses import MARKER
from forklore.support.linefiles import add_lines, with_lines
from forklore.support.textfile import printable

FILE = f"{FOLDER}/hidden.txt"
_HEADERS = {
    FILE: "# Added by `forklore hide`, one term a line.\n",
    HIDDEN_AS: "# Added by `forklore hide --as`, one term a line. A later line wins.\n",
    ALLOWED: "# Added by `forklore allow`. No rule hides these texts.\n",
}
_LONGEST = 200
# Any site may hold these whatever its entries say, and the audit would stop it for them.
_OWN = (
    f"{MASK} {MARKER} .nojekyll index.html 404.html feed.xml rss.xml sitemap.xml"
    " assets style.css timeline.css custom.css icon.svg search.js"
    " archive undated authors days files fork sessions tags kinds article chat diary note state"
    " http://www.w3.org/2005/Atom https://www.rssboard.org/rss-specification self false website"
    " fn ref contains-task-list checkbox disabled defer level1 turn other apart n M V H C"
    " session forks results セッション 本 枝 件 "
    + " ".join(f"{year}/{month:02}" for year in range(2020, 2040) for month in range(1, 13))
).replace(" ", BARRIER)
_TINY = re.compile(r"[0-9]{1,3}")  # in dates, and in the drawing of a session


@dataclass(frozen=True)
class HiddenTerm:
    text: str
    rule: Rule  # the one that hides it now
    changed: bool  # False if a rule had it already, with this replacement if one was given
    was: str | None = None  # the replacement that it had, if that changed
    allowed_at: str = ""  # the file and line of an allowed text that protects it wherever it is


@dataclass(frozen=True)
class AllowedText:
    text: str
    place: str  # its file and line
    changed: bool  # False if it was allowed already


def hide(root: Path, texts: Sequence[str], replacement: str | None = None) -> list[HiddenTerm]:
    """All or nothing. A blank replacement is none. Never leaves rules that would stop a build."""
    words, wanted = _cleaned(texts, FILE, _LONGEST), _one_line(replacement or "")
    if printable(wanted) != wanted or len(wanted) > _LONGEST:
        cause = f"The replacement holds a control character, or is over {_LONGEST} characters."
        raise Refusal(error(HIDDEN_AS, 1, "replacement-unusable", cause, "Choose another."))
    rules = load_rules(root, [])
    had = has = _rules_for(rules, words)
    fresh: list[str] = []
    for word in words:
        known = word in had and wanted in ("", had[word].replace)
        if not known and not any(_spells(other, word) for other in fresh):
            fresh.append(word)
    if fresh:
        file = HIDDEN_AS if wanted else FILE
        lines = [replacing_line(word, wanted) if wanted else list_line(word) for word in fresh]
        rules = _rules_with(root, file, lines)
        has = _rules_for(rules, words)
        if len(has) < len(words):
            raise _cannot_add(file)
        if faults := [*_faults(load_settings(root).url, rules, has, wanted)]:
            raise Refusal(*faults)
        add_lines(root, file, lines, _HEADERS[file])
    protector, places = Protector(rules.allow), _places(rules)
    return [
        HiddenTerm(
            word,
            has[word],
            word in fresh,
            had[word].replace if word in fresh and word in had else None,
            next((places[text] for text in protector.of_term(word)), ""),
        )
        for word in words
    ]


def allow(root: Path, texts: Sequence[str]) -> list[AllowedText]:
    """All or nothing. A term itself cannot be allowed, only a longer text that holds it."""
    words, rules = _cleaned(texts, ALLOWED, LONGEST_ALLOWED), load_rules(root, [])
    fresh = [word for word in words if word not in rules.allow]
    cause = "is this term, which would then hide nothing."
    remedy = "Allow it together with the word beside it, or remove the term."
    if faults := [
        error(term.file, term.line, "allow-term", f"{_nth(word, words)} {cause}", remedy)
        for word, term in voided(rules, fresh).items()
    ]:
        raise Refusal(*faults)
    if lines := [allowing_line(word) for word in fresh]:
        rules = _rules_with(root, ALLOWED, lines)
        if not set(rules.literal).issuperset(fresh):
            raise _cannot_add(ALLOWED)
        add_lines(root, ALLOWED, lines, _HEADERS[ALLOWED], union=False)
    places = _places(rules)
    return [AllowedText(word, places[word], word in fresh) for word in words]


def _cleaned(texts: Sequence[str], file: str, longest: int) -> list[str]:
    """Each text once, as a rule would hold it."""
    words = list(dict.fromkeys(map(_one_line, texts)))
    faults = []
    for word in words:
        if not fold(word.strip('"')):
            code, fault = "text-empty", "is empty or only punctuation"
        elif printable(word) != word:
            code, fault = "text-control", "holds a control character"
        elif len(word) > longest:
            code, fault = "text-long", f"is longer than {longest:,} characters"
        else:
            continue
        cause = f"{_nth(word, words)} {fault}."
        faults.append(error(file, 1, code, cause, "Select or type another word or name."))
    if faults:
        raise Refusal(*faults)
    return words


def _one_line(text: str) -> str:
    return " ".join(text.replace("\ufeff", "").split())


def _nth(word: str, words: Sequence[str]) -> str:
    """A problem never repeats a text that is hidden."""
    return f"Text {words.index(word) + 1} of {len(words)}" if words[1:] else "That text"


def _places(rules: Rules) -> dict[str, str]:
    return {each.text: each.name for each in rules.allowances}


def _rules_with(root: Path, file: str, lines: Sequence[str]) -> Rules:
    """The rules as they would be read with these lines added. They load without them."""
    try:
        return load_rules(root, [], {file: with_lines(root, file, lines, _HEADERS[file])})
    except Refusal:
        raise _cannot_add(file) from None


def _cannot_add(file: str) -> Refusal:
    cause = "A line cannot be added to this file, since it is not one `- item` a line, unindented."
    remedy = "Write it so. If it has keys such as `allow:`, give it another name instead."
    return Refusal(error(file, 1, "rules-layout", cause, remedy))


def _spells(term: str, word: str) -> bool:
    """Whether the term finds all that the word would: `annlee` does not find "Lee, Ann"."""
    if not {form.folded for form in forms_of(word)} <= {form.folded for form in forms_of(term)}:
        return False
    return any(hit.folded == fold(word) for hit in finder_of(term).find(word)) or term == word


def _rules_for(rules: Rules, words: Sequence[str]) -> dict[str, Rule]:
    """For each word that is a term, the rule whose replacement it gets.

    A guess at what a doubtful line meant goes when that line is mended, so it does not count.
    """
    alike: dict[str, list[Rule]] = {}
    for term in rules.terms:
        alike.setdefault(_letters(term.text), []).append(term)
    found = {}
    for word in words:
        if own := [term for term in alike.get(_letters(word), ()) if _spells(term.text, word)]:
            listed = [term for term in own if fold_plainly(term.text) == fold_plainly(word)]
            found[word] = min(listed or own, key=lambda term: term.replace == MASK)
    return found


def _letters(text: str) -> str:
    """The same in any order of words."""
    return "".join(sorted(fold(text)))


def _faults(url: str, rules: Rules, has: dict[str, Rule], wanted: str) -> Iterator[Problem]:
    """What these terms and their replacement would break."""
    others = {rule.replace: rule for rule in (*rules.terms, *rules.patterns)}
    for word, rule in has.items():
        name, find = _nth(word, list(has)), finder_of(word, rules.allow).find
        if wanted and rule.replace != wanted:
            cause = f"{name} gets its replacement from this rule."
            yield error(rule.file, rule.line, "replacement-elsewhere", cause, "Change it there.")
        if find(url):
            cause = f"{name} is in `url` of the settings, and an address cannot be masked."
            yield error(FILE, 1, "term-in-url", cause, "Change `url`, or first allow all of it.")
        if find(_OWN) or _TINY.fullmatch(fold(word)):
            cause = f"{name} is in the site's own addresses, dates or markup, so builds would stop."
            yield error(FILE, 1, "term-in-site", cause, "Hide it together with the word beside it.")
        for text, other in others.items():
            if text not in (MASK, wanted) and find(text):
                cause = f"{name} is in the replacement of this rule."
                remedy = "Give that rule another replacement first."
                yield error(other.file, other.line, "term-in-replacement", cause, remedy)
    if wanted and Finder(rules).would_hide(wanted):
        cause = "The replacement holds text that is hidden itself."
        yield error(HIDDEN_AS, 1, "replacement-hidden", cause, "Choose another.")
