"""The word lists beside this file."""

from functools import cache
from pathlib import Path


@cache
def listed(name: str) -> frozenset[str]:
    """The words of lists/NAME.txt. A line that starts with # is a comment."""
    lines = (Path(__file__).parent / "lists" / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
