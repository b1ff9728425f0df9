"""Which values with a telling name count in a script or a style sheet.

Libraries are full of tokens, pins and keys, and minified code has no spaces to end a value.
"""

import re

from forklore.redact import values
from forklore.redact.finder import Hit

SUFFIXES = (".js", ".mjs", ".cjs", ".ts", ".css", ".scss", ".less", ".json", ".map")
_PASSWORD_SO_FAR = re.compile(r"""(?i)(?:pass(?:word|wd|phrase)|pwd)[\\"'\]]*\s*[:=][\s\\"'`]*\Z""")
_SYNTAX = re.compile(r"[\s\\(){}\[\]<>|;,]")


def is_secret_in_code(text: str, hit: Hit) -> bool:
    value, lead = text[hit.start : hit.end], text[max(0, hit.start - 40) : hit.start]
    if re.fullmatch(r"[\w+/=.~-]+", value) and values.is_generated(value, 12):
        return True
    quoted = lead[-1:] in "\"'`" and text.startswith((lead[-1:], "\\" + lead[-1:]), hit.end)
    stands_out = values.is_unlike_prose(value) and not _SYNTAX.search(value)
    return quoted + stands_out + bool(_PASSWORD_SO_FAR.search(lead)) >= 2
