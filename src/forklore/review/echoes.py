"""Warning the owner when public text repeats a long run of private text.

Both are cut into chunks wherever certain common letters fall, so that equal runs give equal chunks
at any offset. Each shared chunk is then grown in both directions to measure the run.
"""

import string
from collections.abc import Iterator
from itertools import islice, takewhile
from operator import eq

from forklore.gate.decisions import Decisions
from forklore.model import Entry
from forklore.problems import Problem, warning

_LONG = 150  # bytes of letters: about 35 English words, or 50 Japanese characters
_SHORTEST_CHUNK = 14
_TRIES = 40
_IGNORED = (string.whitespace + string.punctuation).encode()
# h and m, and the last bytes of の, に, い and た
_CUTS = bytes.maketrans(b"hm\xae\xab\x84\x9f", b"\0" * 6)


def echoes(decisions: Decisions) -> Iterator[Problem]:
    entries = decisions.journal.entries.values()
    public = [entry for entry in entries if decisions.verdicts[entry.key].public]
    if not public or (len(public) == len(entries) and not any(map(_left_out, public))):
        return
    first_in = {hash(chunk): entry for entry in public for chunk in _chunks(_open(entry))}
    warned = set()
    for entry in (each for each in entries if each.kind != "digest"):  # it is made from records
        for secret in _secrets(entry, decisions.verdicts[entry.key].public):
            shared = (chunk for chunk in _chunks(secret) if hash(chunk) in first_in)
            for chunk in islice(shared, _TRIES):
                echo = first_in[hash(chunk)]
                if echo.key not in warned and _run(chunk, secret, _open(echo)) >= _LONG:
                    warned.add(echo.key)
                    cause = (
                        f"This public entry repeats private text from {entry.source}:{entry.line}."
                    )
                    yield warning(echo.source, echo.line, "echo", cause, "Check that it is meant.")


def _letters(data: bytes) -> bytes:
    return data.lower().translate(_CUTS, _IGNORED)


def _open(entry: Entry) -> bytes:
    return _letters(entry.open_text.encode() if entry.passages or entry.trims else entry.body.utf8)


def _secrets(entry: Entry, public: bool) -> list[bytes]:
    if not public:
        return [_letters(entry.body.utf8)]
    return [_letters(passage.encode()) for passage in _left_out(entry)]


def _left_out(entry: Entry) -> list[str]:
    """Its private passages. A prompt's count once the owner has cut them."""
    text = entry.text if entry.passages or entry.disclosed else ""
    shown = entry.open_text if entry.disclosed else ""
    passages = (text[each.first : each.last] for each in entry.passages or entry.disclosed)
    return [passage for passage in passages if passage not in shown]


def _chunks(letters: bytes) -> list[bytes]:
    return [chunk for chunk in letters.split(b"\0") if len(chunk) >= _SHORTEST_CHUNK]


def _run(chunk: bytes, one: bytes, other: bytes) -> int:
    places = [(text, text.find(chunk)) for text in (one, other)]
    ahead = zip(*(text[at : at + _LONG] for text, at in places), strict=False)
    behind = zip(*(text[max(0, at - _LONG) : at][::-1] for text, at in places), strict=False)
    return sum(len(list(takewhile(lambda pair: eq(*pair), side))) for side in (ahead, behind))
