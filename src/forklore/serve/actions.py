"""What each button of the review site does. Each gives a sentence for the page, or a Refusal."""

from pathlib import Path

import msgspec

from forklore.desk import decide, hide


class Press(msgspec.Struct, frozen=True):
    key: str = ""
    digest: str = ""
    word: str = ""


def _approve(root: Path, press: Press) -> str:
    decide.approve(root, [press.key], seen={press.key: press.digest})
    return "Approved."


def _withdraw(root: Path, press: Press) -> str:
    decide.withdraw(root, [press.key])
    return "Withdrawn."


def _hide(root: Path, press: Press) -> str:
    added = hide.hide_word(root, press.word)
    return f"Added to {hide.FILE}." if added else "A rule has it already."


ACTIONS = {"approve": _approve, "withdraw": _withdraw, "hide": _hide}
