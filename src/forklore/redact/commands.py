"""Secrets that their place gives away: in a command, a header or a connection string."""

import re
from collections.abc import Callable

from forklore.redact import values
from forklore.redact.detector import START, Detector, found

# More of the same command, which a backslash carries on to the next line.
_MORE = r"(?:[^\n\0|;\\]|\\\n?){0,300}?"
_ARGUMENT = r"""(?:'([^'\n\0█]{1,200})'|"([^"\n\0█]{1,200})"|(?!-)([!#-&(-_a-~]++))"""
_OF_USER = (
    r"""(?:'[^\s'\0:%,]{0,80}+[:%,]([^'\n\0█]{1,200})'"""
    r"""|"[^\s"\0:%,]{0,80}+[:%,]([^"\n\0█]{1,200})["]"""
    r"""|[\w.@$\\{}/█-]{0,80}+[:%,]["']?([!#-&(-_a-~]++))"""
)
_PIPED = r"""(?: -n)? ["']?(?:\w{1,32}:)?([^\s"'\0█]{1,200}+)["']? ?\| ?"""

# Programs, and what comes between one of them and a password.
_FLAGS = {
    "mysql mariadb 7z rar unrar": rf"[a-z]{{0,6}}\b{_MORE}\s-p(?![0-9]+:[0-9])",
    "snmpwalk snmpget": rf"{_MORE}\s-[AXc] ",
    "sshpass": r"\s+-p\s*",
    "login mongo mongosh mongodump mongorestore": rf"\s(?:{_MORE}\s)??-p[ =](?![0-9]+:[0-9])",
    "redis-cli valkey-cli": rf"{_MORE}\s-a ",
    "sqlcmd bcp zip unzip ipmitool mosquitto_pub mosquitto_sub": rf"\b{_MORE}\s-P ?",
    "ldapsearch ldapadd ldapmodify ldapwhoami add-generic-password": rf"{_MORE}\s-w ",
    "htpasswd": r" -\w{0,4}b\w{0,4} (?:[^\s\0]{1,200} ){1,2}(?=[^\s\0]{1,200}+(?![^\n\0]))",
    "openssl": rf"{_MORE}\s(?:-k |-pass(?:in|out|word)? pass:)",
    "ssh-keygen": rf"{_MORE}\s-[NP] ",
    "net": r" user [\w.-]{1,40} (?!/)",
    "identified IDENTIFIED": r"(?i: with \w{1,30})? (?i:by) (?=['\"])",
    "ConvertTo-SecureString": r"(?: -String)? (?=['\"])",
}
# Where no flag comes first, a sentence looks the same: "vault login failed".
_PLACES = {
    "mysqladmin": rf"{_MORE}\spassword ",
    "vault bao": r" login (?![\w-]{1,20}=)",
    "rabbitmqctl": r" (?:add_user|change_password|authenticate_user) [^\s\0]{1,80}+ ",
    "mc": r" alias set (?:[^\s\0]{1,200}+ ){3}",
    "wpa_passphrase": r""" (?:"[^"\n\0]{1,40}"|[^\s\0=]{1,40}+) """,
    "redis-cli valkey-cli": rf"{_MORE}\s(?i:auth) (?:[a-z]{{1,20}} )?",
}
# And between one of them and user:password.
_USER_FLAGS = {
    "curl": rf"{_MORE}\s(?:-[A-Za-z]{{0,4}}[uU] ?|--(?:proxy-)?user[ =])",
    "http https xh": rf" (?:{_MORE} )??(?:-a |--auth[ =])",
    "lftp": rf"{_MORE}\s(?:-u ?|--user[ =])",
    "smbclient rpcclient": rf"{_MORE}\s-U ?",
}
_SHORT = ("http", "https", "net", "mc")  # these start too many other words to be triggers
_COOKIE = r"""[\w.%-]{1,80}+="?[!#-&(-+\--:<-\[\]-_a-~]*+"""
_ATTRIBUTE = r"(?i:path|domain|expires|max-age|samesite)="
_URL_CHARACTER = r"(?:(?!://)[!#-&(-\[\]-_a-~])"


def _is_filled_in(match: re.Match[str]) -> bool:
    return not values.is_placeholder(found(match))


def _is_argument(match: re.Match[str]) -> bool:
    """Prose names commands too: "log in with -p and a password"."""
    value, after = found(match), match.string[match.end() : match.end() + 2]
    word = re.fullmatch(r"[a-z]{1,4}|flag|option|[^\w]+|[a-z]+[.,]", value)
    is_prose = word and match[0].endswith(f" {value}") and after[:1] != "'"
    return not is_prose and _is_filled_in(match) and not values.is_placeholder(value.rstrip(".,;)"))


def _stands_out(match: re.Match[str]) -> bool:
    return values.stands_out(found(match).rstrip(".,;)"))


def _is_generated(match: re.Match[str]) -> bool:
    return values.is_generated(found(match), 8) and _is_filled_in(match)


def _cookies(match: re.Match[str]) -> bool | tuple[int, int]:
    """From the first value that could be a session to the last."""
    spans = [
        cookie.span(1)
        for cookie in re.compile(r'="?([^;\s]+)').finditer(match.string, *match.span(1))
        if len(cookie[1]) >= 6
        and values.is_unlike_prose(cookie[1])
        and not values.is_placeholder(cookie[1])
    ]
    return (spans[0][0], spans[-1][1]) if spans else False


def _command(
    programs: str, rest: str, confirm: Callable[[re.Match[str]], bool] = _is_argument
) -> Detector:
    pattern = f"{START}(?:{'|'.join(programs.split())}){rest}"
    spaced = [f"{name} " if name in _SHORT else name for name in programs.split()]
    return Detector("assignment", spaced, pattern, confirm=confirm)


DETECTORS = (
    *(_command(programs, flag + _ARGUMENT) for programs, flag in _FLAGS.items()),
    *(_command(programs, lead + _ARGUMENT, _stands_out) for programs, lead in _PLACES.items()),
    *(_command(programs, flag + _OF_USER) for programs, flag in _USER_FLAGS.items()),
    _command(
        "echo printf", rf"{_PIPED}(?={_MORE}(?:--password-stdin|--with-token|passwd|sudo -S))"
    ),
    Detector(
        "assignment",
        ["auth=", "auth =", "auth(", "login("],
        r"""(?i:auth|login) ?[=(] ?\(?["'][^"'\n\0]{0,80}+["'], ?["']([^"'\n\0█]{1,200}+)["']\)""",
        confirm=_is_filled_in,
    ),
    # In any program, -p next to a user's name is more likely a password than a port.
    Detector(
        "assignment",
        [" -u ", " --user"],
        rf" (?:-u|--user(?:name)?) [^\s\0]{{1,80}}+ -[pP] (?![0-9]+[:./]|[.~]?/){_ARGUMENT}",
        confirm=lambda match: values.is_unlike_prose(found(match)) and _is_filled_in(match),
    ),
    Detector(
        "assignment",
        [" -u ", " --user", " --auth", " --cred"],
        rf" (?:-[uU]|--user|--auth|--cred(?:ential)?s)[ =]{_OF_USER}",
        confirm=_stands_out,
    ),
    Detector(
        "assignment",
        ["cookie", " -b "],
        rf"""(?:(?i:cookie)(?:[\\"']{{0,2}} ?[:=：]\s*+| )| -b )[\\"']{{0,2}}"""
        rf"({_COOKIE}(?:; ?(?!{_ATTRIBUTE}){_COOKIE})*+)",
        confirm=_cookies,
    ),
    Detector(
        "url-password",
        ["://"],
        # Digits and then a slash are a port, and the @ is in the path.
        rf"://[\w.%+@█${{}}-]{{0,200}}+:(?!/|(?:[0-9]{{1,5}}|(?i:<?port>?)|\$[A-Z_]+)[/?#])"
        rf"({_URL_CHARACTER}{{1,2000}})@(?=[\w\[█${{<])",
        confirm=_is_filled_in,
    ),
    # A key in place of the user, as in a Sentry address.
    Detector("url-password", ["://"], r"://([\w-]{16,200}+):?@(?=\w)", confirm=_is_generated),
    # Go's form for MySQL, and Oracle's.
    Detector(
        "url-password",
        ["@tcp(", "@unix("],
        rf"(?<![\w-])[\w-]{{1,32}}+:({_URL_CHARACTER}{{1,100}}?)@(?:tcp|unix)\(",
        130,
        _is_filled_in,
    ),
    Detector(
        "url-password",
        ["sqlplus ", ":thin:"],
        r"(?:sqlplus (?:-\w )?|:thin:)\w{1,32}/([^\s\0█]{1,100})@",
        confirm=_is_filled_in,
    ),
    # A line of .pgpass.
    Detector(
        "url-password",
        [":5432:"],
        r":5432:[A-Za-z*][\w-]{0,62}+:[\w.-]{1,63}+:([!-~]++)",
        confirm=_is_filled_in,
    ),
    Detector(
        "authorization",
        ["authorization", "bearer "],
        r"(?i:authorization[\\\"'\]]{0,3}\s*+[:=：,]\s*+[\\\"'`]{0,2}"
        r"(?:bearer|basic|token|bot|(?:api-?)?key|ssws|oauth|negotiate|ntlm)\s++"
        r"(?!(?-i:[a-z]{1,14})(?![\w+/=-]))"  # a word: "Basic authentication"
        r"|bearer\s++(?=[\w.~+/-]{16})(?=[a-z_.~+/-]{0,64}[0-9]))"
        r"([\w.~+/-]{7,}[\w+/-]=*)",
        confirm=_is_filled_in,
    ),
    # One that somebody chose may be short, or hold any sign.
    Detector(
        "authorization",
        ["authorization: "],
        r"(?i:authorization: (?:bearer|token) )(\w[!#-&*+\--:=?-Z^_a-z~]{4,200}+)(?<![.:])",
        confirm=_stands_out,
    ),
)
