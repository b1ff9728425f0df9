"""Values that are no secret: placeholders, variables, code and plain words.

Each test describes a whole value. One that only starts like a variable, or only holds the word
"example", may be a password, and is masked.
"""

import re
from functools import lru_cache

LONGEST = 200  # a value is judged by this much of it

NAME_PART = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_NOUN = r"pass(?:word|wd|phrase)?|pwd?|secret|token|key|credentials?|auth"
_QUALIFIER = (
    "a|an|the|my|our|some|new|old|real|actual|api|access|app|admin|bot|client|db|user|root|private"
    "|bearer|value|string|enter|me|this|with|it|goes|sk|ant|proj|ghp|xoxb"
)
_FILLER = (
    "your|here|example|sample|dummy|fake|placeholder|change|replace|insert|paste|redacted|masked"
)
_STAND_IN = re.compile(
    rf"(?i)(?:(?:{_NOUN}|apikey|{_QUALIFIER}|({_FILLER}|changeme|your(?:{_NOUN}|apikey)))"
    r"(?:[-_ ]|$)){1,8}"
)
_OWN_VARIABLE = re.compile(rf"(?i)(?:{_NOUN}|{_QUALIFIER}){{1,5}}")
_NAMES_A_SECRET = re.compile(f"(?i){_NOUN}")
# Whatever is inside these, it is filled in elsewhere.
_REFERENCE = re.compile(
    r"\$\{(?:\{|[\w.]+(?:[}:\[(-]|$))|\$\([\w./]+(?:[)\s]|$)|\{\{|#\{[\w.@]+[}\[]|%\(\w+\)|<%="
    r"|(?:~|\.\.?|/[a-z]+)/|[a-z]{2,12}://|arn:aws|ENC\[|!(?:secret|vault|env|Ref|Sub|GetAtt)$"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}(?:$|[T ])"
)
_BLANK = re.compile(
    r"(?i)(?:[a-z]{1,12}[0-9]{0,2}[-_. ]){0,4}(?:x{3}[-_x]*|\*[-_*]*)|%s|\$[0-9]|[-_.?#]+"
    r"|(?:(?:api|access|the|enter(?: a)?)[-_ ])?(?:pass(?:word|wd)?|pwd|secret|token|(?:api)?key)"
    r"|none|null|nil|true|false|undefined|string|bytes|boolean|integer|number|optional|required"
    r"|unknown|missing|invalid|incorrect|expired|hidden|unset|empty|enabled|disabled|todo|tbd|n/a"
)
# These are placeholders if they are made of words.
_SLOT = re.compile(
    r"<.*>|\[.*\]|\{.*\}|%\w+%|@[A-Z_]+@|__\w+__|[A-Z]+(?:_[A-Z]+)+|\$[A-Z_][A-Z0-9_]*"
    r"|\$[a-z]+(?:_[a-z]+)+|\$(?:env:|this->)\w+|\$[A-Z_]+[:/]\$[A-Z_]+"
    r"|(?i:(?:[a-z]+[0-9]{0,2}[-_ ]){0,8}(?:your[-_ ][-_ a-z]*|here))"
)
_CALL = re.compile(r"[&*!]?[A-Za-z_$](?:[\w.:?-]|->)*!?[(\[<]|[<\[{(]")
_IDENTIFIER = re.compile(
    r"[&*]?[A-Za-z_]+(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?|[a-z]*(?:_[a-z]+)+"
    r"|[A-Za-z]*(?:Password|Secret|Token|Key|Str|String)|[\w-]+:"
)
_QUOTED = re.compile(r"""(["']).*?(?:\1|$)""")
_NOT_IN_CODE = re.compile(r"[#@%^~]|[)\]>}]\w|[0-9]{4}(?<!1024)")
_TECHNICAL = re.compile(
    r"(?i)(?:(?:base|sha|md|utf|aes|rsa|hs|rs|es|ed|oauth|argon|pbkdf|ipv|gpt|v|x)-?[0-9.]+"
    r"|[0-9][0-9,.]{0,8}[a-z]{0,5})(?:[-/][a-z]+)*"
)


@lru_cache(maxsize=1024)
def _is_word(run: str) -> bool:
    """Whether letters and digits read as an identifier: getUser, b64encode, but not x7Kq2."""
    parts = NAME_PART.findall(run)
    numbers = sum(part.isdigit() for part in parts)
    if run[0].isdigit() or numbers > 1:
        return len(parts) == 1
    return len(parts) <= 2 or len(run) >= 3 * len(parts)


def is_made_of_words(value: str) -> bool:
    return not is_generated(value, 2)


def is_generated(value: str, length: int) -> bool:
    """Whether it holds `length` letters and digits in a row that no one would type as a name."""
    return not all(map(_is_word, re.findall(f"[A-Za-z0-9]{{{length},}}", value)))


def is_unlike_prose(value: str) -> bool:
    """Whether it would stand out in a sentence, as hunter2 does and SHA-256 does not."""
    marked = re.search(r"[0-9]|\w[!#$%&*+@^~]++\w|^[$@#]\w", value) or is_generated(value, 8)
    return bool(marked and re.search("[A-Za-z]", value) and not _TECHNICAL.fullmatch(value))


def is_path(value: str) -> bool:
    """Whether it names a file or a host, as src/v2 and notes2.md do."""
    return bool(re.search(r"[/\\]|\.[a-z]{1,5}$", value)) and is_made_of_words(value)


def is_placeholder(value: str) -> bool:
    """Whether it stands where a secret would go, as $TOKEN, <key> and your-key-here do."""
    value = value[:LONGEST]
    if _REFERENCE.match(value) or _BLANK.fullmatch(value):
        return True
    if value.endswith(("...", "…")):
        return not is_generated(value, 16)
    if value[:1] == "$" and _OWN_VARIABLE.fullmatch(value, 1):
        return True
    if (stand_in := _STAND_IN.fullmatch(value)) and stand_in[1]:
        return True
    return bool(_SLOT.fullmatch(value)) and is_made_of_words(value)


def stands_out(value: str) -> bool:
    """Whether it could be a password where only its place suggests one."""
    odd = len(value) >= 6 and is_unlike_prose(value)
    return odd and not is_placeholder(value) and not is_path(value)


def is_call(value: str, after: str) -> bool:
    """Whether it opens a bracket that its line closes, or leaves for the next line to close."""
    line = (value + after).rstrip()
    return bool(_CALL.match(value) and re.search(r"[)\]>}](?!\w)|[(\[{,]$", line))


def is_code(value: str, after: str, in_settings: bool) -> bool:
    """Whether a value without quotes is an expression. `after` is the rest of its line.

    In settings, such as an .env file, it is text, unless it says that it fetches the secret.
    """
    if _CALL.match(value):
        shaped = is_call(value, after)
    else:
        named = _IDENTIFIER.fullmatch(value) and (not in_settings or _NAMES_A_SECRET.search(value))
        shaped = bool(named)
    if not shaped:
        return False
    whole = _QUOTED.sub("", value + re.split(r"\s", after, maxsplit=1)[0])
    return not _NOT_IN_CODE.search(whole) and is_made_of_words(whole)
