"""Seeded journals to measure with: the same arguments always give the same bytes."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import accumulate, product
from pathlib import Path
from uuid import UUID

ENTRY_BYTES = 2500
SESSIONS = 5  # fixed, so that more records mean deeper sessions, where quadratic work shows
START = datetime(2000, 1, 1, tzinfo=UTC)  # 100,000 entries must end in the past, or Hugo skips some


def _words(text: str) -> list[str]:
    return text.split()


NOUNS = _words("""
    ledger harbour window cache index chart letter garden parser budget schedule river station
    kitchen archive margin question answer mistake habit summary branch record signal machine
    library weather morning evening deadline backup table column promise reason pattern sample
    message reader author meeting notebook bridge ladder engine compass lantern market village
    island forest recipe invoice journey method theory result measure estimate surprise silence
    rumour chapter sentence picture folder server network battery calendar holiday neighbour
    teacher student orchard workshop timetable telescope envelope staircase instrument translation
""")
VERBS = _words("""
    checked moved copied measured replaced questioned explained followed repaired ignored counted
    compared delayed opened closed sorted described reached missed changed carried revised tested
    borrowed returned noticed forgot remembered collected divided joined shortened recovered
    rejected accepted predicted confirmed outlasted interrupted resembled contradicted simplified
""")
ADJECTIVES = _words("""
    old new quiet careful slow early late missing second final rough plain narrow broken borrowed
    familiar odd useful empty crowded patient stubborn small heavy bright distant ordinary fragile
    honest temporary unfinished reliable awkward seasonal northern handwritten forgotten spare
""")
JOINS = _words("because although before after while until and but so whenever")
JA_NOUNS = _words("""
    台帳 港 窓 索引 見積書 手紙 庭 予算 予定 川 駅 台所 書庫 余白 質問 答え 間違い 習慣 要約
    分岐 記録 信号 機械 図書館 天気 締切 表 約束 理由 標本 伝言 読者 会議 手帳 橋 市場 村 島 森
    献立 請求書 旅 方法 仮説 結果 見積もり 噂 文章 写真 電池 暦 休日 隣人 先生 果樹園 工房 時刻表
    望遠鏡 封筒 階段 道具 翻訳 キャッシュ サーバー フォルダ テスト ログ カレンダー バックアップ
""")
JA_VERBS = _words("""
    確かめた 動かした 書き写した 測った 取り替えた 疑った 説明した 追いかけた 直した 数えた
    比べた 開いた 閉じた 並べた 見落とした 変えた 運んだ 試した 借りた 返した 忘れた 思い出した
    集めた 分けた つないだ 縮めた 見つけた 断った 受け取った 読み返した 片づけた 調べた
""")
JA_ADJECTIVES = _words("""
    古い 新しい 静かな 丁寧な 遅い 最後の 粗い 狭い 壊れた 見慣れた 妙な 便利な 空の 小さな 重い
    明るい 遠い 普通の 正直な 仮の 書きかけの 確かな 季節の 北の 手書きの 予備の 昨日の
""")
JA_OPENINGS = _words("今朝は 夕方に そのあと 念のため 結局 ところが 久しぶりに 先に ようやく")

TAGS = [*NOUNS, *JA_NOUNS, *map("-".join, product(ADJECTIVES[:10], NOUNS[:25]))]
random.Random(0).shuffle(TAGS)
# Zipf's law: a few tags run to many pages, and most are rare.
_TAG_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(TAGS) + 1)))

_NAMES = product(
    _words("Alda Bram Cleo Dara Emil Fern Gwen Hale Ines Joss"),
    _words("Askwith Brandreth Corvane Dunmow Elstob Farrant Gorrie Hexley Imber Jessop"),
)
_JA_NAMES = product(
    _words("青柳 石動 卯月 榎戸 小鹿 柏原 霧島 久慈 毛塚 駒井"),
    _words("朝子 郁夫 詩乃 英治 音羽 和馬 絹代 邦彦 恵介 琴美"),
)
TERMS = [*map(" ".join, _NAMES), *map("".join, _JA_NAMES)]
USED_TERMS = TERMS[::34]


@dataclass(frozen=True)
class Entry:
    slug: str
    title: str
    date: datetime
    tags: list[str]
    body: str


class _Writer:
    def __init__(self, rng: random.Random, japanese: bool) -> None:
        self.rng, self.japanese = rng, japanese
        self.space = "" if japanese else " "

    def phrase(self) -> str:
        adjectives, nouns = (JA_ADJECTIVES, JA_NOUNS) if self.japanese else (ADJECTIVES, NOUNS)
        return self.rng.choice(adjectives) + self.space + self.rng.choice(nouns)

    def marked_phrase(self) -> str:
        pick, text = self.rng.choice, self.phrase()
        if self.rng.random() > 0.1:
            return text
        link = f"[{text}](https://example.com/{pick(NOUNS)}/{pick(NOUNS)})"
        return pick([f"**{text}**", f"*{text}*", f"`{pick(NOUNS)}`", link])

    def sentence(self, subject: str = "") -> str:
        pick, count = self.rng.choice, self.rng.randrange(2, 90)
        a, b, c = subject or self.phrase(), self.marked_phrase(), self.marked_phrase()
        if self.japanese:
            forms = [
                f"{pick(JA_OPENINGS)}、{a}のために{b}を{pick(JA_VERBS)}。",
                f"{a}が{b}を{pick(JA_VERBS)}ので、{c}を{count}回{pick(JA_VERBS)}。",
                f"{a}と{b}を{pick(JA_VERBS)}が、{c}はそのままにした。",
            ]
        else:
            forms = [
                f"The {a} {pick(VERBS)} our {b}.",
                f"I {pick(VERBS)} the {a} {count} times, {pick(JOINS)} the {b} {pick(VERBS)} it.",
                f"One {a} {pick(VERBS)} the {b}, {pick(JOINS)} we {pick(VERBS)} that {c}.",
            ]
        return pick(forms)

    def paragraph(self, most: int = 5) -> str:
        return self.space.join(self.sentence() for _ in range(self.rng.randint(1, most)))

    def section(self) -> Iterator[str]:
        yield f"## {self.phrase().capitalize()}"
        yield from (self.paragraph() for _ in range(3))
        if self.rng.random() < 0.5:
            yield "\n".join(f"- {self.sentence()}" for _ in range(3))

    def code(self) -> str:
        a, b, c = self.rng.sample(NOUNS, 3)
        return (
            f"```python\ndef count_{a}({b}s, limit={self.rng.randrange(1000)}):\n"
            f"    # {self.phrase()}\n"
            f'    found = [item for item in {b}s if item.kind == "{c}"]\n'
            "    return min(len(found), limit)\n```"
        )


def entries(count: int, seed: int = 1) -> Iterator[Entry]:
    rng = random.Random(seed)
    for number in range(count):
        write = _Writer(rng, japanese=number % 2 == 1)
        blocks = [write.paragraph()]
        if rng.random() < 0.1:
            blocks.append(write.sentence(rng.choice(USED_TERMS)))
        if number % 5 == 0:
            blocks.append(write.code())
        if number and rng.random() < 0.3:
            blocks.append(f"[{write.phrase()}](entry-{rng.randrange(number):06}.md)")
        section: Iterator[str] = iter(())
        # A block is some 300 bytes, so stopping half of one short centres the size.
        while len("\n\n".join(blocks).encode()) < ENTRY_BYTES - 150 or blocks[-1].startswith("#"):
            blocks.append(next(section, "") or next(section := write.section()))
        tags: set[str] = set()
        while len(tags) < 3:
            tags.update(rng.choices(TAGS, cum_weights=_TAG_WEIGHTS))
        title = f"{write.phrase()} / {write.phrase()}".capitalize()
        date = START + timedelta(hours=2 * number)
        yield Entry(f"entry-{number:06}", title, date, sorted(tags), "\n\n".join(blocks) + "\n")


def logs(count: int, seed: int = 1) -> dict[str, str]:
    """Public fork logs by file name, one a day. About one record in fifty starts a new arm."""
    rng = random.Random(seed)
    days: defaultdict[str, str] = defaultdict(lambda: "---\nauthor: ash\nmodel: sample-1\n---\n")
    tips: list[list[str]] = [["null"] for _ in range(SESSIONS)]
    for number in range(count):
        session = number % SESSIONS
        # Arms are kept in order of use, and only recent ones resume, so forks nest deeply.
        arms, record, roll = tips[session], f"{number:05x}", rng.random()
        if roll > 0.95:
            arms.append(arms.pop(-rng.randint(1, min(3, len(arms)))))
        parent = arms.pop()
        # A parent left among the tips may get a second child later, which is a fork.
        arms += [parent, record] if roll < 0.04 and parent != "null" else [record]
        time = START + timedelta(minutes=5 * number)
        text = _Writer(rng, japanese=session % 2 == 1).paragraph(3)
        header = f"[{time:%Y-%m-%d %H:%M:%S}][s:s{session}][c:{record}][p:{parent}][public]"
        days[f"{time:%Y-%m-%d}.log"] += f"{header} {text}\n"
    return days


def write_files(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def write_entries(folder: Path, count: int, *, pelican: bool = False) -> None:
    """Forklore and Hugo read the very same files. Pelican's header is not YAML."""
    for entry in entries(count):
        tags = ", ".join(entry.tags)
        header = (
            f"---\ntitle: {entry.title}\ndate: {entry.date.isoformat()}\n"
            f"tags: {tags if pelican else f'[{tags}]'}\n"
            "author: ash\nmodel: sample-1\nvisibility: public\n---\n\n"
        )
        write_files(folder, {f"{entry.slug}.md": header + entry.body})


def write_journal(root: Path, *, entries: int = 0, records: int = 0) -> None:
    settings = {
        "site/site.yaml": "title: Benchmark\nurl: https://example.org/\n",
        "redaction/terms.txt": "\n".join(TERMS) + "\n",
    }
    write_files(root, settings)
    write_entries(root / "content/notes", entries)
    write_files(root / "content/logs", logs(records))


def write_export(root: Path, megabytes: int) -> int:
    """A ChatGPT export of 20-turn conversations, one in three with a fork. Gives its turns."""
    write_journal(root)
    answers = [entry.body for entry in entries(2000)]
    turns = 0
    (root / "content").mkdir(exist_ok=True)
    with (root / "content/conversations.json").open("wb") as file:
        while file.tell() < megabytes * 1_000_000:
            ids = [str(UUID(int=(2 * turns + n) * 7919**10 % 2**128)) for n in range(21)]
            mapping: dict[str, object] = {ids[0]: {"id": ids[0], "message": None, "parent": None}}
            for n in range(1, 21):
                answer = answers[(turns + n) % len(answers)]
                message = {
                    "id": ids[n],
                    "author": {"role": "user" if n % 2 else "assistant"},
                    "create_time": 1_700_000_000 + 200 * (turns + n),
                    "content": {
                        "content_type": "text",
                        "parts": [f"{turns + n} 🙂 {answer[:120] if n % 2 else answer}"],
                    },
                    "recipient": "all",
                }
                parent = ids[n - 5 if n == 15 and turns % 3 == 0 else n - 1]
                mapping[ids[n]] = {"id": ids[n], "message": message, "parent": parent}
            talk = {"id": ids[0], "title": f"Talk {turns}", "mapping": mapping}
            file.write((b"," if turns else b"[") + json.dumps(talk, ensure_ascii=False).encode())
            turns += 20
        file.write(b"]")
    return turns
