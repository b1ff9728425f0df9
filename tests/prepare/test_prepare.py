from forklore.prepare import parsing


def test_each_entry_is_prepared_once_for_both_sites_and_not_again(journal, monkeypatch):
    parsed, parse = [], parsing.parse
    monkeypatch.setattr(parsing, "parse", lambda text, **k: parsed.append(text) or parse(text, **k))
    journal.note("a", "One at a@example.org")
    journal.note("b", "Two")
    journal.build(jobs=1)
    journal.note("b", "Three")
    journal.build(jobs=1)
    assert parsed == ["One at a@example.org\n", "Two\n", "Three\n"]
