import tempfile
import unicodedata
from urllib.parse import quote, unquote

import pytest
from conftest import Journal
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.redact.redactor import Redactor
from forklore.redact.rules import MASK, Rule, Rules
from forklore.redact.spelling import fold, fold_ends
from forklore.support import limits

RULES = "terms: [Hanako Yamada, 山田花子, ガンモドキ]\n"


def redactor(*terms, allow=()):
    rules = (Rule(t, "r", 1) if isinstance(t, str) else Rule(t[0], "r", 1, t[1]) for t in terms)
    return Redactor(Rules(tuple(rules), allow=tuple(allow)))


def wide(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


@pytest.mark.parametrize(
    ("term", "written"),
    [
        *(
            ("Hanako Yamada", each)
            for each in [
                "HANAKO YAMADA",
                "hanako-yamada",
                "hanako_yamada",
                "hanako.yamada",
                "hanako/yamada",
                "HanakoYamada",
                "Hanako+Yamada",
                "Hanako%20Yamada",
                "Hanako%2520Yamada",
                "&#72;anako&nbsp;Yamada",
                "Han\u200bako\u00a0 Yamada",
                "Hanako **Yamada",
                "Hanako <span>Yamada",
                wide("Hanako Yamada"),
            ]
        ),
        ("山田花子", "山田　花子"),
        ("山田花子", "山\ufe00田\U000e0100花子"),
        ("山田花子", quote("山田花子")),
        ("山田花子", "\\u5c71\\u7530\\u82b1\\u5b50"),
        ("ガンモ", "がんも"),
        ("ガンモ", "ｶﾞﾝﾓ"),
        ("ガンモ", unicodedata.normalize("NFD", "ガンモ")),
        ("O'Brien", "O’Brien"),
        ("José", unicodedata.normalize("NFD", "JOSÉ")),
        ("Straße", "STRASSE"),
    ],
)
def test_a_term_is_hidden_in_every_ordinary_spelling(term, written):
    assert redactor(term).text(f"と{written}は、({written})") == f"と{MASK}は、({MASK})"


@pytest.mark.parametrize(
    ("terms", "allow", "written", "shown"),
    [
        (["Ken"], [], "token Kenya TOKEN", "token Kenya TOKEN"),
        (["Ken"], [], "Ken's ken_2 askKen KenSato", "█'s █_2 ask█ █Sato"),
        (["Ann"], [], "plan now", "plan now"),
        (["かき"], [], "かぎ かき", "かぎ █"),
        (["C++"], [], "C and C++", "C and █"),
        ([("Acme", "a"), ("Acme Robotics", "b")], [], "Acme Robotics, Acme", "b, a"),
        (["山田花", "花子様"], [], "山田花子様", "█"),
        (["森"], ["青森"], "青森の森さん", "青森の█さん"),
        (["Nora"], ["nor a"], "nor a Nora", "nor a █"),
        (["Ken"], ["Ken T"], "Ken Tanaka", "█ Tanaka"),
        ([], ["a@example.org"], "a@example.org ba@example.org", "a@example.org █"),
        ([], ["192.168.1.11"], "192.168.1.11, 192.168.11.1", "192.168.1.11, █"),
    ],
)
def test_redaction_leaves_other_text_alone(terms, allow, written, shown):
    assert redactor(*terms, allow=allow).text(written) == shown.replace("█", MASK)


@pytest.mark.parametrize(
    "markdown",
    [
        "**Hanako** *Yamada*",
        "Hanako\nYamada",
        "Hanako  \nYamada",
        "山田<br>花子",
        "`Hanako` Yamada",
        "[Hanako](https://example.org/) Yamada",
        "Hanako\\-Yamada",
        "&#x5c71;田花子",
        "山田%%x%%花子",
        "<ruby>山田<rp>(</rp><rt>やまだ</rt><rp>)</rp></ruby><ruby>花子<rt>はなこ</rt></ruby>",
        "<ruby>雁擬<rt>がんもどき</rt></ruby>",
    ],
)
def test_a_term_is_found_across_markup(journal, markdown):
    journal.write("redaction/rules.yaml", RULES)
    assert journal.body(markdown).text.strip().rstrip("()") == MASK


def test_a_replacement_is_never_read_as_markdown(journal):
    journal.write("redaction/rules.yaml", "terms: [{match: Acme, replace: '*[a](b)* <b>'}]")
    assert journal.body("Acme").text.strip() == "*[a](b)* <b>"


def test_patterns_word_lists_and_detector_switches_apply(journal):
    rules = "patterns: [{regex: 'TICKET-\\d+', replace: a ticket}]\ndetectors: {ip: off}\n"
    journal.write("redaction/rules.yaml", rules)
    journal.write("redaction/names.txt", "# people\nBoris\n")
    body = journal.body("TICKET-12 by Boris at 10.1.2.3, b@pond.dev")
    assert body.text.strip() == f"a ticket by {MASK} at 10.1.2.3, {MASK}"


PLACES = [
    lambda j, t: j.note("n", f"a {t} b", date="2026-01-01"),
    lambda j, t: j.note("n", f"# {t}\n\n## {t} again\n\n[up](<#{t} again>)"),
    lambda j, t: j.note("n", f"`{t}`\n\n```{t}\n{t}\n```\n\n```python\nx = '{t}'\n```"),
    lambda j, t: j.note("n", f"a[^1]\n\n[^1]: {t}\n\n| {t} |\n|--|\n| {t} |\n\n::: {t}\nx\n:::"),
    lambda j, t: j.note("n", f'[a](https://example.org/{quote(t)}) [b](https://example.org "{t}")'),
    lambda j, t: j.note("n", f'![{t}](x.png) ![[x|{t}]] <abbr title="{t}">x</abbr> [[x|{t}]]'),
    lambda j, t: j.note("n", title=f'"{t}"', summary=f'"{t}"', tags=f'["{t}"]', date="2026-01-01"),
    lambda j, t: j.note("n", author=f'"{t}"', instance=f'"{t}"', model=f'"{t}"', slug=f'"{t}"'),
    lambda j, t: (j.note(f"{t}/on {t}"), j.note("n", f"[[{t}/on {t}]]")),
    lambda j, t: j.note("n", f"https://example.org/{t}"),
    lambda j, t: j.note("chats/c", f"User: {t}\n\nClaude: {t}"),
    lambda j, t: j.write("site/site.yaml", f'title: "{t}"\ndescription: "{t}"'),
]


@st.composite
def spellings(draw):
    term = draw(st.sampled_from(["Hanako Yamada", "山田花子", "ガンモドキ"]))
    term = draw(st.sampled_from([str, str.upper, str.lower, wide]))(term)
    term = unicodedata.normalize(draw(st.sampled_from(["NFC", "NFD"])), term)
    term = term.replace(" ", draw(st.sampled_from([" ", "", "-", "_", "　"])))
    term = draw(st.sampled_from([term, term.replace("ンモ", "んも"), term.replace("ンモ", "ﾝﾓ")]))
    at = draw(st.integers(2, len(term) - 1))
    return term[:at] + draw(st.sampled_from(["", " ", "\u200b", "\ufe0f", "\u2060"])) + term[at:]


@settings(max_examples=120)
@given(spellings(), st.sampled_from(PLACES))
def test_no_spelling_in_any_place_reaches_the_public_site(term, place):
    with tempfile.TemporaryDirectory() as folder:
        journal = Journal(folder)
        journal.write("redaction/rules.yaml", RULES)
        place(journal, term)
        journal.publish(cache=False)
        text = unicodedata.normalize("NFKC", unquote(journal.everything())).lower()
    letters = "".join(filter(str.isalpha, text))
    assert not [part for part in ("hanako", "yamada", "山田", "花子", "ドキ") if part in letters]


@given(st.text())
def test_the_quick_fold_agrees_with_the_one_that_maps_back(text):
    assert [len(fold(text[:n])) for n in range(1, len(text) + 1)] == fold_ends(text)


def test_session_and_record_ids_are_hidden_in_addresses_and_in_search(journal):
    journal.write("redaction/rules.yaml", RULES)
    header = "[2026-03-01 10:00:00][s:hanako-yamada][c:HanakoYamada][public]"
    journal.write("content/a.log", f"{header} 山田花子と話した。\n")
    journal.publish(search=True)
    assert journal.listed("--public")["redacted/redacted"]["url"] == "sessions/redacted/#redacted"
    text = journal.everything().lower()
    assert "と話した" in text and "yamada" not in text and "花子" not in text


def test_addresses_and_order_are_not_derived_from_hidden_text(tmp_path):
    sites = []
    for first, second in [("alice", "zed-the-longer"), ("zoe", "bob")]:
        journal = Journal(tmp_path / first)
        journal.write("redaction/rules.yaml", f"terms: [{first}, {second}]")
        journal.note(f"notes/{first}", f"## {first}\nOne.", tags=first, author=first)
        journal.note(f"notes/{second}", f"## {second}\nTwo.", tags=second, author=second)
        journal.publish()
        sites.append(journal.files())
    assert sites[0] == sites[1] and "notes/redacted-2/index.html" in sites[0]


def test_a_redacted_address_takes_the_owners_replacement(journal):
    journal.write("redaction/rules.yaml", "terms: [{match: Boris, replace: A Friend}, Chizuru]")
    journal.note("with-boris"), journal.note("with-chizuru")
    urls = {row["url"] for row in journal.listed("--public").values()}
    assert urls == {"with-a-friend/", "with-redacted/"}


def test_an_excerpt_cannot_spell_a_term_by_joining_paragraphs(journal):
    journal.write("redaction/rules.yaml", RULES)
    journal.note("n", "登った山田\n\n花子の話", title="T")
    journal.publish(search=True)
    assert journal.page("n").find("meta", {"name": "description"})["content"] == f"登った{MASK}の話"


def test_the_review_site_marks_each_redaction_and_names_its_rule(journal):
    journal.write("redaction/rules.yaml", "terms:\n  - Boris\n")
    journal.note("n", "Met **Boris**.")
    assert journal.build().redactions == 1
    mark = journal.page("n", "review").select_one("mark.redacted")
    assert (mark.text, mark["data-rule"]) == ("Boris", "redaction/rules.yaml:2")


@pytest.mark.parametrize(
    "rules",
    [
        "term: [Boris]",
        "terms:\n  - Boris: B.",
        "terms: [Boris",
        "terms: [{match: Boris, replace: not Boris}]",
        "patterns: ['(Boris']",
        "patterns: ['(Boris)?']",
        "detectors: {mail: off}",
    ],
)
def test_broken_rules_always_stop_the_build_without_quoting_a_term(journal, rules):
    journal.write("redaction/rules.yaml", rules)
    journal.note("n")
    result = journal.build(keep_going=True)
    assert not result.ok and not journal.files()
    assert {problem.file for problem in result.problems} == {"redaction/rules.yaml"}
    assert "Boris" not in str(result.problems)


def test_a_journal_without_rules_does_not_build(journal):
    (journal.root / "redaction/rules.yaml").unlink()
    (journal.root / "redaction").rmdir()
    assert [problem.code for problem in journal.build(keep_going=True).problems] == ["no-rules"]


def test_a_slow_pattern_is_stopped_and_named(journal, monkeypatch):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.05)
    journal.write("redaction/rules.yaml", "patterns:\n  - '(a|aa)+$'\n")
    journal.note("n", "a" * 80 + "!")
    [problem] = journal.build(keep_going=True).problems
    assert (problem.code, problem.file, problem.line) == ("limit", "redaction/rules.yaml", 2)
