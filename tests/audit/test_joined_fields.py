"""A theme may set fields side by side, and so spell a term that nobody wrote."""

import pytest

RULES = "terms: [Hanako Yamada, 山田花子]"


@pytest.mark.parametrize("glue", [", ", " ", " / ", "、"])
def test_tags_that_a_theme_joins_into_a_loose_spelling_do_not_stop_the_build(journal, glue):
    journal.write("redaction/rules.yaml", RULES)
    template = f'<p>{{{{ entry.tags|join("{glue}", "title") }}}}</p>'
    journal.write("themes/mine/templates/entry.html", template)
    journal.write("site/site.yaml", "url: https://example.org/\ntheme: mine\n")
    journal.note("n", tags="[Yamada, Hanako, 花子, 山田]")
    journal.publish()
    assert f"Yamada{glue}Hanako" in journal.page("n").text


def test_links_whose_titles_make_a_loose_spelling_do_not_stop_the_build(journal):
    journal.write("redaction/rules.yaml", RULES)
    journal.note("a", title="Yamada")
    journal.note("b", title="Hanako")
    journal.note("n", "See [[a]], [[b]].", date="2026-01-01")
    journal.publish(search=True)


def test_an_address_that_makes_a_loose_spelling_does_not_stop_the_build(journal):
    journal.write("redaction/rules.yaml", "terms: [Context Tags]")
    journal.note("n", tags="[context]")
    journal.publish()


@pytest.mark.parametrize("written", ["Yamada, Hanako", "山田(やまだ)花子"])
def test_a_loose_spelling_written_in_a_theme_stops_the_build(journal, written):
    journal.write("redaction/rules.yaml", RULES)
    journal.write("themes/mine/templates/entry.html", f"<p>{written}</p>")
    journal.write("site/site.yaml", "url: https://example.org/\ntheme: mine\n")
    journal.note("n")
    assert [problem.code for problem in journal.build().problems] == ["audit"]
