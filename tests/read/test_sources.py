import shutil

import pytest


def read(journal, sources, *files):
    """The row of each entry, by key."""
    journal.write("site/site.yaml", f"url: https://example.org/\nsources: {sources}\n")
    for file in files:
        journal.write(file, f"Text of {file}.")
    return journal.listed()


@pytest.mark.parametrize(
    ("patterns", "keys"),
    [
        ("", ["2026", "README", "archive/2025", "deep/2027", "deep/archive/x"]),
        ('include: "2*.md"', ["2026", "archive/2025", "deep/2027"]),
        ('include: "/2*.md"', ["2026"]),
        ("include: deep", ["deep/2027", "deep/archive/x"]),
        ("exclude: [archive/, readme.md]", ["2026", "deep/2027"]),
        ('exclude: "archive/**"', ["2026", "README", "deep/2027", "deep/archive/x"]),
        ('include: "2*.md", exclude: archive', ["2026", "deep/2027"]),
        ('exclude: ["*.md", "!README.md"]', ["README"]),
    ],
)
def test_include_and_exclude_choose_the_files(journal, patterns, keys):
    names = ("2026", "README", "archive/2025", "deep/2027", "deep/archive/x")
    rows = read(journal, f"{{m: {{path: ../m, {patterns}}}}}", *(f"../m/{n}.md" for n in names))
    assert sorted(rows) == [f"m/{key}" for key in keys]
    assert not any(row["public"] for row in rows.values())
    assert journal.problems() == []


def test_what_is_left_out_gets_no_message_and_is_on_no_site(journal):
    files = ("../m/a.md", "../m/.env", "../m/keys.json", "../m/old/b.md")
    read(journal, '{m: {path: ../m, include: "*.md", exclude: old}}', *files)
    assert journal.build().problems == ()
    shown = journal.everything("review")
    assert [file for file in files if f"Text of {file}" in shown] == ["../m/a.md"]


def test_a_source_of_which_nothing_is_read_is_reported(journal):
    read(journal, '{m: {path: ../m, include: "*.txt"}}', "../m/a.md")
    assert [(p.severity, p.code) for p in journal.problems()] == [("warning", "source-empty")]


def test_defaults_fill_in_only_what_an_entry_leaves_out(journal):
    journal.write("../m/own.md", "---\nkind: article\nauthor: kai\nmodel: own-3\n---\nText.")
    journal.write("../m/guest.md", "---\nauthor: kai\n---\nText.")
    journal.write("../m/person.md", "---\nauthor: ann\n---\nText.")
    sources = "{m: {path: ../m, kind: diary, author: rin, model: source-1}}"
    authors = "authors: {rin: {model: rin-1}, kai: {model: kai-2}, ann: {human: true}}"
    rows = read(journal, f"{sources}\n{authors}", "../m/bare.md", "content/c.md")
    assert {key: (row["kind"], row["author"], row["model"]) for key, row in rows.items()} == {
        "m/bare": ("diary", "rin", "source-1"),
        "m/own": ("article", "kai", "own-3"),
        "m/guest": ("diary", "kai", "kai-2"),
        "m/person": ("diary", "ann", None),
        "c": ("note", None, None),
    }


def test_a_file_belongs_to_the_innermost_source_alone(journal):
    sources = "{site: ../s, blog: {path: ../s/posts, exclude: b.md}, own: content/kept}"
    files = ("../s/a.md", "../s/posts/a.md", "../s/posts/b.md", "content/kept/a.md", "content/a.md")
    assert {key: row["source"] for key, row in read(journal, sources, *files).items()} == {
        "site/a": "../s/a.md",
        "blog/a": "../s/posts/a.md",
        "own/a": "content/kept/a.md",
        "a": "content/a.md",
    }


@pytest.mark.parametrize("path", ["..", "."])
def test_a_source_that_holds_the_journal_reads_none_of_its_own_files(journal, path):
    own = ("AGENTS.md", "redaction/README.md", "site/notes.md", "themes/t/README.md")
    read(journal, f"{{w: {path}}}", f"{path}/a.md", "content/b.md", *own)
    journal.build()
    assert sorted(journal.listed()) == ["b", "w/a"]
    assert journal.problems() == []


def test_symbolic_links_in_a_source_are_not_followed(journal, tmp_path):
    secret = journal.write("../elsewhere/s.md", "---\nvisibility: public\n---\nHerons.")
    journal.write("../m/a.md", "---\nvisibility: public\n---\n![[file]] [x](../elsewhere/s.md)")
    (tmp_path / "m/file.md").symlink_to(secret)
    (tmp_path / "m/folder").symlink_to(secret.parent)
    assert list(read(journal, "{m: ../m}")) == ["m/a"]
    assert [p.file for p in journal.problems("symlink")] == ["../m/file.md", "../m/folder"]
    journal.build()
    assert "Herons" not in journal.everything() + journal.everything("review")


def test_moving_a_source_keeps_its_approvals_and_its_pages(journal, tmp_path):
    read(journal, "{m: ../m}", "../m/a.md")
    journal.run("approve", "m")
    journal.publish()
    before = journal.files()
    (tmp_path / "m").rename(journal.root / "moved")
    assert read(journal, "{m: moved}")["m/a"]["public"]
    journal.publish()
    assert journal.files() == before


@pytest.mark.parametrize("lose", [shutil.rmtree, lambda folder: (folder / "a.md").unlink()])
def test_a_source_that_is_gone_or_empty_leaves_the_public_site_alone(journal, tmp_path, lose):
    journal.write("site/site.yaml", "sources: {m: ../m}")
    journal.note("../../m/a")
    journal.publish()
    before = journal.files()
    lose(tmp_path / "m")
    result = journal.build(keep_going=True)
    assert not result.ok and result.problems[0].code == "source-missing"
    assert "m/a/index.html" in before and journal.files() == before
