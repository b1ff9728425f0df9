"""Markdown as Obsidian, Zenn, Logseq, Jekyll and Hugo have it written."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.markup.parser import parse
from forklore.markup.render import render
from forklore.markup.slices import part_of
from forklore.markup.template_tags import expanded


def html(text, **how):
    prose = render(parse(text, **how)[0], titled=False)
    return prose.html.text.replace("\x02", "").replace("\x03", "").replace("\n", "")


def soup(text, **how):
    return BeautifulSoup(html(text, **how), "lxml")


@pytest.mark.parametrize(
    ("text", "tag", "tone", "title", "opened"),
    [
        ("> [!NOTE]\n> Body.", "div", "note", "note", False),
        ("> [!NOTE] A *title*\n> Body.", "div", "note", "A title", False),
        ("> [!tip]- Spoiler\n> Body.", "details", "tip", "Spoiler", False),
        ("> [!danger]+\n>\n> Body.", "details", "caution", "Danger", True),
        ("> [!recipe]\n> Body.", "div", "note", "Recipe", False),
        (":::message\nBody.\n:::", "div", "note", "note", False),
        (":::message alert\nBody.\n:::", "div", "warning", "warning", False),
        (":::details 答え\nBody.\n:::", "details", "note", "答え", False),
    ],
)
def test_a_callout_has_its_colour_title_and_fold(text, tag, tone, title, opened):
    box = soup(text).select_one(f"{tag}.markdown-alert-{tone}")
    assert box.select_one(".markdown-alert-title").extract().text == title
    assert box.text == "Body." and box.has_attr("open") == opened


def test_callouts_nest_and_a_folded_one_stays_out_of_the_lead():
    text = "Seen.\n\n> [!faq]- Who?\n> The heron.\n> > [!bug] Inner\n> > Deep.\n\n> Plain."
    page = soup(text)
    assert page.select_one("details > .markdown-alert-caution").text == "InnerDeep."
    assert page.select_one("body > blockquote").text == "Plain."
    assert render(parse(text)[0]).lead == "Seen. Plain."


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A ==bright **new**== day", "A <mark>bright <strong>new</strong></mark> day"),
        ("これは==大事==です", "これは<mark>大事</mark>です"),
        ("a==b and c==d, x == y == z", "a==b and c==d, x == y == z"),
        ("a ==> b <== c", "a ==&gt; b &lt;== c"),
        ("池の\n水が**増え\nた**。\nand\nso", "池の水が<strong>増えた</strong>。andso"),
        ("See www.a.org/b.", 'See <a href="https://www.a.org/b" rel="noreferrer">www.a.org/b</a>.'),
        ("草www.そうか", "草www.そうか"),
        ("Up to ^18 or ^C", "Up to ^18 or ^C"),
        ("Use <div> and </div> here", "Use &lt;div&gt; and &lt;/div&gt; here"),
        ('<span style="color:red">Red</span>', "Red"),
        ("About\n~ 5 km", "About~ 5 km"),
    ],
)  # fmt: skip
def test_inline_markup(text, shown):
    assert html(text) == f"<p>{shown}</p>"


def test_a_break_stays_between_latin_or_korean_words():
    assert render(parse("one\ntwo 池\nof 한국\n말")[0]).lead == "one two 池 of 한국 말"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Tide\n: The sea's rise.", "<dl><dt>Tide</dt><dd>The sea's rise.</dd></dl>"),
        ("Tide\n\n: Rise.", "<dl><dt>Tide</dt><dd>Rise.</dd></dl>"),
        ("High. ^hi6", '<p id="b.hi6">High.</p>'),
        ("- One ^a1b\n- Two", '<ul><li id="b.a1b">One</li><li>Two</li></ul>'),
        ("> Said.\n\n^q-1", '<blockquote id="b.q-1"><p>Said.</p></blockquote>'),
        ("- Walked\n  id:: 6500aaaa-0000\n  collapsed:: true", "<ul><li>Walked</li></ul>"),
        ("- Book\n  rating:: 5", "<ul><li>Bookrating:: 5</li></ul>"),
        ('<p align="center" onclick="x()">Hi</p>', '<div class="p center">Hi</div>'),
        ("<center>\n\n**Hi**\n\n</center>", '<div class="center"><p><strong>Hi</strong></p></div>'),
        ("<ul>\n    <li>One</li>\n</ul>", "<ul><li>One</li></ul>"),
        ("<div hidden>No</div>", "<p>&lt;div hidden&gt;No&lt;/div&gt;</p>"),
        ("<li>Stray</li>", "<p>&lt;li&gt;Stray&lt;/li&gt;</p>"),
    ],
)
def test_blocks(text, shown):
    assert html(text) == shown


def test_a_fence_names_its_file():
    for info in ("python:pond.py", 'python title="pond.py"'):
        figure = soup(f"```{info}\nprint(1)\n```").figure
        assert figure.figcaption.text == "pond.py" and figure.select_one(".f").text == "print"


def test_html_in_a_record_stays_text():
    assert (
        html("<div>Hi</div> ^abc #tag", record=True) == "<p>&lt;div&gt;Hi&lt;/div&gt; ^abc #tag</p>"
    )


@pytest.mark.parametrize("text", ["<script>x()</script>", "<div>\nNever closed", "Hi\n<form>"])
def test_a_block_that_stays_text_is_reported(text):
    assert [remark.code for remark in parse(text)[1]] == ["html"]


@pytest.mark.parametrize(
    ("dialect", "text", "tags"),
    [
        ("", "A morning. #garden/moss #庭", ("garden/moss", "庭")),
        ("", "Ask in #general today, see #12 or #fff", ()),
        ("obsidian", "A #garden walk, `#code`, a#b, [#link](x), #1a2b3c", ("garden",)),
        ("jekyll", "Tweeted #garden", ()),
    ],
)
def test_tags_in_the_text(dialect, text, tags):
    assert render(parse(text, dialect=dialect)[0]).tags == tags


@pytest.mark.parametrize(
    ("dialect", "text", "meant"),
    [
        ("jekyll", "[a]({{ site.baseurl }}{% post_url 2026-01-02-a %})", "[a](entry:2026-01-02-a)"),
        ("", "[a]({% post_url 2026-01-02-a %}#x)", "[a](entry:2026-01-02-a#x)"),
        ("jekyll", "![]({{ site.url }}{{ site.baseurl }}/assets/a.png)", "![](/assets/a.png)"),
        ("jekyll", "[a]({{ '/b c/' | relative_url }})", "[a](/b%20c/)"),
        ("jekyll", "[a]({% link _notes/a.md %})", "[a](/_notes/a.md)"),
        ("jekyll", "{% raw %}`{{ x }}` {% y %}{% endraw %}", "`{{ x }}` {% y %}"),
        ("jekyll", "{% highlight c %}\n{{ x }}\n{% endhighlight %}", "````c\n{{ x }}\n````"),
        ("jekyll", '* TOC\n{:toc}\n[a](b){:target="_blank"}', "\n\n[a](b)"),
        ("jekyll", "`{% post_url a %}`", "`{% post_url a %}`"),
        ("hugo", '[a]({{< relref "my post.md#x" >}})', "[a](entry:my%20post.md#x)"),
        ("hugo", "`{{</* note */>}}`", "`{{< note >}}`"),
        (
            "hugo",
            '{{< figure src="a.png"\n caption="A <b>" >}}',
            '<figure><img src="a.png" alt=""><figcaption>A &lt;b&gt;</figcaption></figure>\n',
        ),
        ("", "{{ x }} and {: .y}", "{{ x }} and {: .y}"),
    ],
)
def test_known_template_tags_become_markdown(dialect, text, meant):
    assert expanded(text, dialect) == (meant, [])


@pytest.mark.parametrize(
    ("dialect", "tag", "name"),
    [
        ("jekyll", "{% include note.html %}", "include"),
        ("jekyll", "{{ page.title }}", "page.title"),
        ("hugo", "{{< youtube abc >}}", "youtube"),
        ("", "{{ site.baseurl }}", "{{ site.baseurl }}"),
        ("obsidian", "<% tp.date.now() %>", "<% tp.date.now() %>"),
    ],
)
def test_any_other_stays_as_typed_and_is_reported_once(dialect, tag, name):
    text = f"One.\n\n{tag} and {tag}"
    same, (remark,) = expanded(text, dialect)
    assert same == text and (remark.line, remark.code) == (2, "template-tag")
    assert ("`dialect: jekyll`" in remark.remedy) == (dialect == "")
    assert f"`{name}`" in remark.cause


@pytest.mark.parametrize(
    "text",
    [
        "{% comment %}\nSECRET\n{% endcomment %}",
        "a {%- comment -%}SECRET{%- endcomment -%}",
        "{{% comment %}}SECRET{{% /comment %}}",
        "{::comment}\nSECRET\n{:/comment}",
        "{% if false %}SECRET{% endif %}",
        "{{< secret >}}SECRET{{< /secret >}}",
        "Term\n:      %%SECRET%%",
        "$a %%SECRET%% b$",
        "<div hidden>SECRET</div>",
        "- SECRET\n  private:: true",
    ],
)
def test_what_the_old_tool_hid_is_not_published(journal, text):
    journal.write("site/site.yaml", "dialect: jekyll")
    journal.note("n", f"Hello.\n\n{text}")
    journal.build(keep_going=True)
    assert "SECRET" not in journal.everything() and "SECRET" in journal.everything("review")


@pytest.mark.parametrize(
    "text",
    [
        "山田\n太郎さん",
        "```text:山田太郎.txt\nx\n```",
        "> [!山田太郎]\n> x",
        "Met. #山田太郎",
        "x ^boris-1\n\n## Heading {#boris}\n\n<a id='Boris'></a>",
        "<table><tr><td>password</td><td>hunter2hunter2</td></tr></table>",
        "Bo==ris== and Bo<span>ris</span>",
    ],
)
def test_new_markup_hides_no_term_from_the_rules(journal, text):
    journal.write("redaction/rules.yaml", "terms: [Boris, 太郎]\npatterns: ['山田太郎']")
    journal.body(text)
    assert not any(word in journal.everything().lower() for word in ("山田", "boris", "hunter2"))


@pytest.mark.parametrize(
    ("key", "body", "front", "title"),
    [
        ("Moss survey", "We walked.\n\n## Method", {"date": "2026-03-09"}, "Moss survey"),
        ("moss", "We walked.\n\n## Method", {}, "moss"),
        ("苔の調査", "歩いた。", {}, "苔の調査"),
        ("2026-03-09-moss", "We walked.\n\n## Method", {}, "2026-03-09"),
        ("Moss survey", "## Method\nQuadrats.", {}, "Method"),
        ("Moss survey", "We walked.\n\n# Moss", {}, "Moss"),
        ("Client name", "We walked.\n\n## Method", {"slug": "walk"}, "We walked."),
    ],
)
def test_the_title_of_a_note_that_gives_none(journal, key, body, front, title):
    journal.note(key, body, **front)
    assert journal.listed()[key]["title"] == title


def test_a_summary_shows_no_markdown_marks(journal):
    journal.note("b", "> [!tip] Hint\n> ==See== [[a]] and [[gone]]. ^b-1\n\nDone. #tag", title="B")
    journal.note("a", summary="'A **bold** `<b>` [link](x) & ==more=='", title="The A")
    journal.publish()
    said = [journal.page(key).find("meta", {"name": "description"})["content"] for key in "ab"]
    assert said == ["A bold <b> link & more", "See The A and […]. Done."]


PIECES = st.sampled_from(
    [
        *("\n", "\n\n", " ", "word", "池", "> ", "- ", "## H", "[!tip]- "),
        *(":::details", ":::", ": ", "^[", "]"),
        *("==", "**", "$", "$$", "\\[", "\\]", " ^id1", " #tag", "`", "```", "<div>", "</div>"),
        *("<p>", "</p>", "<table><tr><td>", "</td></tr></table>", "<video src=a>", "</video>"),
        *("[[a]]", "![[a|1]]", "[^1]", "\n[^1]: n", " {#h}", "id:: 1", "<a id=x></a>", "    "),
    ]
)  # fmt: skip


@settings(max_examples=1500)
@given(st.lists(PIECES, max_size=14).map("".join))
def test_whatever_is_mixed_each_block_closes_and_so_does_each_quoted_part(text):
    whole = render(parse(text, dialect="obsidian")[0], titled=False).html.text
    parts = [part_of(whole, id_) for id_ in ("h", "b.id1") if f' id="\x02{id_}"' in whole]
    for each in (whole, *parts):
        for tag in ("div", "details", "blockquote", "li", "dl", "table", "p"):
            opened = each.count(f"<{tag}>") + each.count(f"<{tag} ")
            assert opened == each.count(f"</{tag}>"), each
