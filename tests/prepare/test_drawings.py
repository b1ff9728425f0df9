"""Maths and Mermaid."""

import sys
from importlib.util import find_spec

import pytest
from lxml import etree

CHART = "```mermaid\ngraph TD\n  %% an aside\n  A[雨] --> B[{}]\n```"
needs_merman = pytest.mark.skipif(not find_spec("merman"), reason="no wheel")


@pytest.mark.parametrize(
    ("text", "block", "shown"),
    [
        ("So $x^2$.", False, "x2"),
        ("So \\(a_1\\).", False, "a1"),
        ("式は$x$です", False, "x"),
        ("So $$\\alpha$$ here.", True, "α"),
        ("$$\nE\n=\nmc^2\n$$", True, "E=mc2"),
        ("Text\n\\[\nS = \\{a\\} \\\\\n- b\n\\]", True, "S={a}−b"),
        ("> $$\n> \\text{雨} \\tag{3}\n> $$", True, "雨(3)"),
        ("$$\\begin{matrix}a&b\\\\c&d\\end{matrix} \\tag{1}$$", True, "abcd(1)"),
        ("```math\n\\begin{align*}a&=b\\end{align*}\n```", True, "a=b"),
    ],
)
def test_maths_is_mathml(journal, text, block, shown):
    body = journal.body(text)
    (math,) = body.select("math")
    assert math.text == shown and math.has_attr("display") == block
    assert not body.select("[style], h2, li") and not journal.problems()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        *(
            (text, text)
            for text in ("$5 and $10", "$5-$10, US$3 or 4$", "$HOME/$USER and ${A}${B}")
        ),
        *((text, text) for text in ("$5と$10", "costs $5, or in Quebec 7$.", "$$$ and $$ more")),
        ("\\$x\\$ \\[1\\] \\(see below\\) \\(2026\\)", "$x$ [1] (see below) (2026)"),
        ("\\[1\\]", "[1]"),
    ],
)
def test_prices_and_escaped_brackets_stay_text(journal, text, shown):
    body = journal.body(text)
    assert not body.select("math, code") and body.text.strip() == shown


@pytest.mark.parametrize(
    "text", ["$\\nosuch{x}$", "$$\n\\frac{a \\\\ \n$$", "$$" + "x" * 10_001 + "$$"]
)
def test_maths_that_cannot_be_drawn_is_shown_as_typed_with_a_warning(journal, text):
    assert journal.body(f"One.\n\n{text}").code.text.split() == text.split()
    assert [(p.code, p.line) for p in journal.problems()] == [("drawing", 7)]


@pytest.mark.parametrize(
    "text", ["$\\text{Boris} + 1$", "$\\text{Bo}\\text{ris}$", "$B{o}r{i}s^2$"]
)
def test_maths_is_redacted_whether_the_source_or_the_drawing_spells_a_term(journal, text):
    journal.write("redaction/rules.yaml", "terms: [Boris]")
    shown = journal.body(text).text
    assert "█" in shown and "ris" not in shown


@needs_merman
def test_a_diagram_is_a_redacted_image_that_asks_nothing_of_any_server(journal):
    journal.write("redaction/rules.yaml", "terms: [Boris]")
    journal.note("n", CHART.format("Boris"))
    assert journal.build().problems == ()
    image = journal.page("n").select_one(".diagram img")
    svg = journal.files()[image["src"].removeprefix("../")]
    assert image["alt"].startswith("雨, █") and int(image["width"]) > 50
    assert "雨" in "".join(etree.fromstring(svg).itertext())
    assert not any(word in journal.everything() for word in ("Boris", "an aside", "<script"))
    review = journal.page("n", "review")
    assert review.select_one("pre mark.redacted").text == "Boris"
    assert review.select_one(".diagram img")["src"].removeprefix("../") in journal.files("review")


@needs_merman
def test_a_diagram_that_spells_a_term_only_once_drawn_is_masked(journal):
    journal.write("redaction/rules.yaml", "terms: [Boris]")
    journal.body(CHART.format('"#66;oris"'))
    assert "oris" not in journal.everything()


@needs_merman
def test_a_private_entrys_diagram_is_not_a_public_file(journal):
    journal.note("n", CHART.format("Pond"), visibility=None)
    journal.build()
    assert [
        any(name.endswith(".svg") and "diagrams" in name for name in journal.files(site))
        for site in ("public", "review")
    ] == [False, True]


def test_a_diagram_that_cannot_be_drawn_is_shown_as_typed_with_a_warning(journal):
    assert journal.body("```mermaid\ngraph TD\n  A -->\n```").pre.text == "graph TD\n  A -->\n"
    assert [(p.code, p.line) for p in journal.problems()] == [("drawing", 5)]


def test_so_is_any_diagram_where_the_library_is_missing(journal, monkeypatch):
    monkeypatch.setitem(sys.modules, "merman", None)
    journal.note("n", CHART.format("Elsewhere"))
    (problem,) = journal.publish(jobs=1).problems
    assert "`merman`" in problem.message and "Elsewhere" in journal.page("n").pre.text


@pytest.mark.parametrize("label", ['"x <private>Quokka</private>"', '"x %%Quokka%%"'])
def test_a_private_passage_masks_its_diagram(journal, label):
    assert journal.body(CHART.format(label)).pre.text.startswith("█")
    assert "Quokka" not in journal.everything()
    assert [p.code for p in journal.problems()] == ["drawing"]
