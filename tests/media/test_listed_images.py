import struct
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

PICTURE = Image.linear_gradient("L").resize((33, 17)).convert("RGB")
XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/">SECRET</x:xmpmeta>'


def saved(form, **options):
    out = BytesIO()
    PICTURE.save(out, form, **options)
    return out.getvalue()


def gps():
    exif = Image.Exif()
    exif[0x013B] = "SECRET"
    exif[0x8825] = {1: "N", 2: (35.0, 39.0, 29.0)}
    return exif.tobytes()


def box(name, body):
    return (len(body) + 8).to_bytes(4) + name + body


def jxl(*boxes):
    head = box(b"JXL ", b"\r\n\x87\n") + box(b"ftyp", b"jxl \0\0\0\0jxl ")
    return head + b"".join(boxes) + box(b"jxlc", b"\xff\x0apixels")


def icon_with_a_comment():
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("Author", "SECRET")
    png = saved("PNG", pnginfo=chunks)
    return struct.pack("<3H4B2H2I", 0, 1, 1, 33, 17, 0, 0, 1, 32, len(png), 22) + png


def attach(journal, files, **front):
    types = sorted({name.rpartition(".")[2] for name in files})
    journal.write("site/site.yaml", f"attachments: [{', '.join(types)}]")
    for name, data in files.items():
        journal.write(f"content/{name}", data)
    journal.note("n", " ".join(f"[a]({name})" for name in files), **front)
    result = journal.build(keep_going=True)
    return [problem for problem in result.problems if problem.file != "content/n.md"]


def named(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.avif", saved("AVIF")),
        ("a.avif", saved("AVIF", save_all=True, append_images=[PICTURE.rotate(9)])),
        ("a.heic", saved("AVIF").replace(b"avif", b"heic")),
        ("a.jfif", saved("JPEG")),
        ("a.tif", saved("TIFF")),
        ("a.tif", saved("TIFF", big_tiff=True)),
        ("a.tiff", saved("TIFF", compression="tiff_lzw", save_all=True, append_images=[PICTURE])),
        ("a.bmp", saved("BMP")),
        ("a.ico", saved("ICO")),
        ("a.ico", saved("ICO", bitmap_format="bmp")),
        ("a.ico", saved("PNG")),
        ("a.jxl", jxl()),
        ("a.jxl", b"\xff\x0apixels\r\n"),
    ],
    ids=named,
)
def test_a_listed_image_with_no_metadata_is_published_as_it_is(journal, name, data):
    assert attach(journal, {name: data}) == []
    assert journal.files()[f"files/{name}"] == data


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jfif", saved("JPEG", exif=gps(), comment="SECRET")),
        ("a.dat", saved("JPEG", exif=gps())),
        ("a.bin", saved("WEBP", xmp=XMP)),
        ("a.ico", icon_with_a_comment()),
        ("a.jxl", jxl(box(b"Exif", gps()), box(b"xml ", XMP), box(b"brob", b"SECRET"))),
    ],
    ids=named,
)
def test_a_listed_image_is_cleaned_by_what_its_bytes_are(journal, name, data):
    assert attach(journal, {name: data}) == []
    published = journal.files()[f"files/{name}"]
    assert b"SECRET" not in published
    assert published == jxl() or Image.open(BytesIO(published)).convert("RGB").size == PICTURE.size


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.avif", saved("AVIF", exif=gps())),
        ("a.avif", saved("AVIF", xmp=b"SECRET")),
        ("a.avif", saved("AVIF", exif=gps(), save_all=True, append_images=[PICTURE])),
        ("a.avif", saved("AVIF") + box(b"uuid", b"SECRET")),
        ("a.avif", saved("AVIF") + box(b"mdat", b"SECRET")),
        ("a.dat", saved("AVIF", exif=gps())),
        ("a.tif", saved("TIFF", exif=gps())),
        ("a.tif", saved("TIFF", description="SECRET", big_tiff=True)),
        ("a.tif", saved("TIFF") + b"SECRET, left behind"),
        ("a.nef", saved("TIFF", tiffinfo={271: "SECRET"})),
        ("a.raf", b"FUJIFILMCCD-RAW 0201\0SECRET"),
        ("a.cr3", box(b"ftyp", b"crx \0\0\0\1crx isom") + box(b"moov", b"SECRET")),
        ("a.bmp", saved("BMP") + XMP),
        ("a.jp2", saved("JPEG2000", comment="SECRET")),
        ("a.ppm", saved("PPM").replace(b"\n", b"\n# SECRET\n", 1)),
    ],
    ids=named,
)
def test_an_image_that_is_not_cleaned_is_withheld_while_it_holds_metadata(journal, name, data):
    [problem] = attach(journal, {name: data})
    assert problem.severity == "error" and "holds metadata" in problem.message
    assert f"files/{name}" not in journal.files()
    assert f"files/{name}" in journal.files("review")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.png", saved("JPEG")),
        ("a.jpg", saved("WEBP")),
        ("a.png", saved("AVIF")),
        ("a.heic", saved("JPEG")),
        ("a.svg", saved("PNG")),
        ("a.tif", b"Only words."),
        ("a.avif", saved("AVIF")[:200]),
        ("a.tif", b"II*\0\x08\0\0\0\0\0\x08\0\0\0"),  # its directory leads back to itself
    ],
    ids=named,
)
def test_a_file_that_is_not_what_its_name_says_is_withheld(journal, name, data):
    assert "error" in {problem.severity for problem in attach(journal, {name: data})}
    assert f"files/{name}" not in journal.files()


def test_only_the_public_site_minds_a_wrong_name_or_metadata(journal):
    files = {"a.png": saved("JPEG"), "b.avif": saved("AVIF", exif=gps()), "c.mp3": b"ID3\4\0"}
    assert attach(journal, files, visibility="private") == []
    assert {f"files/{name}" for name in files} <= journal.files("review").keys()


def test_files_that_may_hold_metadata_get_one_warning_and_text_gets_none(journal):
    opaque = {"a.mp3": b"ID3\4\0", "b.mp4": box(b"ftyp", b"isom\0\0\2\0mp41")}
    opaque |= {"c.rtf": b"{\\rtf1 x}", "d.qoi": saved("QOI")}
    texts = {"e.csv": b"BMI,age\n21,30\n", "f.tsv": "a\tb".encode("utf-16")}
    [problem] = attach(journal, opaque | texts)
    assert (problem.severity, problem.code) == ("warning", "attachment-metadata")
    assert problem.message.startswith("4 files") and "content/b.mp4" in problem.message
    assert {f"files/{name}" for name in opaque | texts} <= journal.files().keys()


def test_the_audit_reads_a_static_image_by_its_bytes_whatever_its_name(journal):
    journal.write("site/static/a.png", saved("JPEG"))
    journal.write("site/static/a.dat", b"\xff\xd8\xff\0 only starts like a JPEG")
    journal.publish()
    journal.write("redaction/rules.yaml", "terms: [SECRET]")
    journal.write("site/static/a.jfif", saved("JPEG", comment="SECRET"))
    assert [problem.file for problem in journal.problems("audit")] == ["site/static/a.jfif"]
