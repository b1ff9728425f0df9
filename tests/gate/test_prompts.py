import json

import pytest

KEY = "s/u1"
SECRET = "hunter" + "2Xq9!"
HEAD = f"key: {KEY}\nkind: turn\ndate: 2026-03-01T00:20:00+00:00\nauthor: User\nsession: s\n"
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"
)


def ask(journal, prompt, answer="Let me look."):
    common = {"sessionId": "s", "timestamp": "2026-03-01T00:20:00Z"}
    records = [
        {
            "type": role,
            "uuid": id_,
            "parentUuid": parent,
            "message": {"role": role, "content": text},
        }
        for role, id_, parent, text in (
            ("user", "u1", None, prompt),
            ("assistant", "u2", "u1", [{"type": "text", "text": answer}]),
        )
    ]
    journal.write("content/s.jsonl", "".join(json.dumps(r | common) + "\n" for r in records))


def shown(journal, site="public"):
    return journal.page("sessions/s", site).select_one("#u1 .prose")


def published(journal, prompt, *, target=KEY):
    ask(journal, prompt)
    assert journal.run("approve", target).exit_code == 0
    journal.publish()
    return shown(journal)


def approved_earlier(journal, text, version=2, fields=""):
    """As a Forklore that read prompts as Markdown stored it."""
    block = "".join(f"      {line}\n" for line in f"{HEAD}{fields}\n{text}".split("\n"))
    head = f'version: {version}\nentries:\n  "{KEY}":\n    approved: |\n'
    journal.write("site/approvals.yaml", head + block)


@pytest.mark.parametrize(
    "prompt",
    [
        "Why does __init__.py ignore this?\n# listen port\nport = 80",
        'df[["a"]] and [[notes/x]] and ![[x]] and [a](b.md "c")',
        "  def f():\n\tpass\n\n\n    return  *a* \\* `b`",
        "<b>x</b> &amp; <script>alert(1)</script> $a^2$ #tag -- ==b== 'c'",
        "| a |\n|---|\n| 1 | 2 |\n\n[^1]: unused\n[x]: ./y.md\n\n> quote\n1. one\n1. two\n---",
        "Look:\n```python what\n  never closed",
        "See https://example.com/a_b_c, or (www.example.com).",
        "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other",
        'What does printf("100%%") print?',
        'printf("%d%%", a); printf("%.1f%%", b); echo ${f%%.*}',
        "%%time\nf()\n%%timeit\ng()",
        "Is a lone %% a comment?",
        "What does the <think> tag do, or `<!-- this -->`?",
    ],
)
def test_a_prompt_is_approved_with_its_folder_and_shown_as_typed(journal, prompt):
    prose = published(journal, prompt, target="content")
    assert [block.text for block in prose.select("pre.typed")] == [prompt]
    assert {tag.name for tag in prose.find_all()} <= {"pre", "a"}
    assert not journal.problems()


def test_an_answer_is_still_markdown(journal):
    ask(journal, "Why?", "It is **so**. <!-- aside -->")
    journal.run("approve", "content")
    journal.publish()
    assert journal.page("sessions/s").select_one("#u2 strong").text == "so"
    assert "aside -->" not in journal.everything()


@pytest.mark.parametrize("info", ["", "python", "mermaid", "math", "posterior", "my own words"])
def test_fenced_code_is_only_code_and_its_markers_are_no_doubts(journal, info):
    code = "graph TD\n  A --> B\n<private>a</private> %%b%%\n"
    prose = published(journal, f"Before\n```{info}\n{code}```\nafter", target="content")
    assert prose.select_one("pre code").text == code
    assert [block.text for block in prose.select(".typed")] == ["Before", "after"]
    assert (info in prose.text) or " " not in info


def test_a_prompt_publishes_no_file(journal):
    journal.write("content/pic.png", PNG)
    published(journal, "![a](pic.png) ![[pic.png]]")
    assert not [name for name in journal.files() if name.endswith("pic.png")]


@pytest.mark.parametrize(
    ("prompt", "left"),
    [
        ("Ask Al**ic**e now", "Ask █ now"),
        ("Ask Al`ic`e now", "Ask █ now"),
        ("Ask Al[ic](http://x.example/q)e now", "Ask █ now"),
        ("Ask Al<span title='a'>ic</span>e now", "Ask █ now"),
        ("Ask [Al][r]ic&#101; now\n\n[r]: ./x.md", "Ask [█ now\n\n[r]: ./x.md"),
        ("Al[ic](z)e, [x](y) Malice", "█, [x](y) Malice"),
        ("Ask $\\mathrm{Al}\\mathrm{ice}$ now", "Ask $█$ now"),
        ("<ruby>Alice<rt>ありす</rt></ruby>!", "<ruby>█<rt>█</rt></ruby>!"),
        (f"**Password:** `{SECRET}` ok", "**Password:** `█` ok"),
        (f"Password:\n\n**{SECRET}**", "Password:\n\n█"),
        (f"## Password\n```\n{SECRET}\n```", "## Password\n█"),
        (f"user | password\n-|-\nbob | {SECRET}", "user | password\n-|-\nbob | █"),
    ],
)
def test_what_markdown_would_spell_is_hidden_as_typed(journal, prompt, left):
    journal.write("redaction/rules.yaml", "terms: [Alice]\n")
    text = published(journal, prompt).text
    assert "█".join(filter(None, f" {text.strip()} ".split("█"))).strip() == left


def test_the_owner_sees_a_split_term_marked_in_place(journal):
    journal.write("redaction/rules.yaml", "terms: [Alice]\n")
    ask(journal, "Ask Al[ic](z)e now")
    journal.build()
    assert shown(journal, "review").select_one("mark").text == "Al[ic](z)e"


@pytest.mark.parametrize(
    "marked",
    [
        "<private>owes me</private>",
        "<private>owes me",
        "%%owes me%%",
        "room 12%%owes me%%",
        "100%% <think>owes me</think> 50%%",
        "<!-- owes me -->",
        "{% comment %}owes me{% endcomment %}",
        "::: private\nowes me\n:::",
        "## Ann [private]\nowes me",
        "(off the record) owes me",
        "```\n<private>owes me</private>",
    ],
)
def test_a_marker_holds_a_prompt_until_its_key_is_approved(journal, marked):
    ask(journal, prompt := f"Hello.\n{marked}")
    said = journal.run("approve", "content").output
    assert "shown whole" in said and "forklore cut" in said and "owes" not in said
    journal.publish()
    assert "owes" not in journal.everything()
    assert published(journal, prompt).text.strip() == prompt


@pytest.mark.parametrize("first", ["approve", "cut"])
def test_a_cut_takes_marked_text_out_and_the_owner_still_sees_it(journal, first):
    ask(journal, "Hello __you__.\n<!-- owes me -->\nBye <private>Ann Lee</private> now.")
    steps = [("cut", KEY, "owes me"), ("cut", KEY, "Ann Lee")]
    steps.insert(0 if first == "approve" else 2, ("approve", KEY))
    assert [journal.run(*step).exit_code for step in steps] == [0, 0, 0]
    journal.publish(review=True)
    assert shown(journal).text.strip() == "Hello __you__.\nBye now."
    left_out = [each.text.strip() for each in shown(journal, "review").select(".withheld")]
    assert left_out == ["<!-- owes me -->", "<private>Ann Lee</private>"]


def test_a_passage_that_was_cut_from_a_prompt_is_still_heard_in_an_echo(journal):
    secret = " ".join(f"the harbour master number{n} counted boats" for n in range(8))
    published(journal, f"Hello there.\n<private>{secret}</private>")
    assert not journal.problems("echo")
    journal.run("cut", KEY, secret)
    journal.note("n", secret)
    journal.run("approve", "n")
    assert [p.file for p in journal.problems("echo")] == ["content/n.md"]


@pytest.mark.parametrize("version", [1, 2])
def test_what_an_earlier_approval_left_out_stays_out(journal, version):
    ask(journal, "Fix __init__.py <private>owes me</private> today please.")
    approved_earlier(journal, "Fix __init__.py today please.", version)
    journal.publish()
    before = journal.files()
    assert shown(journal).text.strip() == "Fix __init__.py today please."
    ask(journal, "Fix __init__.py <private>owes you</private> today please.")
    for arguments in (["content/s.jsonl", "--despite-doubts"], [KEY]):
        assert journal.run("approve", *arguments).exit_code == 0
    journal.run("withdraw", "s/u2")
    journal.publish()
    assert journal.files() == before
    journal.run("cut", KEY, "please")
    journal.publish()
    assert shown(journal).text.strip() == "Fix __init__.py today."


def test_a_withdrawal_and_a_new_approval_show_it_whole(journal):
    prompt = "Read [this](plan.md) <!-- old banner -->"
    ask(journal, prompt)
    approved_earlier(journal, "Read [this](plan.md)")
    journal.run("withdraw", KEY)
    assert published(journal, prompt).text.strip() == prompt


@pytest.mark.parametrize(
    "prompt",
    [
        "Read [this](merger.md)",
        "Read [[merger]]",
        "Read\n\n[//]: # (merger)",
        '<b id="merger">a</b>',
    ],
)
def test_what_markdown_did_not_show_under_an_earlier_approval_is_not_shown(journal, prompt):
    ask(journal, prompt)
    approved_earlier(journal, prompt)
    journal.publish()
    assert shown(journal).text.strip() and "merger" not in journal.everything()


def test_a_withdrawal_knows_a_prompt_under_another_key_whatever_its_passage_says(journal):
    ask(journal, "Hello <!-- one -->")
    journal.run("withdraw", KEY)
    ask(journal, "Hello <!-- two -->")
    path = journal.root / "content/s.jsonl"
    path.write_text(path.read_text().replace('"s"', '"t"'))
    assert "withdrawn" in journal.listed()["t/u1"]["why"]
