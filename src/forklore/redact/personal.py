"""E-mail addresses, user names in home paths, IP addresses and phone numbers."""

import re
from itertools import product
from string import digits

from forklore.redact.detector import ESCAPE, START, Detector, before, found
from forklore.redact.values import is_generated

_EMAIL = (
    r"://[\w.%+-]*+:[^\s\0/@]*+@"  # a password and a host
    r"|git@"
    r"|(?!(?<=\\)[nrt])([A-Za-z0-9](?:[\w.%+-]|(?<=[OoDd])'){0,63}+@(?!v?[0-9]+\.[0-9x]+\b)"
    r"(?:[A-Za-z0-9-]{1,63}+\.){1,8}[A-Za-z]{2,24}+)"
)
_NOT_A_DOMAIN = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|avif|svg|js|css|json|html|service|timer)$")
# Kept for documentation by RFC 2606, and so nobody's.
_EXAMPLE_DOMAIN = re.compile(
    r"(?i)[@.](?:example\.(?:com|net|org)|example|test|invalid|localhost)$"
    r"|^(?:you|user|name|email)@(?:your-?)?(?:domain|company|host)\.com$"
)
_LOGIN_SO_FAR = re.compile(r"(?:[^\s\0](?<!mailto)[:!#$&*^~]|/)\Z")


def is_example_address(address: str) -> bool:
    return bool(_EXAMPLE_DOMAIN.search(address))


def _is_address(match: re.Match[str]) -> bool:
    """In rin:hunter2@example.org the host is nobody's, but the password is somebody's."""
    if is_example_address(match[1]):
        return bool(_LOGIN_SO_FAR.search(before(match, 8))) or is_generated(match[1], 12)
    return not _NOT_A_DOMAIN.search(match[1])


# Accounts that a system, an image or a manual gives to everyone.
_NOBODY = re.compile(
    r"(?i)shared|public|default|all users|linuxbrew|(?:your|my|some)?[-_]?(?:user[-_]?)?(?:name)?"
    r"|user[0-9]|you|me|someone|example|foo|x{3,}|test|demo|guest|admin|administrator|root|dev"
    r"|developer|runner|runneradmin|ubuntu|debian|ec2-user|azureuser|vagrant|pi|node|app|appuser"
    r"|nonroot|vscode|codespace|gitpod|coder|jovyan|jenkins|circleci|travis|git|deploy|docker"
    r"|postgres|www-data|agent|sandbox|claude|ユーザー?名?"
)
_USER = r"((?u:\w[\w.-]{0,31}+(?:\s[A-Z][\w.-]{0,31}+){0,2})(?=[/\\])|\w(?:[\w.-]*\w)?)"
_HOME = (
    # After a word or a dot it is part of a web address or a relative path.
    rf"(?:(?<![\w.~█%}}-])|{ESCAPE}|(?<=/[a-z])|(?<=-[IL])|(?<=/var|/usr)|(?<=/export)"
    rf"|(?<=/Data))\\?/(?:home|Users)\\?/{_USER}"
    rf"|(?:(?<=[A-Za-z]:)[\\/]{{1,4}}(?i:users)[\\/]{{1,4}}|\\(?:Users|home)\\{{1,4}}){_USER}"
    # Agents' project folders, named after a path with its slashes turned into hyphens.
    rf"|(?:(?:(?<![\w-])|(?<=[A-Z]-)|(?<=mnt-[a-z])|{ESCAPE})-Users"
    rf"|(?:(?u:(?<![\w#█-]))|{ESCAPE})-home)-(\w++)(?=-)"
)
_LINK_SO_FAR = re.compile(r"(?:^|[\0\"])(?:\.\./|https?://)[^\s\0\"]*[^\W\0-\x7f]/home/\Z")

_PATH_CHARACTERS = digits + " \t\n.,-MmZzLlHhVvCcSsQqTtAa"
_PATH_COMMAND = re.compile(r"[0-9z] ?[LlHhVvCcSsQqAa] ?[-.0-9]|[0-9][Zz]")
_PATH_START = re.compile(r"\s*[Mm] ?[-.0-9]")


def _is_drawing(match: re.Match[str]) -> bool:
    """Minified SVG paths run numbers together, as in 1.2.3.4 and 200-150-1000."""
    lead, after = before(match, 200), match.string[match.start(1) : match.end() + 200]
    head = lead[len(lead.rstrip(_PATH_CHARACTERS)) :]
    path = head + after.removesuffix(after.lstrip(_PATH_CHARACTERS))
    return bool((len(head) == 200 or _PATH_START.match(path)) and _PATH_COMMAND.search(path))


_OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
# The last three ranges are kept for documentation.
_IPV4 = (
    rf"{START}(?<![0-9]\.)(?!(?:0|127|255|192\.0\.2|198\.51\.100|203\.0\.113)\.)"
    rf"({_OCTET}(?:\.{_OCTET}){{3}})(?![A-Za-z0-9]|\.[0-9])"
)
_VERSION_SO_FAR = re.compile(
    r"(?:(?i:version|\bver\.?|\bv\.|バージョン|section|§)[\s\"':=]*"
    r"|\b[A-Z][a-z][A-Za-z]*/|█/|\w[=~><]=)\Z",
    re.ASCII,
)
# Only the global, private and link-local ranges: the rest would take in a::b and x[1::2].
_IPV6 = (
    rf"{START}(?!(?i:2001:0?db8|3fff:0?[0-9a-f]{{0,3}}):)"
    r"(?i:((?:[23][0-9a-f]{3}(?=:[0-9a-f])|f[cd][0-9a-f]{2}|fe80)"
    r"(?:(?::[0-9a-f]{1,4}){7}|(?::[0-9a-f]{1,4}){0,6}::(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){0,5})?)"
    r"))(?![A-Za-z0-9])"
)

_DASH = "[-‐‑‒–—―−ーｰ─]"
_GAP = rf"(?:{_DASH}|(?u:\s)++|\.)"
_PHONE = (
    rf"{START}(?<![0-9][-.])(?<![0-9a-f]{{4}}-)("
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


EXAMPLES = Detector("email", ["@"], _EMAIL, 64, lambda match: is_example_address(match[1]))
DETECTORS = (
    Detector("email", ["@"], _EMAIL, 64, _is_address),
    Detector(
        "home",
        ["/home/", "/home\\", "\\home\\", "-home-", "/users/", "/users\\", "\\users", "-users-"],
        _HOME,
        3,
        lambda m: not (_NOBODY.fullmatch(found(m)) or _LINK_SO_FAR.search(before(m, 300))),
    ),
    Detector(
        "ip",
        ["0.0.0", "0.00.0", "0.000.0"],
        _IPV4,
        2,
        lambda m: not (_VERSION_SO_FAR.search(before(m, 24)) or _is_drawing(m)),
    ),
    Detector("ip", map("".join, product("0f", *["0abcdef"] * 3, ":")), _IPV6),
    Detector(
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
