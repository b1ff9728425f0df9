"""One place where a text may name someone."""

import re
import unicodedata

from forklore.support.packing import Compact

# How likely it is that a mention identifies someone.
FAINT, POSSIBLE, LIKELY, SURE = 1, 2, 3, 4
# Why a mention is SURE, the most telling first.
REASONS = ("leftover", "address", "honorific", "label", "")

JAPANESE = re.compile("[ぁ-ヿ㐀-鿿ｦ-ﾟ]")
_PREFIX = re.compile(r"\A(?:@|(?:https?://)?(?:www\.)?)")


class Mention(Compact, frozen=True):
    text: str  # as written, without an honorific or a possessive
    kind: str  # person, handle, host, id or other
    offset: int
    strength: int
    reason: str = ""
    parts: tuple[str, ...] = ()  # of a full name: those by which the person may be called

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


def plain(name: str) -> str:
    """What the spellings of a name share, whatever their case, width and spacing."""
    words = unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split()
    return _PREFIX.sub("", ("" if JAPANESE.search(name) else " ").join(words)).rstrip("/")
