"""What stands beside a word and shows that it is a person's name."""

import re

TITLES = frozenset(
    """mr mrs ms mx dr prof professor doctor miss sir dame madam lord lady rev reverend rabbi imam
    sheikh judge senator sen president governor mayor officer capt captain sgt lt col uncle aunt
    auntie grandma grandpa""".split()  # noqa: SIM905
)
_REACH = 40
_TITLE = re.compile(rf"(?<![\w-])(?=[A-Z])(?i:{'|'.join(sorted(TITLES))})\.? ?\Z")
_SUFFIX = re.compile(
    r"-(?:san|sama|kun|chan|sensei)\b| ?(?:さん|さま|様(?![々子式])|くん|ちゃん|先生|氏(?!名))"
)
_LABEL = re.compile(
    r"(?:(?<![\w-])(?i:(?:full|first|last|real) name|authors?|owner|contact|from|cc|attendees?"
    r"|participants?|guest|reviewer|reporter|assignee|maintainer|customer|patient|sender|recipient"
    r"|[a-z]{2,8}-(?:off-)?by)|(?:^|(?<=\n))[-* ]{0,4}(?:To|Name|User|Human|Client)"
    r"|氏名|名前|担当者?|差出人|宛先|参加者|出席者|作成者|著者|依頼者|オーナー|ユーザー名?)"
    r"[*\"]{0,2} ?[:：][*\"]{0,2}[ \t　]{0,4}\"?\Z"
    r"|(?i:\b(?:my|his|her) name is) \Z"
)
_ADDRESS = re.compile(
    r"[*\"]{0,2}(?:[ 　]?[(<（＜:：,–—-]| at)[ 　]?<?(?:mailto:)?[A-Za-z0-9_.+-]{1,64}@[A-Za-z0-9-]"
)
_BEFORE = re.compile(
    r"(?i:\b(?:thanks?(?: you| to)?|hi|hello|hey|dear|cheers|regards|sincerely|met|meet|ask(?:ed)?"
    r"|tell|told|e-?mailed|phoned|texted|messaged|pinged|invited"
    r"|helped|thanked|named|remind(?:ed)?|according to"
    r"|(?:spoke|speak|talk|talked|talking|chatted|wrote|replied|lunch|dinner|coffee|call|meeting|met"
    r"|paired|agreed) (?:to|with)|(?:heard|e-?mail|letter|message|note|call|reply) from"
    r"|owner|friend|colleague|coworker|neighbou?r|boss|manager|wife|husband|partner|sister|brother|son"
    r"|daughter|mother|father|cousin|landlord|teacher)),?\s{1,2}\Z"
)
_AFTER = re.compile(
    r"(?:,? who\b|, (?:my|our|his|her) \w+,| and [Ii]\b| (?:and|with) (?:his|her)\b"
    r"| (?:(?:has|had|just|also|then|later|finally) )?(?:said|says|asked|asks|told|wrote|replied"
    r"|called|phoned|texted|e-?mailed|messaged|mentioned|suggested|thinks|thought|wants|wanted|agreed"
    r"|explained|noticed|pointed out|prefers|likes|loves|visited|came|joined|met|sent|gave|laughed"
    r"|approved|reviewed|complained|promised|believes|decided|arrived|lives|stopped by)\b"
    r"|['’]s (?:wife|husband|mother|father|son|daughter|sister|brother|birthday|house|phone|idea)\b"
    r"|[とに](?:会[いっう]|話[しす]|相談|連絡|電話|頼|聞[いき]|伝え|食事|打ち?合わせ|一緒)"
    r"|[部課係社]長|教授|主任|の(?:提案|依頼|意見|指摘|誕生日)|に[^、。\n]{1,5}を(?:送|渡|頼)"
    r"|から(?:連絡|電話|メール|返[事信]|聞)|[がは](?:言[いっう]|来[たてる]|話[しす]))"
)


_MAY_PRECEDE = re.compile(r"\b(?:with|from|[Bb]y|[Ff]or|and|saw|to) \Z")
_MAY_FOLLOW = re.compile(
    r" ?['’]s\b| (?:[a-z]{3,12}ed|is|was|has|had|will|and|found|made|left"
    r"|needs|knows|likes|works|runs|owns|gets|took|got|went|can|would)\b"
)


def without_honorific(name: str) -> str:
    first, _, rest = name.partition(" ")
    name = rest if rest and first.lower().rstrip(".") in TITLES else name
    return re.sub(rf"(?<=.)(?:{_SUFFIX.pattern}|['’]s)\Z", "", name)


def may_act(text: str, start: int, end: int) -> bool:
    """Whether an English word stands where a person could, as could a firm or a tool."""
    return bool(_MAY_FOLLOW.match(text, end) or _MAY_PRECEDE.search(text, max(0, start - 6), start))


def acts_as_person(text: str, start: int, end: int) -> bool:
    """Whether what stands round a word is what is said of people."""
    return bool(_AFTER.match(text, end) or _BEFORE.search(text, max(0, start - 20), start))


def cue_between(text: str, start: int, end: int) -> str:
    """The reason to be sure of a name in this place, if there is one."""
    if _ADDRESS.match(text, end):
        return "address"
    reach = max(0, start - _REACH)
    if _SUFFIX.match(text, end) or _TITLE.search(text, reach, start):
        return "honorific"
    return "label" if _LABEL.search(text, reach, start) else ""
