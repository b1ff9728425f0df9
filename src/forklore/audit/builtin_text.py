"""Text that Forklore itself puts on every site.

It cannot be a leak, but it can spell a name: class="lane", page/2/, the ノア in このアドレス.
Only a piece made of nothing else is set aside, so the audit reads all that a journal or theme adds.
"""

import re
from functools import cache
from pathlib import Path

_THEME = Path(__file__).parent.parent / "theme"
_OWN_PATH = re.compile(r"^(?:\.\.?/)+|\bkinds/page/|\bpage/\d+/")
_ALSO = (r"\d{4}-\d\d(?:-\d\d)?(?:T[\d:+-]{14})?", r"\d\d:\d\d", r"[\s←→↑–—]", "en", "ja")


def without_builtin_text(piece: str) -> list[str]:
    parts = _OWN_PATH.sub("\0", piece).split(" | ")  # a page's title, and the site's
    return [part for part in parts if not _builtin().fullmatch(part)]


@cache
def _builtin() -> re.Pattern[str]:
    def found(files: str, pattern: str) -> list[str]:
        texts = (path.read_text("utf-8") for path in _THEME.glob(files))
        return ["".join(each) for text in texts for each in re.findall(pattern, text)]

    fixed = {
        *found("static/*.css", r"\.([a-z][\w-]*)"),
        *found("templates/*.html", r'="([^"{]+)"|<style>(.+)</style>'),
        *found("text/*.yaml", r'(?m)^\w+: "?(.+?)"?$'),
        *" ".join(found("text/*.yaml", r"weekdays: (.+)")).split(),
    }
    words = [re.escape(text) for text in sorted(fixed, key=len, reverse=True)]
    words = [re.sub(r"\\{(n|label)\\}", r"(?:[0-9,]+|[A-Z][0-9]*)", word) for word in words]
    return re.compile(rf"(?:(?:{'|'.join([*words, *_ALSO])})(?:(?<=\W)|(?!\w)))*+")
