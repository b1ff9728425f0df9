"""What preparing an entry gives."""

from forklore.markup.prose import Rendition
from forklore.problems import Problem
from forklore.support.packing import Compact


class Renditions(Compact, frozen=True):
    redacted: Rendition
    original: Rendition | None  # for the owner; None if it is the same, or was not asked for
    hidden: tuple[str, ...]  # the rule behind each redaction
    flaws: tuple[Problem, ...]
