"""forklore names and forklore keep."""

import json
import os
import subprocess
import sys

import pytest

KEPT = "site/kept-names.txt"


def names(journal, *targets):
    done = journal.run("names", "--json", *targets)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def texts(journal, *targets):
    return [name["text"] for name in names(journal, *targets)]


def test_a_name_comes_with_its_count_entries_and_a_redacted_line(journal):
    journal.write("redaction/terms.txt", "Blue Heron Ltd\n")
    journal.note("a", "First.\n\nNora Stone left Blue Heron Ltd.")
    journal.note("b", "I wrote to Nora.")
    assert names(journal) == [
        {
            "text": "Nora Stone",
            "kind": "person",
            "count": 2,
            "entries": ["a", "b"],
            "context": "Nora Stone left ████.",
            "forms": ["Nora Stone", "Nora"],
            "reason": "",
            "guess": False,
        }
    ]


def test_the_rest_of_a_half_hidden_handle_is_a_leftover(journal):
    journal.write("redaction/terms.txt", "Nora\n")
    journal.note("a", "See https://github.com/NoraQuill/tides.")
    assert [(name["text"], name["reason"]) for name in names(journal)] == [("Quill", "leftover")]


def test_the_likeliest_come_first_however_often_the_others_are_written(journal):
    journal.write("redaction/terms.txt", "Chizuru Toda\n")
    journal.note("a", "See tidewatch.net. Ingrid came. " * 5 + "So did Dr Long, and Chizuru.")
    found = [(name["text"], name["reason"]) for name in names(journal)]
    assert found[:2] == [("Chizuru", "leftover"), ("Long", "honorific")]
    assert found[2:] == [("Ingrid", ""), ("tidewatch.net", "")]


@pytest.mark.parametrize(
    ("term", "text", "left"),
    [
        ("Nora", "Nora Kowalski came.", ["Kowalski"]),
        ("Quillon Brandvold", "See /srv/quillon/notes.", ["quillon"]),
        ("Will Smith", "Will we go? It will rain on the smithy.", []),
        ("Will Smith", "That is up to Will.", ["Will"]),
        ("Blue Heron Ltd", "A Blue sky.", []),
        ("戸田千鶴", "戸田千鶴が来た。千鶴は帰った。", ["千鶴"]),
        ("森 千鶴", "森林を歩いた。", []),
    ],
)
def test_what_is_left_of_a_hidden_name_is_listed(journal, term, text, left):
    journal.write("redaction/terms.txt", term)
    journal.note("a", text)
    assert [name["text"] for name in names(journal) if name["reason"] == "leftover"] == left


def test_hiding_the_listed_forms_clears_the_list_and_the_public_site(journal):
    path = "/".join(f"Zq{n}xWv7Lp" for n in range(40))
    journal.note(
        "with-nora",
        "Nora Stone (@tide_watch9) said so, and I gave Stone's map to Nora.\n\n"
        "戸田千鶴が来た。戸田さんの chat id: 583920174。\n\n"
        f"See nas.attic.lan, [this](https://discord.gg/aB3dE9) and https://a.example/invite/{path}",
        title="A day with Ingrid",
        tags="[Tomasz]",
    )
    forms = [form for name in names(journal) for form in name["forms"]]
    assert journal.run("hide", "--", *forms).exit_code == 0
    assert names(journal) == []
    journal.publish()
    site = journal.everything().lower()
    secrets = "nora stone tide_watch 戸田 千鶴 583920174 attic ab3de9 xwv7lp ingrid tomasz"
    assert [word for word in secrets.split() if word in site] == []


def test_only_text_that_could_be_published_is_searched(journal):
    journal.note("a", "Ingrid came. <!-- So did Tomasz. -->\n\n<private>And Priya.</private>")
    journal.note("b", "Nora came.", visibility="private")
    journal.note("c", "Pieter came.", visibility=None)
    assert [(name["text"], name["context"]) for name in names(journal)] == [
        ("Ingrid", "Ingrid came.")
    ]
    assert texts(journal, "content") == ["Ingrid", "Pieter"]
    assert "private and never published: 1 entry" in journal.run("names", "b").output


def test_entries_that_wait_or_are_held_are_searched(journal):
    journal.write("site/site.yaml", "approval: required\n")
    journal.note("a", "Ingrid came.")
    journal.note("b", "Tomasz came. (off the record)")
    assert texts(journal) == ["Ingrid", "Tomasz"]


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_with_nothing_marked_it_says_how_to_search_the_rest(journal, flags):
    journal.note("my diary", "Ingrid came.", visibility=None)
    assert "`forklore names 'content/my diary.md'`" in journal.run("names", *flags).output
    assert texts(journal, "content/my diary.md") == ["Ingrid"]


def test_an_unknown_target_is_an_error_and_the_json_is_still_a_list(journal):
    done = journal.run("names", "--json", "nowhere")
    assert (done.exit_code, json.loads(done.stdout)) == (1, [])
    assert "names no entry" in done.stderr


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Ingrid came.", "INGRID"),
        ("We saw Dr Long.", "Dr. Long"),
        ("戸田さんが来た。", "戸田さん"),
        ("戸田千鶴が来た。", "戸田　千鶴"),
        ("Thanks, @tide_watch9.", "tide_watch9"),
        ("Join https://discord.gg/aB3dE9.", "https://discord.gg/aB3dE9"),
    ],
)
def test_a_kept_name_leaves_the_list_however_it_was_typed(journal, text, kept):
    journal.note("a", text)
    assert len(names(journal)) == 1
    assert "Kept" in journal.run("keep", kept).output
    assert names(journal) == []


def test_a_kept_full_name_covers_its_parts_only_in_entries_that_give_it(journal):
    journal.note("a", "Nora Stone came, and then Nora left.")
    journal.note("b", "Nora came.")
    journal.run("keep", "Nora Stone")
    assert [(name["text"], name["entries"]) for name in names(journal)] == [("Nora", ["b"])]


def test_keeping_protects_nothing_from_a_rule_and_says_so(journal):
    journal.write("redaction/terms.txt", "Ingrid\n")
    assert "redaction/terms.txt:1 still hides" in journal.run("keep", "Ingrid").output
    assert "Ingrid" not in journal.body("Ingrid came.").text


def test_keeping_changes_no_public_byte(journal):
    journal.note("a", "Ingrid came.")
    journal.publish()
    before = journal.files()
    journal.run("keep", "Ingrid", "Quillon Brandvold")
    journal.publish()
    assert journal.files() == before


def test_a_name_is_kept_once(journal):
    journal.run("keep", "Ingrid", "ingrid")
    assert "Already kept" in journal.run("keep", "Ingrid").output
    assert (journal.root / KEPT).read_text().lower().count("ingrid") == 1


@pytest.mark.parametrize("bad", ["", "…", "# note", "a\x1bb", "x" * 3000])
def test_one_unusable_name_keeps_none(journal, bad):
    done = journal.run("keep", "Ingrid", bad)
    assert done.exit_code == 1 and KEPT in done.stderr
    assert not (journal.root / KEPT).exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_and_added_to_as_people_save_it(journal, encoding):
    journal.note("a", "Ingrid came. So did Tomasz, and Priya. 戸田さんも来た。")
    journal.write(KEPT, '# Mine\r\n\r\n- Ingrid  # an author\r\n"Tomasz",\r\n戸田'.encode(encoding))
    assert texts(journal) == ["Priya"]
    journal.run("keep", "Priya")
    assert texts(journal) == []


def test_names_kept_on_two_branches_merge(journal):
    def git(*arguments):
        identity = ("-c", "user.name=Owner", "-c", "user.email=owner@example.org")
        env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        subprocess.run(["git", *identity, *arguments], cwd=journal.root, env=env, check=True)

    journal.note("a", "Ingrid came. So did Tomasz.")
    git("init", "-q", "-b", "main")
    git("add", "content", "site", "redaction")
    git("commit", "-qm", "Start")
    for name in ("Ingrid", "Tomasz"):
        git("checkout", "-qb", name, "main")
        journal.run("keep", name)
        git("add", "site")
        git("commit", "-qm", "Keep")
    git("merge", "-qm", "Merge", "Ingrid")
    assert names(journal) == []


def test_a_public_build_loads_no_dictionary(journal):
    journal.note("a", "Ingrid came. 戸田さんも来た。")
    journal.write("redaction/terms.txt", "Nora Stone\n")
    journal.run("keep", "Ingrid")
    script = (
        "import sys, forklore; assert forklore.build(sys.argv[1], review=False, jobs=1).ok;"
        "print([name for name in ('wordfreq', 'sudachipy') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", script, journal.root], capture_output=True)
    assert done.stdout.strip() == b"[]", done.stderr
