"""The shapes of tokens that announce their issuer with a prefix."""

_ALNUM = "[A-Za-z0-9]"
_URL64 = "[A-Za-z0-9_-]"
_BASE64 = "[A-Za-z0-9+/=]"
_HEX = "[0-9a-f]"

# Name: (prefixes separated by spaces, pattern for the rest).
# Lengths are lower bounds, because issuers lengthen their tokens and logs cut them short. Nothing
# that can fail may follow an open-ended repeat: that is what keeps each pattern linear.
TOKENS: dict[str, tuple[str, str]] = {
    "age": ("AGE-SECRET-KEY-1 AGE-SECRET-KEY-PQ-1", "[A-Z0-9]{40,}"),
    "anthropic": ("sk-ant-", rf"(?:[a-z]{{3,5}}[0-9]{{2}}-{_URL64}{{8,}}|{_URL64}{{24,}})"),
    "atlassian": ("ATATT3 ATCTT3 ATBB", rf"(?:(?<=3)[\w=-]{{40,}}|{_ALNUM}{{28,}})"),
    "aws": ("AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}(?![A-Z0-9])"),
    "bedrock": ("ABSK bedrock-api-key-", _BASE64 + "{40,}"),
    "databricks": ("dapi", _HEX + "{32,}(?:-[0-9])?"),
    "digitalocean": ("dop_v1_ doo_v1_ dor_v1_", _HEX + "{40,}"),
    "docker": ("dckr_pat_ dckr_oat_", _URL64 + "{20,}"),
    "github": ("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", rf"\w{{20,}}(?:[.-]{_URL64}{{16,}})*"),
    "gitlab": (
        "glpat- gldt- glrt- glrtr- glcbt- glptt- gloas- glft- glimt- glagent- glsoat-",
        _URL64 + r"{20,}(?:\.[0-9a-z]{2}\.[0-9a-z]+)?",
    ),
    "google": ("AIza AQ.Ab8 GOCSPX- ya29. 1//0", rf"(?:[a-z]\.)?{_URL64}{{24,}}"),
    "grafana": ("glsa_ glc_", r"[\w+/=]{32,}"),
    "groq": ("gsk_", _ALNUM + "{32,}"),
    "huggingface": (
        "hf_ api_org_",
        rf"(?:(?:oauth|jwt)_{_ALNUM}{{20}}{_URL64}*(?:\.{_URL64}{{16,}})*|{_ALNUM}{{30,}})",
    ),
    "langsmith": ("lsv2_pt_ lsv2_sk_", r"\w{32,}"),
    "linear": ("lin_api_ lin_oauth_", _ALNUM + "{32,}"),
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
    "perplexity": ("pplx-", _ALNUM + "{32,}"),
    "pypi": ("pypi-Ag", _URL64 + "{40,}"),
    "replicate": ("r8_", _ALNUM + "{30,}"),
    "sendgrid": ("SG.", rf"{_URL64}{{16,32}}\.{_URL64}{{32,}}"),
    "shopify": ("shpat_ shpca_ shppa_ shprt_ shpss_", _ALNUM + "{32,}"),
    "slack": (
        "xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xoxe.xoxb- xoxe.xoxp- xapp- xwfp-",
        "[0-9][A-Za-z0-9-]{10,}",
    ),
    # OpenAI's webhook secrets have the same prefix as Stripe's, but are in base 64.
    "stripe": (
        "sk_live_ sk_test_ sk_org_ rk_live_ rk_test_ whsec_",
        rf"(?:(?<=whsec_){_BASE64}{{32,}}|(?:live_|test_)?{_ALNUM}{{16,}})",
    ),
    "supabase": ("sbp_ sb_secret_", _URL64 + "{30,}"),
    "tailscale": ("tskey-", rf"(?:[a-z]{{3,8}}-)?{_ALNUM}{{8}}[A-Za-z0-9-]{{8,}}"),
    "tavily": ("tvly-", rf"(?:dev-|prod-)?{_ALNUM}{{24,}}"),
    "vault": ("hvs. hvb. hvr.", _URL64 + "{24,}"),
    "xai": ("xai-", rf"(?:token-)?{_ALNUM}{{32,}}"),
}
