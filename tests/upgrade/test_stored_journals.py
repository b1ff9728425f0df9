"""Whatever a release stored opens whole, and means what it meant then."""

import json
import shutil
from pathlib import Path

import pytest
from stored import forklore, meaning


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root): path.read_bytes() for path in files}


@pytest.fixture(
    scope="module", params=sorted(Path(__file__).parent.glob("v*")), ids=lambda path: path.name
)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def root(release, tmp_path_factory):
    return shutil.copytree(release / "journal", tmp_path_factory.mktemp("stored") / "journal")


@pytest.fixture(scope="module")
def then(release):
    return json.loads((release / "meaning.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def now(root):
    return meaning(root)


@pytest.mark.parametrize("listing", ["entries", "public entries"])
def test_every_entry_keeps_its_key_verdict_and_address(then, now, listing):
    assert list(now[listing]) == list(then[listing])
    for key, row in then[listing].items():
        assert {field: now[listing][key][field] for field in row} == row  # fields may be added


@pytest.mark.parametrize("part", ["inbox", "public words", "review words", "theme"])
def test_decisions_texts_and_the_theme_read_the_same(then, now, part):
    assert now[part] == then[part]


def test_every_address_and_feed_id_is_still_there(then, now):
    assert set(then["addresses"]) <= set(now["addresses"])
    assert {file: now["feed ids"][file] for file in then["feed ids"]} == then["feed ids"]


def test_opening_it_changes_no_stored_file(release, root, now):
    assert contents(release / "journal").items() <= contents(root).items()


def test_an_agent_recalls_its_bridge_and_heartbeats(root):
    recalled = forklore(root, "recall")
    assert "Water the grafts." in recalled and 'failed with "HTTP 400" (1 in a row' in recalled
    assert "cannot be read" not in recalled and "Unreadable" not in recalled


def test_a_new_decision_keeps_every_old_one(release, then, tmp_path):
    root = shutil.copytree(release / "journal", tmp_path / "journal")
    forklore(root, "approve", "notes/unread")
    rows = json.loads(forklore(root, "list", "--json"))
    before = {key: row["why"] for key, row in then["entries"].items()}
    after = {row["key"]: row["why"] for row in rows}
    assert after == before | {"notes/unread": "approved by the owner"}
