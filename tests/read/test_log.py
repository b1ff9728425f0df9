import pytest

from forklore.model import Mark
from forklore.read.claims import read_text
from forklore.read.source import Source

FIRST = "[2026-04-01 09:00:00][s:aa][c:r1][p:null][public] Shown."
LATER = "[2026-04-01 09:05:00]"
# Session, id, parent, text. One fork, at `stem`.
RECORDS = [
    ("calm", "", "", "Before any chain."),
    ("calm", "one1", "null", "The chain begins."),
    ("calm", "two2", "one1", "It goes on."),
    ("tree", "root", "null", "PING"),
    ("tree", "stem", "root", "分かれる前。"),
    ("tree", "lft1", "stem", "PING"),
    ("tree", "rgt1", "stem", "Quietly right."),
    ("tree", "lft2", "lft1", "Openly left."),
    ("tree", "rgt2", "rgt1", "Openly right."),
    ("tree", "lft3", "lft2", "Quietly left."),
]


def read(text, name="a.log"):
    return read_text(Source(f"content/{name}", "", "Asia/Tokyo", text.encode()))


def log(pasted=False, public=()):
    records = []
    for n, (session, id_, parent, text) in enumerate(RECORDS):
        header = f"[2026-04-01 09:{n:02}:00][s:{session}]" + f"[c:{id_}][p:{parent}]" * bool(id_)
        header += "[public]" * (id_ in public) + "[PING]" * (text == "PING")
        records.append(header + ("\n" if pasted else " ") + text.replace("PING", "depth:9"))
    records.insert(7, "[2026-04-01 09:06:00][s:tree][FORK DETECTED at p:stem]")
    return "- " + " - ".join(records) if pasted else "\n".join(records)


def forks(journal):
    return [name.removesuffix("index.html") for name in journal.files() if "/forks/" in name]


def test_the_written_and_the_pasted_form_hold_the_same_records():
    def facts(reading):
        assert not reading.problems
        return [(e.key, e.kind, e.when, e.parent_id, e.text, e.flaws) for e in reading.entries]

    assert facts(read(log())) == facts(read(log(pasted=True), "a.md"))
    assert len(facts(read(log()))) == len(RECORDS)


@pytest.mark.parametrize("pasted", [False, True])
def test_a_partly_public_fork_shows_its_public_arms_only(journal, pasted):
    journal.write("content/a.md", log(pasted, {"stem", "lft2", "rgt2"}))
    journal.publish()
    parents = {key: row["parent"] for key, row in journal.listed("--public").items()}
    assert parents == {"tree/stem": None, "tree/lft2": "tree/stem", "tree/rgt2": "tree/stem"}
    assert forks(journal) == ["sessions/tree/forks/stem/"]
    site = journal.everything()
    assert not [
        word for word in ("lft1", "rgt1", "lft3", "Quietly", "depth:", "calm") if word in site
    ]

    journal.write("content/a.md", log(pasted, {"stem", "lft2"}))
    journal.publish()
    assert forks(journal) == []
    assert "rgt2" not in journal.everything()


@pytest.mark.parametrize(
    ("rest", "key", "mark", "text"),
    [
        (" plain", "log/20260401-090500", Mark.NONE, "plain"),
        ("[s:a_b-C]\nbelow\n  and on", "a_b-C/20260401-090500", Mark.NONE, "below\nand on"),
        ("[s:a][c:1][p:null][PUBLIC] x", "a/1", Mark.PUBLIC, "x"),
        ("[public][s:a][c:1][private] x", "a/1", Mark.PRIVATE, "x"),
        ("[s:a][c:1] [public] x", "a/1", Mark.NONE, "[public] x"),
        ("[s:a][c:1][public] [private] x", "a/1", Mark.PRIVATE, "[private] x"),
        ("[s:a][c:1][public]\n[private] x", "a/1", Mark.PRIVATE, "[private] x"),
        ("[s:a][c:1][public] [private](a.md)", "a/1", Mark.PUBLIC, "[private](a.md)"),
        ("[s:a][c:1] [prıvate] x", "a/1", Mark.PRIVATE, "[prıvate] x"),
        (f"[s:a][c:1] x\n  {FIRST}", "a/1", Mark.NONE, f"x\n{FIRST}"),
        (f"[s:a][c:1] x - {FIRST}", "a/1", Mark.NONE, f"x - {FIRST}"),
    ],
)
def test_one_record(rest, key, mark, text):
    (entry,) = read(LATER + rest).entries
    assert (entry.key, entry.mark, entry.text) == (key, mark, text)
    assert entry.when == "2026-04-01T09:05:00+09:00"


@pytest.mark.parametrize(
    "header",
    [
        "[2026-04-01 09:05:00[s:aa]",
        "[2026-04-31 09:05:00]",
        "[2026/04/01 09:05:00]",
        "[2O26-04-01 09:05:00]",
        "2026-04-01 09:05:00]",
        "[s:aa][c:r2]",
        f"{LATER}[s:aa][c:r2",
        f"{LATER}[s:aa][pubic]",
        f"{LATER}[s:aa][s:bb]",
        f"{LATER}[s:a/b]",
    ],
)
def test_a_broken_header_is_an_error_and_joins_nothing(header):
    reading = read(f"{FIRST}\n{header} Hidden.\nHidden too.")
    assert [(p.severity, p.code, p.line) for p in reading.problems] == [("error", "log-header", 2)]
    assert [(e.mark, "Hidden" in e.text) for e in reading.entries] == [
        (Mark.PUBLIC, False),
        (Mark.BROKEN, True),
    ]


@pytest.mark.parametrize(
    ("more", "severities"),
    [
        (f"{LATER}[s:aa][c:r2][p:r1] Lost its line break.", ["error"]),
        (f"\n> {LATER}[s:aa] Text.", ["error"]),
        (f"\n**{LATER}** Text.", ["error"]),
        (f" and {LATER}[s:aa][private] Text.", ["error"]),
        (f" I expect {LATER}[s:aa] next.", ["warning"]),
        (f"\n  {LATER}[s:aa][private] Indented.", ["warning"]),
        (f"\n  {LATER}[s:aa] Indented.", []),
        (f" See `{LATER}[s:aa][private]`.", []),
        ("\n> [2026-03-31 09:00:00][s:aa] The past, quoted.", []),
    ],
)
def test_a_header_inside_a_record_is_doubted(more, severities):
    (entry,) = read(FIRST + more).entries
    assert [flaw.severity for flaw in entry.flaws] == severities


def test_tags_apart_from_the_time_are_reported():
    assert [p.code for p in read(f"{LATER} [s:aa][c:r2] Text.").problems] == ["near-mark"]


def test_front_matter_applies_to_every_record():
    text = f"---\npublic: true\nauthor: rin\n---\n{LATER} a\n{LATER}[private] b"
    found = [(e.author, e.mark, e.line) for e in read(text).entries]
    assert found == [("rin", Mark.PUBLIC, 5), ("rin", Mark.PRIVATE, 6)]


@pytest.mark.parametrize("top", ["---\ndraft: true\n---\n", "# April [private]\n"])
def test_a_private_file_outranks_a_public_tag(top):
    assert [entry.mark for entry in read(top + FIRST).entries] == [Mark.PRIVATE]


def test_a_log_quoted_in_a_fence_is_no_log():
    assert [e.key for e in read(f"Like this:\n\n```\n{FIRST}\n```\n", "n.md").entries] == ["n"]


def test_records_too_far_down_a_note_are_reported(journal):
    journal.write("content/n.md", "Prose.\n" * 9 + FIRST)
    assert [(p.severity, p.line) for p in journal.problems()] == [("warning", 10)]


@pytest.mark.parametrize(("opener", "closer"), [("<!--", "-->"), ("<THINK>", "</THINK>")])
def test_a_passage_over_several_records_withholds_them_all(journal, opener, closer):
    texts = (f"{opener} a", "b", f"c {closer}", "d")
    lines = (f"[2026-04-01 09:0{n}:00][s:s][c:{n}][public] {t}\n" for n, t in enumerate(texts))
    journal.write("content/a.log", "".join(lines))
    assert [key for key, row in journal.listed().items() if row["public"]] == ["s/3"]
