"""What the next build is said to change, against what it then does change."""

import pytest

from forklore import pipeline
from forklore.desk.hide import hide
from forklore.gate.public import publish
from forklore.output.changes import changes
from forklore.output.write import Output
from forklore.site.addresses import file_of

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text>{}</text></svg>'


def foreseen(journal):
    """Each list as (kind, address). The site is then built, and has to differ by just as much."""
    before = journal.files()
    options = pipeline.Options(public=False, review=False, search=False)
    with pipeline.opened(journal.root, options) as cache:
        run = pipeline.run(journal.root, cache, options)
        output = Output(journal.root, cache, run.decisions.policy.redactor.rules, dry_run=True)
        with output.render_public(publish(run.admission, cache.folder)) as rendered:
            found = changes(journal.root, rendered)
    assert journal.files() == before and found.exists == bool(before)
    journal.publish()
    after = journal.files()
    differing = {path for path in {*before, *after} if before.get(path) != after.get(path)}
    lists = (found.added, found.changed, found.removed)
    named = {file_of(change.address.partition("#")[0]) for each in lists for change in each}
    assert named <= differing and found.others == len(differing - named)
    assert bool(found) == bool(differing)
    return [[(change.kind, change.address) for change in each] for each in lists]


def log(journal, *texts):
    head = "[2026-03-01 {0:02}:{1:02}:00][s:s][c:r{2}][public]"
    lines = (f"{head.format(*divmod(n, 60), n)} {text}\n" for n, text in enumerate(texts) if text)
    journal.write("content/s.log", "".join(lines))


@pytest.fixture
def journal(journal):
    for day, key in enumerate("ace"):
        journal.note(key, f"Text of {key}.", date=f"2026-03-0{2 * day + 1}", tags=key, author=key)
    return journal


def test_a_first_build_adds_every_entry_and_a_second_does_nothing(journal):
    assert foreseen(journal) == [[("entry", "a/"), ("entry", "c/"), ("entry", "e/")], [], []]
    journal.note("secret", visibility="private")
    assert foreseen(journal) == [[], [], []]


def test_an_entry_does_not_change_with_its_neighbours_or_the_site(journal):
    journal.publish()
    journal.note("b", "See [[a]].", date="2026-03-02")
    journal.note("about", kind="page")
    journal.note("e", visibility="private")
    journal.write("site/site.yaml", "url: https://example.org/journal/\ntitle: Renamed\n")
    assert foreseen(journal) == [[("entry", "about/"), ("entry", "b/")], [], [("entry", "e/")]]


@pytest.mark.parametrize(
    "edit",
    [
        {"body": "Text of *c*."},
        {"body": "Text of c. More."},
        {"title": "New"},
        {"tags": "new"},
        {"model": "new"},
        {"date": "2026-03-04"},
    ],
)
def test_an_entry_changes_with_anything_of_its_own(journal, edit):
    journal.publish()
    was = {"body": "Text of c.", "date": "2026-03-03", "tags": "c", "author": "c"}
    journal.note("c", **(was | edit))
    assert foreseen(journal) == [[], [("entry", "c/")], []]


def test_a_new_term_changes_the_entries_that_hold_it(journal):
    journal.publish()
    hide(journal.root, ["of c"])
    assert foreseen(journal) == [[], [("entry", "c/")], []]


def test_files_are_listed_and_a_static_page_is_no_entry(journal):
    journal.note("a", "![](p.svg)")
    journal.write("content/p.svg", SVG.format("one"))
    journal.write("site/static/旧/index.html", "<p>Old</p>")
    journal.write("site/static/robots.txt", "one")
    journal.publish()
    [picture] = [path for path in journal.files() if path.endswith("p.svg")]
    journal.note("a")
    (journal.root / "site/static/旧/index.html").rename(journal.root / "site/static/new.html")
    journal.write("site/static/robots.txt", "two")
    assert foreseen(journal) == [
        [("file", "new.html")],
        [("entry", "a/"), ("file", "robots.txt")],
        [("file", picture), ("file", "旧/index.html")],
    ]


def test_a_record_that_only_moves_to_another_page_has_not_changed(journal):
    texts = [f"Record {n}." for n in range(260)]
    log(journal, *texts)
    journal.publish()
    assert "sessions/s/page/2/index.html" in journal.files()
    log(journal, "", "Edited.", *texts[2:], "New.")
    anchors = [[address.partition("#")[2] for _, address in each] for each in foreseen(journal)]
    assert anchors == [["r260"], ["r1"], ["r0"]]


@pytest.mark.parametrize("damage", [b"", b"\xff\0<", b"<!-- -->"])
def test_a_damaged_page_counts_as_changed(journal, damage):
    journal.publish()
    journal.write("out/public/c/index.html", damage)
    assert foreseen(journal) == [[], [("entry", "c/")], []]


def test_in_a_theme_of_its_own_any_change_to_its_page_is_the_entrys(journal):
    journal.write("site/site.yaml", "url: https://example.org/journal/\ntheme: bare\n")
    journal.write("themes/bare/templates/entry.html", "<title>{{ entry.title }}</title>{{ body }}")
    journal.publish()
    journal.note("a", "[Text of a.](https://example.org/)", date="2026-03-01")
    journal.note("e", visibility="private")
    assert foreseen(journal) == [[], [("entry", "a/")], [("entry", "e/")]]
