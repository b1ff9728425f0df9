"""Both sites of the example, byte for byte. After a change that is meant, run `make golden`."""

import os
import shutil

import pytest
from conftest import REPOSITORY, Journal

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
