"""The shapes of tokens that announce their issuer with a prefix."""

import re
from itertools import product

from forklore.redact import values
from forklore.redact.detector import START, Detector, found

_ALNUM = "[A-Za-z0-9]"
_URL64 = "[A-Za-z0-9_-]"
_BASE64 = "[A-Za-z0-9+/=]"
_HEX = "[0-9a-f]"

# Name: (prefixes separated by spaces, pattern for the rest).
# Lengths are lower bounds, because issuers lengthen their tokens and logs cut them short. Nothing
# that can fail may follow an open-ended repeat: that is what keeps each pattern linear.
_TOKENS: dict[str, tuple[str, str]] = {
    "1password": ("ops_eyJ A3-", r"(?:(?<=J)[\w+/=-]{60,}|[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5})"),
    "adobe": ("p8e-", _URL64 + "{32,}"),
    "age": ("AGE-SECRET-KEY-1 AGE-SECRET-KEY-PQ-1", "[A-Z0-9]{40,}"),
    "airtable": ("pat", rf"{_ALNUM}{{14}}\.{_HEX}{{40,}}"),
    "alibaba": ("LTAI", _ALNUM + "{16,}"),
    "anthropic": ("sk-ant-", rf"(?:[a-z]{{3,5}}[0-9]{{2}}-{_URL64}{{8,}}|{_URL64}{{24,}})"),
    "artifactory": ("AKCp cmVmdGtu", _ALNUM + "{50,}"),
    "atlassian": ("ATATT3 ATCTT3 ATBB", rf"(?:(?<=3)[\w=-]{{40,}}|{_ALNUM}{{28,}})"),
    "aws": ("AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}(?![A-Z0-9])"),
    "bedrock": ("ABSK bedrock-api-key-", _BASE64 + "{40,}"),
    "brevo": ("xkeysib- xsmtpsib-", _URL64 + "{60,}"),
    "cloudflare": ("v1.0-", _HEX + "{24}-" + _HEX + "{100,}"),
    "databricks": ("dapi", _HEX + "{32,}(?:-[0-9])?"),
    "digitalocean": ("dop_v1_ doo_v1_ dor_v1_", _HEX + "{40,}"),
    "docker": ("dckr_pat_ dckr_oat_", _URL64 + "{20,}"),
    "doppler": (
        "dp.pt. dp.st. dp.ct. dp.sa. dp.scim. dp.audit.",
        rf"(?:[a-z0-9_-]{{2,35}}\.)?{_ALNUM}{{36,}}",
    ),
    "dropbox": ("sl.", rf"(?:u\.)?{_URL64}{{120,}}"),
    "dynatrace": ("dt0c01.", rf"{_ALNUM}{{24}}\.{_ALNUM}{{50,}}"),
    "facebook": ("EAA", _ALNUM + "{90,1000}+(?![A-Za-z0-9+/=])"),
    "fly": ("fo1_ fm1a_ fm1r_ fm2_", r"[\w+/=-]{40,}"),
    "github": ("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", rf"\w{{20,}}(?:[.-]{_URL64}{{16,}})*"),
    "gitlab": (
        "glpat- gldt- glrt- glrtr- glcbt- glptt- gloas- glft- glimt- glagent- glsoat-"
        " glffct- GR1348941",
        _URL64 + r"{20,}(?:\.[0-9a-z]{2}\.[0-9a-z]+)?",
    ),
    "google": ("AIza AQ.Ab8 GOCSPX- ya29. 1//0", rf"(?:[a-z]\.)?{_URL64}{{24,}}"),
    "grafana": ("glsa_ glc_ eyJrIjoi", r"[\w+/=]{32,}"),
    "groq": ("gsk_", _ALNUM + "{32,}"),
    "heroku": ("HRKU-", _URL64 + "{36,}"),
    "huggingface": (
        "hf_ api_org_",
        rf"(?:(?:oauth|jwt)_{_ALNUM}{{20}}{_URL64}*(?:\.{_URL64}{{16,}})*|{_ALNUM}{{30,}})",
    ),
    "langsmith": ("lsv2_pt_ lsv2_sk_", r"\w{32,}"),
    "linear": ("lin_api_ lin_oauth_", _ALNUM + "{32,}"),
    "mailgun": ("key-", _HEX + "{32}(?![A-Za-z0-9])"),
    "newrelic": ("NRAK- NRII-", _URL64 + "{27,}"),
    "notion": ("ntn_ secret_", _ALNUM + "{40,}"),
    "npm": ("npm_", _ALNUM + "{30,}"),
    "nvidia": ("nvapi-", _URL64 + "{40,}"),
    # Other vendors copy the bare form. It needs an unbroken run, which a slug does not have.
    "openai": (
        "sk- ek_",
        rf"(?:(?:proj|svcacct|admin|None)-{_URL64}{{20,}}|(?<=-){_ALNUM}{{20}}{_URL64}*"
        rf"|{_ALNUM}{{30,}})",
    ),
    "openrouter": ("sk-or-v1-", _ALNUM + "{32,}"),
    "openshift": ("sha256~", _URL64 + "{40,}"),
    "perplexity": ("pplx-", _ALNUM + "{32,}"),
    "planetscale": ("pscale_tkn_ pscale_oauth_ pscale_pw_", _URL64 + "{32,}"),
    "postman": ("PMAK-", r"[0-9a-fA-F]{24}-[0-9a-fA-F]{24,}"),
    "prefect": ("pnu_ pnb_", _ALNUM + "{32,}"),
    "pulumi": ("pul-", _HEX + "{36,}"),
    "pypi": ("pypi-Ag", _URL64 + "{40,}"),
    "replicate": ("r8_", _ALNUM + "{30,}"),
    "rubygems": ("rubygems_", _HEX + "{40,}"),
    "sendgrid": ("SG.", rf"{_URL64}{{16,32}}\.{_URL64}{{32,}}"),
    "sentry": ("sntrys_ sntryu_", r"[\w+/=]{40,}"),
    "shopify": ("shpat_ shpca_ shppa_ shprt_ shpss_", _ALNUM + "{32,}"),
    "slack": (
        "xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xoxe.xoxb- xoxe.xoxp- xapp- xwfp-",
        "[0-9][A-Za-z0-9-]{10,}",
    ),
    "sonar": ("squ_ sqp_ sqa_", _ALNUM + "{36,}"),
    "sourcegraph": ("sgp_", r"\w{40,}"),
    "square": ("sq0atp- sq0csp- EAAA", rf"(?:(?<=-){_URL64}{{22,}}|{_URL64}{{60}}(?![\w+/=-]))"),
    # OpenAI's webhook secrets have the same prefix as Stripe's, but are in base 64.
    "stripe": (
        "sk_live_ sk_test_ sk_prod_ sk_org_ rk_prod_ rk_live_ rk_test_ whsec_",
        rf"(?:(?<=whsec_){_BASE64}{{32,}}|(?:live_|test_)?{_ALNUM}{{16,}})",
    ),
    "supabase": ("sbp_ sb_secret_", _URL64 + "{30,}"),
    "tailscale": ("tskey-", rf"(?:[a-z]{{3,8}}-)?{_ALNUM}{{8}}[A-Za-z0-9-]{{8,}}"),
    "tavily": ("tvly-", rf"(?:dev-|prod-)?{_ALNUM}{{24,}}"),
    "typeform": ("tfp_", _URL64 + "{40,}"),
    "vault": ("hvs. hvb. hvr.", _URL64 + "{24,}"),
    "xai": ("xai-", rf"(?:token-)?{_ALNUM}{{32,}}"),
}

_KEY_LABEL = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?"
_KEY_BREAK = r"(?:[\s\0]|\\[nr])"
_PRIVATE_KEY = (
    rf"(-----BEGIN {_KEY_LABEL}-----(?:(?s:(?!-----BEGIN ).)*?-----END {_KEY_LABEL}-----"
    rf"|(?:{_KEY_BREAK}*+(?:(?:Proc-Type|DEK-Info): [\w,-]+|[A-Za-z0-9+/]{{16,}}+=*))++"
    rf"(?:{_KEY_BREAK}++[A-Za-z0-9+/]++=+)?))"
)


def _is_real(match: re.Match[str]) -> bool:
    """Manuals keep the prefix and fill the rest with x's or words."""
    token = found(match)
    return values.is_generated(token, 8) or not values.is_placeholder(token)


def _prefixed(name: str, prefixes: list[str], rest: str) -> Detector:
    pattern = f"{START}((?:{'|'.join(map(re.escape, prefixes))}){rest})"
    return Detector(name, prefixes, pattern, confirm=_is_real)


DETECTORS = (
    *(_prefixed(name, starts.split(), rest) for name, (starts, rest) in _TOKENS.items()),
    Detector("jwt", ["eyJ"], rf"{START}(?:(eyJ[\w-]{{8,}}+(?:\.[\w-]*+){{2,4}}(?<!\.))|[\w-]+)"),
    Detector("telegram", ["0:AA"], r"(?<![0-9])([0-9]{6,17}:AA[\w-]{30,})", 16),
    Detector("slack", ["hooks.slack.com/"], r"hooks\.slack\.com/[a-z]{1,12}/([\w/]{24,})"),
    Detector(
        "discord", ["/webhooks/"], r"/api(?:/v[0-9]{1,2})?/webhooks/[0-9]{15,22}/([\w-]{30,})", 8
    ),
    Detector("private-key", ["-----BEGIN "], _PRIVATE_KEY),
    # A bot's token is its id in base 64, a time and a signature.
    Detector(
        "discord",
        list(map("".join, product("mno", "dtjz", "aeimquycgk", "wxyz0"))),
        rf"{START}([MNO][DTjz][\w-]{{21,26}}\.[\w-]{{6,7}}\.[\w-]{{27,}})",
        confirm=lambda match: values.is_generated(match[1], 12),
    ),
    Detector("azure", ["0Q~"], r"([\w~.-]{3}[0-9]Q~[\w~.-]{30,}[\w~-])", 3),
    Detector("mailchimp", ["-us0"], rf"{START}({_HEX}{{32}}-us[0-9]{{1,2}})", 32),
    Detector(
        "twilio",
        list(map("".join, product(["SK"], *["0abcdef"] * 2))),
        rf"{START}(SK[0-9a-fA-F]{{32}})(?![A-Za-z0-9])",
    ),
    Detector("teams", [".office.com/webhook"], r"\.office\.com/webhook(?:b2)?/([\w@/-]{60,})"),
    Detector("terraform", [".atlasv1."], rf"({_ALNUM}{{14}}\.atlasv1\.[\w=-]{{50,}})", 14),
)
