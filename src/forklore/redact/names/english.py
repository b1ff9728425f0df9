"""People in text of Latin letters."""

import re
from collections.abc import Iterator

from forklore.redact.names.cues import TITLES
from forklore.redact.names.mention import LIKELY, POSSIBLE, Mention
from forklore.redact.names.words import listed


def is_word(word: str) -> bool:
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en") > 4.6


def people(text: str) -> Iterator[Mention]:
    for found in re.finditer(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)?\b", text):
        words = found[0].lower().split()
        if not any(is_word(w) or w in listed("things") or w in TITLES for w in words):
            parts = parts_of(found[0])
            yield Mention(
                found[0], "person", found.start(), LIKELY if parts else POSSIBLE, "", parts
            )


def parts_of(name: str) -> tuple[str, ...]:
    words = name.split()
    return tuple(words) if 1 < len(words) < 5 and all(map(str.isalpha, words)) else ()
