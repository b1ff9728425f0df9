"""Both sites of the example, byte for byte. After a change that is meant, run `make golden`."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from conftest import REPOSITORY, Journal
from lxml import etree

GOLDEN = REPOSITORY / "tests/golden"
# Plain copies of the theme's files, what Pagefind makes, and the page that shows the clock.
LEFT_OUT = ("assets/", "search/index/", "_review/recall/")


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    journal = Journal(tmp_path_factory.mktemp("example"))
    for name in ("content", "site", "redaction", "themes"):
        shutil.copytree(REPOSITORY / name, journal.root / name, dirs_exist_ok=True)
    assert journal.build(search=True).problems == ()
    return journal


@pytest.mark.parametrize("site", ["public", "review"])
def test_the_example_builds_to_the_golden_site(example, site):
    built = {
        name: data for name, data in example.files(site).items() if not name.startswith(LEFT_OUT)
    }
    folder = GOLDEN / site
    if os.environ.get("FORKLORE_WRITE_GOLDEN"):
        shutil.rmtree(folder, ignore_errors=True)
        for name, data in built.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    kept = (path for path in folder.rglob("*") if path.is_file())
    assert {path.relative_to(folder).as_posix() for path in kept} == built.keys()
    for name, data in built.items():
        assert data.decode() == (folder / name).read_bytes().decode(), name


@pytest.mark.parametrize("site", ["public", "review"])
def test_every_page_has_a_policy_that_allows_no_other_site_and_asks_for_none(example, site):
    pages = {name: data for name, data in example.files(site).items() if name.endswith(".html")}
    assert {"404.html", "search/index.html"} <= pages.keys()
    for name, data in pages.items():
        tree = etree.HTML(data)
        policies = tree.xpath("head/meta[@http-equiv='Content-Security-Policy']/@content")
        assert len(policies) == 1 and "default-src 'none'" in policies[0], name
        sources = {word for rule in policies[0].split(";") for word in rule.split()[1:]}
        own = {"'none'", "'self'", "'wasm-unsafe-eval'", "data:"}
        assert all(word.startswith("'sha256-") for word in sources - own), name
        fetched = tree.xpath("//@src | //link[@rel!='canonical' and @rel!='alternate']/@href")
        assert not [url for url in fetched if urlsplit(url).netloc], name
