"""Terms that probably do not say what their writer meant, and the names that are in them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from forklore.problems import Problem, warning
from forklore.redact.forms import SUFFIX
from forklore.redact.readings import KANA, KANJI
from forklore.redact.spelling import fold

_OPEN, _CLOSE = r"(（\[［{<＜《〈【〔「", r")）\]］}>＞》〉】〕」"
_BRACKETS = rf"[{_OPEN}][^{_OPEN}{_CLOSE}]*(?:[{_CLOSE}]|$)"
_FIRM = r"[(（][株有同資名社財医学独][)）]"
_COMMA = rf"[,;、，；､](?!\s*{SUFFIX}\s*(?:$|[,;(（])|(?<=\d,)\d{{3}})"
_COLUMN = r"\t|[|｜／]|\s/\s|\s{3,}"
_ARROW = r"-+>|=+>|[→⇒➡]|\s[=＝]\s"
_LABEL = r":\s|：|:(?=[^\0-\x7f])|(?<=[^\0-\x7f]):|(?<=[a-z]{2})[:=](?=[a-z]{2})(?=[a-z ]+$)"
_JOINED = r"\s(?:aka|a\.k\.a\.|alias|née)\s|(?-i:(?<=[a-z]) (?:and|or) (?=[A-Z][a-z]+ [A-Z]))"
_TITLE = r"^(?:Mr|Mrs|Ms|Mx|Dr|Prof)\.? (?=\S)|(?<=\w\w)(?:さん|さま|様|ちゃん|くん|先生|-san)$"
_REMARK = r"\s[-–—―]+\s|[—―※＃←]|\s(?:--|<-|/\*|#|//)|(?<=\w\w)#\s|<!--"
_PATTERN = (
    r"^\^|\w\$$|^/.+/[gimsu]*$(?<![a-z]/)|^/[^/]+/[gimsu]{0,3}$|\\[bdsw](?![a-z])|^\\b|\\\."
    r"|[.\])][*+]|\(\?|\w\{\d|\[\w-\w|\[\w\w\](?=[a-z])|\(\w+\|[\w|]+\)|\w\?+[\w)]|^regex:"
    r"|^[*＊][^*\s][^*]*$|^[^*]+[*＊]$|\S[-_@/]\*|\w\*[-_.@]|^\*[\w.-]+\*$"
)
_MARKUP = (
    r"^(?:#{2,6}\s|>|\[[ x]\]\s|={2,})|[:：]$|^[\[【<（(][^\[\]【】<>（）(),]+[\]】>）)]$|^\[\["
)


@dataclass(frozen=True)
class Kind:
    cause: str
    remedy: str


PATTERN = Kind("looks like a pattern or a glob", "List it under `patterns` in a .yaml file")
MARKUP = Kind(
    "looks like a heading or other markup", "Start a heading with `# `, or drop the marks"
)
ARROW = Kind("looks like a name and its replacement", "Use `match` and `replace` in a .yaml file")
COLUMNS = Kind("looks like a table row or several names", "List each name on its own line")
LABEL = Kind("looks like a name with a label or a role", "Put a note after ` # `")
REMARK = Kind("seems to end in a remark", "Put a note after ` # `")
CUT = Kind("ends at ` #`, and the rest is read as a note", "Put a space after the # of a note")
NOTE = Kind("holds a note in brackets", "Put a note after ` # `")
SEVERAL = Kind("holds a comma or semicolon", "List each name on its own line")
JOINED = Kind("looks like two names", "List each name on its own line")
TITLED = Kind("holds a title, which the text may leave out", "List the name alone")
# In order: the first sign that a term shows names its slip.
_SIGNS = {
    kind: re.compile(sign, re.IGNORECASE)
    for kind, sign in {
        PATTERN: _PATTERN,
        MARKUP: _MARKUP,
        ARROW: _ARROW,
        COLUMNS: _COLUMN,
        LABEL: _LABEL,
        REMARK: _REMARK,
        NOTE: _BRACKETS,
        SEVERAL: _COMMA,
        JOINED: _JOINED,
        TITLED: _TITLE,
    }.items()
}
# Brackets that belong to a name: (株)山田, Acme (UK) Ltd, 401(k), (555) 0100, and any in a URL.
_OWN = re.compile(
    rf"{_FIRM}|\([\w ]+\)(?=,? {SUFFIX}$)|(?<=\w)\((?a:\w?|tm)\)|\(\d+\)(?=[ -]?\d)|^\w+://\S+$",
    re.IGNORECASE,
)
_PARTS = re.compile(f"{_COMMA}|{_COLUMN}|{_LABEL}", re.IGNORECASE)
_TAIL = re.compile(f"(?:{_ARROW}|{_REMARK}).*")
_WRAPPING = re.compile(r"^(?:#+\s|>+|\[[ xX]\]\s)|^[\[【<（(]+(?=[^\])）】>]+[\]】>）)]*$)")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)")
_EDGES = " \t　\"'“”‘’*`=:：[]【】<>（）()"
_PATTERN_MARKS = re.compile(r"^regex:\s*|^/|/[gimsu]*$|\(\?i\)|\\b|^\^|\$$|^\.?\*|\.?\*$")
_PATTERN_GAP = re.compile(r"(?:\\s| |\.)[*+?]|\\[s.]")
_JAPANESE = f"[{KANJI}{KANA}]"
# What a column or a label is called is no name, and hiding it would mask ordinary prose.
_HEADS = """name names fullname firstname lastname term terms word words person people role note
notes comment relation relationship type email phone client company family friend friends work
名前 氏名 人名 用語 備考 メモ 役割 関係 続柄 家族 友人 会社 会社名 取引先 担当 担当者 本名"""
_NO_NAMES = frozenset(map(fold, _HEADS.split()))
_LONGEST = 300
_LINES_NAMED = 8


@dataclass(frozen=True)
class Slip:
    kind: Kind
    meant: tuple[str, ...]


def slip_in(term: str) -> Slip | None:
    if len(term) > _LONGEST:
        return None
    bare = _OWN.sub("", term)
    kind = next((kind for kind, sign in _SIGNS.items() if sign.search(bare)), None)
    if kind is None:
        return None
    if kind in (JOINED, TITLED):
        # "Ms Green" and "Barnes and Noble Books" may be meant as written: only full names are sure.
        parts = _SIGNS[kind].split(term)
        return Slip(kind, tuple(part for part in parts if _likeness(part) == _FULL_NAME))
    names = _in_pattern(term) if kind is PATTERN else _names(term, kind)
    return Slip(kind, tuple(dict.fromkeys(name for name in names if fold(name) != fold(term))))


def _in_pattern(term: str) -> list[str]:
    """The words of a pattern that is no more than words, anchors and alternatives."""
    text = _PATTERN_GAP.sub(" ", _PATTERN_MARKS.sub("", _PATTERN_MARKS.sub("", term)))
    text = re.sub(r"\[(\w)(?i:\1)\]", r"\1", re.sub(r"^\((?:\?:)?([^()]*)\)$", r"\1", text))
    parts = text.split("|")
    return [*filter(_likeness, parts)] if re.fullmatch(r"[\w .'’@|-]+", text) else []


def _names(term: str, kind: Kind) -> list[str]:
    text = _TAIL.sub("", _WRAPPING.sub("", _LINK.sub(r"\1", term)))
    text = re.sub(f" ?{_BRACKETS} ?", " ", text)
    parts = [" ".join(part.strip(_EDGES).split()) for part in _PARTS.split(text)]
    best = max(map(_likeness, parts))
    if kind is MARKUP and not re.match(r">|\[[ xX\[]", term):
        least = _FULL_NAME  # a heading is more often a topic
    elif kind is LABEL or term.startswith("|"):
        least = best  # one side is the name, and the other says who that is
    else:
        least = min(best, _NAME)
    return [part for part in parts if _likeness(part) >= max(least, _WORD)]


_WORD, _NAME, _FULL_NAME = 1, 2, 3


def _likeness(part: str) -> int:
    """How much like a name it is, or 0 if hiding it would be a rash guess."""
    folded = fold(part)
    japanese = re.search(_JAPANESE, part)
    if len(folded) < (2 if japanese else 3) or folded in _NO_NAMES or folded.isdigit():
        return 0
    if japanese:
        return _FULL_NAME if len(folded) >= 4 or " " in part else _NAME
    capitals = sum(word[0].isupper() for word in part.split())
    return _FULL_NAME if capitals > 1 else _NAME if capitals or "@" in part else _WORD


def reported(file: str, slips: Iterable[tuple[int, Slip]], literally: str) -> Iterator[Problem]:
    """One warning for each kind of slip, given with its line. None repeats a term."""
    lines: dict[tuple[Kind, bool], dict[int, None]] = defaultdict(dict)
    for line, slip in slips:
        lines[slip.kind, bool(slip.meant)][line] = None
    for (kind, guessed), (first, *others) in lines.items():
        cause = f"The term {kind.cause}, so "
        cause += "what it hides is a guess." if guessed else "it may not hide what you meant."
        if others:
            named = ", ".join(map(str, others[:_LINES_NAMED]))
            more = f" and {len(others) - _LINES_NAMED} more" if others[_LINES_NAMED:] else ""
            cause += f" The same goes for line{'s' if others[1:] else ''} {named}{more}."
        remedy = f"{kind.remedy}. If it is one term as written, {literally}."
        yield warning(file, first, "rules", cause, remedy)
