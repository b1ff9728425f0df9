import json
import random
import string

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from forklore.redact.detectors import NAMES, detect

MASK = "████"


def noise(length, alphabet=string.ascii_letters + string.digits):
    """Secrets are made at run time so that no scanner finds one in this file."""
    return "".join(random.Random(length).choices(alphabet, k=length))


def masked(text, off=frozenset()):
    pieces, done = [], 0
    for start, end, _ in sorted(detect(text, off)):
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join(pieces) + text[done:]


HEX = "0123456789abcdef"
UPPER = string.ascii_uppercase + "234567"
BEGIN, END = (f"-----{edge} RSA PRIVATE " + "KEY-----" for edge in ("BEGIN", "END"))
VALUE = "q7" + noise(22)

WHOLE = {
    "age": [f"AGE-SECRET-KEY-{kind}1" + noise(58, UPPER) for kind in ("", "PQ-")],
    "anthropic": ["sk-ant-api03-" + noise(40) + "_-" + noise(53)],
    "atlassian": ["ATATT3" + noise(180), f"ATCTT3{noise(30)}_-{noise(99)}=0", "ATBB" + noise(32)],
    "aws": ["AKIA" + noise(16, UPPER), "ASIA" + noise(16, UPPER)],
    "bedrock": ["ABSK" + noise(120) + "=="],
    "databricks": ["dapi" + noise(32, HEX)],
    "digitalocean": ["dop_v1_" + noise(64, HEX)],
    "docker": ["dckr_pat_" + noise(27)],
    "github": ["ghp_" + noise(36), "github_pat_" + noise(22) + "_" + noise(59)],
    "gitlab": ["glpat-" + noise(20), "glpat-" + noise(30) + ".01." + noise(9, HEX)],
    "google": ["AIza" + noise(35), "ya29." + noise(100), f"AQ.Ab8{noise(9)}_-{noise(36)}"],
    "grafana": ["glsa_" + noise(32) + "_" + noise(8, HEX)],
    "groq": ["gsk_" + noise(52)],
    "huggingface": [
        "hf_" + noise(34),
        "hf_oauth_" + noise(34),
        f"hf_jwt_eyJ{noise(17)}.eyJ{noise(50)}.{noise(40)}-_{noise(44)}",
    ],
    "jwt": [f"eyJ{noise(30)}.eyJ{noise(50)}.{noise(43)}"],
    "langsmith": ["lsv2_pt_" + noise(32, HEX) + "_" + noise(10, HEX)],
    "linear": ["lin_api_" + noise(40)],
    "notion": ["ntn_" + noise(46)],
    "npm": ["npm_" + noise(36)],
    "nvidia": ["nvapi-" + noise(64)],
    "openai": ["sk-" + noise(48), "sk-proj-" + noise(9) + "_" + noise(100), "ek_" + noise(32, HEX)],
    "openrouter": ["sk-or-v1-" + noise(64, HEX)],
    "perplexity": ["pplx-" + noise(48)],
    "private-key": [f"{BEGIN}\n{noise(64)}\n{noise(10)}==\n{END}", f"{BEGIN}\n{noise(64)}"],
    "pypi": ["pypi-Ag" + noise(150)],
    "replicate": ["r8_" + noise(37)],
    "sendgrid": [f"SG.{noise(22)}.{noise(43)}"],
    "shopify": ["shpat_" + noise(32, HEX), "shprt_" + noise(32, HEX)],
    "slack": ["xoxb-" + noise(12, string.digits) + "-" + noise(24)],
    "stripe": [
        *(f"sk_{kind}_" + noise(24) for kind in ("live", "org", "org_live", "org_test")),
        *("whsec_" + noise(32), f"whsec_{noise(20)}+/{noise(21)}="),
    ],
    "supabase": ["sbp_" + noise(40, HEX)],
    "tailscale": [f"tskey-auth-{noise(12)}-{noise(32)}"],
    "tavily": ["tvly-dev-" + noise(32)],
    "telegram": [f"{bot}:AA{noise(33)}" for bot in ("123456789", "1234567" * 2)],
    "vault": ["hvs." + noise(90)],
    "xai": ["xai-" + noise(80), "xai-token-" + noise(80)],
    "1password": [
        "ops_eyJ" + noise(260),
        "A3-" + "-".join(noise(n, UPPER) for n in (6, 11, 5, 5, 5)),
    ],
    "adobe": ["p8e-" + noise(32)],
    "airtable": [f"pat{noise(14)}.{noise(64, HEX)}"],
    "alibaba": ["LTAI" + noise(20)],
    "artifactory": ["AKCp" + noise(69), "cmVmdGtu" + noise(56)],
    "azure": [f"{noise(3)}8Q~{noise(9)}~.{noise(23)}"],
    "brevo": [f"xkeysib-{noise(64, HEX)}-{noise(16)}"],
    "cloudflare": [f"v1.0-{noise(24, HEX)}-{noise(146, HEX)}"],
    "discord": [f"MTIz{noise(22)}.G{noise(5)}.{noise(38)}"],
    "doppler": ["dp.pt." + noise(43), "dp.st.prd." + noise(43)],
    "dropbox": ["sl." + noise(135)],
    "dynatrace": [f"dt0c01.{noise(24, UPPER)}.{noise(64, UPPER)}"],
    "facebook": ["EAAM" + noise(150)],
    "fly": ["fo1_" + noise(43), f"fm2_{noise(60)}+/{noise(60)}=="],
    "heroku": ["HRKU-AA" + noise(58)],
    "mailchimp": [noise(32, HEX) + "-us14"],
    "mailgun": ["key-" + noise(32, HEX)],
    "newrelic": ["NRAK-" + noise(27, UPPER)],
    "openshift": ["sha256~" + noise(43)],
    "planetscale": ["pscale_pw_" + noise(43)],
    "postman": [f"PMAK-{noise(24, HEX)}-{noise(34, HEX)}"],
    "prefect": ["pnu_" + noise(36)],
    "pulumi": ["pul-" + noise(40, HEX)],
    "rubygems": ["rubygems_" + noise(48, HEX)],
    "sentry": ["sntryu_" + noise(64, HEX), f"sntrys_eyJ{noise(90)}==_{noise(43)}"],
    "sonar": ["squ_" + noise(40, HEX)],
    "sourcegraph": [f"sgp_{noise(16, HEX)}_{noise(40, HEX)}"],
    "square": ["sq0atp-" + noise(22), "EAAA" + noise(60)],
    "terraform": [f"{noise(14)}.atlasv1.{noise(67)}"],
    "twilio": ["SK" + noise(32, HEX)],
    "typeform": [f"tfp_{noise(44)}_{noise(14)}"],
    "email": ["hanako.y+ai@mail.example.co.jp", "o'neil@myexample.org", "legit@163.test.jp"],
    "ip": [
        *(
            "192.168.2.1",
            "10.20.130.255",
            "2001:db9::1",
            "fe80::1ff:fe23:4567:890a",
            "fd12:3456::1",
        ),
        "2001:0db9:85a3:0000:0000:8a2e:0370:7334",
    ],
    "phone": [
        *(f"090{dash}1234{dash}5678" for dash in "-‐‑–—―−ーｰ ."),
        *("03-1234-5678", "(03) 1234-5678", "03(1234)5678", "0467-12-3456", "0120-123-456"),
        *("09012345678", "+81 90-1234-5678", "+819012345678", "+81 (0)3 1234 5678"),
        *("(415) 555-0132", "415-555-0132", "415.555.0132", "1-800-555-0132"),
        *("+1 (415) 555-0132", "+44 20 7946 0958", "+33 1 99 00 12 34"),
    ],
}
# A name, the text around a secret, and the secret.
CASES = [(name, "{}", secret) for name, secrets in WHOLE.items() for secret in secrets] + [
    ("slack", "https://hooks.slack.com/services/{}", f"T{noise(8)}/B{noise(8)}/{noise(24)}"),
    ("discord", "https://discord.com/api/webhooks/123456789012345678/{}", noise(68)),
    ("discord", "https://discord.com/api/v10/webhooks/123456789012345678/{}", noise(68)),
    (
        "teams",
        "https://pond.webhook.office.com/webhookb2/{}",
        f"{noise(36)}@{noise(36)}/{noise(32)}",
    ),
    ("url-password", "https://{}@sentry:9000/2", noise(32, HEX)),
    ("url-password", "postgres://rin:{}@db.example.org/main", VALUE),
    ("url-password", "redis://:{}@localhost:6379", "p@ss" + noise(4)),
    ("authorization", "Authorization: Bearer {}", VALUE),
    ("authorization", '"Authorization": "Basic {}"', noise(14) + "=="),
    ("assignment", "API_KEY={}", VALUE),
    ("assignment", "aws_secret_access_key = {}", noise(20) + "/+" + noise(18)),
    ("assignment", '"password": "{}"', "correct horse battery"),
    ("assignment", "DB_PASS='{}'", noise(5) + "#$(!"),
    ("assignment", "password: {}", "swordfish"),
    ("assignment", "**Password:** {}", "hunter" + "2"),
    ("assignment", '"secret": "log in with password={} first"', "hunter" + "2"),
    ("assignment", "SECRET_KEY={}", "-".join(["super", "secret", "key"])),
    ("assignment", "x-api-key: {}", VALUE),
    ("assignment", "https://example.org/?token={}&page=2", VALUE),
    ("assignment", "パスワード: {}", VALUE),
    ("assignment", "APIキー:{}", VALUE),
    ("home", "/home/{}", "rin"),
    ("home", "/home/{}/x", "user-rin"),
    ("home", "/Users/{}/src", "hanako.yamada"),
    ("home", "file:///home/{}/x", "rin"),
    ("home", "/mnt/c/Users/{}/x", "rin"),
    ("home", "C:\\Users\\{}\\Desktop", "Hanako Yamada"),
    ("home", "C:\\Users\\{}\\Desktop", "山田"),
    ("home", "-Users-{}-src-app", "rin"),
    ("home", "C--Users-{}-src", "rin"),
    ("home", "projects/-home-{}-app", "rin"),
    ("ip", "http://{}:8080/", "192.168.2.1"),
    ("ip", "http://[{}]:8080/", "2001:db9::1"),
]
SURROUNDINGS = {
    "spaces": lambda text: f"see {text} now",
    "full stop": lambda text: f"It is {text}. Next",
    "japanese": lambda text: f"これは{text}です。",
    "code": lambda text: f"run(`{text}`)",
    "json": lambda text: json.dumps({"out": f"line\n{text}\n"}, ensure_ascii=False),
    "fields": lambda text: f"a1\0{text}\0b2",
}
HARMLESS = [
    noise(40, HEX),
    *("550e8400-e29b-41d4-a716-446655440000", "01234567-0123-0456-0789-090123456789"),
    *("2026-03-09T10:44:51+09:00", "Mon, 09 Mar 2026 10:44:51 +0900", "03-09-2026", "09.03.2026"),
    *("+2026-03-09 10:44", "1772000000", "+0.1234567890", "+12.3456789012", "100-0001"),
    *("v1.2.3.4", "Chrome/120.0.0.0", "version 1.2.3.4", "pkg==4.10.0.84", "1.2.3.4.5"),
    *("127.0.0.1", "0.0.0.0", "255.255.255.0", "::1", "999.1.1.1", "12:34:56", "aa:bb:cc:dd:ee:ff"),
    *("a::b", "std::vec::Vec", "feed::add", "f64::E", "x[2000::2]", "a::before"),
    *("icon@2x.png", "pkg@1.2.3", "pkg@1.2.3-beta.rc", "@scope/pkg@latest", "git@github.com:a/b"),
    *("../../notes/home/x/index.html", "../../home/x/", "../日記/home/x/index.html"),
    *("https://example.org/home/x", "/home/$USER/x", "/Users/<name>/x", "/Users/Shared/x"),
    *("--home-bg-color", "my-home-lab-notes", "私の-home-server-構築", "/users/42"),
    *("M12 2c.6 0 1.2.3.4 1.5l200-150-1000 2z", "0 0 1200 630", "0 0 24 24"),
    *("m46 191.66.73.35c1 2 3 4 5 6z", "matrix(-.01822 1.0922)", "RFC 9700, section 4.4.2.2"),
    "credentials = base64.b64encode(raw)",
    "m40 190.87.2.8 65-56Z",
    *("API_KEY=$VAR", "API_KEY=${OPENAI_KEY}", 'api_key = os.environ["KEY"]', "API_KEY=<your key>"),
    *("API_KEY=your-key-here", 'API_KEY="sk-..."', "API_KEY=sk-ant-...", "API_KEY=\nDEBUG=1234567"),
    *("max_tokens=4096", "token=4096", "password: str", "password=password", "api_key=self.key"),
    *("token = b64encode(raw)", "password == other1", '"password": "{{ vault_pw }}"', "PWD=/srv/x"),
    *("The secret: consistency", 'STORAGE_KEY = "site-theme"', ".token:nth-child(2)"),
    *(
        "Authorization: Bearer $TOKEN",
        "Authorization: Bearer YOUR_API_KEY",
        "Bearer authentication",
    ),
    *("postgres://user:password@db.example.org", "https://u:${PW}@host.example", BEGIN),
    *("task-" + noise(30), "sk-learn-is-a-library-for-machine-learning", "hf_hub_download"),
    *("hf_oauth_redirect_uri_for_the_staging_space", "ek_defaultTranslationTable"),
    *("week_" + noise(32, HEX), "sk_org_settings_for_every_account", "ATAT" * 20),
    *("ATBB_DEFAULT_REPOSITORY_ACCESS_LEVEL", "AQ.Absolute_humidity_by_station_and_hour"),
    "xai-token-attribution-methods-for-language-models",
    *(f"API_KEY={MASK}", f"https://u:{MASK}@host.example", f"/home/{MASK}/x"),
]


@pytest.mark.parametrize("surround", SURROUNDINGS.values(), ids=SURROUNDINGS)
@pytest.mark.parametrize(("name", "form", "secret"), CASES, ids=[case[0] for case in CASES])
def test_only_the_secret_part_is_masked(name, form, secret, surround):
    text = surround(form.format(secret))
    assert masked(text) == surround(form.format(MASK))
    assert name in {found for _, _, found in detect(text)}


@pytest.mark.parametrize("text", HARMLESS)
def test_look_alikes_and_placeholders_stay(text):
    assert masked(text) == text


def test_every_name_has_an_example():
    assert {name for name, _, _ in CASES} | {"credentials"} == NAMES


def test_a_detector_can_be_turned_off_alone_or_with_all_credentials():
    github, aws = WHOLE["github"][0], WHOLE["aws"][0]
    text = f"{github} {aws} 192.168.2.1"
    assert masked(text, frozenset({"github", "ip"})) == f"{github} {MASK} 192.168.2.1"
    assert masked(text, frozenset({"credentials"})) == f"{github} {aws} {MASK}"


def test_only_a_private_key_crosses_fields():
    for name, form, secret in CASES:
        text = form.format(secret)
        for cut in range(len(text) if name != "private-key" else 0):
            split = f"{text[:cut]}\0{text[cut:]}"
            assert not any("\0" in split[start:end] for start, end, _ in detect(split))
    assert masked(f"a\0{BEGIN}\0{noise(64)}\0{END}\0b") == f"a\0{MASK}\0b"


def test_a_private_key_without_an_end_leaves_the_prose_after_it():
    assert masked(f"{BEGIN}\n{noise(64)}\n{noise(6)}==\0Then I left.") == f"{MASK}\0Then I left."


def test_secrets_run_together_are_all_masked():
    assert masked(WHOLE["aws"][0] + WHOLE["github"][0]) == MASK * 2


def test_offsets_count_characters():
    assert list(detect("😀\ud800燐 192.168.2.1")) == [(4, 15, "ip")]


FRAGMENTS = st.sampled_from(
    [form.format(secret) for _, form, secret in CASES]
    + HARMLESS
    + ["password", "token=", "://", "/home/", "Bearer ", END]
) | st.text(" \n\0\"'\\/.:=@-+(a1は█", max_size=3)


@seed(3)
@settings(max_examples=1500, deadline=None, database=None)
@given(st.lists(FRAGMENTS, max_size=7).map("".join))
def test_masked_text_holds_nothing_more_to_find(text):
    assert list(detect(masked(text))) == []
