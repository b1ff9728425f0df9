import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forklore.problems import Refusal
from forklore.support.textfile import decode, unix_lines

SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)
AWKWARD = [
    "🙂🙂🙂",
    "→※±§¶",
    "┌──┬──┐\n│  │  │",
    "\x1b[32mok\x1b[0m",
    "\x01\x02\x7f\x85",
    "if(a[i]!=b){x|=~y;}",
    "QUJDREVGR0g+/w==",
    "+/v8",  # the signature of UTF-7
    "# coding: cp932\n",
    '<meta charset="utf-16">',
    "aЖ語ع한ก",
    "林 蓮",
    "\ufeff",
    "word " * 200,
]
CHARACTERS = st.characters(codec="utf-8", exclude_characters="\0")
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(CHARACTERS), max_size=5).map("".join)
FAMILY = st.sampled_from(["山田", "林", "佐々木", "渡邊", "髙橋", "五十嵐", "纐纈", "齋藤"])
GIVEN = st.sampled_from(["花子", "一郎", "颯太", "さくら", "ケン", "千鶴"])
NAMES = st.tuples(FAMILY, st.sampled_from(["", " ", "\u3000"]), GIVEN).map("".join)
LATIN = st.sampled_from(["Li", "Bob", "Renée", "Núñez", "Müller", "O’Brien", "Hanako Yamada"])
ENDS = st.sampled_from(["", "\n", "\r\n"])


def read(data):
    problems = []
    return decode(data, "a.txt", problems), [(p.severity, p.code, p.line) for p in problems]


def refusal(data):
    with pytest.raises(Refusal) as raised:
        read(data)
    (problem,) = raised.value.problems
    assert (problem.severity, problem.code, problem.file) == ("error", "encoding", "a.txt")
    assert "Save it as UTF-8" in problem.message
    return problem


@SEEDED
@given(TEXTS | NAMES)
def test_valid_utf8_is_read_as_utf8_whatever_it_holds(text):
    assert read(text.encode()) == (unix_lines(text.lstrip("\ufeff")), [])


@SEEDED
@given(TEXTS | NAMES, st.sampled_from(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"]))
def test_a_byte_order_mark_is_believed(text, codec):
    assert read(f"\ufeff{text}".encode(codec)) == (unix_lines(text.lstrip("\ufeff")), [])


@SEEDED
@given(LATIN | NAMES.map("{}, a friend".format), ENDS, st.sampled_from(["utf-16le", "utf-16be"]))
def test_utf16_without_a_mark_is_read_if_it_holds_latin_letters(name, end, codec):
    assert read((name + end).encode(codec)) == (unix_lines(name + end), [])


@pytest.mark.parametrize("codec", ["utf-16le", "utf-16be"])
def test_other_utf16_without_a_mark_is_refused(codec):
    refusal("一条花子\n".encode(codec))


@SEEDED
@given(NAMES, ENDS)
def test_one_name_in_shift_jis_is_read_with_a_warning(name, end):
    for above in ("\n", "English words. " * 500 + "\n"):
        text = above + name + end
        assert read(text.encode("cp932")) == (unix_lines(text), [("warning", "encoding", 2)])


@pytest.mark.parametrize(
    "data",
    [
        "Renée\n".encode("cp1252"),
        "ファイルをBlue Heron\n\n## 給与[private]\ncaf".encode() + b"\xe9s\n",
        "さくらこ\n".encode() + "山田さくら、田中ひなた\n".encode("cp932"),
        "O’Brien\n".encode("cp1252"),
        "山田花子\n".encode("euc_jp"),
        "纐纈邊齋の\n".encode("euc_jp"),
        "山田花子\n".encode("iso2022_jp"),
        "Hanako Yamada\n".encode("utf-16")[:-1],
        "山田花子\n\0".encode(),
        "\ufeff山田\n".encode() + "Hanako\n".encode("utf-16le"),
        b"alice\0bob\0carol\0dave\0eve\0al\0",
    ],
)
def test_a_name_that_would_be_garbled_is_refused(data):
    refusal(data)


def test_the_error_names_the_first_line_that_is_not_utf8():
    assert refusal("潮\n\n".encode() + b"caf\xe9 \n").line == 3
