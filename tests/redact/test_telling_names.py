import random
import string

import pytest
from secret_forms import HARMLESS, IN_CODE, IN_PROSE

from forklore.redact.redactor import Redactor
from forklore.redact.rules import MASK, Rules

GENERATED = "Xq7" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=17))
CHOSEN = "marigold" + "1984"
hidden = Redactor(Rules()).text


def fenced(text):
    return f"```\n{text}\n```"


def prose(journal, key):
    return journal.page(key).select_one(".prose").text


@pytest.mark.parametrize("secret", [GENERATED, CHOSEN, "kT9#mQ2" + "!vL8z"])
def test_a_secret_with_a_telling_name_is_in_no_public_file(journal, secret):
    forms = [*map(fenced, IN_CODE), *IN_PROSE]
    for n, form in enumerate(forms):
        journal.note(f"n{n}", form.replace("§", secret), title="T", date="2026-03-09")
    journal.publish(search=secret == GENERATED)
    assert [form for n, form in enumerate(forms) if secret[:4] in prose(journal, f"n{n}")] == []
    everything = journal.everything()
    assert secret[:5] not in everything and secret[-5:] not in everything


def test_the_command_around_a_secret_stays():
    for form in IN_CODE:
        shown = hidden(form.replace("§", GENERATED))
        assert shown in (form.replace("§", MASK), form.replace("rin:§", MASK))


def test_placeholders_variables_and_prose_about_secrets_stay(journal):
    journal.note("a", "\n\nAnd.\n\n".join([*HARMLESS, *map(fenced, HARMLESS)]), title="T")
    journal.publish(search=True)
    assert [line for line in prose(journal, "a").split("\n") if MASK in line] == []


@pytest.mark.parametrize("form", ["DB_PASSWORD={}", "password: {}", "tool --password {} -v"])
@pytest.mark.parametrize(
    "password",
    [
        *("Ab(9x7Kq", "xK<9x7Kq", "p@ss(w0rd)", "it's-4-me", "a\\b9#x;y", "{x7Kq2}", "pässwörd1"),
        *("$uperman", "$Tr0ng", "%s9Kq2x", "example2024", "MyExamplePass", "test1234"),
        *("your1Secret", "my_dog_rex", "Summer.Time2024", "swordfish", "x7" * 300),
    ],
)
def test_a_password_is_masked_whole_whatever_it_resembles(form, password):
    assert hidden(form.format(password)) == form.format(MASK)


def test_a_passphrase_is_masked_to_the_end_of_its_line():
    assert hidden("passphrase: plum tide harbour lamp\nnext") == f"passphrase: {MASK}\nnext"


def test_a_password_before_an_example_host_is_not_taken_for_an_example_address():
    assert CHOSEN not in hidden(f"scp rin:{CHOSEN}@example.org:a .")


def test_a_speaker_called_password_keeps_its_secret(journal):
    assert CHOSEN not in journal.body(f"User: rin\nPassword: {CHOSEN}", kind="chat").text


def test_the_switch_and_the_allow_list_reach_a_table(journal):
    table = f"| Password |\n|---|\n| {CHOSEN} |"
    for rules in ("detectors: {assignment: false}", f"allow: [{CHOSEN}]"):
        journal.write("redaction/rules.yaml", rules)
        assert CHOSEN in journal.body(table).text


def test_the_audit_passes_what_forklore_puts_beside_a_label(journal):
    journal.note("guide", title="Rotating2keys")
    bodies = [
        "Password: [[guide]]",
        "Password: ![Screenshot1](https://pond.dev/a.png)",
        "password=abc[^1]\n\n[^1]: Short.",
        "Change the password:\n\nYesterday it expired.",
        "[a](https://pond.dev/?token={API_TOKEN}&password=<it>)",
        fenced("mysql shop\nls -pla2\n/home/user\n\nDocuments/"),
    ]
    for n, body in enumerate(bodies):
        journal.note(f"n{n}", body, date="2026-03-09")
    journal.publish(search=True)


def test_the_audit_passes_any_mix_of_forms_however_it_is_cut(journal):
    chance = random.Random(12)
    forms = [*IN_CODE, *IN_PROSE, *HARMLESS, "[[n0]]", "[[gone]]"]
    joints = (" ", "\n", "\n\n", "  \n", "\n- ", "\n## ", "", "`", "**")

    def scrap():
        form = chance.choice(forms).replace("§", chance.choice([GENERATED, CHOSEN, "word", ""]))
        cut = chance.randrange(len(form))
        return chance.choice([form, form[:cut], form[cut:]]) + chance.choice(joints)

    for n in range(150):
        body = "".join(scrap() for _ in range(8))
        kind = chance.choice(["note", "chat"])
        journal.note(f"n{n}", chance.choice([body, fenced(body)]), date="2026-03-09", kind=kind)
    assert journal.publish(search=True, keep_going=True).published > 100


@pytest.mark.parametrize("name", ["a.txt", "a.html", "old/feed.xml"])
def test_the_audit_stops_a_telling_name_in_a_static_file(journal, name):
    journal.note("a")
    journal.write(f"site/static/{name}", f"<p>mysql -p{CHOSEN} shop</p>")
    assert [p.file for p in journal.problems("audit")] == [f"site/static/{name}"]


LIBRARY = (
    'a&&(this.nextToken=this.lexer.read2()),this.nextToken}mode(e){"x"}',
    'i={"user-secret":[448,512,[128373],"f21b"],"pin":62701,pass:"shadow"}',
    "r=/HOME|OLDPWD|OPTERR|OPTIND|PATH|token|void|x86_fp80|x86_mmx/",
    "a{--debugToken-value:#6c6c6ccc;--b:1}x-pw-item:not(.off){top:0}",
    "const DATA_API_KEY = '.data-api', token = _ref2.token;",
)


@pytest.mark.parametrize("name", ["lib.min.js", "lib.css", "icons.json"])
def test_the_audit_passes_the_tokens_and_keys_of_a_library(journal, name):
    journal.note("a")
    journal.write(f"site/static/{name}", "\n".join(LIBRARY))
    journal.publish()


@pytest.mark.parametrize(
    "line",
    [
        f'apiKey:"{CHOSEN}"',
        'password = "swordfish"',
        f"// password: {CHOSEN}",
        f'fetch("/a?token={GENERATED}")',
        "l.srcToken=a2),Heron.push(l)}else{",
    ],
)
def test_the_audit_stops_a_secret_or_a_term_in_a_script_and_names_its_line(journal, line):
    journal.note("a")
    journal.write("redaction/rules.yaml", "terms: [Heron]")
    journal.write("site/static/a.js", f"{LIBRARY[0]}\n{line}")
    assert [(p.file, p.line) for p in journal.problems("audit")] == [("site/static/a.js", 2)]


def test_a_csv_file_with_a_column_of_passwords_is_withheld(journal):
    journal.write("site/site.yaml", "attachments: [csv]")
    journal.write("content/a.csv", f"user,password\r\nrin,{CHOSEN}\r\n")
    journal.note("a", "[Users](a.csv)")
    assert [p.file for p in journal.problems("attachment")] == ["content/a.csv"]


def test_the_audit_stops_a_telling_name_in_a_page(journal, monkeypatch):
    monkeypatch.setattr("forklore.prepare.tokens.Matches.redacted", lambda self, _: self.tokens)
    journal.note("a", "Text. " * 80 + f"\n\n**Password:** `{CHOSEN}`", title="T")
    assert [p.file for p in journal.problems("audit")] == ["out/public/a/index.html"]


PATHS = "/home/wren/a /Users/Kaki/b /home/hanako/c"


def test_the_home_paths_of_the_authors_in_the_settings_stay(journal):
    assert journal.body(PATHS).text.count(MASK) == 3
    journal.write("site/site.yaml", "authors: {wren: {name: Kaki}}")
    assert journal.body(PATHS).text.strip() == PATHS.replace("hanako", MASK)


def test_an_entry_keeps_the_home_path_of_its_own_author_and_of_no_other(journal):
    journal.note("other", PATHS, author="kaki")
    assert journal.body(PATHS, author="Wren").text.split()[:2] == [
        "/home/wren/a",
        f"/Users/{MASK}/b",
    ]


def test_a_private_entry_makes_no_one_an_author(journal):
    journal.note("a", PATHS)
    journal.note("private", author="hanako", visibility="private")
    journal.publish()
    assert "hanako" not in journal.everything()
    journal.write("site/static/a.txt", "/home/hanako/c")
    assert journal.problems("audit")


def test_a_listed_term_wins_over_every_exception(journal):
    journal.write("redaction/rules.yaml", "terms: [wren, runner, example.net, changeme]")
    text = journal.body(
        "/home/wren/a /home/runner/b a@example.net pwd=changeme", author="wren"
    ).text
    assert text.count(MASK) == 4


def test_allowing_one_example_address_keeps_the_others_masked(journal):
    assert MASK not in journal.body("a@example.org b@example.org").text
    journal.write("redaction/rules.yaml", "allow: [a@example.org]")
    assert journal.body("a@example.org b@example.org").text.strip() == f"a@example.org {MASK}"
