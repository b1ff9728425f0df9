"""Finding each entry's private passages, and whatever makes its public text uncertain."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from forklore.markup.code import Place, places
from forklore.markup.passages import Doubt, blanked, scan
from forklore.model import Entry
from forklore.problems import Problem, error, warning
from forklore.support import limits
from forklore.support.packing import pack

_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?= |$)", re.MULTILINE)
_RECORD = re.compile(r"\d:\d\d\](?: ?\[[^\[\]\n]{0,110}\]){0,8}? ?\[(?i:private)\](?!\()")
_HEADER = re.compile(
    r"^ {0,3}(?:[-*+•] )?\[\d{4}-\d\d-\d\d[ T][\d:]+\]\[(?:s:|public\])", re.MULTILINE
)
_TAG = r"[\[［](?:private|非公開)[\]］]"
# A heading whose mark is not at its end, or a marked line that just fails to be a heading.
_MISPLACED = re.compile(
    rf"^ {{0,3}}(?:#+[ \t　]+(?:{_TAG}(?![(\[])|.{{0,300}}?{_TAG}[ \t　]*(?:[-—–:：.。]|\[\w+\]))"
    rf"|(?:\S?[#＃]|day ?\d|\d{{4}}[-/年]\d).{{0,300}}{_TAG}[ \t　*]*$)",
    re.IGNORECASE | re.MULTILINE,
)


def with_flaws(entries: Sequence[Entry]) -> list[Entry]:
    """The entries of one file, in its order, with `passages` and `flaws` filled in."""
    done: list[Entry] = []
    awaited: dict[str, int] = {}  # a missing closer, to the entry that lacks it
    for entry in entries:
        if len(data := entry.body.utf8) > limits.ENTRY_BYTES:
            cause = f"The entry is over the size limit of {limits.ENTRY_BYTES // limits.MB} MB."
            flaw = error(entry.source, entry.line, "limit", cause, "Split it into several.")
            done.append(replace(entry, body=pack(f"*{cause} It is not shown.*"), flaws=(flaw,)))
            continue
        text = data.decode()
        passages, doubts = scan(text)
        shown = blanked(text, passages) if passages else text
        doubts += _strays(shown, entry)
        if passages or doubts:
            flaws = (*entry.flaws, *(_problem(entry, text, doubt) for doubt in _gravest(doubts)))
            entry = replace(entry, passages=tuple(passages), flaws=flaws)
        done.append(entry)
        for closer in [closer for closer in awaited if closer in shown.lower()]:
            _span(done, awaited.pop(closer))
        if entry.kind != "turn":
            for doubt in doubts:
                if doubt.awaits:
                    awaited.setdefault(doubt.awaits, len(done) - 1)
    return done


def _gravest(doubts: list[Doubt]) -> list[Doubt]:
    """Enough to act on. Mild ones must not crowd out the one that withholds the entry."""
    return sorted(doubts, key=lambda doubt: not doubt.grave)[:20]


def _strays(shown: str, entry: Entry) -> Iterator[Doubt]:
    for found in (
        _outside_code(_CONFLICT, shown) if "<<<<<<<" in shown or ">>>>>>>" in shown else ()
    ):
        cause = "A merge-conflict marker stands in the text."
        awaits = ">>>>>>>" if found[0][0] == "<" else ""
        yield Doubt(found.start(), True, cause, "Resolve the conflict.", awaits)
    if not entry.is_record and "][" in shown:
        for found in _outside_code(_RECORD, shown):
            cause = "A log record tagged [private] stands in text that is not read as a log."
            remedy = "Move the records to a file of their own, or put them in a code fence."
            yield Doubt(found.start(), True, cause, remedy)
        for found in _outside_code(_HEADER, shown)[:1] if entry.kind != "turn" else ():
            if entry.marked_by != "no header":
                cause = "This looks like a log record, but the file is not read as a log."
                remedy = "Start the file with the records, unindented, or put them in a code fence."
                yield Doubt(found.start(), False, cause, remedy)
    if entry.kind != "turn" and ("非公開" in shown or "[private]" in shown.lower()):
        for found in _outside_code(_MISPLACED, shown):
            cause = "[private] hides a section only at the end of a heading, and this is not one."
            yield Doubt(found.start(), True, cause, "Write `## Title [private]`, or use backticks.")


def _outside_code(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    found = list(pattern.finditer(text))
    located = zip(found, places(text, [each.end() for each in found]), strict=True)
    return [each for each, place in located if place not in (Place.SPAN, Place.BLOCK)]


def _problem(entry: Entry, text: str, doubt: Doubt) -> Problem:
    line = entry.text_line + text.count("\n", 0, doubt.at)
    code = "conflict" if "conflict" in doubt.cause else "passage"
    return (error if doubt.grave else warning)(entry.source, line, code, doubt.cause, doubt.remedy)


def _span(done: list[Entry], opened: int) -> None:
    """Something opened in one entry closes in the latest: all between are in doubt."""
    cause = (
        f"A private passage or conflict that opens near line {done[opened].line} runs over this."
    )
    for index in range(opened + 1, len(done)):
        entry = done[index]
        flaw = error(entry.source, entry.line, "passage", cause, "Close it where it opens.")
        done[index] = replace(entry, flaws=(*entry.flaws, flaw))
