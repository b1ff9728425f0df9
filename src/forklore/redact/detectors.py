"""Find credentials and personal details by their shape. Detection is best effort.

Nearly all text is clean, so no pattern reads a whole page. One Aho-Corasick pass over an outline
of the text finds each detector's triggers, and its pattern is tried only there.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from string import ascii_lowercase, ascii_uppercase, digits

from ahocorasick_rs import BytesAhoCorasick, Implementation

from forklore.redact.credentials import TOKENS

_Span = tuple[int, int, str]

_OUTLINE = bytes.maketrans(
    f"{ascii_uppercase}{digits}\t\n\r".encode(), f"{ascii_lowercase}{'0' * 10}   ".encode()
)


def _outline(text: str) -> bytes:
    """One byte a character, so offsets carry over: lower case, 0 for a digit, ? for non-ASCII."""
    return text.encode("ascii", "replace").translate(_OUTLINE)


@dataclass(frozen=True)
class _Detector:
    name: str
    # Every match holds one of these, compared in outline.
    triggers: Iterable[str]
    # The last group to match is masked. A match with no group is passed over whole.
    pattern: str
    # How many characters before its trigger a match may start.
    reach: int = 0
    confirm: Callable[[re.Match[str]], object] = bool

    @cached_property
    def regex(self) -> re.Pattern[str]:
        # Not search() with an end position, which would cut matches and look-aheads short.
        return re.compile(f"(?s:.{{0,{self.reach}}}?)(?:{self.pattern})", re.ASCII)


# \b does not fire between kana and ASCII, nor after the \n of a JSON string.
_ESCAPE = r"(?<=\\[nrt])"
_START = rf"(?:(?<![A-Za-z0-9])|{_ESCAPE})"


def _before(match: re.Match[str], length: int) -> str:
    start = match.start(match.lastindex or 0)
    return match.string[max(0, start - length) : start]


# Credentials

_PLACEHOLDER = re.compile(
    r"\$(?:[{(]|[A-Z_][A-Z0-9_]*$|[A-Za-z_:]+$|[0-9]$)|[<\[{].*[>\]}]$|\{\{|#\{|%[(s]"
    r"|%\w+%$|[A-Z]+(?:_[A-Z]+)+$|(?:~|\.\.?|/[a-z]+)/|https?://|[0-9]{4}-[0-9]{2}-[0-9]{2}"
    r"|(?i:(?:.*[-_ ])?(?:x{3,}|\*+|\.\.\.|here|your(?:[-_ ].*)?)$"
    r"|(?:(?:(?:api|access|the|enter(?: a)?)[-_ ])?"
    r"(?:pass(?:word|wd)?|pwd|secret|token|(?:api)?key)"
    r"|none|null|true|false|undefined|string|bytes|boolean|optional|required|unknown|missing"
    r"|invalid|hidden|redacted|placeholder|changeme|example)$)|.*(?:\.\.\.|…)$"
)
_CODE = re.compile(
    # A call or subscript; an attribute, variable or type; the key on the next line.
    r"[&*!]?[A-Za-z_][A-Za-z_.:?-]*(?:(?:32|64|256|4)[A-Za-z_.]*){0,3}!?[(\[<]"
    r"|[&*]?[A-Za-z_]+(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?$|[a-z]*(?:_[a-z]+)+$"
    r"|[A-Za-z]*(?:Password|Secret|Token|Key|Str|String)$|[\w-]+:$|[<\[{(]"
)
_PASSWORD_KEY = r"pass(?:word|wd|phrase)|(?<=_)pass|pwd|パスワード|暗証番号"
_KEY_KINDS = (
    *("api", "access", "account", "auth", "client", "encryption", "license", "master"),
    *("private", "secret", "signing", "subscription"),
)
_ASSIGNMENT = rf"""(?x:
    (?i: (?P<password>{_PASSWORD_KEY})
       | (?P<key>(?:{"|".join(_KEY_KINDS)})[-_ ]?key(?:_base)? | api[ ]?キー
           | (?<=[a-z]_)(?:secret|(?<=access_)token|(?<=auth_)token|(?<=api_)token))
       | secret | token | credentials? | (?-i:_KEY) | トークン | シークレット )
    (?: \\?["'] \]? | \*\* | ` )?
    (?P<sign> \s*+ (?: := | => | :(?!:)(?:\*\*)? ) \s*+ | \s++ = \s*+ | =(?:\s++(?=["']))? ) (?!=)
    (?: \\?(?P<quote>["'`])
        # Only looked at, so that a harmless string is still searched for assignments inside.
        (?= (?P<quoted> (?![\s,;)])
              (?: (?!(?P=quote))[^\\\0█] | \\[^"'\0█] | (?<!\\)\\["'](?=\w) ){{1,200}}+ )
            \\?(?P=quote) )
      | (?: \\?["'`] )?
        (?P<bare> (?: (?![,;&]\w+[=:]) [!#-&(-\[\]-_a-~] )+ (?<![.,;)\]}}]) )
    )
)"""


def _is_filled_in(match: re.Match[str]) -> bool:
    return not _PLACEHOLDER.match(match[match.lastindex or 0][:200])


def _is_assigned_secret(match: re.Match[str]) -> bool:
    value = (match["quoted"] or match["bare"])[:200]
    # A bare value stops short of closing punctuation, which is what gives "sk-..." away.
    cut_short = match.string.startswith(("...", "…"), match.end())
    if cut_short or _PLACEHOLDER.match(value) or (match["bare"] and _CODE.match(value)):
        return False
    numbered = any(map(str.isdigit, value))
    literal = match["quoted"] or match["sign"] == "="
    if match["password"]:
        # Interface text and CSS have the same form: "Enter a password", .password:focus.
        if not value.isascii() or (match["sign"] == ":" and not literal):
            return numbered and len(value) >= 4
        return len(value) >= (4 if numbered or literal else 6)
    if len(value) < 6 or not value.isascii() or len(value.split()) > 1:
        return False
    mixed_case = len(value) >= 16 and sum(map(str.isupper, value)) >= 5 and not value.isupper()
    if match["key"] or (literal and match[0].lstrip("_")[:5] in ("TOKEN", "SECRE")):
        return bool(literal or numbered or mixed_case)
    # "token" and "secret" are everyday words, so the value has to look generated.
    return mixed_case or (numbered and len(value) >= (16 if value.isdigit() else 8))


_KEY_LABEL = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?"
_KEY_BREAK = r"(?:[\s\0]|\\[nr])"
_PRIVATE_KEY = (
    rf"(-----BEGIN {_KEY_LABEL}-----(?:(?s:(?!-----BEGIN ).)*?-----END {_KEY_LABEL}-----"
    rf"|(?:{_KEY_BREAK}*+(?:(?:Proc-Type|DEK-Info): [\w,-]+|[A-Za-z0-9+/]{{16,}}+=*))++"
    rf"(?:{_KEY_BREAK}++[A-Za-z0-9+/]++=+)?))"
)

_CREDENTIALS = (
    *(
        _Detector(
            name, starts.split(), f"{_START}((?:{'|'.join(map(re.escape, starts.split()))}){rest})"
        )
        for name, (starts, rest) in TOKENS.items()
    ),
    _Detector("jwt", ["eyJ"], rf"{_START}(?:(eyJ[\w-]{{8,}}+(?:\.[\w-]*+){{2,4}}(?<!\.))|[\w-]+)"),
    _Detector("telegram", ["0:AA"], r"(?<![0-9])([0-9]{6,17}:AA[\w-]{30,})", 16),
    _Detector("slack", ["hooks.slack.com/"], r"hooks\.slack\.com/[a-z]{1,12}/([\w/]{24,})"),
    _Detector(
        "discord", ["/webhooks/"], r"/api(?:/v[0-9]{1,2})?/webhooks/[0-9]{15,22}/([\w-]{30,})", 8
    ),
    _Detector("private-key", ["-----BEGIN "], _PRIVATE_KEY),
    _Detector(
        "url-password",
        ["://"],
        r"://[\w.%+@█-]*+:([!$-.0-;=@-\[\]-_a-~]+)@(?=[\w\[█${<])",
        confirm=_is_filled_in,
    ),
    _Detector(
        "authorization",
        ["authorization", "bearer "],
        r"(?i:authorization[\\\"'\]]{0,3}\s*+[:=]\s*+[\\\"'`]{0,2}(?:bearer|basic|token|bot)\s++"
        r"(?!(?-i:[a-z]{1,14})(?![\w+/=-]))"  # a word: "Basic authentication"
        r"|bearer\s++(?=[\w.~+/-]{16})(?=[a-z_.~+/-]{0,64}[0-9]))"
        r"([\w.~+/-]{7,}[\w+/-]=*)",
        confirm=_is_filled_in,
    ),
    _Detector(
        "assignment",
        [
            *("pass", "pwd", "secret", "token", "credential", "_key"),
            *map("".join, product(_KEY_KINDS, ("", "-", "_", " "), ["key"])),
        ],
        _ASSIGNMENT,
        confirm=_is_assigned_secret,
    ),
    # Japanese keys have no outline of their own, so the sign after them is the trigger.
    _Detector(
        "assignment",
        map("".join, product(["??"], ("", " ", '"', "**"), ":=")),
        _ASSIGNMENT,
        4,
        _is_assigned_secret,
    ),
)

# Personal details

_EMAIL = (
    r"://[\w.%+-]*+:[^\s\0/@]*+@"  # a password and a host
    r"|git@"
    r"|(?!(?<=\\)[nrt])([A-Za-z0-9](?:[\w.%+-]|(?<=[OoDd])'){0,63}+@(?!v?[0-9]+\.[0-9x]+\b)"
    r"(?:[A-Za-z0-9-]{1,63}+\.){1,8}[A-Za-z]{2,24}+)"
)
_NOT_A_DOMAIN = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|avif|svg|js|css|json|html|service|timer)$")

_USER = r"(?!(?:Shared|Public|Default|linuxbrew)(?![\w.-]))"
_USER += r"((?u:\w[\w.-]{0,31}+(?:\s[A-Z][\w.-]{0,31}+){0,2})(?=[/\\])|\w(?:[\w.-]*\w)?)"
_HOME = (
    # After a word or a dot it is part of a web address or a relative path.
    rf"(?:(?<![\w.~█%}}-])|{_ESCAPE}|(?<=/[a-z])|(?<=-[IL])|(?<=/var|/usr)|(?<=/export)"
    rf"|(?<=/Data))\\?/(?:home|Users)\\?/{_USER}"
    rf"|(?:(?<=[A-Za-z]:)[\\/]{{1,4}}(?i:users)[\\/]{{1,4}}|\\(?:Users|home)\\{{1,4}}){_USER}"
    # Agents' project folders, named after a path with its slashes turned into hyphens.
    rf"|(?:(?:(?<![\w-])|(?<=[A-Z]-)|(?<=mnt-[a-z])|{_ESCAPE})-Users"
    rf"|(?:(?u:(?<![\w#█-]))|{_ESCAPE})-home)-(\w++)(?=-)"
)
_LINK_SO_FAR = re.compile(r"(?:^|[\0\"])(?:\.\./|https?://)[^\s\0\"]*[^\W\0-\x7f]/home/\Z")

_PATH_CHARACTERS = digits + " \t\n.,-MmZzLlHhVvCcSsQqTtAa"
_PATH_COMMAND = re.compile(r"[0-9z] ?[LlHhVvCcSsQqAa] ?[-.0-9]|[0-9][Zz]")
_PATH_START = re.compile(r"\s*[Mm] ?[-.0-9]")


def _is_drawing(match: re.Match[str]) -> bool:
    """Minified SVG paths run numbers together, as in 1.2.3.4 and 200-150-1000."""
    before, after = _before(match, 200), match.string[match.start(1) : match.end() + 200]
    head = before[len(before.rstrip(_PATH_CHARACTERS)) :]
    path = head + after.removesuffix(after.lstrip(_PATH_CHARACTERS))
    return bool((len(head) == 200 or _PATH_START.match(path)) and _PATH_COMMAND.search(path))


_OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
_IPV4 = (
    rf"{_START}(?<![0-9]\.)(?!(?:0|127|255)\.)({_OCTET}(?:\.{_OCTET}){{3}})(?![A-Za-z0-9]|\.[0-9])"
)
_VERSION_SO_FAR = re.compile(
    r"(?:(?i:version|\bver\.?|\bv\.|バージョン|section|§)[\s\"':=]*"
    r"|\b[A-Z][a-z][A-Za-z]*/|█/|\w[=~><]=)\Z",
    re.ASCII,
)
# Only the global, private and link-local ranges: the rest would take in a::b and x[1::2].
_IPV6 = (
    rf"{_START}(?i:((?:[23][0-9a-f]{{3}}(?=:[0-9a-f])|f[cd][0-9a-f]{{2}}|fe80)"
    r"(?:(?::[0-9a-f]{1,4}){7}|(?::[0-9a-f]{1,4}){0,6}::(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){0,5})?)"
    r"))(?![A-Za-z0-9])"
)

_DASH = "[-‐‑‒–—―−ーｰ─]"
_GAP = rf"(?:{_DASH}|(?u:\s)++|\.)"
_PHONE = (
    rf"{_START}(?<![0-9][-.])(?<![0-9a-f]{{4}}-)("
    rf"(?:0[1-9][0-9]{{0,3}}(?:{_GAP}[0-9]{{1,4}}{_GAP}|\s?\([0-9]{{1,4}}\)\s?)"
    rf"|\(0[1-9][0-9]{{0,3}}\){_GAP}?[0-9]{{1,4}}{_GAP})[0-9]{{3,4}}"
    rf"|0[5-9]0{_DASH}?[0-9]{{8}}|0120[0-9]{{6}}"
    rf"|(?:1[-.])?(?:\([2-9][0-9]{{2}}\){_GAP}?[0-9]{{3}}{_GAP}"
    rf"|[2-9][0-9]{{2}}(?:{_DASH}[0-9]{{3}}{_DASH}|\.[0-9]{{3}}\.))[0-9]{{4}}"
    r"|\+(?![0-9]{4}-[0-9]{2}-|[0-9]+\.[0-9]++(?!\.[0-9])|1[0-9]{9}(?![0-9]))"
    rf"[1-9](?:\)?{_GAP}?\(?[0-9]){{9,14}}"
    r")(?![A-Za-z0-9]|[-.:][0-9])"
)


def _is_phone(match: re.Match[str]) -> bool:
    number = "".join(filter(str.isdigit, match[1]))
    # In Japan only numbers that start 0x0 or 0800 have an eleventh digit.
    if number[0] == "0" and len(number) != 10 and (len(number), number[2]) != (11, "0"):
        return False
    # One dot is a decimal point.
    return match[1].count(".") != 1 and not _is_drawing(match)


_DETECTORS = (
    *_CREDENTIALS,
    _Detector("email", ["@"], _EMAIL, 64, lambda m: not _NOT_A_DOMAIN.search(m[1])),
    _Detector(
        "home",
        ["/home/", "/home\\", "\\home\\", "-home-", "/users/", "/users\\", "\\users", "-users-"],
        _HOME,
        3,
        lambda m: not _LINK_SO_FAR.search(_before(m, 300)),
    ),
    _Detector(
        "ip",
        ["0.0.0", "0.00.0", "0.000.0"],
        _IPV4,
        2,
        lambda m: not (_VERSION_SO_FAR.search(_before(m, 24)) or _is_drawing(m)),
    ),
    _Detector("ip", map("".join, product("0f", *["0abcdef"] * 3, ":")), _IPV6),
    _Detector(
        "phone",
        [
            # Chosen so that neither 2026-03-09 nor +09:00 holds one.
            *(f"0{gap}0000" for gap in ("-", "?", " ", ".", ")", ") ")),
            *(f"0{gap}000{gap}000" for gap in "-? ."),
            *(f"+{code}{gap}" for code in ("0", "00") for gap in "-? .()"),
            *("+000", "  0000", "0" * 10),
        ],
        _PHONE,
        16,
        _is_phone,
    ),
)

_CREDENTIAL_NAMES = frozenset(detector.name for detector in _CREDENTIALS)
NAMES = frozenset({"credentials", *(detector.name for detector in _DETECTORS)})

# Of secrets run together with nothing between them, each pass uncovers one more. Past this many,
# the audit finds the rest and stops the build.
_PASSES = 8


@cache
def _triggers() -> tuple[BytesAhoCorasick, list[int]]:
    owned = [(_outline(t), n) for n, detector in enumerate(_DETECTORS) for t in detector.triggers]
    automaton = BytesAhoCorasick([t for t, _ in owned], implementation=Implementation.DFA)
    return automaton, [n for _, n in owned]


def _scan(text: str, off: frozenset[str]) -> list[_Span]:
    automaton, owners = _triggers()
    spans: list[_Span] = []
    # No detector is tried twice at one place, however thickly its triggers lie.
    untried: dict[int, int] = {}
    for index, trigger, _ in automaton.find_matches_as_indexes(_outline(text), True):
        owner = owners[index]
        detector = _DETECTORS[owner]
        if detector.name in off:
            continue
        at = max(untried.get(owner, 0), trigger - detector.reach)
        while at <= trigger:
            match = detector.regex.match(text, at)
            at = match.end() if match else at + detector.reach + 1
            if match and match.lastindex and detector.confirm(match):
                spans.append((*match.span(match.lastindex), detector.name))
        untried[owner] = at
    return spans


def detect(text: str, off: frozenset[str] = frozenset()) -> Iterator[_Span]:
    """Yield the start, end and detector name of each part to mask. Spans may overlap.

    Only a private key block can span a NUL, which callers put between separate fields.
    """
    if "credentials" in off:
        off |= _CREDENTIAL_NAMES
    for _ in range(_PASSES):
        spans = _scan(text, off)
        if not spans:
            return
        yield from spans
        # A mask gives its neighbours a new boundary. Look again, as the audit will.
        characters = list(text)
        for start, end, _name in spans:
            characters[start:end] = "█" * (end - start)
        text = "".join(characters)
