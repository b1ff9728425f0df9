"""Handles, hosts, long numbers and one-time links."""

import re
from collections.abc import Iterator

from forklore.redact.names.lexicon import Sense, is_word, sense_of
from forklore.redact.names.mention import FAINT, LIKELY, POSSIBLE, SURE, Mention
from forklore.redact.names.words import listed

_HOST = re.compile(
    r"(?<![A-Za-z0-9_.\\$-])(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}\.){1,8}([a-z]{2,12})"
    r"(?![A-Za-z0-9_(-]|\.[A-Za-z0-9])"
)
_PATH = re.compile(r"(?::\d{1,5})?[/?#][!#-&*-;=?-Z^_a-z~]{0,2000}")
# A term has at most 200 characters and ends at a word's edge, so a longer link is several.
_PIECE = re.compile(r"[A-Za-z0-9](?:.{0,199}\Z|.{19,198}[A-Za-z0-9](?![A-Za-z0-9])|.*)")
_HANDLE = re.compile(
    r"(?<![A-Za-z0-9_.@/+=\\-])@([A-Za-z0-9_][A-Za-z0-9_-]{1,38})"
    r"(@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,4}|(?:\.[a-z0-9]{1,30}){1,3})?(?![A-Za-z0-9_/(-])"
)
_LABELLED = re.compile(
    r"(?:(?<![A-Za-z])(?i:user[ _]?name|screen[ _]?name|nickname|handle|login)"
    r"|ユーザー?名|アカウント名)"
    r"[*\"]{0,2} ?[:：][*\"]{0,2} ?[\"`]?([a-z][A-Za-z0-9_-]{2,38})(?=[\"`,)、。]|\.?\s*?$|\. )",
    re.MULTILINE,
)
_NUMBER = re.compile(r"(?<![A-Za-z0-9_.$¥€£￥+-])-?[0-9]{7,22}(?![A-Za-z0-9_%円-]|[.,][0-9])")
_FILE = re.compile(r".*\.(?:md|txt|py|rs|[jt]sx?|json|ya?ml|toml|go|sh|png|html|css)")
_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:\d\d){0,3}")
_EPOCH = re.compile(r"1[4-9]\d{8}(?:\d{3}){0,3}")
_ID_LABEL = re.compile(
    r"(?:(?<![a-z])(?i:u?id|chat|user|account|channel|guild|group|member|customer|telegram|discord)"
    r"|I[dD]|番号|チャット|チャンネル|ユーザー)(?: is| number|は)?[\W_]{0,6}\Z|<[@#]!?\Z"
)
_NO_ID_LABEL = re.compile(r"(?i:commit|sha|hash|seed|size|bytes|tokens|total|run|job)s?\W{0,4}\Z")
_UNIT = re.compile(
    r" ?(?:(?:bytes|tokens|ms|ns|rows|lines|yen|dollars|USD|JPY)\b|[件行回個人バト])"
)

_ENDINGS = frozenset(
    """com org net edu gov io dev ai co me xyz tech cloud site online blog social info biz tv fm gg
    jp uk de fr se nl eu ca au nz ch cn kr tw ru br es fi dk ly us app
    local lan internal home corp intranet onion""".split()  # noqa: SIM905
)
_PRIVATE = (".local", ".lan", ".internal", ".home", ".corp", ".intranet", ".onion", ".ts.net")
_RESERVED = re.compile(r"(?:^|\.)(?:example(?:\.[a-z.]+)?|test|invalid|localhost)\Z")
# As often an attribute or a file as a host: log.info, settings.local, Safari.app.
_AMBIGUOUS = frozenset({"info", "app", "local", "home", "internal", "site"})
_CODE_OWNERS = frozenset({"self", "this", "env", "settings", "config", "log", "logger", "console"})
_PROFILE = re.compile(
    r"(?:(?:github|gitlab|twitter|x|instagram|facebook)\.com/|(?:t\.me|qiita\.com|zenn\.dev"
    r"|note\.com|linkedin\.com/in|reddit\.com/u(?:ser)?|bsky\.app/profile)/|[a-z.]+/@)"
    r"([A-Za-z0-9_][A-Za-z0-9_.-]{1,38})"
)
_ONE_TIME = re.compile(
    r"""discord\.gg/\w | t\.me/(?:\+|joinchat/) | chat\.whatsapp\.com/\w | line\.me/(?:R/)?ti/
    | zoom\.us/(?:j|my|w|rec)/ | meet\.google\.com/\w | meet\.jit\.si/\w | /meetup-join/
    | teams\.(?:live|microsoft)\.com/meet/ | webex\.com/(?:meet|join)/ | calendly\.com/\w
    | (?:docs|drive)\.google\.com/[\w/]{0,30}(?:/d/|folders/|open\?) | forms\.gle/\w
    | dropbox\.com/(?:s|sh|scl)/ | 1drv\.ms/\w | app\.goo\.gl/\w | we\.tl/\w | signal\.group/
    | gist\.github\.com/[\w-]{1,40}/\w | notion\.so/[\w/-]{0,200}[0-9a-f]{32}
    | /(?:invit(?:e|ation)s?|shared_invite|join|shared?|reset|reset-password|verify|confirm|magic
        |unsubscribe|claim|activate)/(?=[\w~-]{0,60}(?:[0-9]|(?-i:[A-Z])))[\w~-]{6}
    | [?&#](?:[\w-]{0,20}(?:token|signature|secret)|sig|key|code|pwd|otp|invite|auth|ticket|rlkey)
        =[\w%.~+/-]{6}""",
    re.VERBOSE | re.IGNORECASE,
)


def identifiers(text: str) -> Iterator[Mention]:
    """None overlapping."""
    end = 0
    found = (*_addresses(text), *_handles(text), *_numbers(text))
    for mention in sorted(found, key=lambda each: (each.offset, -len(each.text))):
        if mention.offset >= end:
            end = mention.end
            yield mention


def _addresses(text: str) -> Iterator[Mention]:
    end = 0
    for found in _HOST.finditer(text):
        start, host = found.start(), found[0].lower().removeprefix("www.")
        linked = text.endswith("://", 0, start)
        if start < end or not (linked or _is_host(found, text)):
            continue
        path = _PATH.match(text, found.end())
        address = found[0] + (path[0].rstrip(".,:;!?*_") if path else "")
        end = start + len(address)
        if _ONE_TIME.search(address):
            # Without its scheme, so that one term hides it wherever it is written.
            for piece in _PIECE.finditer(text, start, end):
                yield Mention(piece[0], "other", piece.start(), SURE)
        elif not _is_known(host) and not _RESERVED.search(host):
            strength = LIKELY if host.endswith(_PRIVATE) else POSSIBLE
            yield Mention(found[0][-len(host) :], "host", found.end() - len(host), strength)
        elif profile := _PROFILE.match(text, found.end() - len(host)):
            name = profile[1].rstrip(".")
            if name.lower() not in listed("things") | listed("not-handles"):
                # The owner of a repository is more often a project than a person.
                strength = FAINT if text.startswith("/", profile.end()) else POSSIBLE
                yield Mention(name, "handle", profile.start(1), strength)


def _is_host(found: re.Match[str], text: str) -> bool:
    """For one that is written without a scheme."""
    first, ending = found[0].partition(".")[0], found[1]
    if ending not in _ENDINGS or first in _CODE_OWNERS or text.endswith("/", 0, found.start()):
        return False
    if ending in ("info", "app"):
        return found[0].count(".") > 1 and found[0].islower()
    return ending not in _AMBIGUOUS or not first.isupper()


def _is_known(host: str) -> bool:
    labels = host.split(".")
    return any(".".join(labels[n:]) in listed("hosts") for n in range(len(labels)))


def _handles(text: str) -> Iterator[Mention]:
    for found in _HANDLE.finditer(text):
        name, rest = found[1].lower(), found[2] or ""
        if (
            _FILE.fullmatch(rest)
            or name.isdigit()
            or name in listed("not-handles")
            or name in listed("things")
        ):
            continue
        if rest.startswith(".") and rest.rpartition(".")[2] not in _ENDINGS:
            if name not in _CODE_OWNERS and not _is_decorator(found, text) and "." not in rest[1:]:
                yield Mention(found[0], "handle", found.start(), FAINT)
        elif not _is_decorator(found, text):
            # An ordinary word after an @ is more often a tag.
            tag = not rest and name.isalpha() and sense_of(name) is Sense.WORD
            yield Mention(found[0], "handle", found.start(), FAINT if tag else LIKELY)
    for found in _LABELLED.finditer(text):
        if found[1].lower() not in listed("not-handles") and not is_word(found[1]):
            yield Mention(found[1], "handle", found.start(1), SURE, "label")


_DEFINITION = re.compile(r"[ \t]*\n[ \t]*(?:@|(?:async|def|class|public|private|fun|func|export) )")


def _is_decorator(found: re.Match[str], text: str) -> bool:
    return bool(_DEFINITION.match(text, found.end()))


def _numbers(text: str) -> Iterator[Mention]:
    for found in _NUMBER.finditer(text):
        digits, start = found[0].lstrip("-"), found.start()
        before = text[max(0, start - 30) : start]
        offset = found.end() - len(digits)
        if re.search(r"[?&]id=\Z", before):  # of a page
            yield Mention(digits, "id", offset, FAINT)
        elif _ID_LABEL.search(before):
            yield Mention(digits, "id", offset, SURE, "label")
        elif not (
            len(digits) < 9  # as often a short commit hash, or an amount
            or len(set(digits)) < 4
            or digits.endswith("0000")
            or _DATE.fullmatch(digits)
            or (_EPOCH.fullmatch(digits) and len(digits) < 19)
            or _NO_ID_LABEL.search(before)
            or _UNIT.match(text, found.end())
        ):
            yield Mention(digits, "id", offset, FAINT if before.endswith("/") else LIKELY)
