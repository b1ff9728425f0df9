import io

import pytest
from PIL import Image

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script><text>{}</text></svg>'


def photo():
    exif = Image.Exif()
    exif[0x013B] = "THE PHOTOGRAPHER"
    stream = io.BytesIO()
    Image.new("RGB", (4, 2)).save(stream, "JPEG", exif=exif)
    return stream.getvalue()


def attached(journal, site="public"):
    return {name: data for name, data in journal.files(site).items() if name.startswith("files/")}


def test_only_files_that_public_text_refers_to_are_published_and_cleaned(journal):
    for name in ("shown", "in-passage", "in-private", "unused"):
        journal.write(f"content/notes/{name}.jpg", photo())
    journal.note("notes/a", "![A](shown.jpg) %%![B](in-passage.jpg)%%")
    journal.note("notes/b", "![[in-private.jpg]]", visibility="private")
    result = journal.build()
    assert list(attached(journal)) == ["files/notes/shown.jpg"]
    assert b"PHOTOGRAPHER" not in attached(journal)["files/notes/shown.jpg"]
    assert journal.page("notes/a").img["src"] == "../../files/notes/shown.jpg"
    assert len(attached(journal, "review")) == 3
    assert [(p.code, p.file) for p in result.problems] == [
        ("unused-file", "content/notes/unused.jpg")
    ]


def test_file_names_are_redacted(journal):
    journal.write("redaction/rules.yaml", "terms: [Boris]")
    journal.write("content/boris/Boris_1.jpg", photo())
    assert journal.body("![](boris/Boris_1.jpg)").img["src"] == "../files/redacted/redacted_1.jpg"


def test_a_file_that_holds_a_term_is_withheld_with_an_error(journal):
    journal.write("redaction/rules.yaml", "terms: [Boris]")
    journal.write("content/bad.svg", SVG.format("Boris"))
    journal.write("content/good.svg", SVG.format("Tides"))
    journal.note("n", "![](bad.svg) ![](good.svg)")
    [problem] = journal.build().problems
    assert (problem.severity, problem.file) == ("error", "content/bad.svg")
    assert journal.build(keep_going=True).ok
    assert list(attached(journal)) == ["files/good.svg"] and "alert" not in journal.everything()


def test_other_types_need_a_setting(journal):
    journal.write("content/data.csv", "a,b\n")
    journal.note("n", "[data](data.csv)")
    assert "attachment-type" in {problem.code for problem in journal.publish().problems}
    assert not attached(journal)
    journal.write("site/site.yaml", "attachments: [csv]")
    journal.publish()
    assert attached(journal) == {"files/data.csv": b"a,b\n"}


@pytest.mark.parametrize(
    ("data", "published"),
    [(b"a\r\nb", b"a\nb"), (b"\x02\r\n\x03", b"\x02\r\n\x03"), (b"a\0\r\n!", b"a\0\r\n!")],
)
def test_line_ends_are_evened_out_in_text_files_only(journal, data, published):
    journal.write("site/site.yaml", "attachments: [dat]")
    journal.note("n", "[data](a.dat)")
    (journal.root / "content/a.dat").write_bytes(data)
    journal.publish()
    assert attached(journal) == {"files/a.dat": published}


@pytest.mark.parametrize(
    "target",
    [
        "private.md",
        "log.txt",
        "marked.txt",
        "chat.json",
        "../redaction/words.txt",
        "/../redaction/words.txt",
        "%2e%2e/redaction/words.txt",
        "linked.txt",
        "folder/words.txt",
        ".hidden.txt",
        "renamed.png",
        "passage.txt",
    ],
)
def test_no_target_reaches_a_source_the_rules_or_anything_outside(journal, target):
    journal.write("site/site.yaml", "attachments: [txt, json]")
    words = journal.write("redaction/words.txt", "# SECRET\n")
    journal.note("private", "SECRET", visibility="private")
    journal.write("content/log.txt", "[2026-03-01 10:00:00] SECRET\n")
    journal.write("content/marked.txt", "---\nvisibility: private\n---\nSECRET")
    journal.write("content/chat.json", '{"uuid": "u", "name": "SECRET", "chat_messages": []}')
    journal.write("content/.hidden.txt", "SECRET")
    journal.write("content/passage.txt", "a <private>SECRET</private>")
    journal.write("content/renamed.png", "SECRET")
    (journal.root / "content/linked.txt").symlink_to(words)
    (journal.root / "content/folder").symlink_to(words.parent)
    (journal.root / "site/static").mkdir()
    (journal.root / "site/static/linked.txt").symlink_to(words)
    journal.note("n", f"[a]({target}) ![b]({target}) ![[{target}]]")
    journal.publish(keep_going=True)
    assert not attached(journal) and "SECRET" not in journal.everything()


def test_a_file_that_is_withheld_gets_one_message(journal):
    journal.write("content/a.png", b"no picture")
    journal.note("n", "![](a.png) ![](gone.png)")
    problems = journal.publish(keep_going=True).problems
    assert [(p.file, p.code) for p in problems] == [
        ("content/a.png", "attachment"),
        ("content/n.md", "link"),
    ]
    assert "gone.png" in problems[1].message
