from html import unescape

from lxml import etree

WORDS = "<img src=x onerror=f()> & <b>"
ATOM = {"": "http://www.w3.org/2005/Atom"}


def test_a_feed_reader_shows_every_field_as_the_text_that_was_written(journal):
    quoted = f"'{WORDS}'"
    journal.write("site/site.yaml", f"title: {quoted}\ndescription: {quoted}")
    journal.note("n", title=quoted, summary=quoted, date="2026-03-09")
    journal.publish()
    rss, atom = (etree.fromstring(journal.files()[name]) for name in ("rss.xml", "feed.xml"))
    as_html = [each.text for each in rss.iter("description")]
    as_html.append(atom.findtext("entry/summary[@type='html']", namespaces=ATOM))
    assert [unescape(html) for html in as_html if "<" not in html] == [WORDS] * 3
    as_text = [each.text for each in (*rss.iter("title"), *atom.iter("{*}title", "{*}subtitle"))]
    assert as_text == [WORDS] * 5
