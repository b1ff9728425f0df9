"""How often `recall --ask` has the evidence in its first passages, on benchmarks/questions/.

Arguments are further models to measure, each a name or a folder as for `meaning:`.
"""

import json
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from forklore.agent.asking.answers import Excerpt, ask, index_all
from forklore.agent.workplace import open_workplace

QUESTIONS = Path(__file__).parent / "questions"


def rank(found: list[Excerpt], evidence: list[dict[str, str]]) -> int:
    """Of the first passage that is evidence, from 1."""
    for number, each in enumerate(found, 1):
        if any(e["key"] == each.key and e.get("quote", "") in each.text for e in evidence):
            return number
    return sys.maxsize


def measure(root: Path, model: str) -> None:
    (root / "site/site.yaml").write_text(f"meaning: {json.dumps(model or 'off')}\n")
    index_all(place := open_workplace(root), lambda *_: None)
    ranks, warned = defaultdict(list), defaultdict(list)
    for line in (QUESTIONS / "questions.jsonl").read_text("utf-8").splitlines():
        question = json.loads(line)
        found = ask(place, question["question"]).excerpts
        position = rank(found, question["evidence"])
        outcome = "found" if position <= 10 else "missed" if question["evidence"] else "unrecorded"
        warned[outcome].append(all(each.poor for each in found))
        for group in (question["lang"], question["type"]) if question["evidence"] else ():
            ranks[group].append(position)
    print(model or "words alone")
    for group, own in sorted(ranks.items(), key=lambda pair: (len(pair[0]) > 2, pair[0])):
        shares = (f"top {n}: {mean(r <= n for r in own):4.0%}" for n in (1, 3, 10))
        print(f"  {group:10} {len(own):3}  {'  '.join(shares)}")
    for outcome, own in sorted(warned.items()):
        print(f"  said to be poor: {sum(own)} of {len(own)} {outcome}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        journal = shutil.copytree(QUESTIONS, Path(scratch, "journal"))
        for name in ("", *sys.argv[1:]):
            measure(journal, str(Path(name).resolve()) if name and Path(name).is_dir() else name)
