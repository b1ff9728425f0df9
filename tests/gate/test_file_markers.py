from html import escape
from io import BytesIO

import pytest
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject


def pdf(text):
    """A form feed starts a page."""

    def names(**values):
        pairs = ((k, NameObject(v) if isinstance(v, str) else v) for k, v in values.items())
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in pairs})

    writer, out = PdfWriter(), BytesIO()
    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for words in text.split("\f"):
        lines = (f"<{line.encode().hex()}> Tj 0 -20 Td" for line in words.split("\n"))
        commands = StreamObject()
        commands.set_data(f"BT /F 12 Tf 50 700 Td {' '.join(lines)} ET".encode())
        page = writer.add_blank_page(612, 792)
        page.update(names(Resources=names(Font=names(F=font))))
        page.replace_contents(commands)
    writer.write(out)
    return out.getvalue()


def drawing(markup):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{markup}</svg>'


def labels(text):
    return drawing("".join(f"<text>{escape(line)}</text>" for line in text.splitlines()))


def spans(text):
    lines = "".join(f'<tspan dy="1em">{escape(line)}</tspan>' for line in text.splitlines())
    return drawing(f"<text>{lines}</text>")


DRAWN = pytest.mark.parametrize(
    ("name", "make"), [("a.pdf", pdf), ("a.svg", labels), ("a.svg", spans)]
)


def outcome(journal, name, data, *, approved=False):
    """Whether the file is public, and what is said of it."""
    journal.write("site/site.yaml", "attachments: [txt, csv, py]")
    journal.write(f"content/{name}", data)
    journal.note("n", f"[a]({name})")
    if approved:
        assert journal.run("approve", "n").exit_code == 0
    problems = journal.publish(keep_going=True).problems
    assert "SECRET" not in str(problems)
    said = [(p.severity, p.code) for p in problems if p.file == f"content/{name}"]
    return f"files/{name}" in journal.files(), said


PUBLISHED = (True, [])
HELD = (False, [("warning", "doubt")])
REFUSED = (False, [("error", "attachment")])


@DRAWN
@pytest.mark.parametrize(
    "text",
    [
        "open <private>SECRET</private>",
        "a %%SECRET%%",
        "a %% my SECRET note %% b",
        "%%the SECRET is 1234%%",
        "Fine. <!-- SECRET --> Fine.",
        "::: private\nSECRET\n:::",
        "<thinking>\nSECRET\f2\n</thinking>",
        "<pri\nvate>SECRET</pri\fvate>",
        "\n".join("%%SECRET%%"),
        "`quoted' <private>SECRET</private> `again'",
    ],
)
def test_a_drawn_passage_withholds_its_file_even_if_approved(journal, name, make, text):
    assert outcome(journal, name, make(text), approved=True) == REFUSED


@DRAWN
@pytest.mark.parametrize(
    "text",
    ["so <private> SECRET", "SECRET</private>", "a %%SECRET", "<!-- SECRET", "<priv\nate>SECRET"],
)
def test_an_unclosed_marker_holds_its_file(journal, name, make, text):
    assert outcome(journal, name, make(text)) == HELD


@pytest.mark.parametrize(
    "markup",
    [
        "<private><text>SECRET</text></private>",
        "<text>a <private>SECRET</private></text>",
        "%% <text>SECRET</text> %%",
        "<text>&lt;pri<tspan>vate&gt;SECRET&lt;/private</tspan>&gt;</text>",
        '<g id="text_1"><!-- %%SECRET%% --><path d="M0 0"/></g>',
    ],
)
def test_a_passage_in_the_markup_of_an_svg_withholds_it(journal, markup):
    assert outcome(journal, "a.svg", drawing(markup)) == REFUSED
    assert "private passage" in str(journal.problems("attachment"))


@DRAWN
@pytest.mark.parametrize(
    "text", ["[PRIVATE] My pay", "One\nCONFIDENTIAL: my pay", "Pay (internal)"]
)
def test_a_word_used_as_a_marker_holds_its_file_until_approved(journal, name, make, text):
    assert outcome(journal, name, make(text)) == HELD
    assert outcome(journal, name, make(text), approved=True) == PUBLISHED


@pytest.mark.parametrize(
    "markup",
    [
        "<text>【非公開】給料</text>",
        '<g class="private"><text>My pay</text></g>',
        "<!-- do not publish --><text>My pay</text>",
    ],
)
def test_a_label_in_an_svg_holds_it(journal, markup):
    assert outcome(journal, "a.svg", drawing(markup)) == HELD


def test_what_cleaning_takes_out_of_an_svg_is_no_reason_to_withhold_it(journal):
    markup = "<!-- Made by hand --><desc>%%SECRET%%</desc><text>Tides</text>"
    assert outcome(journal, "a.svg", drawing(markup)) == PUBLISHED
    assert "SECRET" not in journal.everything()


@DRAWN
@pytest.mark.parametrize(
    "text",
    [
        "read --> decide --> write\nA <-- B",
        'printf("%d%% of %d%%", a, b);',
        "odd <- n %% 2\neven <- count %% size",
        "${file%%.*} and ${path%%/*}",
        "%%time\nrun()\n%%bash\nls",
        "%d a number\n%% a percent sign",
        "50%\n% of all\n20%\n% of some",
        '<ul class="menu">\n<!-- one item a page -->\n</ul>',
        "Write `<private>` to start one.",
        "I made the repository private.",
        "Use it as appro-\npriate.",
    ],
)
def test_signs_in_code_and_words_in_prose_withhold_nothing(journal, name, make, text):
    assert outcome(journal, name, make(text)) == PUBLISHED


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "a --> b, 100%% sure\n\n```\n<!-- shown -->\n```\n", PUBLISHED),
        ("a.txt", "Notes.\n<private>\nSECRET", HELD),
        ("a.txt", "<p>x</p>\n<!-- SECRET -->", HELD),
        ("a.txt", "CONFIDENTIAL: my pay", HELD),
        ("a.csv", "id,state\n1,[private]\ninternal\n", PUBLISHED),
        ("a.py", "# Internal: do not share\nprivate = 1", PUBLISHED),
        ("a.csv", "a,<!-- SECRET -->,<b>c</b>", REFUSED),
        ("a.csv", "a,b\n<private>SECRET,c\n", HELD),
        ("a.py", "# %% Load\nsplit('<think>')", PUBLISHED),
        ("a.py", "print('%d%%' % a, '%d%%' % b)", HELD),
    ],
)
def test_a_text_file_is_read_as_a_document_or_as_data(journal, name, text, expected):
    assert outcome(journal, name, text) == expected


def test_an_approval_settles_a_doubt_for_those_bytes_alone(journal):
    assert outcome(journal, "a.pdf", pdf("Use <private> here"), approved=True) == PUBLISHED
    assert outcome(journal, "a.pdf", pdf("Use <private> SECRET")) == HELD


def test_an_author_cannot_settle_a_doubt_by_quoting_an_approval(journal):
    outcome(journal, "a.svg", labels("<private> SECRET"), approved=True)
    approvals = journal.root / "site/approvals.yaml"
    [line] = [each.strip() for each in approvals.read_text().split("\n") if "attachment:" in each]
    approvals.unlink()
    journal.note("other", f"Text.\n{line}")
    journal.run("approve", "other")
    assert outcome(journal, "a.svg", labels("<private> SECRET")) == HELD


def test_a_message_names_the_page_or_the_line(journal):
    outcome(journal, "a.pdf", pdf("One\fTwo\nmore\f%%SECRET%%"))
    assert "page 3" in journal.problems("attachment")[0].message
    outcome(journal, "a.txt", "One\nTwo\n%%SECRET%%")
    assert journal.problems("attachment")[0].line == 3


@pytest.mark.parametrize(
    "text",
    [
        "I met Chizuru\fToda today",
        "I met Chizuru\n1\fToda today\n2",
        "Tides\nI met Chizuru\nDraft of May\nPage 1 of 2\fTides\nChapter 1\nToda today",
        "I met Chi-\n- 1 -\fA header\nzuru Toda today",
        "I met Chizuru\n1\f\fToda today",
        "I met Chizu-\nru Toda today",
    ],
)
def test_a_term_across_a_page_break_withholds_a_pdf(journal, text):
    journal.write("redaction/rules.yaml", "terms: [Chizuru Toda]")
    assert outcome(journal, "a.pdf", pdf(text), approved=True) == REFUSED


@pytest.mark.parametrize(
    "text",
    [
        "I met Chizuru at noon\n1\fToda is a town",
        "One\nWe saw Ken\nBridge\n1\fIt was long.",
        "So I\n1\fto the end",
    ],
)
def test_trying_the_lines_at_a_page_break_invents_no_term(journal, text):
    journal.write("redaction/rules.yaml", "terms: [Chizuru Toda, Ken, Ito]\nallow: [Ken Bridge]")
    assert outcome(journal, "a.pdf", pdf(text)) == PUBLISHED


def test_the_audit_finds_a_term_across_a_page_break_in_a_static_pdf(journal):
    journal.write("redaction/rules.yaml", "terms: [Chizuru Toda]")
    journal.write("site/static/a.pdf", pdf("I met Chizuru\fToda today"))
    assert journal.problems("audit")
