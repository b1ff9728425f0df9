from hashlib import sha256

import pytest

from forklore.audit.excuses import FILE, excuse_for

TEXT = b"Thanks to\nBoris.\n"


@pytest.fixture
def static(journal):
    journal.write("redaction/rules.yaml", "terms: [Boris]")
    journal.note("a")
    return journal.write("site/static/thanks.txt", TEXT)


def refusals(journal):
    return [p.message for p in journal.build(review=False).problems if p.code == "audit"]


def test_an_excuse_holds_for_those_bytes_until_it_is_undone(journal, static):
    [said] = refusals(journal)
    assert said.endswith("run `forklore excuse site/static/thanks.txt`.") and "changed" not in said
    assert journal.run("excuse", "site/static/thanks.txt").exit_code == 0
    line = f"{sha256(TEXT).hexdigest()}  site/static/thanks.txt"
    assert (journal.root / FILE).read_text().splitlines()[2:] == [line]
    assert not (journal.root / "site/.gitattributes").exists()
    journal.publish()
    assert journal.files()["thanks.txt"] == TEXT
    assert journal.run("excuse", static).stdout == "Already excused site/static/thanks.txt\n"

    static.write_bytes(TEXT + b"And more.\n")
    [said] = refusals(journal)
    assert "has changed since it was excused" in said
    assert journal.files()["thanks.txt"] == TEXT
    journal.run("excuse", "thanks.txt")
    assert not refusals(journal)
    assert "excuse thanks.txt" in journal.run("undo").stdout
    assert len(refusals(journal)) == 1
    journal.run("undo")
    assert not (journal.root / FILE).exists()


def test_line_ends_that_git_changed_end_no_excuse_of_a_text(journal, static):
    journal.run("excuse", static)
    for path in (static, journal.root / FILE):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert not refusals(journal)
    assert excuse_for("a.bin", b"\0\1\r\n") != excuse_for("a.bin", b"\0\1\n")


def test_an_excuse_covers_neither_the_name_nor_a_copy(journal, static):
    journal.run("excuse", static, journal.write("site/static/boris.txt", TEXT))
    journal.write("site/static/copy.txt", TEXT)
    found = [(p.file, p.message[:8]) for p in journal.problems("audit")]
    assert sorted(said for _, said in found) == ["It holds", "Its name"]
    assert ("site/static/copy.txt", "It holds") in found


@pytest.mark.parametrize(
    "target",
    ["content/a.md", "site/static", "site/static/../site.yaml", "site/static/link", "gone", ""],
)
def test_only_a_file_in_site_static_can_be_excused(journal, static, target):
    (static.parent / "link").symlink_to(journal.root / "content/a.md")
    done = journal.run("excuse", static, target)
    assert done.exit_code == 1 and "nothing was excused" in done.stderr
    assert not (journal.root / FILE).exists()


@pytest.mark.parametrize("line", ["<<<<<<< HEAD", f"{'0' * 64}  themes/t/static/a.css"])
def test_any_other_line_stops_the_build(journal, line):
    journal.write(FILE, f"# Excused\n{line}\n")
    result = journal.build(keep_going=True)
    assert [(p.file, p.line, p.code) for p in result.problems] == [(FILE, 2, "excuse")]
    assert not result.ok
