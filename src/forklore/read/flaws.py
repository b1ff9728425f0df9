"""Finding one entry's private passages, and whatever makes its public text uncertain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from forklore.doubts.prompts import SHOWN_WHOLE, prompt_markers
from forklore.doubts.text import Marker, comments, markers
from forklore.markup.code import outside_code
from forklore.markup.passages import Ambiguity, Passage, blanked, scan
from forklore.model import Doubt, Entry, Mark
from forklore.problems import Problem, error, warning
from forklore.read.appends import second_front_matter
from forklore.support import limits
from forklore.support.packing import pack

CONFLICT_END = ">>>>>>>"
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?= |$)", re.MULTILINE)
_RECORD = re.compile(r"\d:\d\d\](?: ?\[[^\[\]\n]{0,110}\]){0,8}? ?\[(?i:private)\](?!\()")
_HEADER = re.compile(
    r"^ {0,3}(?:[-*+•] )?\[\d{4}-\d\d-\d\d[ T][\d:]+\]\[(?:s:|public\])", re.MULTILINE
)
# A marked line that just fails to be a heading.
_MISPLACED = re.compile(
    r"^ {0,3}(?:\S?[#＃]|day ?\d|\d{4}[-/年]\d).{0,300}[\[［](?:private|非公開)[\]］][ \t　*]*$",
    re.IGNORECASE | re.MULTILINE,
)
_CONDITION = re.compile(r"\{%-? *(if|unless|case|capture) ")
_MOST = 20


@dataclass(frozen=True, slots=True)
class Examined:
    """An entry with its passages, flaws and doubts, and what may reach beyond it."""

    entry: Entry
    unclosed: tuple[Ambiguity, ...] = ()
    markers: tuple[tuple[int, Marker], ...] = ()  # each with its line of the file
    front_matter: int = 0  # the line of the file on which a second one opens


def examine(entry: Entry) -> Examined:
    if len(data := entry.body.utf8) > limits.ENTRY_BYTES:
        cause = f"The entry is over the size limit of {limits.ENTRY_BYTES // limits.MB} MB."
        flaw = error(entry.source, entry.line, "limit", cause, "Split it into several.")
        return Examined(replace(entry, body=pack(f"*{cause} It is not shown.*"), flaws=(flaw,)))
    text = data.decode()
    passages, ambiguities = scan(text)
    if entry.is_prompt:
        return Examined(_prompt(entry, text, passages))
    ambiguities += _strays(blanked(text, passages) if passages else text, entry)
    if passages:
        entry = replace(entry, passages=tuple(passages))
    # Doubts rest on what would be published, so that editing a passage cannot raise or end one.
    shown = entry.open_text if passages else text
    found = [] if entry.mark is Mark.PRIVATE else _markers(entry, text, shown)
    doubts = [Doubt(line, f"`{m.written}` looks like a private marker.") for line, m in found]
    for tag in outside_code(_CONDITION, shown)[:1] if entry.dialect == "jekyll" else ():
        cause = f"Jekyll may have left out what `{tag[1]}` encloses, and Forklore would show it."
        doubts.append(Doubt(entry.line_of(shown.count("\n", 0, tag.start())), cause))
    second = None if entry.kind == "turn" else second_front_matter(shown)
    front_matter = 0 if second is None else entry.line_of(second)
    if front_matter:
        cause = "This looks like the front matter of another entry."
        doubts.insert(0, Doubt(front_matter, cause))
    if not ambiguities and not doubts:
        return Examined(entry)
    doubted = {doubt.line for doubt in doubts}
    flaws = (_problem(entry, text, each) for each in _gravest(ambiguities))
    kept = (flaw for flaw in flaws if flaw.severity == "error" or flaw.line not in doubted)
    entry = replace(entry, flaws=(*entry.flaws, *kept), doubts=(*entry.doubts, *doubts))
    # A tag in mid-sentence can pair with one in a later section, but records were written apart.
    unclosed = (a for a in ambiguities if a.awaits and (a.grave or not entry.is_record))
    return Examined(entry, tuple(unclosed), tuple(found), front_matter)


def _prompt(entry: Entry, text: str, passages: list[Passage]) -> Entry:
    """Nobody can mend a transcript, so nothing in it is a flaw."""
    found = prompt_markers(text)[:_MOST]
    causes = (f"`{written}` looks like a private marker.{SHOWN_WHOLE}" for written in found)
    doubts = [Doubt(entry.line, cause) for cause in dict.fromkeys(causes)]
    return replace(entry, passages=tuple(passages), doubts=(*entry.doubts, *doubts))


def _markers(entry: Entry, text: str, shown: str) -> list[tuple[int, Marker]]:
    found = [(entry.line_of(shown.count("\n", 0, m.at)), m) for m in markers(shown)[:_MOST]]
    for marker in list(comments(text, entry.passages))[:_MOST]:
        found.append((entry.text_line + text.count("\n", 0, marker.at), marker))
    return sorted(found, key=lambda each: each[0])


def _gravest(ambiguities: list[Ambiguity]) -> list[Ambiguity]:
    """Enough to act on. Mild ones must not crowd out the one that withholds the entry."""
    return sorted(ambiguities, key=lambda each: not each.grave)[:_MOST]


def _strays(shown: str, entry: Entry) -> Iterator[Ambiguity]:
    for found in (
        outside_code(_CONFLICT, shown) if "<<<<<<<" in shown or CONFLICT_END in shown else ()
    ):
        cause = "A merge-conflict marker stands in the text."
        awaits = CONFLICT_END if found[0][0] == "<" else ""
        yield Ambiguity(found.start(), True, cause, "Resolve the conflict.", awaits)
    if not entry.is_record and "][" in shown:
        for found in outside_code(_RECORD, shown):
            cause = "A log record tagged [private] stands in text that is not read as a log."
            remedy = "Move the records to a file of their own, or put them in a code fence."
            yield Ambiguity(found.start(), True, cause, remedy)
        for found in outside_code(_HEADER, shown)[:1] if entry.kind != "turn" else ():
            if entry.marked_by != "no header":
                cause = "This looks like a log record, but the file is not read as a log."
                remedy = "Start the file with the records, unindented, or put them in a code fence."
                yield Ambiguity(found.start(), False, cause, remedy)
    if entry.kind != "turn" and ("非公開" in shown or "[private]" in shown.lower()):
        for found in outside_code(_MISPLACED, shown):
            cause = "[private] hides a section only in a heading, and this is not one."
            remedy = "Write `## Title [private]`, or use backticks."
            yield Ambiguity(found.start(), True, cause, remedy)


def _problem(entry: Entry, text: str, found: Ambiguity) -> Problem:
    line = entry.text_line + text.count("\n", 0, found.at)
    code = "conflict" if "conflict" in found.cause else "passage"
    return (error if found.grave else warning)(entry.source, line, code, found.cause, found.remedy)
