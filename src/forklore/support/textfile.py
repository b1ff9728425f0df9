"""Bytes to text, and text to disk, for every file that a person or an agent edits."""

import os
import re
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from forklore.problems import Problem, Refusal, error, warning
from forklore.support import limits

_OFFERED = ["utf_8", "utf_16", "utf_32", "cp932", "euc_jp"]  # the last only to be refused
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # left by terminals
# Control characters break feeds, and the renderer keeps these and the noncharacters as markers.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` with U+FFFD for each control character, noncharacter and lone surrogate."""
    return _UNPRINTABLE.sub("\ufffd", text)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def unmarked_utf16(data: bytes) -> str | None:
    """Almost any bytes pass for UTF-16 with no BOM, so it takes Latin letters whose NULs all but
    keep to one side."""
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    enough = max(1, len(data[:400]) // 20, 4 * min(even, odd))
    if max(even, odd) <= enough or data.startswith(BOM_UTF8):
        return None
    return "utf_16_be" if even > odd else "utf_16_le"


def codec_for(data: bytes) -> str | None:
    """The codec that reads all of `data`, or None. No other place asks the library."""
    wide = unmarked_utf16(data)
    offered = ["utf_16", "utf_32", wide] if wide else _OFFERED
    # With no sample to score, no valid Unicode is refused or outranked for looking odd.
    fits = from_bytes(data, steps=1, chunk_size=0, cp_isolation=offered, preemptive_behaviour=False)
    best = fits.best()
    if best is None or best.encoding == "euc_jp":
        return None
    return None if best.encoding == "cp932" and _is_garbled(str(best), data) else best.encoding


def _is_garbled(shift_jis: str, data: bytes) -> bool:
    """Windows-1252 and damaged UTF-8 can pass for Shift_JIS, which then swallows the letter after
    a stray byte: of a hidden name, or the bracket of [private]. Such a reading is refused."""
    japanese = len(re.findall("[ぁ-ヿ]|(?<![A-Za-z])[一-鿿]{2}", shift_jis))
    kana_in_utf8 = len(re.findall("[ぁ-ヿ]", data.decode(errors="ignore")))
    return kana_in_utf8 > 2 or japanese <= len(re.findall("[｡-ﾟ]", shift_jis)) // 2


def first_line_not_utf8(data: bytes) -> int:
    try:
        data.decode()
    except UnicodeDecodeError as failure:
        return data.count(b"\n", 0, failure.start) + 1
    return 1


def decode(data: bytes, file: str, problems: list[Problem]) -> str:
    """The text of a file with Unix line ends."""
    codec, remedy = codec_for(data), "Save it as UTF-8."
    text = data.decode(codec or "utf_8", "replace").lstrip("\ufeff")
    if "\0" in text or "\x1b$B" in text:
        cause = "The file is damaged UTF-16, or holds NUL bytes or ISO-2022-JP escapes."
        raise Refusal(error(file, 1, "encoding", cause, remedy))
    if codec is None:
        others = "Shift_JIS, EUC-JP or Windows-1252"
        cause = f"The file is not valid UTF-8: it is damaged, or in an encoding such as {others}."
        raise Refusal(error(file, first_line_not_utf8(data), "encoding", cause, remedy))
    if codec == "cp932":
        cause = "The file is not UTF-8 and was read as Shift_JIS."
        problems.append(warning(file, first_line_not_utf8(data), "encoding", cause, remedy))
    return unix_lines(text)


def unreadable(file: str, failure: OSError) -> Problem:
    cause = f"It cannot be read: {failure.strerror}."
    return error(file, 1, "unreadable", cause, "Mend its permissions, or remove it.")


@contextmanager
def writing_to(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        cause = f"Nothing was written: {failure.strerror}."
        remedy = "Free some space or mend the permissions, then try again."
        raise Refusal(error(file, 1, "write", cause, remedy)) from None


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


def append_lines(path: Path, data: bytes, opening: bytes = b"") -> None:
    """All of `data` reaches the disk, on a line of its own, or none. `opening` starts a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b", buffering=0) as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(0, size - 1))
        if not size:
            data = opening + data
        elif stream.read(1) != b"\n":
            data = b"\n" + data
        try:
            while data:
                data = data[stream.write(data) :]
            os.fsync(stream.fileno())
        except BaseException:
            stream.truncate(size)
            raise


def write_atomically(path: Path, text: str | bytes) -> None:
    """Replace `path` so that a reader, or a crash, finds either the old text or the new.

    It keeps its permissions, where the file system has any.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with scratch.open("wb") as stream:
            with suppress(OSError):
                shutil.copymode(path, scratch)
            stream.write(text.encode() if isinstance(text, str) else text)
            stream.flush()
            os.fsync(stream.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
