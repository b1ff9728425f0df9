import json

import pytest

from forklore.support import limits


def test_a_new_time_zone_reaches_pages_whose_times_have_their_own_offset(journal):
    journal.note("n", date="2026-03-01T01:00:00Z")
    for zone, shown in [("UTC", "01:00"), ("Asia/Tokyo", "10:00")]:
        journal.write("site/site.yaml", f"timezone: {zone}")
        journal.publish()
        assert journal.page("n").time.text == f"2026-03-01 {shown}"


@pytest.mark.parametrize("damage", [lambda d: b"junk" * 999, lambda d: d[: len(d) // 2]])
def test_a_damaged_cache_is_rebuilt(journal, damage):
    journal.note("n")
    journal.publish()
    before = journal.files()
    cache = journal.root / ".forklore/cache.db"
    cache.write_bytes(damage(cache.read_bytes()))
    for _ in range(2):
        journal.publish()
        assert journal.files() == before
    assert cache.read_bytes().startswith(b"SQLite")


def test_an_export_too_large_to_hash_is_read_anew_and_in_its_place(journal, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_FILE_BYTES", 400)
    for word in ("one", "two"):
        for name, padding in (("a", 400), ("b", 0)):
            turn = {"uuid": "t", "sender": "human", "text": word}
            chat = {"uuid": name, "chat_messages": [turn]}
            journal.write(f"content/{name}.json", json.dumps([chat]) + " " * padding)
        listed = journal.listed()
        assert [(key, row["title"]) for key, row in listed.items()] == [
            ("a/t", word),
            ("b/t", word),
        ]
