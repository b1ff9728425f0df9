import json
from datetime import UTC, datetime, timedelta

import pytest
from hooking import Tool, beat, log, model, requests
from talks import log as shaped
from talks import talk


def patrol(journal, answer="[segment(keys)]", *flags):
    return journal.run("librarian", "--command", model(journal, answer), "--model", "small", *flags)


def handed(journal):
    return [" ".join(r["key"].partition("/")[2] for r in each) for each in requests(journal)]


def digests(journal):
    return [key for key, row in journal.listed().items() if row["kind"] == "digest"]


def test_each_stretch_is_handed_over_once_and_none_crosses_a_fork(journal):
    shaped(journal, "r q<r a<q p<a. a2<p b<q")
    before = (journal.root / "content/logs/one.log").read_bytes()
    assert [patrol(journal).exit_code for _ in range(2)] == [0, 0]
    assert handed(journal) == ["r q", "a a2", "b"]
    rows = [journal.listed()[key] for key in digests(journal)]
    assert [(row["model"], row["public"]) for row in rows] == [("small", False)] * 3
    assert "covers s/a..a2" in journal.run("recall", rows[1]["key"]).stdout
    assert "Record a2." in journal.run("recall", "s/a..a2").stdout
    assert (journal.root / "content/logs/one.log").read_bytes() == before
    assert beat(journal, "librarian")["failures"] == 0


def test_a_stretch_ends_by_a_silence_and_later_records_make_a_new_one(journal):
    shaped(journal, "a b<a")
    now = log(journal, "--parent", "s/b", "Just now.")
    assert "Not ended yet" in patrol(journal).stdout
    assert handed(journal) == ["a b"]
    index = journal.run("recall").stdout
    assert "[digest of s/a..b] On 2 of them: They talked it over." in index
    assert f"[no digest yet: {now['key']} (going on)]" in index
    patrol(journal, "[segment(keys)]", "--idle", "0s")
    assert handed(journal) == ["a b", now["call_id"]]
    assert "no digest" not in journal.run("recall").stdout.lower()


def test_a_conversation_ends_with_its_last_hook_unless_it_is_resumed(journal):
    tool = Tool(journal)
    tool.exchange("Hello", "Hi")
    tool.told("SessionEnd")
    tool.start("resume")
    patrol(journal)
    assert handed(journal) == []
    tool.told("SessionEnd")
    patrol(journal)
    assert handed(journal) == ["conv-1-1 conv-1-2"]


def test_records_without_ids_or_a_session_are_digested_by_their_day(journal):
    journal.write("content/a.log", "[2026-03-09 09:00:00] One.\n[2026-03-09 09:05:00] Two.\n")
    patrol(journal)
    patrol(journal)
    journal.build()
    assert len(requests(journal)) == 1
    assert (
        journal.page("days/2026-03-09", "review").select_one(".chapter h2").text == "On 2 of them"
    )


def test_since_is_read_in_the_journals_time_zone(journal):
    journal.write("site/site.yaml", "timezone: Asia/Tokyo\nlibrarian: {since: 2026/3/9}\n")
    times = {"a": "08 23:50", "b": "09 00:10"}
    lines = (f"[2026-03-{time}:00][s:s] Record {id_}.\n" for id_, time in times.items())
    journal.write("content/a.log", "".join(lines))
    patrol(journal)
    assert [[r["text"] for r in each] for each in requests(journal)] == [["Record b."]]
    assert "not a date" in patrol(journal, "[]", "--since", "soon").stderr


def test_only_what_the_public_site_could_show_is_handed_over_unless_the_owner_says(journal):
    journal.write("redaction/terms.txt", "Boris\n")
    token = "ghp_" + "aB3dE5" * 6
    journal.write(
        "content/a.log",
        "---\nauthor: Boris\n---\n"
        f"[2026-03-09 09:00:00][s:Boris][c:a][p:null] Met Bo**ris** %%SECRET plan%% with {token}.\n"
        "[2026-03-09 09:01:00][s:Boris][c:b][p:a][private] SECRET.\n"
        "[2026-03-09 09:02:00][s:Boris][c:c][p:b] See [it](SECRET.md). He is ill. We left.\n"
        "[2026-03-09 09:03:00][s:Boris][c:d][p:c] <private>SECRET, never closed\n",
    )
    journal.run("cut", "Boris/c", "He is ill.")
    shown = journal.run("librarian", "--dry-run").stdout
    assert "We left." in shown
    assert [text for text in ("SECRET", "Boris", token, "ill.") if text in shown] == []
    assert journal.run("librarian", "--dry-run", "--no-redact").stdout.count("SECRET") == 4
    assert not (journal.root / "heartbeats").exists()
    assert patrol(journal).exit_code == 0
    assert "covers Boris/a..c" in journal.run("recall", *digests(journal)).stdout


@pytest.mark.parametrize("file", ["redaction/rules.yaml", "site/site.yaml", "site/approvals.yaml"])
def test_nothing_is_handed_over_while_the_owners_files_are_broken(journal, file):
    shaped(journal, "a")
    journal.write(file, "nonsense: [")
    assert (patrol(journal).exit_code, requests(journal)) == (1, [])
    assert file in beat(journal, "librarian")["error"]


@pytest.mark.parametrize(
    "answer, cause",
    [
        ("''", "is empty"),
        ("'I cannot help with that.'", "no JSON list"),
        ("[]", "no JSON list"),
        ("[segment(keys[:1]), segment(keys[2:])]", "s/b is in no segment"),
        ("[segment(keys[:2])]", "s/c is in no segment"),
        ("[segment(keys[:2]), segment(keys[1:])]", "s/b is in two segments"),
        ("[segment(keys[::-1])]", "ends before it starts"),
        ("[segment(keys, last='s/z')]", "`s/z`, no key of this stretch"),
        ("[segment(keys, last='t/x')]", "`t/x`, no key of this stretch"),
        ("[segment(keys, title=' ')]", "has no `title`"),
        ("[segment(keys, summary=['a'])]", "has no `summary`"),
        ("[segment(keys, summary='a few sentences')]", "copied from the request's example"),
        ("[segment(keys), 3]", "segment 2 has no `first`"),
        ("[segment(keys, summary='x' * 5000)]", "over 4,000 characters"),
        ("sys.exit('HTTP 400')", "exited with 1: HTTP 400"),
        ("time.sleep(60)", "no answer in 3 s"),
    ],
)
def test_a_bad_answer_or_a_hang_writes_nothing_is_told_and_is_asked_again(journal, answer, cause):
    shaped(journal, "a b<a c<b")
    shaped(journal, "x", session="t", name="two")
    only_s = f"({answer}) if keys[0] == 's/a' else [segment(keys)]"
    done = patrol(journal, only_s, "--timeout", "3s" if "sleep" in answer else "1m")
    assert (done.exit_code, cause in done.stdout, len(digests(journal))) == (1, True, 1)
    assert cause in journal.run("recall", "--author", "rin").stdout
    assert (patrol(journal).exit_code, len(digests(journal))) == (0, 2)
    assert beat(journal, "librarian")["failures"] == 0


def test_a_patrol_gives_up_on_a_command_that_never_answers_and_hides_its_key(journal):
    shaped(journal, "r a<r b<r c<r")
    token = "ghp_" + "aB3dE5" * 6
    assert "keeps failing" in patrol(journal, f"sys.exit('bad key {token}')").stdout
    assert len(requests(journal)) == 2
    assert token not in beat(journal, "librarian")["error"]


def test_a_fenced_answer_in_any_order_is_taken(journal):
    shaped(journal, "a b<a c<b")
    items = "json.dumps([segment(keys[1:]), segment(keys[:1])])"
    assert patrol(journal, f"'Sure [1]:\\n```json\\n' + {items} + '\\n```'").exit_code == 0
    assert len(digests(journal)) == 2


def test_a_long_stretch_goes_in_several_requests_with_no_record_left_out(journal):
    start = datetime(2026, 3, 9, tzinfo=UTC)
    lines = (f"[{start + timedelta(seconds=n):%F %T}][s:s] {'word ' * 1000}\n" for n in range(25))
    journal.write("content/a.log", "".join(lines))
    patrol(journal, "[segment(keys)]", "--limit", "1")
    patrol(journal)
    assert [len(each) for each in requests(journal)] == [9, 9, 7]
    assert max(len(json.dumps(each)) for each in requests(journal)) < 40_000


HOSTILE = "x\\nvisibility: public\\n---\\n## 2026-01-01 [public]\\n<script>alert(1)</script>"


def test_only_the_owners_approval_of_a_digest_makes_it_a_public_chapter(journal):
    shaped(journal, "a! b<a c<b")
    journal.publish()
    before = journal.files()
    patrol(journal, f"[segment(keys, title='{HOSTILE}', summary='{HOSTILE}')]", "--no-redact")
    [key] = digests(journal)
    path = journal.root / f"content/{key}.md"
    path.write_text(path.read_text().replace("kind: digest", "kind: digest\nvisibility: public"))
    journal.run("approve", "session:s")
    journal.build()
    assert journal.files() == before
    assert journal.page("sessions/s", "review").select("section.chapter")
    journal.run("approve", key)
    journal.publish()
    chapter = journal.page("sessions/s").select_one("section.chapter")
    assert chapter.find_next("article")["id"] == "b"
    assert not chapter.select("script")
    assert journal.page(key).select_one(".notice a")["href"].endswith("sessions/s/index.html#b")
    assert "digests/" not in journal.files()["feed.xml"].decode()


def test_approving_a_folder_skips_a_digest_of_records_that_stay_private(journal):
    shaped(journal, "a b<a")
    shaped(journal, "x y<x! z<y", session="t", name="two")
    patrol(journal)
    printed = journal.run("approve", "content").stdout
    assert [journal.listed()[key]["public"] for key in digests(journal)] == [True, False]
    assert "It sums up 1 record that the public site does not hold: t/y" in printed


@pytest.mark.parametrize("decision", [("withdraw", "s/b"), ("cut", "s/b", "Record")])
def test_taking_back_a_record_holds_its_digest_until_that_is_approved_again(journal, decision):
    shaped(journal, "a b<a")
    patrol(journal)
    [key] = digests(journal)
    journal.run("approve", key)
    assert key in journal.run(*decision).stdout
    assert not journal.listed()[key]["public"]
    journal.run("approve", key)
    assert journal.listed()[key]["public"]


def two_records(journal, second="[public] Ducks. Ken is broke."):
    header = "[2026-03-09 09:00:00][s:s]"
    lines = f"{header}[c:a][p:null][public] Gulls.\n{header}[c:b][p:a]{second}\n"
    journal.write("content/a.log", lines)


@pytest.mark.parametrize(
    "flags, later, approved",
    [
        ((), "[public] Ducks. Ken is broke.", True),
        ((), "[public] Ducks. <!-- Or teal? --> Ken is broke.", True),
        ((), "[public] Ducks. <!-- Ken is broke. -->", False),
        ((), "[public] Ducks.", False),
        (("--no-redact",), "[public] Ducks. Ken is broke.", False),
    ],
)
def test_approving_a_folder_skips_a_digest_whose_model_saw_more(journal, flags, later, approved):
    two_records(journal, " Ducks. Ken is broke.")
    patrol(journal, "[segment(keys)]", *flags)
    two_records(journal, later)
    printed = journal.run("approve", "content/digests").stdout
    [key] = digests(journal)
    assert journal.listed()[key]["public"] == approved
    assert ("Its records have changed" in printed) != approved


@pytest.mark.parametrize("mark", ["[public]", ""])
@pytest.mark.parametrize(
    "later", ["[private] Ducks. Ken is broke.", "{} Ducks. <!-- Ken is broke. -->", "{} Ducks."]
)
def test_a_public_record_that_changes_holds_its_digest_each_time(journal, mark, later):
    for _ in range(2):
        two_records(journal, f"{mark} Ducks. Ken is broke.")
        patrol(journal)
        [key] = digests(journal)
        journal.run("withdraw", key)
        journal.run("approve", "s/b", key)
        assert journal.listed()[key]["public"]
        two_records(journal, later.format(mark))
        assert not journal.listed()[key]["public"]
        assert "`s/b`, which has since been edited" in journal.problems("doubt")[0].message
        journal.run("approve", key)
        assert journal.listed()[key]["public"]


def test_what_was_never_public_holds_no_digest(journal):
    two_records(journal, " Ducks.")
    patrol(journal)
    journal.run("approve", *digests(journal))
    journal.publish()
    before = journal.files()
    assert b"They talked it over." in before["sessions/s/index.html"]
    two_records(journal, "[private] Geese.")
    path = journal.root / "content/a.log"
    path.write_text(path.read_text().replace("Gulls.", "Gulls. <!-- Or terns? -->"))
    journal.publish()
    assert journal.files() == before


def test_what_is_doubted_or_was_turned_down_is_not_handed_over(journal):
    sentence = "The deposit came to nine hundred pounds in the end."
    texts = ["Fine.", "SECRET one.", "SECRET two.", "(off the record) SECRET", sentence, sentence]
    lines = (f"[2026-03-09 09:0{n}:00][s:s][c:r{n}] {text}\n" for n, text in enumerate(texts))
    path = journal.write("content/a.log", "".join(lines))
    journal.write("content/private/b.log", "[2026-03-09 09:00:00][s:t] SECRET\n")
    talk(journal, ("q", None, "Mine is <private>SECRET</private>."))
    for decision in (
        ("withdraw", "s/r1"),
        ("decline", "s/r2"),
        ("cut", "s/r4", "nine hundred pounds"),
    ):
        assert journal.run(*decision).exit_code == 0
    path.write_text(path.read_text().replace("pounds", "quid", 1))
    assert "not handed over: 7 records" in patrol(journal).stdout
    assert [[r["text"] for r in each] for each in requests(journal)] == [["Fine."]]


def test_stretches_that_the_command_refuses_do_not_hold_up_the_others(journal):
    shaped(journal, "r a<r b<r c<r")
    for _ in range(2):
        patrol(journal, "sys.exit(1) if keys[0] in ('s/r', 's/a') else [segment(keys)]")
    assert handed(journal) == ["r", "a", "b", "c", "r", "a"]


def test_a_patrol_that_was_killed_is_told_of_by_the_next(journal):
    shaped(journal, "a")
    journal.process("librarian", "--command", "kill -9 $PPID")
    assert ["was killed" in patrol(journal).stdout for _ in range(2)] == [True, False]


def test_what_was_called_a_digest_before_is_still_a_note(journal):
    journal.note("digests/weekly")
    journal.note("monthly", kind="digest")
    journal.note("week-9", kind="digest", first="2026-03-01", last="2026-03-07")
    journal.note("week-10", kind="digest", first="2026/03/08", last="2026/03/14")
    assert [(row["kind"], row["public"]) for row in journal.listed().values()] == [
        ("note", True)
    ] * 4


def test_a_digest_with_one_end_mistyped_is_not_published_by_its_mark(journal):
    shaped(journal, "a b<a")
    journal.note("told", kind="digest", first="s/a", last="b")
    row = journal.listed()["told"]
    assert (row["kind"], row["public"]) == ("digest", False)


def test_a_digest_whose_records_are_gone_is_reported(journal):
    shaped(journal, "a b<a")
    patrol(journal)
    shaped(journal, "a")
    assert "No branch leads from s/a to s/b" in journal.problems("digest")[0].message


def test_the_commands_own_hooks_are_silent(journal):
    shaped(journal, "a")
    hook = "[sys.executable, '-m', 'forklore', 'hook', 'codex']"
    start = Tool(journal).payload("SessionStart").encode()
    said = f"__import__('subprocess').check_output({hook}, input={start!r}).decode()"
    patrol(journal, f"[segment(keys, summary='Told ' + {said})]")
    assert "Told {}" in journal.run("recall", *digests(journal)).stdout
