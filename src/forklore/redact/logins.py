"""Passwords that no name stands in front of: after a user's name, or before "as the password"."""

import re
from itertools import product

from forklore.redact import values
from forklore.redact.detector import START, Detector

_LABELS = ("credential", "creds", "login", "logon", "log in", "logged in", "sign in", "signed in")
_JAPANESE = ("認証情報", "ログイン", "アカウント")
_PASSWORD = "(?i:pass(?:word)?|pwd?)|パス(?:ワード)?"
_PAIR = rf"""(?x:
    (?: {START}(?i:{"|".join(map(re.escape, _LABELS))}|auth|(?P<account>account))s?
        (?:\ (?:details|info))?
      | (?:{"|".join(_JAPANESE)})(?:情報)?
      | (?P<named>(?:[/／:&・]|\ and)\ ?(?:{_PASSWORD})) )
    (?:\ ?[(（][^()（）\n\0]{{1,30}}[)）]|\ (?:for|to)(?:\ [^\s\0:]{{1,40}}+){{1,4}}?)?
    (?:\*\*)? (?:\ ?[:：=|はが](?:\*\*)?|\ (?:is|are|was|were|with|as|using|[-–—→]):?\ ) \s{{0,4}}+
    [`"']?(?P<user>[\w█][\w.@+\\█-]{{0,80}}+)[`"']?
    (?P<sign>\ ?[/／]\ ?|:|\ :\ |,\ |\ and\ ) [`"']?
    (?P<password>[!#-&(-_a-{{}}~]{{4,200}}+)
)"""
_DEFAULT_USER = re.compile("admin|administrator|root|guest|postgres|pi")
_LINE_END = re.compile(r"""[`"']?[ |]*+(?:[\n\0]|\Z)""")
_NAMED_AFTER = (
    r" (?:as|is|was) (?:the|my|your|our|its) (?:[\w-]{1,12} )?"
    r"((?i:pass(?:word|phrase|code)|token|api key))(?=[^\w -]|\Z| (?:for|to|and|when|on|in) )"
)
_WORD_SO_FAR = re.compile(r"""(?<![^\s\0"'`(])([!#-&)-_a-~]++)["'`]?\Z""")


def _second_of_pair(match: re.Match[str]) -> bool | tuple[int, int]:
    value, start = match["password"].rstrip(".,;)"), match.start("password")
    if match["sign"] in (", ", " and ") and not match["named"]:
        return False
    if match["account"] and match["sign"] == "/" and values.is_made_of_words(value):
        return False  # a repository
    if values.stands_out(value) and not value.startswith("/"):
        return start, start + len(value)
    # A plain word counts where nothing else could be meant.
    expected = match["named"] or _DEFAULT_USER.fullmatch(match["user"])
    alone = "/" in match["sign"] and _LINE_END.match(match.string, match.end())
    plain = value.isalnum() and not values.is_placeholder(value)
    return bool(expected and alone and plain) and (start, start + len(value))


def _word_before(match: re.Match[str]) -> bool | tuple[int, int]:
    word = _WORD_SO_FAR.search(match.string, max(0, match.start() - 100), match.start())
    if not word or not values.stands_out(word[1]):
        return False
    return ("pass" in match[1].lower() or values.is_generated(word[1], 8)) and word.span(1)


DETECTORS = (
    Detector(
        "assignment",
        [
            *(*_LABELS, "account", "auth:", *_JAPANESE),
            *map("".join, product(("/", "/ ", ":", "& ", " and ", "?"), ("pass", "pw"))),
            "パス",
        ],
        _PAIR,
        2,
        confirm=_second_of_pair,
    ),
    Detector(
        "assignment",
        map(" ".join, product((" as", " is", " was"), ("the ", "my ", "your ", "our ", "its "))),
        _NAMED_AFTER,
        confirm=_word_before,
    ),
)
