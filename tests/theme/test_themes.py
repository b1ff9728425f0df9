import re
import shutil

import pytest
import yaml
from conftest import REPOSITORY

PACKAGE = REPOSITORY / "src/forklore"
GUIDE = (REPOSITORY / "docs/themes.md").read_text("utf-8")
SETTINGS = "title: Tides\ndescription: Ledgers.\nurl: https://example.org/j/\ntheme: mine\n"
PROMISED = {
    "site.title": "Tides",
    "site.description": "Ledgers.",
    "site.url": "https://example.org/j/",
    "site.language": "en",
    "site.menu[0].title": "Diary",
    "site.menu[0].url": "kinds/diary/",
    "page.title": "Low water",
    "page.description": "In short.",
    "page.address": "diary/one/",
    "page.image": "https://example.com/card.png",
    "body": "Plain words.",
    "entry.title": "Low water",
    "entry.kind": "diary",
    "entry.lang": "en",
    "entry.summary": "In short.",
    "entry.model": "plover-3",
    "entry.time|day": "2026-03-09",
    "entry.time|iso": "2026-03-09T10:44:00+00:00",
    "entry.author.title": "rin",
    "entry.author.url|href": "../../authors/rin/index.html",
    "entry.tags[0].title": "sea",
    "entry.tags[0].url": "tags/sea/",
    "entry.categories[0].url": "categories/walks/",
    "entry.series[0].title": "Tides",
}


@pytest.fixture
def themed(journal):
    journal.write("site/site.yaml", SETTINGS + "dialect: plain\n")
    journal.write("themes/mine/static/custom.css", "h1 { color: teal; }")
    front = {"title": "Low water", "date": "2026-03-09 10:44", "author": "rin", "tags": "[sea]"}
    front |= {"categories": "walks", "series": "Tides", "image": "https://example.com/card.png"}
    journal.note("diary/one", "Plain words.", model="plover-3", summary="In short.", **front)
    return journal


def template(journal, name, text):
    journal.write(f"themes/mine/templates/{name}", text)


def refusal(journal):
    result = journal.build()
    assert not result.ok
    assert not journal.files()
    return next(problem for problem in result.problems if problem.code == "template")


def test_every_promised_variable_has_its_value(themed):
    template(themed, "entry.html", "".join(f"<section>{{{{ {v} }}}}</section>" for v in PROMISED))
    assert themed.build().ok
    for site in ("public", "review"):
        shown = [each.text.strip() for each in themed.page("diary/one", site).select("section")]
        assert dict(zip(PROMISED, shown, strict=True)) == PROMISED


def test_the_guide_promises_nothing_that_is_not_tested():
    cells = " ".join(re.findall(r"^\| (`.*?`) \|", GUIDE.partition("## Colours")[2], re.MULTILINE))
    names = set(re.findall(r"`(.*?)`", cells))
    properties = {name for name in names if name.startswith("--")}
    tested = {word for v in PROMISED for word in re.findall(r"\w+(?:\.\w+)?", v)}
    assert "entry.tags" in names
    assert names - properties <= tested
    styles = (PACKAGE / "theme/static/style.css").read_text("utf-8")
    assert all(f"var({name})" in styles for name in properties)


def test_the_guides_example_adds_to_an_entry_and_keeps_the_review_badge(themed):
    template(themed, "entry.html", re.search(r"```jinja\n(.*?)```", GUIDE, re.DOTALL)[1])
    assert themed.build().ok
    assert "More by rin" in themed.page("diary/one").main.text
    assert themed.page("diary/one", "review").select(".badge")


def test_the_promised_blocks_and_variables_are_on_every_page(themed):
    shared = "".join(f"{{{{ {v} }}}} " for v in PROMISED if v.startswith(("site.", "page.")))
    head = '{% block head %}<meta name="mine">{% endblock %}'
    footer = "{% block footer %}<p>Mine " + shared + "</p>{% endblock %}"
    template(themed, "base.html", '{% extends "builtin/base.html" %}' + head + footer)
    assert themed.build().ok
    pages = {name: data for name, data in themed.files().items() if name.endswith("index.html")}
    assert "authors/rin/index.html" in pages
    assert all(b"Mine Tides" in data and b'name="mine"' in data for data in pages.values())


def test_a_theme_replaces_single_files_and_single_words(themed):
    themed.write("themes/mine/text/en.yaml", "latest: News\nmotto: Mind the tide\n")
    template(themed, "entry.html", "<p>{{ t.motto }}</p>")
    themed.publish()
    assert themed.files()["assets/custom.css"] == b"h1 { color: teal; }"
    assert "assets/style.css" in themed.files()
    assert "News" in themed.page("").text
    assert "Archive" in themed.page("").text
    assert themed.page("diary/one").p.text == "Mind the tide"


def test_the_desk_takes_no_name_from_a_theme(themed):
    themed.write("themes/mine/text/en.yaml", "close: Ebb\nreview_warning: Share it\n")
    template(themed, "next.html", "<b id=mine>{{ t.close }}</b>")
    block = '{% block main %}{{ super() }}{% include "next.html" %}{% endblock %}'
    template(themed, "entry.html", '{% extends "builtin/entry.html" %}' + block)
    themed.note("n")
    assert themed.build().ok
    assert [themed.page("n", site).select_one("#mine").text for site in ("public", "review")] == [
        "Ebb",
        "Ebb",
    ]
    assert "Share it" not in themed.everything("review")


def test_the_paper_theme_builds_without_a_problem(themed):
    shutil.copytree(REPOSITORY / "themes/paper", themed.root / "themes/mine", dirs_exist_ok=True)
    assert not themed.build().problems
    assert themed.page("diary/one").select_one("footer .closing").text == "Ledgers."


@pytest.mark.parametrize("mistake", ["{{ entry.nothing }}", "{% if %}", "{{ 1|nothing }}"])
def test_a_template_error_gives_the_file_and_the_line(themed, mistake):
    template(themed, "entry.html", f"<p>one</p>\n<p>two</p>\n{mistake}\n")
    problem = refusal(themed)
    assert (problem.file, problem.line) == ("themes/mine/templates/entry.html", 3)


@pytest.mark.parametrize(
    "name", ["../../../content/secret.md", "content/secret.md", "ROOT/content/secret.md"]
)
def test_a_template_can_include_nothing_outside_the_theme(themed, name):
    themed.note("secret", "Unsaid.", visibility="private")
    name = name.replace("ROOT", themed.root.as_posix())
    template(themed, "entry.html", f'{{% include "{name}" %}}')
    assert "TemplateNotFound" in refusal(themed).message


def test_a_link_in_a_theme_brings_in_nothing_from_outside(themed):
    secret = themed.note("secret", "Unsaid.", visibility="private")
    template(themed, "entry.html", '{% include "linked.html" ignore missing %}')
    (themed.root / "themes/mine/templates/linked.html").symlink_to(secret)
    themed.build()
    assert "Unsaid" not in themed.everything()


def test_a_template_cannot_reach_pythons_internals(themed):
    template(themed, "entry.html", "{{ entry.__class__.__name__ }}")
    assert "SecurityError" in refusal(themed).message


@pytest.mark.parametrize(
    "frame",
    [
        '<!doctype html><html><head><title>T</title></head><body class="x">MAIN</body></html>',
        "<!doctype html><title>T</title>MAIN",
    ],
)
def test_the_banner_and_the_policy_survive_a_themes_own_frame(themed, frame):
    template(themed, "base.html", frame.replace("MAIN", "{% block main %}{% endblock %}"))
    template(themed, "_banner.html", "")
    template(themed, "_head.html", "")
    result = themed.build()
    assert [problem.code for problem in result.problems].count("theme") >= 2
    for site in ("public", "review"):
        page = themed.page("diary/one", site)
        assert "default-src 'none'" in page.head.select_one("meta[http-equiv]")["content"]
        assert bool(page.select(".review-banner")) == (site == "review")


@pytest.mark.parametrize("theme", ["theme", "review/theme"])
def test_english_and_japanese_have_the_same_keys_and_blanks(theme):
    def blanks(language):
        words = yaml.safe_load((PACKAGE / theme / f"text/{language}.yaml").read_text("utf-8"))
        return {key: sorted(re.findall(r"{\w+}", text)) for key, text in words.items()}

    assert blanks("en") == blanks("ja")


def test_a_comment_in_a_theme_cannot_swallow_the_banner_or_the_policy(journal):
    journal.write("site/site.yaml", "theme: t")
    page = "<!-- <head><body> --><html><head></head><!-- <body> --><body></body></html>"
    journal.write("themes/t/templates/entry.html", page)
    journal.note("n")
    journal.build()
    assert journal.page("n", "review").select_one("body > .review-banner")
    assert journal.page("n").head.find("meta", {"http-equiv": "Content-Security-Policy"})
