"""Knowing a text again without holding it, by a checksum of every three words in a row."""

import re
import struct
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from zlib import crc32

# Japanese has no spaces, but a change of script is much like one. An address is one word.
_WORD = re.compile(
    r"(?:https?:|\]\()[!-(*-~]+|[一-鿿々]{1,2}|[ぁ-ゖ]+|[ァ-ヺー]+|[^\W_ぁ-ヿ一-鿿]+"
)
_DATELINE = re.compile(
    r"\A\s*#+ [^\w\n]*(?:day )?\d[\W\d年月日目]*?(?=[^\W\d年月日目]|$)", re.MULTILINE
)
_WIDTH = 3
_GAP = 6  # the checksums that an edit of a few words spoils
_STRETCH = 5  # fewer in a row are a turn of phrase
_PHRASE = 5  # words
_SENTENCES = 20
_PARAGRAPH = 30
_FEW = 50  # texts


def sketch(text: str) -> list[int]:
    words = _WORD.findall(_DATELINE.sub("", unicodedata.normalize("NFKC", text).casefold()))
    runs = zip(*(words[n:] for n in range(min(_WIDTH, len(words)))), strict=False)
    return [crc32(" ".join(run).encode()) for run in runs]


def packed(checksums: Iterable[int]) -> bytes:
    """Sorted, which loses the order of the words."""
    return b"".join(struct.pack(">I", checksum) for checksum in sorted(set(checksums)))


class Sketches:
    """Packed sketches by name, to compare texts with."""

    def __init__(self, named: Mapping[str, bytes]) -> None:
        self._sizes = {name: len(data) // 4 for name, data in named.items()}
        self._named, self._asked = named, 0

    @cached_property
    def _index(self) -> Mapping[int, list[str]]:
        return self._holders(iter)

    def _holders(self, among: Callable[[Iterable[int]], Iterable[int]]) -> Mapping[int, list[str]]:
        found: dict[int, list[str]] = defaultdict(list)
        for name, data in self._named.items():
            for checksum in among(struct.unpack(f">{self._sizes[name]}I", data)):
                found[checksum].append(name)
        return found

    def repeated_in(self, text: str) -> list[str]:
        """Those that `text` is mostly made of, or of which it holds a good part."""
        own = sketch(text)
        places: dict[str, list[int]] = defaultdict(list)
        self._asked += 1  # an index pays off only for many texts, and a decision asks about one
        holders = self._index if self._asked > _FEW else self._holders(set(own).intersection)
        for n, checksum in enumerate(own):
            for name in holders.get(checksum, ()):
                places[name].append(n)
        shared = {name: self._shared(own, name, found) for name, found in places.items()}
        total = _words_in(chain.from_iterable(chain.from_iterable(shared.values())))
        length = len(own) + _WIDTH - 1
        mostly = total >= max(length / 2, min(length, _PHRASE))
        return sorted(
            name
            for name, stretches in shared.items()
            if stretches and (mostly or _is_a_good_part(own, stretches, self._sizes[name]))
        )

    def _shared(self, own: Sequence[int], name: str, places: list[int]) -> list[list[int]]:
        """The stretches of matches. A short text cannot have a long one."""
        least = min(_STRETCH, 1 + min(len(own), self._sizes[name]) // 4)
        return [each for each in _stretches(places) if len({own[n] for n in each}) >= least]


def _is_a_good_part(own: Sequence[int], stretches: list[list[int]], size: int) -> bool:
    """Half of a short text, a quarter of a longer one, or a paragraph of any."""
    once = {own[n]: n for stretch in stretches for n in stretch}  # a refrain counts once
    words = size + _WIDTH - 1
    enough = min(max(words / 2, _PHRASE), max(words / 4, _SENTENCES))
    longest = max(len({own[n] for n in stretch}) for stretch in stretches)
    return _words_in(once.values()) >= enough or longest >= _PARAGRAPH


def _words_in(places: Iterable[int]) -> int:
    return len({n + word for n in places for word in range(_WIDTH)})


def _stretches(places: list[int]) -> Iterator[list[int]]:
    first = 0
    for n in range(1, len(places) + 1):
        if n == len(places) or places[n] - places[n - 1] > _GAP:
            yield places[first:n]
            first = n
