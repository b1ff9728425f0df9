"""Bytes to text, and text to disk, for every file that a person or an agent edits."""

import codecs
import os
import re
from contextlib import suppress
from pathlib import Path

from forklore.problems import Problem, Refusal, error, warning
from forklore.support import limits

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_KANA = re.compile("[ぁ-ヿ]")
_KANJI_RUN = re.compile("(?<![A-Za-z])[一-鿿]{2}")
_HALF_WIDTH_KANA = re.compile("[｡-ﾟ]")
# Control characters break feeds, and the renderer keeps these and the noncharacters as markers.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` with U+FFFD for each control character, noncharacter and lone surrogate."""
    return _UNPRINTABLE.sub("\ufffd", text)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encoding_of(head: bytes) -> str:
    """The Unicode encoding that a file's first bytes show."""
    for bom, name in _BOMS:
        if head.startswith(bom):
            return name
    head = head[:400]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(1, len(head) // 20, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decode(data: bytes, file: str, problems: list[Problem]) -> str:
    """The text of a file with Unix line ends. Refuses bytes that it would have to guess at."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as failure:
        line = data.count(b"\n", 0, failure.start) + 1
        japanese = _shift_jis(data) if encoding == "utf-8" else None
        if japanese is None:
            cause = (
                f"The file is not valid {encoding.removesuffix('-sig').upper()}: it is damaged, "
                "or in an encoding such as Shift_JIS, EUC-JP or Windows-1252."
            )
            raise Refusal(error(file, line, "encoding", cause, "Save it as UTF-8.")) from None
        text = japanese
        cause = "The file is not UTF-8 and was read as Shift_JIS."
        problems.append(warning(file, line, "encoding", cause, "Save it as UTF-8."))
    if "\0" in text or "\x1b$B" in text:
        cause = "The file holds NUL bytes or ISO-2022-JP escapes, so it is not plain Unicode text."
        raise Refusal(error(file, 1, "encoding", cause, "Save it as UTF-8."))
    return unix_lines(text)


def _shift_jis(data: bytes) -> str | None:
    """Many byte strings decode as Shift_JIS by accident, so the result must look like Japanese."""
    if len(_KANA.findall(data.decode("utf-8", "ignore"))) > 2:
        return None  # UTF-8 with a damaged byte
    with suppress(UnicodeDecodeError):
        if _KANA.search(data.decode("euc_jp")):
            return None
    try:
        text = data.decode("cp932")
    except UnicodeDecodeError:
        return None
    signs = len(_KANA.findall(text)) + len(_KANJI_RUN.findall(text))
    return text if signs > len(_HALF_WIDTH_KANA.findall(text)) // 2 else None


def unreadable(file: str, failure: OSError) -> Problem:
    cause = f"It cannot be read: {failure.strerror}."
    return error(file, 1, "unreadable", cause, "Mend its permissions, or remove it.")


def too_large(file: str, limit: int) -> Problem:
    cause = f"The file is over the size limit of {limit // limits.MB} MB."
    return error(file, 1, "limit", cause, "Split it, or move it out of the journal.")


def read_bytes(path: Path, file: str, limit: int) -> bytes:
    """The bytes at `path`, or a Refusal that names `file`."""
    try:
        if path.stat().st_size > limit:
            raise Refusal(too_large(file, limit))
        return path.read_bytes()
    except OSError as failure:
        raise Refusal(unreadable(file, failure)) from None


def read_text(root: Path, file: str, problems: list[Problem]) -> str:
    """The text of `root / file`, or a Refusal."""
    return decode(read_bytes(root / file, file, limits.TEXT_FILE_BYTES), file, problems)


def write_atomically(path: Path, text: str) -> None:
    """Replace `path` so that a reader, or a crash, finds either the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with scratch.open("w", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
