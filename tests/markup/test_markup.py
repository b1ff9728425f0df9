import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from markdown_it.ruler import Ruler

from forklore.markup.parser import markdown, parse
from forklore.support import limits

SCRIPT = '<script>alert(1)</script>"><img src=x onerror=alert(1)>{{ 7*7 }}]]>'


@pytest.mark.parametrize(
    ("markdown", "selector", "text"),
    [
        ("**「重要」**です", "strong", "「重要」"),
        ("これは**重要。**次の文", "strong", "重要。"),
        ("は**`code`**を", "strong code", "code"),
        ("**一**と**二**", "strong + strong", "二"),
        ("~~old~~ 3~5日と7~9日", "p", "old 3~5日と7~9日"),
        ("$5 and $10, build.py", "p:not(:has(a))", "$5 and $10, build.py"),
        ("https://example.org/aを参照。", "a", "https://example.org/a"),
        ("(see https://example.org/a_(b)).", "a", "https://example.org/a_(b)"),
        ("[[1]](https://example.org/)", "a", "[1]"),
        ("| a | b |\n|---|--:|\n| 1 | 2 |", "td.right", "2"),
        ("a[^n]\n\n[^n]: Below.", ".footnotes li", "Below.↩︎"),
        ("- [x] done\n- [ ] not", "li:has(input[checked])", "done"),
        ("> [!WARNING]\n> Careful.", ".markdown-alert-warning p", "Warning"),
        ("```python\nimport os\n```", "pre .k", "import"),
        ("```nonesuch\n<b>\n```", "pre", "<b>"),
        ("x\n\n## 見出し One\n\n## 見出し One", '[id="見出し-one--2"]', "見出し One"),
        ("<details>\n<summary>S</summary>\n\n- *a*\n</details>\n\nb", "details li em", "a"),
        ("<details><summary>S</summary>\n\n- a\n</details>\n\nb", ".prose > p", "b"),
        ("<ruby>燐<rt>りん</rt></ruby>", "ruby rt", "りん"),
        ("Press <kbd>q</kbd>", "kbd", "q"),
        ("Use <model> and <div>x</div>, <b>open", "p", "Use <model> and <div>x</div>, <b>open"),
        ("![A cat](https://example.org/cat.png)", "a.remote", "A cat"),
        ("".join(f"{'  ' * n}- x\n" for n in range(30)) + "\nEnd.", ".prose > p", "End."),
        ("[TODO]: 明日やる", "p", "[TODO]: 明日やる"),
        ("https://example.org/wiki/東京を見た", "a", "https://example.org/wiki/東京"),
        ("<details>\n    <summary>S</summary>\n</details>", "summary", "S"),
        ("a&#12;b", "p", "a b"),
        ("::: aside\nInside.\n:::", ".box .part", "Inside."),
        ("```posterior\nquestion: Why: now?\nreopen_condition: x\n```", "dd", "Why: now?"),
    ],
)
def test_markdown_renders_as_agents_mean_it(journal, markdown, selector, text):
    assert journal.body(markdown).select_one(selector).text.strip() == text


@pytest.mark.parametrize(
    ("markdown", "code"),
    [
        ("a\n\n[^lost]: Text.", "footnote"),
        ("a[^1]\n\n[^1]: One.\n[^1]: Two.", "footnote"),
        ("| a |\n|---|\n| 1 | 2 |", "table"),
        ("```posterior\nquestion: Why?\n```", "posterior"),
        (">" * (limits.MARKDOWN_DEPTH + 5) + " deep", "limit"),
    ],
)
def test_what_cannot_be_shown_as_written_is_reported(journal, markdown, code):
    journal.note("n", markdown)
    assert [problem.code for problem in journal.problems()] == [code]


@pytest.mark.parametrize(
    "markdown",
    [
        "[x](javascript:alert(1))",
        "[x](JaVaScRiPt&#58;alert(1))",
        '<a href="javascript:alert(1)" onclick="alert(1)">x</a>',
        "![x](data:image/svg+xml,alert(1))",
        '<kbd onmouseover="alert(1)" style="color:red">x</kbd>',
    ],
)
def test_no_script_survives_in_a_link_or_an_attribute(journal, markdown):
    body = journal.body(markdown)
    assert body.text.strip() == "x" and "alert" not in str(body)


@pytest.mark.parametrize("shape", ["`{}`", "    {}", "```\n{}\n```", "```html\n{}\n```"])
def test_script_in_code_stays_text(journal, shape):
    assert journal.body(shape.format(SCRIPT)).code.text.strip() == SCRIPT


def test_script_in_any_field_stays_text_in_pages_and_feeds(journal):
    quoted = f"'{SCRIPT}'"
    fields = dict.fromkeys(["title", "author", "model", "instance", "summary"], quoted)
    journal.write("site/site.yaml", f"title: {quoted}\ndescription: {quoted}\n")
    body = SCRIPT.replace("<img src=x onerror=alert(1)>", "\x01\x02\x03")
    journal.note("n", f"## {body}\n\n{body}", date="2026-01-01", tags=f"[{quoted}]", **fields)
    assert journal.build().ok
    assert journal.page("n").h1.text == SCRIPT
    for site in ("public", "review"):
        for name, data in journal.files(site).items():
            trees = [etree.HTML(data)] if name.endswith(".html") else []
            if name.endswith(".xml"):
                inner = etree.XML(data).xpath("//*[@type='html' or local-name()='encoded']/text()")
                trees = [etree.HTML(each) for each in inner]
            assert not any(tree.xpath("//script | //*[@onerror]") for tree in trees), name
    policy = journal.page("n").find("meta", {"http-equiv": "Content-Security-Policy"})["content"]
    assert "default-src 'none'" in policy and "unsafe-inline" not in policy


@pytest.mark.parametrize(
    "markdown",
    [
        "![x](https://example.org/a.png)",
        "![x](//example.org/a.png)",
        "![x][r]\n\n[r]: HTTP://example.org/a.png",
        '<img alt="x" src="https://example.org/a.png">',
        "[![x](https://example.org/a.png)](https://example.org/)",
    ],
)
def test_a_remote_image_becomes_a_link(journal, markdown):
    body = journal.body(markdown)
    assert not body.select("[src]") and body.a.text == "x" and "example.org" in body.a["href"]


STARTS = ["", "", "> ", "- ", "  ", "    ", "\t", "# ", "1. ", "[^a]: "]
LINES = ["", "", "word", "言葉", "a | b", "-|-", "===", "---", "```", "Rin: hello", "::: feeling"]


@settings(max_examples=500)
@given(st.lists(st.tuples(*map(st.sampled_from, (STARTS, STARTS, LINES))).map("".join), max_size=6))
def test_the_short_cut_for_lone_lines_changes_no_token(lines):
    text, speakers = "\n".join(lines), frozenset({"Rin"})
    quick = parse(text, speakers=speakers)
    with markdown().reset_rules():
        markdown().disable("lone_line")
        assert parse(text, speakers=speakers) == quick


def test_the_parser_is_complete_before_threads_can_share_it(monkeypatch):
    parser = markdown.__wrapped__()
    monkeypatch.setattr(Ruler, "__compile__", lambda _: pytest.fail("A rule list was filled late."))
    assert parser.render("*a*") == "<p><em>a</em></p>\n"
