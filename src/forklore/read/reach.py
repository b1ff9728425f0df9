"""What one entry of a file says about those below it.

Entries end before passages are looked for, so no marker can join two or remove one. But a marker
may be meant to cover several, and then they are held. Text that is not public holds a public entry
only where it cannot be a stray sign.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from forklore.markup.passages import Ambiguity, blanked
from forklore.model import Doubt, Entry, Mark
from forklore.problems import error, warning
from forklore.read.flaws import CONFLICT_END, Examined, examine
from forklore.support.packing import pack

_OPENERS = {"-->": "<!--", "%%": "%%"}  # of the passages that a stray sign can open


def examine_file(entries: Sequence[Entry]) -> list[Entry]:
    """The entries of one file, in the order given, with passages, flaws and doubts filled in."""
    if len(entries) < 2 or entries[0].kind == "turn":
        return [examine(entry).entry for entry in entries]
    order = sorted(range(len(entries)), key=lambda n: entries[n].line)
    written = [entries[n] for n in order]
    found = [examine(entry) for entry in written]
    alone = [each.entry for each in found]
    passages = list(_passages(found))
    enclosing = {
        (first, opener): last
        for first, opener, last in passages
        if last is not None and _encloses(alone[first], opener, alone[last])
    }
    # First, because examining an entry again forgets what others have said of it.
    done = alone.copy()
    for (top, opener), end in enclosing.items():
        written[top], written[end] = _closed_up(written[top], opener, written[end])
        done[top], done[end] = examine(written[top]).entry, examine(written[end]).entry
    for first, opener, last in passages:
        doubt = _in_passage(alone[first], opener)
        if last is None:
            _hold(done, _after_unclosed(alone, first, opener), doubt)
        elif opener.awaits == CONFLICT_END:
            _conflict(done, first, last)
        elif (first, opener) in enclosing:
            _enclose(done, first, last, doubt, _is_block(alone[first], opener, alone[last]))
        elif alone[first].mark is Mark.PUBLIC or _is_meant(alone[first], opener, alone[last]):
            _hold(done, range(first + 1, last + 1), doubt)
    for covered, doubt in _reaching_doubts(found):
        _hold(done, covered, doubt)
    return [entry for _, entry in sorted(zip(order, done, strict=True), key=lambda pair: pair[0])]


def _hold(entries: list[Entry], covered: Iterable[int], doubt: Doubt) -> None:
    for n in covered:
        entries[n] = replace(entries[n], doubts=(*entries[n].doubts, doubt))


def _passages(found: list[Examined]) -> Iterator[tuple[int, Ambiguity, int | None]]:
    """Each opener that its own entry leaves open, between that entry and the one that closes it."""
    awaited: dict[str, tuple[int, Ambiguity]] = {}
    for n, each in enumerate(found):
        shown = _shown(each.entry) if awaited else ""
        closed = [closer for closer in awaited if closer in shown]
        for closer in closed:
            yield *awaited.pop(closer), n
        for opener in each.unclosed:
            # A `%%` that ends a line closes what is open, and then opens nothing.
            if opener.awaits in closed and _ends_a_line(opener.awaits, each.entry):
                continue
            if opener.awaits not in awaited or not awaited[opener.awaits][1].grave:
                awaited[opener.awaits] = n, opener
    for n, opener in awaited.values():
        yield n, opener, None


def _shown(entry: Entry) -> str:
    return blanked(entry.text, entry.passages).lower()


def _stands_alone(sign: str, entry: Entry) -> bool:
    return sign in map(str.strip, _shown(entry).split("\n"))


def _ends_a_line(sign: str, entry: Entry) -> bool:
    return bool(re.search(rf"(?<!\d){re.escape(sign)}[ \t]*$", _shown(entry), re.MULTILINE))


def _starts_a_line(opener: Ambiguity, entry: Entry) -> bool:
    return not entry.text[: opener.at].rpartition("\n")[2].strip()


def _in_passage(entry: Entry, opener: Ambiguity) -> Doubt:
    line = entry.text_line + entry.text.count("\n", 0, opener.at)
    return Doubt(line, "A private passage opens here, and may be meant to cover what follows.")


def _is_meant(first: Entry, opener: Ambiguity, last: Entry) -> bool:
    """Signs stray, and sentences talk of <think>, but not at the edge of a line."""
    named = opener.awaits not in _OPENERS and _starts_a_line(opener, first)
    return named or opener.awaits == "</private>" or _ends_a_line(opener.awaits, last)


def _after_unclosed(entries: list[Entry], first: int, opener: Ambiguity) -> Iterator[int]:
    """Those that are public on their file's mark."""
    sign = _OPENERS.get(opener.awaits)
    meant = _stands_alone(sign, entries[first]) if sign else opener.awaits != CONFLICT_END
    below = range(first + 1, len(entries)) if meant and opener.grave else ()
    return (n for n in below if entries[n].mark is Mark.PUBLIC and not entries[n].self_marked)


def _conflict(entries: list[Entry], first: int, last: int) -> None:
    cause = f"A merge conflict that opens near line {entries[first].line} runs over this."
    for n in range(first + 1, last + 1):
        flaw = error(entries[n].source, entries[n].line, "conflict", cause, "Resolve it.")
        entries[n] = replace(entries[n], flaws=(*entries[n].flaws, flaw))


def _is_block(first: Entry, opener: Ambiguity, last: Entry) -> bool:
    """Whether a passage is set around whole sections so tidily that no stray sign made it."""
    alone = opener.awaits not in _OPENERS or _stands_alone(opener.awaits, last)
    return alone and _starts_a_line(opener, first)


def _encloses(first: Entry, opener: Ambiguity, last: Entry) -> bool:
    is_passage = opener.awaits != CONFLICT_END
    return is_passage and not first.is_record and _ends_a_line(opener.awaits, last)


def _closed_up(first: Entry, opener: Ambiguity, last: Entry) -> tuple[Entry, Entry]:
    """The passage is closed where its first section ends, and opened again above its last."""
    closer = opener.awaits
    reopened = _OPENERS.get(closer) or closer.replace("/", "") + " private" * (closer[0] == ":")
    return (
        replace(first, body=pack(f"{first.text}\n{closer}")),
        replace(last, body=pack(f"{reopened}\n{last.text}"), text_line=last.text_line - 1),
    )


def _enclose(entries: list[Entry], first: int, last: int, doubt: Doubt, certain: bool) -> None:
    """The sections inside a passage are private, or held if its extent is not `certain`."""
    top, end = entries[first], entries[last]
    if not certain:
        cause = f"A private passage runs from here into the section of line {end.line}, and is cut."
        remedy = "If the marker is only text, put it in backticks."
        flaw = warning(top.source, doubt.line, "passage", cause, remedy)
        entries[first] = replace(entries[first], flaws=(*entries[first].flaws, flaw))
    for n in range(first + 1, last + 1):
        entry = entries[n]
        if entry.open_text.strip() and (n == last or not certain):
            _hold(entries, [n], doubt)
            continue
        cause = f"This section is marked public inside the private passage of line {doubt.line}."
        remedy = "Move it out if it is meant to be published."
        flaws = (warning(entry.source, entry.line, "passage", cause, remedy),) * entry.self_marked
        why = f"inside the passage of line {doubt.line}"
        entries[n] = replace(entry, mark=entry.mark | Mark.PRIVATE, marked_by=why, flaws=flaws)


def _reaching_doubts(found: list[Examined]) -> Iterator[tuple[Iterable[int], Doubt]]:
    def below(first: int, end: int) -> Iterator[int]:
        """Less those that are public on a mark of their own, which outweighs a doubt elsewhere."""
        return (n for n in range(first + 1, min(end, len(found))) if not found[n].entry.self_marked)

    for n in [n for n, each in enumerate(found) if each.front_matter][:1]:
        cause = "This looks like a second front matter, so the first may not cover what follows."
        yield below(n, len(found)), Doubt(found[n].front_matter, cause)
    marked = [n for n, each in enumerate(found) if each.markers]
    for n, following in zip(marked, [*marked[1:], None], strict=False):
        entry, (line, marker) = found[n].entry, found[n].markers[-1]
        doubt = Doubt(line, f"`{marker.written}` may be meant to cover what follows.")
        if marker.closes:
            continue
        if following is not None and found[following].markers[0][1].closes:
            yield (
                range(n + 1, following) if entry.mark is Mark.PUBLIC else below(n, following),
                doubt,
            )
        elif onward := [(at, m) for at, m in found[n].markers if m.runs_on]:
            cause = f"`{onward[0][1].written}` may be meant to cover all that follows."
            closers = (m for m in marked if m > n and found[m].markers[-1][1].closes)
            yield below(n, next(closers, len(found))), Doubt(onward[0][0], cause)
        elif marker.alone and entry.name == entry.part_of:  # the file's own introduction
            yield below(n, len(found)), doubt
        elif marker.alone and line == entry.text_line + entry.text.rstrip().count("\n"):
            yield below(n, n + 2), doubt
