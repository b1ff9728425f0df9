"""The ways in which a telling name is tied to its value, and whether that value is a secret."""

import re
from urllib.parse import unquote

from forklore.redact import values
from forklore.redact.detector import Detector
from forklore.redact.telling import ENDINGS, PASS_OR_PATH, STEMS, Strength, Telling, telling

_Q = r"""(?:\\?["'`])"""
_GAP = r"[\s\u3000\xa0]"
_BLANKS = r"[ \t\u3000\xa0]"
_LINE_END = r"[ \t]*+(?:[\n\0]|\Z)"
# What may close a name: a quote, a bracket or emphasis, and a remark such as "(prod)".
_CLOSE = (
    r"(?P<remark>\ ?[(（][^()（）\n\0]{1,30}[)）]"
    r"|\ (?:for|of|on)(?:\ [^\s\0]{1,60}?){1,4}?(?=:\s|\ is\ |\ was\ ))?"
    rf"(?:{_Q}\]?|\*\*|__|[\]」』】])?"
)
_TYPE = r"[&\w][\w.\[\]<>|&' ]{0,30}?[?!]?"
_VALUE_FIELD = r"(?i:(?:parameter|string|secret-)?(?:value|default|body)|secret-string)"
_OTHER_FIELD = rf"""(?:{_Q}?(?i:type|description|sensitive){_Q}?\s*+[:=]\s*+
    (?:"[^"\0]{{0,100}}+"|\w{{1,20}}+),?\s*+)"""
_DONE = r"\ (?:(?:re)?set|[a-z]{2,10}ed)"
_TIES = {
    # api_key: str = "…"        var password string = "…"
    "typed": rf"(?:\??:\ ?{_TYPE}|\ (?:string|\[\]byte)|\[[0-9]*\])\ =\ *+(?=[\w:]{{0,12}}\(?{_Q})",
    # {"name": "DB_PASSWORD", "value": "…"}, and the same in YAML, HCL, XML and flags
    "pair": rf"""\s*+[,{{:]?\s*+\{{?\s*+{_OTHER_FIELD}{{0,3}}
        (?:{_Q}?{_VALUE_FIELD}{_Q}?\s*+[:=]|--{_VALUE_FIELD}[=\ ])\s*+
        |</(?i:name|key)>\s*+<(?i:value|string)>""",
    # <password>…</password>
    "element": r"""(?:\ [\w:]{1,30}="[^"<>\0]{0,200}"){0,3}>\s*+(?:<!\[CDATA\[)?
        (?=[^<>\0]{1,200}+(?:</|>\s*+</))""",
    # PASSWORD=…        ${PASSWORD:-…}
    "equals": rf"(?:[=＝](?![=>])(?:\s++(?={_Q}))?|:-(?=[^\s}}]{{1,200}}\}}))",
    # password: …       password = …        パスワード：…
    "sign": rf"""(?:{_GAP}*+(?::=|\?=|=>|:(?!:)|：)(?:\*\*)?|{_GAP}++[=＝](?!=)|(?<=】))
        {_GAP}*+(?:[|>][-+]?[ \t]*+\n\s*+)?""",
    # getenv("PASSWORD", "…")       setPassword("…")        env.PASSWORD || "…"
    "argument": rf"""(?:(?<=["']),\s*+|\()(?={_Q}[^\n\0"']{{1,200}}+["']\s*+\))
        |\)?\ (?:\|\||\?\?|or|===?)\ (?={_Q})""",
    # | Password | … |
    "cell": rf"{_BLANKS}*+[|│]{_BLANKS}*+(?=[^\n\0|│]{{1,200}}+[|│])",
    # the password is …     パスワードは…
    "prose": rf"""(?:(?:\ code)?(?:\ (?:ist?|was)|['’]s)(?:\ now|{_DONE}\ to)?:?
            |(?:{_DONE})?\ to|{_DONE}:|\ [-–—])\s++
        |\ ?(?:[はをが是]、?|→|->){_BLANKS}*+""",
    # --password …      ENV API_KEY …       a line of .netrc
    "space": rf"""(?:{_BLANKS}++(?:\\\n\s*+)?|(?=「))
        (?![a-z]{{1,20}}+(?:[.,:;)]?\ [A-Za-z(]|[.,:;)]\s))(?![-)\]}},;])""",
}
_LOOSE = ("argument", "cell", "prose", "space")
_TIE = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _TIES.items())
# The tie is only looked at, since one name can be the value of another: secret: password=…
_NAME = rf"""(?x:
    (?i:{"|".join(map(re.escape, (*STEMS, *ENDINGS)))})
    [\w-]{{0,40}}+ (?:\.(?i:value|[0-9]+))? (?P<end>)
    (?= {_CLOSE} (?:{_TIE}) (?P<value>) [^\s\0█] )
)"""
_NAME_SO_FAR = re.compile(
    r"(?:(?<!\\)[A-Za-z]{1,12} |[ァ-ー一-鿿]{1,6}|(?<=\\)[nrt])?(?:[\w.-]*|API ?)\Z", re.ASCII
)
_KIND_OF_KEY = re.compile(r"(?i)key|secret|token|phrase|キー|鍵")

_QUOTED = re.compile(
    r"""(?x) (?: (?:Secret\w{0,6}|\[\]byte|String::from|Some)\( | [bfru@] )?
    (?: \\?(?P<quote>["'`]) (?:(?P=quote){2})? | (?P<corner>[「『“‘]) )
    (?P<text> (?![\s,;)]) (?(corner) [^」』”’\n\0█]{1,200}+
        | (?: (?!(?P=quote))[^\\\0█] | \\[^"'\0█] | (?<!\\)\\["'](?=\w) ){1,200}+ ) )
    (?(corner) [」』”’] | \\?(?P=quote) )"""
)
# A value runs to the next space, closing quote, closing tag, escape or parameter.
_CHARACTER = (
    r"""(?:(?![,;&]\w[\w.-]{0,40}[=:]|</\w{1,40}[>:-]|\]\]>\s*<)[!#-&(-\[\]-_a-~À-ɏ]"""
    r"""|["'`](?=[\w!#$%*+@^~])|\\(?![nrt"'`])(?=[!-~]))"""
)
_BARE = re.compile(rf"{_Q}?({_CHARACTER}{{1,{values.LONGEST}}}+)", re.ASCII)
_BARE_REST = re.compile(f"{_CHARACTER}*+", re.ASCII)
# Where a value has no quotes, only its place tells that these are all one.
_WHOLE = re.compile(
    r"(?<=>)[^<>\s\0█][^<>\0█]{0,200}(?=</)|(?:[a-z]{2,12} ){3,23}[a-z]{2,12}"
    rf"(?={_LINE_END})|[ぁ-ヿ一-鿿]{{1,12}}[A-Za-z0-9!#@]{{3,40}}(?={_LINE_END})"
)
_ALONE = re.compile(rf"{_LINE_END}| +(?:-|[|│\\])")
_COMMAND_WORD = re.compile(
    r"(?:--?[\w-]*|\b(?:login|user|ENV) \S+\s+\w*|\b(?:ENV|set|setx) [\w.]*|require\w*)\Z"
)
_HEADER_RULE = re.compile(r"[^\n\0]{0,300}\n[ |+:]*-{3}")
_TABLE_OR_PROSE_WORD = re.compile(
    r"(?i)(?:option|flag|argument|parameter|switch|instead|value|field|here|prompt|rotated|changed"
    r"|stored|encrypted|hashed|varchar|default|status|description|note|comment)s?"
)


def _secret(match: re.Match[str]) -> bool | tuple[int, int]:
    text, at = match.string, match.start("value")
    name = _name(match)
    if not (told := telling(name)):
        return False
    tie = next(each for each in _TIES if match[each] is not None)
    if name.lower() in ("pass", "pin") and (tie in _LOOSE or (name, tie) == ("PASS", "sign")):
        told = Telling(Strength.FAINT)  # a verb, or a test's result
    start, end, quoted = _value(text, at, tie, name, told)
    value = text[start:end]
    if told.strength == Strength.FAINT and not re.search("[A-Za-z0-9]{12}", value):
        return False  # the usual case, settled quickly
    if name.endswith(PASS_OR_PATH) and (values.is_path(value) or not _is_chosen(value)):
        return False
    after = text[end : end + values.LONGEST].partition("\n")[0].partition("\0")[0]
    # A value without quotes stops short of closing punctuation, which gives "sk-..." away.
    closer = "" if quoted else after[: len(after) - len(after.lstrip(".…]}"))]
    readings = {value, value + closer, unquote(value)}  # a page percent-encodes ?key={KEY}
    if not value or any(map(values.is_placeholder, readings)):
        return False
    if not quoted and _is_code(value, after, match[tie], name):
        return False
    if tie in _LOOSE and _is_firm(match, tie, name, told, value, end, quoted):
        tie = "sign"
    if not _counts(value, told, tie, quoted, match):
        return False
    if not quoted and end - start > values.LONGEST - 10:
        end = next(_BARE_REST.finditer(text, end)).end()
    return start, end


def _is_chosen(value: str) -> bool:
    return value.isascii() and (value.isdigit() or values.is_unlike_prose(value))


def _name(match: re.Match[str]) -> str:
    """The whole name, which may start before the word that was found: "API key", DB_PASSWORD."""
    word = match.string[match.start() : match.end("end")]
    lead = match.string[max(0, match.start() - 40) : match.start()]
    lead = _NAME_SO_FAR.findall(lead)[0]
    if not _KIND_OF_KEY.match(word) or lead[-1:] != " ":
        lead = lead.rpartition(" ")[2]
    elif word.lower() == "secret" and lead.lower() not in ("client ", "app ", "api ", "webhook "):
        lead = ""  # "the secret"
    return lead + word


def _value(text: str, at: int, tie: str, name: str, told: Telling) -> tuple[int, int, bool]:
    """Its start and end, and whether those are certain."""
    if quoted := _QUOTED.match(text, at):
        return *quoted.span("text"), True
    if told.strength == Strength.PASSWORD and (whole := _WHOLE.match(text, at)):
        phrase = re.search("(?i)phrase|mnemonic", name) and tie not in _LOOSE
        if tie == "element" or phrase or (tie == "sign" and not whole[0].isascii()):
            return *whole.span(), True
    if bare := _BARE.match(text, at):
        value = bare[1].rstrip(".,;)]}")
        for opener, closer in ("()", "[]", "{}"):
            if bare[1].startswith(closer, len(value)) and value.count(opener) > value.count(closer):
                value += closer
        return bare.start(1), bare.start(1) + len(value), False
    return at, at, False


def _is_code(value: str, after: str, sign: str, name: str) -> bool:
    if sign.endswith(" = ") and re.match(r"[\w.]{3,}\(", value) and values.is_call(value, after):
        return True
    alone = (sign == ": " and not after) or name.startswith("--")  # in YAML, or after a flag
    in_settings = (alone and re.fullmatch("[a-z_]+", value)) or (sign == "=" and name.isupper())
    return values.is_code(value, after, bool(in_settings))


def _is_firm(
    match: re.Match[str], tie: str, name: str, told: Telling, value: str, end: int, quoted: bool
) -> bool:
    """Whether a tie that prose also has is here part of a command, a setting or a table."""
    text = match.string
    if told.qualified or _TABLE_OR_PROSE_WORD.fullmatch(value):
        return False
    if tie == "cell":
        plain = value.isdigit() or (value.isalpha() and value.islower())
        return plain and bool(_ALONE.match(text, end)) and not _HEADER_RULE.match(text, end)
    if tie == "prose" and re.search(r"(?<!chang)ed\b", match[tie]):
        return False  # "limited to 1024"
    if tie != "space":
        return (
            (quoted or value.isdigit()) and " " not in value and told.strength == Strength.PASSWORD
        )
    lead = text[max(0, match.start() - 80) : match.start()]
    command = _COMMAND_WORD.search(lead) and (name[0] == "-" or lead[-1:] != "-")
    stands_out = quoted or _ALONE.match(text, end) or not value.isalpha()
    return bool((command and stands_out) or (quoted and name == "PASSWORD"))


def _counts(value: str, told: Telling, tie: str, quoted: bool, match: re.Match[str]) -> bool:
    """The louder the name and the firmer the tie, the less the value has to look like a secret."""
    strength, size = told.strength, len(value)
    numbered = bool(re.search(r"\d", value))
    literal = quoted or tie in ("equals", "element", "pair")
    if tie in _LOOSE or told.qualified or match["remark"]:
        odd = values.is_unlike_prose(value) and " " not in value
        if not odd and not (strength == Strength.PASSWORD and match["remark"] and value.isdigit()):
            return False
        if told.qualified and not quoted and re.search(r"[({]|\.[A-Za-z]{3}", value):
            return values.is_generated(value, 8)
        if strength == Strength.EVERYDAY and tie in ("argument", "prose", "space"):
            return values.is_generated(value, 8)
    if strength == Strength.PASSWORD:
        # Interface text and CSS have the same form: "Enter a password", .password:focus.
        if not value.isascii() or (match["sign"] == ":" and not literal):
            return size >= 4 and (numbered or values.is_unlike_prose(value))
        return size >= (4 if numbered or literal else 6)
    if strength == Strength.FAINT:
        return values.is_generated(value, 12) and not re.search(" |=[^=]", value)
    if size < 6 or not value.isascii() or len(value.split()) > 1:
        return False
    mixed_case = size >= 16 and len(re.findall("[A-Z]", value)) >= 5 and not value.isupper()
    if mixed_case or values.is_generated(value, 6 if literal and numbered else 8):
        return True
    if strength == Strength.KEY:
        return literal or numbered
    return numbered and size >= (16 if value.isdigit() else 8)


def _named_after(match: re.Match[str]) -> bool:
    told = telling(match["name"])
    strong = told and told.strength >= Strength.EVERYDAY
    return bool(strong and values.is_unlike_prose(match[2]) and not values.is_placeholder(match[2]))


DETECTORS = (
    Detector(
        "assignment",
        [*STEMS, *(word + after for word in ENDINGS for after in " :=\"'`\\*_-()]<>|?0")],
        _NAME,
        confirm=_secret,
    ),
    # {"value": "…", "name": "DB_PASSWORD"}
    Detector(
        "assignment",
        ['value"', "value:", "value=", "value ="],
        r"""(?i:value)"?\ ?[:=]\ ?"?(?=[^\s"\0█]{4,200}+"?,?\s++"?(?i:name|key)"?\ ?[:=]\ ?"?"""
        r"""(?P<name>[\w.-]{1,60}+)"?\s*+(?:[}/>\0]|-\s|\Z))([^\s"]++)""",
        confirm=_named_after,
    ),
)
