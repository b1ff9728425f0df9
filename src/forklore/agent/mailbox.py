"""The letters that have not arrived yet, for an agent that does not know which branch it is."""

from forklore.agent.memory import Memory, moment
from forklore.agent.wording import clipped
from forklore.problems import counted, first_few

_SHOWN = 4
_CHARACTERS = 300


def unread_letters(memory: Memory, reader: str) -> list[str]:
    """Those to the reader's branches, newest first. Showing one here does not deliver it."""
    entries, coverage = memory.journal.entries, memory.coverage
    got = {name for entry in entries.values() for name in entry.got}
    letters = [entry for entry in entries.values() if entry.to in entries and entry.name not in got]
    own = {entry.key for entry in memory.written_by(reader)} if letters else set()
    letters = [e for e in letters if e.to in own or not entries[e.to].author]
    letters = [e for e in sorted(letters, key=moment, reverse=True) if entries[e.to].is_record]
    lines = []
    for letter in letters[:_SHOWN]:
        lineage = coverage.lineages[coverage.home(entries[letter.to])]
        tip = lineage.branches[lineage.branch_of[letter.to]][-1]
        lines.append(
            f"Unread letter {letter.key} ({memory.stamp(letter.time)}), which arrives with "
            f"the next record or ping whose parent is {tip}: {clipped(letter.text, _CHARACTERS)}"
        )
    if more := [letter.key for letter in letters[_SHOWN:]]:
        lines.append(f"{counted(len(more), 'more unread letter')}: {first_few(more)}")
    return lines
