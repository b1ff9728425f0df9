"""What a finished page shows of its entries, as against their neighbours and the site around them.

It goes by the built-in theme's classes. In a theme without them, all of a page is its entry's.
"""

import re
from collections.abc import Iterator

from lxml import etree

from forklore.markup.plain import first_words

_TITLE_COLUMNS = 60
_PARSER = etree.HTMLParser(huge_tree=True, encoding="utf-8")
_UP = re.compile(rb'(?<=")(?:\.\./)+')  # a record can move to a page at another depth


def _of_class(*names: str) -> str:
    return " or ".join(f"contains(concat(' ', @class, ' '), ' {name} ')" for name in names)


_PROSE = f"*[{_of_class('prose')}]"
_ABOUT_OTHERS = (
    f".//*[self::nav or {_of_class('related', 'mentions', 'aside')}"
    f" or self::li[a[{_of_class('chip')}]]][not(ancestor::{_PROSE})]"
)


class Shown:
    def __init__(self, page: bytes) -> None:
        tree = etree.fromstring(_UP.sub(b"", page), _PARSER) if page.strip() else None
        self._tree = etree.Element("html") if tree is None else tree

    def title(self) -> str:
        places = ("//meta[@property='og:title']/@content", "//h1", "//title")
        return next(filter(None, (self._tree.xpath(f"normalize-space({p})") for p in places)), "")

    def entry(self) -> list[str]:
        return _own(next(iter(self._tree.xpath(f"//article[{_of_class('entry')}]")), self._tree))

    def records(self) -> Iterator[tuple[str, str, list[str]]]:
        """Each one's anchor, first words and content."""
        for record in self._tree.xpath(f"//article[{_of_class('record')}][@id]"):
            anchor, text = record.get("id"), record.xpath(f"normalize-space(.//{_PROSE})")
            yield anchor, first_words(text, _TITLE_COLUMNS) or anchor, _own(record)


def _own(element: etree._Element) -> list[str]:
    """Its words, times and prose, without what leads to other entries."""
    for other in element.xpath(_ABOUT_OTHERS):
        other.clear(keep_tail=True)
    prose = (etree.tostring(each, encoding=str) for each in element.xpath(f".//{_PROSE}"))
    whole = [] if element.tag == "article" else [etree.tostring(element, encoding=str)]
    words = " ".join(map(str, element.itertext())).split()
    return [*words, *element.xpath(".//time/@datetime"), *prose, *whole]
