import subprocess

import pytest


@pytest.mark.parametrize(
    "passage",
    [
        "We agreed that the second harbour survey would stay between the three of us until the "
        "council had met, because the numbers in it contradict everything that the mayor said in "
        "spring about the height of the new sea wall.",
        "二回目の港の調査は、議会が開かれるまで三人のあいだに留めておくことにした。"
        "そこにある数字が、新しい防潮堤の高さについて町長が春に話した内容と食い違うからだ。",
    ],
    ids=["en", "ja"],
)
def test_repeating_a_long_private_passage_warns_the_owner_only(journal, passage):
    journal.note("secret", f"Before. {passage} After.", visibility="private")
    journal.note("short", passage[:40])
    journal.note("n", f"> As I wrote, {passage[:30]}\n> {passage[30:]}")
    [problem] = journal.build().problems
    assert (problem.code, problem.file) == ("echo", "content/n.md")
    assert "content/secret.md" in problem.message and "secret" not in journal.everything()


def test_check_warns_of_a_rules_file_that_git_ignores(journal):
    subprocess.run(["git", "init", "-q", journal.root], check=True)
    journal.write("redaction/names.txt", "Boris\n")
    assert not journal.problems()
    journal.write(".gitignore", "*.txt\n")
    assert [p.file for p in journal.problems("ignored-rules")] == ["redaction/names.txt"]
