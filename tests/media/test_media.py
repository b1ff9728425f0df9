import base64
import random
import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageCms, ImageOps, ImageSequence, PngImagePlugin
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Text

from forklore.media import Unsafe, clean, readable_text
from forklore.support import limits

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".gif": "GIF", ".webp": "WEBP"}
IDENTITY = b"/Subtype /Type0 /Encoding /Identity-H"
HELVETICA = b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"


def saved(picture, suffix, **options):
    out = BytesIO()
    picture.save(out, FORMATS[suffix], **options)
    return out.getvalue()


def photo(suffix, orientation=1):
    picture = Image.new("RGB", (32, 16), "red")
    picture.paste("blue", (0, 0, 16, 8))
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x013B: "SECRET artist"})
    exif[0x9C9D] = "山田花子".encode("utf-16-le")
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("Comment", "SECRET packed", zip=True)
    chunks.add_itxt("Title", "SECRET 題名", zip=True)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    metadata = {"comment": b"SECRET comment", "xmp": b"<x>SECRET xmp</x>", "pnginfo": chunks}
    return saved(picture, suffix, exif=exif, icc_profile=profile, **metadata) + b"SECRET trailer"


def animation(suffix):
    frames = [Image.new("RGBA", (8, 8)) for _ in range(3)]
    for at, frame in enumerate(frames):
        frame.putpixel((at, at), (255, 0, 0, 255))
    options = {"append_images": frames[1:], "duration": [50, 120, 300], "loop": 4}
    return saved(frames[0], suffix, save_all=True, comment=b"SECRET", **options)


def stream(data, keys=b""):
    return b"<< %b /Length %d >>\nstream\n%b\nendstream" % (keys, len(data), data)


def pdf(content=b"BT /F 12 Tf (Hello) Tj ET", *, font=HELVETICA, resources=b"", more=(), keys=b""):
    """One page. Objects in `more` are numbered from 6."""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 200] /Contents 4 0 R"
        b" /PieceInfo << /App (SECRET piece) >> /Resources << /Font << /F 5 0 R >> %b >> >>"
        % resources,
        stream(content, keys),
        font,
        *more,
    ]
    data, table = b"%PDF-1.7\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    ending = b"xref\n0 %d\n%btrailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return data + ending % (len(objects) + 1, table, len(objects) + 1, len(data))


def written(writer):
    out = BytesIO()
    writer.write(out)
    return out.getvalue()


def svg(body):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {namespaces}>{body}</svg>".encode()


def test_importing_loads_no_decoder():
    code = "import sys, forklore.media; assert not {'PIL', 'pypdf'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_image_loses_its_metadata_and_no_pixel_changes(suffix):
    data = photo(suffix)
    cleaned = clean(data, suffix)
    assert "SECRET trailer" in readable_text(data, suffix)
    assert b"SECRET" not in cleaned
    assert readable_text(cleaned, suffix) == ""
    assert Image.open(BytesIO(cleaned)).tobytes() == Image.open(BytesIO(data)).tobytes()
    assert clean(cleaned, suffix) == cleaned


@pytest.mark.parametrize(
    ("suffix", "pieces"),
    [
        (".png", ["SECRET packed", "SECRET 題名", "SECRET artist", "山田花子", "sRGB"]),
        (".jpg", ["SECRET comment", "SECRET xmp", "SECRET artist", "山田花子", "sRGB"]),
        (".webp", ["SECRET xmp", "SECRET artist", "山田花子"]),
        (".gif", ["SECRET comment"]),
    ],
)
def test_the_metadata_of_an_uncleaned_image_is_readable(suffix, pieces):
    text = readable_text(photo(suffix), suffix)
    assert [piece for piece in pieces if piece not in text] == []


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_an_image_keeps_its_orientation_and_colours(suffix, orientation):
    data = photo(suffix, orientation)
    expected = ImageOps.exif_transpose(Image.open(BytesIO(data)))
    cleaned = Image.open(BytesIO(clean(data, suffix)))
    assert cleaned.size == expected.size
    assert not cleaned.getexif()
    profile = BytesIO(cleaned.info["icc_profile"])
    shown = ImageCms.profileToProfile(cleaned, profile, ImageCms.createProfile("sRGB"))
    for corner in [(1, 1), (-2, 1), (1, -2), (-2, -2)]:
        assert shown.getpixel(corner) == pytest.approx(expected.getpixel(corner), abs=30)


@pytest.mark.parametrize("suffix", [".gif", ".png", ".webp"])
def test_an_animation_keeps_frames_transparency_timing_and_loop(suffix):
    def played(data):
        frames = ImageSequence.Iterator(Image.open(BytesIO(data)))
        return [(f.convert("RGBA").tobytes(), f.info["duration"], f.info["loop"]) for f in frames]

    data = animation(suffix)
    assert len(played(data)) == 3
    assert played(clean(data, suffix)) == played(data)


def test_a_second_picture_in_a_jpeg_is_dropped():
    out, picture = BytesIO(), Image.new("RGB", (8, 8))
    picture.save(out, "MPO", save_all=True, append_images=[picture])
    assert out.getvalue().count(b"\xff\xd8") == 2
    assert clean(out.getvalue(), ".jpg").count(b"\xff\xd8") == 1


@pytest.mark.parametrize("side", [9_000, 60_000])
def test_a_huge_image_is_refused_from_its_header(side):
    data = saved(Image.new("L", (1, 1)), ".png")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(Unsafe, match="IMAGE_PIXELS"):
        clean(data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:], ".png")


def test_pixels_are_counted_over_all_frames(monkeypatch):
    monkeypatch.setattr(limits, "ANIMATION_PIXELS", 100)
    with pytest.raises(Unsafe, match="ANIMATION_PIXELS"):
        clean(animation(".gif"), ".gif")


@pytest.mark.parametrize("suffix", [*FORMATS, ".svg", ".pdf"])
def test_a_renamed_log_is_refused_without_being_quoted(suffix):
    with pytest.raises(Unsafe, match="not really a") as refusal:
        clean(b"[2026-03-09 10:44:51] SECRET", suffix)
    assert "SECRET" not in str(refusal.value)


def test_a_pdf_keeps_only_what_its_pages_draw():
    jpeg = b"/Subtype /Image /Width 32 /Height 16 /Filter /DCTDecode /Metadata 8 0 R"
    source = pdf(
        b"% SECRET comment\n/I Do BT /F 12 Tf (Hello) Tj ET",
        resources=b"/XObject << /I 6 0 R /Unused 7 0 R >>",
        more=[
            stream(photo(".jpg"), jpeg),
            stream(b"BT (SECRET unused) Tj ET", b"/Subtype /Form"),
            stream(b"<x>SECRET image</x>"),
        ],
    )
    writer = PdfWriter(clone_from=BytesIO(source))
    writer.add_metadata({"/Author": "SECRET author"})
    writer.add_attachment("SECRET name", b"SECRET attached")
    writer.add_annotation(0, Text(rect=(0, 0, 9, 9), text="SECRET note"))
    writer.add_outline_item(title="SECRET outline", page_number=0)
    data = written(writer)
    before = readable_text(data, ".pdf")
    for piece in ["author", "name", "attached", "note", "outline", "piece", "image", "artist"]:
        assert f"SECRET {piece}" in before
    cleaned = clean(data, ".pdf")
    page = PdfReader(BytesIO(cleaned), strict=True).pages[0]
    assert b"SECRET" not in cleaned + page.get_contents().get_data()
    assert list(page["/Resources"]["/XObject"]) == ["/I"]
    assert readable_text(cleaned, ".pdf") == "Hello"
    assert cleaned == clean(source, ".pdf")
    assert set(PdfReader(BytesIO(cleaned)).trailer) == {"/Size", "/Root"}


def test_objects_that_are_shared_or_refer_to_themselves_are_copied_once():
    form = b"/Subtype /Form /BBox [0 0 9 9] /Group 7 0 R"
    data = pdf(
        b"/A Do /B Do",
        resources=b"/XObject << /A 6 0 R /B 6 0 R >>",
        more=[stream(b"0 0 9 9 re f", form), b"<< /Once 7 0 R /Page 3 0 R /Metadata (SECRET) >>"],
    )
    cleaned = clean(data, ".pdf")
    assert (cleaned.count(b"/Form"), cleaned.count(b"/Once")) == (1, 1)
    assert b"SECRET" not in cleaned


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"[(Ha) 20 (nako) -300 (Yamada)] TJ", "Hanako Yamada"),
        (b"(one) Tj 0 -14 Td (two) Tj (three) '", "one\ntwo\nthree"),
        (b"(a) Tj /Span << /ActualText <FEFF5C71> >> BDC (x) Tj EMC (b) Tj", "a山b"),
        (b"/Span << /ActualText (cover) >> BDC (drawn) Tj EMC", "drawn"),
        (b"(Yama-) Tj (da) '", "Yamada"),
        (b"ET /X Do BT", "in a form"),
        (b"ET /Pattern cs /P scn BT", "in a form"),
        (b"3 Tr (invisible) Tj", "invisible"),
        (b"/F 0.001 Tf (tiny) Tj", "tiny"),
    ],
)
def test_pdf_text_reads_as_it_is_drawn(content, expected):
    form = stream(b"BT /F 9 Tf (in a form) Tj ET", b"/Subtype /Form /BBox [0 0 99 99]")
    tile = stream(b"/X Do", b"/PatternType 1 /BBox [0 0 99 99]")
    resources = b"/XObject << /X 6 0 R >> /Pattern << /P 7 0 R >>"
    data = pdf(b"BT /F 12 Tf %b ET" % content, resources=resources, more=[form, tile])
    assert expected in readable_text(clean(data, ".pdf"), ".pdf").split("\0")


@pytest.mark.parametrize(
    "font",
    [
        b"<< /Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< >>] >>",
        b"<< /Subtype /Type3 /Encoding << /Differences [72 /g1 /g2] >> >>",
        b"<< /Subtype /Type3 /Encoding << /Differences [72 /a72 /a73] >> >>",
        b"<< /Subtype /TrueType >>",
        b"<< /Subtype /TrueType /Encoding /Identity-H >>",
        b"<< /Subtype /Type1 /Encoding << /Differences [72 /g1 /g2] >> >>",
        b"<< /Subtype /Type0 /Encoding /Unknown-H /DescendantFonts [<< >>] >>",
    ],
)
def test_a_pdf_whose_text_cannot_be_read_back_is_refused(font):
    with pytest.raises(Unsafe, match="cannot be read back"):
        clean(pdf(b"BT /F 12 Tf (HI) Tj ET", font=font), ".pdf")


def drawn_in(font, codes):
    table = b"""beginbfchar <0001> <5C71> <0002> <00660069> <0003> <05D0> <0041> <0041>
        <5000> <D842DFB7> endbfchar beginbfrange <0004> <0005> <0031> endbfrange"""
    font = b"<< %b /DescendantFonts [<< >>] /ToUnicode 6 0 R >>" % font
    return pdf(b"BT /F 12 Tf <%b> Tj ET" % codes, font=font, more=[stream(table)])


@pytest.mark.parametrize(
    ("font", "codes", "expected"),
    [
        (IDENTITY, b"0001 0002 0041 5000 0003 0004 0005", "山fiA𠮷\u05d012"),
        (b"/Subtype /Type0 /Encoding /90ms-RKSJ-H", b"8E52 9363 41", "山田A"),
        (b"/Subtype /Type0 /Encoding /UniJIS-UCS2-H", b"5C71 7530", "山田"),
        (b"/Subtype /TrueType /Encoding /WinAnsiEncoding", b"01 E9", "山é"),
        (b"/Subtype /Type1 /BaseFont /Symbol", b"61 62", "αβ"),
        (b"/Subtype /Type1 /Encoding << /Differences [9 /eacute] >>", b"09 42", "éB"),
    ],
)
def test_a_font_is_read_by_its_table_and_then_by_its_encoding(font, codes, expected):
    assert expected in readable_text(clean(drawn_in(font, codes), ".pdf"), ".pdf").split("\0")


@pytest.mark.parametrize(("font", "codes"), [(IDENTITY, b"0042"), (b"/Subtype /TrueType", b"42")])
def test_a_code_missing_from_the_fonts_table_is_not_guessed(font, codes):
    with pytest.raises(Unsafe, match="cannot be read back"):
        clean(drawn_in(font, codes), ".pdf")


def test_a_font_that_maps_every_code_is_read_to_the_end():
    text = "".join(map(chr, range(0x4E00, 0xA000, 100)))
    data = pdf(
        b"BT /F 12 Tf <%b> Tj ET" % text.encode("utf-16-be").hex().encode(),
        font=b"<< %b /DescendantFonts [<< >>] /ToUnicode 6 0 R >>" % IDENTITY,
        more=[stream(b"beginbfrange <0000> <FFFF> <0000> endbfrange")],
    )
    assert text in readable_text(data, ".pdf")


def test_decoding_fonts_counts_as_content(monkeypatch):
    monkeypatch.setattr(limits, "PDF_CONTENT_BYTES", 1_500)
    assert clean(drawn_in(IDENTITY, b"0001"), ".pdf")
    with pytest.raises(Unsafe, match="PDF_CONTENT_BYTES"):
        clean(drawn_in(IDENTITY, b"0001 5000"), ".pdf")


def test_a_jpeg_inside_drawing_commands_loses_its_metadata():
    jpeg = saved(Image.new("L", (8, 8)), ".jpg", comment=b"SECRET")
    data = pdf(b"BI /W 8 /H 8 /BPC 8 /CS /G /F [/A85 /DCT] ID %b~> EI" % base64.a85encode(jpeg))
    page = PdfReader(BytesIO(clean(data, ".pdf"))).pages[0]
    assert b"SECRET" in jpeg
    assert b"SECRET" not in page.get_contents().get_data()
    assert clean(jpeg, ".jpg") in page.get_contents().get_data()
    assert page.images[0].image.size == (8, 8)


def test_an_encrypted_pdf_is_refused_even_without_a_password():
    writer = PdfWriter(clone_from=BytesIO(pdf()))
    writer.encrypt("", "owner")
    with pytest.raises(Unsafe, match="encrypted"):
        clean(written(writer), ".pdf")


@pytest.mark.parametrize(("megabytes", "limit"), [(9, "PDF_PAGE_BYTES"), (80, "limit of pypdf")])
def test_a_pdf_that_unpacks_to_too_much_is_refused(megabytes, limit):
    data = pdf(zlib.compress(b" " * megabytes * limits.MB), keys=b"/Filter /FlateDecode")
    with pytest.raises(Unsafe, match=limit):
        clean(data, ".pdf")


def test_japanese_printed_by_chromium_is_readable(chromium, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<meta charset=utf-8><title>SECRET</title>長谷川と<b>山田</b>花子", "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-background-networking"]
    flags += [f"--user-data-dir={tmp_path}", f"--print-to-pdf={tmp_path / 'page.pdf'}"]
    subprocess.run([chromium, *flags, "--no-pdf-header-footer", page], check=True, timeout=120)
    data = (tmp_path / "page.pdf").read_bytes()
    assert "SECRET" in readable_text(data, ".pdf")
    text = readable_text(clean(data, ".pdf"), ".pdf")
    assert "SECRET" not in text
    assert "長谷川と山田花子" in text, "extraction failed, or Chromium has no Japanese font"


@pytest.mark.parametrize(
    "body",
    [
        "<script>SECRET()</script>",
        '<rect onload="SECRET()" content="SECRET" data-name="SECRET"/>',
        "<!-- SECRET --><?pi SECRET?><metadata>SECRET</metadata><title>SECRET</title>SECRET",
        '<g xmlns:e="urn:SECRET" e:label="SECRET"><e:view>SECRET</e:view></g>',
        '<a xlink:href="javascript:SECRET()"><set attributeName="href" to="SECRET"/></a>',
        "<style>/* SECRET */ @import url(SECRET.css); @font-face { src: url(SECRET) }</style>",
    ],
)
def test_an_svg_loses_script_and_metadata(body):
    assert "SECRET" in readable_text(svg(body), ".svg")
    cleaned = clean(svg(f'{body}<circle r="1"/>'), ".svg")
    assert b"SECRET" not in cleaned
    assert b'<circle r="1"/>' in cleaned


@pytest.mark.parametrize(
    "data",
    [
        svg('<image href="other.png"/>'),
        svg('<use xlink:href="other.svg#a"/>'),
        svg('<rect fill="url(other.svg#a)"/>'),
        svg(r"<style>a { fill: \75rl(other.svg) }</style>"),
        svg("<style>a { fill: ur<!-- -->l(other.svg) }</style>"),
        svg('<style>a { background: image-set("other.png" 1x) }</style>'),
        svg('<image href="data:image/png;base64,bm90ZXM="/>'),
        svg("<foreignObject><p>label</p></foreignObject>"),
        svg("<switch><foreignObject>long label</foreignObject><text>long...</text></switch>"),
        b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("<text>&a;</text>"),
    ],
)
def test_an_svg_that_cannot_be_kept_whole_is_refused(data):
    cause = "not really a" if b"base64" in data else "another file|HTML labels|XML entities"
    with pytest.raises(Unsafe, match=cause):
        clean(data, ".svg")


def test_an_ordinary_svg_is_unchanged():
    data = svg(
        '<style>g &gt; *{fill:url(#a)}</style><linearGradient id="a"><stop offset="1"/>'
        '</linearGradient><use xlink:href="#b" x="1"/><text>a <tspan dy="1">b</tspan> c</text>'
    )
    assert clean(data, ".svg") == data


def test_an_html_label_gives_way_to_its_stand_in():
    data = svg("<switch><foreignObject><p>label</p></foreignObject><text>label</text></switch>")
    assert clean(data, ".svg") == svg("<switch><text>label</text></switch>")


def test_an_image_inside_an_svg_is_cleaned():
    data = svg(f'<image href="data:image/jpeg;base64,{base64.b64encode(photo(".jpg")).decode()}"/>')
    assert "SECRET artist" in readable_text(data, ".svg")
    cleaned = clean(data, ".svg")
    assert base64.b64encode(clean(photo(".jpg"), ".jpg")) in cleaned
    assert readable_text(cleaned, ".svg") == ""


def test_svg_text_is_joined_and_geometry_is_left_out():
    data = svg(
        '<text>山<tspan>田</tspan><!-- -->花子</text><path d="M10.20.30.40"/>'
        '<g id="text_1"><!-- a matplotlib label --><use href="#glyph"/></g>'
    )
    text = readable_text(clean(data, ".svg"), ".svg")
    assert "山田花子" in text
    assert "a matplotlib label" in text
    assert "10.20" not in text


@pytest.mark.parametrize("suffix", [*FORMATS, ".svg", ".pdf"])
def test_mangled_files_raise_only_unsafe_and_print_nothing(suffix, capfd):
    samples = {".svg": svg('<text style="fill:url(#a)">a<tspan>b</tspan></text>'), ".pdf": pdf()}
    original = samples.get(suffix) or photo(suffix, 6)
    chance = random.Random(suffix)
    outcomes = set()
    for _ in range(200):
        data = bytearray(original)
        at = chance.randrange(len(data))
        data[at : at + chance.choice([0, 1, 4, 400])] = chance.randbytes(chance.choice([0, 1, 4]))
        for function in (clean, readable_text):
            try:
                function(bytes(data), suffix)
                outcomes.add((function, "accepted"))
            except Unsafe:
                outcomes.add((function, "refused"))
    assert len(outcomes) == 4
    assert capfd.readouterr() == ("", "")
