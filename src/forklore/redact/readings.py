"""The reading of a name, in brackets after it: 戸田(とだ)千鶴《ちづる》."""

import re
from functools import cache

from forklore.redact.spelling import Layer, rewritten

KANJI = "々〆㐀-鿿豈-\ufaff\U00020000-\U0003ffff"
KANA = "ぁ-ゖ\u3099-ゞァ-ヺー-ヾｦ-ﾟ"
_OPEN, _CLOSE = r"(（《〈【〔\[［{｛<＜", r")）》〉】〕\]］}｝>＞"
_GAP = "[ 　\n]?"
_SELECTOR = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_IN_KANA = rf"[{KANA}][{KANA} 　\n・･=＝]{{0,40}}+"
# Hepburn syllables, so that "(Toda Chizuru)" is a reading and "(sister)" is not.
_SYLLABLE = r"(?:t?ch|ss?h|t?ts|kk|ss|tt|pp|[bdfghjkmnprstwz])?y?[aiueoāīūēōâîûêô]|n|m(?=[bmp])"
_IN_LATIN = rf"(?ai:(?:(?:{_SYLLABLE}|[ĀĪŪĒŌ])(?:, |[ '-])?){{2,20}}+)"
_READING = rf"(?P<reading>(?P<kana>{_IN_KANA})|{_IN_LATIN})"
# A bar marks where the next word starts: 戸田《とだ》｜千鶴《ちづる》, or {戸田|とだ}{千鶴|ちづる}.
_ANY = rf"[{_OPEN}|｜](?<=[^\0-\x1f!-~].){_GAP}{_READING}{_GAP}[{_CLOSE}](?:{_GAP}[|｜{{])?"
_JAPANESE = f"[{KANJI}{KANA}{_SELECTOR}]"
_NEXT = rf"{_GAP}[{_OPEN}|｜]{_GAP}{_READING}{_GAP}[{_CLOSE}]"
# The rest of a name or a title comes first, or more follows: 戸田千鶴さん（とだ ちづる、41歳）.
_NEAR = (
    rf"(?:{_GAP}[{KANJI}{_SELECTOR}]{{1,4}})?(?:さん|さま|くん|ちゃん)?"
    rf"{_GAP}[{_OPEN}]{_GAP}(?:(?:読み|よみ)(?:方|がな)?[:：は] ?)?{_READING}[{_CLOSE}、，,;；/／]"
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """When first needed, since a set of all kanji takes milliseconds to compile."""
    return re.compile(pattern)


def without_readings(text: str) -> Layer | None:
    """None if there are none."""
    found = [] if text.isascii() else [(each, "") for each in _compiled(_ANY).finditer(text)]
    return rewritten(Layer(text), found) if found else None


def reading_of(text: str, start: int, end: int) -> tuple[int, int] | None:
    """What else to hide with the name at `start:end`: the name with its brackets, or a reading."""
    japanese = _compiled(_JAPANESE).match(text, end - 1)
    if (found := _compiled(_NEXT).match(text, end)) and (japanese or found["kana"]):
        return start, found.end()
    found = _compiled(_NEAR).match(text, end) if japanese else None
    return found.span("reading") if found else None
