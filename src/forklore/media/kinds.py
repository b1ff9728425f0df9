"""What a file is: by its name, and by its first bytes."""

import re

_SUFFIXES = {
    "PNG": ".png .apng",
    "JPEG": ".jpg .jpeg .jpe .jfif .jif .pjpeg .pjp",
    "GIF": ".gif",
    "WebP": ".webp",
    "SVG": ".svg",
    "PDF": ".pdf",
    "HEIF": ".avif .avifs .heic .heics .heif .hif",
    "JPEG XL": ".jxl",
    "TIFF": ".tif .tiff",
    "BMP": ".bmp",
    "ICO": ".ico .cur",
}
NAMED = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

# Each is long enough that no text or table starts with it by chance. Most raw files are TIFFs.
_SIGNATURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a.{0,20}[\0-\x08\x80-\xff]",
    "WebP": rb"RIFF....WEBP",
    "PDF": rb"%PDF-\d\.\d",
    "HEIF": rb"\0\0..ftyp(?:....){0,16}?(?:avi[fs]|hei[cmsx]|hev[cx]|mif[12]|msf1)",
    "JPEG XL": rb"\0\0\0\x0cJXL \r\n\x87\n",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM.{12}[\x0c\x10\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "ICO": rb"\0\0[\x01\x02]\0[^\0]\0.{8}(?!\0\0\0\0)...\0[\x06\x16\x26\x36\x46\x56\x66\x76"
    rb"\x86\x96\xa6\xb6\xc6\xd6\xe6\xf6].\0\0",
    "camera raw": rb"II(?:R[OS]\x08|U)\0|MMOR\0|FUJIFILMCCD-RAW|FOVb.\0|\0MRM|II....HEAPCCDR"
    rb"|\0\0..ftypcrx ",
}
_PATTERNS = {kind: re.compile(start, re.DOTALL) for kind, start in _SIGNATURES.items()}
# These start in too many ways, or with too few bytes, to be known without their name.
_WITH_ITS_NAME = {"SVG": b"", "PDF": b"", "JPEG XL": b"\xff\x0a", "ICO": b"\0\0\x01\0"}


def kind_of(data: bytes, suffix: str) -> str:
    """Empty for anything but the images and documents that are known here."""
    for kind, pattern in _PATTERNS.items():
        if pattern.match(data):
            return kind
    named = NAMED.get(suffix, "")
    return named if named in _WITH_ITS_NAME and data.startswith(_WITH_ITS_NAME[named]) else ""
